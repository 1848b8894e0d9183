import json
from math import log2

import pytest

from lexgroup.model import Link, LinkFile
from lexgroup.store import layout
from lexgroup.store.document import Document
from tests.lexicons import create_test_project, resolve_keys, write_final, write_pass


@pytest.fixture
def lexicon(project):
    write_final(project, "ask-v", "1 2 3 | 4 5 6 7 | ask_for#1")
    write_final(project, "found-v", "1 2", ungrouped=resolve_keys(project, "found-v", "3"))
    links = [
        Link(group="1", resource="propbank", target="ask.01"),
        Link(group="1", resource="propbank", target="ask.02"),
        Link(group="2", resource="propbank", target="ask.02"),
        Link(group="2", resource="verbnet", target="inquire-37.1.2", status="rejected"),
    ]
    mapping = LinkFile(entry="ask-v", wordnet="3.0", links=links)
    project.workspace.save(Document(layout.get_link_file_path("ask-v"), mapping), mapping)
    return project


def test_counts_polysemy_and_links(lexicon, run):
    summary = lexicon.summary()
    assert (summary.entries, summary.senses, summary.groups, summary.ungrouped) == (2, 11, 5, 1)
    assert summary.polysemy == (5, 2)
    assert summary.inside_one_frameset == (1, 2, 0.5)
    assert (summary.links["propbank"], summary.links["verbnet"]) == ((2, 5, 0.4), (0, 5, 0))
    assert summary.criteria == {"entailment": 4}
    report = json.loads(run("status", "--summary", "--format", "json").stdout)
    assert report["polysemy"] == {"before": 5, "after": 2}
    assert "50.0%" in run("status", "--summary").stdout


def test_semcor_metrics_before_and_after_grouping(lexicon):
    semcor = lexicon.workspace.resources.semcor
    one, two, three = (len(semcor.uses(key)) for key in resolve_keys(lexicon, "found-v", "1 2 3"))
    total = one + two + three

    def compute_entropy(*counts):
        return -sum(n / total * log2(n / total) for n in counts if n)

    statistics = lexicon.summary(["found"]).semcor
    assert statistics.tags == total
    assert statistics.coverage == (sum(map(bool, (one, two, three))) / 3, (1 + bool(three)) / 2)
    assert statistics.most_frequent_share == (max(one, two, three) / total, (one + two) / total)
    assert statistics.entropy == pytest.approx(
        (compute_entropy(one, two, three), compute_entropy(one + two, three))
    )


def test_hidden_and_invalid_finals_are_skipped_and_reported(lexicon):
    write_pass(lexicon, "ask-v", "a", "1", status="draft")
    (lexicon.root / layout.get_final_path("found-v")).write_text("[")
    summary = lexicon.summary(user="a")
    assert (summary.entries, summary.polysemy) == (0, None)
    assert "found-v/final.toml:1" in summary.notes[0]
    assert "ask-v" in summary.notes[1]


def test_summary_without_semcor_has_a_note(tmp_path):
    project = create_test_project(tmp_path / "bare", semcor="none")
    write_final(project, "found-v", "1 2 3")
    summary = project.summary()
    assert (summary.polysemy, summary.semcor) == ((3, 1), None)
    assert "SemCor" in summary.notes[0]
