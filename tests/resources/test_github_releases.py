"""Open English Wordnet's release files and OntoNotes' inventories, from a loopback server."""

import gzip
import hashlib

import pytest
from click.testing import CliRunner

import lexgroup
from lexgroup.cli.main import cli
from lexgroup.resources import Resources, catalog, fetch_ontonotes_verbs
from lexgroup.util.errors import LexgroupError, ResourceError
from tests.resources.miniature import CALL_KEYS, build_wordnet_files, create_zip

ARCHIVE_URL = "/cu-clear/UVI/archive/2046c08fda3b61e143dd66c8bc1daa6ed742db05.zip"
INVENTORY = """<inventory lemma="call-v"><sense n="1" name="summon or name">
<mappings><wn version="3.0">1,2</wn></mappings></sense></inventory>"""
LMF = """<LexicalResource><Lexicon id="oewn" language="en" version="{year}">
<LexicalEntry id="oewn-co--star-v"><Lemma writtenForm="co-star" partOfSpeech="v"/>
<Sense id="{sense_id}" synset="oewn-01725433-v"/></LexicalEntry>
<Synset id="oewn-01725433-v" ili="i1" partOfSpeech="v" lexfile="verb.creation">
<Definition>share top billing</Definition></Synset></Lexicon></LexicalResource>"""


def get_asset_url(year):
    path = f"releases/download/{year}-edition/english-wordnet-{year}.xml.gz"
    return f"/globalwordnet/english-wordnet/{path}"


# The 2025 edition doubles a lemma's hyphens in its ids.
@pytest.mark.parametrize(
    ("year", "sense_id"), [(2024, "oewn-co-star__2.36.00.."), (2025, "oewn-co--star__2.36.00..")]
)
def test_open_english_wordnet_is_fetched_once_and_can_be_pinned(
    empty_data_directory, server, monkeypatch, year, sense_id
):
    content = gzip.compress(LMF.format(year=year, sense_id=sense_id).encode())
    server.files[get_asset_url(year)] = content
    digest = hashlib.sha256(content).hexdigest()
    monkeypatch.setattr(catalog, "RELEASES", [r._replace(sha256=digest) for r in catalog.RELEASES])
    result = CliRunner().invoke(cli, ["init", "lexicon", "--wordnet", str(year)])
    assert result.exit_code == 0, result.output
    empty_data_directory.joinpath(f"index/wordnet-oewn-{year}.sqlite").unlink()
    wordnet = lexgroup.Project("lexicon").workspace.resources.wordnet
    assert wordnet.version == f"oewn-{year}"
    assert wordnet.get_sense_keys("co-star-v") == ("co-star%2:36:00::",)
    assert server.requests.count(get_asset_url(year)) == 1


def test_release_file_with_another_checksum_is_rejected(empty_data_directory, server):
    server.files[get_asset_url(2025)] = gzip.compress(b"<LexicalResource/>")
    with pytest.raises(ResourceError, match=r"(?s)checksum.*data add wordnet oewn-2025"):
        Resources().get_wordnet("2025")
    assert not (empty_data_directory / "files").exists()


def test_import_without_a_path_extracts_only_the_verb_inventories(empty_data_directory, server):
    server.serve_corpus("wordnet", build_wordnet_files(prefix="wordnet/"))
    directory = "UVI-2046c08f/corpora/ontonotes/sense-inventories"
    unused = ("call-n.xml", ".svn/pristine/call-v.xml", "../call-v.html", "../../verbnet/a-v.xml")
    server.files[ARCHIVE_URL] = create_zip(
        {f"{directory}/call-v.xml": INVENTORY} | {f"{directory}/{name}": "" for name in unused}
    )
    assert CliRunner().invoke(cli, ["init"]).exit_code == 0
    for _ in range(2):
        result = CliRunner().invoke(cli, ["import", "ontonotes"])
        assert result.exit_code == 0, result.output
        assert "states no terms of use" in " ".join(result.stderr.split())
    assert lexgroup.load(".")["call"].groups[0].sense_keys == CALL_KEYS
    assert [path.name for path in fetch_ontonotes_verbs().rglob("*")] == ["call-v.xml"]
    assert server.requests.count(ARCHIVE_URL) == 1
    assert not list(empty_data_directory.rglob("commit.zip"))
    with pytest.raises(LexgroupError, match="Give a PATH"):
        lexgroup.Project(".").import_files("csv")


def test_failed_inventory_download_names_the_manual_steps(empty_data_directory):
    with pytest.raises(ResourceError, match=r"(?s)404.*sense-inventories/\*-v\.xml to .*-verbs"):
        fetch_ontonotes_verbs()
