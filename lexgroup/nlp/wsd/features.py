"""Sparse features of an instance, after Palmer, Dang and Fellbaum (2007).

A feature name starts with a letter for its knowledge source (Agirre and Martinez, 2001), as in
`h:obj=film`. Saved models store these names, so the meaning of a name must never change.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from lexgroup.corpus.parsing import ROOT, Filler, Parse, extract_slots
from lexgroup.corpus.records import Instance
from lexgroup.nlp.wsd.hypernym_index import HypernymIndex
from lexgroup.nlp.wsd.words import list_stems

Neighbours = Mapping[str, Sequence[str]]

_N_GRAMS = ((-2, -2), (-1, -1), (0, 0), (1, 1), (2, 2), (-2, -1), (-1, 1), (1, 2), (-2, 0), (0, 2))
_CORE_SLOTS = ("subj", "obj", "iobj", "clause", "adj", "pred", "prt")
_NOUN_SLOTS = ("subj", "obj", "iobj", "pred", "prep")
_DIGITS = re.compile(r"\d+")
_WINDOW_SIZE = 4


class FeatureKind(StrEnum):
    COLLOCATION = "c"
    SYNTAX = "s"
    HEAD = "h"
    PREFERENCE = "p"
    NEIGHBOUR = "n"
    TOPIC = "t"


def extract_topic_features(instance: Instance, *, keep_stop_words: bool = False) -> list[str]:
    """Return bag-of-words features of the context of `instance`. No parse is needed."""
    start, end = instance.target
    context = f"{instance.before} {instance.text[:start]} {instance.text[end:]} {instance.after}"
    return extract_bag_of_words(context, keep_stop_words=keep_stop_words)


def extract_bag_of_words(text: str, *, keep_stop_words: bool) -> list[str]:
    return [f"t:{word}" for word in list_stems(text, keep_stop_words=keep_stop_words)]


def extract_instance_features(
    instance: Instance, parse: Parse, hypernyms: HypernymIndex, neighbours: Neighbours
) -> list[str]:
    features = extract_topic_features(instance)
    if parse.words:
        target = parse.find_word_index(instance.target[0])
        features += _extract_collocations(parse, target)
        features += _extract_head_features(parse, target)
        if instance.entry.endswith("-v"):
            features += _extract_verb_features(parse, target, hypernyms, neighbours)
        else:
            features += _extract_modifier_features(parse, target, hypernyms)
    return list(dict.fromkeys(features))


def _extract_collocations(parse: Parse, target: int) -> Iterator[str]:
    window = range(target - 2, target + 3)
    valid = range(len(parse.words))
    words = [_DIGITS.sub("0", parse.words[i].lower()) if i in valid else "|" for i in window]
    tags = [parse.tags[i] or parse.pos_tags[i] if i in valid else "|" for i in window]
    for start, end in _N_GRAMS:
        span = slice(start + 2, end + 3)
        position = f"{start:+}" if start == end else f"{start:+}..{end:+}"
        yield f"c:word{position}={' '.join(words[span])}"
        yield f"c:tag{position}={' '.join(tags[span])}"
    for index in range(max(target - _WINDOW_SIZE, 0), min(target + _WINDOW_SIZE + 1, len(valid))):
        if index != target:
            yield f"c:{'before' if index < target else 'after'}={parse.lemmas[index]}"


def _extract_head_features(parse: Parse, target: int) -> Iterator[str]:
    yield f"s:role={parse.relations[target]}"
    if (head := parse.heads[target]) != ROOT:
        yield f"h:governor={parse.lemmas[head]}"


def _extract_verb_features(
    parse: Parse, target: int, hypernyms: HypernymIndex, neighbours: Neighbours
) -> Iterator[str]:
    passive, fillers = extract_slots(parse, target)
    present = {filler.slot for filler in fillers}
    yield f"s:voice={'passive' if passive else 'active'}"
    yield f"s:frame={' '.join(slot for slot in _CORE_SLOTS[1:] if slot in present) or 'bare'}"
    yield from (f"s:no {slot}" for slot in ("subj", "obj") if slot not in present)
    for filler in fillers:
        slot = filler.slot
        yield f"s:has {slot}"
        yield f"{'s' if slot == 'prt' else 'h'}:{slot}={filler.lemma}"
        if filler.form:
            yield f"s:clause={filler.form}"
        if slot.startswith("prep"):
            yield f"s:{slot} {'with' if 'obj' in present else 'without'} obj"
        if slot.startswith(_NOUN_SLOTS):
            yield from _extract_preferences(slot.partition("_")[0], filler, hypernyms)
        if slot == "obj":
            yield from (f"n:{verb}" for verb in neighbours.get(filler.lemma, ()))
            for child in parse.list_children(filler.index):
                yield f"h:obj with={parse.lemmas[child]}"


def _extract_modifier_features(
    parse: Parse, target: int, hypernyms: HypernymIndex
) -> Iterator[str]:
    """Yield features of the dependents and head of the noun, adjective or adverb at `target`."""
    related = [(parse.relations[child], child) for child in parse.list_children(target)]
    related += [("governor", parse.heads[target])] * (parse.heads[target] != ROOT)
    for relation, index in related:
        yield f"s:has {relation}"
        yield f"h:{relation}={parse.lemmas[index]}"
        if parse.pos_tags[index] in ("NOUN", "PROPN", "PRON"):
            filler = Filler(relation, index, parse.lemmas[index], parse.entities[index])
            yield from _extract_preferences(relation, filler, hypernyms)


def _extract_preferences(slot: str, filler: Filler, hypernyms: HypernymIndex) -> Iterator[str]:
    if filler.entity:
        yield f"p:{slot} is {filler.entity}"
    yield from (
        f"p:{slot} is {kind}" for kind in hypernyms.get_hypernyms(filler.lemma, filler.entity)
    )
