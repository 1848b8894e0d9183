"""Validate every final before it is written, from any interface."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from lexgroup.model import Final
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.store.entry import EntryFiles
from lexgroup.store.git import find_last_commit
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import WorkflowError
from lexgroup.validation.documents import check_document
from lexgroup.validation.finding import Finding, require_no_errors
from lexgroup.validation.parse_errors import try_read


def require_valid_finals(
    workspace: Workspace, writes: Iterable[tuple[Document[Any], Document[Any]]]
) -> None:
    """Raise `FindingsError` if any of the (old, new) `writes` adds an error to a final.

    An error that the file already has is tolerated, so that errors can be fixed one at a time.
    Settings among `writes` apply to the finals that follow them, as in a migration.
    """
    errors: list[Finding] = []
    target = workspace
    for old, new in writes:
        if new.path == layout.CONFIG:
            target = Workspace(workspace.root, workspace.progress, settings=new)
        elif isinstance(new.value, Final):
            if old.data is None:
                require_no_deleted_final(workspace.get_entry_files(new.value.entry))
            if new_errors := _list_errors(target, new):
                errors += _subtract_existing_errors(workspace, new, new_errors)
    require_no_errors(errors, "Nothing was saved, because a final would have these errors:")


def require_no_deleted_final(files: EntryFiles, *, search_history: bool = False) -> None:
    """Raise `WorkflowError` if the entry had a final that is now missing.

    Only that file records the ids in use, so a replacement would reassign them. `search_history`
    also searches git, for a final that left no trace in the entry's other files.
    """
    if files.final is not None:
        return
    path = layout.get_final_path(files.entry)
    link_file = try_read(lambda: files.link_file)
    rulings = try_read(lambda: files.round.rulings)
    had_final = (
        files.round.number > 1
        or (rulings is not None and rulings.value.status == "done")
        or (link_file is not None and bool(link_file.value.links))
    )
    commit = find_last_commit(files.workspace.root, path) if had_final or search_history else None
    if commit:
        advice = f'Restore it with `git restore --source={commit} "{path}"`.'
    else:
        advice = (
            "Restore it from git or a backup, or ask its author to commit it. If no copy exists, "
            "`lexgroup explain stale-final` says how to retire its ids."
        )
    if had_final or commit:
        raise WorkflowError(
            f"{path} is missing, and a new final would reuse its permanent group ids. {advice}"
        )


def _list_errors(workspace: Workspace, document: Document[Final]) -> list[Finding]:
    # Without `data`, the findings cite no line of a text that is not on disk.
    findings = check_document(workspace, Document(document.path, document.value))
    return [finding for finding in findings if finding.severity == "error"]


def _subtract_existing_errors(
    workspace: Workspace, new: Document[Final], errors: list[Finding]
) -> list[Finding]:
    """Return those `errors` of `new` that the file on disk does not have."""
    stored = try_read(lambda: workspace.read_if_exists(new.path, Final))
    if stored is None:
        return errors
    # A migration changes the sense keys that messages quote.
    compare_messages = stored.value.wordnet == new.value.wordnet

    def get_key(finding: Finding) -> tuple[str, str]:
        return finding.code, finding.message if compare_messages else ""

    added = Counter(map(get_key, errors)) - Counter(map(get_key, _list_errors(workspace, stored)))
    return [finding for finding in errors if get_key(finding) in added]
