"""Induction and matching on synthetic frames, with no dependency on a parser."""

import pytest

from lexgroup.corpus.records import Instance
from lexgroup.model.patterns import parse_pattern
from lexgroup.model.types import BUILT_IN_TYPES
from lexgroup.nlp.patterns.frames import SlotFrame, SlotValue
from lexgroup.nlp.patterns.induction import LabelledFrame, induce_rules
from lexgroup.nlp.patterns.matching import (
    PatternRule,
    find_matching_rules,
    get_unique_group,
    is_pattern_subsumed,
)
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex
from lexgroup.nlp.patterns.settings import InductionThresholds
from lexgroup.resources import Resources


@pytest.fixture(scope="module")
def type_index():
    return SemanticTypeIndex(BUILT_IN_TYPES, Resources().wordnet)


def make_frame(type_index, text):
    """Build a frame from `text` such as `subj=doctor prt=up`."""
    words = dict(condition.split("=") for condition in text.split())
    slots = {
        s: [SlotValue(w, w, type_index.find_types(w, "", s != "prt"))] for s, w in words.items()
    }
    return SlotFrame(Instance("", "x-v", text, (0, 0)), slots, "prt" in slots)


def induce_patterns(type_index, thresholds=InductionThresholds(), **texts_by_group):  # noqa: B008
    examples = [
        LabelledFrame(make_frame(type_index, text), {g})
        for g, texts in texts_by_group.items()
        for text in texts
    ]
    return [
        (r.group, str(r.pattern))
        for r in induce_rules(examples, list(texts_by_group), thresholds, type_index)
    ]


def test_induction_selects_narrowest_type(type_index):
    rules = induce_patterns(
        type_index,
        a=[f"subj=he obj={word}" for word in ("piano", "violin", "flute", "guitar")],
        b=["subj=he obj=role"] * 4,
    )
    assert rules == [("a", "obj=[Instrument]"), ("b", "obj=role")]


def test_second_condition_is_added_only_if_needed(type_index):
    people, tools = ("doctor", "nurse", "lawyer") * 2, ("hammer", "knife", "engine") * 2
    pairs = list(zip(people, tools, strict=True))
    rules = induce_patterns(
        type_index,
        a=[f"subj={person} obj={tool}" for person, tool in pairs],
        b=[f"subj={word} obj={word}" for pair in pairs for word in pair],
        c=["subj=doctor clause=to"] * 3,
    )
    assert ("a", "subj=[Human] obj=[Device]") in rules
    assert [pattern for group, pattern in rules if group == "c"] == ["clause=*"]


def test_alternatives_are_merged_and_rare_words_excluded(type_index):
    texts_by_group = {"a": ["obj=xa"] * 4 + ["obj=xb"] * 3 + ["obj=xc"] * 2, "b": ["obj=xd"] * 9}
    assert induce_patterns(type_index, **texts_by_group) == [("a", "obj=xa|xb"), ("b", "obj=xd")]
    assert induce_patterns(type_index, InductionThresholds(support=5), **texts_by_group) == [
        ("b", "obj=xd")
    ]


def test_indistinguishable_groups_get_no_pattern(type_index):
    assert induce_patterns(type_index, a=["obj=soup"] * 10, b=["obj=soup"] * 10) == []


def test_phrasal_instances_are_not_negatives_for_base_verb(type_index):
    rules = induce_patterns(type_index, a=["obj=game"] * 4, b=["prt=off obj=game"] * 4)
    assert rules == [("a", "obj=*"), ("b", "prt=off")]


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("obj=table", "thing"),
        ("obj=piano", "music"),
        ("obj=drum", "drum"),
        ("obj=table prep_with=ease", None),
        ("obj=table prt=up", None),
        ("obj=idea", None),
    ],
)
def test_narrower_pattern_wins_and_conflicts_select_no_group(type_index, text, group):
    raw_patterns = {"thing": "obj=[Artifact]", "music": "obj=[Instrument]", "drum": "obj=drum"}
    rules = [
        PatternRule(g, parse_pattern(p))
        for g, p in (raw_patterns | {"with": "prep_with=*"}).items()
    ]
    assert (
        get_unique_group(find_matching_rules(make_frame(type_index, text), rules, type_index))
        == group
    )


@pytest.mark.parametrize(
    ("narrow", "wide", "expected"),
    [
        ("subj=[Human] obj=soup", "obj=[Food]|[Idea]", True),
        ("obj=[Food]|[Idea]", "obj=[Food]", False),
        ("obj=-", "obj=*", False),
        ("obj=*", "obj=[Food]", False),
        ("prt=up obj=soup", "obj=*", False),
    ],
)
def test_pattern_subsumption(type_index, narrow, wide, expected):
    assert is_pattern_subsumed(parse_pattern(narrow), parse_pattern(wide), type_index) is expected


def test_types_follow_entity_label_and_ignore_rare_senses(type_index):
    assert list(type_index.find_types("bush", "PERSON", True)) == ["[Human]"]
    assert "[Plant]" in type_index.find_types("bush", "", True)
    assert "[Human]" not in type_index.find_types("dog", "", True)


@pytest.mark.parametrize("version", ["3.0", "3.1"])
def test_the_built_in_types_name_senses_that_exist(version):
    wordnet = Resources().get_wordnet(version)
    keys = [key for semantic_type in BUILT_IN_TYPES.values() for key in semantic_type.hypernyms]
    assert [key for key in keys if not wordnet.get_sense(key)] == []
