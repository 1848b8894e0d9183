import pytest

import lexgroup
from lexgroup.model import Criterion, edits
from lexgroup.util.errors import WorkflowError
from lexgroup.validation import FindingsError
from lexgroup.workflow.vocabulary import iter_criterion_values
from tests.lexicons import (
    format_partition,
    list_validation_errors,
    read_project_files,
    resolve_keys,
    write_final,
    write_pass,
)


@pytest.fixture
def adjudicated(project):
    write_pass(project, "wander-v", "a", "1 3 4 | 2 | 5")
    write_pass(project, "wander-v", "b", "1 3 | 2 | 4 5")
    project.adjudicate("wander", "a", "4 is motion too", "c")
    return project


def test_opening_an_entry_writes_nothing(project):
    before = read_project_files(project, "*")
    assert len(project.open_pass("Call Up", "a").value.ungrouped) == 4
    assert read_project_files(project, "*") == before


def test_submit_rejects_an_incomplete_pass_with_all_its_errors(project):
    document = project.open_pass("wander", "a")
    project.save_pass(
        document, edits.new_group(document.value, resolve_keys(project, "wander-v", "1 2"))
    )
    with pytest.raises(FindingsError) as error:
        project.submit("wander", "a")
    assert all(word in str(error.value) for word in ("label", "criterion", "a.toml:"))
    assert project.workspace.get_entry_files("wander-v").round.submitted == {}


def test_a_pass_keeps_the_partition_that_was_first_submitted(project):
    first_partition = write_pass(
        project, "wander-v", "a", "1 3 4 | 2 | 5", status="draft"
    ).value.blocks()
    project.submit("wander", "a")
    withdrawn = project.withdraw("wander", "a")
    project.save_pass(withdrawn, edits.merge(withdrawn.value, "1", ["3"]))
    resubmitted = project.submit("wander", "a").value
    assert format_partition(project, resubmitted) == "1 3 4 5 | 2"
    assert resubmitted.get_blind_blocks() == first_partition


def test_incomplete_edit_reverts_a_submitted_pass_to_draft(project):
    saved = write_pass(project, "wander-v", "a", "1 3 4 | 2 | 5")
    saved = project.save_pass(saved, edits.update_group(saved.value, "1", label="roam"))
    assert saved.value.status == "submitted"
    saved = project.save_pass(
        saved, edits.unplace(saved.value, resolve_keys(project, "wander-v", "4"))
    )
    assert saved.value.status == "draft"


def test_adjudication_requires_enough_passes_and_all_assigned_groupers(project):
    write_pass(project, "wander-v", "a", "1 2 3 4 5")
    write_pass(project, "wander-v", "robot", "1 2 3 4 5", machine_made=True)
    with pytest.raises(WorkflowError, match="1 more submitted pass"):
        project.adjudication("wander", "c")
    write_pass(project, "wander-v", "b", "1 2 3 4 5")
    project.assign(["wander"], ["a", "d"], "c")
    with pytest.raises(WorkflowError, match="waits for d"):
        project.adjudication("wander", "c")
    project.assign(["wander"], [])
    assert project.adjudication("wander", "c").disputes == ()


def test_grouper_and_adjudicator_roles_are_exclusive(adjudicated):
    with pytest.raises(WorkflowError, match="cannot adjudicate"):
        adjudicated.adjudication("wander", "a")
    adjudicated.assign(["drift"], ["a", "b"], "c")
    with pytest.raises(WorkflowError, match="cannot also group"):
        adjudicated.open_pass("drift", "c")


def test_reopening_changes_no_file_and_starts_from_the_final(adjudicated):
    with pytest.raises(WorkflowError, match="reopen"):
        adjudicated.open_pass("wander", "d")
    before = read_project_files(adjudicated)
    assert adjudicated.reopen("wander", "taggers confuse 1 and 3") == 2
    assert before.items() < read_project_files(adjudicated).items()
    document = adjudicated.open_pass("wander", "d")
    assert document.path == "groupings/wander-v/round-2/d.toml"
    assert format_partition(adjudicated, document.value) == "1 3 4 | 2 | 5"
    with pytest.raises(WorkflowError, match="still open"):
        adjudicated.reopen("wander")


def test_an_amended_final_retires_ids_and_still_compiles(adjudicated):
    document = adjudicated.open_final("wander", "c")
    adjudicated.amend(document, edits.merge(document.value, "2", ["3"]), "both are figurative", "c")
    hierarchy = lexgroup.load(adjudicated.root)
    assert hierarchy.same_group(*resolve_keys(adjudicated, "wander-v", "2 5"))
    assert [group.id for group in hierarchy.resolve("wander-v.3")] == ["wander-v.4"]


def test_invalid_amendment_is_not_written(adjudicated):
    document, before = adjudicated.open_final("wander", "c"), read_project_files(adjudicated)
    emptied = edits.move(document.value, resolve_keys(adjudicated, "wander-v", "5"), "1")
    with pytest.raises(FindingsError, match="empty-group"):
        adjudicated.amend(document, emptied, "all motion", "c")
    assert read_project_files(adjudicated) == before
    adjudicated.amend(document, edits.delete_group(emptied, "3"), "all motion", "c")
    assert list_validation_errors(adjudicated) == []


def test_invalid_adjudication_is_not_written(project):
    for name in "ab":
        write_pass(project, "wander-v", name, "1 2 3 4 5")
    adjudication, before = project.adjudication("wander", "c"), read_project_files(project)
    misspelt = [Criterion(kind="domian", value="travel")]
    rulings = adjudication.update_wording(adjudication.document.value, "1", criteria=misspelt)
    with pytest.raises(FindingsError, match="unknown-kind"):
        project.finish(adjudication, rulings)
    assert read_project_files(project) == before


def test_final_and_other_groupers_criteria_are_hidden_from_a_blind_grouper(project):
    write_final(project, "wander-v", "1 2 3 4 5")
    write_pass(project, "wander-v", "a", "1 2 3 4 5")
    write_pass(project, "ferret-v", "d", "1 2 3")
    assert list(iter_criterion_values(project.workspace, "b", "wander-v")) == []
    project.assign(["ferret"], ["d", "e"], "b")
    assert {value for _, value in iter_criterion_values(project.workspace, "b", "wander-v")} == {
        "d reason 1"
    }
    write_pass(project, "wander-v", "b", "1 2 3 4 5", status="draft")
    assert {value for _, value in iter_criterion_values(project.workspace, "b")} == {
        "b reason 1",
        "d reason 1",
    }
    with pytest.raises(WorkflowError, match="submit your own pass"):
        project.open_final("wander", "b")


@pytest.mark.parametrize(
    "entry", ["o.k.-v", "air-drop-v", "con-v", "true-v", "pull_one's_weight-v", "km/h-n"]
)
def test_lemmas_with_special_characters_round_trip(project, entry):
    expected_keys = project.workspace.resources.wordnet.get_sense_keys(entry)
    numbers = " ".join(str(n) for n in range(1, len(expected_keys) + 1))
    for name in "ab":
        write_pass(project, entry, name, numbers, status="draft")
        project.submit(entry, name)
    project.adjudicate(entry, "a", "they agree", "c")
    project.compile()
    (group,) = lexgroup.load(project.root / "build")[entry].groups
    assert tuple(sense.key for sense in group.senses) == expected_keys


@pytest.mark.parametrize("has_draft", [True, False])
def test_adjudication_error_does_not_leak_an_invalid_pass(project, has_draft):
    project.assign(["wander"], ["a", "b"])
    other_pass = write_pass(project, "wander-v", "a", "1 2 3 4 5")
    (project.root / other_pass.path).write_text(other_pass.text + "secret = 1")
    if has_draft:
        write_pass(project, "wander-v", "b", "1", status="draft")
    with pytest.raises(WorkflowError) as error:
        project.adjudication("wander", "b")
    assert "secret" not in str(error.value)


def test_compile_error_does_not_leak_an_invalid_final(project, run):
    final = write_final(project, "wander-v", "1 2 3 4 5")
    (project.root / final.path).write_text(final.text.replace('label 1"', 'label 1" oops'))
    write_pass(project, "wander-v", "b", "1", status="draft")
    project.assign(["wander"], ["b"], "c")
    blind, other = (run("compile", "--include-hidden", "--as", name) for name in "bc")
    assert (blind.exit_code, "final.toml" in blind.output) == (1, True)
    assert ("final label" in blind.output, "final label" in other.output) == (False, True)
