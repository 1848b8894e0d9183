"""An instance's slots and their fillers, in the form that patterns are matched against."""

from collections.abc import Mapping
from typing import NamedTuple

from lexgroup.corpus.parsing import Parse, extract_slots
from lexgroup.corpus.records import Instance
from lexgroup.model.patterns import EMPTY, FILLED, PARTICLE, Condition, Pattern, is_noun_slot
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex
from lexgroup.resources.records import WordNetSense

_WORD_COUNT_BEFORE, _WORD_COUNT_AFTER = 6, 9


class SlotValue(NamedTuple):
    word: str  # the surface form
    value: str  # the value in a pattern: a lemma, or the form of a clause
    types: Mapping[str, tuple[WordNetSense, ...]] = {}
    is_function_word: bool = False

    def matches_value(self, value: str) -> bool:
        return value in (FILLED, self.value, self.word.lower()) or value in self.types


class SlotFrame(NamedTuple):
    instance: Instance
    slots: Mapping[str, list[SlotValue]]
    # A phrasal verb is a different lexeme, so only a pattern with a particle can match it.
    is_phrasal: bool

    def matches_condition(self, condition: Condition) -> bool:
        slot_values = self.slots.get(condition.slot, ())
        if condition.values == (EMPTY,):
            return not (self.is_phrasal if condition.slot == PARTICLE else slot_values)
        return any(v.matches_value(value) for v in slot_values for value in condition.values)

    def matches(self, pattern: Pattern) -> bool:
        if self.is_phrasal and all(slot != PARTICLE for slot, _ in pattern.conditions):
            return False
        return all(map(self.matches_condition, pattern.conditions))

    def describe(self) -> str:
        """Return every slot's values and types in pattern syntax, except `voice=active`."""
        return "  ".join(
            f"{slot}={'|'.join([slot_value.value, *slot_value.types])}"
            for slot, slot_values in self.slots.items()
            for slot_value in slot_values
            if (slot, slot_value.value) != ("voice", "active")
        )


def build_frame(
    instance: Instance, parse: Parse, type_index: SemanticTypeIndex, *, marked: bool = True
) -> SlotFrame:
    """Return the frame of `instance`.

    Unless the corpus `marked` it, a phrase may be only a verb and a preposition, as in *live in
    Rome*.
    """
    verb_slots = extract_slots(parse, parse.find_word_index(instance.target[0]))
    slots = {"voice": [SlotValue("", "passive" if verb_slots.passive else "active")]}
    for filler in verb_slots.fillers:
        word, pos = parse.words[filler.index], parse.pos_tags[filler.index]
        slot_value = SlotValue("", filler.form) if filler.form else SlotValue(word, filler.lemma)
        if is_noun_slot(filler.slot):
            is_noun = pos in ("NOUN", "") or (pos == "PROPN" and not filler.entity)
            types = type_index.find_types(filler.lemma, filler.entity, is_noun)
            slot_value = SlotValue(word, filler.lemma, types, pos in ("PRON", "ADP"))
        slots.setdefault(filler.slot, []).append(slot_value)
    is_phrasal = PARTICLE in slots
    if particle := instance.phrase.partition("_")[2]:
        is_phrasal = is_phrasal or marked
        slots[PARTICLE] = [SlotValue(particle.replace("_", " "), particle)]
    if "_" in instance.entry:
        slots.pop(PARTICLE, None)
        is_phrasal = False
    return SlotFrame(instance, slots, is_phrasal)


def extract_excerpt(instance: Instance) -> tuple[str, str, str]:
    """Return the words before `instance`, its target word, and the words after it."""
    start, end = instance.target
    before, after = instance.text[:start].split(" "), instance.text[end:].split(" ")
    before[: -_WORD_COUNT_BEFORE - 1] = ["…"] * (len(before) > _WORD_COUNT_BEFORE + 1)
    after[_WORD_COUNT_AFTER + 1 :] = ["…"] * (len(after) > _WORD_COUNT_AFTER + 1)
    return " ".join(before), instance.word, " ".join(after)
