"""Choose an instance's group. If patterns of two groups match, only a narrower one wins."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexgroup.model.patterns import EMPTY, FILLED, PARTICLE, Pattern, is_type
from lexgroup.nlp.patterns.frames import SlotFrame
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex


class PatternRule(NamedTuple):
    group: str
    pattern: Pattern

    def as_json(self) -> dict[str, str]:
        return {"group": self.group, "pattern": str(self.pattern)}


class ResolvedFiller(NamedTuple):
    """A filler, with those of its senses that have the type that the pattern requires."""

    slot: str
    word: str
    type: str
    senses: tuple[str, ...]  # empty for a name or a pronoun


def is_value_subsumed(value: str, other: str, type_index: SemanticTypeIndex) -> bool:
    """Return whether every slot that matches `value` also matches `other`."""
    if value == other or value in (EMPTY, FILLED) or not is_type(other):
        return value == other or (other == FILLED and value != EMPTY)
    if is_type(value):
        return type_index.is_subtype(value, other)
    return other in type_index.find_types(value, "", True)


def is_pattern_subsumed(narrow: Pattern, wide: Pattern, type_index: SemanticTypeIndex) -> bool:
    """Return whether `wide` matches everything that `narrow` matches."""
    defaults: dict[str, tuple[str, ...]] = {PARTICLE: (EMPTY,)}
    narrow_slots, wide_slots = (defaults | dict(pattern.conditions) for pattern in (narrow, wide))
    return all(
        slot in narrow_slots
        and all(
            any(is_value_subsumed(value, other, type_index) for other in wide_values)
            for value in narrow_slots[slot]
        )
        for slot, wide_values in wide_slots.items()
    )


def _is_narrower(left: Pattern, right: Pattern, type_index: SemanticTypeIndex) -> bool:
    is_subsumed = is_pattern_subsumed(left, right, type_index)
    return is_subsumed and not is_pattern_subsumed(right, left, type_index)


def find_matching_rules(
    frame: SlotFrame, rules: Iterable[PatternRule], type_index: SemanticTypeIndex
) -> list[PatternRule]:
    """Return the `rules` that match `frame`, except those that a narrower one overrides."""
    matched = [rule for rule in rules if frame.matches(rule.pattern)]
    return [
        rule
        for rule in matched
        if not any(
            other.group != rule.group and _is_narrower(other.pattern, rule.pattern, type_index)
            for other in matched
        )
    ]


def get_unique_group(rules: Iterable[PatternRule]) -> str | None:
    groups = {rule.group for rule in rules}
    return groups.pop() if len(groups) == 1 else None


def resolve_fillers(pattern: Pattern, frame: SlotFrame) -> Iterator[ResolvedFiller]:
    for slot, values in pattern.conditions:
        for slot_value in frame.slots.get(slot, ()):
            for name in (value for value in values if value in slot_value.types):
                keys = tuple(sense.key for sense in slot_value.types[name])
                yield ResolvedFiller(slot, slot_value.word, name[1:-1], keys)
