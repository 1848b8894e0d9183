"""Induce the smallest patterns that select one group among an entry's tagged instances.

The search is level-wise, up to three conditions, and does not extend a pattern that is precise
enough. A greedy set cover then selects patterns until none adds enough instances.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from lexgroup.model.patterns import EMPTY, FILLED, PARTICLE, Condition, Pattern, is_word
from lexgroup.nlp.patterns.frames import SlotFrame
from lexgroup.nlp.patterns.matching import PatternRule, is_value_subsumed
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex
from lexgroup.nlp.patterns.settings import InductionThresholds

_MAX_CONDITION_COUNT = 3
_MAX_ALTERNATIVE_COUNT = 4
_FALSE_POSITIVE_COST = 2
# These slots mostly gave spurious patterns, such as `adv=when`.
_EXCLUDED_SLOTS = ("adv", "voice")
_OPTIONAL_SLOTS = ("obj", "clause")

# A set of instances, as a bitmask.
InstanceMask = int


class LabelledFrame(NamedTuple):
    frame: SlotFrame
    groups: Collection[str]  # the groups of its tags


class _PatternCandidate(NamedTuple):
    conditions: tuple[Condition, ...]
    group: str
    true_positives: InstanceMask
    false_positives: InstanceMask


def induce_rules(
    examples: Sequence[LabelledFrame],
    groups: Sequence[str],
    thresholds: InductionThresholds,
    type_index: SemanticTypeIndex,
) -> list[PatternRule]:
    """Return rules for `groups`, in order. Examples of other groups count only as negatives."""
    masks: dict[Condition, InstanceMask] = defaultdict(int)
    group_masks, non_phrasal = dict.fromkeys(groups, 0), 0
    for row, (frame, labels) in enumerate(examples):
        for condition in _iter_conditions(frame):
            masks[condition] |= 1 << row
        for group in group_masks.keys() & labels:
            group_masks[group] |= 1 << row
        non_phrasal |= (not frame.is_phrasal) << row
    support = thresholds.compute_min_support(len(examples))
    frequent = {condition: mask for condition, mask in masks.items() if mask.bit_count() >= support}
    frequent = _deduplicate_conditions(frequent, type_index)
    candidates = [
        candidate
        for group, group_mask in group_masks.items()
        for candidate in _find_minimal_patterns(
            group, group_mask, frequent, non_phrasal, thresholds.precision, support
        )
    ]
    rules = _merge_rules(_select_greedily(candidates, support))
    return sorted(rules, key=lambda rule: groups.index(rule.group))


def _iter_conditions(frame: SlotFrame) -> Iterator[Condition]:
    for slot, slot_values in frame.slots.items():
        if is_word(slot) and slot not in _EXCLUDED_SLOTS:
            values = [v.value for v in slot_values if is_word(v.value) and not v.is_function_word]
            values += [name for slot_value in slot_values for name in slot_value.types]
            # `subj=*` is uninformative, and `prt=*` is too general.
            values += [FILLED] * (slot not in ("subj", PARTICLE))
            yield from (Condition(slot, (value,)) for value in values)
    yield from (Condition(slot, (EMPTY,)) for slot in _OPTIONAL_SLOTS if slot not in frame.slots)


def _deduplicate_conditions(
    masks: Mapping[Condition, InstanceMask], type_index: SemanticTypeIndex
) -> dict[Condition, InstanceMask]:
    """Keep one of a slot's conditions with equal `masks`: `*`, or else the narrowest."""
    representatives: dict[tuple[str, InstanceMask], Condition] = {}
    # Particles sort first, because the first condition decides whether phrasal instances count.
    for condition in sorted(masks, key=lambda condition: (condition.slot != PARTICLE, condition)):
        key = condition.slot, masks[condition]
        (value,), (current,) = condition.values, representatives.setdefault(key, condition).values
        if current != FILLED and is_value_subsumed(value, current, type_index):
            representatives[key] = condition
    return {condition: mask for (_, mask), condition in representatives.items()}


def _find_minimal_patterns(
    group: str,
    group_mask: InstanceMask,
    masks: Mapping[Condition, InstanceMask],
    non_phrasal: InstanceMask,
    precision: float,
    support: int,
) -> Iterator[_PatternCandidate]:
    level: dict[tuple[Condition, ...], InstanceMask] = {
        (condition,): mask if condition.slot == PARTICLE else mask & non_phrasal
        for condition, mask in masks.items()
    }
    for size in range(1, _MAX_CONDITION_COUNT + 1):
        # The patterns below `precision`, keyed by all of their conditions but the last.
        imprecise: dict[tuple[Condition, ...], list[Condition]] = defaultdict(list)
        precise = set()
        for conditions, mask in level.items():
            correct_count = (mask & group_mask).bit_count()
            # Each condition raises the risk of overfitting, so it counts as one false positive.
            if correct_count >= support and correct_count >= precision * (mask.bit_count() + size):
                precise.add(conditions)
                yield _PatternCandidate(conditions, group, mask & group_mask, mask & ~group_mask)
            elif correct_count >= support:
                imprecise[conditions[:-1]].append(conditions[-1])
        level = {
            (*prefix, left, right): level[(*prefix, left)] & masks[right]
            for prefix, suffixes in imprecise.items()
            for left, right in combinations(suffixes if size < _MAX_CONDITION_COUNT else (), 2)
            if left.slot != right.slot and (left, right) not in precise
        }


def _select_greedily(candidates: list[_PatternCandidate], support: int) -> Iterator[PatternRule]:
    covered = 0

    def compute_gain(candidate: _PatternCandidate) -> int:
        correct_count = (candidate.true_positives & ~covered).bit_count()
        error_count = (candidate.false_positives & ~covered).bit_count()
        return correct_count - _FALSE_POSITIVE_COST * error_count

    def compute_priority(candidate: _PatternCandidate) -> tuple[int, ...]:
        """Break ties in favour of fewer empty-slot conditions, which are harder to read."""
        empty_count = sum(EMPTY in values for _, values in candidate.conditions)
        conditions, _, correct, errors = candidate
        sizes = -len(conditions), -errors.bit_count(), correct.bit_count()
        return compute_gain(candidate), *sizes, -empty_count

    while candidates := [c for c in candidates if compute_gain(c) >= support]:
        best = max(candidates, key=compute_priority)
        covered |= best.true_positives | best.false_positives
        yield PatternRule(best.group, Pattern.from_conditions(best.conditions))


def _merge_rules(rules: Iterable[PatternRule]) -> list[PatternRule]:
    """Merge `obj=role` and `obj=part` of one group into `obj=role|part`."""
    merged: list[PatternRule] = []
    for rule in rules:
        for index, previous in enumerate(merged):
            if previous.group == rule.group and (
                union := _merge_patterns(previous.pattern, rule.pattern)
            ):
                merged[index] = PatternRule(rule.group, union)
                break
        else:
            merged.append(rule)
    return merged


def _merge_patterns(left: Pattern, right: Pattern) -> Pattern | None:
    left_slots, right_slots = dict(left.conditions), dict(right.conditions)
    if left_slots.keys() != right_slots.keys():
        return None
    slot, *others = (slot for slot in left_slots if left_slots[slot] != right_slots[slot])
    values = (*left_slots[slot], *right_slots[slot])
    if others or {EMPTY, FILLED} & {*values} or len(values) > _MAX_ALTERNATIVE_COUNT:
        return None
    return Pattern.from_conditions(map(Condition._make, (left_slots | {slot: values}).items()))
