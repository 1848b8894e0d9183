import pytest

from lexgroup.project import Project
from tests.lexicons import write_pass
from tests.validation.valid_project import (
    CONFIG,
    A,
    B,
    append_text,
    list_finding_codes,
    replace_text,
)


def are_near_duplicates(project, left, right):
    replace_text(project, A, "changes location", left)
    replace_text(project, B, "changes location", right)
    return list_finding_codes(project) == ["near-duplicate-value"]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("creates a new entity", "Creates a new  entity."),
        ("creates a new entity", "create new entity"),
        ("creates a new entity", "creates a new entitiy"),
        ("object is concrete", "object is concerte"),
        ("NP V that-clause", "NP V that clause"),
        ("创造新事物", "创造新事物 "),
    ],
)
def test_spellings_of_one_value(open_round, left, right):
    assert are_near_duplicates(open_round, left, right)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("NP V NP", "NP V PP"),
        ("NP V NP", "NP V (NP)"),
        ("NP V", "NP V A"),
        ("object is animate", "object is inanimate"),
        ("object is mental", "object is metal"),
        ("+human", "-human"),
        ("2 participants", "3 participants"),
    ],
)
def test_different_values(open_round, left, right):
    assert not are_near_duplicates(open_round, left, right)


def test_scoped_run_reads_other_entries_unless_warning_is_suppressed(open_round):
    write_pass(open_round, "ferret-v", "a", "1 2 3")
    replace_text(open_round, "groupings/ferret-v/a.toml", "a reason 1", "changes the location")
    assert list_finding_codes(open_round, "groupings/ferret-v") == ["near-duplicate-value"]
    assert "the location" not in str(open_round.validate().findings)
    append_text(open_round, CONFIG, '[validate]\nignore = ["near-duplicate-value"]')
    visited = []

    def record_progress(items, *_):
        visited.extend(items)
        return items

    assert Project(open_round.root, record_progress).validate(["groupings/ferret-v"]).findings == ()
    assert visited == ["ferret-v"]
