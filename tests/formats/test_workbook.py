from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from lexgroup.formats.sheet_export import HEADER
from lexgroup.util.spreadsheet import read_rows, render_table
from tests.lexicons import format_partition, read_project_files, write_final


@pytest.fixture
def blank_path(run, tmp_path):
    path = tmp_path / "found.xlsx"
    assert run("export", "xlsx", "found", "--blank", "--out", path).exit_code == 0
    return path


def edit_workbook(path, cells, edit=lambda sheet: None):
    workbook = load_workbook(path)
    for coordinate, value in cells.items():
        workbook.active[coordinate] = value
    edit(workbook.active)
    workbook.save(path)


def test_every_cell_is_text_even_if_empty(blank_path):
    cells = [cell for row in load_workbook(blank_path).active.iter_rows() for cell in row]
    assert len(cells) == 4 * len(HEADER)
    assert {cell.number_format for cell in cells} == {"@"}
    assert {cell.data_type for cell in cells if cell.value} == {"s"}


def test_workbook_lists_the_criterion_kinds(project, blank_path):
    cells = load_workbook(blank_path)["Criterion kinds"]["A"][1:]
    assert [cell.value for cell in cells] == [f"{name}: " for name in project.workspace.kinds]


@settings(max_examples=15)
@given(st.lists(st.text("=+-@'#N/A1.0 é\n<&", min_size=1).map(str.strip).filter(bool), max_size=9))
def test_text_round_trips_and_is_never_a_formula(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("workbook") / "table.xlsx"
    texts = ["=1+1", "'=x", "#N/A", "7.10", *texts]
    path.write_bytes(render_table(path, ["text"], [[text] for text in texts]))
    assert [cell for _, [cell] in read_rows(path, ["text"])] == texts
    assert {cell.data_type for cell in load_workbook(path).active["A"]} == {"s"}


def test_filled_workbook_with_numbers_merged_cells_and_a_title_becomes_a_pass(
    project, run, blank_path
):
    def edit(sheet):
        sheet.insert_rows(1, 2)
        sheet["A1"] = "Ana's grouping"
        sheet.merge_cells("C4:C5")
        sheet.parent.create_sheet("Notes", 0)["A1"] = date(2020, 1, 2)

    edit_workbook(blank_path, {"C2": 1, "D2": "start", "C4": 2.0, "D4": "base"}, edit)
    assert run("import", "xlsx", blank_path, "--as", "ana").exit_code == 0
    assert format_partition(project, project.open_pass("found", "ana").value) == "1 2 | 3"


@pytest.mark.parametrize(
    ("value", "message"), [(date(2020, 1, 2), "into a date"), ("=C2", "no saved result")]
)
def test_unrecoverable_cell_is_reported_with_its_row(project, run, blank_path, value, message):
    edit_workbook(blank_path, {"C2": "1", "C3": value})
    result = run("import", "xlsx", blank_path, "--as", "ana")
    assert (result.exit_code, project.entries()) == (2, [])
    assert "found.xlsx:3" in result.stderr
    assert message in result.stderr


def test_copied_worksheet_and_damaged_file_are_refused(run, blank_path):
    edit_workbook(blank_path, {"C2": "1"}, lambda sheet: sheet.parent.copy_worksheet(sheet))
    assert "both have the table" in run("import", "xlsx", blank_path).stderr
    blank_path.write_bytes(blank_path.read_bytes()[:500])
    assert "not a readable .xlsx" in run("import", "xlsx", blank_path).stderr


def test_final_round_trips_through_either_kind(project, run, tmp_path):
    write_final(project, "found-v", "1 2 | 3")
    before, path = read_project_files(project), tmp_path / "finals.xlsx"
    assert run("export", "csv", "--out", path).exit_code == 0
    assert run("import", "xlsx", tmp_path).exit_code == 0
    assert read_project_files(project) == before
