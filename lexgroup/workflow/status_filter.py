"""Select entry statuses by stage, person and finding code."""

from collections.abc import Sequence
from typing import get_args

from lexgroup.store import identity
from lexgroup.store.workspace import Workspace
from lexgroup.util.arguments import to_tuple
from lexgroup.util.errors import NotFoundError
from lexgroup.util.text import format_list
from lexgroup.workflow.status import EntryStatus, Stage, compute_entry_status


def list_statuses(
    workspace: Workspace,
    entries: Sequence[str],
    viewer: str | None,
    stages: Sequence[str],
    people: Sequence[str],
    findings: Sequence[str],
) -> list[EntryStatus]:
    """Return the statuses of the ids `entries` that match one value of each non-empty filter."""
    stage_names = {stage.lower() for stage in to_tuple(stages)}
    if unknown := stage_names.difference(get_args(Stage)):
        expected = format_list(get_args(Stage), "or")
        raise NotFoundError(f"There is no stage {min(unknown)}. Use {expected}.")
    handles = {identity.resolve_handle(name, workspace.config.team) for name in to_tuple(people)}
    if findings:
        matches = _find_entries_with_findings(workspace, to_tuple(findings), viewer)
        entries = [entry for entry in entries if entry in matches]
    statuses = (
        compute_entry_status(workspace.get_entry_files(entry), viewer)
        for entry in workspace.progress(entries, "Reading entries")
    )
    return [
        status
        for status in statuses
        if (not stage_names or status.stage in stage_names)
        and (not handles or handles & {status.adjudicator, *status.groupers})
    ]


def _find_entries_with_findings(
    workspace: Workspace, codes: Sequence[str], viewer: str | None
) -> set[str]:
    from lexgroup.validation.catalog import get_rule
    from lexgroup.validation.runner import run_validation
    from lexgroup.workflow.finding_index import count_findings_by_code

    codes = [get_rule(code).code for code in codes]
    report = run_validation(workspace.root, progress=workspace.progress, user=viewer)
    counts = count_findings_by_code(report.findings)
    return {entry for code in codes for entry in counts.get(code, ())}
