"""Parse patterns, which constrain the syntactic slots of a group's instances.

In `subj=[Human] obj=role|part prep_in=* clause=-`, the subject has the type Human, the object is
one of two words, there is a phrase with *in*, and there is no clause.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from lexgroup.util.errors import LexgroupError
from lexgroup.util.text import (
    collapse_whitespace,
    find_close_matches,
    format_did_you_mean,
    format_list,
)

FILLED, EMPTY = "*", "-"
PARTICLE, PREPOSITION = "prt", "prep_"
MAX_PATTERN_LENGTH = 2000  # characters
# In the order that they are written. Each preposition has a slot of its own.
SLOTS = ("voice", "subj", PARTICLE, "iobj", "obj", "pred", "adj", PREPOSITION, "clause", "adv")
CHOICES = {"voice": ("active", "passive"), "clause": ("to", "ing", "bare", "finite")}
_NOUN_SLOTS = ("subj", "iobj", "obj", "pred", PREPOSITION)
_SLOT_ALIASES = {"subject": "subj", "object": "obj", "particle": PARTICLE, "adjective": "adj"}

_CONDITION = re.compile(r"(?:\[+[^\[\]=]*\]+|[^\s,;])+")
_VALUE = re.compile(r"\[\[?(?P<types>[^\[\]=]+)\]\]?(?=\||$)|(?P<word>\w[\w.'/&-]*)(?=\||$)")
_TYPE_NAME = re.compile(r"\w[\w -]*")


class PatternError(LexgroupError):
    """A pattern is invalid."""


class Condition(NamedTuple):
    """A constraint that `slot` match one of `values`: `[Type]`, a word, `FILLED` or `EMPTY`."""

    slot: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.slot}={'|'.join(self.values)}"


class Pattern(NamedTuple):
    """A conjunction of conditions, with at most one for each slot."""

    conditions: tuple[Condition, ...]

    @classmethod
    def from_conditions(cls, conditions: Iterable[Condition]) -> "Pattern":
        ordered = sorted(conditions, key=lambda c: (SLOTS.index(_get_slot_family(c.slot)), c.slot))
        return cls(tuple(ordered))

    @property
    def canonical_form(self) -> frozenset[tuple[str, frozenset[str]]]:
        """A hashable form that is independent of spelling and order."""
        return frozenset(
            (s, frozenset(map(normalize_slot_value, values))) for s, values in self.conditions
        )

    @property
    def types(self) -> list[str]:
        return [v[1:-1] for _, values in self.conditions for v in values if is_type(v)]

    def __str__(self) -> str:
        return " ".join(map(str, self.conditions))


def is_type(value: str) -> bool:
    return value.startswith("[")


def is_word(value: str) -> bool:
    """Return whether `value` is valid as a literal word in a pattern."""
    return not is_type(value) and bool(_VALUE.fullmatch(value))


def is_type_name(name: str) -> bool:
    return bool(_TYPE_NAME.fullmatch(name))


def is_noun_slot(slot: str) -> bool:
    return _get_slot_family(slot) in _NOUN_SLOTS


@lru_cache(maxsize=4096)
def normalize_slot_value(value: str) -> str:
    """Normalize a type name, so that `[Body Part]`, `[body_part]` and `[BodyPart]` are equal."""
    return re.sub(r"[ _-]", "", value.casefold()) if is_type(value) else value


@lru_cache(maxsize=4096)
def parse_pattern(text: str) -> Pattern:
    """Parse `text`, ignoring letter case and spacing. Type names are not checked."""
    if len(text) > MAX_PATTERN_LENGTH:
        raise PatternError(f"A pattern has at most {MAX_PATTERN_LENGTH:,} characters.")
    compact_text = re.sub(
        r" ?([=|]) ?(?![^ =]+ ?=)", r"\1", collapse_whitespace(text).replace("’", "'")
    )
    conditions: dict[str, Condition] = {}
    for raw_condition in _CONDITION.findall(compact_text):
        name, equals, values = raw_condition.partition("=")
        slot = _parse_slot(name)
        if slot in conditions:
            raise PatternError(f"{slot} is named twice. Put | between the things that it may hold.")
        parsed_values = _parse_values(slot, values if equals else FILLED)
        conditions[slot] = Condition(slot, tuple(dict.fromkeys(parsed_values)))
    if not conditions:
        raise PatternError("A pattern needs a condition, such as obj=[Human].")
    return Pattern.from_conditions(conditions.values())


def _get_slot_family(slot: str) -> str:
    return PREPOSITION if slot.startswith(PREPOSITION) else slot


def _parse_slot(raw_slot: str) -> str:
    slot = _SLOT_ALIASES.get(raw_slot.lower(), raw_slot.lower())
    if _get_slot_family(slot) in SLOTS and is_word(slot) and slot != PREPOSITION:
        return slot
    names = [f"{name}to" if name == PREPOSITION else name for name in SLOTS]
    advice = format_did_you_mean(find_close_matches(slot, names))
    advice = advice or f" The slots are {format_list(names)}."
    raise PatternError(f"There is no slot called “{raw_slot}”.{advice}")


def _parse_values(slot: str, raw_values: str) -> Iterator[str]:
    if raw_values in (FILLED, EMPTY) and slot != "voice":
        yield raw_values
        return
    matches = list(_VALUE.finditer(raw_values))
    choices = CHOICES.get(slot, ())
    if choices and not set(raw_values.lower().split("|")).issubset(choices):
        raise PatternError(f"{slot} is {format_list(choices, 'or')}, and not “{raw_values}”.")
    if not matches or "|".join(match[0] for match in matches) != raw_values:
        raise PatternError(
            f"“{slot}={raw_values}” needs a [Type] or a word after the =, or * or -."
        )
    for match in matches:
        if match["word"]:
            yield match["word"].lower()
        elif is_noun_slot(slot):
            yield from (f"[{name.strip()}]" for name in match["types"].split("|"))
        else:
            raise PatternError(f"{slot} holds no noun, so it takes a word or *, and no type.")
