"""The differences between groupings of one entry, as plain records for the views."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from lexgroup.compare.agreement import (
    Agreement,
    average_agreements,
    compute_pair_agreements,
    filter_shared_senses,
)
from lexgroup.compare.disputes import Dispute, compare_passes
from lexgroup.compare.moves import count_moves
from lexgroup.compare.patterns import (
    ComparedPatterns,
    PatternAgreement,
    compare_patterns,
    compute_pattern_agreement,
)
from lexgroup.model import Group, Grouping, Pass, Ruling
from lexgroup.model.base import Block, Blocks
from lexgroup.model.group import fold_text
from lexgroup.model.grouping import to_partition
from lexgroup.model.rulings import DisputeKind
from lexgroup.resources.wordnet import WordNet
from lexgroup.store.senses import format_short_name, get_sort_key


class ComparedGrouping(NamedTuple):
    """One of the compared passes or finals."""

    name: str
    groups: int
    changed_after_submitting: bool
    used_suggestions: bool
    note: str  # on the whole entry


class SenseText(NamedTuple):
    name: str  # `2`, or `call_off#1`
    gloss: str


class CriterionText(NamedTuple):
    kind: str
    value: str


class Part(NamedTuple):
    """A block of senses as one side grouped it. An ungrouped sense has no group id."""

    senses: Block
    group: str = ""
    label: str = ""
    criteria: tuple[CriterionText, ...] = ()
    note: str = ""


class QuestionSummary(NamedTuple):
    senses: Block
    outcome: Blocks  # `senses`, with the block that they join
    reason: str
    author: str


class RulingSummary(NamedTuple):
    outcome: Blocks
    reason: str
    author: str
    questions: tuple[QuestionSummary, ...] = ()  # if it combines the rulings on these


class DisputeReport(NamedTuple):
    kind: DisputeKind
    senses: Block
    use: str  # the label of an `extra` group
    blocks: Blocks  # its senses, as every side keeps them together
    divisions: dict[str, tuple[Part, ...]]
    ruling: RulingSummary | None


class AgreedGroup(NamedTuple):
    """A group that every side made."""

    senses: Block
    same_reasons: bool
    parts: dict[str, Part]

    @property
    def has_notes(self) -> bool:
        return any(part.note for part in self.parts.values())


class PairReport(NamedTuple):
    names: tuple[str, str]
    moves: int
    agreement: Agreement


class Differences(NamedTuple):
    entry: str
    wordnet: str
    round: int | None  # None for files that were compared by name
    sides: tuple[ComparedGrouping, ...]
    disputes: tuple[DisputeReport, ...]
    agreed: tuple[AgreedGroup, ...]
    moves: int  # between the two sides that are furthest apart
    agreement: Agreement | None  # the mean over pairs; None with only one side
    pairs: tuple[PairReport, ...]
    senses: dict[str, SenseText]
    patterns: tuple[ComparedPatterns, ...]
    pattern_agreement: PatternAgreement | None  # None if no like groups both have patterns
    # Round 1's. It differs from `agreement` in a later round, whose passes start from the final.
    independent_agreement: Agreement | None = None


def compute_blind_agreements(groupings: Mapping[str, Grouping]) -> dict[tuple[str, str], Agreement]:
    """Return the agreement of each pair of `groupings`, using each pass as first submitted."""
    return compute_pair_agreements(
        {
            name: grouping.get_blind_blocks() if isinstance(grouping, Pass) else grouping.blocks()
            for name, grouping in groupings.items()
        }
    )


def build_pair_reports(groupings: Mapping[str, Grouping]) -> tuple[PairReport, ...]:
    """Report each pair of `groupings`. Moves, like disputes, use the current partitions."""
    agreements = compute_blind_agreements(groupings)
    partitions = filter_shared_senses({name: g.blocks() for name, g in groupings.items()})
    return tuple(
        PairReport((a, b), count_moves(partitions[a], partitions[b]), agreements[a, b])
        for a, b in combinations(groupings, 2)
    )


def describe_grouping(name: str, grouping: Grouping) -> ComparedGrouping:
    if not isinstance(grouping, Pass):
        return ComparedGrouping(name, len(grouping.groups), False, False, grouping.note)
    first = grouping.first_partition
    changed = bool(first) and to_partition(first) != to_partition(grouping.blocks())
    return ComparedGrouping(
        name, len(grouping.groups), changed, grouping.used_suggestions, grouping.note
    )


def compute_differences(
    groupings: Mapping[str, Grouping],
    wordnet: WordNet,
    round: int | None = None,
    rulings: Sequence[Ruling] = (),
) -> Differences:
    """Compare `groupings`, which must be of one entry in `wordnet` and repeat no sense."""
    entry = next(iter(groupings.values())).entry
    rank = cache(partial(get_sort_key, entry=entry, wordnet=wordnet))
    comparison = compare_passes(groupings, rank)
    pairs, patterns = build_pair_reports(groupings), compare_patterns(groupings)
    keys = sorted({key for grouping in groupings.values() for key in grouping.senses()}, key=rank)
    return Differences(
        entry=entry,
        wordnet=wordnet.version,
        round=round,
        sides=tuple(describe_grouping(*item) for item in groupings.items()),
        disputes=tuple(_report_dispute(d, groupings, rulings) for d in comparison.disputes),
        agreed=(
            *(_report_agreed_group(groupings, block) for block in comparison.agreed),
            *(_report_agreed_group(groupings, (), label) for label in comparison.agreed_extras),
        ),
        moves=max((pair.moves for pair in pairs), default=0),
        agreement=average_agreements(pair.agreement for pair in pairs),
        pairs=pairs,
        senses={key: _describe_sense(key, entry, wordnet) for key in keys},
        patterns=patterns,
        pattern_agreement=compute_pattern_agreement(patterns),
    )


def _report_dispute(
    dispute: Dispute, groupings: Mapping[str, Grouping], rulings: Sequence[Ruling]
) -> DisputeReport:
    divisions = {
        name: tuple(_describe_block(groupings[name], block, dispute.use) for block in blocks)
        for name, blocks in dispute.divisions.items()
    }
    decision = _summarize_ruling(dispute, rulings)
    return DisputeReport(
        dispute.kind, dispute.senses, dispute.use, dispute.get_atoms(), divisions, decision
    )


def _summarize_ruling(dispute: Dispute, rulings: Sequence[Ruling]) -> RulingSummary | None:
    if (ruling := dispute.find_ruling(rulings)) is None:
        return None
    questions = tuple(
        QuestionSummary(part.senses, answer.outcome, answer.reason, answer.author)
        for part in dispute.list_ruled_parts(rulings)
        if part.kind == "question" and (answer := part.find_ruling(rulings))
    )
    return RulingSummary(ruling.outcome, ruling.reason, ruling.author, questions)


def _report_agreed_group(
    groupings: Mapping[str, Grouping], senses: Block, extra_label: str = ""
) -> AgreedGroup:
    parts = {name: _describe_block(g, senses, extra_label) for name, g in groupings.items()}
    # A side without criteria does not count as differing.
    criteria_sets = {
        frozenset((criterion.kind, fold_text(criterion.value)) for criterion in part.criteria)
        for part in parts.values()
        if part.criteria
    }
    return AgreedGroup(senses, len(criteria_sets) < 2, parts)


def _describe_block(grouping: Grouping, senses: Block, extra_label: str) -> Part:
    def is_match(group: Group) -> bool:
        if senses:
            return senses[0] in group.senses
        return not group.senses and fold_text(group.label) == fold_text(extra_label)

    group = next(filter(is_match, grouping.groups), None)
    if group is None:
        return Part(senses)
    criteria = tuple(CriterionText(criterion.kind, criterion.value) for criterion in group.criteria)
    return Part(senses, group.id, group.label, criteria, group.note)


def _describe_sense(key: str, entry: str, wordnet: WordNet) -> SenseText:
    sense = wordnet.get_sense(key)
    return SenseText(format_short_name(key, entry, wordnet), sense.definition if sense else "")
