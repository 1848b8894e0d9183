"""Encode an `AnnotationSet` as arrays: its distinct tag sets, and the one in each judgement."""

from collections.abc import Callable, Collection
from functools import cached_property
from itertools import chain

import numpy as np

from lexgroup.corpus.scoring import random_baseline
from lexgroup.corpus.scoring.random_baseline import Indexes, Masks
from lexgroup.corpus.trial.annotation_set import AnnotationSet
from lexgroup.corpus.trial.gold import INVALID_TAG, TagSet
from lexgroup.corpus.trial.pairs import JudgementPairs
from lexgroup.corpus.trial.verdict import select_instances

ClassMapper = Callable[[str], Collection[str]]


class AnnotationMatrix:
    def __init__(self, annotations: AnnotationSet) -> None:
        self.annotations = annotations
        inventory, golds = annotations.inventory, annotations.golds.values()
        self.instance_ids = select_instances(annotations)
        judgements = [annotations.table.get(id, {}).values() for id in self.instance_ids]
        gold_sets = ([gold[id] for id in self.instance_ids if id in gold] for gold in golds)
        tag_sets = set[TagSet]().union(*judgements, *gold_sets)
        self.tag_sets = sorted((tags for tags in tag_sets if INVALID_TAG not in tags), key=sorted)
        self._index_by_tag_set = dict.fromkeys(tag_sets, -1)
        self._index_by_tag_set.update((tags, index) for index, tags in enumerate(self.tag_sets))
        lengths = np.fromiter(map(len, judgements), np.intp)
        instance_indexes = np.repeat(np.arange(len(judgements)), lengths)
        flat_sets = chain.from_iterable(judgements)
        set_indexes = np.fromiter(map(self._index_by_tag_set.__getitem__, flat_sets), np.intp)
        judgement_counts = np.bincount(instance_indexes)
        self.total_pair_count = int((judgement_counts * (judgement_counts - 1)).sum()) // 2
        is_valid = set_indexes >= 0
        self.instance_indexes, self.set_indexes = instance_indexes[is_valid], set_indexes[is_valid]
        used_tags = set[str]().union(*self.tag_sets)
        self._senses = inventory.list_candidate_senses(used_tags)
        self._tags = [*self._senses, *sorted(used_tags.difference(self._senses))]
        rows = {tag: row for row, tag in enumerate(self._tags)}
        self._tag_rows = random_baseline.TagSets(
            [[rows[tag] for tag in tags] for tags in self.tag_sets]
        )
        # A tag set is sense-level if it has no tag on a group that has senses.
        group_tags = {tag for tag, group in inventory.groups.items() if group.senses}
        is_sense_level = [tags.isdisjoint(group_tags) for tags in self.tag_sets]
        has_senses = any("%" in tag for tag in used_tags)
        # If some judgements are group-level, pairs of special tags alone are not sense-level data.
        if not all(is_sense_level) and not self._has_paired_senses(np.array(is_sense_level, bool)):
            has_senses = False
        self.is_sense_level = np.array(is_sense_level, bool) & has_senses

    def _has_paired_senses(self, is_sense_level: np.typing.NDArray[np.bool_]) -> bool:
        has_sense = is_sense_level & np.array(
            [any("%" in tag for tag in tags) for tags in self.tag_sets], bool
        )
        return bool((has_sense[self.pairs.left] & has_sense[self.pairs.right]).any())

    @cached_property
    def pairs(self) -> JudgementPairs:
        return JudgementPairs.from_judgements(self.instance_indexes, self.set_indexes)

    def encode_gold(self, name: str) -> Indexes:
        """Return the tag set index of gold standard `name` for each instance, or -1."""
        tags = self.annotations.golds[name]
        indexes = [self._index_by_tag_set[tags[i]] if i in tags else -1 for i in self.instance_ids]
        return np.array(indexes, np.intp)

    def compute_masks(self, get_classes: ClassMapper) -> Masks:
        """Return the bitmask of each tag set's classes."""
        tag_masks = random_baseline.encode_masks(list(map(get_classes, self._tags)))
        return self._tag_rows.combine_masks(tag_masks)

    def compute_random_masks(self, get_classes: ClassMapper, count: int, seed: int) -> Masks:
        """Return `compute_masks` under each of `count` random groupings."""
        tag_masks = random_baseline.encode_masks(list(map(get_classes, self._tags)))
        permuted = random_baseline.shuffle_masks(
            tag_masks, len(self._senses), count, seed, self.annotations.entry
        )
        return self._tag_rows.combine_masks(permuted)
