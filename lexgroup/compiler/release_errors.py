"""Find the errors that block a release, and redact those that the user may not see."""

from lexgroup.store import identity, layout
from lexgroup.store.visibility import get_hidden_paths
from lexgroup.store.workspace import Workspace
from lexgroup.util.text import format_count
from lexgroup.validation import Finding, FindingsError
from lexgroup.validation.file_names import check_directories
from lexgroup.validation.project import redact_findings, sort_findings


def find_misnamed_files(workspace: Workspace) -> list[Finding]:
    """Return errors for finals and link files that a wrong name would silently omit."""

    def is_released(path: str) -> bool:
        in_groupings = path.startswith(f"{layout.GROUPINGS}/")
        return not in_groupings or (workspace.root / path / layout.FINAL).is_file()

    findings = check_directories(workspace.root)
    return [f for f in findings if f.severity == "error" and is_released(f.path)]


def build_release_error(
    workspace: Workspace, errors: list[Finding], user_name: str | None
) -> FindingsError:
    """Wrap `errors`, redacting finals that the user is still grouping blind."""
    user = identity.find_user(user_name, workspace.config.team, workspace.root)
    entries = {layout.get_path_entry(error.path) for error in errors}
    hidden: set[str] = set()
    for entry in filter(None, entries):
        hidden.update(get_hidden_paths(workspace.get_entry_files(entry), user))
    findings = sort_findings(redact_findings(errors, hidden))
    summary = f"Nothing was compiled, because of {format_count(len(findings), 'error')}."
    return FindingsError(findings, summary)
