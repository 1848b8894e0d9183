"""Output of `lexgroup import`."""

from collections import Counter
from pathlib import Path

from lexgroup.cli import output
from lexgroup.cli.views.paths import format_relative_path
from lexgroup.formats.import_issues import IssueKind, count_issues
from lexgroup.formats.importer import KEPT, NEW, REPLACED, UNCHANGED, ImportReport
from lexgroup.util.text import format_count

_MAX_SKIPPED_ENTRIES = 5


def serialize_import(result: ImportReport) -> dict[str, object]:
    return {
        "dry_run": result.dry_run,
        "entries": [{"id": entry, "outcome": outcome} for entry, outcome in result.entries.items()],
        "totals": result.totals,
        "counts": {kind.code: count for kind, count in count_issues(result.cases).items()},
        "cases": [
            {
                "kind": issue.kind.code,
                **issue.location._asdict(),
                "entry": issue.entry,
                "group": issue.group,
                "message": issue.message,
            }
            for issue in result.cases
        ],
        "notes": result.notes,
        "files": result.files,
        "report": result.report and str(result.report),
    }


def print_import(result: ImportReport, root: Path, grouper: str | None) -> None:
    outcomes = Counter(result.entries.values())
    written_count = outcomes[NEW] + outcomes[REPLACED]
    nouns = ("draft pass", "draft passes") if grouper else ("final", "finals")
    description = format_count(written_count, *nouns)
    parts = ", ".join(format_count(n, name[:-1]) for name, n in result.totals.items() if n)
    verb = "Would import" if result.dry_run else "Imported"
    output.print_result(f"{verb} {description}{f' ({parts})' if parts else ''}.")
    if unchanged_count := outcomes[UNCHANGED]:
        subject = format_count(unchanged_count, "entry is", "entries are")
        output.print_result(f"{subject} the same already.")
    for kind, issue_count in count_issues(result.cases).items():
        output.print_result(f"{issue_count:>7,}  {kind.describe(issue_count)}")
    if result.report:
        path = result.report.absolute()
        display_path = str(result.report)
        if path.is_relative_to(root):
            display_path = format_relative_path(str(path), root, Path.cwd())
        output.print_result(f"Each case is listed in {display_path}.")
    skipped = [issue for issue in result.cases if issue.kind is IssueKind.KEPT_EXISTING]
    for issue in skipped[:_MAX_SKIPPED_ENTRIES]:
        output.print_diagnostic(f"{issue.entry} was not imported: {issue.message}")
    if len(skipped) > _MAX_SKIPPED_ENTRIES:
        output.print_diagnostic(f"Nor were {outcomes[KEPT] - _MAX_SKIPPED_ENTRIES:,} more.")
    if any(issue.message.endswith(" differs.") for issue in skipped):
        alternative = "" if grouper else ", or import as passes with --as NAME and compare"
        output.print_diagnostic(f"Give --replace to replace what differs{alternative}.")
    if result.dry_run:
        output.print_diagnostic("This was a dry run, and the project is unchanged.")
    elif grouper and written_count:
        output.print_diagnostic(
            f"Submit a finished pass with `lexgroup submit ENTRY --as {grouper}`."
        )
