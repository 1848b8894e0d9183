"""The Open Multilingual Wordnet: translations and pinning."""

import pytest
from click.testing import CliRunner

from lexgroup.cli.main import cli
from lexgroup.project import Project
from lexgroup.resources import Resources, choose_pins
from lexgroup.resources.install import Installer
from lexgroup.resources.omw import OMW
from lexgroup.tui.queue.first_run import list_unindexed_resources
from lexgroup.util.errors import FileError
from lexgroup.workflow.evidence import SenseEvidence
from tests.lexicons import create_test_project, read_project_files, write_final
from tests.resources.miniature import (
    CALL_KEYS,
    build_wordnet_files,
    create_zip,
    mock_micromamba,
    write_files,
)

SUMMON, DUB = CALL_KEYS
ITALIAN = """\
# Miniature\tita
00000300-v\tita:lemma\tConvocare
00000300-v\tita:lemma\tchiamare
00000300-v\tita:def\t0\tfar venire
00000300-n\tita:lemma\tchiamata
00000200-v\tita:lemma\tGAP!
00000200-v\tita:lemma\tPSEUDOGAP!
"""
FILES = {
    "omw-1.4/ita/wn-data-ita.tab": ITALIAN,
    "omw-1.4/iwn/wn-data-ita.tab": "00000300-v\tlemma\tchiamare\n00000300-v\tlemma\tfar_venire",
    "omw-1.4/slv/wn-data-slv.tab": (
        "\ufeff00000100-v\tslv:lemma\t!?imenovati \r\n00000100-v\tslv:lemma\t???\r\n"
        "00000100-v\tslv:lemma:root\time\r\n00000300-V \t SLV:Lemma\tpoklicati\r\n"
    ),
}
SUMMONING = {"ita": ("chiamare", "convocare", "far venire"), "slv": ("poklicati",)}
WORDNET = build_wordnet_files(prefix="wordnet/")
NEWER_WORDNET = build_wordnet_files("3.1", "wordnet31/")


@pytest.fixture
def corpora(empty_data_directory, tmp_path):
    """NLTK's corpora directory, with a miniature WordNet 3.0."""
    return write_files(tmp_path / "nltk/corpora", WORDNET)


def get_translations(key, **pins):
    return Resources({"omw": "1.4", **pins}).get_translations(key)


def run_lexgroup(*words):
    result = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_only_the_words_for_verbs_are_kept(corpora):
    write_files(corpora, FILES)
    assert get_translations(SUMMON) == get_translations("call_up%2:41:00::") == SUMMONING
    assert get_translations(DUB) == {"slv": ("imenovati",)}
    assert get_translations("label%2:32:00::") == get_translations("call%2:99:00::") == {}
    assert Resources().omw is None
    assert Resources().get_translations(SUMMON) == {}


def test_keys_are_looked_up_in_wordnet_3_0_whichever_is_pinned(corpora):
    moved = {name: text.replace("00000300", "00000900") for name, text in NEWER_WORDNET.items()}
    write_files(corpora, FILES | moved)
    assert get_translations(SUMMON, wordnet="3.1") == SUMMONING


@pytest.mark.parametrize(("offset", "expected"), [("00000318", SUMMONING), ("00000310", {})])
def test_debians_shifted_offsets_are_followed_and_no_others(corpora, offset, expected):
    moved = {name: text.replace("00000300", offset) for name, text in WORDNET.items()}
    write_files(corpora, FILES | moved)
    assert get_translations(SUMMON) == expected


@pytest.mark.parametrize("path", ["omw-1.4", "omw.zip", "omw-1.4/ita/wn-data-ita.tab"])
def test_an_added_copy_is_kept_to_rebuild_from(corpora, empty_data_directory, tmp_path, path):
    write_files(tmp_path, FILES | {"omw.zip": create_zip(FILES)})
    assert run_lexgroup("data", "add", "OMW", "1.4", path).endswith("OMW 1.4 is installed.\n")
    (empty_data_directory / "index/omw-1.4.sqlite").unlink()
    assert "convocare" in get_translations(SUMMON)["ita"]


def test_malformed_rows_are_defects_with_file_and_line(empty_data_directory, tmp_path):
    rows = [
        "#00000300-v\tlemma\tcommented",
        "00000300-v\tlemma\tllamar",
        "",
        "00000300-v lemma spaces",
        "300-v\tlemma\tshort",
        "100000300-v\tlemma\tlong",
        "00000300-v\tlemma\t",
        "00000300-v\tlemma\tnul\0",
    ]
    write_files(tmp_path, {"wn-data-spa.tab": "\r\n".join(rows)})
    Installer().add("omw", "1.4", tmp_path / "wn-data-spa.tab")
    omw = Resources({"omw": "1.4"}).omw
    assert omw.get_translations("00000300-v") == {"spa": ("llamar",)}
    assert [d[:2] for d in omw.list_defects()] == [
        ("wn-data-spa.tab", line) for line in range(4, 9)
    ]


def test_a_file_with_no_verbs_is_refused(empty_data_directory, tmp_path):
    write_files(tmp_path, {"wn-data-fra.tab": "00000300-v,lemma,appeler"})
    with pytest.raises(FileError, match=r"wn-data-fra\.tab: .*tabs"):
        Installer().add("omw", "1.4", tmp_path / "wn-data-fra.tab")


@pytest.mark.parametrize(
    ("files", "pin"),
    [
        (FILES, "1.4"),
        ({"omw-1.4.zip": create_zip(FILES)}, "1.4"),
        ({}, "none"),
        ({"omw-1.4.zip": create_zip(FILES)[:200]}, "none"),
        ({"omw-1.4/README": ""}, "none"),
        (FILES | {"omw-1.4/wn-data-fra.tab": b"\xff"}, "none"),
    ],
)
def test_init_pins_a_readable_copy_and_downloads_none(corpora, server, files, pin):
    server.serve_corpus("omw-1.4", FILES)
    write_files(corpora, files)
    assert f"OMW {pin}." in run_lexgroup("init")
    assert Project(".").workspace.resources.pins["omw"] == pin
    assert "/omw-1.4.zip" not in server.requests


def test_init_pins_the_copy_that_came_with_condas_package(empty_data_directory, tmp_path):
    runs = mock_micromamba(tmp_path, WORDNET | FILES)
    others = dict.fromkeys(["semcor", "propbank", "verbnet", "framenet"], "none")
    assert choose_pins(others)["omw"] == "1.4"
    assert len(runs.read_text().splitlines()) == 1


def test_init_installs_no_second_wordnet_for_it(corpora):
    write_files(corpora, FILES | NEWER_WORDNET)
    assert choose_pins({"wordnet": "3.1"})["omw"] == "none"
    Installer().install("wordnet", "3.0")
    assert choose_pins({"wordnet": "3.1"})["omw"] == "1.4"
    assert choose_pins({"omw": "none"})["omw"] == "none"


def test_pinning_downloads_omw_and_unpinning_restores_the_project(corpora, server, tmp_path):
    server.serve_corpus("omw-1.4", FILES)
    run_lexgroup("init")
    before = (tmp_path / "lexgroup.toml").read_text()
    assert "omw" not in before.partition("[resources]")[2]
    assert "lexgroup map" not in run_lexgroup("migrate", "--omw", "1.4")
    assert Project(".").workspace.resources.get_translations(SUMMON) == SUMMONING
    assert "installed, pinned" in run_lexgroup("data", "list", "omw")
    run_lexgroup("migrate", "--omw", "none")
    assert (tmp_path / "lexgroup.toml").read_text() == before


def test_other_commands_credit_omw_without_opening_it(tmp_path, monkeypatch):
    monkeypatch.setattr(OMW, "__init__", lambda *_: pytest.fail("OMW was opened"))
    monkeypatch.chdir(tmp_path)
    project = create_test_project(tmp_path, omw="0.9")
    write_final(project, "abandon-v", "1 2 | 3 4 5")
    for words in ("show abandon", "map", "validate", "status", "compile"):
        assert "omw" not in run_lexgroup(*words.split()).lower()
    assert SenseEvidence(project.workspace.resources, "abandon-v").missing == {}
    assert list_unindexed_resources(project) == []
    assert any(b"Francis Bond" in data for data in read_project_files(project, "*.json").values())


def test_published_omw_has_translations():
    resources = Resources({"omw": "1.4"})
    forget = resources.get_translations("forget%2:31:02::")
    assert forget["ita"] == ("dimenticare", "lasciare")
    assert "oublier" in forget["fra"]
    assert resources.get_translations("dog%1:05:00::") == {}
