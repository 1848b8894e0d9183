"""Features from the classes and frames of a sense's synonyms and related synsets.

They cover senses that are absent from VerbNet, and lemmas that are absent from FrameNet.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from lexgroup.nlp.suggest.arrays import Array, normalize_l2
from lexgroup.nlp.suggest.features.profiles import SenseProfile, SynsetNode
from lexgroup.resources import Resources
from lexgroup.resources.verbnet import ClassId

NEIGHBOUR_VIEWS = ("frames of nearby words", "classes of nearby words", "classes of nearby senses")
_WORD_WEIGHTS = (("words", 1.0), ("words above", 0.7), ("nearby words", 0.4))
_NEIGHBOUR_WEIGHT = 0.5
_FAMILY_WEIGHT = 0.7

# ((index in `NEIGHBOUR_VIEWS`, target id), weight)
_Votes = list[tuple[tuple[int, str], float]]


class NeighbourTargetFeatures:
    def __init__(self, resources: Resources, get_classes: Callable[[str], Iterable[str]]) -> None:
        """`get_classes` returns the top-level VerbNet classes of a sense key."""
        self._indexes = (resources.framenet, resources.verbnet)
        self._get_classes = get_classes
        self._get_word_votes = cache(self._compute_word_votes)
        self._get_sense_votes = cache(self._compute_sense_votes)

    def compute_vectors(self, profiles: Sequence[SenseProfile]) -> Array:
        """Return normalized vote counts of shape (`profiles`, `NEIGHBOUR_VIEWS`, targets)."""
        totals = list(map(self._sum_votes, profiles))
        targets = dict.fromkeys(target for votes in totals for target in votes)
        columns = {target: index for index, target in enumerate(targets)}
        vectors = np.zeros((len(profiles), len(NEIGHBOUR_VIEWS), len(columns)), np.float32)
        for rows, votes in zip(vectors, totals, strict=True):
            rows[[view for view, _ in votes], [columns[t] for t in votes]] = list(votes.values())
        return normalize_l2(vectors)

    def _sum_votes(self, profile: SenseProfile) -> dict[tuple[int, str], float]:
        lemma, pos = profile.sense.lemma, profile.sense.pos
        weighted_votes = [
            (self._get_word_votes(f"{word}-{pos}"), weight)
            for name, weight in _WORD_WEIGHTS
            for word in sorted(profile.sets[name])
            if word != lemma
        ]
        weighted_votes.append((self._get_node_votes(profile.node), 1.0))
        for nodes in profile.related.values():
            weighted_votes += [(self._get_node_votes(node), _NEIGHBOUR_WEIGHT) for node in nodes]
        totals: dict[tuple[int, str], float] = defaultdict(float)
        for votes, weight in weighted_votes:
            for target, strength in votes:
                totals[target] += weight * strength
        return totals

    def _compute_word_votes(self, entry: str) -> _Votes:
        votes: _Votes = []
        for view, index in enumerate(self._indexes):
            if index:
                top_ids = {index.get_lineage(n)[-1] for n in index.get_entry_target_ids(entry)}
                votes += [((view, name), len(top_ids) ** -0.5) for name in sorted(top_ids)]
        return votes

    def _get_node_votes(self, node: SynsetNode) -> _Votes:
        return self._get_sense_votes(node.synset.keys) if node.synset.pos == "v" else []

    def _compute_sense_votes(self, keys: tuple[str, ...]) -> _Votes:
        classes = sorted({name for key in keys for name in self._get_classes(key)})
        # Classes with the same top-level number, such as 51.1 and 51.2, are also related.
        families = (ClassId.parse(name).number.partition(".")[0] for name in classes)
        return [*(((2, c), 1.0) for c in classes), *(((2, f), _FAMILY_WEIGHT) for f in families)]
