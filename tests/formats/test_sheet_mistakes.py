"""Common user errors when exporting and importing a spreadsheet."""

import pytest

from tests.lexicons import write_pass


@pytest.mark.parametrize("begun", ["assigned", "a pass"])
def test_a_pass_imported_without_a_name_does_not_become_the_final(project, run, tmp_path, begun):
    if begun == "assigned":
        project.assign(["abandon"], ["ana", "ben"])
    else:
        write_pass(project, "abandon-v", "ben", "1 2 3 4 5")
    sheet = tmp_path / "ana.csv"
    sheet.write_text("entry,sense,group\n" + "".join(f"abandon,{n},1\n" for n in "12345"))
    result = run("import", "csv", sheet)
    assert result.exit_code == 1
    assert "--as NAME" in result.stderr
    assert project.workspace.get_entry_files("abandon-v").final is None
    assert run("import", "csv", sheet, "--replace").exit_code == 0
    assert project.workspace.get_entry_files("abandon-v").final


@pytest.mark.parametrize(("kind", "name"), [("csv", "abandon.ODS"), ("xlsx", "abandon.csv")])
def test_sheet_is_not_written_under_another_formats_name(project, run, tmp_path, kind, name):
    result = run("export", kind, "abandon", "--blank", "--out", tmp_path / name)
    assert result.exit_code == 2
    assert ".xlsx" in result.stderr
    assert not (tmp_path / name).exists()
