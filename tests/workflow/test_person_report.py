import os
from datetime import datetime

import pytest

from tests.git_repository import commit_all
from tests.lexicons import write_final, write_pass


def adjudicate_entry(project, entry, take, **partitions):
    for name, partition in partitions.items():
        write_pass(project, entry, name, partition)
    adjudication = project.adjudication(entry, "cy")
    adjudication.finish(adjudication.take(adjudication.document.value, take, "same event"))


def get_people(project, user="cy"):
    return {person.name: person for person in project.status_by_person(user=user).people}


def test_granularity_and_upheld_share(project, run):
    adjudicate_entry(project, "found-v", "ana", ana="1 2 3", ben="1 | 2 | 3")
    adjudicate_entry(project, "abandon-v", "ben", ana="1 2 | 3 4 5", ben="1 | 2 | 3 | 4 5")
    people = get_people(project)
    assert people["ana"].granularity == (2, 3, 7, pytest.approx(3 / 7), "lumps")
    assert people["ben"].granularity.tendency == "splits"
    assert [(p.upheld, p.disputes) for p in people.values()] == [(1, 3), (2, 3), (0, 0)]
    assert (people["ana"].passes, people["ana"].senses, people["cy"].adjudications) == (2, 8, 2)
    assert "0.43 lumps" in run("status", "--by-person").stdout


def test_work_is_dated_by_the_commit_that_submitted_it(project, monkeypatch):
    def commit_on(day):
        monkeypatch.setenv("GIT_AUTHOR_DATE", f"{day}T12:00:00")
        commit_all(project.root.parent)

    write_pass(project, "found-v", "ana", "1 2 3", status="draft")
    commit_on("2024-01-03")
    write_pass(project, "found-v", "ana", "1 2 3")
    write_pass(project, "wilt-v", "ana", "1 2")
    commit_on("2024-01-14")
    write_pass(project, "found-v", "ana", "1 2 | 3")
    commit_on("2024-02-01")
    path = project.root / write_pass(project, "bare-v", "ana", "1 2 3").path
    os.utime(path, (datetime(2024, 3, 5, 12).timestamp(),) * 2)
    assert get_people(project)["ana"].weeks == (("2024-01-08", 2, 5, 0), ("2024-03-04", 1, 3, 0))


def test_blind_grouper_sees_throughput_only(project):
    adjudicate_entry(project, "found-v", "ana", ana="1 2 3", ben="1 | 2 | 3")
    write_pass(project, "found-v", "dee", "1 2", status="draft")
    ana = get_people(project, "dee")["ana"]
    assert (ana.passes, ana.granularity, ana.disputes) == (1, None, 0)
    assert project.status_by_person(user="dee").hidden == ("found-v",)


def test_unreadable_entry_is_reported_and_the_rest_counted(project):
    write_pass(project, "found-v", "ana", "1 2 3")
    (project.root / write_pass(project, "wilt-v", "ana", "1 2").path).write_text("oops")
    report = project.status_by_person(user="ana")
    assert (list(report.problems), report.people[0].passes) == (["wilt-v"], 1)


def test_status_filters_by_stage_person_and_finding(project, run, run_json):
    def list_entries(*options):
        return [status["entry"] for status in run_json("status", *options)["entries"]]

    adjudicate_entry(project, "found-v", "ana", ana="1 2 3", ben="1 | 2 | 3")
    project.assign(["wilt"], ["ana", "dee"])
    write_final(project, "bare-v", "1 2")
    assert list_entries("--stage", "Grouping") == ["wilt-v"]
    assert list_entries("--person", "cy,dee") == ["found-v", "wilt-v"]
    assert list_entries("--person", "ana", "--stage", "done") == ["found-v"]
    assert list_entries("--finding", "missing-sense") == ["bare-v"]
    assert run("status", "--stage", "stale").stdout == "No entry matches.\n"
    assert run("status", "--stage", "finished").exit_code == 2
    assert "missing-sense" in run("status", "--finding", "missing-senses").stderr
