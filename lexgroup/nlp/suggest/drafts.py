"""Save suggestions as machine-made passes, which never count as blind passes."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexgroup.model import Group, Pass
from lexgroup.nlp.suggest.prediction import Suggestion
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import WorkflowError
from lexgroup.util.text import format_count, format_truncated_list


class DraftResult(NamedTuple):
    paths: tuple[str, ...]  # files written
    notes: tuple[str, ...]  # messages about skipped entries


def validate_draft_name(workspace: Workspace, raw_name: str, user: str | None) -> str:
    """Normalize `raw_name`. Reject a person's name, since a draft would occupy their pass."""
    name, team = raw_name.strip().lower(), workspace.config.team
    if not layout.is_handle(name):
        raise WorkflowError(layout.describe_invalid_handle(raw_name))
    assignments = team.assignments.values()
    assigned = {member for item in assignments for member in (*item.groupers, item.adjudicator)}
    if name == user or name in team.roster or name in assigned:
        raise WorkflowError(
            f"{name} is a person. Give the drafts another name, as in `--as model`."
        )
    return name


def write_drafts(workspace: Workspace, suggestions: Iterable[Suggestion], name: str) -> DraftResult:
    """Save `suggestions` as passes by `name`, overwriting only unmodified earlier drafts."""
    changes = []
    skipped: dict[str, list[str]] = {}
    version = workspace.resources.wordnet.version
    for suggestion in suggestions:
        entry, groups = suggestion.entry, suggestion.as_groups()
        current_round = workspace.get_entry_files(entry).round
        draft = Pass(
            entry=entry,
            wordnet=version,
            grouper=name,
            machine_made=True,
            credit=_build_credit(groups),
            groups=groups,
        )
        existing = current_round.read_pass(name) if name in current_round.groupers else None
        if current_round.is_closed:
            skipped.setdefault("the round is closed", []).append(entry)
        elif existing and not _is_unmodified(existing.value):
            skipped.setdefault(f"someone has worked on {name}'s pass", []).append(entry)
        else:
            blank = Document(layout.get_pass_path(entry, current_round.number, name), draft)
            changes.append((existing or blank, draft))
    notes = (
        f"No draft for {format_count(len(entries), 'entry', 'entries')} where {reason}: "
        f"{format_truncated_list(entries)}."
        for reason, entries in skipped.items()
    )
    return DraftResult(tuple(workspace.save_all(changes)), tuple(notes))


def _build_credit(groups: Sequence[Group]) -> str:
    """Return a credit line with a checksum of `groups`, used to detect later edits."""
    serialized = "".join(group.model_dump_json(exclude_defaults=True) for group in groups)
    return f"Machine-made by lexgroup suggest (draft {zlib.crc32(serialized.encode()):08x})"


def _is_unmodified(draft: Pass) -> bool:
    return (
        draft.machine_made
        and not (draft.note or draft.ungrouped)
        and draft.credit == _build_credit(draft.groups)
    )
