"""Plan the migration of a whole project before any file is written."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, get_args

from lexgroup.compare.versions import SenseMatcher
from lexgroup.model import Config
from lexgroup.model.links import LINK_RESOURCES
from lexgroup.resources import NONE, Resources
from lexgroup.resources.catalog import format_resource_title
from lexgroup.store import layout
from lexgroup.store.document import Document, FileChange
from lexgroup.store.workspace import Workspace
from lexgroup.util.text import format_list
from lexgroup.validation import Finding, require_no_errors
from lexgroup.validation.project import sort_findings
from lexgroup.workflow.migration.entry import EntryMigrator, require_part_of_speech
from lexgroup.workflow.migration.report import EntryMigrationReport, SenseOutcome


class Migration(NamedTuple):
    # Each resource whose pin changes, with its old version and its new one.
    pins: dict[str, tuple[str, str]]
    # The entries with a changed file or a link that stays unresolved.
    entries: tuple[EntryMigrationReport, ...]
    notes: tuple[str, ...]
    # In write order.
    changes: tuple[FileChange, ...]

    @property
    def files(self) -> list[str]:
        return [document.path for document, _ in self.changes]

    def totals(self) -> dict[str, int]:
        """Return the number of senses for each value of `SenseChange.fate`."""
        counts = Counter[str](change.fate for entry in self.entries for change in entry.senses)
        counts["kept"] = sum(entry.kept for entry in self.entries)
        return {fate: counts[fate] for fate in get_args(SenseOutcome)}


def plan_migration(
    workspace: Workspace, versions: Mapping[str, str], user: str | None
) -> Migration:
    """Plan the migration to `versions` or, if that is empty, to the current pins. Write nothing."""
    settings = workspace.read(layout.CONFIG, Config)
    before = Resources(settings.value.resources.model_dump(), workspace.progress)
    after = Resources({**before.pins, **versions}, workspace.progress)
    pins = {name: (old, after.pins[name]) for name, old in before.pins.items()}
    pins = {name: pair for name, pair in pins.items() if pair[0] != pair[1]}
    for name in pins:
        after.get(name)
    config = settings.value.replace(
        resources=settings.value.resources.replace(**{name: after.pins[name] for name in pins})
    )
    notes = _build_link_notes(pins)
    if "wordnet" in pins and config.types:
        config = _migrate_semantic_types(config, SenseMatcher(before.nouns, after.nouns), notes)
    if "wordnet" in pins and config.team.assignments:
        matcher = SenseMatcher(before.wordnet, after.wordnet)
        config = _drop_lost_assignments(workspace, config, matcher, notes)
    new_workspace = Workspace(
        workspace.root, workspace.progress, settings=Document(settings.path, config, settings.data)
    )
    new_workspace.install_resources("edit")
    # The pins are written first, so that a plain `migrate` finishes an interrupted run.
    changes: list[FileChange] = [(settings, config)] if pins else []
    findings: list[Finding] = []
    reports = []
    changed_resources = {
        name for name in LINK_RESOURCES if name in pins and after.pins[name] != NONE
    }
    for entry in workspace.progress(new_workspace.entries(), "Matching senses and links"):
        migrator = EntryMigrator(new_workspace.get_entry_files(entry), user, changed_resources)
        findings += migrator.findings
        if (migrator.changes or migrator.link_changes) and not findings:
            changes += migrator.changes
            reports.append(migrator.build_report())
    require_no_errors(sort_findings(findings), "Nothing was migrated. Fix these files first.")
    return Migration(pins, tuple(reports), tuple(notes), tuple(changes))


def _migrate_semantic_types(config: Config, matcher: SenseMatcher, notes: list[str]) -> Config:
    version = format_resource_title("wordnet", matcher.new.version)
    types = {}
    for name, definition in config.types.items():
        keys = definition.hypernyms
        types[name] = definition.replace(
            hypernyms=tuple(matcher.map_key(key) or key for key in keys)
        )
        if lost := [key for key in keys if not matcher.map_key(key)]:
            notes.append(f"The type {name} names {format_list(lost)}, with no match in {version}.")
    return config.replace(types=types)


def _drop_lost_assignments(
    workspace: Workspace, config: Config, matcher: SenseMatcher, notes: list[str]
) -> Config:
    """Return `config` without assignments of unstarted entries that the new WordNet lacks."""
    version = format_resource_title("wordnet", matcher.new.version)
    assignments = dict(config.team.assignments)
    for entry in config.team.assignments:
        require_part_of_speech(entry, matcher)
        has_files = layout.list_directory(workspace.root, layout.get_entry_directory(entry))
        if (
            matcher.old.get_sense_keys(entry)
            and not matcher.new.get_sense_keys(entry)
            and not has_files
        ):
            del assignments[entry]
            notes.append(f"{version} has no {entry}, so its assignments are removed.")
    return config.replace(team=config.team.replace(assignments=assignments))


def _build_link_notes(pins: Mapping[str, tuple[str, str]]) -> list[str]:
    linked = [
        (name, new) for name, (_, new) in pins.items() if name in (*LINK_RESOURCES, "semlink")
    ]
    titles = [format_resource_title(name, new) for name, new in linked if new != NONE]
    return [f"`lexgroup map` can then derive links from {format_list(titles)}."] if titles else []
