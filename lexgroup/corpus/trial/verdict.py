"""Select the instances that agreement metrics count, and decide an entry's verdict.

Every report, screen and API method takes both from this module.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from lexgroup.corpus.trial.annotation_set import AnnotationSet
from lexgroup.corpus.trial.gold import INVALID_TAG, TagSet
from lexgroup.model.config import TrialSettings
from lexgroup.model.trial import NONE_OF_THESE, NOT_THIS_WORD

# `undecided` depends on tags that were left out. `insufficient` has too few compared instances.
Verdict = Literal["met", "below", "undecided", "insufficient", "unfinished", "ungrouped"]

_NOT_THIS_WORD_ONLY = frozenset([NOT_THIS_WORD])
_TOLERANCE = 1e-9


class InstanceCounts(NamedTuple):
    """An entry's instances, each in exactly one category."""

    compared: int
    # Everyone tagged it as not this word, so it says nothing about the groups.
    not_this_word: int
    # Fewer than two annotators tagged it.
    unpaired: int
    # Two or more tagged it, but fewer than two with valid tags.
    invalid: int


def select_instances(annotations: AnnotationSet) -> list[str]:
    """Return the sorted ids of the instances that metrics may count."""
    instances = set(annotations.table).union(*annotations.golds.values())
    return sorted(instance for instance in instances if not _is_other_word(annotations, instance))


def count_instances(annotations: AnnotationSet) -> InstanceCounts:
    def classify_instance(instance: str) -> str:
        tag_sets = annotations.table[instance].values()
        if len(tag_sets) < 2:
            return "unpaired"
        if _is_other_word(annotations, instance):
            return "not_this_word"
        return "compared" if sum(INVALID_TAG not in tags for tags in tag_sets) > 1 else "invalid"

    counts = Counter(map(classify_instance, annotations.table))
    return InstanceCounts(*(counts[category] for category in InstanceCounts._fields))


def count_group_agreements(
    pairs: Iterable[tuple[TagSet, TagSet, float]], get_group: Callable[[str], str]
) -> int:
    """Return the total weight of the `pairs` that share a group. A special tag is no group."""
    special_tags = {NONE_OF_THESE, NOT_THIS_WORD}
    return round(
        sum(
            weight
            for left, right, weight in pairs
            if set(map(get_group, left)).intersection(map(get_group, right)) - special_tags
        )
    )


def determine_verdict(
    annotations: AnnotationSet,
    counts: InstanceCounts,
    settings: TrialSettings,
    *,
    agreed_pair_count: int,
    valid_pair_count: int,
    total_pair_count: int,
) -> Verdict:
    """Return the verdict. `total_pair_count` includes the pairs with an invalid tag."""
    if annotations.pending_count or counts.unpaired == sum(counts):
        return "unfinished"
    if not annotations.inventory.groups:
        return "ungrouped"
    if counts.compared + counts.invalid < settings.min_instances:
        return "insufficient"
    required_pair_count = settings.threshold * total_pair_count - _TOLERANCE
    if agreed_pair_count + total_pair_count - valid_pair_count < required_pair_count:
        return "below"
    is_met = agreed_pair_count >= required_pair_count and counts.compared >= settings.min_instances
    return "met" if is_met else "undecided"


def _is_other_word(annotations: AnnotationSet, instance: str) -> bool:
    """Return whether every annotator and gold standard tagged `instance` as not-this-word."""
    tag_sets = set(annotations.table.get(instance, {}).values())
    tag_sets.update(gold[instance] for gold in annotations.golds.values() if instance in gold)
    return tag_sets == {_NOT_THIS_WORD_ONLY}
