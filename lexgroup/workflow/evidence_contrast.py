"""Compare and sort senses by their evidence."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lexgroup.workflow.evidence import SenseEvidence


def _format_verb_group(evidence: SenseEvidence, key: str) -> tuple[str, ...]:
    members = evidence.find_verb_group(key)
    return (" + ".join(map(evidence.name, members)),) if members else ()


FACETS: dict[str, Callable[[SenseEvidence, str], tuple[str, ...]]] = {
    "Frames": SenseEvidence.frames,
    "Hypernyms": SenseEvidence.hypernyms,
    "Lexicographer file": SenseEvidence.list_domains,
    "Synonyms": lambda evidence, key: evidence.sense(key).synonyms,
    "Verb group": _format_verb_group,
    "VerbNet": lambda evidence, key: evidence.list_reached_ids(key, "verbnet"),
    "PropBank": lambda evidence, key: evidence.list_reached_ids(key, "propbank"),
    "FrameNet": lambda evidence, key: evidence.list_reached_ids(key, "framenet"),
}

_HEADINGS: dict[str, Callable[[SenseEvidence, str], tuple[str, ...]]] = {
    # Root first, so that senses with a common hypernym are adjacent.
    "hypernym": lambda evidence, key: evidence.hypernyms(key)[::-1],
    "frame": SenseEvidence.frames,
    "VerbNet class": FACETS["VerbNet"],
}
ORDERS = ("number", "frequency", *_HEADINGS)


class FacetContrast(NamedTuple):
    """One facet of two sets of senses. Each side counts its senses by value."""

    facet: str
    left: Counter[str]
    right: Counter[str]

    @property
    def shared(self) -> list[str]:
        return [value for value, _ in self.left.most_common() if value in self.right]


def count_facet_values(evidence: SenseEvidence, facet: str, keys: Sequence[str]) -> Counter[str]:
    return Counter(value for key in keys for value in dict.fromkeys(FACETS[facet](evidence, key)))


def compare_senses(
    evidence: SenseEvidence, left: Sequence[str], right: Sequence[str]
) -> list[FacetContrast]:
    """Return the facets for which `left` or `right` has a value."""
    contrasts = (
        FacetContrast(facet, *(count_facet_values(evidence, facet, keys) for keys in (left, right)))
        for facet in FACETS
    )
    return [item for item in contrasts if item.left or item.right]


def get_sense_sort_key(evidence: SenseEvidence, order: str, key: str) -> tuple[object, ...]:
    if order in _HEADINGS:
        values = _HEADINGS[order](evidence, key)
        return not values, values, evidence.rank(key)
    return -evidence.sense(key).tag_count if order == "frequency" else 0, evidence.rank(key)


def get_section_heading(evidence: SenseEvidence, order: str, key: str) -> str:
    """Return the heading of the section that has `key`, or "" if `order` has no sections."""
    if order not in _HEADINGS:
        return ""
    values = _HEADINGS[order](evidence, key)
    return " · ".join(values[:1] if order == "hypernym" else values) or f"no {order}"
