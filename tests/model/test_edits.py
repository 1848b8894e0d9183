import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgroup.model import Criterion, Example, Group, Pass, edits
from lexgroup.util.errors import NotFoundError, WorkflowError

A, B, C, D = SENSES = tuple(f"go%2:38:0{n}::" for n in range(4))
PHRASAL = "go_on%2:42:00::"


def make_draft(*groups, ungrouped=()):
    return Pass(entry="go-v", wordnet="3.0", grouper="a", groups=groups, ungrouped=ungrouped)


def make_motion_criteria(*separates):
    return (Criterion(kind="event-type", value="motion", separates=separates),)


def test_new_group_moves_grouped_and_ungrouped_senses():
    before = make_draft(Group(id="1", senses=(A, B)), ungrouped=(C, D))
    after = edits.new_group(before, [B, C], "leave")
    assert after.blocks() == ((A,), (B, C), (D,))
    assert after.group("2").label == "leave"
    assert before.blocks() == ((A, B), (C,), (D,))


def test_emptied_group_is_deleted_only_if_blank():
    before = make_draft(
        Group(id="1", senses=(A,), criteria=make_motion_criteria("2", "3")),
        Group(id="2", senses=(B,)),
        Group(id="3", senses=(C,), note="keep me"),
    )
    after = edits.move(before, [B, C], "1")
    assert [group.id for group in after.groups] == ["1", "3"]
    assert after.group("1").criteria == make_motion_criteria("3")


def test_merge_combines_all_fields():
    before = make_draft(
        Group(
            id="1",
            label="move",
            senses=(A,),
            also=(B,),
            criteria=make_motion_criteria("2"),
            note="one",
        ),
        Group(
            id="2",
            label="travel",
            senses=(B,),
            criteria=(Criterion(kind="event-type", value="Motion", separates=("3",)),),
            examples=(Example(text="Go far."),),
            translations={"de": ("fahren",)},
            note="two",
        ),
        Group(id="3", senses=(C,), criteria=make_motion_criteria("2")),
    )
    merged, other = edits.merge(before, "1", ["2"]).groups
    assert (merged.senses, merged.also, merged.label) == ((A, B), (), "move")
    assert merged.criteria == make_motion_criteria("3")
    assert merged.note == "one\n\ntwo\n\nMerged with: travel"
    assert (merged.examples[0].text, merged.translations) == ("Go far.", {"de": ("fahren",)})
    assert other.criteria == make_motion_criteria("1")


def test_delete_group_ungroups_its_senses():
    before = make_draft(
        Group(id="1", senses=(A,), criteria=make_motion_criteria("2")), Group(id="2", senses=(B, C))
    )
    after = edits.delete_group(before, "2")
    assert after.ungrouped == (B, C)
    assert after.groups == (Group(id="1", senses=(A,), criteria=make_motion_criteria()),)


def test_only_phrasal_senses_can_be_excluded():
    included = edits.take_in(make_draft(Group(id="1", senses=(A,))), [A, PHRASAL])
    assert included.ungrouped == (PHRASAL,)
    assert edits.leave_out(included, [PHRASAL]).senses() == (A,)
    with pytest.raises(WorkflowError):
        edits.leave_out(included, [A])


def test_unknown_group_error_lists_existing_ids():
    with pytest.raises(NotFoundError, match=r"no group 7\. Its groups are: 1\."):
        edits.move(make_draft(Group(id="1", senses=(A,))), [A], "7")


@given(st.data())
def test_edits_preserve_senses_and_unique_ids(data):
    grouping = make_draft(ungrouped=SENSES)
    for _ in range(12):
        senses = data.draw(st.lists(st.sampled_from(SENSES), min_size=1, unique=True))
        choices = [edits.new_group(grouping, senses), edits.unplace(grouping, senses)]
        if grouping.groups:
            target_id, other_id = (data.draw(st.sampled_from(grouping.groups)).id for _ in range(2))
            choices += [
                edits.move(grouping, senses, target_id),
                edits.merge(grouping, target_id, [other_id]),
                edits.delete_group(grouping, target_id),
                edits.reorder(grouping, target_id, data.draw(st.integers(-3, 3))),
            ]
        grouping = data.draw(st.sampled_from(choices))
        assert sorted(grouping.senses()) == list(SENSES)
        assert len({group.id for group in grouping.groups}) == len(grouping.groups)
