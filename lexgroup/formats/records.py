"""Export the table of `Hierarchy.to_records` as CSV."""

from collections.abc import Iterable
from pathlib import Path

from lexgroup.compiler.query import compile_entries
from lexgroup.formats.exporter import Exporter
from lexgroup.hierarchy.table import COLUMNS, Row
from lexgroup.util.spreadsheet import render_rows


def write_records(exporter: Exporter) -> dict[Path, bytes]:
    entries = [final.grouping.entry for final in exporter.load_finals()]
    provisional = exporter.provisional_entries.values()
    rows = compile_entries(exporter.workspace, entries, provisional).to_records()
    return {exporter.output_path: render_records(rows)}


def render_records(rows: Iterable[Row]) -> bytes:
    return render_rows(COLUMNS, (list(row.values()) for row in rows))
