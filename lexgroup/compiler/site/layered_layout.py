"""Lay out a layered graph: columns of boxes, with edges between adjacent columns.

The boxes are ordinary HTML on a grid of equal rows, and only the edges are SVG, stretched over the
same rows. So text wraps in any font and at any width, and the edges still meet their boxes.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

_SWEEP_COUNT = 4


class RowSpan(NamedTuple):
    """The grid rows that a box occupies, counted from 0."""

    start: int
    span: int

    @property
    def middle(self) -> float:
        return self.start + self.span / 2


def minimize_crossings(
    columns: Sequence[Sequence[T]], edges: Iterable[tuple[T, T]]
) -> list[list[T]]:
    """Reorder `columns` by the barycenter heuristic, so that few `edges` cross."""
    neighbours: dict[T, list[T]] = {}
    for source, target in edges:
        neighbours.setdefault(source, []).append(target)
        neighbours.setdefault(target, []).append(source)
    ordered = [list(column) for column in columns]
    position = {box: (n + 0.5) / len(column) for column in ordered for n, box in enumerate(column)}
    for column in ordered * _SWEEP_COUNT:
        if len(column) > 1:
            column.sort(key=lambda box: fmean([position[n] for n in neighbours.get(box, [box])]))
            position.update((box, (n + 0.5) / len(column)) for n, box in enumerate(column))
    return ordered


def center_boxes(spans: Mapping[T, int], height: int) -> dict[T, RowSpan]:
    """Stack the boxes of `spans` in order, centered in `height` rows."""
    return align_boxes(spans, dict.fromkeys(spans, (height - sum(spans.values())) // 2), height)


def align_boxes(
    spans: Mapping[T, int], preferred_starts: Mapping[T, int], height: int
) -> dict[T, RowSpan]:
    """Position boxes in order, each as near its preferred start as the others allow."""
    positions, next_row, remaining_rows = {}, 0, sum(spans.values())
    for box, span in spans.items():
        start = min(max(preferred_starts[box], next_row), height - remaining_rows)
        positions[box] = RowSpan(start, span)
        next_row, remaining_rows = start + span, remaining_rows - span
    return positions


def format_curve_path(left: float, right: float) -> str:
    """Return an SVG path from y=`left` to y=`right` across a gap of width 100."""
    return f"M0 {left:g}C50 {left:g} 50 {right:g} 100 {right:g}"


def format_ribbon_path(left: float, right: float, width: float) -> str:
    low_left, low_right = left + width, right + width
    lower_edge = f"C50 {low_right:g} 50 {low_left:g} 0 {low_left:g}"
    return f"{format_curve_path(left, right)}V{low_right:g}{lower_edge}Z"
