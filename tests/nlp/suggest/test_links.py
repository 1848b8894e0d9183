"""Link suggestions from `map` and adjudication."""

import shutil
from pathlib import Path

from lexgroup.project import Project
from tests.lexicons import write_final, write_pass

LEAVE_PARTITION = "1 5 | 2 9 14 | 3 4 6 7 8 | 10 11 12 13"


def get_links(project):
    return project.links("leave").mapping.links


def test_adjudication_adds_inactive_suggested_links(project):
    for name in "ab":
        write_pass(project, "leave-v", name, LEAVE_PARTITION)
    project.adjudicate("leave", "a", "Agreed.", "c")
    frames = {
        (link.group, link.target): link
        for link in get_links(project)
        if link.resource == "framenet"
    }
    assert frames["1", "Departing"].confidence > 0.5
    assert not any(link.is_live for link in frames.values())


def test_verb_absent_from_verbnet_is_linked(project):
    write_final(project, "address-v", "1 2 6 | 3 | 4 5 7 8 9 10")
    links = project.map(["address"]).entries[0].mapping.links
    assert {link.group for link in links if link.resource == "propbank"} == {"1", "2", "3"}


def test_top_prediction_is_first_even_if_derived(project):
    write_final(project, "leave-v", LEAVE_PARTITION)
    project.map()
    first = get_links(project)[0]
    assert (first.target, first.source) == ("leave.01", "derived")
    assert first.confidence > 0.5


def test_map_adds_nothing_after_a_full_review(project):
    write_final(project, "leave-v", LEAVE_PARTITION)
    project.map()
    decisions = [
        (link.group, f"{link.resource}:{link.target}", "accepted" if link.is_live else "rejected")
        for link in get_links(project)
    ]
    project.review_links("leave", decisions, "c")
    assert not project.map().entries[0].changed


def test_map_does_not_change_the_starter_lexicon(tmp_path):
    root = Path(__file__).parents[3]
    shutil.copy(root / "lexgroup.toml", tmp_path)
    for directory in ("groupings", "mappings"):
        shutil.copytree(root / directory, tmp_path / directory)
    entries = Project(tmp_path).map().entries
    assert entries
    assert [result.final.entry for result in entries if result.changed] == []
