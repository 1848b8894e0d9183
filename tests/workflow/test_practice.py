import pytest

from tests.lexicons import read_project_files, resolve_keys, write_final, write_pass


@pytest.fixture
def adjudicated(project):
    write_pass(project, "abandon-v", "ana", "1 2 | 3 | 4 5")
    write_pass(project, "abandon-v", "ben", "1 | 2 | 3 4 5")
    adjudication = project.adjudication("abandon", "cy")
    adjudication.finish(adjudication.take(adjudication.document.value, "ana", "same event"))
    return project


def test_attempt_is_compared_with_the_final_and_its_rulings(adjudicated, run, run_json):
    before = read_project_files(adjudicated, "*")
    command = ("practice", "abandon", "--groups", "1 2 | 3 4 5", "--as", "ben")
    report = run_json(*command)
    assert (report["moves"], len(report["disputes"])) == (1, 1)
    rulings = [(ruling["agrees"], ruling["same_as"]) for ruling in report["rulings"]]
    assert rulings == [(True, ["ana"]), (False, ["ben"])]
    assert (
        "✗ cy ruled {3} {4 5}: same event\n  You had {3 4 5}, as ben did." in run(*command).stdout
    )
    assert read_project_files(adjudicated, "*") == before


@pytest.mark.parametrize(
    ("groups", "message"), [("1 2 3", "no group: 4 and 5"), ("1 1", "twice"), ("9", "no sense 9")]
)
def test_invalid_partition_is_refused(adjudicated, run, groups, message):
    assert message in run("practice", "abandon", "--groups", groups).stderr


def test_unfinished_or_hidden_entry_is_refused(adjudicated, run):
    write_final(adjudicated, "found-v", "1 2 3")
    adjudicated.assign(["found"], ["ana", "ben"])
    assert "hidden" in run("practice", "found", "--groups", "1 2 3", "--as", "ana").stderr
    adjudicated.reopen("abandon")
    assert "is open" in run("practice", "abandon", "--groups", "1 2 3 4 5").stderr


def test_senses_that_the_final_leaves_ungrouped_or_adds_are_not_compared(project, run_json):
    ungrouped = resolve_keys(project, "found-v", "3")
    write_final(project, "found-v", "1 2", ungrouped=ungrouped)
    report = run_json("practice", "found", "--groups", "1 2 3")
    assert (report["disputes"], report["rulings"]) == ([], [])
