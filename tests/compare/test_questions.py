import random

import pytest

from lexgroup.compare.disputes import compare_passes
from lexgroup.compare.outline import apply_rulings
from lexgroup.model import Group, Grouping, Rulings
from lexgroup.model.grouping import to_partition


def build_grouping(blocks):
    groups = [Group(id=str(number), senses=tuple(block)) for number, block in enumerate(blocks)]
    return Grouping(entry="x-v", wordnet="3.0", groups=groups)


def compare_partitions(**partitions):
    return compare_passes({name: build_grouping(text.split()) for name, text in partitions.items()})


def generate_passes(generator):
    passes = {}
    for name in "pqr"[: generator.randint(2, 3)]:
        indexes = {key: generator.randrange(5) for key in "abcdefghijkl"}
        blocks = ([key for key in indexes if indexes[key] == index] for index in range(5))
        passes[name] = build_grouping(filter(None, blocks))
    return passes


def compute_partition(comparison, rulings):
    outline = apply_rulings(comparison, Rulings(entry="x-v", wordnet="3.0", rulings=rulings), str)
    assert not outline.ungrouped
    return to_partition(outline.blocks)


def answer_questions(comparison, choose_grouper):
    """Answer one question at a time, and check that no answer changes the other questions."""
    rulings = []
    for dispute in comparison.disputes:
        questions = dispute.list_questions(rulings)
        for question in questions:
            assert dispute.find_ruling(rulings) is None
            assert len(set(question.divisions.values())) > 1
            rulings.append(question.create_ruling(question.divisions[choose_grouper()], "so", "j"))
            assert dispute.list_questions(rulings) == questions
    return rulings


def test_questions_cover_only_the_blocks_that_change_group():
    [tangle] = compare_partitions(p="abcx defy gh", q="abc defx ghy").disputes
    assert tangle.list_contested_senses() == ("x", "y")
    assert [question.divisions for question in tangle.list_questions()] == [
        {"p": (tuple("abcx"),), "q": (tuple("defx"),)},
        {"p": (tuple("defy"),), "q": (tuple("ghy"),)},
    ]


@pytest.mark.parametrize(
    ("first", "second", "expected"), [("abc", "a bc", "a"), ("abcd e", "a bcde", "bcd")]
)
def test_contested_senses_of_split_and_move(first, second, expected):
    [dispute] = compare_partitions(p=first, q=second).disputes
    assert dispute.list_contested_senses() == tuple(expected)


@pytest.mark.parametrize("seed", range(40))
def test_one_passes_answers_reproduce_its_partition(seed):
    passes = generate_passes(random.Random(seed))
    comparison = compare_passes(passes)
    for name, grouping in passes.items():
        rulings = answer_questions(comparison, lambda name=name: name)
        assert compute_partition(comparison, rulings) == to_partition(grouping.blocks())


@pytest.mark.parametrize("seed", range(40))
def test_mixed_answers_give_one_partition_in_any_sense_order(seed):
    generator = random.Random(seed)
    passes = generate_passes(generator)
    comparison = compare_passes(passes)
    rulings = answer_questions(comparison, lambda: generator.choice(list(passes)))
    partition = compute_partition(comparison, rulings)
    assert sorted(key for block in partition for key in block) == list("abcdefghijkl")
    assert compute_partition(compare_passes(passes, lambda key: -ord(key)), rulings) == partition


def test_changed_pass_reopens_only_the_affected_question():
    rulings = answer_questions(compare_partitions(p="abcx defy gh", q="abc defx ghy"), lambda: "p")
    [tangle] = compare_partitions(p="abcx defy gh", q="abc defx gh y").disputes[:1]
    assert [question.is_open(rulings) for question in tangle.list_questions(rulings)] == [
        False,
        True,
    ]


def test_ruling_is_outdated_once_its_destination_is_disputed():
    [dispute] = compare_partitions(p="ab cd", q="a b cd").disputes
    ruling = dispute.create_ruling((("a",), tuple("bcd")), "so", "j")
    assert dispute.find_ruling([ruling]) == ruling
    assert compare_partitions(p="ab cd", q="a b c d").disputes[0].find_ruling([ruling]) is None
