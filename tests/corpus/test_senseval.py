import gzip
from collections import Counter

import pytest

from lexgroup.corpus.reader import read_instances
from lexgroup.util.errors import FileError


def write_lexical_sample(directory, context):
    path = directory / "small.xml"
    path.write_bytes(
        '<?xml version="1.0" encoding="iso-8859-1"?>\n<corpus><lexelt item="call.v">\n'
        f'<instance id="call.1"><context>{context}</context></instance>\n'
        "</lexelt></corpus>".encode("latin-1")
    )
    return path


@pytest.mark.parametrize(("name", "verb_instance_count"), [("train", 3566), ("test", 1806)])
def test_senseval_2_instances_are_read_with_tags(test_data, name, verb_instance_count):
    instances = list(read_instances(test_data / "senseval2" / f"{name}.xml.gz"))
    by_entry = Counter(instance.entry for instance in instances if instance.entry.endswith("-v"))
    assert (len(by_entry), by_entry.total()) == (29, verb_instance_count)
    assert all(instance.tags and instance.word.strip() for instance in instances)


def test_satellites_mark_a_phrasal_verb(test_data):
    instances = read_instances(test_data / "senseval2" / "train.xml.gz")
    instance = next(instance for instance in instances if instance.id == "call.018")
    assert (instance.entry, instance.word, instance.phrase) == ("call-v", "called", "call_for")
    assert [instance.text[slice(*span)] for span in instance.particles] == ["for"]
    assert instance.tags == ("call_for%2:32:04::",)
    assert instance.before.startswith("We keep")


def test_latin_1_and_entities_from_adjacent_dtd_are_decoded(tmp_path):
    (tmp_path / "any.dtd").write_text('<!ENTITY house "Acme"> <!ENTITY mdash "[mdash]">')
    [instance] = read_instances(
        write_lexical_sample(tmp_path, "Zoë &mdash; &house; &amp; &odd; <head>called</head>")
    )
    assert (instance.text, instance.word) == ("Zoë — Acme & [odd] called", "called")


def test_an_external_entity_is_never_read(tmp_path):
    (tmp_path / "private").write_text("private words")
    (tmp_path / "any.dtd").write_text('<!ENTITY far SYSTEM "private">')
    [instance] = read_instances(write_lexical_sample(tmp_path, "&far; <head>called</head>"))
    assert instance.text == "[far] called"


def test_adjacent_key_is_read_in_any_order(tmp_path):
    path = write_lexical_sample(tmp_path, "She <head>called</head>.")
    (tmp_path / "small.key").write_text("call call.2 P\ncall call.1 call%2:32:02:: U\n")
    assert [instance.tags for instance in read_instances(path)] == [("call%2:32:02::", "U")]


def test_key_allows_ids_per_item_and_one_tag_per_line(tmp_path):
    path = write_lexical_sample(tmp_path, "She <head>called</head>.")
    (tmp_path / "small.key").write_text("see call.1 P\nCall call.1 a\ncall call.1 b\n")
    assert [instance.tags for instance in read_instances(path)] == [("a", "b")]


def test_oversized_entity_is_rejected(tmp_path):
    (tmp_path / "any.dtd").write_text(f'<!ENTITY big "{"ha " * 1000}">')
    with pytest.raises(FileError, match="&big; expands to over"):
        list(read_instances(write_lexical_sample(tmp_path, "&big;" * 1000 + "<head>called</head>")))


@pytest.mark.parametrize(
    ("context", "reason"),
    [("no head", "<head>"), ("She <head> </head>", "<head>"), ("<head>x", "mismatch")],
)
def test_invalid_instance_is_rejected_with_line_number(tmp_path, context, reason):
    with pytest.raises(FileError, match=f"small.xml:3.*{reason}"):
        list(read_instances(write_lexical_sample(tmp_path, context)))


def test_instances_are_streamed_before_end_of_file(test_data, tmp_path):
    content = gzip.decompress((test_data / "senseval2" / "train.xml.gz").read_bytes())
    (tmp_path / "cut.xml.gz").write_bytes(gzip.compress(content[:900_000], 1)[:-2000])
    instances = read_instances(tmp_path / "cut.xml.gz")
    assert next(instances).entry == "art-n"
    with pytest.raises(FileError, match="truncated"):
        list(instances)


def test_all_words_corpus_is_read_with_tags(test_data):
    instances = list(read_instances(test_data / "all-words" / "ALL.data.xml"))
    assert (len(instances), sum(instance.entry.endswith("-v") for instance in instances)) == (
        7253,
        1652,
    )
    assert (instances[0].word, instances[0].tags, instances[0].before) == (
        "art",
        ("art%1:09:00::",),
        "",
    )
    assert all(instance.tags for instance in instances)


def test_blank_instance_id_is_rejected(tmp_path):
    path = write_lexical_sample(tmp_path, "<head>called</head>")
    path.write_text(path.read_text().replace("call.1", " "))
    with pytest.raises(FileError, match=r"small\.xml:3: <instance> has no id"):
        list(read_instances(path))
