import pytest

from lexgroup.store.comments import can_have_comments, find_comments


@pytest.mark.parametrize(
    ("row", "has_comment"),
    [
        ('"call_off%2:41:00::",  #: call_off#1 cancel', False),
        ('["call%2:32:02::", "call_off%2:41:00::"],  #: 1, call_off#1', False),
        ('"call_off%2:41:00::",  #: call_off#1 cancel #2 is close', True),
        ('"call_off%2:41:00::",  #: call_off#1 cancel#why?', True),
        ('"call%2:32:02::",#1', True),
        ("  #: on a line of its own", True),
    ],
)
def test_fast_check_agrees_with_find_comments(row, has_comment):
    text = f"senses = [\n  {row}\n]\n"
    assert can_have_comments(text) == bool(list(find_comments(text))) == has_comment
