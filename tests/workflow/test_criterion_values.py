from lexgroup.model import Criterion
from lexgroup.model.rulings import ChosenCriterion, Wording
from tests.lexicons import (
    build_groups,
    list_validation_errors,
    read_project_files,
    write_final,
    write_pass,
)


def write_boil_final(project, *criteria):
    first, *others = build_groups(project, "boil-v", "1 2 | 3 4 | 5")
    write_final(project, "boil-v", "1", groups=(first.replace(criteria=criteria), *others))


def test_list_counts_values_and_near_duplicates(project, run, run_json):
    write_boil_final(project, Criterion(kind="entailment", value="Final reasons 1."))
    write_final(project, "shut-v", "1 2 3")
    write_final(project, "found-v", "1 2 3")
    assert run_json("criteria", "list", "--kind", "Entailment")["values"][0] == {
        "kind": "entailment",
        "value": "final reason 1",
        "group_count": 2,
        "entry_count": 2,
        "near_duplicates": ["Final reasons 1."],
    }
    assert "“Final reasons 1.”" in run("criteria", "list").stdout
    assert "Did you mean domain" in run("criteria", "list", "--kind", "domian").stderr


def test_rename_merges_duplicates_within_one_kind(project):
    other_kind = Criterion(kind="domain", value="hot")
    write_boil_final(
        project,
        Criterion(kind="entailment", value="hot", separates=("2",), authors=("ana",)),
        other_kind,
        Criterion(kind="entailment", value="heated", separates=("3",), authors=("ben",)),
    )
    project.rename_criterion("hot", "heated", kind="entailment")
    merged = Criterion(
        kind="entailment", value="heated", separates=("2", "3"), authors=("ana", "ben")
    )
    assert project.open_final("boil").value.groups[0].criteria == (merged, other_kind)


def test_rename_changes_finals_and_open_rounds_only(project, run):
    for entry, partition in (("shut-v", "1 2 3"), ("found-v", "1 2 3")):
        write_pass(project, entry, "ana", partition)
        write_pass(project, entry, "ben", partition)
    closed = project.adjudication("shut", "cy")
    closed.finish(closed.document.value)
    adjudication = project.adjudication("found", "cy")
    chosen = ChosenCriterion(kind="entailment", value="ana reason 1")
    senses = adjudication.passes["ana"].senses()
    wordings = (Wording(senses=senses, label="establish", criteria=(chosen,)),)
    document = adjudication.document
    project.workspace.save(document, document.value.replace(wordings=wordings))
    before = read_project_files(project)
    arguments = ("criteria", "rename", "ana reason 1", "renamed", "--as", "cy")
    assert "Would rename 3 criteria in 3 files." in run(*arguments, "--dry-run").stdout
    assert read_project_files(project) == before
    assert run(*arguments).exit_code == 0
    changed = {path for path, data in read_project_files(project).items() if data != before[path]}
    expected = ("shut-v/final", "found-v/ana", "found-v/rulings")
    assert changed == {f"groupings/{name}.toml" for name in expected}
    assert list_validation_errors(project) == []
    assert [status.stage for status in project.status(user="cy")] == ["adjudicating", "done"]


def test_hidden_values_are_renamed_but_never_reported(project, run):
    write_boil_final(project, Criterion(kind="entailment", value="ana reason 1"))
    write_pass(project, "shut-v", "ana", "1 | 2 3", status="draft")
    write_pass(project, "shut-v", "ben", "1", status="draft")
    assert "ana reason 2" not in run("criteria", "list", "--as", "ben").stdout
    result = run("criteria", "rename", "ana reason 2", "renamed", "--as", "ben")
    assert (result.exit_code, "Did you mean “ana reason 1”" in result.stderr) == (2, True)
    report = project.rename_criterion("ana reason 1", "renamed", user="ben")
    assert list(report.counts_by_path) == ["groupings/boil-v/final.toml"]
    assert project.open_pass("shut", "ana").value.groups[0].criteria[0].value == "renamed"
