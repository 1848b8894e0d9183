"""Format a migration plan as JSON, or as text: counts, then items that need a decision."""

from collections import Counter
from collections.abc import Iterator

from lexgroup.cli.views.findings import escape_line
from lexgroup.resources import TITLES
from lexgroup.util.text import format_count, format_list
from lexgroup.workflow.migration import EntryMigrationReport, LinkChange, Migration, SenseChange

_ALWAYS_COUNTED = ("kept", "lost", "new", "split", "merged")
# These need no decision, so the text only counts them.
_AUTOMATIC_OUTCOMES = ("rekeyed", "returned", "repaired")
_LINK_OUTCOME_MESSAGES = {
    "trimmed": "names a role that is not in the resource, which moves to its note",
    "unresolved": "has no certain successor",
    "stranded": "is left with no sense, and is not compiled",
}


def serialize_migration(migration: Migration) -> dict[str, object]:
    return {
        "pins": {name: {"from": old, "to": new} for name, (old, new) in migration.pins.items()},
        "senses": migration.totals(),
        "entries": [
            entry._asdict()
            | {
                "senses": [move._asdict() for move in entry.senses],
                "links": [move._asdict() for move in entry.links],
            }
            for entry in migration.entries
        ],
        "files": migration.files,
        "notes": migration.notes,
    }


def format_migration(migration: Migration) -> Iterator[str]:
    if not migration.changes:
        yield "There is nothing to migrate: every file is on the pinned versions."
        return
    yield from map(escape_line, (*_format_summary(migration), *migration.notes))
    for entry in migration.entries:
        if details := [f"  {line}" for line in _format_entry_details(entry)]:
            yield from map(escape_line, ("", entry.entry, *details))


def _format_entry_details(entry: EntryMigrationReport) -> Iterator[str]:
    for move in entry.senses:
        if move.fate not in _AUTOMATIC_OUTCOMES:
            yield from _format_sense_move(move)
    for group in entry.emptied:
        yield f"Group {group} is left with no sense, and keeps its id."
    for link in entry.links:
        if link.fate not in _AUTOMATIC_OUTCOMES:
            yield _format_link_move(link)
    for name in entry.drafts:
        yield f"{name}'s pass becomes a draft."
    if entry.concealed:
        yield "The final and its links are hidden until you submit your pass or give --as NAME."


def _format_sense_move(move: SenseChange) -> Iterator[str]:
    group = f" (group {move.group})" if move.group else ""
    if move.old is None:
        yield f"{move.fate:9} {move.new}{group}  {move.new_gloss}"
        return
    yield f"{move.fate:9} {move.old}{group}  {move.old_gloss}"
    if move.new:
        yield f"{'>':>9} {move.new}  {move.new_gloss}"


def _format_link_move(move: LinkChange) -> str:
    outcome = _LINK_OUTCOME_MESSAGES[move.fate]
    roles = f": {format_list(move.roles)}" if move.roles else ""
    return f"{'link':9} {move.target} (group {move.group}) {outcome}{roles}"


def _format_summary(migration: Migration) -> Iterator[str]:
    entries, totals = migration.entries, migration.totals()
    for name, (old, new) in migration.pins.items():
        yield f"{TITLES[name]}: {old} to {new}."
    if any(totals.values()):
        counts = (
            f"{n:,} {outcome}" for outcome, n in totals.items() if n or outcome in _ALWAYS_COUNTED
        )
        yield f"Senses: {', '.join(counts)}."
    if links := Counter(move.fate for entry in entries for move in entry.links):
        yield f"Links: {', '.join(f'{n:,} {outcome}' for outcome, n in sorted(links.items()))}."
    final_count = sum(entry.to_review for entry in entries)
    pass_count = sum(len(entry.drafts) for entry in entries)
    if final_count or pass_count:
        pending = {
            format_count(final_count, "final"): final_count,
            format_count(pass_count, "pass", "passes"): pass_count,
        }
        yield f"Back in the queue: {format_list(filter(pending.get, pending))}."
