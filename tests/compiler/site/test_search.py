"""The search's ranking, run in Chromium on a compiled index."""

import pytest

from lexgroup.model import Link, LinkFile
from lexgroup.store import layout
from lexgroup.store.document import Document
from tests.compiler.site.browsing import get_texts
from tests.compiler.site.test_in_chromium import wait_for_results
from tests.lexicons import create_test_project, write_final

VERBS = ("take", "use", "seize", "surface", "hop", "hope", "sing", "singe", "find", "found", "blog")
LINKS = {
    "seize-v": {"framenet": "Taking", "verbnet": "steal-10.5"},
    "surface-v": {"propbank": "surface.02", "verbnet": "appear-48.1.1"},
}


@pytest.fixture(scope="module")
def index_url(tmp_path_factory):
    project = create_test_project(tmp_path_factory.mktemp("search"))
    wordnet = project.workspace.resources.wordnet
    for entry in (*(f"{verb}-v" for verb in VERBS), "call-n", "goose-n"):
        write_final(project, entry, " ".join(wordnet.get_sense_keys(entry)))
    write_final(project, "call-v", " ".join(wordnet.get_sense_keys("call-v")) + " | call_off#1")
    write_final(project, "give-v", " ".join(wordnet.get_sense_keys("give-v")) + " | give_up#1")
    for entry, targets in LINKS.items():
        links = [Link(group="1", resource=name, target=id) for name, id in targets.items()]
        link_file = LinkFile(entry=entry, wordnet="3.0", links=links)
        project.workspace.save(Document(layout.get_link_file_path(entry), link_file), link_file)
    return project.compile(html=True).files[-1].as_uri()


def search_titles(browser, index_url, query):
    """Return each result's lemma and kind."""
    browser.get(index_url)
    browser.find_element("id", "query").send_keys(query)
    wait_for_results(browser)
    lemmas, kinds = get_texts(browser, "#results b"), get_texts(browser, "#results i")
    return [f"{lemma}: {kind}" for lemma, kind in zip(lemmas, kinds, strict=True)]


@pytest.mark.parametrize(
    ("query", "expected_titles"),
    [
        ("taking", ["take: verb", "seize: group 1 · Taking"]),
        ("took", ["take: verb"]),
        ("Taken.v", ["take: verb"]),
        ("used", ["use: verb"]),
        ("hoping", ["hope: verb", "hop: verb"]),
        ("hopes", ["hope: verb"]),
        ("hopped", ["hop: verb"]),
        ("blogged", ["blog: verb"]),
        ("singing", ["sing: verb", "singe: verb"]),
        ("found", ["found: verb", "find: verb"]),
        ("geese", ["goose: noun"]),
        ("called off", ["call off: sense 1"]),
        ("gave up", ["give up: sense 1"]),
        ("call", ["call: verb", "call: noun"]),
        ("call.n", ["call: noun"]),
        ("call.v#3", ["call: sense 3 · call%2:32:01::"]),
        ("call-n#3", ["call: sense 3 · call%1:10:02::"]),
        ("surface.02", ["surface: group 1 · surface.02"]),
        ("10.5", ["seize: group 1 · steal-10.5"]),
        ("appear-48", ["surface: group 1 · appear-48.1.1"]),
    ],
)
def test_results_are_ranked(browser, index_url, query, expected_titles):
    assert search_titles(browser, index_url, query)[: len(expected_titles)] == expected_titles


def test_a_part_of_speech_filters_senses(browser, index_url):
    assert len(search_titles(browser, index_url, "call.v#3")) == 1


def test_a_sense_number_without_a_part_of_speech_is_the_verbs_first(browser, index_url):
    assert "call%2" in search_titles(browser, index_url, "call#3")[0]


@pytest.mark.parametrize("query", ["face.02", "face", "ace-v.1", "call.v#99", "0.5", "appear-4"])
def test_part_of_another_identifier_or_word_is_no_match(browser, index_url, query):
    assert search_titles(browser, index_url, query) == []
