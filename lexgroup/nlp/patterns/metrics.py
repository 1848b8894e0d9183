"""Evaluate an entry's patterns on tagged instances, individually and together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from lexgroup.corpus.records import Instance
from lexgroup.nlp.patterns.induction import LabelledFrame
from lexgroup.nlp.patterns.matching import (
    PatternRule,
    find_matching_rules,
    get_unique_group,
    is_pattern_subsumed,
)
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex


def _compute_ratio(numerator: int, denominator: int) -> float | None:
    return numerator / denominator if denominator else None


class PatternScore(NamedTuple):
    instance_count: int = 0
    answered_count: int = 0
    correct_count: int = 0

    @classmethod
    def from_scores(cls, scores: Iterable["PatternScore"]) -> "PatternScore":
        return cls(*map(sum, zip(*scores, strict=True)))

    @property
    def precision(self) -> float | None:
        return _compute_ratio(self.correct_count, self.answered_count)

    @property
    def coverage(self) -> float | None:
        return _compute_ratio(self.answered_count, self.instance_count)

    def as_json(self) -> dict[str, Any]:
        return {
            "uses": self.instance_count,
            "answered": self.answered_count,
            "right": self.correct_count,
            "precision": self.precision,
            "coverage": self.coverage,
        }


class RuleMetrics(NamedTuple):
    """The metrics of one pattern in isolation."""

    rule: PatternRule
    match_count: int
    support: int  # the matches that belong to its group
    group_instance_count: int
    example: Instance | None  # the shortest supporting instance
    counterexample: Instance | None

    @property
    def precision(self) -> float | None:
        return _compute_ratio(self.support, self.match_count)

    @property
    def coverage(self) -> float | None:
        return _compute_ratio(self.support, self.group_instance_count)

    def as_json(self) -> dict[str, Any]:
        return {
            **self.rule.as_json(),
            "matches": self.match_count,
            "support": self.support,
            "group_uses": self.group_instance_count,
            "precision": self.precision,
            "coverage": self.coverage,
            "example": self.example and self.example.text,
            "counterexample": self.counterexample and self.counterexample.text,
        }


class RuleOverlap(NamedTuple):
    """Patterns of two groups that match the same instance, or of which one subsumes the other."""

    rules: tuple[PatternRule, PatternRule]
    instance_count: int
    winner: str | None  # the group whose pattern is narrower, if either is
    example: Instance | None

    def as_json(self) -> dict[str, Any]:
        return {
            "patterns": [rule.as_json() for rule in self.rules],
            "uses": self.instance_count,
            "winner": self.winner,
            "example": self.example and self.example.text,
        }


def score_rules(
    rules: Sequence[PatternRule], examples: Sequence[LabelledFrame], type_index: SemanticTypeIndex
) -> PatternScore:
    predictions = [
        (get_unique_group(find_matching_rules(frame, rules, type_index)), labels)
        for frame, labels in examples
    ]
    answered_count = sum(group is not None for group, _ in predictions)
    correct_count = sum(group in labels for group, labels in predictions)
    return PatternScore(len(examples), answered_count, correct_count)


def measure_rules(
    rules: Sequence[PatternRule], examples: Sequence[LabelledFrame], type_index: SemanticTypeIndex
) -> tuple[list[RuleMetrics], list[RuleOverlap]]:
    rows = {
        rule: {row for row, example in enumerate(examples) if example.frame.matches(rule.pattern)}
        for rule in rules
    }
    sizes = Counter(group for example in examples for group in example.groups)

    def find_shortest(row_set: set[int]) -> Instance | None:
        instances = (examples[row].frame.instance for row in sorted(row_set))
        return min(instances, key=lambda instance: len(instance.text), default=None)

    def measure_rule(rule: PatternRule) -> RuleMetrics:
        correct_rows = {row for row in rows[rule] if rule.group in examples[row].groups}
        counts = len(rows[rule]), len(correct_rows), sizes[rule.group]
        return RuleMetrics(
            rule, *counts, find_shortest(correct_rows), find_shortest(rows[rule] - correct_rows)
        )

    def iter_overlaps() -> Iterator[RuleOverlap]:
        for left, right in combinations(rows, 2):
            shared_rows = rows[left] & rows[right]
            subsumed = [
                narrow.group
                for narrow, wide in ((left, right), (right, left))
                if is_pattern_subsumed(narrow.pattern, wide.pattern, type_index)
            ]
            if left.group != right.group and (shared_rows or subsumed):
                winner = subsumed[0] if len(subsumed) == 1 else None
                example = find_shortest(shared_rows)
                yield RuleOverlap((left, right), len(shared_rows), winner, example)

    return list(map(measure_rule, rows)), list(iter_overlaps())
