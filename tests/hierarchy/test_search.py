import pytest

import lexgroup
from lexgroup.hierarchy import Entry, Group, Link, Sense, search
from tests.hierarchy.builds import BUILD, CALL, OFF, make_sense_key, write_build


def make_entry(lemma, *targets, synset="", ili=""):
    links = tuple(Link(*target.split(":"), "suggested", "unreviewed") for target in targets)
    sense = Sense(make_sense_key(1, lemma), 1, "request.01", synset=synset, ili=ili)
    return Entry(f"{lemma}-v", groups=(Group(f"{lemma}-v.~1", "request", (), (sense,), links),))


ENTRIES = (
    make_entry("ask", "verbnet:put-9.1", "framenet:Request", synset="ask.v.01", ili="i7"),
    make_entry("beg", "verbnet:put-9.1-2-1", "propbank:request.01", synset="ask.v.01", ili="i7"),
    make_entry("cry", "verbnet:put-9.10", "propbank:cry.LV", synset="cry.v.01", ili="i77"),
)


@pytest.fixture(params=["scan", "index", "xml"])
def hierarchy(request, tmp_path, monkeypatch):
    if request.param == "index":
        monkeypatch.setattr(search, "MAX_SCAN_COUNT", 0)
    write_build(tmp_path, BUILD._replace(entries=(*ENTRIES, *BUILD.entries)))
    return lexgroup.load(tmp_path / "hierarchy.xml" if request.param == "xml" else tmp_path)


EXPECTED_GROUPS = {
    "call.01": "call-v.1 call-v.2",
    "cry.lv": "cry-v.~1",
    "Request": "ask-v.~1",
    "request": "ask-v.~1",
    "framenet:Request": "ask-v.~1",
    "propbank:Request": "",
    "put-9.1": "ask-v.~1 beg-v.~1",
    "9.1": "ask-v.~1 beg-v.~1",
    "put-9.1-2": "beg-v.~1",
    "put-9": "",
    "ask.v.01": "ask-v.~1 beg-v.~1",
    "beg.v.1": "ask-v.~1 beg-v.~1",
    "i7": "ask-v.~1 beg-v.~1",
    OFF: "call-v.3 call_off-v.1",
    "call#3": "call-v.2",
    "call-v.7": "call-v.1 call-v.2",
    "cry-v.~1": "cry-v.~1",
    "mini": "",
    "": "",
}


def test_every_query_type_matches_its_groups(hierarchy):
    actual = {q: " ".join(g.id for g in hierarchy.find_groups(q)) for q in EXPECTED_GROUPS}
    assert actual == EXPECTED_GROUPS
    assert hierarchy.find_groups(CALL.groups[1].senses[0]) == (CALL.groups[1],)


def test_invalid_queries_raise(hierarchy):
    with pytest.raises(TypeError, match="query must be"):
        hierarchy.find_groups(3)
    with pytest.raises(lexgroup.NotFoundError, match="no synset names"):
        hierarchy.find_groups("call.v.01")


def test_first_query_parses_only_matching_entries(tmp_path):
    hierarchy = lexgroup.load(write_build(tmp_path))
    assert len(hierarchy.find_groups("Labeling")) == 1
    assert list(hierarchy._entries._parsed) == ["call-v"]


def test_records_have_one_row_per_sense(hierarchy):
    records = hierarchy.to_records()
    rows = {row["sense_key"]: row for row in records}
    assert len(records) == len(rows) == 11
    assert rows[OFF]["group"] == "call_off-v.1"
    assert rows[make_sense_key(5)]["group"] is None
    assert rows[make_sense_key(3)]["propbank"] == "call.01 call.02"
    row = rows[make_sense_key(1, "ask")]
    assert (row["synset"], row["ili"], row["verbnet"]) == ("ask.v.01", "i7", "put-9.1")
    assert row["suggested_links"] == "put-9.1 Request"


def test_nltk_synset_is_matched_by_its_sense_keys(hierarchy):
    from nltk.corpus.reader.wordnet import Lemma, Synset

    synset = Synset(None)
    for word in ("beg", "cry"):
        synset._lemmas.append(lemma := Lemma(None, synset, word, 32, 1, None))
        lemma._key = make_sense_key(1, word)
    assert [group.id for group in hierarchy.find_groups(synset)] == ["beg-v.~1", "cry-v.~1"]
    assert [group.id for group in hierarchy.find_groups(lemma)] == ["cry-v.~1"]
