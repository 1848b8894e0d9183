import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgroup.compare.disputes import compare_passes
from lexgroup.model import Group, Grouping


def parse_grouping(text, *uses):
    """Each letter is a sense, and each word a group."""
    groups = [Group(id=str(n), senses=tuple(word)) for n, word in enumerate(text.split())]
    groups += [Group(id=f"u{n}", label=use) for n, use in enumerate(uses)]
    return Grouping(entry="call-v", wordnet="3.0", groups=groups)


def find_disputes(*texts):
    return compare_passes({f"p{n}": parse_grouping(text) for n, text in enumerate(texts)}).disputes


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (("ab c", "c ba"), []),
        (("abc d", "a bc d"), [("split", "abc")]),
        (("a bc d", "abc d"), [("merge", "abc")]),
        (("ab c", "a bc"), [("move", "abc")]),
        (("ab cd", "ac bd"), [("tangle", "abcd")]),
        (("ab c d", "a b cd"), [("split", "ab"), ("merge", "cd")]),
        (("abz c", "ab c"), [("scope", "z")]),
        (("abc", "abc", "a bc"), [("split", "abc")]),
        (("abc", "ab c", "a bc"), [("tangle", "abc")]),
    ],
)
def test_dispute_kind_classification(texts, expected):
    assert [
        (dispute.kind, "".join(dispute.senses)) for dispute in find_disputes(*texts)
    ] == expected


def test_groups_with_no_sense_are_matched_by_label():
    comparison = compare_passes(
        {
            "x": parse_grouping("a", "Develop  land", "film"),
            "y": parse_grouping("a", "develop land"),
        }
    )
    assert comparison.agreed_extras == ("Develop  land",)
    assert [(dispute.kind, dispute.use) for dispute in comparison.disputes] == [("extra", "film")]


def test_tangle_atoms_are_blocks_common_to_all_passes():
    [tangle] = find_disputes("abc def", "abd cef")
    assert ["".join(atom) for atom in tangle.get_atoms()] == ["ab", "c", "d", "ef"]


def test_ruling_applies_while_divisions_are_unchanged():
    [dispute] = find_disputes("abc d e", "a bc d e")
    ruling = dispute.create_ruling((tuple("abc"),), "why", "c")
    assert find_disputes("de cba", "cb a d e")[0].is_settled_by(ruling)
    assert not find_disputes("abc d e", "ab c d e")[0].is_settled_by(ruling)


@given(st.lists(st.lists(st.integers(0, 5), min_size=8, max_size=8), min_size=2, max_size=4))
def test_agreed_groups_and_disputes_partition_the_senses(labellings):
    texts = [
        " ".join(
            "".join(s for s, g in zip("abcdefgh", row, strict=True) if g == n) for n in range(6)
        )
        for row in labellings
    ]
    comparison = compare_passes({f"p{n}": parse_grouping(text) for n, text in enumerate(texts)})
    pieces = [*comparison.agreed, *(dispute.senses for dispute in comparison.disputes)]
    assert sorted(sense for piece in pieces for sense in piece) == list("abcdefgh")
    for word in " ".join(texts).split():
        assert any(set(word) <= set(piece) for piece in pieces)
    for dispute in comparison.disputes:
        assert len(set(dispute.divisions.values())) > 1
