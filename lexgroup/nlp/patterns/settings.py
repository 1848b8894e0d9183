"""Thresholds for pattern induction. This module has no slow imports, so that `--help` is fast."""

from typing import NamedTuple

MIN_SUPPORT = 3
INSTANCES_PER_SUPPORT = 200


class InductionThresholds(NamedTuple):
    """The minimum precision and support of a pattern on its training data."""

    precision: float = 0.75
    support: int | None = None

    def compute_min_support(self, instance_count: int) -> int:
        """Return `support`. The default grows with `instance_count`, to keep patterns few."""
        return self.support or max(MIN_SUPPORT, instance_count // INSTANCES_PER_SUPPORT)
