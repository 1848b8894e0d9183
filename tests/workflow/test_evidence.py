import pytest

from lexgroup.resources import Resources
from lexgroup.workflow.evidence import SenseEvidence
from lexgroup.workflow.evidence_contrast import (
    ORDERS,
    compare_senses,
    get_section_heading,
    get_sense_sort_key,
)

NAME, SHOUT = "call%2:32:02::", "call%2:32:09::"


@pytest.fixture
def evidence(resources):
    return SenseEvidence(resources, "call-v")


def test_a_sense_reaches_only_its_own_class_and_roleset(evidence):
    assert evidence.list_reached_ids(NAME, "verbnet") == ("dub-29.3",)
    assert evidence.list_reached_ids(NAME, "propbank") == ("call.01",)
    assert len(evidence.get_sense_targets(NAME)["propbank"]) > 1


def test_quotation_marks_the_verb_and_is_detokenized(evidence):
    assert ("They ", "called", " her Mollie the Mutton, and laughed.") in evidence.list_quotations(
        NAME
    )


def test_missing_resource_is_reported_and_not_downloaded(monkeypatch):
    monkeypatch.setenv("LEXGROUP_SOURCES", "none")
    evidence = SenseEvidence(Resources({"verbnet": "9.9"}), "call-v")
    assert evidence.missing == {"VerbNet": "not installed"}
    assert evidence.list_reached_ids(NAME, "verbnet") == ()


def test_contrast_lists_shared_values(evidence):
    contrasts = {item.facet: item for item in compare_senses(evidence, [NAME], [NAME, SHOUT])}
    assert contrasts["Lexicographer file"].shared == ["communication"]
    assert contrasts["Lexicographer file"].right["communication"] == 2
    assert contrasts["Synonyms"].shared == ["name"]


@pytest.mark.parametrize("order", ORDERS)
def test_sections_are_contiguous_in_every_order(evidence, order):
    keys = sorted(
        evidence.wordnet.get_sense_keys("call-v"),
        key=lambda key: get_sense_sort_key(evidence, order, key),
    )
    headings = [get_section_heading(evidence, order, key) for key in keys]
    assert headings == sorted(headings, key=headings.index)


def test_frequency_order_interleaves_phrasal_senses(evidence):
    keys = [
        *evidence.wordnet.get_sense_keys("call-v"),
        *(s.key for s in evidence.list_phrasal_senses()),
    ]
    keys.sort(key=lambda key: get_sense_sort_key(evidence, "frequency", key))
    counts = [evidence.sense(key).tag_count for key in keys]
    assert counts == sorted(counts, reverse=True)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("hold-v", "Somebody holds something"),
        ("have-v", "Somebody has something"),
        ("carry-v", "Somebody carries something"),
        ("pass-v", "Somebody passes something"),
        ("go-v", "Somebody goes PP"),
        ("call_up-v", "Somebody calls up somebody"),
        ("drizzle-v", "It is drizzling"),
        ("run-v", "Something is running PP"),
    ],
)
def test_frames_contain_the_inflected_verb(resources, entry, expected):
    evidence = SenseEvidence(resources, entry)
    assert any(expected in evidence.frames(key) for key in evidence.wordnet.get_sense_keys(entry))


@pytest.mark.parametrize(
    ("entry", "relation", "expected"),
    [
        ("open-v", "antonym", "close"),
        ("open-v", "derivation", "opener (noun)"),
        ("wet-a", "similar", "bedewed"),
    ],
)
def test_related_words_follow_wordnet_pointers(resources, entry, relation, expected):
    key = resources.wordnet.get_sense_keys(entry)[0]
    assert expected in SenseEvidence(resources, entry).list_related_words(key, relation)


def test_all_quotations_are_not_limited(resources, evidence):
    assert len(evidence.list_all_quotations(NAME)) == len(resources.semcor.uses(NAME)) > 24
