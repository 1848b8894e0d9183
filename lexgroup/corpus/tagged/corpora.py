"""Tagged instances by entry, from a file, a trial's gold standard, or SemCor."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import ceil, sqrt
from typing import Protocol

from lexgroup.corpus.records import Instance
from lexgroup.corpus.semcor import build_semcor_instance
from lexgroup.hierarchy.sense_names import parse_sense_key
from lexgroup.model.group import deduplicate_strings
from lexgroup.resources import Resources, records
from lexgroup.resources.wordnet import WordNet
from lexgroup.store.senses import find_sense_key
from lexgroup.util.errors import ResourceError
from lexgroup.util.names import get_key_entry

# A sense with n instances contributes this factor times √n: all of 9, or 30 of 100.
_SAMPLE_SIZE_FACTOR = 3


class TaggedCorpus(Protocol):
    def list_entries(self) -> Sequence[str]: ...

    def list_instances(self, entry: str) -> Sequence[Instance]:
        """Return the instances of `entry`, all tagged. Sense keys have WordNet's spelling."""


class InMemoryCorpus:
    """A corpus's instances by entry. Untagged ones are only counted."""

    def __init__(self, instances: Iterable[Instance], wordnet: WordNet) -> None:
        self.untagged_count = 0
        # Sense keys missing from WordNet though their lemma exists: a sign of another version.
        self.unknown_keys: set[str] = set()
        self._wordnet = wordnet
        self._instances: dict[str, list[Instance]] = defaultdict(list)
        normalize_tag = cache(self._normalize_tag)
        for instance in instances:
            if tags := tuple(dict.fromkeys(map(normalize_tag, instance.tags))):
                self._instances[instance.entry].append(instance._replace(tags=tags))
            else:
                self.untagged_count += 1

    def list_entries(self) -> Sequence[str]:
        return sorted(self._instances)

    def list_instances(self, entry: str) -> Sequence[Instance]:
        return self._instances.get(entry, ())

    def collect_tags(self) -> set[tuple[str, str]]:
        """Return each pair of an entry and a tag that is not a sense key."""
        instances = (instance for instances in self._instances.values() for instance in instances)
        return {(item.entry, tag) for item in instances for tag in item.tags if "%" not in tag}

    def replace_tags(self, replacements: Mapping[tuple[str, str], str | None]) -> int:
        """Apply `replacements`. Remove and count the instances with a tag that maps to None."""
        removed_count = 0
        for entry in {entry for entry, _ in replacements}:
            for instance in self._instances.pop(entry):
                tags = [replacements.get((entry, tag), tag) for tag in instance.tags]
                if None in tags:
                    removed_count += 1
                else:
                    self._instances[entry].append(
                        instance._replace(tags=deduplicate_strings(filter(None, tags)))
                    )
        return removed_count

    def _normalize_tag(self, tag: str) -> str:
        tag = parse_sense_key(tag) or tag
        if "%" not in tag:
            return tag
        if key := find_sense_key(tag := tag.lower(), self._wordnet):
            return key
        if self._wordnet.get_sense_keys(get_key_entry(tag)):
            self.unknown_keys.add(tag)
        return tag


class SemCorCorpus:
    def __init__(self, resources: Resources, *, sampled: bool) -> None:
        """With `sampled`, keep all instances of rare senses and an even sample of frequent ones."""
        semcor = resources.semcor
        if semcor is None:
            raise ResourceError("This project pins SemCor to “none”. Name other training data.")
        self._semcor, self._wordnet, self._sampled = semcor, resources.wordnet, sampled

    def list_entries(self) -> Sequence[str]:
        entry_ids = (
            entry.id for pos in "vnar" for entry in self._wordnet.list_entry_summaries(pos)
        )
        counts = ((entry, self._semcor.count_instances(entry)) for entry in entry_ids)
        return [entry for entry, keys in counts if any(map(self._wordnet.get_sense_number, keys))]

    def list_instances(self, entry: str) -> Sequence[Instance]:
        valid_keys = set(self._wordnet.get_sense_keys(entry))
        by_sense: dict[str, list[records.SemCorInstance]] = defaultdict(list)
        for instance in self._semcor.get_entry_instances(entry):
            if keys := tuple(key for key in instance.keys if key in valid_keys):
                by_sense[keys[0]].append(instance._replace(keys=keys))
        sample = (record for group in by_sense.values() for record in self._sample_evenly(group))
        return [build_semcor_instance(instance, self._semcor) for instance in sample]

    def _sample_evenly(
        self, instances: list[records.SemCorInstance]
    ) -> list[records.SemCorInstance]:
        if not self._sampled:
            return instances
        size = min(len(instances), ceil(_SAMPLE_SIZE_FACTOR * sqrt(len(instances))))
        return [instances[n * len(instances) // size] for n in range(size)]
