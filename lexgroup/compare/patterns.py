"""Agreement between groupers' patterns, on slots and on their semantic types.

Two groups are compared if both have patterns and they share a majority of each one's senses.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations, product
from typing import NamedTuple

from lexgroup.model import Group, Grouping
from lexgroup.model.base import Block
from lexgroup.model.patterns import EMPTY, FILLED, PatternError, parse_pattern


class ComparedPatterns(NamedTuple):
    senses: Block  # shared by both groups
    patterns: dict[str, tuple[str, ...]]  # by side
    # Dice coefficients.
    slots: float
    types: float | None  # over the shared slots; None if neither side constrains them


class PatternAgreement(NamedTuple):
    """Means over the compared pairs of groups."""

    compared: int
    slots: float
    types: float | None


def compare_patterns(groupings: Mapping[str, Grouping]) -> tuple[ComparedPatterns, ...]:
    return tuple(
        comparison
        for left, right in combinations(groupings, 2)
        for comparison in _compare_pair({name: groupings[name] for name in (left, right)})
    )


def compute_pattern_agreement(compared: Iterable[ComparedPatterns]) -> PatternAgreement | None:
    pairs = list(compared)
    if not pairs:
        return None
    types = [pair.types for pair in pairs if pair.types is not None]
    slots = sum(pair.slots for pair in pairs) / len(pairs)
    return PatternAgreement(len(pairs), slots, sum(types) / len(types) if types else None)


def _compare_pair(groupings: Mapping[str, Grouping]) -> Iterator[ComparedPatterns]:
    sides = (
        [(g, constraints) for g in grouping.groups if (constraints := _collect_constraints(g))]
        for grouping in groupings.values()
    )
    for (left, left_slots), (right, right_slots) in product(*sides):
        if left.has_majority_overlap(right):
            slots = left_slots.keys() & right_slots.keys()
            a = {(slot, value) for slot in slots for value in left_slots[slot]}
            b = {(slot, value) for slot in slots for value in right_slots[slot]}
            yield ComparedPatterns(
                tuple(key for key in left.senses if key in right.senses),
                dict(zip(groupings, (left.patterns, right.patterns), strict=True)),
                2 * len(slots) / (len(left_slots) + len(right_slots)),
                2 * len(a & b) / (len(a) + len(b)) if a or b else None,
            )


def _collect_constraints(group: Group) -> dict[str, set[str]]:
    """Return the types and words that `group`'s valid patterns require, by slot."""
    constraints: dict[str, set[str]] = defaultdict(set)
    for text in group.patterns:
        with suppress(PatternError):
            for slot, values in parse_pattern(text).canonical_form:
                # An empty slot is a different constraint from a filled one.
                constraints[f"no {slot}" if EMPTY in values else slot] |= values - {EMPTY, FILLED}
    return constraints
