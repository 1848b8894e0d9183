"""Random groupings with the same group sizes, the baseline for any coarse score.

Fewer classes alone raise a score. A random grouping keeps the groups and permutes the senses.
"""

import zlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
# Sets of classes as bitmasks. The last axis has one 64-bit word per 64 classes.
Masks = NDArray[np.uint64]

RANDOM_GROUPING_COUNT = 1000
CELL_BATCH_SIZE = 1 << 18


class Baseline(NamedTuple):
    """A metric's value under random groupings."""

    mean: float
    p: float  # the probability that a random grouping does at least as well as the real one

    @classmethod
    def from_samples(cls, observed: float, samples: Floats) -> "Baseline":
        extreme_count = int(np.count_nonzero(samples >= observed - 1e-9))
        return cls(float(samples.mean()), (extreme_count + 1) / (len(samples) + 1))


def create_rng(seed: int, name: str) -> np.random.Generator:
    """Return a generator seeded by `seed` and `name`, so that entries do not affect each other."""
    return np.random.default_rng([seed, zlib.crc32(name.encode())])


def generate_permutations(size: int, count: int, seed: int, name: str) -> Indexes:
    """Return `count` permutations of `range(size)`, one per row."""
    return create_rng(seed, name).random((count, size)).argsort(axis=1)


def encode_masks(classes: Sequence[Collection[str]]) -> Masks:
    """Return a bitmask for each tag, from its `classes`."""
    bits = {name: bit for bit, name in enumerate(sorted(set().union(*classes)))}
    word_count = len(bits) // 64 + 1
    rows = (sum(1 << bits[name] for name in set(names)) for names in classes)
    packed = b"".join(row.to_bytes(8 * word_count, "little") for row in rows)
    return np.frombuffer(packed, "<u8").reshape(len(classes), word_count)


def shuffle_masks(tag_masks: Masks, sense_count: int, count: int, seed: int, name: str) -> Masks:
    """Return `tag_masks` under `count` groupings. Only the first `sense_count` rows move."""
    indexes = np.tile(np.arange(len(tag_masks)), (count, 1))
    indexes[:, :sense_count] = generate_permutations(sense_count, count, seed, name)
    return tag_masks[indexes]


class TagSets:
    """Non-empty sets of tags, each a collection of row indexes."""

    def __init__(self, sets: Sequence[Collection[int]]) -> None:
        self._members = np.array([tag for tag_set in sets for tag in tag_set], np.intp)
        self._starts = np.cumsum([0, *map(len, sets)])[:-1]

    def combine_masks(self, tag_masks: Masks) -> Masks:
        """Return the union of each set's `tag_masks`, under one grouping or many."""
        set_masks: Masks = np.bitwise_or.reduceat(
            tag_masks[..., self._members, :], self._starts, axis=-2
        )
        return set_masks


def sum_overlap_weights(sets: Masks, left: Indexes, right: Indexes, weights: Floats) -> Floats:
    """Return, for each grouping, the total of `weights` where `left` and `right` share a class."""
    by_set = np.ascontiguousarray(sets.transpose(1, 2, 0))
    total = np.zeros(len(sets))
    batch_size = max(CELL_BATCH_SIZE // len(sets), 1)
    for start in range(0, len(weights), batch_size):
        batch = slice(start, start + batch_size)
        total += weights[batch] @ (by_set[left[batch]] & by_set[right[batch]]).any(axis=1)
    return total
