import csv

import pytest
import wn

import lexgroup
from lexgroup.resources.catalog import DEFAULT_PINS
from lexgroup.resources.install import Installer
from tests.lexicons import create_test_project, resolve_keys, write_final, write_pass
from tests.resources.test_wordnet_lmf import LMF
from tests.trials import GROUPS, link_to_one_frameset


@pytest.fixture
def shake(project):
    write_final(project, "shake-v", GROUPS)
    link_to_one_frameset(project, "12")
    return project


def list_ids(groups):
    return [group.id for group in groups]


def test_show_accepts_other_names_than_entries(shake, run, run_json):
    [key] = resolve_keys(shake, "shake-v", "4")
    expected = {key: "2", "shake#7": "3", "agitate.v.05": "1", "shake-v.3": "3", "shake.01": "12"}
    for query, numbers in (expected | {"Cause_motion": "", "put-9.1": ""}).items():
        groups = run_json("show", query)["groups"]
        assert [group["id"] for group in groups] == [f"shake-v.{n}" for n in numbers]
    assert "shake-v.2  final label 2" in run("show", "shake.01").stdout
    assert "framenet:Request" in run("show", "Request").stderr
    assert run_json("show", "framenet:Request")["targets"][0]["id"] == "Request"
    assert "give" in run("show", "giving").stderr
    for query in ("shake-v.9", "shake%2:99:99::", "shake.77", "shake#77", ":"):
        assert run("show", query).exit_code == 2


def test_hidden_final_is_not_searched(shake):
    write_pass(shake, "shake-v", "ben", GROUPS, status="draft")
    result = shake.find("shake.01", "ben")
    assert (result.groups, result.notes) == ((), ())


def test_export_writes_the_records_of_the_build(shake, run, tmp_path):
    build = shake.compile().files[0].parent
    assert run("export", "records", "--out", tmp_path / "a.csv").exit_code == 0
    assert run("export", "records", "--lexicon", build, "--out", tmp_path / "b.csv").exit_code == 0
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    records = lexgroup.load(build).to_records()
    assert rows == [{name: str(value or "") for name, value in r.items()} for r in records]
    assert (len(rows), rows[0]["synset"], rows[0]["propbank"]) == (9, "shake.v.01", "shake.01")


def test_wn_objects_of_an_export_find_their_groups(shake, tmp_path, monkeypatch):
    monkeypatch.setattr(wn.config, "data_directory", tmp_path / "wn")
    wn.add(shake.export("lmf", tmp_path / "groups.xml").files[0], progress_handler=None)
    hierarchy, synset = lexgroup.load(shake.root), wn.synsets("shake")[0]
    assert synset.metadata()["coverage"].startswith("shake.v.01 ")
    for query in (synset, synset.senses()[0]):
        assert list_ids(hierarchy.find_groups(query)) == ["shake-v.1"]


def test_ili_reaches_the_build_and_the_lmf_export(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXGROUP_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(wn.config, "data_directory", tmp_path / "wn")
    (source := tmp_path / "wordnet.xml").write_text(LMF)
    Installer().add("wordnet", "mine", source)
    pins = dict.fromkeys(DEFAULT_PINS, "none") | {"wordnet": "mine"}
    project = create_test_project(tmp_path / "project", **pins)
    write_final(project, "call_up-v", "1 | 2")
    hierarchy = lexgroup.load(project.compile().files[0].parent)
    [group] = hierarchy.find_groups("i1")
    assert (group.id, group.senses[0].synset) == ("call_up-v.2", "call_up.v.02")
    wn.add(project.export("lmf", tmp_path / "groups.xml").files[0], progress_handler=None)
    [synset] = wn.synsets(ili="i1")
    assert hierarchy.find_groups(synset) == (group,)
    # A wordnet of another language has no sense keys.
    monkeypatch.setattr(wn.Sense, "metadata", lambda sense: {})
    assert hierarchy.find_groups(synset) == (group,)
