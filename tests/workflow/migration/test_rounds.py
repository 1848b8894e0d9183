import pytest

from lexgroup.model import edits
from lexgroup.model.grouping import to_partition
from lexgroup.util.errors import WorkflowError
from tests.lexicons import (
    format_partition,
    list_validation_errors,
    read_project_files,
    resolve_keys,
    write_pass,
)
from tests.workflow.migration.projects import read_final, read_pass


def resolve_all_disputes(project, grouper):
    adjudication = project.adjudication("ring", "cy")
    rulings = adjudication.document.value
    for dispute in adjudication.disputes:
        rulings = adjudication.rule(rulings, dispute, dispute.divisions[grouper], "as it says")
    adjudication.save(rulings)


def finish_pass(project, grouper):
    """Put the ungrouped senses in a new group, and submit the pass."""
    document = project.open_pass("ring", grouper)
    draft = edits.new_group(document.value, document.value.ungrouped, "new")
    criteria = draft.groups[0].criteria
    project.save_pass(document, edits.update_group(draft, draft.groups[-1].id, criteria=criteria))
    project.submit("ring", grouper)


def test_pass_with_new_sense_becomes_draft_and_keeps_first_partition(project):
    before = write_pass(project, "ring-v", "ana", "1 5 6 | 2 | 3 4 7").value
    migration = project.migrate(wordnet="m2")
    draft = read_pass(project, "ana")
    assert (draft.status, format_partition(project, draft)) == ("draft", "1 4 | 2 | 3 5")
    assert draft.ungrouped == resolve_keys(project, "ring-v", "6 7")
    assert [group.criteria for group in draft.groups] == [g.criteria for g in before.groups]
    assert "Check the place of 4 (ring%2:39:02::)" in draft.note
    assert migration.entries[0].drafts == ("ana",)
    finish_pass(project, "ana")
    assert to_partition(read_pass(project, "ana").first_partition) == to_partition(
        [group.senses for group in draft.groups]
    )


def test_a_pass_with_nothing_to_decide_stays_submitted(project):
    write_pass(project, "peal-v", "ana", "1")
    project.migrate(wordnet="m2")
    assert read_pass(project, "ana", "peal-v").is_counted


def test_emptied_group_of_pass_round_trips(project):
    document = write_pass(project, "ring-v", "ana", "1 5 6 | 2 | 3 7 4")
    changed = edits.new_group(document.value, resolve_keys(project, "ring-v", "4"), "birds")
    before = project.save_pass(document, changed).value
    project.migrate(wordnet="m2")
    assert read_pass(project, "ana").group("4").label == "birds"
    assert list_validation_errors(project) == []
    project.migrate(wordnet="m1")
    after = read_pass(project, "ana")
    assert (after.groups, after.first_partition) == (before.groups, before.first_partition)


@pytest.mark.parametrize(
    ("ana", "ben", "disputes"),
    [
        ("1 5 | 2 6 | 3 4 7", "1 5 | 2 | 6 | 3 4 7", 1),  # on a sense with a new key
        ("1 5 | 2 | 6 | 3 4 7", "1 5 | 2 | 6 | 3 4 | 7", 1),  # on one that is lost
        ("1 5 | 2 6 | 3 4 7", "1 5 | 2 | 6 4 3 | 7", 1),
        ("1 5 | 2 6 4 | 3 7", "1 5 | 2 | 6 | 4 3 | 7", 2),  # connected only by the lost sense
        ("1 5 | 2 6 ring_up#1 | 3 4 7", "1 5 | 2 6 | 3 4 7", 1),
        ("1 5 | 2 6 4 | 3 7", "1 5 | 2 6 | 4 3 7", 0),
    ],
)
def test_rulings_apply_to_unchanged_divisions(project, ana, ben, disputes):
    write_pass(project, "ring-v", "ana", ana)
    write_pass(project, "ring-v", "ben", ben)
    resolve_all_disputes(project, "ana")
    project.migrate(wordnet="m2")
    with pytest.raises(WorkflowError, match="not ready"):
        project.adjudication("ring", "cy")
    finish_pass(project, "ana")
    finish_pass(project, "ben")
    adjudication = project.adjudication("ring", "cy")
    rulings = adjudication.document.value
    assert (len(adjudication.disputes), adjudication.list_open_disputes(rulings)) == (disputes, [])
    assert {ruling.reason for ruling in rulings.rulings} == {"as it says"}
    final = adjudication.finish(rulings)
    assert to_partition(final.blocks()) == to_partition(read_pass(project, "ana").blocks())
    assert list_validation_errors(project) == []


def test_pass_with_removed_lemma_round_trips(project):
    before = write_pass(project, "knell-v", "ana", "1").value
    project.migrate(wordnet="m2")
    assert read_pass(project, "ana", "knell-v").status == "draft"
    project.migrate(wordnet="m1")
    after = project.submit("knell", "ana").value
    assert (after.groups, after.first_partition) == (before.groups, before.blocks())


def test_a_closed_round_keeps_its_version(project):
    write_pass(project, "ring-v", "ana", "1 5 6 | 2 | 3 4 7")
    write_pass(project, "ring-v", "ben", "1 5 | 6 | 2 | 3 4 7")
    project.adjudicate("ring", "ana", "one event", "cy")
    project.reopen("ring")
    write_pass(project, "ring-v", "ana", "1 5 6 2 | 3 4 7")
    before = read_project_files(project)
    project.migrate(wordnet="m2")
    unchanged = {path for path, text in read_project_files(project).items() if before[path] == text}
    assert unchanged == {f"groupings/ring-v/{name}.toml" for name in ("ana", "ben", "rulings")}
    assert read_final(project).wordnet == read_pass(project, "ana").wordnet == "m2"
    assert list_validation_errors(project) == []


def test_late_pass_migrates_to_same_result(project):
    path = project.root / write_pass(project, "ring-v", "ben", "1 5 6 | 2 | 3 4 7").path
    old_text = path.read_text()
    project.migrate(wordnet="m2")
    expected = path.read_text()
    path.write_text(old_text)
    assert "lexgroup migrate" in list_validation_errors(project)[0]
    assert project.migrate().files == ["groupings/ring-v/ben.toml"]
    assert path.read_text() == expected


def test_late_pass_of_closed_round_migrates_to_round_version(project):
    path = project.root / write_pass(project, "phone-v", "dee", "1").path
    old_text = path.read_text()
    path.unlink()
    project.migrate(wordnet="m2")
    for name in ("ana", "ben"):
        write_pass(project, "phone-v", name, "1")
    project.adjudicate("phone", "ana", "agreed", "cy")
    path.write_text(old_text)
    project.migrate(wordnet="m3")
    assert read_pass(project, "dee", "phone-v").wordnet == "m2"


@pytest.mark.parametrize(
    ("ana", "ben"),
    [
        ("1 5 2 | 3 6 | 4 7", "1 5 | 2 3 | 6 4 7"),
        ("1 2 | 3 4 | 5 6 7", "1 3 5 | 2 7 | 4 6"),
        ("4 5 6 | 1 2 3 7", "1 2 5 | 3 6 | 4 | 7"),
    ],
)
@pytest.mark.parametrize("grouper", ["ana", "ben"])
def test_question_rulings_survive_migration(project, ana, ben, grouper):
    write_pass(project, "ring-v", "ana", ana)
    write_pass(project, "ring-v", "ben", ben)
    adjudication = project.adjudication("ring", "cy")
    rulings = adjudication.document.value
    for dispute in adjudication.disputes:
        for question in dispute.list_questions():
            rulings = adjudication.rule(rulings, question, question.divisions[grouper], "so")
    adjudication.save(rulings)
    project.migrate(wordnet="m2")
    finish_pass(project, "ana")
    finish_pass(project, "ben")
    adjudication = project.adjudication("ring", "cy")
    rulings = adjudication.document.value
    # A group that loses all its senses becomes an `extra` dispute.
    assert {dispute.kind for dispute in adjudication.list_open_disputes(rulings)} <= {"extra"}
    final = adjudication.build_proposal(rulings).final
    assert to_partition(final.blocks()) == to_partition(read_pass(project, grouper).blocks())
