from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgroup.compare.agreement import (
    average_agreements,
    compute_agreement,
    compute_pair_agreements,
    count_pairs,
    sum_pair_counts,
)
from lexgroup.compare.moves import count_moves

GROUPS = range(5)
# Each sense's group in the first partition, and in the second.
labellings = st.lists(st.tuples(*[st.sampled_from(GROUPS)] * 2), min_size=1, max_size=30)


def build_partitions(labels):
    return [
        [[f"s{n}" for n, pair in enumerate(labels) if pair[side] == group] for group in GROUPS]
        for side in (0, 1)
    ]


def parse_blocks(text):
    return [list(block) for block in text.split()]


@given(labellings)
def test_pairwise_metrics_match_scikit_learn(labels):
    from sklearn.metrics import adjusted_rand_score, pair_confusion_matrix

    first, second = zip(*labels, strict=True)
    (apart, only_second), (only_first, both) = pair_confusion_matrix(first, second) // 2
    counts = count_pairs(*build_partitions(labels))
    assert counts[:3] == (both, both + only_first, both + only_second)
    assert counts.total == apart + only_first + only_second + both
    figures = compute_agreement(*build_partitions(labels))
    assert figures.ari == pytest.approx(adjusted_rand_score(first, second))
    if both:
        precision, recall = both / (both + only_second), both / (both + only_first)
        assert figures.pairwise_f1 == pytest.approx(2 / (1 / precision + 1 / recall))


@given(labellings)
def test_b_cubed_is_the_mean_over_senses(labels):
    def compute_mean_share(side):
        shares = [labels.count(one) / sum(one[side] == o[side] for o in labels) for one in labels]
        return sum(shares) / len(labels)

    expected = 2 / (1 / compute_mean_share(0) + 1 / compute_mean_share(1))
    assert compute_agreement(*build_partitions(labels)).b_cubed_f1 == pytest.approx(expected)


@given(labellings)
def test_move_count_matches_brute_force(labels):
    minimum = min(sum(name[a] != b for a, b in labels) for name in permutations(GROUPS))
    first, second = build_partitions(labels)
    assert count_moves(first, second) == count_moves(second, first) == minimum


def test_move_count_beats_greedy_matching():
    assert count_moves(parse_blocks("abcde fg"), parse_blocks("abcfg de")) == 3


@pytest.mark.parametrize("same", ["", "a", "a b c", "abc", "ab c"])
def test_the_same_partition_agrees_fully(same):
    assert compute_agreement(parse_blocks(same), parse_blocks(same)[::-1]) == (1, 1, 1)


def test_a_sense_that_one_partition_lacks_counts_in_no_pair():
    agreements = compute_pair_agreements(
        {"x": parse_blocks("abz c"), "y": parse_blocks("ab cz"), "z": parse_blocks("ab c")}
    )
    assert list(agreements) == [("x", "y"), ("x", "z"), ("y", "z")]
    assert average_agreements(agreements.values()) == (1, 1, 1)
    assert average_agreements([]) is None


def test_pooling_weighs_entries_by_their_pairs():
    entries = [
        (parse_blocks("abcd"), parse_blocks("abcd")),
        (parse_blocks("ab"), parse_blocks("a b")),
    ]
    counts = sum_pair_counts(count_pairs(*entry) for entry in entries)
    assert counts.f1 == 12 / 13
    assert sum_pair_counts([]).total == 0
