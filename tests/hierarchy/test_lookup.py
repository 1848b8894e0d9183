import pickle
from concurrent.futures import ThreadPoolExecutor

import networkx
import pytest

import lexgroup
from lexgroup import Distance, Entry, Group, Hierarchy
from lexgroup.hierarchy import Frameset
from lexgroup.hierarchy.rolesets import select_rolesets
from tests.hierarchy.builds import (
    BUILD,
    CALL,
    OFF,
    UP,
    make_roleset_link,
    make_sense_key,
    make_senses,
    write_build,
)


@pytest.fixture(params=["hierarchy.json", "hierarchy.xml"])
def h(request, tmp_path):
    return lexgroup.load(write_build(tmp_path) / request.param)


def test_entry_lookup_accepts_all_spellings(h):
    assert h["call"] == h["CALL.v"] == h["call-v"] == CALL
    assert h["Call off"].id == "call_off-v"
    assert list(h) == ["call-v", "call_off-v", "o.k.-v"]
    assert "o.k." in h
    assert h.get("cull") is None
    with pytest.raises(KeyError, match="mini has no entry cull"):
        h["cull"]


def test_group_of(h):
    assert h.group_of(make_sense_key(2)).id == "call-v.1"
    assert h.group_of(f" {make_sense_key(2).upper()} ").id == "call-v.1"
    assert h.group_of(CALL.groups[1].senses[0]).id == "call-v.2"
    assert [
        h.group_of(other)
        for other in (make_sense_key(5), make_sense_key(9), make_sense_key(1, "eat"), "eat#1")
    ] == [None] * 4
    with pytest.raises(TypeError, match="sense key"):
        h.group_of(3)


def test_group_of_takes_nltk_lemmas(h):
    from nltk.corpus.reader.wordnet import Lemma, Synset

    lemma = Lemma(None, Synset(None), "call", 32, 2, None)
    lemma._key = make_sense_key(2)
    assert h.group_of(lemma).id == h.group_of(lemma).id == "call-v.1"


def test_lemma_entry_takes_precedence_over_including_entry(h):
    assert h.group_of(OFF).id == "call_off-v.1"
    assert h.group_of(OFF, entry="call").id == "call-v.3"
    assert h.group_of(OFF).id == "call_off-v.1"
    assert h.group_of(UP).id == "call-v.3"
    assert h.group_of(UP, entry="call off") is None


def test_phrase_in_two_entries_resolves_to_its_first_word():
    held = make_senses(1, lemma="take_care")
    entries = [Entry(f"{w}-v", groups=(Group(f"{w}-v.1", w, (), held),)) for w in ("care", "take")]
    assert Hierarchy(BUILD._replace(entries=entries)).group_of(held[0]).id == "take-v.1"


def test_same_group(h):
    assert h.same_group(make_sense_key(1), make_sense_key(2))
    assert h.same_group(make_sense_key(5), make_sense_key(5))
    assert h.same_group(make_sense_key(4), OFF, entry="call")
    assert not h.same_group(make_sense_key(1), make_sense_key(3))
    assert not h.same_group(make_sense_key(5), make_sense_key(9))
    assert h.same_group(make_sense_key(9), make_sense_key(9))
    assert h.distance(make_sense_key(9), make_sense_key(9)) == Distance.SENSE


def test_framesets_of(h):
    actual = [[frameset.id for frameset in h.framesets_of(make_sense_key(n))] for n in (1, 3, 4, 5)]
    assert actual == [["call.01"], ["call.01", "call.02"], [], []]


def test_distance(h):
    others = [
        make_sense_key(1),
        make_sense_key(2),
        make_sense_key(3),
        make_sense_key(4),
        make_sense_key(1, "o.k."),
    ]
    assert [h.distance(make_sense_key(1), other) for other in others] == sorted(Distance)
    assert [h.distance(other, make_sense_key(1)) for other in others] == sorted(Distance)
    assert (
        h.distance(make_sense_key(1), OFF)
        == h.distance(make_sense_key(1), make_sense_key(5))
        == Distance.ENTRY
    )


def test_resolve(h):
    assert h.resolve("call-v.7") == CALL.groups[:2]
    assert h.resolve("Call-v.3") == CALL.groups[2:]
    assert h.resolve("call-v.8") == ()
    assert h.resolve("o.k.-v.1.2")[0].label == "approve"
    with pytest.raises(lexgroup.NotFoundError, match="live or retired"):
        h.resolve("call-v.9")


def test_graph_points_down_and_can_be_saved(h, tmp_path):
    graph = h.to_networkx()
    assert networkx.is_directed_acyclic_graph(graph)
    assert set(graph.predecessors("call-v.2")) == {"call.01", "call.02"}
    assert set(graph.successors("call-v")) == {
        "call.01",
        "call.02",
        "call-v.3",
        make_sense_key(5),
    }
    assert set(graph.successors("call-v.1")) == {
        make_sense_key(1),
        make_sense_key(2),
        "Labeling",
    }
    networkx.write_graphml(graph, tmp_path / "graph.graphml")
    assert networkx.read_graphml(tmp_path / "graph.graphml").nodes["Labeling"]["kind"] == "frame"


def test_it_is_immutable_and_can_be_shared(h):
    with pytest.raises(AttributeError):
        h.lexicon = None
    with pytest.raises(TypeError):
        h.resources["wordnet"] = "3.1"
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(h.same_group, [make_sense_key(4)] * 64, [UP] * 64))
    assert pickle.loads(pickle.dumps(h)) == h


@pytest.mark.parametrize(
    "name", ["call#2", "Call.v#2", "call-v #2", "call%2:32:02", "oewn-call__2.32.02.."]
)
def test_other_spellings_of_a_sense_resolve(h, name):
    assert h.group_of(name).id == h.group_of(name, entry="call").id == "call-v.1"
    assert h.distance(name, make_sense_key(2)) == Distance.SENSE
    assert name in CALL.groups[0]
    assert name not in CALL.groups[1]


def test_a_numbered_phrase_resolves_in_the_entry_that_holds_it(h):
    assert h.group_of("call up#1").id == "call-v.3"
    assert h.group_of("call_off#1").id == "call_off-v.1"
    assert h.distance("eat#1", "eat#2") == Distance.ENTRY


@pytest.mark.parametrize("text", ["call.v.01", "banana", "", "2", "call-v.1", "call%", "call#99"])
def test_a_string_that_names_no_sense_raises(h, text):
    for method in (h.group_of, h.entry_of, h.framesets_of):
        with pytest.raises(lexgroup.NotFoundError):
            method(text)
    for method in (h.same_group, h.distance):
        with pytest.raises(lexgroup.NotFoundError):
            method(make_sense_key(1), text)


def test_membership_tests_senses_and_groups():
    group = CALL.groups[0]
    assert all(item in group for item in (make_sense_key(1), group.senses[1]))
    assert not any(item in group for item in (make_sense_key(3), group.label, 1, None))
    assert all(item in CALL for item in (make_sense_key(5), OFF, group, group.id))
    assert make_sense_key(9) not in CALL
    assert [group in frameset for frameset in CALL.framesets] == [True, False]


@pytest.mark.parametrize(
    ("lemma", "expected"),
    [
        ("step", ["step.01", "step.09"]),
        ("step_down", ["step_down.04"]),
        ("step_down_from", ["step_down.04"]),
        ("step_forward", ["step.01", "step.09"]),
    ],
)
def test_select_rolesets_prefers_the_longest_lemma(lemma, expected):
    rolesets = ["step.01", "step.09", "step_down.04", "step_in.02"]
    assert select_rolesets({r: r[:-3] for r in rolesets}, lemma, "step-v") == expected


def test_select_rolesets_keeps_a_variant_spelling_and_drops_another_phrase():
    assert select_rolesets({"realize.01": "realize"}, "realise", "realise-v") == ["realize.01"]
    assert select_rolesets({"wait_out.03": "wait_out"}, "wait", "wait-v") == []


@pytest.mark.parametrize(
    ("version", "target", "lemma", "covered"),
    [
        ("3.4", "call_off.03", "", ()),
        ("1.0", "call.03", "call_off", ()),
        ("1.0", "call.03", "", (OFF,)),
    ],
)
def test_a_sense_has_the_framesets_of_its_own_lemma(version, target, lemma, covered):
    links = make_roleset_link("call.01"), make_roleset_link(target)._replace(senses=covered)
    group = Group("call-v.1", "stop", (), make_senses(1) + make_senses(1, lemma="call_off"), links)
    framesets = Frameset("call.01", (group.id,)), Frameset(target, (group.id,), lemma=lemma)
    entry = Entry("call-v", framesets, (group,))
    h = Hierarchy(BUILD._replace(resources=(("propbank", version),), entries=(entry,)))
    assert (h.framesets_of(make_sense_key(1)), h.framesets_of(OFF)) == (
        framesets[:1],
        framesets[1:],
    )
