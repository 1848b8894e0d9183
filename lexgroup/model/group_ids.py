"""Assign permanent group ids when a final is replaced.

Tagged corpora cite a final's ids, so they are permanent. A group keeps its id when most of its old
senses make up most of its new ones. Other ids are retired, with their successors, and never reused.
"""

from collections.abc import Mapping, Sequence
from itertools import count

from lexgroup.model.edits import next_id
from lexgroup.model.group import Group, fold_text
from lexgroup.model.grouping import Amendment, Final, Grouping, Retired, to_partition
from lexgroup.util.errors import WorkflowError

# The override that requests a new id. It is not a valid group id.
NEW_ID = "(new)"


def parse_id_override(raw_id: str, previous: Final) -> str:
    """Return `NEW_ID` for `new`, unless `previous` has a group with that id, and else `raw_id`."""
    is_request = raw_id == "new" and all(group.id != raw_id for group in previous.groups)
    return NEW_ID if is_request else raw_id


def assign_permanent_ids(
    previous: Final, groups: Sequence[Group], overrides: Mapping[str, str]
) -> dict[str, str]:
    """Map the working id of each of `groups` to its permanent id.

    `overrides` maps a working id to an id of `previous`, or to `NEW_ID`.
    """
    live_ids = {group.id for group in previous.groups}
    ids = {
        working_id: kept_id
        for working_id, kept_id in overrides.items()
        if parse_id_override(kept_id, previous) != NEW_ID
    }
    for kept_id in ids.values():
        if kept_id not in live_ids or list(ids.values()).count(kept_id) > 1:
            raise WorkflowError(
                f"The id {kept_id} must be one that the final has now, and go to only one group."
            )
    for group in groups:
        if group.id not in overrides:
            unassigned = (old for old in previous.groups if old.id not in ids.values())
            if old := next((old for old in unassigned if is_continuation(old, group)), None):
                ids[group.id] = old.id
    new_ids = count(int(next_id(previous)))
    return {group.id: ids.get(group.id) or str(next(new_ids)) for group in groups}


def build_next_final(previous: Final, draft: Grouping, overrides: Mapping[str, str]) -> Final:
    """Return `previous` with the groups of `draft` under permanent ids, and unused ids retired."""
    ids = assign_permanent_ids(previous, draft.groups, overrides)
    targets = {working_id: [permanent_id] for working_id, permanent_id in ids.items()}
    groups = tuple(g.replace(id=ids[g.id]).map_separates(targets) for g in draft.groups)
    retired = [
        Retired(
            id=old.id,
            label=old.label,
            successors=tuple(g.id for g in groups if not set(old.senses).isdisjoint(g.senses)),
        )
        for old in previous.groups
        if old.id not in ids.values()
    ]
    return previous.replace(
        groups=groups, ungrouped=draft.ungrouped, retired=(*previous.retired, *retired)
    )


def is_partition_changed(before: Grouping, after: Grouping) -> bool:
    return to_partition(before.blocks()) != to_partition(after.blocks())


def get_senseless_id_overrides(previous: Grouping, draft: Grouping) -> dict[str, str]:
    """Return the overrides that let each group with no sense keep its id when it is relabelled."""
    senseless_ids = {group.id for group in previous.groups if not group.senses}
    return {g.id: g.id for g in draft.groups if not g.senses and g.id in senseless_ids}


def amend_final(
    previous: Final,
    draft: Final,
    author: str,
    reason: str = "",
    overrides: Mapping[str, str] | None = None,
) -> Final:
    """Return the final that results from editing `previous` into `draft`, and record `reason`."""
    overrides = get_senseless_id_overrides(previous, draft) | dict(overrides or {})
    final = build_next_final(previous, draft, overrides)
    final = final.replace(note=draft.note, credit=draft.credit, doubtful=())
    if not is_partition_changed(previous, draft):
        return final
    if not reason.strip():
        raise WorkflowError("A change to the final's partition needs a reason.")
    old, new = to_partition(previous.blocks()), to_partition(draft.blocks())
    amendment = Amendment(
        round=previous.round,
        author=author,
        reason=reason,
        before=tuple(block for block in previous.blocks() if frozenset(block) not in new),
        after=tuple(block for block in draft.blocks() if frozenset(block) not in old),
    )
    return final.replace(amendments=(*previous.amendments, amendment))


def is_continuation(old: Group, new: Group) -> bool:
    """Return whether `new` keeps the id of `old` by default."""
    if not old.senses and not new.senses:
        return fold_text(old.label) == fold_text(new.label)
    return old.has_majority_overlap(new)
