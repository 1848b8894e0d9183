"""A later round starts from the final, so round 1's agreement stays the reported figure."""

import pytest

from lexgroup.compiler.site.statistics import compute_blind_agreement
from tests.lexicons import write_final, write_pass

ENTRY = "found-v"


def submit_passes(project, *partitions):
    for grouper, partition in zip("ab", partitions, strict=True):
        write_pass(project, ENTRY, grouper, partition)


@pytest.fixture
def first_agreement(project):
    submit_passes(project, "1 2 | 3", "1 | 2 3")
    project.adjudicate(ENTRY, "a", "why", "c")
    [status] = project.status()
    project.reopen(ENTRY)
    assert status.agreement.ari == pytest.approx(-0.5)
    return status.agreement


@pytest.mark.parametrize("user", [None, "a", "c"])
def test_reopening_keeps_the_mean(project, first_agreement, user):
    assert project.diff_all(user).agreement == first_agreement
    assert project.status(user=user)[0].agreement == first_agreement


def test_later_round_is_reported_separately(project, run, first_agreement):
    submit_passes(project, "1 2 | 3", "1 2 | 3")
    report = project.diff_all()
    assert report.agreement == project.diff(ENTRY).independent_agreement == first_agreement
    for record in (*project.status(), *report.entries):
        assert (record.agreement, record.later_agreement.ari) == (first_agreement, 1)
    for command in ("status", "diff --all", f"diff {ENTRY}"):
        headline, _, later = run(*command.split()).stdout.partition("starting from the final")
        assert "-0.50" in headline
        assert "1.00" in later
    project.adjudicate(ENTRY, "a", "why", "c")
    assert (
        compute_blind_agreement(project.workspace.get_entry_files(ENTRY)).agreement
        == first_agreement
    )


def test_imported_final_has_no_independent_agreement(project):
    write_final(project, ENTRY, "1 2 | 3")
    project.reopen(ENTRY)
    submit_passes(project, "1 2 | 3", "1 2 | 3")
    [status] = project.status()
    assert (status.agreement, status.later_agreement.ari) == (None, 1)
    assert project.diff_all().agreement is None
