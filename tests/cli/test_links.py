"""`map` and `links`, and links through a regrouping."""

import json

import pytest

from lexgroup.resources import Resources
from lexgroup.workflow.links import update_links
from tests.lexicons import build_groups, write_final, write_pass

LEAVE = "1 5 | 2 9 14 | 3 4 6 7 8 | 10 11 12 13"


@pytest.fixture
def leave_link_file(project, run):
    write_final(project, "leave-v", LEAVE)
    assert run("map", "leave").exit_code == 0
    return project.root / "mappings" / "leave-v.toml"


def get_link_statuses(run, *options):
    links = json.loads(run("links", "leave", "--format", "json", *options).stdout)["links"]
    return {(link["group"], link["target"]): (link["source"], link["status"]) for link in links}


def test_map_reports_missing_evidence_and_is_idempotent(run, leave_link_file):
    before = leave_link_file.read_bytes()
    again = run("map", "--all")
    assert "say nothing of FrameNet" in again.stderr
    assert "Nothing changed" in again.stdout
    assert leave_link_file.read_bytes() == before


def test_links_shows_evidence_and_roles(run, leave_link_file):
    text = run("links", "leave").stdout
    assert "leave.02  [derived, unreviewed]" in text
    assert "Arg0 = Agent" in text
    assert "leave%2:38:01:: > escape-51.1-1-1 (VerbNet)" in text


def test_decisions_and_comments_survive_map(run, leave_link_file):
    run("links", "leave", "--accept", "4", "giving", "--reject", "2", "leave.02", "--as", "c")
    leave_link_file.write_text("# Checked on Monday.\n" + leave_link_file.read_text())
    run("map", "leave")
    link_statuses = get_link_statuses(run)
    assert link_statuses["4", "Giving"] == ("suggested", "accepted")
    assert link_statuses["2", "leave.02"] == ("derived", "rejected")
    assert "# Checked on Monday." in leave_link_file.read_text()
    assert get_link_statuses(run, "--reset", "2", "leave.02")["2", "leave.02"] == (
        "derived",
        "unreviewed",
    )


@pytest.mark.parametrize(
    ("group", "raw_target", "target", "source"),
    [
        ("leave-v.4", "Leave.2", "leave.02", "derived"),
        ("leave.4", "13.4.1", "fulfilling-13.4.1", "derived"),
        ("4", "future having", "future_having-13.3-1", "derived"),
        ("4", "vn:9.10", "pocket-9.10", "manual"),
        ("4", "give impression", "Give_impression", "manual"),
    ],
)
def test_group_and_target_spellings_are_normalized(
    run, leave_link_file, group, raw_target, target, source
):
    assert get_link_statuses(run, "--accept", group, raw_target)["4", target] == (
        source,
        "accepted",
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--accept", "9", "Giving"), "Its groups are: 1, 2, 3, 4"),
        (("--accept", "4", "Givng"), "Did you mean Giving?"),
        (("--accept", "4", "NM"), "There is no “NM”"),
        (("--accept", "4", "xx:Giving"), "not one of"),
        (("--accept", "4", "Giving", "--reject", "4", "giving"), "two decisions"),
    ],
)
def test_a_bad_decision_changes_nothing(run, leave_link_file, options, message):
    before = leave_link_file.read_bytes()
    result = run("links", "leave", "--accept", "1", "leave.01", *options)
    assert (result.exit_code, leave_link_file.read_bytes()) == (2, before)
    assert message in result.stderr


def test_map_writes_nothing_if_any_entry_is_broken(project, run):
    write_final(project, "leave-v", LEAVE)
    broken = write_final(project, "zip-v", "1 | 2")
    (project.root / broken.path).write_text("entry = ")
    result = run("map", "--all")
    assert result.exit_code == 2
    assert "groupings/zip-v/final.toml:1" in result.stderr
    assert not (project.root / "mappings").exists()


def test_a_final_on_another_wordnet_points_to_migrate(project, run):
    path = project.root / write_final(project, "leave-v", LEAVE).path
    path.write_text(path.read_text().replace('"3.0"', '"3.1"'))
    assert "lexgroup migrate" in run("map", "leave").stderr


def test_an_entry_with_no_final_cannot_be_mapped(run):
    assert "no final" in run("map", "leave").stderr


def test_links_are_hidden_from_a_grouper_until_they_submit(project, run, leave_link_file):
    write_pass(project, "leave-v", "a", LEAVE, status="draft")
    for words in (["links", "leave"], ["map", "leave"]):
        result = run(*words, "--as", "a")
        assert (result.exit_code, result.stdout) == (2, "")
    assert json.loads(run("map", "--all", "--as", "a", "--format", "json").stdout)["entries"] == []
    write_pass(project, "leave-v", "a", LEAVE)
    assert run("links", "leave", "--as", "a").exit_code == 0


@pytest.mark.parametrize("only_wordnet", [False, True])
def test_regrouping_transfers_decisions(project, run, leave_link_file, monkeypatch, only_wordnet):
    run("links", "leave", "--accept", "4", "Giving", "--reject", "4", "leave.02", "--as", "c")
    if only_wordnet:
        monkeypatch.setattr(Resources, "get_if_local", lambda self, name: None)
    final = project.workspace.get_entry_files("leave-v").final
    split = build_groups(project, "leave-v", "1 5 | 2 9 14 | 3 4 6 7 8 | 10 11 | 12 13")
    project.amend(final, final.value.replace(groups=split), "Wills are special.", "c")
    link_statuses = get_link_statuses(run)
    for group in "56":
        assert link_statuses[group, "Giving"] == ("manual", "unreviewed")
        assert link_statuses[group, "leave.02"] == ("derived", "rejected")
    assert "4" not in {group for group, _ in link_statuses}
    assert (
        "missing: PropBank 1.0" in update_links(project.workspace, "leave-v")[0]
    ) == only_wordnet
    assert "retired" in run("links", "leave", "--accept", "4", "Giving").stderr


def test_invalid_link_file_does_not_fail_a_regrouping(project, leave_link_file):
    leave_link_file.write_text("<<<<<<< HEAD\n")
    assert "mappings/leave-v.toml:1" in update_links(project.workspace, "leave-v")[0]
    assert leave_link_file.read_text() == "<<<<<<< HEAD\n"
