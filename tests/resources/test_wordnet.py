import re
import warnings

import pytest
from nltk.corpus.reader import WordNetCorpusReader

from lexgroup.resources.wordnet import WordNet
from lexgroup.util.errors import FileError, NotFoundError
from tests.resources.miniature import CALL_KEYS, build_wordnet_files, write_files


@pytest.fixture
def wordnet(resources):
    return resources.wordnet


def build_index(directory, version="3.0"):
    WordNet.build(directory / "index.sqlite", directory, version)
    return WordNet(directory / "index.sqlite", version)


def get_verb_senses(wordnet):
    return {s.key: s for entry in wordnet.list_entry_summaries() for s in wordnet.senses(entry.id)}


def split_words(text):
    return re.findall(r"\w+", text.replace("e.g.", ""))


def test_every_verb_sense_agrees_with_nltk(wordnet, nltk_data):
    class Oracle(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """Only other languages need this map, which takes seconds to make."""

    root = nltk_data("wordnet") / "corpora/wordnet"
    with warnings.catch_warnings(action="ignore"):
        oracle = Oracle(str(root), None)
    glosses = dict(re.findall(r"(?m)^(\d{8}) .*?\|(.*)", (root / "data.verb").read_text()))
    counts = dict(re.findall(r"(\S+%2\S+) \d+ (\d+)", (root / "cntlist.rev").read_text()))
    checked = 0
    for name in oracle.all_lemma_names("v"):
        offsets = oracle._lemma_pos_offset_map[name]["v"]
        for number, (sense, offset) in enumerate(
            zip(wordnet.senses(f"{name}-v"), offsets, strict=True), 1
        ):
            synset = oracle.synset_from_pos_and_offset("v", offset)
            lemma = next(lemma for lemma in synset.lemmas() if lemma.name().lower() == name)
            others = [word for word in synset.lemma_names() if word.lower() != name]
            above = [parent.lemma_names()[0].replace("_", " ") for parent in synset.hypernyms()]
            assert (sense.key, sense.number, sense.lexfile) == (
                lemma.key(),
                number,
                synset.lexname(),
            )
            assert sense.synonyms == tuple(word.replace("_", " ") for word in others)
            assert sense.hypernym in (above or [""])
            assert sense.tag_count == int(counts.get(sense.key, 0))
            assert len(sense.frames) == len(set(lemma.frame_ids()))
            frames = {frame.replace("----s", lemma.name()) for frame in sense.frames}
            assert {f for f in frames if "----" not in f} <= set(lemma.frame_strings())
            gloss = glosses[f"{offset:08}"]
            assert split_words(" ".join([sense.definition, *sense.examples])) == split_words(gloss)
            if re.fullmatch(r' [^"]*\w(; "\w[^"]*[\w?!]")* *', gloss):
                assert sense.definition == synset.definition()
                assert list(sense.examples) == synset.examples()
            checked += 1
    assert checked == len(get_verb_senses(wordnet)) == 25_047


def test_every_key_and_number_is_the_sense_indexs(wordnet, nltk_data):
    listed = (nltk_data("wordnet") / "corpora/wordnet/index.sense").read_text().splitlines()
    expected = {(key, int(number), int(n)) for key, _, number, n in map(str.split, listed)}
    assert set(wordnet.query_rows("SELECT key, number, tag_count FROM sense")) == expected


def test_a_copy_like_debians_gives_the_same_senses(wordnet, nltk_data, tmp_path):
    """It has other offsets, and neither `lexnames` nor `index.sense`."""
    root = nltk_data("wordnet") / "corpora/wordnet"
    files = {
        name: re.sub(r"\b0(\d{7})\b", r"9\1", (root / name).read_text())
        for name in ("data.verb", "index.verb", "data.adj", "index.adj", "cntlist.rev")
    }
    debian = build_index(write_files(tmp_path, files))
    assert {key: sense._replace(synset="") for key, sense in get_verb_senses(debian).items()} == {
        key: sense._replace(synset="") for key, sense in get_verb_senses(wordnet).items()
    }
    adjectives = "SELECT key FROM sense WHERE entry LIKE '%-a'"
    assert debian.query_rows(adjectives) == wordnet.query_rows(adjectives)


@pytest.mark.parametrize(
    ("text", "senses"),
    {
        "saw": 1, "found": 3, "call up": 4, "call_up": 4, "CALL": 28, "Americanize": 2, "break": 59,
        "o.k.": 1, "air-drop": 1, "con": 2, "true": 1, "pull_one's_weight": 1, "km/h-n": 1,
    }.items(),
)  # fmt: skip
def test_entries_are_matched_exactly_in_any_case(wordnet, text, senses):
    assert len(wordnet.senses(wordnet.require_entry(text))) == senses


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("called", "call"),
        ("devlop", "develop"),
        ("took off", "take_off"),
        ("geese-n", "goose-n"),
        ("giraffe", "giraffe-n"),
    ],
)
def test_missing_entry_error_suggests_alternatives(wordnet, text, offered):
    with pytest.raises(NotFoundError, match=rf"Did you mean (.* or )?{offered}\b"):
        wordnet.require_entry(text)


def test_numbers_come_from_the_index(wordnet):
    assert wordnet.get_sense_number("call%2:32:02::") == 1
    assert wordnet.get_sense("put%2:31:13::").number == 6
    for unknown in ("call%2:99:00::", "call", "", "\udcff%2"):
        assert (wordnet.get_sense_number(unknown), wordnet.get_sense(unknown)) == (None, None)


def test_phrases_contain_the_lemma_at_any_position(wordnet):
    phrases = wordnet.list_phrases("take-v")
    leading = [phrase for phrase in phrases if phrase.startswith("take_")]
    assert sum(len(wordnet.get_sense_keys(entry)) for entry in ["take-v", *leading]) == 224
    assert set(phrases) - set(leading) == {"give_and_take-v", "stock-take-v"}
    assert wordnet.list_phrases("take_up-v") == ("take_up_arms-v",)


def test_entries(wordnet):
    entries = wordnet.list_entry_summaries()
    assert (len(entries), sum(entry.senses > 1 for entry in entries)) == (11_529, 5_252)
    [develop] = wordnet.list_entry_summaries(prefix="develop")
    assert develop == ("develop-v", 21, sum(s.tag_count for s in wordnet.senses("develop-v")))


def test_relations(wordnet):
    def get_first_words(key, relation):
        pointers = (item for item in wordnet.get_sense_pointers(key) if item.relation == relation)
        return [wordnet.get_synset(item.synset).words[0] for item in pointers]

    assert get_first_words("kill%2:35:00::", "causes") == ["die"]
    assert get_first_words("snore%2:29:00::", "entails") == ["sleep"]
    assert get_first_words("buy%2:40:00::", "antonym") == ["sell"]
    assert get_first_words("purchase%2:40:00::", "antonym") == []
    assert wordnet.get_hypernym_chain(wordnet.senses("dog-n")[0].synset)[-1].words == ("entity",)
    groups = wordnet.get_verb_groups("call-v")
    assert sorted(key for group in groups for key in group) == sorted(
        wordnet.get_sense_keys("call-v")
    )
    assert ("call%2:32:01::", "call%2:32:04::") in groups


def test_forms(wordnet):
    assert wordnet.find_base_forms("saw") == ("saw", "see")
    assert wordnet.find_base_forms("Carries") == ("carry",)
    assert wordnet.get_irregular_forms("take") == ("taken", "took")


def test_hypernym_chain_stops_at_a_cycle(tmp_path):
    wordnet = build_index(write_files(tmp_path, build_wordnet_files()))
    assert [synset.words for synset in wordnet.get_hypernym_chain("00000100-v")] == [("label",)]


def test_files_saved_on_windows_read_the_same(tmp_path):
    files = {
        name: "\ufeff" + text.replace("\n", "\r\n") for name, text in build_wordnet_files().items()
    }
    wordnet = build_index(write_files(tmp_path, files))
    assert wordnet.get_sense_keys("call-v") == CALL_KEYS
    assert wordnet.senses("call-v")[1].examples == ("call it X",)


def test_truncated_data_file_is_rejected(tmp_path):
    files = build_wordnet_files()
    files["data.verb"] = "".join(files["data.verb"].splitlines(keepends=True)[:-1])
    with pytest.raises(FileError, match=r"index\.verb:1: .*truncated"):
        build_index(write_files(tmp_path, files))


def test_version_3_1_loses_and_renumbers_keys(wordnet, resources):
    old, new = get_verb_senses(wordnet), get_verb_senses(resources.get_wordnet("3.1"))
    assert len(old.keys() - new.keys()) == 58
    assert "ask%2:32:00::" not in new
    assert sum(new[key].number != old[key].number for key in old.keys() & new.keys()) == 113


@pytest.mark.parametrize("version", ["1.7", "2.1", "oewn-2021"])
def test_versions_with_verbs_only(add_wordnet, version):
    wordnet = add_wordnet(version)
    assert (len(wordnet.get_sense_keys("call-v")), len(wordnet.get_sense_keys("develop-v"))) == (
        28,
        21,
    )
    assert wordnet.senses("call-v")[0].key == "call%2:32:02::"
    assert wordnet.list_entry_summaries("n") == ()


def test_open_english_wordnet_reads_alike_from_both_formats(add_wordnet, nltk_data, tmp_path):
    root = nltk_data("wordnet2021") / "corpora/wordnet2021"
    files = {name: (root / name).read_bytes() for name in ("data.verb", "index.verb")}
    database = build_index(write_files(tmp_path, files), "oewn-2021")
    query = "SELECT key, number FROM sense"
    published, sources = (
        dict(database.query_rows(query)),
        dict(add_wordnet("oewn-2021").query_rows(query)),
    )
    assert published.keys() == sources.keys()
    # The sources give each of these as two entries, and do not say which comes first.
    renumbered = {key.split("%")[0] for key in sources if sources[key] != published[key]}
    assert renumbered == {"latinise", "latinize", "recover", "whoop"}


def test_words_that_differ_in_case_are_two_senses_only_if_both_keys_are_listed(tmp_path):
    files = {
        "data.noun": "00000001 17 n 02 sun 2 Sun 0 000 | the star",
        "index.noun": "sun n 1 0 1 0 00000001",
    }
    assert build_index(write_files(tmp_path, files)).get_sense_keys("sun-n") == ("sun%1:17:02::",)
    files["index.noun"] = "sun n 2 0 2 0 00000001 00000001"
    files["index.sense"] = "sun%1:17:00:: 00000001 1 0\nsun%1:17:02:: 00000001 2 0"
    assert build_index(write_files(tmp_path, files)).get_sense_keys("sun-n") == (
        "sun%1:17:00::",
        "sun%1:17:02::",
    )
