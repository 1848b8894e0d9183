import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgroup.model import Final, Group, edits
from lexgroup.model.group_ids import NEW_ID, amend_final
from lexgroup.util.errors import WorkflowError


def make_final(partition):
    """Each letter is a sense: "ab c" is two groups."""
    groups = [Group(id=str(n), senses=tuple(block)) for n, block in enumerate(partition.split(), 1)]
    return Final(entry="go-v", wordnet="3.0", groups=groups)


def apply_partition(previous, partition, **options):
    return amend_final(previous, make_final(partition), "c", "because", **options)


def get_ids_by_senses(grouping):
    return {"".join(group.senses): group.id for group in grouping.groups}


def test_group_keeps_id_with_majority_overlap():
    after = apply_partition(make_final("abc de"), "de c ab")
    assert get_ids_by_senses(after) == {"de": "2", "c": "3", "ab": "1"}
    assert after.retired == ()


def test_an_even_split_or_merge_retires_the_ids():
    split = apply_partition(make_final("ab c"), "a b c")
    assert get_ids_by_senses(split) == {"a": "3", "b": "4", "c": "2"}
    assert split.resolve_successors("1") == ("3", "4")
    rejoined = apply_partition(split, "ab c")
    assert get_ids_by_senses(rejoined) == {"ab": "5", "c": "2"}
    assert rejoined.resolve_successors("1") == rejoined.resolve_successors("3") == ("5",)


def test_id_can_be_overridden():
    after = apply_partition(make_final("ab c"), "a b c", overrides={"2": "1", "3": NEW_ID})
    assert get_ids_by_senses(after) == {"a": "3", "b": "1", "c": "4"}
    assert after.resolve_successors("2") == ("4",)
    with pytest.raises(WorkflowError, match="id 2"):
        apply_partition(after, "a b c", overrides={"1": "2"})


def test_only_a_change_of_partition_needs_a_reason():
    before = make_final("ab c")
    assert amend_final(before, edits.update_group(before, "1", label="x"), "c").amendments == ()
    with pytest.raises(WorkflowError, match="reason"):
        amend_final(before, make_final("abc"), "c")
    (amendment,) = apply_partition(before, "a b c").amendments
    assert (amendment.before, amendment.after) == ((("a", "b"),), (("a",), ("b",)))
    assert (amendment.author, amendment.reason) == ("c", "because")


def test_senseless_group_keeps_id_when_relabelled():
    before = edits.new_group(make_final("ab"), label="build on land")
    after = amend_final(before, edits.update_group(before, "2", label="develop land"), "c")
    assert (after.group("2").label, after.retired) == ("develop land", ())


@given(st.lists(st.lists(st.integers(0, 3), min_size=6, max_size=6), min_size=1, max_size=6))
def test_no_id_is_used_twice_and_every_old_id_resolves(history):
    current, seen = make_final("abcdef"), {"1"}
    for labels in history:
        blocks = [
            "".join(s for s, p in zip("abcdef", labels, strict=True) if p == n) for n in range(4)
        ]
        current = apply_partition(current, " ".join(blocks))
        live, retired = [g.id for g in current.groups], [r.id for r in current.retired]
        seen |= set(live)
        assert sorted(live + retired) == sorted(seen)
        assert all(current.resolve_successors(old) for old in seen)
