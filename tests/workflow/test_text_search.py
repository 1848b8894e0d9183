import pytest

from lexgroup.model import Example
from lexgroup.workflow.text_search import iter_past_rulings
from lexgroup.workflow.work_queue import WorkQueue
from tests.lexicons import build_groups, write_final, write_pass
from tests.workflow.migration.projects import write_links


@pytest.fixture(autouse=True)
def searchable_entries(project):
    """boil-v is imported and linked. shut-v is adjudicated."""
    first, second = build_groups(project, "boil-v", "1 2 | 3 4 5")
    first = first.replace(note='Needs a "Kettle".', examples=(Example(text="The Straße boils."),))
    write_final(project, "boil-v", "1", groups=(first, second))
    write_links(project, "boil-v", {"group": "1", "resource": "verbnet", "target": "cooking-45.3"})
    write_pass(project, "shut-v", "ana", "1 2 | 3")
    write_pass(project, "shut-v", "ben", "1 | 2 | 3")
    adjudication = project.adjudication("shut", "cy")
    adjudication.finish(adjudication.take(adjudication.document.value, "ana", "Doors alternate."))


def filter_queue(project, query, user="cy"):
    queue = WorkQueue(project.workspace, user)
    while not queue.is_complete:
        queue.load_next_entry()
    return queue.filter_entries(query, None, None)


@pytest.mark.parametrize(
    ("query", "entry", "field"),
    [
        ("someone LABEL 2", "boil-v", "label"),
        ("1 someone reason", "boil-v", "criterion"),
        ('"kettle"', "boil-v", "note"),
        ("STRASSE", "boil-v", "example"),
        ("45.3", "boil-v", "link"),
        ("doors", "shut-v", "reason"),
    ],
)
def test_search_and_queue_filter_match_all_text_types(project, run_json, query, entry, field):
    matches = run_json("search", query)["matches"]
    assert [(match["entry"], match["field"]) for match in matches] == [(entry, field)]
    assert filter_queue(project, query) == [entry]


def test_search_omits_pass_text_that_the_final_repeats(project, run):
    paths = [match.path for match in project.search("ana label 1").matches]
    assert paths == ["groupings/shut-v/final.toml"]
    assert project.search("ana label", fields=["note"]).matches == ()
    assert (
        "groupings/shut-v/ben.toml\n    3 label      ben label 3"
        in run("search", "ben", "3").stdout
    )
    assert project.search("ettle").matches == ()
    assert run("search", " ").exit_code == 2


def test_queue_combines_text_with_a_user_and_lists_name_matches_first(project):
    assert filter_queue(project, "ana doors") == ["shut-v"]
    assert filter_queue(project, "ana kettle") == []
    write_pass(project, "coo-v", "ana", "1 2")
    assert filter_queue(project, "coo") == ["coo-v", "boil-v"]


def test_search_excludes_hidden_text(project):
    project.assign(["boil"], ["ana", "ben"], "cy")
    write_pass(project, "boil-v", "ana", "1 2 3 4 5", note="teapot")
    write_pass(project, "shut-v", "dee", "1", status="draft")
    for user, query in [("ben", "kettle"), ("ben", "45.3"), ("ben", "teapot"), ("dee", "doors")]:
        assert project.search(query, user=user).matches == ()
        assert filter_queue(project, query, user) == []
        assert project.search(query, user="cy").matches
    assert list(iter_past_rulings(project.workspace, "dee")) == []
    assert [past.entry for past in iter_past_rulings(project.workspace, "cy")] == ["shut-v"]
