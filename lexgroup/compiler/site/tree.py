"""Lay out an entry's hierarchy (frameset > group > sense) as a diagram."""

from collections.abc import Iterable
from itertools import combinations
from math import ceil
from statistics import fmean
from typing import NamedTuple

from lexgroup import model
from lexgroup.compare.disputes import find_components
from lexgroup.compiler.site.layered_layout import (
    RowSpan,
    align_boxes,
    center_boxes,
    format_curve_path,
    minimize_crossings,
)
from lexgroup.hierarchy.records import Entry, Frameset, Group, Sense
from lexgroup.links import find_straddling_groups
from lexgroup.util.names import get_key_entry, get_key_lemma

# A row is about one line of text. These estimates only allocate height; no text is truncated.
_FRAMESET_ROWS = 3
_LABEL_CHARS_PER_ROW, _SENSE_CHARS_PER_ROW = 32, 52
_CHARS_PER_SENSE_NUMBER = 5
_DEFINITION_CHARS_PER_ROW = 20
_MAX_SPARSE_EDGE_COUNT = 8
_MAX_CROSSING_COUNT = 3


class Leaf(NamedTuple):
    """A sense of the entry's lemma with a short hint, or a phrase with its senses."""

    senses: tuple[Sense, ...]
    hint: str = ""
    phrase: str = ""


class Branch(NamedTuple):
    group: Group
    leaves: list[Leaf]
    framesets: list[str]
    straddled: tuple[str, ...]


class TreeEdge(NamedTuple):
    frameset: str
    group: str
    path: str
    straddles: bool


class TreeBand(NamedTuple):
    """A connected component of framesets and groups."""

    height: int
    framesets: list[tuple[Frameset, RowSpan]]
    branches: list[tuple[Branch, RowSpan]]
    edges: list[TreeEdge]
    crossing_count: int


class Tree(NamedTuple):
    bands: list[TreeBand]
    branches: dict[str, Branch]  # by group id
    unframed: list[Branch]
    ungrouped: list[Leaf]
    has_straddlers: bool

    @property
    def is_dense(self) -> bool:
        """Whether the edges need a wider gap to be distinguishable."""
        return any(
            len(band.framesets) > 1 and len(band.edges) > _MAX_SPARSE_EDGE_COUNT
            for band in self.bands
        )

    @property
    def is_drawable(self) -> bool:
        """Whether few enough edges cross. Otherwise only the nested list is shown."""
        return all(band.crossing_count <= _MAX_CROSSING_COUNT for band in self.bands)


def build_tree(entry: Entry) -> Tree:
    straddled = _find_straddled_framesets(entry)
    branches = {
        group.id: Branch(
            group,
            _build_leaves(entry.id, group.senses),
            [frameset.id for frameset in entry.framesets if group.id in frameset.groups],
            straddled.get(group.id, ()),
        )
        for group in entry.groups
    }
    components = find_components(frozenset(frameset.groups) for frameset in entry.framesets)
    order = list(branches)
    bands = [
        _build_band(
            {f.id: f for f in entry.framesets if component.issuperset(f.groups)},
            {name: branch for name, branch in branches.items() if name in component},
        )
        for component in sorted(components, key=lambda component: min(map(order.index, component)))
    ]
    unframed = [branch for branch in branches.values() if not branch.framesets]
    ungrouped = _build_leaves(entry.id, entry.ungrouped)
    return Tree(bands, branches, unframed, ungrouped, bool(straddled))


def _build_leaves(entry: str, senses: Iterable[Sense]) -> list[Leaf]:
    lemma_leaves, phrases = [], dict[str, list[Sense]]()
    for sense in senses:
        if get_key_entry(sense.key) == entry:
            lemma_leaves.append(Leaf((sense,), hint=_get_hint(sense)))
        else:
            phrases.setdefault(get_key_lemma(sense.key), []).append(sense)
    return lemma_leaves + [Leaf(tuple(members), phrase=name) for name, members in phrases.items()]


def _get_hint(sense: Sense) -> str:
    """Return a synonym of `sense`, or else the first clause of its gloss."""
    return sense.synonyms[0] if sense.synonyms else sense.gloss.partition(";")[0]


def _find_straddled_framesets(entry: Entry) -> dict[str, tuple[str, ...]]:
    if len(entry.framesets) < 2:
        return {}
    links = (
        model.Link.model_construct(
            group=group.id, resource=link.resource, target=link.target, senses=link.senses
        )
        for group in entry.groups
        for link in group.links
    )
    return find_straddling_groups(links, entry.id)


def _build_band(framesets: dict[str, Frameset], branches: dict[str, Branch]) -> TreeBand:
    edges = [(name, group) for name, frameset in framesets.items() for group in frameset.groups]
    left, right = minimize_crossings([list(framesets), list(branches)], edges)
    spans = {name: _count_branch_rows(branches[name]) for name in right}
    frameset_spans = {name: _count_frameset_rows(framesets[name]) for name in left}
    height = max(sum(spans.values()), sum(frameset_spans.values()))
    groups = center_boxes(spans, height)
    preferred_starts = {
        name: int(fmean([groups[g].middle for g in framesets[name].groups]) - span / 2)
        for name, span in frameset_spans.items()
    }
    frameset_rows = align_boxes(
        frameset_spans if left[1:] else {left[0]: height}, preferred_starts, height
    )
    ends = [(frameset_rows[name].middle, groups[group].middle) for name, group in edges]
    return TreeBand(
        height,
        [(framesets[name], rows) for name, rows in frameset_rows.items()],
        [(branches[name], rows) for name, rows in groups.items()],
        [
            TreeEdge(name, group, format_curve_path(*end), name in branches[group].straddled)
            for (name, group), end in zip(edges, ends, strict=True)
        ],
        _count_crossings(ends),
    )


def _count_crossings(edges: list[tuple[float, float]]) -> int:
    """Count the pairs of `edges` that cross. An edge is its left and right y coordinates."""
    return sum((a[0] - b[0]) * (a[1] - b[1]) < 0 for a, b in combinations(edges, 2))


def _count_frameset_rows(frameset: Frameset) -> int:
    return max(_FRAMESET_ROWS, 2 + ceil(len(frameset.definition) / _DEFINITION_CHARS_PER_ROW))


def _count_branch_rows(branch: Branch) -> int:
    char_count = sum(
        len(leaf.hint or leaf.phrase) + _CHARS_PER_SENSE_NUMBER * len(leaf.senses)
        for leaf in branch.leaves
    )
    label_rows = ceil(len(branch.group.label) / _LABEL_CHARS_PER_ROW)
    label_rows += ceil(len(", ".join(branch.framesets)) / _SENSE_CHARS_PER_ROW)
    return max(label_rows + 1, ceil(1.3 * char_count / _SENSE_CHARS_PER_ROW) + 1, _FRAMESET_ROWS)
