"""Read and write `.xlsx` workbooks in which every cell is text. Import this module lazily."""

import io
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, MergedCell, WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from lexgroup.util.errors import FileError, LexgroupError
from lexgroup.util.files import read_file_bytes

MAX_CELL_LENGTH = 32_767
_MAX_UNCOMPRESSED_BYTES = 200_000_000
_MAX_CELL_COUNT = 5_000_000
_MIN_COLUMN_WIDTH, _MAX_COLUMN_WIDTH = 12, 60
# The width of a column that is to be filled in.
_EMPTY_COLUMN_WIDTH = 24
# With this format, a spreadsheet keeps `1-2`, `7.10` and `=x` as typed.
_TEXT_FORMAT = "@"
_NON_XML_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class InvalidCell(str):
    """A cell whose typed text cannot be recovered. The string is the reason."""


def render_workbook(
    tables: Mapping[str, tuple[Sequence[str], Iterable[Sequence[object]]]],
) -> bytes:
    """Return a workbook with one worksheet for each title, header and rows in `tables`."""
    workbook = Workbook(write_only=True)
    alignment, header_font = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for title, (header, rows) in tables.items():
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        texts = [list(map(_format_text, row)) for row in chain([header], rows)]
        for number, column in enumerate(zip(*texts, strict=True), 1):
            dimension = sheet.column_dimensions[get_column_letter(number)]
            width = max(map(len, column)) + 2 if any(column[1:]) else _EMPTY_COLUMN_WIDTH
            dimension.width = min(max(width, _MIN_COLUMN_WIDTH), _MAX_COLUMN_WIDTH)
            dimension.number_format = _TEXT_FORMAT
        for index, row in enumerate(texts):
            cells = [WriteOnlyCell(sheet, text or None) for text in row]
            for cell in cells:
                cell.number_format, cell.alignment = _TEXT_FORMAT, alignment
                if cell.value:
                    # openpyxl infers a formula from `=`, and an error from `#N/A`.
                    cell.data_type = "s"
                if not index:
                    cell.font = header_font
            sheet.append(cells)
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def _format_text(value: object) -> str:
    text = _NON_XML_CHARACTER.sub("\ufffd", str(value))
    if len(text) > MAX_CELL_LENGTH:
        raise LexgroupError(
            f"The text “{text[:40]}…” exceeds a cell's {MAX_CELL_LENGTH:,} characters. Write CSV."
        )
    return text


def read_worksheets(path: Path) -> dict[str, list[list[str]]]:
    """Return the rows of each visible worksheet of `path`, by title, starting at row 1."""
    data = read_file_bytes(path)
    sheets = [s for s in _load_workbook(path, data).worksheets if s.sheet_state == "visible"]
    if sum(sheet.max_row * sheet.max_column for sheet in sheets) > _MAX_CELL_COUNT:
        raise FileError(path, f"it has over {_MAX_CELL_COUNT:,} cells. Delete the unused rows.")
    has_formulas = any(c.data_type == "f" for s in sheets for row in s.iter_rows() for c in row)
    computed = _load_workbook(path, data, data_only=True) if has_formulas else None
    return {s.title: _read_cells(s, computed[s.title] if computed else s) for s in sheets}


def _load_workbook(path: Path, data: bytes, *, data_only: bool = False) -> Workbook:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= _MAX_UNCOMPRESSED_BYTES:
            # openpyxl warns of each formatting feature that it does not load.
            with warnings.catch_warnings(action="ignore"):
                return load_workbook(io.BytesIO(data), data_only=data_only, keep_links=False)
    # openpyxl has no base exception: a damaged file raises whatever its parsers raise.
    except Exception as error:
        reason = "this is not a readable .xlsx workbook. Save it again, with no password."
        raise FileError(path, reason) from error
    raise FileError(path, f"it expands to over {_MAX_UNCOMPRESSED_BYTES:,} bytes.")


def _read_cells(sheet: Worksheet, computed: Worksheet) -> list[list[str]]:
    rows = [
        list(map(_convert_cell, row, computed_row))
        for row, computed_row in zip(sheet.iter_rows(), computed.iter_rows(), strict=True)
    ]
    # A cell that is merged down a column applies to each of its rows.
    for area in sheet.merged_cells.ranges:
        for row in rows[area.min_row : area.max_row]:
            row[area.min_col - 1] = rows[area.min_row - 1][area.min_col - 1]
    return rows


def _convert_cell(cell: Cell | MergedCell, computed: Cell | MergedCell) -> str:
    """Return the text of `cell`. For a formula, that is the saved result in `computed`."""
    value = computed.value
    if value is None:
        # The result type `str` marks a formula that evaluates to the empty string.
        if cell.data_type == "f" and computed.data_type != "str":
            return InvalidCell(f"cell {cell.coordinate} has a formula with no saved result.")
        return ""
    if computed.data_type == "d":
        return InvalidCell(
            f"the spreadsheet turned cell {cell.coordinate} into a date. Format it as text, and "
            "type it again."
        )
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Excel escapes a carriage return, and openpyxl does not decode it.
    return str(value).replace("_x000D_", "")
