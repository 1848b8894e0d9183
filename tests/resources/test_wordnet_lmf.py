import gzip
import lzma

import pytest

from lexgroup.resources.wordnet import WordNet
from lexgroup.util.errors import FileError
from tests.resources.miniature import create_tar, create_zip, write_files

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/"><Lexicon id="x">
<LexicalEntry id="e1"><Lemma writtenForm="Call up" partOfSpeech="v"/><Form writtenForm="clept up"/>
  <Sense id="s1" synset="b" dc:identifier="call_up%2:41:07::"><Count>3</Count></Sense>
  <Sense id="s2" synset="a"/>
  <SyntacticBehaviour subcategorizationFrame="Somebody ----s" senses="s2"/>
  <SyntacticBehaviour subcategorizationFrame="Somebody ----s somebody"/>
</LexicalEntry>
<Synset id="a" ili="i1" dc:subject="verb.communication"><Definition>phone</Definition>
  <Example>"call me up"</Example><SynsetRelation relType="similar" target="b"/></Synset>
<Synset id="b" ili="in"><Definition>summon</Definition></Synset>
</Lexicon></LexicalResource>
"""


def build_index(tmp_path, name, content, version="mine"):
    WordNet.build(tmp_path / "index", write_files(tmp_path, {name: content}) / name, version)
    return WordNet(tmp_path / "index", version)


def format_lexicon(lexicon_id, language, version):
    return LMF.replace('id="x"', f'id="{lexicon_id}" language="{language}" version="{version}"')


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", LMF),
        ("a.xml.gz", gzip.compress(LMF.encode())),
        ("a.zip", create_zip({"x/a.xml": LMF})),
        ("a.xml.xz", lzma.compress(LMF.encode())),
        ("a.tar.xz", create_tar({"x/a.xml": LMF, "x/LICENSE": ""}, "xz")),
    ],
    ids=["file", "gzip", "zip", "xz", "tar"],
)
def test_single_file_is_read_with_any_compression(tmp_path, name, content):
    wordnet = build_index(tmp_path, name, content)
    first, second = wordnet.senses("call_up-v")
    assert (first.key, first.tag_count, first.definition) == ("call_up%2:41:07::", 3, "summon")
    assert (second.key, second.examples) == ("call_up%2:32:00::", ("call me up",))
    assert second.frames == ("Somebody ----s", "Somebody ----s somebody")
    assert wordnet.get_verb_groups("call_up-v") == ((first.key, second.key),)
    assert [wordnet.get_synset(id).ili for id in "ab"] == ["i1", ""]
    assert wordnet.get_irregular_forms("call_up") == ("clept_up",)
    assert "1 sense had no key" in wordnet.list_defects()[0].message


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", LMF.replace("</Synset>", "", 1), r"a\.xml:13.*malformed XML"),
        ("a.xml", LMF.replace(' synset="a"', ""), r"a\.xml:4: .*'synset'"),
        ("a.xml", "", r"a\.xml"),
        ("a.xml.gz", gzip.compress(LMF.encode())[:99], "damaged gzip"),
    ],
    ids=["unclosed", "attribute", "empty", "gzip"],
)
def test_bad_files_are_named(tmp_path, name, content, message):
    with pytest.raises(FileError, match=message):
        build_index(tmp_path, name, content)


@pytest.mark.parametrize(
    ("attributes", "version"),
    [
        (("omw-en", "en", "1.4"), "3.0"),
        (("omw-en31", "en", "2.0"), "3.1"),
        (("omw-en171", "en", "2.0"), "1.7.1"),
        (("pwn", "en-US", "3.0"), "3.0"),
        (("oewn", "en", "2024"), "oewn-2024"),
        (("ewn", "en", "2020"), "oewn-2020"),
        (("kurdnet", "ckb", "1.0"), "kurdnet"),
    ],
)
def test_matching_lexicon_is_accepted(tmp_path, attributes, version):
    assert (
        len(
            build_index(tmp_path, "a.xml", format_lexicon(*attributes), version).get_sense_keys(
                "call_up-v"
            )
        )
        == 2
    )


@pytest.mark.parametrize(
    ("attributes", "version"),
    [
        (("kurdnet", "ckb", "1.0"), "3.0"),
        (("pwn", "de", "3.0"), "3.0"),
        (("other", "en", "3.0"), "3.0"),
        (("omw-en", "en", "2.0"), "2.0"),
        (("omw-en31", "en", "1.4"), "3.0"),
        (("oewn", "en", "2024"), "3.1"),
        (("oewn", "en", "2023"), "oewn-2024"),
    ],
)
def test_other_lexicon_is_rejected_as_a_published_version(tmp_path, attributes, version):
    with pytest.raises(FileError, match=rf'a\.xml:3: this Lexicon \(id="{attributes[0]}"'):
        build_index(tmp_path, "a.xml", format_lexicon(*attributes), version)


def test_only_the_matching_lexicon_of_a_collection_is_read(tmp_path):
    files = {
        "omw-da.xml": format_lexicon("omw-da", "da", "1.4").replace("summon", "indkalde"),
        "omw-en.xml": format_lexicon("omw-en", "en", "1.4"),
    }
    wordnet = build_index(tmp_path, "omw.tar.xz", create_tar(files, "xz"), "3.0")
    assert [sense.definition for sense in wordnet.senses("call_up-v")] == ["summon", "phone"]


@pytest.mark.parametrize(
    ("first_index", "second_index", "expected"),
    [
        ('index="polish"', 'index="polish"', "bac"),
        ('index="polish"', "", "bac"),
        ("", "", "abc"),
    ],
)
def test_n_orders_senses_across_entries_with_an_index(
    tmp_path, first_index, second_index, expected
):
    synsets = "".join(f'<Synset id="{id}"/>' for id in "abc")
    content = f"""<LexicalResource><Lexicon id="x">
    <LexicalEntry id="e1" {first_index}><Lemma writtenForm="Polish" partOfSpeech="n"/>
      <Sense id="s1" synset="a" n="2"/></LexicalEntry>
    <LexicalEntry id="e2" {second_index}><Lemma writtenForm="polish" partOfSpeech="n"/>
      <Sense id="s3" synset="c" n="10"/><Sense id="s2" synset="b" n="1"/></LexicalEntry>
    {synsets}</Lexicon></LexicalResource>"""
    senses = build_index(tmp_path, "a.xml", content).senses("polish-n")
    assert "".join(sense.synset for sense in senses) == expected


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('synset="a"/>', 'synset="a" dc:identifier="call_up%2:41:07::"/>', 6, "a.xml:5 is kept"),
        ('id="s2"', 'id="s1"', 6, "Sense s1 is defined again"),
        ('synset="a"', 'synset="z"', 6, "lack of a synset"),
        ("</Lexicon>", '<Synset id="b"/></Lexicon>', 13, "Synset b is defined again"),
    ],
)
def test_defects_have_file_and_line(tmp_path, old, new, line, message):
    wordnet = build_index(tmp_path, "a.xml", LMF.replace(old, new))
    assert [d[:2] for d in wordnet.list_defects() if message in d.message] == [("a.xml", line)]
    assert wordnet.get_sense("call_up%2:41:07::").definition == "summon"


def test_open_english_wordnets_sources(add_wordnet):
    wordnet = add_wordnet("oewn-2021")
    assert wordnet.get_sense_keys("catch_some_z's-v") == ("catch_some_z's%2:29:00::",)
    breathe = wordnet.senses("breathe-v")[0]
    assert breathe.synonyms == ("take a breath", "respire", "suspire")
    assert set(breathe.frames) == {"Somebody ----s", "Somebody ----s something"}
    assert wordnet.get_synset(breathe.synset).ili == "i21778"
    assert wordnet.get_sense("call%2:32:02::").hypernym == "label"
