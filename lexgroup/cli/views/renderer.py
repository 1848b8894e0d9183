"""Render a report for a terminal or as Markdown, through one interface."""

import re
import shutil
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import click

from lexgroup.cli import output
from lexgroup.cli.views.table import print_table, render_lines
from lexgroup.util.text import collapse_whitespace, escape_control_characters

if TYPE_CHECKING:
    from rich.table import Table

_DEFAULT_WIDTH, _MIN_WIDTH, _MIN_COLUMN_WIDTH, _MAX_COLUMN_WIDTH = 100, 12, 22, 100
_DIVIDER_WIDTH = len(" │ ")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#]|^[-+=]|(?<=^\d)[.)](?= )")
# GitHub expands these after it processes escapes, so only a code span keeps them literal.
_GITHUB_AUTOLINK = re.compile(r"(\S*(?:@|#\d|\bGH-\d|://|www\.|:[\w+-]+:|\$)\S*)", re.IGNORECASE)


Style = Literal["", "bold", "dim"]


class ReportLine(NamedTuple):
    """A line of `text` that wraps with a hanging indent after `prefix`."""

    text: str
    prefix: str = ""
    style: Style = ""


Cell = Sequence[ReportLine]


def to_json_value(value: Any) -> Any:
    """Convert named tuples in `value` to dicts, which `json` would serialize as lists."""
    if isinstance(value, dict):
        return {key: to_json_value(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        items = [to_json_value(item) for item in value]
        return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
    return value


class TerminalRenderer:
    def __init__(self) -> None:
        self.width = max(_MIN_WIDTH, shutil.get_terminal_size((_DEFAULT_WIDTH, 24)).columns)
        self._is_empty = True

    def print_heading(self, text: str) -> None:
        self.print_blank_line()
        self.print_text(text, style="bold")

    def print_blank_line(self) -> None:
        if not self._is_empty:
            output.print_result()

    def print_text(self, text: str, style: Style = "") -> None:
        self.print_lines(ReportLine(text, style=style))

    def print_lines(self, *lines: ReportLine) -> None:
        self._write([row for line in lines for row in self._wrap_line(line)])

    def print_table(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[str]],
        right_aligned: Sequence[int] = (),
    ) -> None:
        self.print_blank_line()
        # Piped output has one line per row, so that it can be searched.
        print_table(header, rows, right_aligned, self.width if sys.stdout.isatty() else None)
        self._is_empty = False

    def print_columns(self, names: Sequence[str], *rows: Sequence[Cell]) -> None:
        """Print one column per name, split over several tables if the terminal is too narrow."""
        from rich import box
        from rich.console import Group
        from rich.table import Column, Table

        span = self.width + _DIVIDER_WIDTH
        column_count = min(len(names), span // (_MIN_COLUMN_WIDTH + _DIVIDER_WIDTH)) or 1
        width = min(_MAX_COLUMN_WIDTH, span // column_count - _DIVIDER_WIDTH)
        for start in range(0, len(names), column_count):
            if start:
                self.print_blank_line()
            visible = slice(start, start + column_count)
            columns = (Column(_build_grid(ReportLine(name), width)) for name in names[visible])
            table = Table(*columns, box=box.MINIMAL, show_edge=False, pad_edge=False, leading=1)
            for row in rows:
                table.add_row(
                    *(Group(*(_build_grid(line, width) for line in cell)) for cell in row[visible])
                )
            self._write(render_lines(table, self.width))

    def _wrap_line(self, line: ReportLine) -> list[str]:
        text = escape_control_characters(line.prefix + collapse_whitespace(line.text)).rstrip()
        if len(text) * (1 if text.isascii() else 2) > self.width:
            return render_lines(_build_grid(line, self.width), self.width)
        # A report can have thousands of short lines, which need no layout.
        is_bold, is_dim = line.style == "bold", line.style == "dim"
        return [click.style(text, bold=is_bold or None, dim=is_dim or None, reset=bool(line.style))]

    def _write(self, rows: Sequence[str]) -> None:
        if rows:
            output.print_styled("\n".join(rows))
            self._is_empty = False


class MarkdownRenderer:
    def print_heading(self, text: str) -> None:
        output.print_result(f"### {_escape_markdown(text)}\n")

    def print_blank_line(self) -> None:
        """Do nothing: every Markdown block already ends with a blank line."""

    def print_text(self, text: str, style: Style = "") -> None:
        self.print_lines(ReportLine(text, style=style))

    def print_lines(self, *lines: ReportLine) -> None:
        if lines:
            output.print_result("\\\n".join(map(_format_markdown_line, lines)) + "\n")

    def print_table(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[str]],
        right_aligned: Sequence[int] = (),
    ) -> None:
        cells = [[_escape_markdown(cell, in_table=True) for cell in row] for row in rows]
        self._print_rows(header, cells, right_aligned)

    def print_columns(self, names: Sequence[str], *rows: Sequence[Cell]) -> None:
        def join_lines(cell: Cell) -> str:
            return "<br>".join(_format_markdown_line(line, in_table=True) for line in cell)

        self._print_rows(names, [list(map(join_lines, row)) for row in rows], ())

    def _print_rows(
        self, header: Sequence[str], rows: list[list[str]], right_aligned: Sequence[int]
    ) -> None:
        escaped_header = [_escape_markdown(name, in_table=True) for name in header]
        delimiter_row = ["--:" if i in right_aligned else "---" for i in range(len(header))]
        output.print_result(
            "".join(f"| {' | '.join(row)} |\n" for row in (escaped_header, delimiter_row, *rows))
        )


ReportRenderer = TerminalRenderer | MarkdownRenderer


def create_renderer(output_format: str) -> ReportRenderer:
    return MarkdownRenderer() if output_format == "markdown" else TerminalRenderer()


def _build_grid(line: ReportLine, width: int) -> "Table":
    """Return `line` as a renderable `width` cells wide, with a hanging indent after its prefix."""
    from rich.cells import cell_len
    from rich.table import Column, Table

    prefix = escape_control_characters(line.prefix)
    text = escape_control_characters(collapse_whitespace(line.text))
    if cell_len(prefix) > width // 2:
        prefix, text = "", f"{collapse_whitespace(prefix)} {text}"
    grid = Table.grid(Column(), Column(width=width - cell_len(prefix), overflow="fold"))
    grid.add_row(prefix, text, style=line.style)
    return grid


def _format_markdown_line(line: ReportLine, *, in_table: bool = False) -> str:
    text = _escape_markdown(f"{line.prefix} {line.text}", in_table=in_table)
    emphasis = {"": "", "bold": "**", "dim": "*"}[line.style] if text else ""
    return f"{emphasis}{text}{emphasis}"


def _escape_markdown(text: str, *, in_table: bool = False) -> str:
    pieces = _GITHUB_AUTOLINK.split(escape_control_characters(collapse_whitespace(text)))
    pieces[::2] = [_MARKUP.sub(r"\\\g<0>", piece) for piece in pieces[::2]]
    pieces[1::2] = [_format_code_span(piece, in_table) for piece in pieces[1::2]]
    return "".join(pieces)


def _format_code_span(word: str, in_table: bool) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
    word = word.replace("|", "\\|") if in_table else word
    return f"{fence} {word} {fence}" if "`" in word else f"{fence}{word}{fence}"
