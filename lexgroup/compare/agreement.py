"""Agreement metrics for two partitions, over the senses that both contain.

Every metric comes from the contingency table of the two partitions' blocks.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import comb, fsum
from typing import NamedTuple

Division = Iterable[Iterable[str]]
# The number of shared senses, by the indexes of the two blocks. Zero cells are omitted.
Overlaps = dict[tuple[int, int], int]
Margin = dict[int, int]


class PairCounts(NamedTuple):
    """Counts of sense pairs."""

    both: int = 0  # together in both partitions
    first: int = 0  # together in the first
    second: int = 0
    total: int = 0

    @property
    def f1(self) -> float:
        """The pairwise F1; 1 if both partitions have only singletons."""
        together = self.first + self.second
        return 2 * self.both / together if together else 1.0

    @property
    def ari(self) -> float:
        """The adjusted Rand index: 1 for equal partitions, and 0 on average for random ones."""
        expected = 2 * self.first * self.second
        maximum = self.total * (self.first + self.second) - expected
        return (2 * self.total * self.both - expected) / maximum if maximum else 1.0


class Agreement(NamedTuple):
    ari: float
    pairwise_f1: float
    b_cubed_f1: float


def count_overlaps(left: Division, right: Division) -> Overlaps:
    row_indexes = {key: row for row, block in enumerate(left) for key in block}
    table: Overlaps = {}
    for column, block in enumerate(right):
        for key in block:
            if key in row_indexes:
                cell = row_indexes[key], column
                table[cell] = table.get(cell, 0) + 1
    return table


def count_pairs(left: Division, right: Division) -> PairCounts:
    table = count_overlaps(left, right)
    return _count_table_pairs(table, *_compute_margins(table))


def sum_pair_counts(counts: Iterable[PairCounts]) -> PairCounts:
    """Sum several entries' `counts`, so that large entries weigh more."""
    return PairCounts(*map(sum, zip(*counts, strict=True)))


def compute_agreement(left: Division, right: Division) -> Agreement:
    table = count_overlaps(left, right)
    rows, columns = _compute_margins(table)
    pairs = _count_table_pairs(table, rows, columns)
    # B-cubed: the share of a sense's block that is with it in the other partition too.
    recall = fsum([size * size / rows[row] for (row, _), size in table.items()])
    precision = fsum([size * size / columns[column] for (_, column), size in table.items()])
    b_cubed = 2 * precision * recall / (precision + recall) / sum(rows.values()) if table else 1.0
    return Agreement(pairs.ari, pairs.f1, b_cubed)


def filter_shared_senses(
    partitions: Mapping[str, Sequence[Sequence[str]]],
) -> Mapping[str, Division]:
    """Return `partitions` without the senses that any of them lacks."""
    sense_sets = [{key for block in blocks for key in block} for blocks in partitions.values()]
    common = set.intersection(*sense_sets)
    return {
        name: [[key for key in block if key in common] for block in blocks]
        for name, blocks in partitions.items()
    }


def compute_pair_agreements(
    partitions: Mapping[str, Sequence[Sequence[str]]],
) -> dict[tuple[str, str], Agreement]:
    """Return the agreement of each pair of `partitions`, over the senses that all contain."""
    shared = filter_shared_senses(partitions) if len(partitions) > 2 else partitions
    return {(a, b): compute_agreement(shared[a], shared[b]) for a, b in combinations(shared, 2)}


def average_agreements(agreements: Iterable[Agreement]) -> Agreement | None:
    means = [fsum(values) / len(values) for values in zip(*agreements, strict=True)]
    return Agreement(*means) if means else None


def _compute_margins(table: Overlaps) -> tuple[Margin, Margin]:
    rows: Margin = {}
    columns: Margin = {}
    for (row, column), size in table.items():
        rows[row] = rows.get(row, 0) + size
        columns[column] = columns.get(column, 0) + size
    return rows, columns


def _count_table_pairs(table: Overlaps, rows: Margin, columns: Margin) -> PairCounts:
    sizes = (table.values(), rows.values(), columns.values(), [sum(rows.values())])
    return PairCounts(*[sum([comb(size, 2) for size in counts]) for counts in sizes])


def format_later_agreement(round_number: int, agreement: Agreement) -> str:
    """Label a later round's figure, so that it is not mistaken for the independent one."""
    return f"round {round_number}, starting from the final: ARI {agreement.ari:z.2f}"
