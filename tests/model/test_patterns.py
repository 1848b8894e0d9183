import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgroup.model.patterns import Condition, Pattern, PatternError, parse_pattern
from lexgroup.model.types import BUILT_IN_TYPES, SemanticType, merge_types, resolve_types

CANONICAL_PATTERN = "subj=[Human] obj=[Human]|[BodyPart] prep_to=*"


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL_PATTERN,
        "prep_to, OBJ = [human] | [body part]; subject=[[Human]]",
        "\tsubj=[ HUMAN ]\r\nobj=[Human | body_part]\u00a0Prep_To=* ",
    ],
)
def test_parser_ignores_case_spacing_and_order(text):
    pattern = parse_pattern(text)
    assert pattern.canonical_form == parse_pattern(CANONICAL_PATTERN).canonical_form
    assert str(resolve_types(pattern, BUILT_IN_TYPES)) == CANONICAL_PATTERN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "needs a condition"),
        ("subjj=[Human]", "Did you mean subj"),
        ("[Human] calls [Human]", "The slots are"),
        ("prep_=x", "no slot"),
        ("obj=", "after the ="),
        ("subj= obj=role", "“subj=” needs"),
        ("obj=[Human", "after the ="),
        ("obj=[]", "after the ="),
        ("obj=role|", "after the ="),
        ("obj=role|*", "after the ="),
        ("obj=role obj=part", "named twice"),
        ("clause=maybe", "to, ing, bare or finite"),
        ("voice=*", "active or passive"),
        ("prt=[Human]", "holds no noun"),
        ("obj=[Humna]", "Did you mean Human"),
        ("obj=" + "[" * 5000, "at most"),
    ],
)
def test_error_names_the_cause(text, message):
    with pytest.raises(PatternError, match=message):
        resolve_types(parse_pattern(text), BUILT_IN_TYPES)


VALUES = st.sampled_from(["[Human]", "[Body Part]", "role", "o.k.", "one's_way", "crème", "1990"])
SLOT_VALUES = st.sampled_from([("*",), ("-",)]) | st.lists(VALUES, min_size=1, unique=True).map(
    tuple
)


@given(
    st.dictionaries(st.sampled_from(["subj", "obj", "pred", "prep_to"]), SLOT_VALUES, min_size=1)
)
def test_pattern_round_trips(slots):
    pattern = Pattern.from_conditions(map(Condition._make, slots.items()))
    assert parse_pattern(str(pattern)) == pattern


@given(st.lists(st.sampled_from(["obj", "subj", "clause", "to", "x", *"=[]|*- ,"])).map("".join))
def test_any_text_is_rejected_or_round_trips(text):
    try:
        pattern = parse_pattern(text)
    except PatternError:
        return
    assert parse_pattern(str(pattern)) == pattern


def test_project_type_overrides_built_in_type_in_any_spelling():
    types = merge_types({"body part": SemanticType(words=("elbow",))})
    assert len(types) == len(BUILT_IN_TYPES)
    assert str(resolve_types(parse_pattern("obj=[BodyPart]"), types)) == "obj=[body part]"
