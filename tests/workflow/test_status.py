import json

import pytest

from lexgroup.model import Team
from lexgroup.model.grouping import MigratedSense
from lexgroup.workflow.status import choose_next_entry
from tests.lexicons import resolve_keys, write_final, write_pass

# *found* has three senses. The other verbs here have one.
ENTRY = "found-v"


def get_stage_and_step(project, user=None):
    [status] = project.status([ENTRY], user)
    return status.stage, status.next_step


def write_both_passes(project, entry=ENTRY):
    partitions = ("1 2 | 3", "1 2 3") if entry == ENTRY else ("1", "1")
    return [write_pass(project, entry, *pair) for pair in zip("ab", partitions, strict=True)]


def set_roster(project, names):
    team = Team(roster={name: name.upper() for name in names})
    project.workspace.save(project.workspace.settings, project.workspace.config.replace(team=team))


def get_next_entry_id(project, user, *entries):
    status = choose_next_entry(project.workspace, user, project.status(entries, user))
    return status and status.entry


def test_status_follows_an_entry_through_every_stage(project):
    assert get_stage_and_step(project) == ("new", "Needs 2 passes")
    write_pass(project, ENTRY, "model", "1 2 3", machine_made=True)
    assert get_stage_and_step(project) == ("new", "Needs 2 passes")
    write_pass(project, ENTRY, "a", "1 2", status="draft")
    assert get_stage_and_step(project) == ("grouping", "Waiting for a and 1 more")
    assert get_stage_and_step(project, "a") == ("grouping", "Finish your pass")
    project.assign([ENTRY], ["a", "b"], "c")
    assert get_stage_and_step(project, "b") == ("grouping", "Make your pass")
    write_both_passes(project)
    assert get_stage_and_step(project) == ("ready", "c to adjudicate")
    adjudication = project.adjudication(ENTRY, "c")
    rulings = adjudication.take(adjudication.document.value, "a", "why")
    adjudication.save(rulings)
    assert get_stage_and_step(project) == ("adjudicating", "c to finish adjudicating")
    adjudication.finish(rulings)
    assert get_stage_and_step(project) == ("done", "")
    [status] = project.status()
    assert (status.senses, status.groups, status.submitted) == (3, 2, ("a", "b"))
    assert status.agreement.pairwise_f1 == 0.5
    project.reopen(ENTRY)
    [reopened] = project.status()
    assert (reopened.round, reopened.stage, reopened.groups) == (2, "grouping", 2)
    assert reopened.agreement == status.agreement


def test_unreviewed_links_are_the_next_step(project):
    write_both_passes(project)
    project.adjudicate(ENTRY, "a", "why", "c")
    links = project.workspace.get_entry_files(ENTRY).link_file.value.links
    assert project.status()[0].unreviewed_links == len(links) > 1
    assert get_stage_and_step(project) == ("done", f"Review {len(links)} links")
    assert [get_next_entry_id(project, user, ENTRY) for user in "ac"] == [None, ENTRY]


def test_a_final_left_without_a_label_is_not_done(project):
    write_both_passes(project)
    final, _ = project.adjudicate(ENTRY, "a", "why", "c")
    path = project.root / project.workspace.get_entry_files(ENTRY).final.path
    path.write_text(path.read_text().replace(final.groups[0].label, ""))
    assert get_stage_and_step(project) == ("review", "Label 1 group in the final")


def test_entry_is_stale_only_if_a_partition_changes(project):
    write_both_passes(project)
    project.adjudicate(ENTRY, "a", "why", "c")
    write_pass(project, ENTRY, "a", "3 | 2 1")
    assert get_stage_and_step(project)[0] == "done"
    write_pass(project, ENTRY, "a", "1 | 2 3")
    assert get_stage_and_step(project) == ("stale", "c to adjudicate again: the passes changed")
    assert get_next_entry_id(project, "c") == ENTRY


def test_a_round_whose_final_was_not_committed_is_not_done(project):
    write_both_passes(project)
    project.adjudicate(ENTRY, "a", "why", "c")
    earlier = project.workspace.get_entry_files(ENTRY).final
    project.reopen(ENTRY)
    write_both_passes(project)
    project.adjudicate(ENTRY, "b", "why", "c")
    (project.root / earlier.path).write_text(earlier.text)
    assert get_stage_and_step(project) == ("stale", "c to adjudicate again: the final is missing")


def test_ungrouped_or_doubtful_senses_need_review(project):
    write_final(project, ENTRY, "1 2 | 3")
    assert (get_stage_and_step(project)[0], get_next_entry_id(project, "a")) == ("done", None)
    [third] = resolve_keys(project, ENTRY, "3")
    write_final(project, ENTRY, "1 2", ungrouped=[third])
    assert get_stage_and_step(project) == ("review", "Assign 1 ungrouped sense in the final")
    write_final(project, ENTRY, "1 2 3", doubtful=[MigratedSense(wordnet="2.1", sense=third)])
    assert get_stage_and_step(project) == ("review", "Check 1 doubtful sense in the final")
    assert get_next_entry_id(project, "a") == ENTRY


def test_final_on_another_wordnet_is_outdated(project):
    final = write_final(project, ENTRY, "1 2 3")
    (project.root / final.path).write_text(final.text.replace('"3.0"', '"2.1"'))
    assert get_stage_and_step(project) == ("outdated", "Migrate to WordNet 3.0")


def test_metrics_are_hidden_from_a_blind_user(project):
    first_pass, _ = write_both_passes(project)
    write_final(project, ENTRY, "1 2 3")
    write_pass(project, ENTRY, "c", "1", status="draft")
    [blind], [other] = project.status(user="c"), project.status(user="d")
    assert (blind.agreement, blind.groups, blind.unreviewed_links) == (None, None, None)
    assert (other.agreement.pairwise_f1, other.groups) == (0.5, 1)
    (project.root / first_pass.path).write_text(first_pass.text + "secret = 1")
    assert "secret" in project.status(user="d")[0].problems[0]
    assert "secret" not in project.status(user="c")[0].problems[0]


@pytest.mark.parametrize("damage", [("[[group]]", "[[group"), ("found%2", "lost%2")])
def test_invalid_file_affects_only_its_own_entry(project, run, damage):
    first_pass, _ = write_both_passes(project)
    write_both_passes(project, "saw-v")
    write_final(project, ENTRY, "1 2 3")
    (project.root / first_pass.path).write_text(first_pass.text.replace(*damage))
    broken, valid = json.loads(run("status", "--format", "json").stdout)["entries"]
    assert (broken["stage"], broken["next_step"], broken["groups"]) == ("broken", "Fix a.toml", 1)
    assert "b" in broken["submitted"]
    assert (broken["agreement"], valid["stage"]) == (None, "ready")
    assert first_pass.path in run("status").stdout


def test_next_entry_prefers_drafts_then_assignments_then_unassigned_entries(project):
    entries = ["sneeze-v", "jaywalk-v", "saw-v", "yodel-v", ENTRY]
    write_pass(project, "jaywalk-v", "a", "1")
    write_both_passes(project, "saw-v")
    project.assign(["yodel"], ["a", "c"])
    write_pass(project, ENTRY, "c", "1", status="draft")
    while entries:
        assert get_next_entry_id(project, "c", *entries) == entries.pop()


def test_next_entry_skips_other_users_assignments(project):
    project.assign(["yodel"], ["a", "b"])
    project.assign(["saw"], ["a", "b"], "d")
    write_both_passes(project, "saw-v")
    write_pass(project, ENTRY, "a", "1 2 3")
    write_pass(project, ENTRY, "b", "1", status="draft")
    assert get_next_entry_id(project, "c") is None
    assert get_next_entry_id(project, "a", "saw", "found") is None


def test_next_entry_reserves_a_user_to_adjudicate(project):
    write_pass(project, ENTRY, "a", "1 2 3")
    set_roster(project, "ab")
    assert get_next_entry_id(project, "b") is None
    set_roster(project, "abc")
    assert get_next_entry_id(project, "b") == ENTRY
    project.assign([ENTRY], ["a"], "b")
    assert (get_next_entry_id(project, "b"), get_next_entry_id(project, "c")) == (None, ENTRY)
