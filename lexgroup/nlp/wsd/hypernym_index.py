"""Look up the WordNet hypernyms of nouns, for selectional preference features."""

from functools import lru_cache

from lexgroup.resources.records import HYPERNYM_RELATIONS
from lexgroup.resources.wordnet import WordNet

_MAX_SENSE_COUNT = 3
_PRONOUNS = frozenset(
    ["i", "you", "he", "she", "we", "who", "whom", "someone", "anyone", "everyone"]
)
_NOUN_FOR_ENTITY = {
    "PERSON": "person",
    "ORG": "organization",
    "NORP": "people",
    "FAC": "structure",
    "GPE": "location",
    "LOC": "location",
    "DATE": "time_period",
    "TIME": "time_period",
    "MONEY": "money",
    "PERCENT": "percentage",
    "QUANTITY": "measure",
    "EVENT": "event",
}


class HypernymIndex:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.get_hypernyms = lru_cache(50_000)(self._find_hypernyms)
        self._get_node = lru_cache(50_000)(self._read_node)

    def _find_hypernyms(self, lemma: str, entity: str) -> tuple[str, ...]:
        """Return one key for each synset at or above the most frequent senses of `lemma`."""
        noun = "person" if lemma in _PRONOUNS else _NOUN_FOR_ENTITY.get(entity, lemma)
        senses = self._wordnet.senses(f"{noun}-n")[: _MAX_SENSE_COUNT if noun == lemma else 1]
        return tuple(
            dict.fromkeys(key for s in senses for key in self._get_hypernym_path(s.synset))
        )

    def _get_hypernym_path(self, synset_id: str) -> tuple[str, ...]:
        path: dict[str, str] = {}
        while synset_id and synset_id not in path:
            path[synset_id], synset_id = self._get_node(synset_id)
        return tuple(path.values())

    def _read_node(self, synset_id: str) -> tuple[str, str]:
        """Return the first sense key and the first hypernym of `synset_id`."""
        pointers = self._wordnet.get_synset_pointers(synset_id)
        parents = (p.synset for p in pointers if p.relation in HYPERNYM_RELATIONS)
        return self._wordnet.get_synset(synset_id).keys[0], next(parents, "")
