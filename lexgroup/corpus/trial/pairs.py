"""All pairs of judgements of each instance, as arrays. Identical pairs are stored as a weight."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexgroup.corpus.scoring.random_baseline import CELL_BATCH_SIZE, Floats, Indexes, Masks

SimilarityFunction = Callable[[Masks, Masks], Floats]
# Up to this many distinct sets, the groupings share one similarity table.
_MAX_SHARED_TABLE_SIZE = 400


class JudgementPairs(NamedTuple):
    """A row for each instance and pair of tag sets, weighted by its number of annotator pairs."""

    instance_indexes: Indexes
    left: Indexes
    right: Indexes
    weight: Floats

    @classmethod
    def from_judgements(cls, instance_indexes: Indexes, set_indexes: Indexes) -> "JudgementPairs":
        """Return all pairs of judgements that have the same value in `instance_indexes`."""
        set_count = int(set_indexes.max(initial=0)) + 1
        cells, counts = np.unique(instance_indexes * set_count + set_indexes, return_counts=True)
        instance_indexes, set_indexes = np.divmod(cells, set_count)
        # Each cell pairs with itself, and with the later cells of its instance.
        ends = np.searchsorted(instance_indexes, instance_indexes, side="right")
        partner_counts = ends - np.arange(len(cells))
        left = np.repeat(np.arange(len(cells)), partner_counts)
        offsets = np.repeat(np.cumsum(partner_counts) - partner_counts, partner_counts)
        right = left + np.arange(len(left)) - offsets
        weight = counts[left] * np.where(left == right, (counts[left] - 1) / 2, counts[right])
        return cls(
            instance_indexes[left], set_indexes[left], set_indexes[right], weight.astype(np.float64)
        ).select_rows(weight > 0)

    @classmethod
    def from_gold(
        cls, instance_indexes: Indexes, set_indexes: Indexes, gold: Indexes
    ) -> "JudgementPairs":
        """Pair each judgement with its instance's `gold` tag set. Skip those where that is -1."""
        return cls(
            instance_indexes, set_indexes, gold[instance_indexes], np.ones(len(instance_indexes))
        ).select_rows(gold[instance_indexes] >= 0)

    def select_rows(self, mask: np.typing.NDArray[np.bool_]) -> "JudgementPairs":
        return JudgementPairs(
            self.instance_indexes[mask], self.left[mask], self.right[mask], self.weight[mask]
        )

    def aggregate_instances(self) -> tuple[Indexes, Indexes, Floats]:
        """Return `left`, `right` and `weight` summed over instances, which has far fewer rows."""
        set_count = int(self.right.max(initial=0)) + 1
        cells, rows = np.unique(self.left * set_count + self.right, return_inverse=True)
        return cells // set_count, cells % set_count, sum_by_index(rows, self.weight, len(cells))


def sum_by_index(indexes: Indexes, weights: Floats, length: int) -> Floats:
    return np.asarray(np.bincount(indexes, weights, length), np.float64)


def compute_overlap(left: Masks, right: Masks) -> Floats:
    return np.asarray((left & right).any(axis=-1), np.float64)


def compute_masi(left: Masks, right: Masks) -> Floats:
    """Return Passonneau's MASI: Jaccard, times 2/3 for a subset and 1/3 for a partial overlap."""
    shared_count, left_count, right_count = (
        np.bitwise_count(bits).sum(axis=-1, dtype=np.int16) for bits in (left & right, left, right)
    )
    thirds = (shared_count == left_count).astype(np.int16) + (shared_count == right_count) + 1
    similarity: Floats = shared_count * thirds / ((left_count + right_count - shared_count) * 3)
    return similarity


def sum_pair_similarity(sets: Masks, pairs: JudgementPairs) -> Floats:
    """Return, for each grouping in `sets`, the total MASI similarity of `pairs`."""
    left, right, weight = pairs.aggregate_instances()
    by_set = np.ascontiguousarray(sets.transpose(1, 0, 2))
    total, batch_size = np.zeros(len(sets)), max(CELL_BATCH_SIZE // len(sets), 1)
    for batch in (slice(start, start + batch_size) for start in range(0, len(weight), batch_size)):
        total += weight[batch] @ compute_masi(by_set[left[batch]], by_set[right[batch]])
    return total


def compute_expected_similarity(
    sets: Masks, counts: Floats, similarity: SimilarityFunction = compute_masi
) -> Floats:
    """Return, for each grouping, the mean `similarity` of two judgements on any instances."""
    grouping_count, size, word_count = sets.shape
    flat = sets.reshape(-1, word_count)
    distinct, ids = np.unique(flat, return_inverse=True, axis=0 if word_count > 1 else None)
    if len(distinct) > _MAX_SHARED_TABLE_SIZE and grouping_count > 1:
        batches = np.array_split(sets, min(grouping_count, 8))
        return np.concatenate(
            [compute_expected_similarity(batch, counts, similarity) for batch in batches]
        )
    distinct, distinct_count = distinct.reshape(-1, word_count), len(distinct)
    cells = np.repeat(np.arange(grouping_count) * distinct_count, size) + ids.ravel()
    frequencies = sum_by_index(
        cells, np.tile(counts, grouping_count), grouping_count * distinct_count
    ).reshape(grouping_count, distinct_count)
    total, batch_size = np.zeros(grouping_count), max(CELL_BATCH_SIZE // distinct_count, 1)
    for start in range(0, distinct_count, batch_size):
        batch = slice(start, start + batch_size)
        table = similarity(distinct[:, None], distinct[None, batch])
        total += ((frequencies @ table) * frequencies[:, batch]).sum(axis=1)
    judgement_count = float(counts.sum())
    return (total - judgement_count) / (judgement_count * (judgement_count - 1))
