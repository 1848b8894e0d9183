"""Placeholder groups and column headings in an imported sheet."""

import pytest


@pytest.fixture
def import_sheet(run, tmp_path):
    def import_text(text):
        (tmp_path / "sheet.csv").write_text(text)
        return run("import", "csv", tmp_path / "sheet.csv")

    return import_text


@pytest.mark.parametrize("placeholder", ["none", "(None)", "TBD", "t.b.d.", "n/a", "to do", "?"])
def test_placeholder_leaves_sense_ungrouped(project, import_sheet, placeholder):
    result = import_sheet(f"entry,sense,group\nboil,1,1\nboil,2,{placeholder}\n")
    assert result.exit_code == 0, result.output
    final = project.workspace.get_entry_files("boil-v").final.value
    assert [group.id for group in final.groups] == ["1"]
    assert project.workspace.resources.wordnet.get_sense_keys("boil-v")[1] in final.ungrouped


def test_group_with_placeholder_id_round_trips(project, run, import_sheet, tmp_path):
    import_sheet("entry,sense,group,label\nboil,1,boil-v.none,heat\n")
    assert [
        group.id for group in project.workspace.get_entry_files("boil-v").final.value.groups
    ] == ["none"]
    assert run("export", "csv", "--out", tmp_path / "out.csv").exit_code == 0
    result = run("import", "csv", tmp_path / "out.csv")
    assert result.exit_code == 0
    assert "did not import" not in result.output


def test_heading_variants_are_read(project, import_sheet):
    import_sheet(
        "Verb,Sense,Group_ID,Labels,Criterias,Comment(s),example:\n"
        "boil,1,1,heat,domain: cooking,check this,It boils\n"
    )
    [group] = project.workspace.get_entry_files("boil-v").final.value.groups
    assert (group.label, group.note, group.examples[0].text) == ("heat", "check this", "It boils")
    assert group.criteria[0].value == "cooking"


def test_summary_names_unread_filled_columns(import_sheet):
    result = import_sheet("entry,sense,group,note,Comment,Rating,Spare,\nboil,1,1,a,b,5,,c\n")
    assert "“Comment”, “Rating” and “column 8”" in result.output
    assert "Spare" not in result.output


def test_note_on_ungrouped_sense_is_reported(run_json, tmp_path):
    (tmp_path / "a.csv").write_text("entry,sense,group,comment\nboil,1,1,\nboil,2,TBD,ask Ana\n")
    cases = run_json("import", "csv", tmp_path / "a.csv")["cases"]
    assert [case["message"] for case in cases if case["kind"] == "unused-note"] == ["“ask Ana”"]
