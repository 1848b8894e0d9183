"""Lay out an alluvial diagram of how senses move between the groups of passes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexgroup.compare.disputes import find_components
from lexgroup.compare.report import Differences, Part
from lexgroup.compiler.site.layered_layout import (
    RowSpan,
    center_boxes,
    format_ribbon_path,
    minimize_crossings,
)

# A box has one row per sense plus this padding, so that a single-sense box is legible.
_PADDING_ROWS = 3


class Box(NamedTuple):
    """A side's group, one of its ungrouped senses, or the senses that it excludes."""

    side: str
    senses: tuple[str, ...]
    group: str = ""
    label: str = ""
    absent: bool = False


class Ribbon(NamedTuple):
    path: str
    source: Box
    target: Box
    senses: list[str]
    # Ribbons from one box share a tint.
    tint: int


class FlowBand(NamedTuple):
    """A connected component of the diagram."""

    height: int
    columns: list[dict[Box, RowSpan]]
    gaps: list[list[Ribbon]]
    disputes: list[int]  # 1-based dispute numbers


def build_bands(report: Differences) -> list[FlowBand]:
    """Return the bands of `report`, disputed ones first. Empty groups are omitted."""
    sides = [_build_boxes(report, side.name) for side in report.sides]
    result = []
    for component in find_components(frozenset(box.senses) for boxes in sides for box in boxes):
        columns = [[box for box in boxes if box.senses[0] in component] for boxes in sides]
        disputes = [n for n, d in enumerate(report.disputes, 1) if component.intersection(d.senses)]
        result.append(_build_band(columns, disputes))
    order = list(report.senses)
    result.sort(key=lambda band: min(order.index(box.senses[0]) for box in band.columns[0]))
    return sorted(result, key=lambda band: (not band.disputes, band.disputes))


def _build_boxes(report: Differences, side: str) -> list[Box]:
    """Reassemble the groups of `side`, since a scope dispute has only part of a group."""
    parts = [part for dispute in report.disputes for part in dispute.divisions[side]]
    parts += (agreed.parts[side] for agreed in report.agreed)
    part_of = {
        key: Part((), part.group, part.label) if part.group else Part((key,))
        for part in parts
        for key in part.senses
    }
    keys_by_part: dict[Part | str, list[str]] = {}
    for key in report.senses:
        box_key = part_of.get(key) or _get_absent_box_key(report, key)
        keys_by_part.setdefault(box_key, []).append(key)
    return [
        Box(side, tuple(keys), owner.group, owner.label)
        if isinstance(owner, Part)
        else Box(side, tuple(keys), absent=True)
        for owner, keys in keys_by_part.items()
    ]


def _get_absent_box_key(report: Differences, key: str) -> str:
    """Return a key shared by the absent senses of one dispute, so that they share a box."""
    return next((dispute.senses[0] for dispute in report.disputes if key in dispute.senses), key)


def _build_band(columns: Sequence[Sequence[Box]], disputes: list[int]) -> FlowBand:
    box_maps = [{key: box for box in column for key in box.senses} for column in columns]
    edges = [(left[key], right[key]) for left, right in pairwise(box_maps) for key in left]
    spans = [
        {box: len(box.senses) + _PADDING_ROWS for box in column}
        for column in minimize_crossings(columns, edges)
    ]
    height = max(sum(column.values()) for column in spans)
    positions = [center_boxes(column, height) for column in spans]
    gaps = [_build_ribbons(*pair) for pair in pairwise(positions)]
    return FlowBand(height, positions, gaps, disputes)


def _build_ribbons(left: Mapping[Box, RowSpan], right: Mapping[Box, RowSpan]) -> list[Ribbon]:
    ribbons, used_rows = [], Counter[Box]()
    for tint, source in enumerate(left):
        for target in right:
            if senses := [key for key in source.senses if key in target.senses]:
                start = left[source].start + _PADDING_ROWS / 2 + used_rows[source]
                end = right[target].start + _PADDING_ROWS / 2 + used_rows[target]
                path = format_ribbon_path(start, end, len(senses))
                ribbons.append(Ribbon(path, source, target, senses, tint))
                used_rows.update({source: len(senses), target: len(senses)})
    return ribbons
