import pytest

from lexgroup.util.names import get_key_entry, is_phrase_of, normalize_entry_id
from lexgroup.util.text import escape_control_characters, format_count, format_list


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("call", "call-v"),
        ("CALL.v", "call-v"),
        (" Call  up ", "call_up-v"),
        ("bank-n", "bank-n"),
        ("o.k.", "o.k.-v"),
        ("air-drop", "air-drop-v"),
        ("pull one’s weight", "pull_one's_weight-v"),
    ],
)
def test_entry_id_spellings_are_normalized(text, entry):
    assert normalize_entry_id(text) == entry


def test_a_satellite_adjective_shares_the_adjective_entry():
    assert get_key_entry("fast%5:00:00:quick:01") == get_key_entry("fast%3:00:01::") == "fast-a"


def test_phrase_contains_its_lemma_as_a_word():
    assert is_phrase_of("call_off", "call")
    assert is_phrase_of("air-drop", "drop")
    assert not is_phrase_of("recall", "call")
    assert not is_phrase_of("call", "call")


def test_only_control_characters_are_escaped():
    assert escape_control_characters("\x1b[2Jé\r\n語") == "\\x1b[2Jé\\x0d\n語"


def test_counts_and_lists_read_as_english():
    assert (format_count(1, "sense"), format_count(2000, "pass", "passes")) == (
        "1 sense",
        "2,000 passes",
    )
    assert [format_list(x) for x in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
