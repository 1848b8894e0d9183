"""Feature matrices and array helpers."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class FeatureMatrix(NamedTuple):
    """Named features. The last axis of `values` is parallel to `names`."""

    names: tuple[str, ...]
    values: Array


@cache
def format_names(template: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(template.format, names))


def join_features(*matrices: FeatureMatrix) -> FeatureMatrix:
    names = sum((matrix.names for matrix in matrices), ())
    return FeatureMatrix(
        names, np.concatenate([matrix.values for matrix in matrices], -1, dtype=np.float32)
    )


def normalize_l2(vectors: Array) -> Array:
    """Normalize `vectors` along the last axis. Zero vectors stay zero."""
    normalized: Array = vectors / (np.sqrt((vectors * vectors).sum(-1, keepdims=True)) + 1e-6)
    return normalized


def compute_max_of_others(values: Array, axis: int) -> Array:
    """Return, for each of `values`, the maximum of the others along `axis`, or 0 if none."""
    if values.shape[axis] < 2:
        return np.zeros_like(values)
    ordered = np.sort(values, axis)
    largest, runner_up = ordered.take([-1], axis), ordered.take([-2], axis)
    return np.where(values == largest, runner_up, largest)


def apply_sigmoid(logits: Array) -> Array:
    probabilities: Array = 0.5 + 0.5 * np.tanh(logits / 2)
    return probabilities
