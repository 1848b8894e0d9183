"""Decide whether the argument of `show` is an entry or another query, and look it up."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexgroup.util.errors import NotFoundError
from lexgroup.util.progress import Progress
from lexgroup.workflow.overview import Overview, lookup_entry

if TYPE_CHECKING:
    from lexgroup.compiler.query import QueryResult


def lookup_name(
    name: str, directory: Path, user: str | None, progress: Progress
) -> "Overview | QueryResult":
    """Return the overview of the entry `name` or, if there is none, the result of the query."""
    if any(mark in name for mark in "%#:"):
        return _run_query(name, directory, user, progress)
    try:
        overview = lookup_entry(name, directory, user, progress)
    except NotFoundError as entry_error:
        is_word = not any(character.isdigit() for character in name)
        # A frame has an initial capital, so `giving` gets the suggestion of *give*.
        if is_word and not name[:1].isupper():
            raise
        try:
            return _run_query(name, directory, user, progress)
        except NotFoundError as query_error:
            raise (entry_error if is_word else query_error) from None
    if (frames := overview.listings.get("framenet")) and name in frames.source:
        note = f"For the frame, run `lexgroup show framenet:{name}`."
        return overview._replace(notes=(*overview.notes, note))
    return overview


def _run_query(query: str, directory: Path, user: str | None, progress: Progress) -> "QueryResult":
    from lexgroup.compiler.query import run_query
    from lexgroup.project import Project
    from lexgroup.resources import Resources
    from lexgroup.store.layout import find_root

    if find_root(directory):
        return Project(directory, progress).find(query, user)
    return run_query(query, Resources(progress=progress))
