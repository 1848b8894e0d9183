import pytest

from lexgroup.nlp.suggest.stemming import stem_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Develops, developed, developing: development", {"develop"}),
        ("carry carries carried", {"car"}),
        ("stop stopped stopping", {"stop"}),
        ("sing a thing 42", {"sing", "thing"}),
    ],
)
def test_inflected_and_derived_forms_share_a_stem(text, expected):
    assert stem_text(text) == expected
