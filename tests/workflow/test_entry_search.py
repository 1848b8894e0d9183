import pytest

from lexgroup.workflow.entry_search import EntrySearch


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("call", "call-v"),
        ("Call  Up", "call_up-v"),
        ("called", "call-v"),
        ("saw", "saw-v"),
        ("devlop", "develop-v"),
        ("devel", "develop-v"),
        ("bank.n", "bank-n"),
        ("giraffe", "giraffe-n"),
        ("girafe", "giraffe-n"),
        ("o.k.", "o.k.-v"),
    ],
)
def test_best_match_is_ranked_first(project, query, expected):
    assert EntrySearch(project.workspace.resources.wordnet).search(query)[0].id == expected


@pytest.mark.parametrize("query", ["%%%%", "[/]", "qqqqzzzz"])
def test_unmatched_query_returns_no_results(project, query):
    assert EntrySearch(project.workspace.resources.wordnet).search(query) == []
