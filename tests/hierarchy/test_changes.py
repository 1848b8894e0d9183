from lexgroup import Hierarchy
from lexgroup.hierarchy.changes import diff_hierarchies
from lexgroup.hierarchy.records import Group, Resource, Retired
from tests.hierarchy.builds import (
    BUILD,
    CALL,
    make_roleset_link,
    make_sense_key,
    make_senses,
    replace_call_entry,
    replace_first_group,
)


def diff_builds(new, old=BUILD):
    return diff_hierarchies(Hierarchy(old), Hierarchy(new))


def list_change_kinds(new, old=BUILD):
    return [(change.kind, change.subject) for change in diff_builds(new, old)]


def test_order_is_no_change():
    assert diff_builds(replace_call_entry(groups=CALL.groups[::-1])) == []


def test_entries_added_and_removed():
    fewer = BUILD._replace(entries=BUILD.entries[:2])
    assert list_change_kinds(BUILD, fewer) == [("entry-added", "o.k.-v")]
    assert list_change_kinds(fewer) == [("entry-removed", "o.k.-v"), ("id-vanished", "o.k.-v.1.2")]


def test_a_split_with_its_id_retired():
    split = (
        Group("call-v.9", "a", (), make_senses(1)),
        Group("call-v.10", "b", (), make_senses(2, 6)),
    )
    retired = (*CALL.retired, Retired("call-v.1", "name", ("call-v.9", "call-v.10")))
    actual = diff_builds(replace_call_entry(groups=(*split, *CALL.groups[1:]), retired=retired))
    assert [(change.kind, change.subject, change.after) for change in actual] == [
        ("group-retired", "call-v.1", "call-v.9, call-v.10"),
        ("group-added", "call-v.9", "a"),
        ("group-added", "call-v.10", "b"),
        ("sense-moved", make_sense_key(1), "call-v.9"),
        ("sense-moved", make_sense_key(2), "call-v.10"),
        ("sense-added", make_sense_key(6), "call-v.10"),
    ]
    assert not any(change.breaks_ids for change in actual)


def test_vanished_and_reused_ids_are_reported():
    actual = diff_builds(
        replace_call_entry(groups=(*CALL.groups[1:], Group("call-v.8", "again")), retired=())
    )
    assert [(change.kind, change.subject) for change in actual if change.breaks_ids] == [
        ("id-vanished", "call-v.1"),
        ("id-vanished", "call-v.7"),
        ("id-reused", "call-v.8"),
    ]


def test_wording_links_and_resources():
    links = (
        make_roleset_link("call.01")._replace(status="unreviewed"),
        make_roleset_link("call.05"),
    )
    new = replace_first_group(label="dub", note="why", links=links)
    new = new._replace(resources=(Resource("wordnet", "3.1"), *BUILD.resources[1:]))
    assert [change.message for change in diff_builds(new)] == [
        "wordnet went from 3.0 to 3.1.",
        "call-v.1 was “name”, and is now “dub”.",
        "call-v.1 changed in: note.",
        "The link from call-v.1 to propbank:call.01 changed in: status.",
        "call-v.1 lost its link to framenet:Labeling.",
        "call-v.1 now links to propbank:call.05.",
    ]
