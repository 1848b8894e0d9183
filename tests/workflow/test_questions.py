import pytest

from lexgroup.model import Criterion, edits
from lexgroup.util.errors import WorkflowError
from tests.lexicons import format_partition, resolve_keys, write_pass

ENTRY = "shake-v"


@pytest.fixture
def adjudication(project):
    """A tangle with questions on senses 3 and 6, and an agreed group of sense 9."""
    write_pass(project, ENTRY, "ann", "1 2 3 | 4 5 6 | 7 8 | 9")
    write_pass(project, ENTRY, "bob", "1 2 | 3 4 5 | 6 7 8 | 9")
    return project.adjudication(ENTRY, "judge")


def rule_question(adjudication, rulings, index, grouper, reason):
    question = adjudication.disputes[0].list_questions(rulings.rulings)[index]
    return adjudication.rule(rulings, question, question.divisions[grouper], reason)


def finish_round(project, adjudication, rulings):
    criteria = [Criterion(kind="domain", value="any")]
    for group in adjudication.list_undescribed_groups(adjudication.build_proposal(rulings).final):
        rulings = adjudication.update_wording(rulings, group.id, criteria=criteria)
    return project.finish(adjudication, rulings)[0]


def list_finding_codes(project):
    return {finding.code for finding in project.validate().findings}


def test_each_question_stores_a_separate_reason_and_author(project, adjudication):
    adjudication.save(rule_question(adjudication, adjudication.document.value, 0, "ann", "first"))
    second = project.adjudication(ENTRY, "other")
    with pytest.raises(WorkflowError, match="1 dispute"):
        second.finish(second.document.value)
    rulings = rule_question(second, second.document.value, 1, "bob", "second")
    final = finish_round(project, second, rulings)
    assert format_partition(project, final) == "1 2 3 | 4 5 | 6 7 8 | 9"
    stored = project.workspace.get_entry_files(ENTRY).round.rulings.value.rulings
    assert [(r.kind, r.reason, r.author) for r in stored] == [
        ("question", "first", "judge"),
        ("question", "second", "other"),
    ]
    assert not {"contradicted-ruling", "unruled-dispute"} & list_finding_codes(project)
    [dispute] = project.diff(ENTRY, user="judge").disputes
    assert (dispute.kind, dispute.ruling.reason) == ("tangle", "first; second")
    assert [question.author for question in dispute.ruling.questions] == ["judge", "other"]


def test_take_answers_only_the_open_questions(project, adjudication):
    rulings = rule_question(adjudication, adjudication.document.value, 0, "ann", "first")
    rulings = adjudication.take(rulings, "bob", "the rest")
    assert [ruling.reason for ruling in rulings.rulings] == ["first", "the rest"]
    final = adjudication.build_proposal(rulings).final
    assert format_partition(project, final) == "1 2 3 | 4 5 | 6 7 8 | 9"


def test_whole_ruling_replaces_question_rulings(adjudication):
    [tangle] = adjudication.disputes
    rulings = rule_question(adjudication, adjudication.document.value, 0, "ann", "first")
    rulings = adjudication.rule(rulings, tangle, tangle.divisions["bob"], "whole")
    assert [ruling.kind for ruling in rulings.rulings] == ["tangle"]
    with pytest.raises(WorkflowError, match="as a whole"):
        rule_question(adjudication, rulings, 0, "ann", "again")


def test_question_moves_block_into_agreed_group(project, adjudication):
    rulings = rule_question(adjudication, adjudication.document.value, 0, "ann", "first")
    question = adjudication.disputes[0].list_questions(rulings.rulings)[1]
    with pytest.raises(WorkflowError, match="one agreed group"):
        adjudication.rule(rulings, question, (resolve_keys(project, ENTRY, "6 9 1"),), "so")
    rulings = adjudication.rule(rulings, question, (resolve_keys(project, ENTRY, "6 9"),), "so")
    final = finish_round(project, adjudication, rulings)
    assert format_partition(project, final) == "1 2 3 | 4 5 | 6 9 | 7 8"
    assert not {"contradicted-ruling", "invalid-ruling"} & list_finding_codes(project)


def test_validation_compares_final_with_question_rulings(project, adjudication):
    rulings = rule_question(adjudication, adjudication.document.value, 0, "ann", "first")
    finish_round(project, adjudication, adjudication.take(rulings, "bob", "the rest"))
    workspace = project.workspace
    final = workspace.get_entry_files(ENTRY).final
    workspace.save(final, edits.move(final.value, resolve_keys(project, ENTRY, "3"), "2"))
    assert "contradicted-ruling" in list_finding_codes(project)
    document = workspace.get_entry_files(ENTRY).round.rulings
    workspace.save(document, document.value.replace(rulings=document.value.rulings[:1]))
    assert "unruled-dispute" in list_finding_codes(project)
