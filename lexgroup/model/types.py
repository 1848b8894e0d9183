"""The semantic types that patterns refer to, including the built-in ones."""

from collections.abc import Mapping

from lexgroup.model.base import Model, Word
from lexgroup.model.patterns import Pattern, PatternError, normalize_slot_value
from lexgroup.util.text import find_close_matches, format_did_you_mean

# The labels that spaCy's English models give to names and numbers.
ENTITY_LABELS = (
    *("PERSON", "NORP", "ORG", "FAC", "GPE", "LOC", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"),
    *("LANGUAGE", "DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"),
)


class SemanticType(Model):
    """A type that a pattern can require of a slot."""

    # Sense keys of the nouns whose hyponyms have the type.
    hypernyms: tuple[Word, ...] = ()
    entities: tuple[str, ...] = ()
    words: tuple[Word, ...] = ()


class UnknownTypeError(PatternError):
    """A pattern names a type that the project lacks."""


def _create_type(hypernyms: str, entities: str = "", words: str = "") -> SemanticType:
    return SemanticType(
        hypernyms=tuple(f"{key}::" for key in hypernyms.split()),
        entities=tuple(entities.split()),
        words=tuple(words.split()),
    )


_REFLEXIVE_PRONOUNS = (
    "myself yourself himself herself itself oneself ourselves yourselves themselves"
)
_HUMAN_PRONOUNS = (
    "i me you he him she her we us who whom someone somebody anyone anybody everyone everybody "
    "nobody myself yourself himself herself oneself ourselves yourselves"
)

BUILT_IN_TYPES = {
    "Human": _create_type("person%1:03:00 people%1:14:00", "PERSON NORP", _HUMAN_PRONOUNS),
    "Institution": _create_type("social_group%1:14:00", "ORG"),
    "Self": _create_type("", words=_REFLEXIVE_PRONOUNS),
    "Animal": _create_type("animal%1:03:00"),
    "Plant": _create_type("plant%1:03:00 plant_part%1:20:00"),
    "BodyPart": _create_type("body_part%1:08:00"),
    "Food": _create_type("food%1:03:00 food%1:13:00"),
    "Substance": _create_type("matter%1:03:00"),
    "Artifact": _create_type("artifact%1:03:00", "PRODUCT FAC"),
    "Device": _create_type("device%1:06:00 implement%1:06:00 equipment%1:06:00"),
    "Instrument": _create_type("musical_instrument%1:06:00"),
    "Weapon": _create_type("weapon%1:06:00"),
    "Vehicle": _create_type("conveyance%1:06:00"),
    "Building": _create_type("structure%1:06:00", "FAC"),
    "Garment": _create_type("clothing%1:06:00 footwear%1:06:00"),
    "Location": _create_type(
        "location%1:03:00 geological_formation%1:17:00 body_of_water%1:17:00 way%1:06:00 "
        "structure%1:06:00",
        "GPE LOC FAC",
    ),
    "Physical": _create_type(
        "artifact%1:03:00 natural_object%1:03:00 matter%1:03:00 body_part%1:08:00 "
        "plant%1:03:00 plant_part%1:20:00",
        "PRODUCT FAC",
    ),
    "Communication": _create_type("communication%1:03:00", "WORK_OF_ART LAW LANGUAGE"),
    "Document": _create_type("written_communication%1:10:00 publication%1:10:00", "LAW"),
    "Music": _create_type("music%1:10:00"),
    "Performance": _create_type("show%1:10:00 show%1:10:03 dramatic_composition%1:10:00"),
    "Idea": _create_type("cognition%1:03:00"),
    "Emotion": _create_type("feeling%1:03:00"),
    "State": _create_type("state%1:03:00"),
    "Illness": _create_type("ill_health%1:26:00"),
    "Property": _create_type("quality%1:07:00 property%1:07:00 trait%1:07:00"),
    "Event": _create_type("event%1:03:00 process%1:03:00", "EVENT"),
    "Activity": _create_type("act%1:03:00"),
    "Game": _create_type("game%1:04:00 sport%1:04:00 contest%1:11:00"),
    "Money": _create_type(
        "possession%1:03:00 medium_of_exchange%1:21:00 monetary_unit%1:23:00", "MONEY"
    ),
    "Time": _create_type(
        "time_period%1:28:00 time_unit%1:28:00 point_in_time%1:28:00", "DATE TIME"
    ),
    "Quantity": _create_type(
        "definite_quantity%1:23:00 indefinite_quantity%1:23:00 magnitude%1:07:00",
        "QUANTITY PERCENT CARDINAL",
    ),
    "Abstract": _create_type(
        "cognition%1:03:00 attribute%1:03:00 relation%1:03:00 event%1:03:00 process%1:03:00 "
        "communication%1:03:00",
        "EVENT WORK_OF_ART LAW LANGUAGE",
    ),
}


def merge_types(project_types: Mapping[str, SemanticType]) -> dict[str, SemanticType]:
    """Return the built-in types and `project_types`, which replace any of the same name."""
    types_by_key = {
        normalize_slot_value(f"[{name}]"): (name, t)
        for name, t in (BUILT_IN_TYPES | dict(project_types)).items()
    }
    return dict(types_by_key.values())


def resolve_types(pattern: Pattern, types: Mapping[str, SemanticType]) -> Pattern:
    """Return `pattern` with its type names spelt as in `types`, or raise `UnknownTypeError`."""
    if all(name in types for name in pattern.types):
        return pattern
    spelling = {normalize_slot_value(f"[{name}]"): f"[{name}]" for name in types}
    for name in pattern.types:
        if normalize_slot_value(f"[{name}]") not in spelling:
            suggestion = format_did_you_mean(find_close_matches(name.title(), types))
            raise UnknownTypeError(f"There is no type called “{name}”.{suggestion}")
    return Pattern.from_conditions(
        condition._replace(
            values=tuple(spelling.get(normalize_slot_value(v), v) for v in condition.values)
        )
        for condition in pattern.conditions
    )
