import re

import pytest

from tests.lexicons import write_pass
from tests.validation.valid_project import (
    CONFIG,
    FINAL,
    PASS_A,
    RULINGS,
    A,
    B,
    list_finding_codes,
    read_file,
    replace_text,
    write_file,
)


@pytest.fixture
def no_digests(project):
    write_file(project, RULINGS, re.sub(r"\[passes\][^\[]*", "", read_file(project, RULINGS)))
    return project


def test_only_a_new_partition_makes_rulings_stale(project):
    replace_text(project, A, "[1, 5, 8]", "[\n8,  # at last\n5, 1]")
    replace_text(project, A, "go away", "depart")
    replace_text(project, A, 'id = "1"', 'id = "first"')
    assert list_finding_codes(project) == []
    project.fmt()
    assert list_finding_codes(project) == []


def test_hand_written_rulings_need_no_digests(no_digests):
    assert list_finding_codes(no_digests) == []
    replace_text(no_digests, B, "[1, 5]", "[1]")
    replace_text(no_digests, B, "[2, 3", "[2, 5, 3")
    (finding,) = no_digests.validate().findings
    assert (finding.code, finding.excerpt[:11]) == ("changed-pass", "divisions.a")


def test_a_done_round_with_no_digests_or_rulings_needs_its_passes(no_digests):
    write_file(no_digests, RULINGS, read_file(no_digests, RULINGS).partition("[[ruling]]")[0])
    write_file(no_digests, B, PASS_A.replace('"a"', '"b"'))
    assert list_finding_codes(no_digests) == []
    replace_text(no_digests, B, "submitted", "draft")
    (finding,) = no_digests.validate(user="a").findings
    assert (finding.code, finding.other.path) == ("unsubmitted-pass", B)


def test_draft_rulings_may_be_unfinished_or_stale(project):
    replace_text(project, RULINGS, '"done"', '"draft"')
    write_file(project, B, PASS_A.replace('"a"', '"b"'))
    assert list_finding_codes(project) == []


def test_higher_pass_count_does_not_affect_closed_rounds(project):
    replace_text(project, CONFIG, "passes = 2", "passes = 3")
    assert list_finding_codes(project) == []


def test_the_final_must_come_from_the_last_closed_round(project):
    first = read_file(project, FINAL)
    project.reopen("leave", user="c")
    assert list_finding_codes(project) == []
    for name in "ab":
        write_pass(project, "leave-v", name, "1 5 8 | 2 3 4 6 7 9 10 11 12 13 14")
    project.adjudicate("leave", "a", "Agreed.", "c")
    write_file(project, FINAL, first)
    assert "stale-final" in list_finding_codes(project)


@pytest.mark.parametrize("has_sense_numbers", [False, True])
def test_a_closed_round_may_be_on_a_wordnet_that_is_not_installed(project, has_sense_numbers):
    if not has_sense_numbers:
        project.fmt()
    for path in (A, B, RULINGS):
        replace_text(project, path, '"3.0"', '"1.5"')
    before = {path: read_file(project, path) for path in (A, B, RULINGS)}
    assert list_finding_codes(project) == []
    project.fmt()
    assert before == {path: read_file(project, path) for path in before}


def test_an_open_round_on_another_wordnet_points_to_migrate(open_round):
    replace_text(open_round, A, '"3.0"', '"1.5"')
    (finding,) = open_round.validate().findings
    assert "lexgroup migrate --wordnet 3.0" in finding.message
    assert finding.other.excerpt == 'wordnet = "3.0"'
