"""Migrate a final or a pass to another WordNet version, keeping all groups and their ids."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lexgroup.compare.versions import SenseMatcher
from lexgroup.model import Final, Grouping, Pass, edits
from lexgroup.model.base import Blocks, map_block
from lexgroup.model.group import deduplicate_strings
from lexgroup.model.grouping import MigratedSense
from lexgroup.store.senses import format_short_name
from lexgroup.util.text import format_list

# Maps a source version to its matcher for the target version, or to None if it is unavailable.
MatcherLookup = Callable[[str], SenseMatcher | None]


class _RestoredSense(NamedTuple):
    """A sense that was recorded as lost and exists in the new version."""

    record: MigratedSense
    key: str
    # Empty if its group was deleted or split.
    group: str
    certain: bool
    first_block: tuple[str, ...]


def migrate_final(final: Final, matcher: SenseMatcher, find_matcher: MatcherLookup) -> Final:
    migrated, restored_senses = _migrate_senses(final, matcher, find_matcher)
    amendments = tuple(
        amendment.replace(
            before=_drop_empty_blocks(amendment.before), after=_drop_empty_blocks(amendment.after)
        )
        for amendment in migrated.amendments
    )
    sense_keys = set(migrated.senses())
    # Migrating back to the source version of a doubtful match resolves it.
    resolved_keys = {
        doubt.sense
        for doubt in final.doubtful
        if doubt.wordnet == migrated.wordnet and doubt.sense in sense_keys
    }
    old_doubts = (
        doubt.replace(successor=matcher.map_key(doubt.successor) or "")
        for doubt in final.doubtful
        if doubt.wordnet != migrated.wordnet or doubt.sense not in resolved_keys
    )
    new_doubts = (
        doubt
        for doubt in _find_doubtful_matches(final, migrated, matcher, restored_senses)
        if doubt.successor not in resolved_keys
    )
    return migrated.replace(
        amendments=amendments, doubtful=tuple(dict.fromkeys([*old_doubts, *new_doubts]))
    )


def migrate_pass(old: Pass, matcher: SenseMatcher, find_matcher: MatcherLookup) -> Pass:
    """Return `old` on the new WordNet. It becomes a draft if its grouper has anything to review."""
    if old.status == "submitted":
        old = old.replace(first_partition=old.get_blind_blocks())
    migrated, restored_senses = _migrate_senses(old, matcher, find_matcher)
    first_partition = migrated.first_partition
    for restored in restored_senses:
        if restored.first_block:
            first_partition = _add_to_block(first_partition, restored.key, restored.first_block)
    keys_to_check = deduplicate_strings(
        [
            *(doubt.successor for doubt in _find_doubtful_matches(old, migrated, matcher, ())),
            *(restored.key for restored in restored_senses if restored.group),
        ]
    )
    note = migrated.note
    if keys_to_check:
        names = (
            f"{format_short_name(key, old.entry, matcher.new)} ({key})" for key in keys_to_check
        )
        request = f"Moved to WordNet {migrated.wordnet}. Check the place of {format_list(names)}."
        note = "\n\n".join(filter(None, (note, request)))
    needs_review = keys_to_check or migrated.ungrouped or find_emptied_groups(old, migrated)
    return migrated.replace(
        status="draft" if needs_review else old.status, first_partition=first_partition, note=note
    )


def find_emptied_groups(old: Grouping, migrated: Grouping) -> tuple[str, ...]:
    pairs = zip(old.groups, migrated.groups, strict=True)
    return tuple(after.id for before, after in pairs if before.senses and not after.senses)


def _migrate_senses(
    old: edits.G, matcher: SenseMatcher, find_matcher: MatcherLookup
) -> tuple[edits.G, list[_RestoredSense]]:
    migrated = old.map_senses(matcher.map_key_uniquely).replace(wordnet=matcher.new.version)
    still_lost, restored_senses = [], []
    for record in old.lost:
        restored = _find_restored_sense(record, migrated, find_matcher(record.wordnet))
        if restored is None:
            still_lost.append(record.replace(successor=matcher.map_key(record.successor) or ""))
        elif restored.key not in migrated.senses():
            migrated = _restore_sense(migrated, restored)
            restored_senses.append(restored)
        elif _get_group_id(migrated, restored.key) != record.group:
            # Another sense was matched to this key, and keeps its own group.
            still_lost.append(record.replace(successor=restored.key))
    referenced_keys = deduplicate_strings(
        [*old.senses(), *(key for group in old.groups for key in group.also)]
    )
    losses = (
        _create_loss_record(old, key, matcher)
        for key in referenced_keys
        if not matcher.map_key_uniquely(key)
    )
    offshoots = (key for old_key in old.senses() for key in matcher.match(old_key).offshoots)
    migrated = edits.take_in(migrated, [*matcher.find_new_keys(old.entry), *offshoots])
    return migrated.replace(lost=(*still_lost, *losses)), restored_senses


def _create_change_record(old: Grouping, key: str, matcher: SenseMatcher) -> MigratedSense:
    sense = matcher.old.get_sense(key)
    return MigratedSense(
        wordnet=old.wordnet,
        sense=key,
        gloss=sense.definition if sense else "",
        group=_get_group_id(old, key),
        successor=matcher.map_key(key) or "",
    )


def _create_loss_record(old: Grouping, key: str, matcher: SenseMatcher) -> MigratedSense:
    """Return the record from which a later migration can restore the lost sense `key`."""
    first_partition = old.first_partition if isinstance(old, Pass) else ()
    return _create_change_record(old, key, matcher).replace(
        near=tuple(group.id for group in old.groups if key in group.also),
        first_block=next((block for block in first_partition if key in block), ()),
    )


def _find_restored_sense(
    record: MigratedSense, migrated: Grouping, matcher: SenseMatcher | None
) -> _RestoredSense | None:
    key = matcher.map_key_uniquely(record.sense) if matcher else None
    if matcher is None or key is None:
        return None
    if isinstance(migrated, Final):
        group_ids = migrated.resolve_successors(record.group)
    else:
        group_ids = tuple(group.id for group in migrated.groups if group.id == record.group)
    group = group_ids[0] if len(group_ids) == 1 else ""
    certain = matcher.match(record.sense).certain and group == record.group
    return _RestoredSense(
        record, key, group, certain, map_block(record.first_block, matcher.map_key_uniquely)
    )


def _restore_sense(migrated: edits.G, restored: _RestoredSense) -> edits.G:
    migrated = edits.take_in(migrated, [restored.key])
    for group in migrated.groups:
        if group.id in restored.record.near:
            migrated = edits.update_group(
                migrated, group.id, also=deduplicate_strings([*group.also, restored.key])
            )
    return edits.move(migrated, [restored.key], restored.group) if restored.group else migrated


def _find_doubtful_matches(
    old: Grouping,
    migrated: Grouping,
    matcher: SenseMatcher,
    restored_senses: Sequence[_RestoredSense],
) -> Iterator[MigratedSense]:
    for key in old.senses():
        match = matcher.match(key)
        if match.certain or match.new is None:
            continue
        # A merge is doubtful only if it moves a sense between groups.
        group_ids = {_get_group_id(old, key), _get_group_id(migrated, match.new)}
        if not match.merged or len(group_ids - {""}) == 2:
            yield _create_change_record(old, key, matcher)
    for restored in restored_senses:
        if restored.group and not restored.certain:
            yield restored.record.replace(group=restored.group, successor=restored.key, near=())


def _get_group_id(grouping: Grouping, key: str) -> str:
    group = grouping.group_of(key)
    return group.id if group else ""


def _add_to_block(blocks: Blocks, key: str, original_block: Sequence[str]) -> Blocks:
    """Return `blocks` with `key` added to the first block that overlaps `original_block`."""
    target_block = next(
        (block for block in blocks if not set(original_block).isdisjoint(block)), ()
    )
    return (
        *(block for block in blocks if block != target_block),
        deduplicate_strings([*target_block, key]),
    )


def _drop_empty_blocks(blocks: Blocks) -> Blocks:
    return tuple(filter(None, blocks))
