"""Check a file's header against its path and the project's settings."""

from collections.abc import Iterator

from lexgroup.model import EntryFile, Pass
from lexgroup.store.document import Document
from lexgroup.store.workspace import Workspace
from lexgroup.util.text import find_close_matches, format_did_you_mean
from lexgroup.validation.finding import Finding, Rule, locate_value

WRONG_ENTRY = Rule(
    "wrong-entry",
    "error",
    "Correct `entry`, or move the file.",
    "A file's `entry` must be the entry that its directory, or a link file's name, specifies. "
    "This usually means that the file was copied from another entry.",
)
WRONG_GROUPER = Rule(
    "wrong-grouper",
    "error",
    "Correct `grouper`, or rename the file.",
    "A pass is named after its grouper. One that names someone else may be a copy of their pass, "
    "and would then count as agreement.",
)
UNKNOWN_GROUPER = Rule(
    "unknown-grouper",
    "error",
    "Correct the name, or add it to `[team.roster]` in lexgroup.toml.",
    "The project has a roster, and a pass or an assignment names someone who is not on it. "
    "Closed rounds, and passes that a program made or that were imported, are exempt, "
    "and an assignment gets a warning.",
    is_downgradable=True,
)
WRONG_WORDNET = Rule(
    "wrong-wordnet",
    "error",
    "Run `lexgroup migrate`. Do not change the version by hand.",
    "Sense keys and numbers differ between versions of WordNet, so finals, links and open rounds "
    "must be on the pinned one. A closed round keeps the version that it was made on.",
)


def check_header(
    workspace: Workspace, document: Document[EntryFile], entry: str, *, closed: bool = False
) -> Iterator[Finding]:
    value = document.value
    if value.entry != entry:
        message = f"`entry` is {value.entry}, but the file's path is that of {entry}."
        yield WRONG_ENTRY.create_finding(locate_value(document, "entry"), message)
    pinned = workspace.resources.pins["wordnet"]
    if value.wordnet != pinned and not closed:
        yield WRONG_WORDNET.create_finding(
            locate_value(document, "wordnet"),
            f"This file is on WordNet {value.wordnet}, and the project on {pinned}. "
            f"Run `lexgroup migrate --wordnet {pinned}`.",
            locate_value(workspace.settings, "resources", "wordnet"),
        )


def check_grouper(
    workspace: Workspace, document: Document[Pass], *, closed: bool
) -> Iterator[Finding]:
    value, roster = document.value, workspace.config.team.roster
    name = document.path.rpartition("/")[2].removesuffix(".toml")
    if value.grouper != name:
        message = f"`grouper` is {value.grouper}, but the file is named after {name}."
        yield WRONG_GROUPER.create_finding(locate_value(document, "grouper"), message)
    elif roster and name not in roster and not (closed or value.machine_made or value.credit):
        advice = format_did_you_mean(find_close_matches(name, roster))
        message = f"{name} is not on the roster.{advice}"
        yield UNKNOWN_GROUPER.create_finding(locate_value(document, "grouper"), message)
