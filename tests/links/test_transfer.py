from hypothesis import given
from hypothesis import strategies as st

from lexgroup.links import transfer_links
from lexgroup.model import Final, Group, Link, LinkFile
from lexgroup.model.group_ids import build_next_final


def build_final(partition):
    blocks = [list(block) for block in partition.split()]
    groups = [Group(id=str(n), senses=block) for n, block in enumerate(blocks, 1)]
    return Final(entry="zip-v", wordnet="3.0", groups=groups)


def build_regrouped_final(before, after):
    return build_next_final(build_final(before), build_final(after), {})


def build_link_file(*links):
    return LinkFile(entry="zip-v", wordnet="3.0", links=links)


def make_link(group, senses="", status="accepted", target="zip.01", source="derived"):
    fields = {"source": source, "status": status, "senses": list(senses), "reviewer": "c"}
    return Link(group=group, resource="propbank", target=target, **fields)


def summarize_links(mapping):
    return [(x.group, "".join(x.senses), x.source, x.status) for x in mapping.links]


def test_split_transfers_accepted_link_to_both_groups_unreviewed():
    handed = transfer_links(build_link_file(make_link("1")), build_regrouped_final("ab c", "a b c"))
    assert summarize_links(handed) == [
        ("3", "", "manual", "unreviewed"),
        ("4", "", "manual", "unreviewed"),
    ]
    assert handed.links[0].note == "Accepted by c for group 1, before a regrouping."


def test_a_link_follows_a_sense_that_leaves_its_group():
    handed = transfer_links(
        build_link_file(make_link("1", "abc")), build_regrouped_final("abc de", "ab cde")
    )
    assert summarize_links(handed) == [
        ("1", "ab", "derived", "accepted"),
        ("2", "c", "manual", "unreviewed"),
    ]


def test_a_link_to_a_whole_group_follows_if_the_last_final_is_known():
    before, after = build_final("abc de"), build_regrouped_final("abc de", "ab cde")
    handed = transfer_links(build_link_file(make_link("1", source="imported")), after, before)
    assert summarize_links(handed) == [
        ("1", "", "imported", "accepted"),
        ("2", "c", "imported", "unreviewed"),
    ]
    assert transfer_links(handed, after, before) == handed


def test_rejection_persists_in_successors():
    handed = transfer_links(
        build_link_file(make_link("1", status="rejected")), build_regrouped_final("ab c", "a b c")
    )
    assert [x.status for x in handed.links] == ["rejected", "rejected"]


def test_conflicting_decisions_become_unreviewed_with_both_noted():
    mapping = build_link_file(make_link("1", "a", "rejected"), make_link("2", "b"))
    (merged,) = transfer_links(mapping, build_regrouped_final("a b", "ab")).links
    assert (merged.status, merged.senses) == ("unreviewed", ("b",))
    assert "Rejected by c for group 1" in merged.note
    assert "Accepted by c for group 2" in merged.note


def test_existing_decision_overrides_transferred_one():
    mapping = build_link_file(make_link("1", "ab", "rejected"), make_link("2", "c"))
    (merged,) = transfer_links(mapping, build_regrouped_final("ab c", "abc")).links
    assert (merged.group, merged.status) == ("1", "rejected")
    assert "Accepted by c for group 2" in merged.note


def test_orphaned_decision_is_kept_but_not_compiled():
    (kept,) = transfer_links(
        build_link_file(make_link("2", "c")), build_regrouped_final("ab c", "ab")
    ).links
    assert (kept.group, kept.is_live) == ("2", False)
    assert "Accepted by c" in kept.note


def test_a_sense_that_leaves_the_final_leaves_its_links():
    mapping = build_link_file(make_link("1", "abc"), make_link("1", "c", target="zip_up.02"))
    assert summarize_links(transfer_links(mapping, build_regrouped_final("abc", "ab"))) == [
        ("1", "ab", "derived", "accepted"),
        ("1", "c", "derived", "rejected"),
    ]


def test_an_unchanged_final_changes_no_link():
    mapping = build_link_file(
        make_link("1"), make_link("1", "a", target="zip.02"), make_link("2", status="rejected")
    )
    assert transfer_links(mapping, build_final("ab c"), build_final("ab c")) == mapping


partitions = st.lists(st.integers(0, 3), min_size=6, max_size=6).map(
    lambda labels: " ".join(
        "".join(s for s, label in zip("abcdef", labels, strict=True) if label == n)
        for n in range(4)
    )
)


@given(partitions, partitions, st.lists(st.sampled_from(["accepted", "rejected"]), min_size=4))
def test_transfer_preserves_decisions_and_is_idempotent(before, after, statuses):
    groups, final = build_final(before).groups, build_regrouped_final(before, after)
    links = [
        make_link(group.id, group.senses, status, f"zip.0{group.id}")
        for group, status in zip(groups, statuses, strict=False)
    ]
    handed = transfer_links(build_link_file(*links), final)

    def list_sense_links(links):
        return {(key, x.target, x.is_live) for x in links for key in x.senses}

    assert list_sense_links(handed.links) == list_sense_links(links)
    assert all(set(x.senses) <= set(final.group(x.group).senses) for x in handed.links)
    assert transfer_links(handed, final) == handed
