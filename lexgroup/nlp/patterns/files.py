"""Read and write patterns as CSV, for use outside a project, as with a sense map's groups."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from lexgroup.model.patterns import PatternError, parse_pattern
from lexgroup.model.types import SemanticType, resolve_types
from lexgroup.nlp.patterns.matching import PatternRule
from lexgroup.util.errors import FileError
from lexgroup.util.names import normalize_entry_id
from lexgroup.util.spreadsheet import read_rows, render_rows
from lexgroup.workflow.output_files import write_output_files

RulesByEntry = Mapping[str, Sequence[PatternRule]]  # by entry

_COLUMNS = ("entry", "group", "pattern")


def read_rules(path: Path, types: Mapping[str, SemanticType]) -> RulesByEntry:
    rules = defaultdict(list)
    for line_number, (raw_entry, group, text) in read_rows(path, _COLUMNS):
        if not raw_entry or len(group.split()) != 1:
            raise FileError(path, "a pattern needs an entry, and a group's id or key.", line_number)
        try:
            pattern = resolve_types(parse_pattern(text), types)
        except PatternError as error:
            raise FileError(path, str(error), line_number) from None
        entry = normalize_entry_id(raw_entry)
        if "%" in group or group.lower().startswith(f"{entry}."):
            group = group.lower()
        rules[entry].append(PatternRule(group, pattern))
    if not rules:
        raise FileError(path, "there is no pattern here.", 1)
    return dict(rules)


def write_rules(path: Path, rules: RulesByEntry, *, replace: bool = False) -> None:
    rows = ((entry, rule.group, str(rule.pattern)) for entry in rules for rule in rules[entry])
    write_output_files({path: render_rows(_COLUMNS, rows)}, replace=replace)
