"""Wrap plain text to the terminal width without the cost of importing rich."""

import shutil
import textwrap

import click

from lexgroup.cli.output import print_styled
from lexgroup.util.text import escape_control_characters

_MIN_WIDTH, _MAX_WIDTH, _DEFAULT_WIDTH = 20, 120, 100


class TextPage:
    def __init__(self) -> None:
        columns = shutil.get_terminal_size((_DEFAULT_WIDTH, 24)).columns
        self._width = max(_MIN_WIDTH, min(columns, _MAX_WIDTH))
        self._lines: list[str] = []

    def add_heading(self, text: str) -> None:
        self.add_blank_line()
        self.add_text(text, bold=True)

    def add_blank_line(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def add_text(
        self, text: str, indent: int = 0, *, bold: bool = False, dim: bool = False
    ) -> None:
        """Add each line of `text` as a paragraph with a hanging indent."""
        for paragraph in escape_control_characters(text).splitlines():
            lines = [" " * indent + paragraph]
            if len(lines[0]) > self._width:
                # Keys and ids are never split, so that they can be copied.
                lines = textwrap.wrap(
                    lines[0],
                    self._width,
                    subsequent_indent=" " * (indent + 2),
                    break_long_words=False,
                    break_on_hyphens=False,
                )
            if bold or dim:
                lines = [click.style(line, bold=bold or None, dim=dim or None) for line in lines]
            self._lines += lines

    def add_field(self, name: str, text: str, indent: int) -> None:
        if text:
            self.add_text(f"{name}: {text}", indent)

    def print_lines(self) -> None:
        print_styled("\n".join(self._lines))
