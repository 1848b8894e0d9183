"""Guarantees of every import, whatever its format."""

import json
import os
import shutil

import pytest

from lexgroup.formats.kinds import WRITERS
from lexgroup.model import edits
from lexgroup.project import Project
from tests.formats.import_helpers import read_final, read_links, write_inventory_file
from tests.lexicons import (
    format_partition,
    list_validation_errors,
    read_project_files,
    write_final,
    write_pass,
)

ROLESETS = ("abandon.01", "abandon.02", "abandon.03")


@pytest.fixture
def source(tmp_path):
    return write_inventory_file(tmp_path, "abandon-v", "1 3 | 2 4 | 5", rolesets=ROLESETS)


def test_dry_run_gives_same_report_and_writes_nothing(project, run, tmp_path):
    path = write_inventory_file(tmp_path, "abandon-v", "1 2 | 2 3")
    dry = json.loads(run("import", "ontonotes", path, "--dry-run", "--format", "json").stdout)
    assert os.listdir(project.root) == ["lexgroup.toml"]
    real = json.loads(run("import", "ontonotes", path, "--format", "json").stdout)
    assert dry["counts"] == real["counts"] == {"overlap": 1, "ungrouped": 2}
    assert dry["files"] == real["files"] == ["groupings/abandon-v/final.toml"]
    overlap = real["cases"][0]
    assert (overlap["line"], overlap["entry"], overlap["group"]) == (3, "abandon-v", "2")


def test_the_summary_names_the_report(project, run, tmp_path):
    result = run(
        "import", "ontonotes", write_inventory_file(tmp_path, "abandon-v", "1 2 | 2 3 4 5")
    )
    (report,) = (project.root / "build").iterdir()
    assert report.name in result.stdout
    assert "abandon-v.xml:3: abandon-v.2: Sense 2 " in report.read_text()


def test_a_report_never_replaces_another_kind_of_file(project, run, source):
    before = source.read_bytes()
    assert run("import", "ontonotes", source, "--report", source).exit_code == 2
    assert source.read_bytes() == before
    assert project.entries() == []


def test_differing_entry_is_skipped_and_others_are_imported(project, run, source, tmp_path):
    mine = write_final(project, "abandon-v", "1 2 3 | 4 5")
    result = run("import", "ontonotes", source, write_inventory_file(tmp_path, "ferret-v", "1 2 3"))
    assert result.exit_code == 1
    assert "--replace" in result.stderr
    assert project.workspace.get_entry_files("abandon-v").final.data == mine.data
    assert read_links(project, "abandon-v") == ()
    assert project.entries() == ["abandon-v", "ferret-v"]


def test_later_work_survives_importing_the_same_files_again(project, source):
    project.import_files("ontonotes", source)
    project.review_links("abandon-v", [("1", "abandon.01", "rejected")], "ana")
    document = project.open_final("abandon-v")
    translated = edits.update_group(document.value, "1", translations={"de": ("verlassen",)})
    project.amend(document, translated, user="ana")
    before = read_project_files(project)
    for replace in (False, True):
        report = project.import_files("ontonotes", source, replace=replace)
        assert report.entries == {"abandon-v": "unchanged"}
    assert read_project_files(project) == before


def test_replace_keeps_ids_and_transfers_links(project, tmp_path):
    write_final(project, "abandon-v", "1 3 5 | 2 4", round=1)
    project.review_links("abandon-v", [("2", "abandon.02", "accepted")], "ana")
    path = write_inventory_file(tmp_path, "abandon-v", "2 | 4 | 1 3 5", ids=(1, 7, 2))
    report = project.import_files("ontonotes", path, replace=True)

    made = read_final(project, "abandon-v")
    assert [group.id for group in made.groups] == ["8", "7", "1"]
    assert made.resolve_successors("2") == ("8", "7")
    assert made.group("1").criteria[0].value == "final reason 1"
    assert made.group("1").label == "use 1+3+5"
    assert "abandon-v.xml" in made.amendments[0].reason
    assert {(k.group, k.target) for k in read_links(project, "abandon-v")} == {
        ("7", "abandon.02"),
        ("8", "abandon.02"),
    }
    assert {"other-id", "retired-id"} <= {case.kind.code for case in report.cases}
    assert list_validation_errors(project) == []
    assert project.import_files("ontonotes", path).entries == {"abandon-v": "unchanged"}


@pytest.mark.parametrize("written", [1, 2, 3])
def test_interrupted_import_resumes(written, project, source, tmp_path):
    write_final(project, "abandon-v", "1 2 3 | 4 5")
    project.review_links("abandon-v", [("2", "abandon.02", "accepted")], "ana")
    paths = [source, write_inventory_file(tmp_path, "ferret-v", "1 2 3", rolesets=["ferret.01"])]
    whole = Project(shutil.copytree(project.root, tmp_path / "whole"))
    assert len(whole.import_files("ontonotes", paths, replace=True).files) == 4

    def interrupt_writing(items, label, total=None):
        for number, item in enumerate(items):
            if label == "Writing files" and number == written:
                raise KeyboardInterrupt
            yield item

    with pytest.raises(KeyboardInterrupt):
        Project(project.root, interrupt_writing).import_files("ontonotes", paths, replace=True)
    project.import_files("ontonotes", paths, replace=True)
    assert read_project_files(project) == read_project_files(whole)


def test_with_a_name_it_writes_a_pass_that_can_be_submitted(project, run, source):
    assert run("import", "ontonotes", source, "--as", "onto").exit_code == 0
    files = project.workspace.get_entry_files("abandon-v")
    assert (files.final, files.link_file) == (None, None)
    assert files.round.read_pass("onto").value.status == "draft"
    assert run("submit", "abandon", "--as", "onto").exit_code == 0
    assert run("import", "ontonotes", source, "--as", "onto").exit_code == 0
    assert (
        project.workspace.get_entry_files("abandon-v").round.read_pass("onto").value.status
        == "submitted"
    )


def test_the_default_user_does_not_turn_finals_into_passes(project, run, source, monkeypatch):
    monkeypatch.setenv("LEXGROUP_USER", "ana")
    run("import", "ontonotes", source)
    assert project.workspace.get_entry_files("abandon-v").round.groupers == ()
    assert format_partition(project, read_final(project, "abandon-v")) == "1 3 | 2 4 | 5"


def test_a_submitted_pass_is_replaced_only_on_request_and_keeps_its_first_partition(
    project, run, source
):
    old = write_pass(project, "abandon-v", "ana", "1 2 3 | 4 5")
    assert run("import", "ontonotes", source, "--as", "ana").exit_code == 1
    assert project.workspace.get_entry_files("abandon-v").round.read_pass("ana").data == old.data
    assert run("import", "ontonotes", source, "--as", "ana", "--replace").exit_code == 0
    new = project.workspace.get_entry_files("abandon-v").round.read_pass("ana").value
    assert (new.status, new.first_partition) == ("draft", old.value.blocks())


def test_an_adjudicated_round_is_never_changed(project, run, source):
    for name in "ab":
        write_pass(project, "abandon-v", name, "1 2 3 | 4 5")
    project.adjudicate("abandon-v", "a", "They agree.", "c")
    before = read_project_files(project)
    for name in "ad":
        assert run("import", "ontonotes", source, "--as", name, "--replace").exit_code == 1
    assert read_project_files(project) == before


@pytest.mark.parametrize("kind", ["ontonotes", "sensemap", "clusters", "csv"])
def test_importing_an_export_of_the_starter_lexicon_changes_nothing(kind, tmp_path):
    project = Project.init(tmp_path / "starter", example=True)
    exported = project.export(kind, tmp_path / "out")
    report = project.import_files(kind, tmp_path / "out", replace=True)
    assert report.files == ()
    assert len(report.entries) > 20
    assert set(report.entries) <= set(exported.entries)


@pytest.mark.parametrize("kind", ["ontonotes", "sensemap", "clusters", "csv", "lmf"])
def test_no_export_shows_a_final_to_someone_who_is_still_grouping(kind, project, run, tmp_path):
    write_final(project, "abandon-v", "1 2 3 | 4 5")
    write_pass(project, "abandon-v", "ana", "1 | 2", status="draft")
    write_pass(project, "abandon-v", "bo", "1 2 | 3 4 5")
    write_final(project, "ferret-v", "1 2 3")
    out = tmp_path / "out"
    assert run("export", kind, "--out", out, "--as", "ana").exit_code == 0
    text = "".join(path.read_text() for path in (out.iterdir() if out.is_dir() else [out]))
    assert "ferret" in text
    if kind == "csv":
        assert "ana label" in text
        assert (text.count("final label"), text.count("bo label")) == (1, 0)
    else:
        assert "abandon" not in text


@pytest.mark.parametrize("kind", WRITERS)
def test_an_export_replaces_an_untouched_export_and_nothing_else(kind, project, run, tmp_path):
    out = tmp_path / ("out.xlsx" if kind == "xlsx" else "out")
    file = out / "ferret-v.xml" if kind == "ontonotes" else out

    def export(partition, *options):
        write_final(project, "abandon-v", f"{partition} | 4 5")
        write_final(project, "ferret-v", partition)
        return run("export", kind, "--out", out, *options)

    def read_outputs():
        return [path.read_bytes() for path in sorted(out.iterdir() if out.is_dir() else [out])]

    file.parent.mkdir(exist_ok=True)
    file.write_text("my own")
    assert (export("1 2 3").exit_code, read_outputs()) == (2, [b"my own"])
    assert export("1 2 3", "--replace").exit_code == 0
    first = read_outputs()
    assert (export("1 | 2 3").exit_code, read_outputs() != first) == (0, True)
    file.write_bytes(file.read_bytes() + b"\n")
    edited, refusal = read_outputs(), export("1 2 | 3")
    assert (refusal.exit_code, read_outputs()) == (2, edited)
    assert f"{file.name}: it exists" in refusal.stderr


def test_an_export_refuses_errors_and_the_projects_own_files(project, run, tmp_path):
    document = write_final(project, "abandon-v", "1 2 3 | 4 5")
    assert run("export", "clusters", "--out", project.root / document.path).exit_code == 2
    assert project.workspace.get_entry_files("abandon-v").final.data == document.data
    write_final(project, "abandon-v", "1 2 3 | 3 4 5")
    result = run("export", "clusters", "--out", tmp_path / "out")
    assert (result.exit_code, "repeated-sense" in result.stderr) == (2, True)
    assert not (tmp_path / "out").exists()


def test_second_file_reports_unknown_sense_in_existing_final(project, run, tmp_path):
    write_final(project, "abandon-v", "1 2 3 | 4 5 abandon%2:99:00::")
    result = run(
        "import", "ontonotes", write_inventory_file(tmp_path, "abandon-vpc-v", "1"), "--replace"
    )
    assert (result.exit_code, "final.toml" in result.stderr) == (2, True)
    assert "unknown-sense" in result.stderr
