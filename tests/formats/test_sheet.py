"""Grouping in a spreadsheet."""

import codecs
import csv
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgroup.model import Criterion, Example, edits
from tests.formats.import_helpers import read_final
from tests.lexicons import create_test_project, format_partition, write_final

CLEAN = """\
entry,sense,group,label,criteria
abandon,1,1,leave,"domain: travel [separates 2]; entailment: is gone"
abandon,3,1,,
abandon,2,2,give up,event-type: mental
abandon,4,2,,
abandon,5,1,,
"""


def read_sheet(path):
    with path.open(newline="", encoding="utf-8-sig") as stream:
        return list(csv.DictReader(stream))


def test_a_colleague_fills_in_a_blank_sheet_and_it_becomes_their_pass(project, run, tmp_path):
    write_final(project, "abandon-v", "1 2 3 | 4 5")
    sheet = tmp_path / "abandon.csv"
    assert run("export", "csv", "abandon", "--blank", "--out", sheet).exit_code == 0
    rows = read_sheet(sheet)
    assert [row["number"] for row in rows] == list("12345")
    assert rows[0]["gloss"].startswith("forsake, leave behind")
    assert "final" not in sheet.read_text()
    assert sheet.read_bytes().startswith(codecs.BOM_UTF8)
    assert not any(row["group"] for row in rows)

    for row, name in zip(rows, "ABABA", strict=True):
        row |= {"group": name, "label": f"kind {name}", "criteria": f"Event type: {name}"}
    with sheet.open("w", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    assert run("export", "csv", "abandon", "--blank", "--out", sheet).exit_code == 2

    assert run("import", "csv", sheet, "--as", "ana").exit_code == 0
    assert run("submit", "abandon", "--as", "ana").exit_code == 0
    made = project.workspace.get_entry_files("abandon-v").round.read_pass("ana").value
    assert format_partition(project, made) == "1 3 5 | 2 4"
    assert made.group("b").criteria == (Criterion(kind="event-type", value="B"),)


def test_a_sheet_without_reasons_is_a_draft_that_still_needs_them(run, tmp_path):
    (tmp_path / "in.csv").write_text("entry,sense,group\nferret,1,1\nferret,2,1\nferret,3,2\n")
    assert run("import", "csv", tmp_path / "in.csv", "--as", "ana").exit_code == 0
    assert "no-criterion" in run("submit", "ferret", "--as", "ana").output


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffMy groups\n\n" + CLEAN.replace("\n", "\r\n") + ",,,,\r\n",
        CLEAN.replace("entry,sense,group", "Verb, Sense ,GROUP").replace("abandon,", "Abandon.v,"),
        CLEAN.replace("abandon,3,1", ",WN3,1.0").replace(",5,", ",abandon%2:31:00::,"),
        CLEAN.replace("abandon,3,1", "abandon,\uff13,\uff11"),
        CLEAN.replace(",3,1", ",3,abandon-v.1").replace("separates 2", "separates Abandon-v.2"),
        CLEAN.replace(",3,1", ",3,①"),
        CLEAN.replace("; entailment", "\nEntailment") + "abandon,3,1,Leave,\n",
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_final(text, project, tmp_path):
    (tmp_path / "in.csv").write_bytes(text.encode())
    project.import_files("csv", tmp_path / "in.csv")
    made = read_final(project, "abandon-v")
    assert format_partition(project, made) == "1 3 5 | 2 4"
    assert [group.label for group in made.groups] == ["leave", "give up"]
    assert made.groups[0].criteria == (
        Criterion(kind="domain", value="travel", separates=["2"]),
        Criterion(kind="entailment", value="is gone"),
    )


@pytest.mark.parametrize("name", ["❶", "½", "1❷"])
def test_group_name_is_converted_to_valid_id(name, project, tmp_path):
    rows = f"entry,sense,group\nferret,1,{name}\nferret,2,{name}\nferret,3,x\n"
    (tmp_path / "in.csv").write_text(rows, encoding="utf-8")
    project.import_files("csv", tmp_path / "in.csv")
    assert format_partition(project, read_final(project, "ferret-v")) == "1 2 | 3"


def test_description_in_id_column_becomes_label(project, tmp_path):
    rows = "ferret,1,hunt with ferrets\nferret,2,1\nferret,3,?\n"
    (tmp_path / "in.csv").write_text(f"entry,sense,group\n{rows}")
    project.import_files("csv", tmp_path / "in.csv")
    made = read_final(project, "ferret-v")
    assert [(g.id, g.label) for g in made.groups] == [("1", ""), ("2", "hunt with ferrets")]
    assert len(made.ungrouped) == 1


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("abandon,6,1,,", "has 5 senses"),
        ("abandon,1,2,,", "line 2 has put"),
        ("abandon,1,1,quit,", "another label"),
        ("abandon,1,1,,domian: travel", "Did you mean domain?"),
        ("abandon,1,1,,domain: x [separates 9]", "from 9"),
        ("abandon,call#1,1,,", "not of abandon-v"),
        ("abandon,abandon%2:40:99::,1,,", "another version"),
        ("ferret,1,,hunt,", "`group` is empty"),
        ("ferret,1,1 or 2,,", "not one group"),
        ("ferret,1,#REF!,,", "not one group"),
        ("ferret,1,NA,,", "not one group"),
        ("Total,,7,,", "group 7 has no sense"),
        ("ferreted,1,1,,", "Did you mean ferret?"),
    ],
)
def test_error_names_its_line(row, reason, project, run, tmp_path):
    (tmp_path / "in.csv").write_text(f"{CLEAN}{row}\n")
    result = run("import", "csv", tmp_path / "in.csv")
    assert result.exit_code == 2
    assert "in.csv:7: " in result.stderr
    assert reason in result.stderr
    assert project.entries() == []


def test_a_sheet_of_another_wordnet_is_read_on_its_own_version(project, tmp_path):
    newer = create_test_project(tmp_path / "newer", wordnet="3.1")
    count = len(newer.workspace.resources.wordnet.get_sense_keys("ask-v"))
    write_final(newer, "ask-v", "1 | " + " ".join(map(str, range(2, count + 1))))
    newer.export("csv", tmp_path / "ask.csv")
    report = project.import_files("csv", tmp_path / "ask.csv")
    of_31 = [case for case in report.cases if "of WordNet 3.1" in case.message]
    assert len(of_31) == count


texts = st.lists(st.sampled_from([*"=+-@'\",;| ab1é", "SUM(A1)"]), min_size=1, max_size=6).map(
    lambda parts: " ".join("".join(parts).split()) or "x"
)


@settings(max_examples=25)
@given(label=texts, note=texts, example=texts, value=texts)
def test_cells_are_escaped_and_round_trip(label, note, example, value):
    with tempfile.TemporaryDirectory() as scratch:
        project, copy = (create_test_project(Path(scratch, name)) for name in "ab")
        document = write_final(project, "abandon-v", "1 2 3 | 4 5")
        said = {"label": label, "note": note, "examples": (Example(text=example),)}
        said["criteria"] = (Criterion(kind="domain", value=value, separates=["2"]),)
        project.workspace.save(document, edits.update_group(document.value, "1", **said))
        sheet = Path(scratch, "out.csv")
        project.export("csv", sheet)
        assert not any(
            cell.startswith(tuple("=+-@")) for r in read_sheet(sheet) for cell in r.values()
        )
        copy.import_files("csv", sheet)
        assert read_final(copy, "abandon-v").groups == read_final(project, "abandon-v").groups
