import pytest

from lexgroup.corpus.occurrence_search import OccurrenceFinder
from lexgroup.corpus.plain_text import MAX_SENTENCE_LENGTH
from lexgroup.corpus.reader import read_instances, read_sentences
from lexgroup.util.errors import FileError


@pytest.fixture
def find_instances(resources, tmp_path):
    def search_text(entry, text, name="text.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(
            read_instances(tmp_path / name, finder=OccurrenceFinder(resources.wordnet, entry))
        )

    return search_text


@pytest.mark.parametrize(
    ("entry", "text", "words"),
    [
        ("call-v", "He calls. She CALLED. We were calling. I recall it.", "calls CALLED calling"),
        ("go-v", "They went home, and had gone by six.", "went gone"),
        ("die-v", "It was dying, and died.", "dying died"),
        ("carry-v", "She carries what he carried.", "carries carried"),
        ("stop-v", "We stopped at the stop.", "stopped"),
        ("see-v", "I saw it.", "saw"),
    ],
)
def test_inflected_forms_match_in_plain_text(find_instances, entry, text, words):
    assert [instance.word for instance in find_instances(entry, text)] == words.split()


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("They called off the game.", "call_off"),
        ("They called the game off.", "call_off"),
        ("They called him in the morning.", ""),
    ],
)
def test_phrasal_verb_matches_with_separated_particle(find_instances, text, phrase):
    assert [instance.phrase for instance in find_instances("call-v", text)] == [phrase]
    assert len(find_instances("call_off-v", text)) == bool(phrase)


def test_wrapped_text_is_split_into_sentences_with_context(find_instances):
    text = (
        "\ufeffA Heading\r\nIt rained all through the long afternoon, and so Mr. Lee\r\n"
        "called. Nobody came.\r\n"
    )
    [instance] = find_instances("call-v", text)
    assert instance.text == "It rained all through the long afternoon, and so Mr. Lee called."
    assert (instance.before, instance.after) == ("A Heading", "Nobody came.")


def test_overlong_sentence_is_split_without_losing_instances(find_instances):
    instances = find_instances("call-v", "and then she called " * 500)
    assert len(instances) == 500
    assert max(len(instance.text) for instance in instances) <= MAX_SENTENCE_LENGTH


def test_non_utf8_text_is_rejected_with_line_number(find_instances):
    with pytest.raises(FileError, match=r"text.txt:2: .*UTF-8"):
        find_instances("call-v", "Fine.\nZoë called.".encode("latin-1"))


def test_treebank_lemmas_and_parse_are_used(test_data, resources):
    path = test_data / "ud-ewt" / "en_ewt-ud-dev.conllu"
    instances = list(read_instances(path, finder=OccurrenceFinder(resources.wordnet, "take-v")))
    assert len(instances) == path.read_text(encoding="utf-8").count("\ttake\tVERB\t")
    assert {"took", "taking"} <= {instance.word for instance in instances}
    assert "take_place" in {instance.phrase for instance in instances}
    assert sum(1 for _ in read_sentences(path)) == 2001


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2\tcalled\tcall", "10 columns"),
        ("2\t\tcall\tVERB\t_\t_\t0\troot\t_\t_", "empty"),
        ("2\tcalled\tcall\tVERB\t_\t_\t9\troot\t_\t_", "head"),
    ],
)
def test_invalid_conllu_row_is_rejected_with_line_number(find_instances, row, reason):
    with pytest.raises(FileError, match=f"bad.conllu:2: .*{reason}"):
        find_instances("call-v", f"1\tShe\tshe\tPRON\t_\t_\t2\tnsubj\t_\t_\n{row}\n", "bad.conllu")
