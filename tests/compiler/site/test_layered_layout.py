from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from lexgroup.compiler.site.layered_layout import align_boxes, minimize_crossings


def test_layout_minimizes_edge_crossings():
    edges = [("a", "z"), ("b", "x"), ("c", "y"), ("c", "z")]
    left, right = minimize_crossings(["abc", "xyz"], edges)
    ends = sorted((left.index(source), right.index(target)) for source, target in edges)
    assert all(upper[1] <= lower[1] for upper, lower in pairwise(ends))


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(-9, 99)), min_size=1), st.integers(0, 30))
def test_boxes_keep_their_order_without_overlap_or_overflow(boxes, spare):
    spans, preferred_starts = (dict(enumerate(column)) for column in zip(*boxes, strict=True))
    height = sum(spans.values()) + spare
    positions = align_boxes(spans, preferred_starts, height).values()
    edges = [0, *(edge for start, span in positions for edge in (start, start + span)), height]
    assert edges == sorted(edges)
