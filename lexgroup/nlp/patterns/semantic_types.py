"""Look up a filler's semantic types by its lemma, its entity label and its WordNet senses."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from lexgroup.model.types import SemanticType
from lexgroup.resources.records import HYPERNYM_RELATIONS, WordNetSense
from lexgroup.resources.wordnet import WordNet
from lexgroup.util.names import normalize_lemma

# Most nouns have rare senses of many types, so only frequent senses count: those with this fraction
# of the highest tag count, or the first few if the noun has no counts.
_MIN_RELATIVE_FREQUENCY = 0.15
_FALLBACK_SENSE_COUNT = 3
_CACHE_SIZE = 50_000


class SemanticTypeIndex:
    """Maps nouns to semantic types. Type names are in pattern syntax: `[Human]`."""

    def __init__(self, types: Mapping[str, SemanticType], wordnet: WordNet) -> None:
        self.types = types
        self.wordnet = wordnet
        self._types_by_word: dict[str, list[str]] = defaultdict(list)
        self._types_by_entity: dict[str, list[str]] = defaultdict(list)
        self._types_by_synset: dict[str, list[str]] = defaultdict(list)
        for name, semantic_type in types.items():
            for word in semantic_type.words:
                self._types_by_word[normalize_lemma(word)].append(f"[{name}]")
            for entity in semantic_type.entities:
                self._types_by_entity[entity.upper()].append(f"[{name}]")
            for sense in self._list_root_senses(name):
                self._types_by_synset[sense.synset].append(f"[{name}]")
        self.find_types = lru_cache(_CACHE_SIZE)(self._find_types)
        self.is_subtype = lru_cache(_CACHE_SIZE)(self._is_subtype)
        self._list_hypernyms = lru_cache(_CACHE_SIZE)(self._read_hypernyms)

    def lemmatize(self, raw_word: str) -> str:
        word = normalize_lemma(raw_word)
        if word in self._types_by_word:
            return word
        return next(iter(self.wordnet.find_base_forms(word, "n")), word)

    def _find_types(
        self, lemma: str, entity: str, is_noun: bool
    ) -> dict[str, tuple[WordNetSense, ...]]:
        """Return each type of `lemma`, with its senses of that type. A name has no senses."""
        senses_by_type: dict[str, tuple[WordNetSense, ...]] = dict.fromkeys(
            (*self._types_by_word.get(lemma, ()), *self._types_by_entity.get(entity, ())), ()
        )
        for sense in self._list_frequent_senses(lemma) if is_noun else ():
            for name in self._find_ancestor_types(sense.synset):
                # An entity label overrides the noun's senses: *spring* in a date is not a device.
                if entity not in self._types_by_entity or name in senses_by_type:
                    senses_by_type[name] = (*senses_by_type.get(name, ()), sense)
        return senses_by_type

    def _is_subtype(self, narrow: str, wide: str) -> bool:
        """Return whether every filler of type `narrow` also has type `wide`."""
        narrow_type, roots = self.types[narrow[1:-1]], self._list_root_senses(narrow[1:-1])
        return (
            all(wide in self._find_ancestor_types(sense.synset) for sense in roots)
            and all(wide in self._types_by_entity[e.upper()] for e in narrow_type.entities)
            and all(wide in self.find_types(word, "", True) for word in narrow_type.words)
        )

    def _list_root_senses(self, name: str) -> list[WordNetSense]:
        return list(filter(None, map(self.wordnet.get_sense, self.types[name].hypernyms)))

    def _list_frequent_senses(self, lemma: str) -> list[WordNetSense]:
        senses = self.wordnet.senses(f"{lemma}-n")
        if max_count := max((sense.tag_count for sense in senses), default=0):
            return [s for s in senses if s.tag_count >= _MIN_RELATIVE_FREQUENCY * max_count]
        return list(senses[:_FALLBACK_SENSE_COUNT])

    def _find_ancestor_types(self, synset: str) -> list[str]:
        ancestors = [synset]
        for ancestor in ancestors:
            ancestors.extend(p for p in self._list_hypernyms(ancestor) if p not in ancestors)
        names = (name for ancestor in ancestors for name in self._types_by_synset.get(ancestor, ()))
        return list(dict.fromkeys(names))

    def _read_hypernyms(self, synset: str) -> list[str]:
        pointers = self.wordnet.get_synset_pointers(synset)
        return [pointer.synset for pointer in pointers if pointer.relation in HYPERNYM_RELATIONS]
