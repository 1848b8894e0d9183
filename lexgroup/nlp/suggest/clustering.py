"""Cluster senses from a matrix of pairwise same-group probabilities."""

from math import log

import numpy as np

from lexgroup.nlp.suggest.arrays import Array, apply_sigmoid
from lexgroup.util.errors import LexgroupError

DEFAULT_GRANULARITY = 0.5
# Clusters merge while their mean pair probability exceeds this. Most pairs are negative, so a
# threshold of 0.5 would leave too many singletons.
DEFAULT_THRESHOLD = 0.33
_MAX_ITERATIONS = 10


def cluster_senses(
    probabilities: Array, granularity: float = DEFAULT_GRANULARITY
) -> list[list[int]]:
    """Return clusters of sense indices. `granularity` 0 gives one cluster, and 1 singletons."""
    threshold = _compute_threshold(granularity)
    clusters = _cluster_by_average_linkage(probabilities, threshold)
    return _refine_clusters(clusters, probabilities - threshold)


def _cluster_by_average_linkage(probabilities: Array, threshold: float) -> list[list[int]]:
    size = len(probabilities)
    clusters = [[index] for index in range(size)]
    means = probabilities.astype(float)
    np.fill_diagonal(means, -np.inf)
    for _ in range(size - 1):
        left, right = sorted(divmod(int(means.argmax()), size))
        if means[left, right] <= threshold:
            break
        left_size, right_size = len(clusters[left]), len(clusters[right])
        total = means[left] * left_size + means[right] * right_size
        means[left] = means[:, left] = total / (left_size + right_size)
        means[right] = means[:, right] = -np.inf
        clusters[left], clusters[right] = clusters[left] + clusters[right], []
    return clusters


def _refine_clusters(clusters: list[list[int]], gains: Array) -> list[list[int]]:
    """Refine `clusters` by local search on `gains`, since linkage never reverses a merge."""
    size = len(gains)
    np.fill_diagonal(gains, 0)
    labels = np.zeros(size, int)
    for label, members in enumerate(clusters):
        labels[members] = label
    for _ in range(_MAX_ITERATIONS):
        previous_labels = labels.tolist()
        for index in range(size):
            totals = np.bincount(labels, gains[index], size)
            if totals.max() > totals[labels[index]] + 1e-6:
                labels[index] = totals.argmax()
        if labels.tolist() == previous_labels:
            break
    refined: dict[int, list[int]] = {}
    for index, label in enumerate(labels.tolist()):
        refined.setdefault(label, []).append(index)
    return list(refined.values())


def _compute_threshold(granularity: float) -> float:
    if not 0 <= granularity <= 1:
        raise LexgroupError("The granularity must be from 0 (one group) to 1 (singletons).")
    if granularity in (0, 1):
        return 2 * granularity - 1
    logit = _compute_logit(DEFAULT_THRESHOLD) + _compute_logit(granularity)
    return float(apply_sigmoid(np.array(logit)))


def _compute_logit(probability: float) -> float:
    return log(probability / (1 - probability))
