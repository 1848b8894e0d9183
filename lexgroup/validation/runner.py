"""Run `validate` on a project, whose settings may be invalid, and on builds."""

from collections.abc import Sequence
from pathlib import Path

from lexgroup.model import Config
from lexgroup.store import identity, layout
from lexgroup.store.document import Document
from lexgroup.store.syntax import InvalidFileError
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError
from lexgroup.util.progress import Progress, ignore_progress
from lexgroup.validation.autofix import fix_project
from lexgroup.validation.builds import check_build, find_build_files
from lexgroup.validation.finding import Finding
from lexgroup.validation.id_stability import BaseRevision
from lexgroup.validation.parse_errors import convert_file_error
from lexgroup.validation.project import (
    ValidationReport,
    check_syntax_only,
    sort_findings,
    validate_project,
)
from lexgroup.validation.scope import Scope, to_project_path


def run_validation(
    directory: Path,
    paths: Sequence[Path] = (),
    progress: Progress = ignore_progress,
    *,
    fix: bool = False,
    user: str | None = None,
    base: str | None = None,
) -> ValidationReport:
    """Validate the project at or above `directory`, or only `paths`. Builds need no project.

    `base` is a git revision with which the group ids are compared.
    """
    root = layout.find_root(directory)
    builds = {
        path: find_build_files(path) for path in paths if path.exists() and path.resolve() != root
    }
    sources = [path for path in paths if not builds.get(path)]
    report = ValidationReport(())
    if sources or not paths:
        report = _validate_sources(directory, sources, progress, fix, user, base)
    findings = list(report.findings)
    compiled = list(dict.fromkeys(build for files in builds.values() for build in files))
    for build in progress(compiled, "Validating builds"):
        findings += check_build(build, (root and to_project_path(root, build)) or str(build))
    return report._replace(findings=sort_findings(findings), builds=len(compiled))


def _validate_sources(
    directory: Path,
    paths: Sequence[Path],
    progress: Progress,
    fix: bool,
    user: str | None,
    base: str | None,
) -> ValidationReport:
    scope = Scope(layout.require_root(directory), paths)
    settings_errors: list[Finding] = []
    try:
        workspace = Workspace(directory, progress)
    except FileError as error:
        settings_errors = convert_file_error(error)
        if not (isinstance(error, InvalidFileError) and isinstance(error.salvaged, Config)):
            # With no pins, kinds or roster, the other files can only be checked for parse errors.
            workspace = Workspace(directory, progress, settings=Document(layout.CONFIG, Config()))
            return ValidationReport((*settings_errors, *check_syntax_only(workspace, scope)))
        salvaged = Document(layout.CONFIG, error.salvaged, error.text.encode())
        workspace = Workspace(directory, progress, settings=salvaged)
    viewer = identity.find_user(user, workspace.config.team, workspace.root)
    base_revision = BaseRevision(workspace, base) if base else None
    base_files = base_revision.contents.items() if base_revision else ()
    workspace.install_resources("fix" if fix else "validate", scope.source_paths, base_files)
    fixed: list[str] = []
    # A misspelt key may have been a pin, so salvaged settings are not used for repairs.
    if fix and not settings_errors:
        fixed = fix_project(workspace, scope, viewer)
    report = validate_project(workspace, scope, viewer, base_revision)
    return report._replace(findings=(*settings_errors, *report.findings), fixed=tuple(fixed))
