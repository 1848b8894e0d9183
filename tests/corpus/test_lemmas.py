import pytest

from lexgroup.corpus.lemmas import choose_lemma
from lexgroup.corpus.occurrence_search import OccurrenceFinder
from lexgroup.corpus.parsing import Parser
from lexgroup.corpus.parsing.occurrence_search import find_parsed_instances
from lexgroup.corpus.records import Sentence, Token
from lexgroup.corpus.trial import sampling
from lexgroup.store.trials import list_trials
from tests.taggers import needs_parser


@pytest.mark.parametrize(
    ("word", "source_lemma", "tag", "expected"),
    [
        ("singing", "singe", "VBG", "sing"),
        ("singed", "sing", "VBD", "singe"),
        ("installed", "instal", "VBD", "install"),
        ("wound", "wound", "VBD", "wind"),
        ("wound", "wound", "VB", "wound"),
        ("found", "found", "", "found"),
        ("taping", "tap", "VBG", "tape"),
        ("tapes", "", "VBZ", "tape"),
        ("put", "put", "VBD", "put"),
        ("braising", "brais", "VBG", "braise"),
        ("'s", "be", "VBZ", "be"),
        ("zorbled", "zorble", "VBD", ""),
    ],
)
def test_lemma_is_checked_against_wordnet(resources, word, source_lemma, tag, expected):
    assert choose_lemma(resources.wordnet, word, "v", source_lemma, tag) == expected


def test_spelling_variant_matches_either_entry(resources):
    sentence = Sentence("s", "d", "fulfilled", (Token(0, 9, "fulfil", "VERB", "VBD"),))
    for entry in ("fulfil-v", "fulfill-v"):
        assert [
            instance.entry
            for instance in OccurrenceFinder(resources.wordnet, entry).find_instances(sentence)
        ] == [entry]


def find_entries(wordnet, sentence):
    [parse] = Parser().parse_sentences([sentence], use_cache=False)
    return [
        instance.entry
        for instance in find_parsed_instances(sentence, parse, [OccurrenceFinder(wordnet)])
    ]


@needs_parser
def test_singular_subject_implies_past_tense(resources):
    assert find_entries(resources.wordnet, Sentence("", "", "He wound the watch.")) == ["wind-v"]


@needs_parser
def test_corpus_tags_override_parser_without_a_parse(resources):
    tokens = Token(0, 4, pos="PRON"), Token(5, 9, pos="NOUN"), Token(10, 14, pos="VERB")
    sentence = Sentence("", "", "They boil fish", tokens)
    assert find_entries(resources.wordnet, sentence) == ["fish-v"]


@needs_parser
@pytest.mark.parametrize("eager_count", [2, 1000])
def test_sample_of_plain_text_excludes_nouns(project, run, tmp_path, monkeypatch, eager_count):
    monkeypatch.setattr(sampling, "MAX_EAGER_PARSE_COUNT", eager_count)
    path = tmp_path / "text.txt"
    path.write_text("The last train was late. We trained the dogs. Two old trains left.\n" * 4)
    assert run("sample", "train", "--corpus", path, "--size", 6).exit_code == 0
    [trial] = list_trials(project.workspace, "train-v")
    assert [instance.text for instance in trial.sample.value.uses] == ["We trained the dogs."] * 4
