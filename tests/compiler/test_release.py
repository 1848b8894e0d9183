import json
import os
import subprocess
import sys

import pytest
from lxml import etree

import lexgroup
from lexgroup.compiler import compile_project
from lexgroup.hierarchy.validation import validate_build
from lexgroup.model import Criterion, Example, Link, LinkFile, Retired, RoleRow
from lexgroup.model.edits import update_group
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.store.workspace import Workspace
from lexgroup.validation import FindingsError
from tests.lexicons import resolve_keys, write_final, write_pass

LEAVE = "1 3 5 | 2 4 6 7 | 8 9 10 11 12 13 leave_out#1"


def make_link(group, resource, target, **fields):
    return Link(group=group, resource=resource, target=target, **fields)


def edit_first_group(project, **changes):
    final = project.workspace.get_entry_files("leave-v").final
    # Unlike `Project`, a plain `Workspace` also saves invalid finals.
    Workspace(project.root).save(final, update_group(final.value, "1", **changes))


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


@pytest.fixture
def leave(project):
    retired = (Retired(id="7", successors=("8",)), Retired(id="8", successors=("1", "2")))
    ungrouped = resolve_keys(project, "leave-v", "14")
    write_final(
        project, "leave-v", LEAVE, ungrouped=ungrouped, retired=retired, credit="model-labelled"
    )
    links = (
        make_link("1", "propbank", "leave.01", source="derived", evidence=("a path",)),
        make_link("2", "propbank", "leave.01"),
        make_link("2", "propbank", "leave.02", roles=(RoleRow(propbank="Arg0", verbnet="Agent"),)),
        make_link("2", "framenet", "Giving", source="suggested", status="accepted"),
        make_link("1", "verbnet", "leave-51.2-1", senses=resolve_keys(project, "leave-v", "1")),
        make_link("3", "propbank", "leave.02", status="rejected"),
        make_link("3", "propbank", "leave.99", status="unresolved"),
        make_link("3", "framenet", "Departing", source="suggested"),
    )
    link_file = LinkFile(entry="leave-v", wordnet="3.0", links=links)
    project.workspace.save(Document(layout.get_link_file_path("leave-v"), link_file), link_file)
    return project


def test_hierarchy_contains_groups_links_and_credits(leave):
    criterion = Criterion(kind="alternation", value="object drop", separates=("2",), authors=("a",))
    edit_first_group(
        leave,
        criteria=(criterion,),
        also=resolve_keys(leave, "leave-v", "2"),
        examples=(Example(text="She left."),),
        translations={"fr": ("partir",)},
    )
    compile_project(leave.workspace)
    hierarchy = lexgroup.load(leave.root / "build")
    entry, first = hierarchy["leave"], hierarchy["leave"].groups[0]
    assert [(f.id, f.groups) for f in entry.framesets] == [
        ("leave.01", ("leave-v.1", "leave-v.2")),
        ("leave.02", ("leave-v.2",)),
    ]
    assert [[link.target for link in group.links] for group in entry.groups] == [
        ["leave.01", "leave-51.2-1"],
        ["leave.01", "leave.02", "Giving"],
        [],
    ]
    assert first.senses[0].gloss == "go away from a place"
    assert "go away" in first.senses[0].synonyms
    assert first.criteria == (("syntactic", "alternation", "object drop", ("leave-v.2",), ("a",)),)
    assert (first.examples[0].text, first.translations) == ("She left.", (("fr", "partir"),))
    assert first.also == resolve_keys(leave, "leave-v", "2")
    assert first.links[0][2:4] == ("derived", "unreviewed")
    assert first.links[1].senses == resolve_keys(leave, "leave-v", "1")
    assert entry.groups[1].links[1].roles == (("Arg0", "Agent", ""),)
    assert "Donor" in entry.groups[1].links[2].definition
    assert entry.groups[2].senses[-1].name == "leave_out#1"
    assert [sense.number for sense in entry.ungrouped] == [14]
    assert hierarchy.resolve("leave-v.7") == entry.groups[:2]
    assert (entry.credit, hierarchy.resources["verbnet"]) == ("model-labelled", "3.3")
    assert "Princeton" in hierarchy.credits[0].credit


def test_xml_json_and_project_agree_on_special_characters(leave):
    edit_first_group(leave, label=" a\tb\n<&\"'>\x1b[31m 語 ", note="one\r\ntwo\x00")
    from_project = lexgroup.load(leave.root)
    assert not (leave.root / "build").exists()
    xml, as_json = compile_project(leave.workspace).files
    assert lexgroup.load(xml) == lexgroup.load(as_json) == from_project
    assert validate_build(xml) == validate_build(as_json) == []
    label = json.loads(as_json.read_bytes())["entries"][0]["groups"][0]["label"]
    assert label == etree.parse(xml).find("entry/group").get("label")
    assert label == " a\tb\n<&\"'>\\x1b[31m 語 "


@pytest.mark.parametrize("lemma", ["o.k.", "air-drop", "con", "true", "pull_one's_weight"])
def test_odd_lemmas_keep_their_keys(project, lemma):
    senses = project.workspace.resources.wordnet.get_sense_keys(f"{lemma}-v")
    write_final(project, f"{lemma}-v", " ".join(senses))
    for path in compile_project(project.workspace).files:
        assert lexgroup.load(path).resolve(f"{lemma}-v.1")[0].sense_keys == senses


def test_the_same_input_gives_the_same_bytes(leave, tmp_path):
    compile_project(leave.workspace)
    command = [sys.executable, "-m", "lexgroup", "-C", leave.root, "compile", "--out", "elsewhere"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    assert read_files(tmp_path / "elsewhere") == read_files(leave.root / "build")


def test_invalid_draft_does_not_block_compilation(leave, run):
    for entry in ("leave-v", "saw-v"):
        (leave.root / write_pass(leave, entry, "a", "1").path).write_text("<<<<<<< HEAD")
    result = run("compile")
    assert result.exit_code == 0
    assert "1 entry (3 groups, 15 senses, 5 links)" in result.stdout
    assert "no final yet: saw-v" in result.stderr


def test_errors_are_all_shown_and_the_last_build_stays(leave, run):
    compile_project(leave.workspace)
    before = read_files(leave.root / "build")
    edit_first_group(leave, senses=resolve_keys(leave, "leave-v", "1 2 3 5"))
    (leave.root / write_final(leave, "saw-v", "1").path).write_text("entry = ")
    paths = {"groupings/leave-v/final.toml", "groupings/saw-v/final.toml"}
    with pytest.raises(FindingsError) as error_info:
        lexgroup.load(leave.root)
    assert {finding.path for finding in error_info.value.findings} == paths
    result = run("compile")
    assert result.exit_code == 1
    assert all(path in result.output for path in paths)
    report = json.loads(run("compile", "--format", "json").stdout)
    assert {finding["path"] for finding in report["findings"]} == paths
    assert read_files(leave.root / "build") == before


def test_a_target_is_written_as_its_resource_spells_it(leave):
    path = leave.root / layout.get_link_file_path("leave-v")
    path.write_text(path.read_text().replace('"Giving"', '"giving"'))
    giving = lexgroup.load(leave.root)["leave"].groups[1].links[2]
    assert giving.target == "Giving"
    assert "Donor" in giving.definition


def test_a_misnamed_final_is_never_silently_left_out(project, run):
    write_pass(project, "saw-v", "a", "1")
    directory = (project.root / "groupings/saw-v").rename(project.root / "groupings/saw")
    assert run("compile").exit_code == 0
    (directory / "final.toml").touch()
    result = run("compile")
    assert result.exit_code == 1
    assert "Did you mean saw-v?" in result.stdout


def test_errors_in_a_hidden_final_are_redacted(leave, run, monkeypatch):
    write_pass(leave, "leave-v", "ana", "1", status="draft")
    edit_first_group(leave, senses=resolve_keys(leave, "leave-v", "1 2 3 5"))
    leave.assign(["leave"], ["ana"], "cy")
    assert "leave%" in run("compile", "--as", "cy").stdout
    assert "leave%" not in run("compile").stdout
    monkeypatch.setenv("LEXGROUP_USER", "ana")
    result = run("compile", "--include-hidden")
    assert "final.toml" in result.stdout
    assert "leave%" not in result.stdout


def test_an_empty_project_compiles(project, run):
    assert json.loads(run("compile", "--format", "json").stdout)["entries"] == 0
    assert len(lexgroup.load(project.root / "build")) == 0
