import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexgroup.nlp.suggest.clustering import cluster_senses
from lexgroup.nlp.suggest.features.sense_pair import to_symmetric_matrix


@given(st.integers(1, 12), st.integers(0, 99), st.floats(0, 1))
def test_clustering_returns_a_partition(size, seed, granularity):
    matrix = to_symmetric_matrix(np.random.default_rng(seed).random(size * (size - 1) // 2), size)
    assert sorted(n for block in cluster_senses(matrix, granularity) for n in block) == [
        *range(size)
    ]


def test_refinement_reverses_a_greedy_merge():
    # Linkage merges 0 with 1 first, and stops at {0, 1} and {2, 3}. Moving 1 has a positive gain.
    probabilities = np.array(
        [[0, 0.9, 0, 0], [0.9, 0, 0.64, 0.64], [0, 0.64, 0, 0.8], [0, 0.64, 0.8, 0]]
    )
    assert cluster_senses(probabilities) == [[0], [1, 2, 3]]
