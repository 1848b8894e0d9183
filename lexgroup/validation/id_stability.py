"""Comparison of each final's group ids with those at a git revision."""

from collections.abc import Iterator
from functools import partial

from lexgroup.model import Final, Group
from lexgroup.model.group_ids import is_continuation
from lexgroup.store import git, layout
from lexgroup.store.document import Document
from lexgroup.store.entry import EntryFiles
from lexgroup.store.workspace import Workspace
from lexgroup.util.text import format_list
from lexgroup.validation.final_ids import create_key_mapper
from lexgroup.validation.finding import Finding, Rule, SourceLocation, locate_value
from lexgroup.validation.parse_errors import read_or_report

VANISHED_ID = Rule(
    "vanished-id",
    "error",
    "Restore final.toml from git, and regroup with `lexgroup edit ENTRY --final`, which retires "
    "the id of a deleted group.",
    "With `--base`: an id that was in use or retired at the base revision is now neither, so "
    "tags that cite it cannot be resolved.",
    spans_entry=True,
)
REUSED_ID = Rule(
    "reused-id",
    "error",
    "Give the group its earlier id back, or an id that the entry has never had.",
    "With `--base`: an id was retired at the base revision, or named another group there, so tags "
    "that cite it would silently resolve to the wrong group.",
    spans_entry=True,
)


class BaseRevision:
    """The finals of the project in `workspace` at the git `revision`."""

    def __init__(self, workspace: Workspace, revision: str) -> None:
        commit = git.resolve_base_commit(workspace.root, revision)
        self._revision = revision
        self.changed_paths = git.list_changed_paths(workspace.root, commit)
        self.contents = git.read_committed_files(workspace.root, commit, _is_final_path)
        self.entries = set(filter(None, map(layout.get_path_entry, self.contents)))

    def check_ids(self, workspace: Workspace, files: EntryFiles) -> Iterator[Finding]:
        """Yield a finding for each id of the base's final that vanished or was reused."""
        path = layout.get_final_path(files.entry)
        data = self.contents.get(path)
        if data is None:
            return
        # Another check reports the errors of an unreadable final.
        read_errors: list[Finding] = []
        current = read_or_report(lambda: files.final, read_errors)
        if read_errors or (current and current.data == data):
            return
        base = read_or_report(partial(workspace.parse_document, path, Final, data), [])
        if base is None:
            return
        current_ids = _list_ids(current.value) if current else []
        if vanished := [old_id for old_id in _list_ids(base.value) if old_id not in current_ids]:
            names = format_list(f"{files.entry}.{old_id}" for old_id in vanished)
            reason = "neither in use nor retired now" if current else "the final is now missing"
            location = locate_value(current, "entry") if current else SourceLocation(path)
            message = f"{names} existed at {self._revision}; {reason}."
            yield VANISHED_ID.create_finding(location, message)
        if current:
            yield from self._check_reuse(workspace, base.value, current)

    def _check_reuse(
        self, workspace: Workspace, base: Final, current: Document[Final]
    ) -> Iterator[Finding]:
        final = current.value
        retired_ids = {retired.id for retired in base.retired} - {g.id for g in base.groups}
        reassigned_ids = _find_reassigned_ids(workspace, base, final)
        for index, group in enumerate(final.groups):
            name = f"{final.entry}.{group.id}"
            location = locate_value(current, "group", index, "id")
            if group.id in retired_ids:
                yield REUSED_ID.create_finding(location, f"{name} was retired at {self._revision}.")
            elif group.id in reassigned_ids:
                label = base.group(group.id).label
                message = f"{name} named another group at {self._revision}: “{label}”."
                yield REUSED_ID.create_finding(location, message)


def _is_final_path(path: str) -> bool:
    entry = layout.get_path_entry(path)
    return entry is not None and path == layout.get_final_path(entry)


def _list_ids(final: Final) -> list[str]:
    return [*(group.id for group in final.groups), *(retired.id for retired in final.retired)]


def _find_reassigned_ids(workspace: Workspace, base: Final, final: Final) -> set[str]:
    """Return the ids that are in use in both `base` and `final`, but name different groups.

    An id is reassigned if it keeps none of its senses, or if the groups were renumbered. After a
    recorded regrouping an id may stay with any of its senses, as an adjudicator can overrule.
    """
    if base.wordnet != final.wordnet:
        base = base.map_senses(create_key_mapper(workspace, base.wordnet, final.wordnet) or str)
    # Senses that only one side has, as after a migration, do not identify a group.
    common_senses = set(base.senses()).intersection(final.senses())

    def index_groups(source: Final) -> dict[str, Group]:
        restricted = source.map_senses(lambda key: key if key in common_senses else None)
        return {group.id: group for group in restricted.groups}

    old_groups, new_groups = index_groups(base), index_groups(final)
    is_recorded = final.round > base.round or len(final.amendments) > len(base.amendments)
    reassigned_ids = set()
    for group_id in old_groups.keys() & new_groups.keys():
        old, new = old_groups[group_id], new_groups[group_id]
        if is_continuation(old, new):
            continue
        is_renumbered = any(is_continuation(old, other) for other in new_groups.values()) or any(
            is_continuation(other, new) for other in old_groups.values()
        )
        if set(old.senses).isdisjoint(new.senses):
            is_reassigned = is_renumbered or bool(old.senses and new.senses)
        else:
            is_reassigned = is_renumbered and not is_recorded
        if is_reassigned:
            reassigned_ids.add(group_id)
    return reassigned_ids
