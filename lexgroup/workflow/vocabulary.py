"""List the criterion values that a project uses, so that groupers can share one vocabulary."""

from collections.abc import Iterator
from contextlib import suppress

from lexgroup.model import Final, Grouping, Pass
from lexgroup.store import layout
from lexgroup.store.visibility import get_hidden_paths
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError
from lexgroup.util.progress import Progress, ignore_progress

# Offered after the project's own values, as a starting vocabulary.
DEFAULT_CRITERION_VALUES = {
    "subcategorization": (
        *("NP V", "NP V NP", "NP V NP NP", "NP V PP", "NP V NP PP", "NP V ADJ", "NP V NP ADJ"),
        *("NP V that-S", "NP V to-VP", "NP V NP to-VP", "NP V VP-ing"),
    ),
    "alternation": (
        *("causative/inchoative", "object drop", "cognate object", "dative", "benefactive"),
        *("locative", "conative", "middle", "reciprocal"),
    ),
    "argument-class": tuple(
        f"{argument} is {sort}"
        for argument in ("object", "subject")
        for sort in ("human", "animate", "inanimate", "concrete", "abstract", "an event")
    ),
    "argument-structure": (
        *("outside agent", "no outside agent", "has a recipient", "has a source", "has a goal"),
        "has an instrument",
    ),
    "entailment": (
        *("creates a new entity", "changes an existing entity", "subject changes location"),
        *("object changes location", "object changes owner", "object ceases to exist"),
    ),
    "event-type": (
        *("physical", "mental", "emotional", "abstract", "social", "communicative", "stative"),
    ),
}


def iter_criterion_values(
    workspace: Workspace, user: str, blind_entry: str = "", progress: Progress = ignore_progress
) -> Iterator[tuple[str, str]]:
    """Yield the kind and value of each criterion in the files that `user` may see.

    `blind_entry` is the entry of which `user` is making a blind pass, if any.
    """
    for entry in progress(workspace.entries(), "Reading the project's values"):
        files = workspace.get_entry_files(entry)
        hidden = get_hidden_paths(files, user, is_grouping=entry == blind_entry)
        number = files.round.number
        models_by_path: dict[str, type[Grouping]] = {layout.get_final_path(entry): Final}
        models_by_path |= {
            layout.get_pass_path(entry, number, name): Pass for name in files.round.human_groupers
        }
        for path in sorted(models_by_path.keys() - hidden):
            with suppress(FileError):
                if document := workspace.read_if_exists(path, models_by_path[path]):
                    groups = document.value.groups
                    yield from [(c.kind, c.value) for group in groups for c in group.criteria]
