"""Compute the partition of a final, before its groups have descriptions and ids."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lexgroup.compare.disputes import PassComparison, Rank, sort_blocks
from lexgroup.model import Final, Group, Pass, Rulings
from lexgroup.model.base import Block, Blocks
from lexgroup.model.group import deduplicate_strings, fold_text
from lexgroup.model.grouping import to_partition


class Outline(NamedTuple):
    blocks: Blocks
    # Labels of the groups with no sense.
    extra_labels: tuple[str, ...]
    ungrouped: Block


def apply_rulings(comparison: PassComparison, rulings: Rulings, rank: Rank) -> Outline:
    """Return the agreed blocks plus the outcomes of `rulings`. Open disputes stay ungrouped."""
    blocks = [list(block) for block in comparison.agreed]
    extra_labels = list(comparison.agreed_extras)
    ungrouped: list[str] = []
    for dispute in comparison.disputes:
        ruling = dispute.find_ruling(rulings.rulings)
        if ruling is None:
            ungrouped += dispute.senses
        elif dispute.kind == "extra":
            extra_labels += [dispute.use] * len(ruling.outcome)
        else:
            for block in ruling.outcome:
                # The senses join the block with most of the undisputed senses listed with them.
                undisputed = set(block).difference(dispute.senses)
                target_block = max(blocks, key=lambda b: len(undisputed & set(b)), default=[])
                if undisputed.isdisjoint(target_block):
                    blocks.append(target_block := [])
                target_block += [key for key in block if key not in undisputed]
    return Outline(sort_blocks(blocks, rank), tuple(extra_labels), tuple(ungrouped))


def apply_amendments(
    outline: Outline, final: Final, passes: Mapping[str, Pass], rulings: Rulings, rank: Rank
) -> Outline:
    """Return `outline` with the amendments that were made to `final` in its current round.

    An amendment applies to each group that it was made on, unless a later ruling or pass has
    changed that group.
    """
    blocks = to_partition(outline.blocks)
    for amendment in final.amendments:
        if amendment.round == final.round:
            blocks -= to_partition(amendment.before)
            assigned = set(outline.ungrouped).union(*blocks)
            blocks |= {frozenset(block) - assigned for block in amendment.after}
    ungrouped = [key for key in final.ungrouped if frozenset([key]) in blocks]
    indexes = {key: index for index, group in enumerate(final.groups) for key in group.senses}
    ordered = sort_blocks(blocks - {frozenset([key]) for key in ungrouped}, rank)
    return Outline(
        tuple(sorted(ordered, key=lambda block: indexes.get(block[0], len(final.groups)))),
        _amend_extra_labels(outline.extra_labels, final, passes, rulings),
        (*outline.ungrouped, *ungrouped),
    )


def _amend_extra_labels(
    ruled_labels: Iterable[str], final: Final, passes: Mapping[str, Pass], rulings: Rulings
) -> tuple[str, ...]:
    """Return the labels of the groups without senses, as added and deleted in `final`."""
    sources = [g for grouper_pass in passes.values() for g in grouper_pass.groups if not g.senses]
    expected = {fold_text(label): label for label in ruled_labels}
    labels, present = [], set()
    for group in final.groups:
        if not group.senses:
            origins = {fold_text(s.label) for s in sources if _is_derived_from(group, s)}
            present |= {*origins, fold_text(group.label)}
            if not origins or not origins.isdisjoint(expected):
                labels.append(group.label)
    deleted = {fold_text(retired.label) for retired in final.retired if not retired.successors}
    # Wordings are cleared when a final is written, so a group that has one was restored after its
    # deletion.
    present |= deleted - {fold_text(wording.use) for wording in rulings.wordings}
    return deduplicate_strings(
        [*labels, *(label for name, label in expected.items() if name not in present)]
    )


def _is_derived_from(group: Group, source: Group) -> bool:
    """Return whether `group` shares its label or, as labels change, an example with `source`."""
    examples = {fold_text(example.text) for example in group.examples}
    return fold_text(group.label) == fold_text(source.label) or any(
        fold_text(example.text) in examples for example in source.examples
    )
