"""Lay out tables with rich, which is imported only when a table is printed."""

from collections.abc import Iterable, Sequence
from io import StringIO
from typing import TYPE_CHECKING

import click

from lexgroup.cli.output import print_styled
from lexgroup.util.text import escape_control_characters

if TYPE_CHECKING:
    from rich.console import RenderableType

_SEPARATOR = "  "
_MIN_WRAPPED_WIDTH = 12
# rich takes about 0.1 ms per cell even with fixed column widths, so longer tables are not wrapped.
_MAX_WRAPPED_ROW_COUNT = 300


def render_lines(renderable: "RenderableType", width: int) -> list[str]:
    """Return `renderable` as right-stripped, ANSI-styled lines of at most `width` cells."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.segment import Segment

    console = Console(file=StringIO(), width=width, height=1, markup=False, emoji=False)
    lines = []
    for segments in console.render_lines(renderable):
        length = cell_len("".join(segment.text for segment in segments).rstrip())
        trimmed = Segment.adjust_line_length(segments, length)
        lines.append("".join(style.render(text) if style else text for text, style, _ in trimmed))
    return lines


def print_table(
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    right_aligned: Sequence[int] = (),
    max_width: int | None = None,
) -> None:
    """Print `rows` under `header`. Wrap cells only if the table exceeds `max_width`."""
    from rich.cells import cell_len

    cells = [
        [escape_control_characters(cell).replace("\n", " ") for cell in row]
        for row in (header, *rows)
    ]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    spacing = len(_SEPARATOR) * (len(widths) - 1)
    if max_width and sum(widths) + spacing > max_width and len(cells) <= _MAX_WRAPPED_ROW_COUNT:
        from rich.table import Table

        table = Table(box=None, padding=(0, len(_SEPARATOR), 0, 0), pad_edge=False)
        for index, name in enumerate(cells[0]):
            is_right = index in right_aligned
            table.add_column(
                name, justify="right" if is_right else "left", no_wrap=not index, overflow="fold"
            )
        for row in cells[1:]:
            table.add_row(*row)
        # Below this width, rich would drop text instead of wrapping it.
        min_width = widths[0] + sum(min(width, _MIN_WRAPPED_WIDTH) + 2 for width in widths[1:])
        lines = render_lines(table, max(max_width, min_width))
    else:
        aligners = [str.rjust if i in right_aligned else str.ljust for i in range(len(widths))]
        lines = [
            _SEPARATOR.join(
                align(cell, width + len(cell) - cell_len(cell))
                for cell, width, align in zip(row, widths, aligners, strict=True)
            ).rstrip()
            for row in cells
        ]
        lines[0] = click.style(lines[0], bold=True)
    print_styled("\n".join(lines))
