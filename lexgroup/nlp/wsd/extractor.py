"""Batch feature extraction, with a disk cache so that regrouping needs no new parsing."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property

from lexgroup.corpus.parsing import Parse, Parser
from lexgroup.corpus.parsing.parser import get_model_version
from lexgroup.corpus.records import Instance
from lexgroup.nlp.wsd.features import Neighbours, extract_instance_features
from lexgroup.nlp.wsd.hypernym_index import HypernymIndex
from lexgroup.resources import Resources
from lexgroup.resources.cache import Cache

# Increment whenever the features of an instance change.
_CACHE_VERSION = 1


class InstanceFeatureExtractor:
    def __init__(self, resources: Resources, parser: Parser, neighbours: Neighbours) -> None:
        self._resources, self._parser, self._neighbours = resources, parser, neighbours

    def extract_uncached(
        self, instances: Sequence[Instance], parses: Sequence[Parse]
    ) -> Iterator[list[str]]:
        for instance, parse in zip(instances, parses, strict=True):
            yield extract_instance_features(instance, parse, self._hypernym_index, self._neighbours)

    def extract_cached(self, instances: Sequence[Instance]) -> Iterator[list[str]]:
        def compute_missing(missing: list[Instance]) -> Iterator[tuple[Instance, bytes]]:
            features = self.extract_uncached(missing, self._parser.parse_sentences(missing))
            return zip(missing, (json.dumps(names).encode() for names in features), strict=True)

        return map(json.loads, self._cache.fetch(instances, compute_missing))

    @cached_property
    def _cache(self) -> Cache:
        cache_key = get_model_version(), self._resources.nouns.version, self._neighbours
        return Cache("features", *cache_key, _CACHE_VERSION)

    @cached_property
    def _hypernym_index(self) -> HypernymIndex:
        return HypernymIndex(self._resources.nouns)
