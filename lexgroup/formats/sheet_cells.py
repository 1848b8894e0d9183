"""Convert a group's description to spreadsheet cells, and parse criteria from a cell."""

import re
from collections.abc import Collection, Iterator, Mapping

from lexgroup.formats.import_issues import FileLocation
from lexgroup.model import Criterion, Group
from lexgroup.model.group import fold_text
from lexgroup.util.errors import FileError
from lexgroup.util.text import (
    collapse_whitespace,
    find_close_matches,
    format_did_you_mean,
    format_list,
    to_kebab_case,
)

_SEPARATES = re.compile(r"[\[(]separates:? ([^\[\]()]+)[\])]$", re.IGNORECASE)
_NEXT_KIND = re.compile(r"[;|]\s*(?=([\w -]{1,40})[:=])")


def format_cells(group: Group) -> dict[str, str]:
    return {
        "label": collapse_whitespace(group.label),
        "criteria": "\n".join(map(_format_criterion, group.criteria)),
        "note": "\n".join(group.note.strip().splitlines()),
        "examples": "\n".join(collapse_whitespace(example.text) for example in group.examples),
    }


def _format_criterion(criterion: Criterion) -> str:
    separates = f" [separates {', '.join(criterion.separates)}]" if criterion.separates else ""
    return collapse_whitespace(f"{criterion.kind}: {criterion.value}{separates}")


def parse_criteria(
    cell: str, kinds: Collection[str], ids: Mapping[str, str], location: FileLocation
) -> Iterator[Criterion]:
    """Parse `kind: value [separates 2, 4]` items, one per line or after `;`.

    `ids` maps each group's folded name to its id.
    """
    lines = _NEXT_KIND.sub(
        lambda match: "\n" if to_kebab_case(match[1]) in kinds else match[0], cell
    )
    for text in filter(None, map(collapse_whitespace, lines.split("\n"))):
        raw_kind, *rest = re.split("[:=]", text, maxsplit=1)
        if (kind := to_kebab_case(raw_kind)) not in kinds or not rest:
            suggestion = format_did_you_mean(find_close_matches(kind, kinds))
            advice = suggestion or f" The kinds are {format_list(kinds)}."
            reason = f"write the criterion “{text[:60]}” as “kind: value”.{advice}"
            raise FileError(location.path, reason, location.line)
        value, names = rest[0], []
        if match := _SEPARATES.search(value):
            value, names = value[: match.start()], re.split("[,;]| and ", match[1])
        if unknown := [name.strip() for name in names if fold_text(name) not in ids]:
            reason = f"a criterion separates this group from {unknown[0]}, and no row has that one."
            raise FileError(location.path, reason, location.line)
        separates = [ids[fold_text(name)] for name in names]
        yield Criterion(kind=kind, value=value.strip(), separates=separates)
