"""Compare two systems' F1 with a paired bootstrap over the key's instances."""

import numpy as np

from lexgroup.corpus.scoring.random_baseline import CELL_BATCH_SIZE, Floats, create_rng
from lexgroup.corpus.scoring.report import GRAINS, Comparison, ScoreReport

RESAMPLE_COUNT = 10_000


def compare_systems(first: ScoreReport, second: ScoreReport, seed: int) -> dict[str, Comparison]:
    """Return the F1 of `first` minus that of `second` at each grain, with a two-sided p-value."""
    table = np.hstack([_build_instance_table(first), _build_instance_table(second)])
    # Most instances have one of a few outcomes, so the counts of the outcomes are resampled.
    outcomes, counts = np.unique(table, axis=0, return_counts=True)
    rng, batch_size = create_rng(seed, "bootstrap"), max(CELL_BATCH_SIZE // len(counts), 1)
    sizes = (min(batch_size, RESAMPLE_COUNT - n) for n in range(0, RESAMPLE_COUNT, batch_size))
    sums = np.vstack(
        [rng.multinomial(len(table), counts / len(table), n) @ outcomes for n in sizes]
    )
    first_sums, second_sums = np.hsplit(sums, 2)
    differences = _compute_f1(first_sums, first) - _compute_f1(second_sums, second)
    comparisons = {}
    for grain, samples in zip(GRAINS, differences.T, strict=True):
        f1, other_f1 = first.overall[grain].f1, second.overall[grain].f1
        observed = f1 - other_f1
        low, high = map(float, np.quantile(samples, [0.025, 0.975]))
        # Centred on the observed difference, the samples approximate the null distribution.
        extreme_count = int(np.count_nonzero(abs(samples - observed) >= abs(observed) - 1e-9))
        p = (extreme_count + 1) / (RESAMPLE_COUNT + 1)
        comparisons[grain] = Comparison(f1, other_f1, observed, low, high, p)
    return comparisons


def _build_instance_table(report: ScoreReport) -> Floats:
    """Return a row for each instance: its attempted weight, then its credit at each grain."""
    return np.array([[item.attempted, *item.correct.values()] for item in report.by_instance])


def _compute_f1(sums: Floats, report: ScoreReport) -> Floats:
    """Return the F1 at each grain, for each row of resampled `sums`."""
    # Answers to instances that the key lacks count as attempted in every resample.
    unmatched = report.overall.attempted - sum(item.attempted for item in report.by_instance)
    f1: Floats = 2 * sums[:, 1:] / (sums[:, :1] + unmatched + report.overall.total)
    return f1
