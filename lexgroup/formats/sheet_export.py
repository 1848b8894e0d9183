"""Export entries as a spreadsheet: their finals, the user's passes, or a blank form."""

from collections.abc import Iterator
from pathlib import Path

from lexgroup import validation
from lexgroup.formats.exporter import ExportedEntry, Exporter
from lexgroup.formats.sheet import is_placeholder
from lexgroup.formats.sheet_cells import format_cells
from lexgroup.model import Final, Grouping, Pass
from lexgroup.resources.wordnet import WordNet
from lexgroup.store.senses import format_short_name, get_sense_keys, sort_senses
from lexgroup.util.errors import WorkflowError
from lexgroup.util.spreadsheet import WORKBOOK_SUFFIX, is_workbook, render_table
from lexgroup.util.text import format_count

HEADER = (
    "entry",
    "sense",
    "group",
    "label",
    "criteria",
    "number",
    "synonyms",
    "gloss",
    "note",
    "examples",
    "wordnet",
    "provenance",
)


def write_workbook(exporter: Exporter) -> dict[Path, bytes]:
    if not is_workbook(exporter.output_path):
        raise WorkflowError(f"The name of a workbook must end in {WORKBOOK_SUFFIX}.")
    return write_sheet(exporter)


def write_sheet(exporter: Exporter) -> dict[Path, bytes]:
    workspace = exporter.workspace
    for entry in workspace.progress(exporter.list_entries(), "Reading entries"):
        exporter.exported.append(_select_content(exporter, entry))
    exporter.require_no_errors()
    if not exporter.exported:
        raise WorkflowError(
            "The project has no entry yet. Name the ones that you want a sheet for."
        )
    blank_count = sum(not item.grouping.groups for item in exporter.exported)
    if blank_count and exporter.content != "blank":
        entries = format_count(blank_count, "entry", "entries")
        exporter.notes.append(f"Left {entries} blank, to be grouped.")
    wordnet = workspace.resources.wordnet
    rows = (row for item in exporter.exported for row in _build_rows(item.grouping, wordnet))
    path = exporter.output_path
    kinds = [(f"{name}: ", kind.definition, kind.example) for name, kind in workspace.kinds.items()]
    extra = {"Criterion kinds": (("start a criterion with", "meaning", "example value"), kinds)}
    is_blank = exporter.content == "blank"
    return {path: render_table(path, HEADER, rows, force_bom=is_blank, extra_worksheets=extra)}


def _select_content(exporter: Exporter, entry: str) -> ExportedEntry:
    """Return the visible final of `entry`, or else the user's pass, or else a blank grouping."""
    workspace = exporter.workspace
    if exporter.content == "finals" and (final := exporter.load_final(entry)):
        return final
    current = workspace.get_entry_files(entry).round
    if exporter.content != "blank" and exporter.user and exporter.user in current.groupers:
        document = current.read_pass(exporter.user)
        exporter.collect_errors(validation.find_blocking_errors(workspace, document))
        return ExportedEntry(document.value)
    return ExportedEntry(Grouping(entry=entry, wordnet=workspace.resources.wordnet.version))


def _get_provenance(grouping: Grouping) -> str:
    if isinstance(grouping, Final):
        return grouping.get_provenance()
    return "suggested" if isinstance(grouping, Pass) and grouping.machine_made else ""


def _build_rows(grouping: Grouping, wordnet: WordNet) -> Iterator[list[str]]:
    """Yield the rows of `grouping`. A group's description is in its first row only."""
    entry, provenance = grouping.entry, _get_provenance(grouping)

    def build_row(key: str, **cells: str) -> list[str]:
        if sense := wordnet.get_sense(key) if key else None:
            gloss = "; ".join([sense.definition, *(f'"{text}"' for text in sense.examples)])
            number = format_short_name(key, entry, wordnet)
            cells |= {"number": number, "synonyms": ", ".join(sense.synonyms), "gloss": gloss}
        # A spreadsheet would turn a bare 3.0 into 3, and 3.1 into a date.
        cells |= {"entry": entry, "sense": key, "wordnet": f"WordNet {wordnet.version}"}
        cells["provenance"] = provenance
        return [cells.get(column, "") for column in HEADER]

    for group in grouping.groups:
        first, *rest = group.senses or ("",)
        # An id such as `none` is qualified, so that an import reads it as a group.
        name = f"{entry}.{group.id}" if is_placeholder(group.id) else group.id
        yield build_row(first, group=name, **format_cells(group))
        yield from (build_row(key, group=name) for key in rest)
    grouped = {key for group in grouping.groups for key in group.senses}
    ungrouped = {*grouping.ungrouped, *get_sense_keys(wordnet, entry)} - grouped
    yield from map(build_row, sort_senses(ungrouped, entry, wordnet))
