import pytest


@pytest.fixture
def semcor(resources):
    return resources.semcor


def test_instance_spans_the_tokens_of_its_phrase(semcor):
    sentence, start, end, keys = semcor.get_entry_instances("take_place-v")[0]
    assert (sentence.document, sentence.number, keys) == ("br-a01", 1, ("take_place%2:30:00::",))
    assert sentence.tokens[start:end] == ("took", "place")
    assert sentence.tags[start:] == ("VB", "VB", ".")


def test_counts_match_instances(semcor):
    counts = semcor.count_instances("call-v")
    assert counts["call%2:32:02::"] == 91
    assert counts == {key: len(semcor.uses(key)) for key in counts}
    assert semcor.uses("call%2:32:02::", limit=2) == semcor.uses("call%2:32:02::")[:2]


def test_context_stays_in_the_document(semcor):
    before, after = semcor.get_context(semcor.get_entry_instances("take_place-v")[0].sentence, 2)
    assert (before, [sentence.number for sentence in after]) == ((), [2, 3])


def test_every_key_that_is_kept_is_in_wordnet(semcor, resources):
    keys = [key for (key,) in semcor.query_rows("SELECT DISTINCT key FROM tag")]
    assert len(keys) > 30_000
    assert [key for key in keys if resources.wordnet.get_sense_number(key) is None] == []


def test_stale_and_double_tags_are_counted(semcor):
    assert [defect.message for defect in semcor.list_defects()[:2]] == [
        "verb tags left out because WordNet 3.0 lacks their keys: 1,508",
        "verb tokens tagged with two or more senses: 253",
    ]


def test_instance_is_returned_once_with_all_keys(semcor, resources):
    uses = [
        use
        for verb in resources.wordnet.list_entry_summaries("v")
        for use in semcor.get_entry_instances(verb.id)
    ]
    assert len({(use.sentence[:2], use.start) for use in uses}) == len(uses) > 80_000
    # In the other 17 tokens with several senses, one of the two is stale.
    assert sum(len(use.keys) > 1 for use in uses) == 253 - 17
