"""Format detection, and the dialects of XML and CoNLL-U."""

import pytest

from lexgroup.corpus.detection import CorpusFormat, detect_format
from lexgroup.corpus.occurrence_search import OccurrenceFinder
from lexgroup.corpus.reader import read_instances, read_sentences
from lexgroup.util.errors import FileError
from tests.taggers import build_conllu

COARSE = """<corpus><text id="d1"><sentence id="d1.s1">Cooks
<instance id="d1.s1.t1" lemma="boil" pos="v">boiled</instance> the
<instance id="d1.s1.t2" lemma="rice" pos="n">rice</instance> .</sentence></text></corpus>"""
HEADS = """<?xml version="1.0"?>\n<corpus><text id="d1">Dr. Lee said `` Eat . ''
Cooks *T*-1 <head id="d1.s1.t1">boiled</head> the <head id="d1.s1.t2">rice</head> .
It boiled over .</text></corpus>"""
ROOTLESS = """<lexelt item="rice.n"><instance id="r1"><context>R & D <head>rice</head></context>
</instance></lexelt>\n<lexelt item="boil.v"><instance id="d1.s1.t1"><context>It rained .
Cooks <head>boiled</head>\nthe rice .\nWe ate .</context></instance></lexelt>"""
UFSAC = """<corpus><document><paragraph><sentence><word surface_form="Cooks" pos="NNS"/>
<word surface_form="boiled" lemma="boil" pos="VBN" id="d1.s1.t1" wn21_key="boil%2:30:09::"
 wn30_key="boil%2:30:00::;boil%2:30:01::"/><word surface_form="the"/><word surface_form="rice"/>
<word surface_form="."/></sentence></paragraph></document></corpus>"""


@pytest.fixture
def write_corpus(tmp_path):
    def write_file(text, name="corpus.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write_file


@pytest.mark.parametrize("name", ["corpus.xml", "corpus.test"])
@pytest.mark.parametrize("is_windows", [False, True])
@pytest.mark.parametrize("text", [COARSE, HEADS, ROOTLESS, UFSAC], ids=len)
def test_xml_dialect_yields_instance_with_sentence(resources, write_corpus, text, name, is_windows):
    path = write_corpus("\ufeff" + text.replace("\n", "\r\n") if is_windows else text, name)
    instances = read_instances(path, finder=OccurrenceFinder(resources.wordnet, "boil-v"))
    actual = [
        (instance.id, instance.word, instance.text)
        for instance in instances
        if instance.entry == "boil-v"
    ]
    assert actual == [("d1.s1.t1", "boiled", "Cooks boiled the rice .")]


def test_key_with_document_column_supplies_entries(write_corpus):
    write_corpus("d1 d1.s1.t1 boil%2:30:00::\nd1 d1.s1.t2 rice%1:13:00::\n", "corpus.key")
    verb, noun = read_instances(write_corpus(HEADS, "corpus.xml"))
    assert (verb.entry, verb.tags, noun.entry) == ("boil-v", ("boil%2:30:00::",), "rice-n")
    assert (verb.before, verb.after) == ("Dr. Lee said `` Eat . ''", "It boiled over .")


def test_satellite_is_a_particle(resources, write_corpus):
    text = '<text id="d">We <head id="h" sats="s">boil</head> it <sat id="s">down</sat> .</text>'
    [instance] = read_instances(
        write_corpus(text), finder=OccurrenceFinder(resources.wordnet, "boil-v")
    )
    assert (instance.phrase, instance.particles) == ("boil_down", ((11, 15),))


def test_ufsac_keys_follow_wordnet_version(write_corpus):
    path = write_corpus(UFSAC)
    assert [instance.tags for instance in read_instances(path)] == [
        ("boil%2:30:00::", "boil%2:30:01::")
    ]
    assert [instance.tags for instance in read_instances(path, wordnet_version="2.1")] == [
        ("boil%2:30:09::",)
    ]


@pytest.mark.parametrize(
    "text",
    [
        '<!DOCTYPE html><html><head id="h"></head><body>They boil it.</body></html>',
        "<DOC>\n<TEXT>They boil it.</TEXT>\n</DOC>",
        'News\n<p class="a">They boil it.</p>',
        "<root><sentence><token><word>boil</word></token></sentence></root>",
        '{"text": "They boil it."}',
        '["They boil it.", "We eat it."]',
        "( (S (NP (PRP They)) (VP (VBP boil))))",
        "They/PRP boil/VBP it/PRP ./.",
        "They/ppss boil/vb it/ppo ./.",
        "They PRP B-NP O\nboil VBP B-VP O\n",
        "They\tPP\tthey\nboil\tVVP\tboil\n",
        "{\\rtf1 They boil it.}",
        "%PDF-1.4 They boil it.",
    ],
)
def test_unsupported_structure_is_rejected(write_corpus, text):
    with pytest.raises(FileError, match="unsupported corpus format"):
        list(read_sentences(write_corpus(text)))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Heading\nThey boil it.",
        "[Laughter] They boil it.",
        "(A) They boil it and/or fry it.",
        "<3 They boil it if x < y.",
        "1 cup of rice is what the cooks boil daily",
        "The cook wrote <b>boil</b> on the card, and then she left the kitchen for good.",
        "\tThey boil it.\n1\tWe eat it.",
        "THEY WENT TO THE KITCHEN TO BOIL IT.",
    ],
)
def test_prose_is_plain_text(write_corpus, text):
    assert detect_format(write_corpus(text)) is CorpusFormat.PLAIN


@pytest.mark.parametrize("command", ["sample boil --corpus", "wsd tag", "wsd evaluate --train"])
def test_commands_reject_unknown_markup(run, write_corpus, command):
    result = run(*command.split(), write_corpus("<p>They boil it.</p>"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "unsupported corpus format" in result.stderr


@pytest.mark.parametrize("columns", ["_/{}", "{}/_", "{0}/{0}"])
def test_penn_tag_is_read_from_either_column(resources, write_corpus, columns):
    rows = [("Calls", "NNS", 3, "nsubj"), ("have", "VBP", 3, "aux"), ("stopped", "VBN", 0, "root")]
    words = (
        f"{form}/_/{columns.format(tag)}/{head}/{relation}" for form, tag, head, relation in rows
    )
    instances = read_instances(
        write_corpus(build_conllu(" ".join(words))), finder=OccurrenceFinder(resources.wordnet)
    )
    assert [instance.entry for instance in instances] == ["stop-v"]
