"""Import a spreadsheet that has one row for each sense."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, get_args

from lexgroup.formats.import_context import (
    ImportContext,
    ImportedEntry,
    check_group_count,
    list_input_files,
    make_unique_id,
    set_provenance,
)
from lexgroup.formats.import_issues import FileLocation, IssueKind
from lexgroup.formats.keys import SenseReader
from lexgroup.formats.sheet_cells import format_cells, parse_criteria
from lexgroup.model import Example, Group
from lexgroup.model.group import fold_text
from lexgroup.model.grouping import Provenance
from lexgroup.resources.wordnet import WordNet
from lexgroup.util.errors import FileError, LexgroupError
from lexgroup.util.names import can_include_entry, get_key_entry, normalize_entry_id
from lexgroup.util.spreadsheet import WORKBOOK_SUFFIX, normalize_integer, read_rows
from lexgroup.util.text import collapse_whitespace, format_list

_REQUIRED = ("entry", "sense", "group")
_OPTIONAL = ("label", "criteria", "note", "examples", "wordnet", "provenance")
_ALIASES = {
    **dict.fromkeys(("entries", "lemma", "verb", "word"), "entry"),
    **dict.fromkeys(("senses", "key", "sense key"), "sense"),
    **dict.fromkeys(("groups", "group id", "group number", "group no", "group no."), "group"),
    **dict.fromkeys(("labels", "group label"), "label"),
    **dict.fromkeys(("criterion", "criterias", "criterions", "criterium"), "criteria"),
    **dict.fromkeys(("notes", "comment", "comments", "remark", "remarks"), "note"),
    **dict.fromkeys(("example", "example sentence", "example sentences"), "examples"),
    **dict.fromkeys(("wordnet version", "wn version"), "wordnet"),
}
# An export fills these from WordNet, so ignoring them loses nothing.
_REFERENCE_COLUMNS = ("number", "synonyms", "gloss")
# Values of `group` that mean no group, after removal of punctuation and spaces.
_PLACEHOLDER = re.compile(
    "|none|nil|null|na|tb[acd]|todo|tobe(decided|determined)|nogroup|notsure|dontknow|pending"
    "|un(assigned|clear|decided|grouped|known|sure)"
)
_SUFFIXES = (".csv", ".tsv")
# `1, 2`, `A or B`, `3?`
_UNDECIDED = re.compile(r"\w\w?(?:(?: ?[,;/&+] ?| or | and )\w\w?)+\??|[0-9]+ [0-9 ]+|\w\w? ?\?")
# What a spreadsheet leaves of a formula that failed, and what R and pandas write for nothing.
_NO_VALUE = re.compile(r"#[A-Z][A-Z/0]+[!?]|#N/[AV]|#NV|Err:[0-9]+|NA|NaN|nan")


@dataclass
class _GroupRows:
    """The rows of one group."""

    name: str
    location: FileLocation
    senses: list[str] = field(default_factory=list)
    # Each column's distinct cells, with the row in which each first stood.
    cells: dict[str, dict[str, FileLocation]] = field(default_factory=dict)


@dataclass
class _EntryRows:
    id: str
    location: FileLocation
    groups: dict[str, _GroupRows] = field(default_factory=dict)
    assignments: dict[str, tuple[str, FileLocation]] = field(default_factory=dict)
    ungrouped: list[str] = field(default_factory=list)
    provenances: set[str] = field(default_factory=set)


def is_placeholder(name: str) -> bool:
    """Whether `name`, a `group` cell such as `?`, `none` or `TBD`, leaves its sense ungrouped."""
    return bool(_PLACEHOLDER.fullmatch(re.sub(r"[\W_]", "", name.lower())))


def read_workbooks(paths: Sequence[Path], context: ImportContext) -> Iterator[ImportedEntry]:
    return read_sheets(paths, context, (WORKBOOK_SUFFIX,))


def read_sheets(
    paths: Sequence[Path], context: ImportContext, suffixes: Sequence[str] = _SUFFIXES
) -> Iterator[ImportedEntry]:
    """Read the files in `paths`, and those with one of `suffixes` in its directories."""
    senses = SenseReader(context)
    entries: dict[str, _EntryRows] = {}
    for path in list_input_files(paths, suffixes):
        _read_sheet(path, entries, senses, context)
    senses.finish()
    for entry, rows in context.workspace.progress(entries.items(), "Importing"):
        if rows.groups:
            yield _build_entry(rows, context)
        else:
            message = "No row names a group."
            context.add_issue(IssueKind.BLANK_ENTRY, rows.location, entry, "", message)


def _read_sheet(
    path: Path, entries: dict[str, _EntryRows], senses: SenseReader, context: ImportContext
) -> None:
    entry, source = "", None
    unread_columns: list[str] = []
    rows = read_rows(path, _REQUIRED, _OPTIONAL, _ALIASES, unread_columns.append)
    for line, cells in context.workspace.progress(rows, "Reading rows"):
        word, raw_sense, name, *description_cells, version, provenance = cells
        location = FileLocation(str(path), line)
        # As in a table on paper, a blank cell repeats the one above.
        entry = normalize_entry_id(word) if word else entry
        source = _resolve_wordnet(version, location, context) if version else source
        if not entry:
            raise FileError(path, "this row names no entry.", line)
        entry_rows = entries.setdefault(entry, _EntryRows(entry, location))
        if entry_rows.location.path != location.path:
            other = entry_rows.location.path
            reason = f"{other} has {entry} too. Import each person's sheet by itself."
            raise FileError(path, reason, line)
        if provenance.lower() in get_args(Provenance):
            entry_rows.provenances.add(provenance.lower())
        elif provenance:
            known = format_list(get_args(Provenance))
            context.notes.append(f"{path}: ignored `provenance` values other than {known}.")
        key = None
        if raw_sense:
            key = senses.resolve_key(normalize_integer(raw_sense), entry, location, source)
        if key and not can_include_entry(entry, get_key_entry(key)):
            owner = get_key_entry(key)
            reason = f"{raw_sense} is a sense of {owner}, not of {entry} or a phrase of it."
            raise FileError(path, reason, line)
        if key or not raw_sense:
            name = collapse_whitespace(normalize_integer(name))
            _add_row(entry_rows, key, name, description_cells, location, context)
    if names := [f"“{name}”" for name in unread_columns if name.lower() not in _REFERENCE_COLUMNS]:
        context.notes.append(
            f"{path}: did not import {'the column' if len(names) == 1 else 'the columns'} "
            f"{format_list(names)}. The columns read are {format_list((*_REQUIRED, *_OPTIONAL))}."
        )


def _resolve_wordnet(cell: str, location: FileLocation, context: ImportContext) -> WordNet:
    version = cell.lower().removeprefix("wordnet").strip().replace(",", ".")
    try:
        wordnet = context.workspace.resources.get_wordnet(version)
    except LexgroupError as error:
        raise FileError(location.path, str(error), location.line) from None
    if context.source_wordnet and context.source_wordnet.version != wordnet.version:
        reason = f"this row is on WordNet {wordnet.version}, not {context.source_wordnet.version}."
        raise FileError(location.path, reason, location.line)
    return wordnet


def _add_row(
    entry: _EntryRows,
    key: str | None,
    name: str,
    description_cells: Sequence[str],
    location: FileLocation,
    context: ImportContext,
) -> None:
    if is_placeholder(name) and not _NO_VALUE.fullmatch(name):
        label, criteria, *annotations = description_cells
        if criteria or not is_placeholder(label):
            reason = f"this row describes a group, but its `group` is {name or 'empty'}."
            raise FileError(location.path, reason, location.line)
        if text := " ".join(filter(None, annotations)):
            context.add_issue(IssueKind.UNUSED_NOTE, location, entry.id, "", f"“{text}”")
        entry.ungrouped += [key] if key else []
        return
    if _UNDECIDED.fullmatch(name) or _NO_VALUE.fullmatch(name):
        reason = f"“{name}” is not one group. Choose one, or none."
        raise FileError(location.path, reason, location.line)
    group_id = fold_text(name).removeprefix(f"{entry.id}.")
    group = entry.groups.setdefault(group_id, _GroupRows(name, location))
    check_group_count(len(entry.groups), location)
    if key:
        other, first = entry.assignments.setdefault(key, (group.name, location))
        if other != group.name:
            reason = f"line {first.line} has put {key} in group {other}. A sense has one group."
            raise FileError(location.path, reason, location.line)
        group.senses.append(key)
    for column, cell in zip(_OPTIONAL, description_cells, strict=False):
        if cell:
            group.cells.setdefault(column, {}).setdefault(cell, location)


def _build_entry(rows: _EntryRows, context: ImportContext) -> ImportedEntry:
    entry = rows.id
    free_ids = (number for number in map(str, count(1)) if number not in rows.groups)
    ids: dict[str, str] = {}
    for name, group in rows.groups.items():
        raw_id = name
        # Someone who types a description where the id goes has given a label.
        if not re.fullmatch(r"\w[\w.-]*", raw_id):
            raw_id = next(free_ids)
            group.cells.setdefault("label", {group.name: group.location})
        ids[name] = make_unique_id(raw_id, ids.values())
    ids |= {f"{entry}.{name}": id for name, id in ids.items()}
    located_groups = [(_build_group(g, ids, context), g.location) for g in rows.groups.values()]
    located_groups.sort(
        key=lambda pair: [int(n) for n in re.findall("^[0-9]{1,9}", pair[0].id)] or [10**9]
    )
    credit = f"Imported from {Path(rows.location.path).name}"
    final = context.build_final(
        entry, located_groups, rows.location, credit=credit, ungrouped=rows.ungrouped
    )
    # If the rows disagree, the entry gets the provenance that claims the least review.
    for provenance in ("suggested", "imported", "monosemous", "adjudicated"):
        if provenance in rows.provenances:
            final = set_provenance(final, provenance)
            break
    for new_group, location in located_groups:
        if not new_group.label:
            message = "The sheet gives it none."
            context.add_issue(IssueKind.NO_LABEL, location, entry, new_group.id, message)
    # A column that was left empty, or left out, erases nothing.
    filled = {column for group in rows.groups.values() for column in group.cells}

    def get_view(group: Group) -> dict[str, Any]:
        cells = format_cells(group)
        cells["criteria"] = cells["criteria"].replace("\n", "; ")
        return {column: cells[column] for column in filled}

    return ImportedEntry(final, rows.location, get_view, may_be_pass=True)


def _build_group(rows: _GroupRows, ids: dict[str, str], context: ImportContext) -> Group:
    (label, first), *others = (rows.cells.get("label") or {"": rows.location}).items()
    for other, location in others:
        if fold_text(other) != fold_text(label):
            reason = f"line {first.line} gives group {rows.name} another label, “{label}”."
            raise FileError(location.path, reason, location.line)
    if not (rows.senses or label or "examples" in rows.cells):
        reason = f"group {rows.name} has no sense. Give it one, or a label, or delete this row."
        raise FileError(rows.location.path, reason, rows.location.line)
    criteria = [
        criterion
        for cell, location in rows.cells.get("criteria", {}).items()
        for criterion in parse_criteria(cell, context.workspace.kinds, ids, location)
    ]
    lines = (line.strip() for cell in rows.cells.get("examples", ()) for line in cell.split("\n"))
    return Group(
        id=ids[fold_text(rows.name)],
        label=collapse_whitespace(label),
        senses=rows.senses,
        criteria=tuple(dict.fromkeys(criteria)),
        note="\n\n".join(rows.cells.get("note", ())),
        examples=[Example(text=line) for line in lines if line],
        # It lets a final's group with no sense do without an example.
        origin={} if rows.senses else {"format": "csv"},
    )
