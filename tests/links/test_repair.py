import pytest

from lexgroup.links import find_successor, has_lemma, repair_link, repair_links, review_link
from lexgroup.model import Final, Group, Link, LinkFile
from tests.benchmarks.link_quality import find_stale_links, read_linked_groups

ADD = Final(entry="add-v", wordnet="3.0", groups=[Group(id="1", senses=["add%2:30:00::"])])


def make_link(target, resource="propbank", **fields):
    return Link(group="1", resource=resource, target=target, source="imported", **fields)


@pytest.mark.parametrize(
    ("resource", "old", "words", "new"),
    [
        ("propbank", "add.04", "add-v", "add_up.04"),
        ("propbank", "drop.03", "drop-v drop_off-v", "drop_off.03"),
        ("propbank", "Knit.03", "knit-v", "knit.03"),
        ("propbank", "practise.01", "practise-v", "practice.01"),
        ("propbank", "leave.01", "leave-v", ""),
        ("propbank", "add.04", "call-v", ""),
        ("verbnet", "judgement-33", "blame-v", "judgment-33.1"),
        ("verbnet", "judgement-33", "praise-v", "judgment-33.1-1"),
        ("verbnet", "force-59", "entice-v", "lure-59.3"),
        ("verbnet", "forbid-67", "ban-v", "forbid-64.4-1"),
        ("verbnet", "occurrence-48.3.1", "happen-v", "occur-48.3-1"),
        ("verbnet", "dressing_well-41.3.2", "dress-v", ""),
        ("verbnet", "judgement-33", "leave-v", ""),
        ("framenet", "Sign_agreemen", "sign-v", "Sign_agreement"),
        ("framenet", "Prohibiting", "outlaw-v", "Prohibiting_or_licensing"),
        ("framenet", "Inchoative_attaching", "stick-v", ""),
        ("framenet", "Experiencer_subj", "enjoy-v", ""),
        ("framenet", "Sign_agreemen", "leave-v", ""),
        ("framenet", "NM", "leave-v", ""),
    ],
)
def test_stale_ids_resolve_to_successors(newest_resources, resource, old, words, new):
    entry, *phrases = words.split()
    assert (
        find_successor(newest_resources.get_target_index(resource), old, entry, phrases).target
        == new
    )


def test_newer_ids_resolve_in_propbank_1(resources):
    result = find_successor(resources.propbank, "leave_out.03", "leave-v", ["leave_out-v"])
    assert result.target == "leave.03"


def test_a_repair_keeps_the_old_id_and_the_decision(newest_resources):
    repaired = repair_link(make_link("add.04", status="accepted"), newest_resources, "add-v")
    assert repaired == make_link("add_up.04", status="accepted", formerly=["add.04"])
    assert repair_link(repaired, newest_resources, "add-v") is repaired


def test_a_link_with_no_certain_successor_is_unresolved_until_one_appears(
    resources, newest_resources
):
    unresolved = repair_link(make_link("leave.11"), resources, "leave-v")
    assert (unresolved.status, set(unresolved.candidates) >= {"leave.01"}) == ("unresolved", True)
    assert repair_link(unresolved, newest_resources, "leave-v") == make_link("leave.11")


def test_a_candidate_lists_the_lemma_or_shares_a_word_with_the_old_id(newest_resources):
    verbnet = newest_resources.get_target_index("verbnet")
    assert "judgment-33.1-1" in find_successor(verbnet, "judgement-33.1-1", "approve-v").candidates
    assert set(find_successor(verbnet, "order-60-1", "ask-v").candidates) == set(
        verbnet.get_entry_target_ids("ask-v")
    )


def test_a_rejection_is_never_undone(resources):
    rejected = make_link("leave.99", status="rejected")
    assert repair_link(rejected, resources, "leave-v") == rejected


def test_links_repaired_to_one_target_are_merged(newest_resources):
    links = [
        make_link("add_up.04", note="One."),
        make_link("add.04", status="rejected", note="Two."),
    ]
    mapping = LinkFile(entry="add-v", wordnet="3.0", links=links)
    (only,) = repair_links(mapping, ADD, newest_resources).links
    assert (only.status, only.formerly, only.note) == ("rejected", ("add.04",), "Two.\nOne.")


def test_accepting_a_candidate_resolves_the_link(resources):
    stale = repair_link(make_link("add.99", note="Mine."), resources, "add-v")
    mapping = LinkFile(entry="add-v", wordnet="3.0", links=[stale])
    mapping, accepted = review_link(mapping, ADD, resources, "1", "add.02", "accepted")
    assert mapping.links == (accepted,)
    assert (accepted.formerly, accepted.note, accepted.candidates) == (("add.99",), "Mine.", ())


def test_three_quarters_of_ontonotes_stale_links_are_repaired(newest_resources, test_data):
    groups = list(read_linked_groups(test_data / "ontonotes", newest_resources.wordnet))
    stale = find_stale_links(groups, newest_resources)
    repairs = [(resource, group, result) for resource, group, _, result in stale if result.target]
    assert len(repairs) >= 0.75 * len(stale) > 900
    for resource, group, result in repairs:
        index = newest_resources.get_target_index(resource)
        assert has_lemma(index, result.target, group.entry, group.words)
