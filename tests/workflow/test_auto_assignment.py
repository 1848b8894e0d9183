from collections import Counter

import pytest

from lexgroup.util.errors import WorkflowError
from tests.lexicons import list_validation_errors, read_project_files, write_final, write_pass


def set_roster(project, names, passes=2):
    team = project.workspace.config.team.replace(
        roster={n: n.upper() for n in names}, passes=passes
    )
    project.workspace.save(project.workspace.settings, project.workspace.config.replace(team=team))


def count_senses_by_grouper(plan):
    return Counter(name for item in plan for name in item.groupers * item.senses)


@pytest.mark.parametrize(("roster", "pair_count"), [("abc", 3), ("abcd", 6), ("abcde", 10)])
def test_senses_are_balanced_and_pairs_rotate(project, roster, pair_count):
    set_roster(project, roster)
    plan = project.assign_auto(30)
    loads = count_senses_by_grouper(plan).values()
    assert max(loads) - min(loads) <= 0.12 * max(loads)
    pairs = Counter(item.groupers for item in plan)
    assert len(pairs) == pair_count
    assert max(pairs.values()) - min(pairs.values()) <= 3
    assert all(item.adjudicator in set(roster) - set(item.groupers) for item in plan)
    assert {
        status.entry: (status.outstanding, status.adjudicator) for status in project.status()
    } == {item.entry: (item.groupers, item.adjudicator) for item in plan}
    assert list_validation_errors(project) == []


def test_next_batch_continues_by_priority_and_counts_unfinished_work(project):
    set_roster(project, "abcd")
    expected = [item.entry for item in project.assign_auto(4, dry_run=True)]
    assert expected[0] == "make-v"
    assert project.entries() == []
    first, second = project.assign_auto(1), project.assign_auto(3)
    assert [item.entry for item in first + second] == expected
    assert set(first[0].groupers).isdisjoint(max(second, key=lambda item: item.senses).groupers)


def test_open_rounds_come_first_and_keep_their_groupers(project):
    set_roster(project, "abc")
    write_final(project, "make-v", "1")
    write_final(project, "found-v", "1 2 | 3")
    project.reopen("found")
    write_pass(project, "bare-v", "c", "1 2", status="draft")
    write_pass(project, "wilt-v", "model", "1 2", machine_made=True, status="draft")
    plan = {item.entry: item for item in project.assign_auto(4)}
    assert set(list(plan)[:2]) == {"found-v", "bare-v"}
    assert plan["found-v"].round == 2
    assert "c" in plan["bare-v"].groupers
    assert plan.keys().isdisjoint({"make-v", "wilt-v"})


def test_command_limits_the_groupers_and_fixes_the_adjudicator(project, run, run_json):
    set_roster(project, "abcd")
    plan = run_json("assign", "--auto", 3, "--groupers", "a,b,c", "--adjudicator", "c")
    assert [(i["groupers"], i["adjudicator"]) for i in plan["assignments"]] == [
        (["a", "b"], "c")
    ] * 3
    assert (
        "Assigned 2 entries. Senses to group: " in run("assign", "--auto", "found", "bare").stdout
    )
    assert run("assign", "found").exit_code == 2


@pytest.mark.parametrize(("roster", "message"), [("", "nobody to assign"), ("ab", "too few")])
def test_too_small_roster_writes_nothing(project, roster, message):
    set_roster(project, roster)
    before = read_project_files(project)
    with pytest.raises(WorkflowError, match=message):
        project.assign_auto(2)
    assert read_project_files(project) == before


def test_reopen_starts_a_round_of_every_entry_or_none(project, run):
    write_final(project, "found-v", "1 2 | 3")
    write_final(project, "wilt-v", "1 2")
    assert "bare-v has no final" in run("reopen", "found", "bare").stderr
    result = run("reopen", "found", "wilt", "found-v", "--reason", "low agreement")
    assert result.stdout == "Opened round 2 of found-v.\nOpened round 2 of wilt-v.\n"


def test_phrase_whose_senses_are_in_another_final_is_not_assigned(project):
    def list_next_entries():
        return [item.entry for item in project.assign_auto(200, dry_run=True)]

    set_roster(project, "abc")
    assert "pick_up-v" in list_next_entries()
    write_final(project, "pick-v", " ".join(f"pick_up#{number}" for number in range(1, 17)))
    assert "pick_up-v" not in list_next_entries()
