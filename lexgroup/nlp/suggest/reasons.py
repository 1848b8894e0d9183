"""Explain suggested groups with lexical facts that a lexicographer can verify.

The networks use many more features, so a reason is true of the senses that it names but does not
fully explain the prediction.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from lexgroup.nlp.suggest.features.extractor import EntryFeatures
from lexgroup.nlp.suggest.features.profiles import DOMAIN_RELATIONS, SenseProfile
from lexgroup.util.text import format_list


class GroupReason(NamedTuple):
    text: str
    # The criterion to propose, if any.
    kind: str = ""
    value: str = ""


class SenseAttribute(NamedTuple):
    """An attribute that senses can share, and the criterion kind that it maps to."""

    name: str
    kind: str
    template: str
    get_values: Callable[[SenseProfile, EntryFeatures], Iterable[str]]


def _make_getter(*relations: str) -> Callable[[SenseProfile, EntryFeatures], Iterable[str]]:
    return lambda profile, _: [
        node.synset.words[0] for name in relations for node in profile.related.get(name, ())
    ]


def _get_lexfile_topic(profile: SenseProfile, _: EntryFeatures) -> set[str]:
    """Return the lexicographer file's suffix, except the uninformative `all`."""
    return {profile.sense.lexfile.partition(".")[2]} - {"all"}


_ATTRIBUTES = (
    SenseAttribute(
        "VerbNet class",
        "alternation",
        "behaves as {}",
        lambda p, e: e.matcher.get_classes(p.sense.key),
    ),
    SenseAttribute("hypernym", "specialization", "kinds of “{}”", _make_getter("hypernym")),
    SenseAttribute("domain", "domain", "{}", _make_getter(*DOMAIN_RELATIONS)),
    SenseAttribute("synonym", "entailment", "can be put as “{}”", lambda p, _: p.sense.synonyms),
    SenseAttribute("antonym", "entailment", "opposite of “{}”", _make_getter("antonym")),
    SenseAttribute("lexicographer file", "event-type", "{}", _get_lexfile_topic),
    SenseAttribute("frame", "subcategorization", "{}", lambda p, _: p.sense.frames),
)
_MAX_REASON_COUNT = 4
_MAX_TRANSLATION_COUNT = 3
# Japanese lemmas mark the stem boundary, and Romanian ones bracket a reflexive pronoun.
_STRIP_MARKUP = str.maketrans("", "", "+|[]")


class GroupExplainer:
    def __init__(self, features: EntryFeatures) -> None:
        self._features = features
        self._profiles = features.profiles

    @cached_property
    def _value_sets(self) -> list[list[set[str]]]:
        """Attribute values, indexed by attribute and then by sense."""
        return [[set(f.get_values(p, self._features)) for p in self._profiles] for f in _ATTRIBUTES]

    @cached_property
    def _translations(self) -> list[set[tuple[str, str]]]:
        return [
            {(language, word) for language, words in sense.items() for word in words}
            for sense in self._features.translations
        ]

    def explain_group(self, block: Sequence[int], other_block: Sequence[int]) -> list[GroupReason]:
        """Return the similarities within `block`, then its differences from `other_block`."""
        reasons = list(self.iter_similarities(block))[:_MAX_REASON_COUNT]
        return reasons + list(self.iter_differences(block, other_block))[: 1 if reasons else 2]

    def iter_similarities(self, block: Sequence[int]) -> Iterator[GroupReason]:
        yield from self._iter_relations(block)
        if len(block) < 2:
            return
        for attribute, values in zip(_ATTRIBUTES, self._value_sets, strict=True):
            postings: dict[str, list[int]] = {}
            for index in block:
                for value in sorted(values[index]):
                    postings.setdefault(value, []).append(index)
            # A value that most senses outside `block` also have is not distinctive.
            outside = [other for index, other in enumerate(values) if index not in block]
            distinctive = [
                v for v in postings if 2 * sum(v in other for other in outside) <= len(outside)
            ]
            value = max(distinctive, key=lambda value: len(postings[value]), default="")
            indices = postings.get(value, [])
            if len(indices) == len(block):
                criterion = attribute.template.format(value)
                yield GroupReason(f"same {attribute.name}: {value}", attribute.kind, criterion)
            elif 2 * len(indices) > max(len(block) - 1, 2):
                yield GroupReason(
                    f"same {attribute.name} for {self.format_senses(indices)}: {value}"
                )
        if shared := self._list_unique_translations(block):
            yield GroupReason(f"same translation: {format_list(shared[:_MAX_TRANSLATION_COUNT])}")

    def _list_unique_translations(self, block: Sequence[int]) -> list[str]:
        """Return one word per language that translates every sense of `block` and no other."""
        words = self._translations
        others = (translations for index, translations in enumerate(words) if index not in block)
        shared = set.intersection(*[words[index] for index in block]).difference(*others)
        by_language = dict(sorted(shared)).items()
        return [f"{word.translate(_STRIP_MARKUP)} ({language})" for language, word in by_language]

    def iter_differences(
        self, block: Sequence[int], other_block: Sequence[int]
    ) -> Iterator[GroupReason]:
        if not other_block:
            return
        for attribute, values in zip(_ATTRIBUTES, self._value_sets, strict=True):
            shared = set.intersection(*[values[index] for index in block])
            others = set.union(*[values[index] for index in other_block])
            if shared and (others or attribute.name == "domain") and shared.isdisjoint(others):
                other_text = format_list(sorted(others)[:2]) or "none"
                yield GroupReason(
                    f"differs in {attribute.name} from {self.format_senses(other_block)}: "
                    f"{min(shared)}, against {other_text}",
                    attribute.kind,
                    attribute.template.format(min(shared)),
                )

    def _iter_relations(self, block: Sequence[int]) -> Iterator[GroupReason]:
        grouped: set[int] = set()
        derived: dict[str, set[int]] = {}
        for pair in combinations(block, 2):
            a, b = (self._profiles[index] for index in pair)
            relations = a.find_relations(b)
            if "causes" in relations:
                text = f"causative pair: {self.format_senses(pair)}"
                yield GroupReason(text, "alternation", "causative/inchoative")
            if "verb_group" in relations:
                grouped.update(pair)
            for synset in a.sets["derivations"] & b.sets["derivations"]:
                derived.setdefault(synset, set()).update(pair)
        if grouped:
            yield GroupReason(f"in WordNet's verb groups: {self.format_senses(sorted(grouped))}")
        if derived:
            synset = max(sorted(derived), key=lambda synset: len(derived[synset]))
            word = self._features.matcher.resources.wordnet.get_synset(synset).words[0]
            yield GroupReason(
                f"same derived word for {self.format_senses(sorted(derived[synset]))}: {word}"
            )

    def format_senses(self, indices: Iterable[int]) -> str:
        lemma = self._features.entry[:-2]
        senses = [self._profiles[index].sense for index in indices]
        return format_list(str(s.number) if s.lemma == lemma else s.name for s in senses)
