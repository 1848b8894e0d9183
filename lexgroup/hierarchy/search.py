"""Find the groups that contain a sense or synset, or that are linked to a target.

Each group has a set of lower-case terms: its sense keys, synset names, ILIs and link targets. A
query is converted to terms, and matches the groups that have any of them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lexgroup.hierarchy.json_format import LazyEntries
from lexgroup.hierarchy.records import Entry, Group
from lexgroup.hierarchy.sense_names import parse_sense_key, parse_synset_name

# After this many scans of the file, parsing and indexing every entry is faster than scanning again.
MAX_SCAN_COUNT = 100
LINK_RESOURCES = ("propbank", "verbnet", "framenet")
_TARGET_FIELD = '"target":"'
_CLASS_ID = r"(.+?-)(\d[\d.]*)((?:-\d+)*)"


class GroupSearch:
    """Searches `entries`. Early queries parse only the entries whose text contains the term."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self._entries = entries
        self._scan_count = 0
        self._index: dict[str, list[Group]] | None = None

    def find_groups(self, terms: Iterable[str]) -> tuple[Group, ...]:
        groups = {group.id: group for term in terms for group in self._find_term(term)}
        return tuple(groups.values())

    def _find_term(self, term: str) -> list[Group]:
        self._scan_count += 1
        if isinstance(self._entries, LazyEntries) and self._scan_count <= MAX_SCAN_COUNT:
            text = _get_search_text(term)
            names = self._entries.find_entries(text, ignore_case=text.startswith(_TARGET_FIELD))
            groups = (group for name in names for group in self._entries[name].groups)
            return [group for group in groups if term.lower() in _iter_terms(group)]
        if self._index is None:
            index: dict[str, list[Group]] = {}
            for entry in self._entries.values():
                for group in entry.groups:
                    for group_term in set(_iter_terms(group)):
                        index.setdefault(group_term, []).append(group)
            self._index = index
        return self._index.get(term.lower(), [])


def split_resource_prefix(text: str) -> tuple[str, str]:
    """Return the resource and target in `framenet:Giving`. The resource is "" if there is none."""
    resource, _, target = text.partition(":")
    return (resource.lower(), target) if resource.lower() in LINK_RESOURCES else ("", text)


def _get_search_text(term: str) -> str:
    """Return text that occurs in the JSON of every group that has `term`."""
    name = split_resource_prefix(term)[1]
    if re.fullmatch(r"[\d.-]+", name):
        return f"-{name}"
    if "%" in name or parse_synset_name(name) or re.fullmatch(r"[iI]\d+", name):
        return f':"{name.lower()}"'
    return _TARGET_FIELD + name + ("" if re.fullmatch(_CLASS_ID, name) else '"')


def _iter_terms(group: Group) -> Iterator[str]:
    # A group with `included_in` only repeats senses of a final's group.
    for sense in () if group.included_in else group.senses:
        yield from filter(None, (sense.key, sense.synset, sense.ili))
    for link in group.links:
        for name in _list_target_names(link.resource, link.target.lower()):
            yield from (name, f"{link.resource}:{name}")


def _list_target_names(resource: str, target: str) -> list[str]:
    """Return `target` and, for a VerbNet class, the id and number of it and of each ancestor."""
    match = re.fullmatch(_CLASS_ID, target) if resource == "verbnet" else None
    if match is None:
        return [target]
    parts = (match[2] + match[3]).split("-")
    numbers = ["-".join(parts[: depth + 1]) for depth in range(len(parts))]
    return [*numbers, *(match[1] + number for number in numbers)]


def list_object_terms(item: Any) -> list[str]:
    """Return the terms of a `Sense`, an NLTK lemma or synset, or a `wn` sense or synset.

    Sense keys are preferred, because they are stable between versions of WordNet. An object from a
    wordnet without keys has only its ILI.
    """
    if hasattr(item, "key"):
        return [item.key if isinstance(item.key, str) else item.key()]
    if hasattr(item, "lemma_names"):
        return [lemma.key() for lemma in item.lemmas()]
    if not (hasattr(item, "metadata") and (hasattr(item, "ili") or hasattr(item, "synset"))):
        raise TypeError(
            f"query must be a string, a Sense, or an NLTK or wn sense or synset, not {item!r}."
        )
    synset, senses = (item, item.senses()) if hasattr(item, "ili") else (item.synset(), [item])
    keys = [key for sense in senses for key in _list_wn_keys(sense)]
    # Before version 1.0, `wn` returns an object with an `id`.
    ili = getattr(synset.ili, "id", synset.ili)
    return keys or ([ili] if ili else [])


def _list_wn_keys(sense: Any) -> list[str]:
    """Return the keys of a `wn` sense: in its metadata, or encoded in its id."""
    metadata = sense.metadata()
    names = [metadata.get("identifier", ""), *metadata.get("source", "").split(), sense.id]
    return list(filter(None, map(parse_sense_key, names)))
