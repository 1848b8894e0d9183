import pytest
from openpyxl import load_workbook

from lexgroup.util.spreadsheet import read_rows, render_table
from tests.lexicons import read_project_files, resolve_keys, write_final
from tests.trials import start_trial, tag_as

COLUMNS = ("entry", "trial", "instance", "sentence", "tag", "comment")


def export_and_fill(run, path, tags, **overrides):
    assert run("tag", "shake", "--export", path, "--blank", "--replace").exit_code == 0
    rows = [dict(zip(COLUMNS, cells, strict=True)) for _, cells in read_rows(path, COLUMNS)]
    assert {row["tag"] for row in rows} == {""}
    filled = [
        (row | {"tag": tag} | overrides).values() for row, tag in zip(rows, tags, strict=True)
    ]
    path.write_bytes(render_table(path, COLUMNS, list(reversed(filled))))
    return path


def list_tags(project, user, trial=None):
    session = project.tagging("shake", user, trial)
    return [session.get_tags(instance.id) for instance in session.instances]


@pytest.mark.parametrize("name", ["ana.xlsx", "ana.csv"])
def test_filled_sheet_becomes_the_annotators_tags_in_its_own_trial(project, run, tmp_path, name):
    start_trial(project)
    tag_as(project, ben="g1 g1 g1 g1")
    path = export_and_fill(run, tmp_path / name, ["2.0", "Group 1, WN4", "None", ""])
    project.sample("shake", size=4)
    assert "--as NAME" in run("tag", "shake", "--import", path).stderr
    result = run("tag", "shake", "--import", path, "--as", "ana")
    assert "1 instance left to tag" in result.stderr
    [sense] = resolve_keys(project, "shake-v", "4")
    assert list_tags(project, "ana", 1) == [("shake-v.2",), ("shake-v.1", sense), ("none",), ()]


def test_workbook_lists_the_choices(project, tmp_path):
    start_trial(project)
    assert project.export_tagging_sheet("shake", tmp_path / "blank.xlsx") == 4
    choices = load_workbook(tmp_path / "blank.xlsx")["Choices"]
    assert [cell.value for cell in choices["A"]][1:] == ["1", "2", "3", "none", "not-this-verb"]
    assert choices["B2"].value == "final label 1"


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"tag": "7"}, "has no group 7"),
        ({"entry": "found-v"}, "not shake-v"),
        ({"sentence": "", "instance": "x"}, "no instance"),
        ({"trial": "one"}, "a trial number"),
    ],
)
def test_invalid_row_saves_nothing(project, run, tmp_path, overrides, message):
    start_trial(project)
    path = export_and_fill(run, tmp_path / "ana.csv", "1111", **overrides)
    before = read_project_files(project)
    result = run("tag", "shake", "--import", path, "--as", "ana")
    assert "ana.csv:2" in result.stderr
    assert message in result.stderr
    assert read_project_files(project) == before


def test_changed_tags_need_replace_and_keep_the_first_for_agreement(project, run, tmp_path):
    start_trial(project)
    tag_as(project, ana="g1 g1 g1 g1", ben="g2 g1 g1 g1")
    path = export_and_fill(run, tmp_path / "ana.csv", ["2", "", "", ""], instance="mangled")
    assert "--replace" in run("tag", "shake", "--import", path, "--as", "ana").stderr
    project.import_tags("shake", path, "ana", replace=True)
    assert list_tags(project, "ana") == list_tags(project, "ben")
    assert project.tagging("shake", "ana").document.value.uses[0].first_tags == ("shake-v.1",)


def test_blind_grouper_gets_no_sheet(project, run, tmp_path):
    start_trial(project)
    project.assign(["shake"], ["ana", "ben"])
    result = run("tag", "shake", "--export", tmp_path / "a.xlsx", "--blank", "--as", "ana")
    assert "hidden" in result.stderr
    assert not (tmp_path / "a.xlsx").exists()


def test_sample_of_many_entries_skips_one_with_no_instances(project, run):
    write_final(project, "found-v", "1 2 | 3")
    result = run("sample", "shake", "google", "found", "--size", 3)
    assert result.exit_code == 1
    assert "Skipped google-v" in result.stderr
    assert sorted(path.name for path in (project.root / "trials").iterdir()) == [
        "found-v",
        "shake-v",
    ]
