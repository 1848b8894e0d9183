"""Pure edits on a pass or a final. Each function returns a modified copy."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from lexgroup.model.group import Criterion, Example, Group, Reference, deduplicate_strings
from lexgroup.model.grouping import Final, Grouping
from lexgroup.util.arguments import drop_unset, to_tuple
from lexgroup.util.errors import WorkflowError
from lexgroup.util.names import get_key_entry
from lexgroup.util.text import to_kebab_case

G = TypeVar("G", bound=Grouping)


def next_id(grouping: Grouping) -> str:
    """Return a numeric id that is higher than every live or retired id of `grouping`."""
    ids = [group.id for group in grouping.groups]
    if isinstance(grouping, Final):
        ids += [retired.id for retired in grouping.retired]
    return str(max((int(n[0]) for i in ids if (n := re.match(r"[0-9]+", i))), default=0) + 1)


def update_group(
    grouping: G,
    group_id: str,
    *,
    id: str | None = None,
    label: str | None = None,
    senses: Sequence[str] | None = None,
    also: Sequence[str] | None = None,
    criteria: Sequence[Criterion] | None = None,
    note: str | None = None,
    examples: Sequence[Example | str] | None = None,
    translations: Mapping[str, Sequence[str]] | None = None,
    patterns: Sequence[str] | None = None,
    references: Sequence[Reference] | None = None,
    origin: Mapping[str, str] | None = None,
) -> G:
    """Replace the given fields of the group `group_id`."""
    changes: dict[str, object] = {**drop_unset(id=id, label=label, note=note)}
    for name, strings in drop_unset(senses=senses, also=also, patterns=patterns).items():
        changes[name] = to_tuple(strings)
    if criteria is not None:
        changes["criteria"] = criteria
    if examples is not None:
        items: tuple[Example | str, ...] = to_tuple(examples)
        changes["examples"] = tuple(Example(text=e) if isinstance(e, str) else e for e in items)
    if translations is not None:
        changes["translations"] = {code: to_tuple(words) for code, words in translations.items()}
    if references is not None:
        changes["references"] = tuple(references)
    if origin is not None:
        changes["origin"] = dict(origin)
    changed = grouping.group(group_id).replace(**changes)
    groups = tuple(changed if group.id == group_id else group for group in grouping.groups)
    return grouping.replace(groups=groups)


def add_criterion(
    grouping: G, group_id: str, kind: str, value: str, separates: Sequence[str] = ()
) -> G:
    """Append a criterion to the group `group_id`. `separates` holds the ids of other groups."""
    other_ids = tuple(grouping.group(other_id).id for other_id in to_tuple(separates))
    criterion = Criterion(kind=to_kebab_case(kind), value=value, separates=other_ids)
    criteria = (*grouping.group(group_id).criteria, criterion)
    return update_group(grouping, group_id, criteria=criteria)


def move(grouping: G, senses: Sequence[str], group_id: str) -> G:
    """Move `senses` into the group `group_id`."""
    target, senses = grouping.group(group_id), to_tuple(senses)
    return update_group(
        _remove_senses(grouping, senses, keep_id=group_id),
        group_id,
        senses=deduplicate_strings((*target.senses, *senses)),
        also=tuple(key for key in target.also if key not in senses),
    )


def new_group(grouping: G, senses: Sequence[str] = (), label: str = "") -> G:
    """Append a group with `senses`, which are removed from their current groups."""
    group = Group(id=next_id(grouping), label=label)
    return move(grouping.replace(groups=(*grouping.groups, group)), senses, group.id)


def unplace(grouping: G, senses: Sequence[str]) -> G:
    """Make `senses` ungrouped."""
    senses = to_tuple(senses)
    remainder = _remove_senses(grouping, senses)
    return remainder.replace(ungrouped=(*remainder.ungrouped, *senses))


def take_in(grouping: G, senses: Iterable[str]) -> G:
    """Include `senses`, such as a phrasal verb's, as ungrouped, unless they are already present."""
    existing = set(grouping.senses())
    added = deduplicate_strings(key for key in to_tuple(senses) if key not in existing)
    return grouping.replace(ungrouped=(*grouping.ungrouped, *added)) if added else grouping


def leave_out(grouping: G, senses: Sequence[str]) -> G:
    """Exclude the phrasal `senses` from `grouping`."""
    senses = to_tuple(senses)
    if any(get_key_entry(key) == grouping.entry for key in senses):
        raise WorkflowError(f"The senses of {grouping.entry} itself cannot be excluded.")
    remainder = _remove_senses(grouping, senses)
    return remainder.map_senses(lambda key: None if key in senses else key)


def merge(grouping: G, into: str, others: Sequence[str]) -> G:
    """Merge the groups `others` into the group `into`, combining all of their fields.

    In a pass, the labels of `others` are appended to the note. A final's notes are published, so
    nothing is appended there.
    """
    absorbed = [grouping.group(i) for i in to_tuple(others) if i != into]
    target = grouping.group(into)
    senses = deduplicate_strings(key for group in (target, *absorbed) for key in group.senses)
    merged = target.replace(senses=senses).merge_descriptions(absorbed)
    if not isinstance(grouping, Final):
        labels = deduplicate_strings(g.label for g in absorbed if g.label not in ("", merged.label))
        notes = [merged.note, *(f"Merged with: {label}" for label in labels)]
        merged = merged.replace(note="\n\n".join(filter(None, notes)))
    replacements = {group.id: [into] for group in absorbed}
    groups = [merged if group.id == into else group for group in grouping.groups]
    return _drop_groups(grouping, groups, replacements)


def delete_group(grouping: G, group_id: str) -> G:
    """Delete the group `group_id`. Its senses become ungrouped."""
    ungrouped = (*grouping.ungrouped, *grouping.group(group_id).senses)
    return _drop_groups(grouping.replace(ungrouped=ungrouped), grouping.groups, {group_id: []})


def reorder(grouping: G, group_id: str, steps: int) -> G:
    """Move the group `group_id` down by `steps` positions, or up if `steps` is negative."""
    groups = list(grouping.groups)
    index = groups.index(grouping.group(group_id))
    groups.insert(max(0, index + steps), groups.pop(index))
    return grouping.replace(groups=tuple(groups))


def _remove_senses(grouping: G, senses: Sequence[str], keep_id: str = "") -> G:
    """Remove `senses`. Delete each group that becomes blank, except `keep_id`."""
    removed = set(senses)
    groups: list[Group] = []
    replacements: dict[str, list[str]] = {}
    for group in grouping.groups:
        if not removed.isdisjoint(group.senses):
            group = group.replace(senses=tuple(k for k in group.senses if k not in removed))
            if group.is_blank and group.id != keep_id:
                replacements[group.id] = []
        groups.append(group)
    ungrouped = tuple(key for key in grouping.ungrouped if key not in removed)
    return _drop_groups(grouping.replace(ungrouped=ungrouped), groups, replacements)


def _drop_groups(grouping: G, groups: Sequence[Group], replacements: dict[str, list[str]]) -> G:
    """Drop the groups that are keys of `replacements`, and update `separates` with its values."""
    if replacements:
        targets = {group.id: [group.id] for group in groups} | replacements
        groups = [group.map_separates(targets) for group in groups if group.id not in replacements]
    return grouping.replace(groups=tuple(groups))
