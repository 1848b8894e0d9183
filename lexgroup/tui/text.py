"""Styled text that is never parsed as markup.

A label such as `NP[/human]` is invalid markup, so screens build `StyledLine`s from plain strings
and style roles (see `themes`). Control characters are escaped when a line is rendered.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.content import Content
from textual.strip import Strip

from lexgroup.tui.themes import get_style
from lexgroup.util.text import collapse_whitespace, escape_control_characters

# Plain text, or a (text, roles) pair.
Span = str | tuple[str, str]


class StyledLine(NamedTuple):
    spans: tuple[Span, ...] = ()
    # A prefix. Continuation rows are indented by its width.
    prefix: tuple[Span, ...] = ()
    # Right-aligned if the line is clipped to one row; appended if it is wrapped.
    right: tuple[Span, ...] = ()

    def prepend_span(self, span: Span) -> "StyledLine":
        return self._replace(prefix=(span, *self.prefix))

    @property
    def plain(self) -> str:
        return "".join(
            text for text, _ in _normalize_spans((*self.prefix, *self.spans, *self.right))
        )


class ColumnLayout(NamedTuple):
    """Columns of equal width, wrapped independently."""

    columns: tuple[tuple[StyledLine, ...], ...]


Block = StyledLine | ColumnLayout
BLANK = StyledLine()
_GUTTER = " │ "
_PROGRESS_BAR_WIDTH = 12
_CONSOLE = Console()


def make_line(
    *spans: Span, prefix: Span | Iterable[Span] = "", right: Iterable[Span] = ()
) -> StyledLine:
    """Build a line from `spans`. `prefix` is one span, or a list of spans."""
    prefix_spans = (prefix,) if isinstance(prefix, str | tuple) else tuple(prefix)
    return StyledLine(spans, prefix_spans, tuple(right))


def make_columns(*columns: Iterable[StyledLine]) -> ColumnLayout:
    return ColumnLayout(tuple(map(tuple, columns)))


def join_spans(spans: Iterable[Span], separator: Span = (" · ", "muted")) -> list[Span]:
    return [part for span in spans for part in (separator, span)][1:]


def fit_to_width(text: str, width: int) -> str:
    """Pad `text`, or truncate it with an ellipsis, to `width` cells."""
    text = escape_control_characters(collapse_whitespace(text))
    return set_cell_size(text, width) if cell_len(text) <= width else _truncate_text(text, width)


def format_progress_bar(completed_count: int, total_count: int) -> tuple[Span, ...]:
    filled = _PROGRESS_BAR_WIDTH * completed_count // max(total_count, 1)
    return (
        ("━" * filled, "good"),
        ("─" * (_PROGRESS_BAR_WIDTH - filled), "muted"),
        f" {completed_count}/{total_count}",
    )


def format_checkbox(is_selected: bool) -> Span:
    return (" [x] ", "good bold") if is_selected else (" [ ] ", "muted")


def to_plain_content(text: str) -> Content:
    """Wrap `text` for a Textual widget or border title, which would parse a `str` as markup."""
    return Content(escape_control_characters(text))


def measure_width(spans: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in _normalize_spans(spans))


@lru_cache(maxsize=1024)
def render_clipped(text: StyledLine, width: int, background: str, theme: str) -> Strip:
    """Render `text` as one row of exactly `width` cells, on the style role `background`."""
    left = _build_strip((*text.prefix, *text.spans), background, theme)
    right = _build_strip(text.right, background, theme)
    if right.cell_length > width * 4 // 5:
        right = Strip([], 0)
    available_width = width - right.cell_length
    if left.cell_length > available_width > 0:
        ellipsis = _build_strip([("…", "muted")], background, theme)
        left = Strip.join([left.crop(0, available_width - 1), ellipsis])
    return Strip.join(
        [left.adjust_cell_length(available_width, get_style(background, theme)), right]
    )


@lru_cache(maxsize=1024)
def render_wrapped(block: Block, width: int, background: str, theme: str) -> tuple[Strip, ...]:
    """Render `block` as wrapped rows of exactly `width` cells."""
    if isinstance(block, ColumnLayout):
        rows = _render_columns(block, width, background, theme)
    else:
        rows = _wrap_line(block, width, background, theme)
    return tuple(row.adjust_cell_length(width, get_style(background, theme)) for row in rows)


def _wrap_line(text: StyledLine, width: int, background: str, theme: str) -> Iterator[Strip]:
    prefix, spans = text.prefix, (*text.spans, *text.right)
    if measure_width(prefix) > width // 2:
        prefix, spans = (), (*prefix, *spans)
    margin = _build_strip(prefix, background, theme)
    indent = Strip.blank(margin.cell_length, get_style(background, theme))
    for paragraph in (
        Segment.split_lines(_build_segments(spans, background, theme, "\n")) if spans else [[]]
    ):
        strip = Strip(paragraph)
        available_width, rows = max(width - margin.cell_length, 2), [strip]
        if strip.cell_length > available_width:
            offsets = _find_wrap_offsets(strip.text, available_width)
            rows = list(strip.divide([*offsets, strip.cell_length]))
        for row in rows:
            yield Strip.join([margin, row])
            margin = indent


def _find_wrap_offsets(text: str, width: int) -> Iterator[int]:
    """Yield the cell offset in `text` of each wrapped row after the first."""
    end = 0
    for row in Text(text).wrap(_CONSOLE, width):
        # Rich drops the spaces that overflow a row, so row lengths do not add up to offsets.
        if start := text.index(row.plain, end):
            yield cell_len(text[:start])
        end = start + len(row)


def _render_columns(
    block: ColumnLayout, width: int, background: str, theme: str
) -> Iterator[Strip]:
    column_width = max((width + len(_GUTTER)) // len(block.columns) - len(_GUTTER), 2)
    columns = [
        [row for text in column for row in render_wrapped(text, column_width, background, theme)]
        for column in block.columns
    ]
    gutter = _build_strip([(_GUTTER, "rule")], background, theme)
    blank = Strip.blank(column_width, get_style(background, theme))
    for cells in zip_longest(*columns, fillvalue=blank):
        yield Strip.join([part for cell in cells for part in (gutter, cell)][1:])


def _truncate_text(text: str, width: int) -> str:
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def _normalize_spans(spans: Iterable[Span]) -> Iterator[tuple[str, str]]:
    return ((span, "") if isinstance(span, str) else span for span in spans)


def _build_segments(
    spans: Iterable[Span], background: str, theme: str, newline: str
) -> list[Segment]:
    return [
        Segment(
            text
            if text.isprintable()
            else escape_control_characters(text).replace("\t", " ").replace("\n", newline),
            get_style(f"{background} {roles}", theme),
        )
        for text, roles in _normalize_spans(spans)
    ]


def _build_strip(spans: Iterable[Span], background: str, theme: str) -> Strip:
    return Strip(
        [segment for segment in _build_segments(spans, background, theme, " ") if segment.text]
    )
