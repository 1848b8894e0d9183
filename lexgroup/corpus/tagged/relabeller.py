"""Map a corpus's tags to groups or framesets, and count the outcomes."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from lexgroup.corpus.key_file import normalize_item
from lexgroup.hierarchy.sense_names import parse_sense_key
from lexgroup.store.senses import find_sense_key
from lexgroup.store.tagset import CoarseLevel, Tagset
from lexgroup.util.names import can_include_entry, get_key_entry, get_key_lemma, split_entry

_Outcome = Literal["relabelled", "without_frameset", "kept"]


class RelabelReport(NamedTuple):
    """The counts of tags. The first three sum to the total."""

    relabelled: int
    # With `by="frameset"`, the tags whose group has no frameset. They became group ids.
    without_frameset: int
    # The tags with no group, which were left unchanged.
    kept: int
    kept_by_pos: dict[str, int]
    path: Path
    notes: tuple[str, ...]


class Relabeller:
    def __init__(self, tagset: Tagset, level: CoarseLevel) -> None:
        self.wordnet_version = tagset.resources.pins["wordnet"]
        self._tagset, self._level = tagset, level
        self._covered_pos = {entry[-1] for entry in tagset.list_entries()}
        self._map_tag = cache(self._compute_labels)
        self._counts = Counter[tuple[_Outcome, str]]()
        self._rewrites: dict[str, tuple[str, list[tuple[_Outcome, str]]]] = {}
        self._recent_outcomes: list[tuple[_Outcome, str]] | None = None

    def relabel_tag(self, tag: str, item: str = "") -> Sequence[str]:
        """Count `tag` and return its labels, or `tag` itself. `item` is the tagged word, if known.

        There are several labels if the sense is in several framesets.
        """
        labels, outcome, pos = self._map_tag(tag, item)
        self._record_outcome(outcome, pos)
        return labels

    def count_kept_tag(self, tag: str) -> None:
        self._record_outcome("kept", get_key_entry(tag)[-1])

    def rewrite_cached(self, text: str, rewrite: Callable[[str, "Relabeller"], str]) -> str:
        """Return `rewrite(text, self)`, computed once for each `text`, and count its tags."""
        if cached := self._rewrites.get(text):
            for outcome in cached[1]:
                self._counts[outcome] += 1
        else:
            self._recent_outcomes = []
            cached = self._rewrites[text] = rewrite(text, self), self._recent_outcomes
            self._recent_outcomes = None
        return cached[0]

    def _record_outcome(self, outcome: _Outcome, pos: str) -> None:
        self._counts[outcome, pos] += 1
        if self._recent_outcomes is not None:
            self._recent_outcomes.append((outcome, pos))

    @property
    def has_known_tags(self) -> bool:
        """Whether any tag so far was a sense key or a group id."""
        return any(pos != "?" for _, pos in self._counts)

    def count_tags(self, outcome: _Outcome) -> dict[str, int]:
        """Count the tags with `outcome` by part of speech, which is `?` for an unknown tag."""
        return {pos: n for (name, pos), n in self._counts.most_common() if name == outcome}

    def _compute_labels(self, raw_tag: str, item: str) -> tuple[Sequence[str], _Outcome, str]:
        key = parse_sense_key(raw_tag)
        if key and (pos := get_key_entry(key)[-1]) not in self._covered_pos:
            return [raw_tag], "kept", pos
        if key and "-" in key:
            key = find_sense_key(key, self._tagset.resources.wordnet) or key
        tag = key or raw_tag.lower()
        entry = get_key_entry(tag)
        if key and can_include_entry(item_entry := normalize_item(item) + entry[-2:], entry):
            entry = item_entry
        match = self._tagset.find_group(tag, entry) if key or "." in tag else None
        if match is None:
            return [raw_tag], "kept", entry[-1]
        group_id = match[0]
        inventory = self._tagset.find_inventory(tag, entry)
        pos = inventory.entry[-1]
        if self._level == "group":
            return [group_id], "relabelled", pos
        lemma = get_key_lemma(key) if key else split_entry(inventory.entry)[0]
        if rolesets := inventory.predict_rolesets(key or group_id, lemma):
            return rolesets, "relabelled", pos
        return [group_id], "without_frameset", pos
