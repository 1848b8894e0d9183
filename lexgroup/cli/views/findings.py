"""Format findings as text, JSON or GitHub annotations."""

import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import click

from lexgroup.cli import output
from lexgroup.cli.views.paths import format_relative_path
from lexgroup.util.text import escape_control_characters, format_count, format_list
from lexgroup.validation import Finding, SourceLocation
from lexgroup.validation.project import ValidationReport

PathFormatter = Callable[[str], str]

_COLORS = {"error": "red", "warning": "yellow"}
_GITHUB_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_DATA | str.maketrans({":": "%3A", ",": "%2C"})


def print_findings(report: ValidationReport, output_format: str, root: Path) -> None:
    if output_format == "json":
        output.print_json(_serialize_report(report))
    elif report.findings:
        # GitHub needs paths relative to the repository root, whatever the step's directory.
        repository_root = os.environ.get("GITHUB_WORKSPACE") if output_format == "github" else None
        format_path = cache(
            partial(format_relative_path, root=root, base=Path(repository_root or ".").resolve())
        )
        if output_format == "github":
            click.echo("\n".join(_format_github_log(report, format_path)))
        else:
            click.echo("\n".join(_format_text(finding, format_path) for finding in report.findings))
    for path in report.fixed:
        output.print_diagnostic(f"Fixed {escape_line(path)}.")
    output.print_diagnostic(_format_summary(report))


def escape_line(text: str) -> str:
    """Return `text` as one line with control characters and CI commands escaped."""
    line = escape_control_characters(text).replace("\n", "\\n").replace("\t", " ")
    return output.escape_ci_commands(line)


def _format_summary(report: ValidationReport) -> str:
    subjects = []
    if report.entries or not report.builds:
        subjects.append(format_count(report.entries, "entry", "entries"))
    if report.builds:
        subjects.append(format_count(report.builds, "compiled file"))
    totals = {"error": report.errors, "warning": report.warnings}
    counts = [format_count(count, severity) for severity, count in totals.items() if count]
    hint = " `lexgroup explain CODE` says more." if counts else ""
    return f"Checked {format_list(subjects)}: {format_list(counts) or 'nothing is wrong'}.{hint}"


def _format_text(finding: Finding, format_path: PathFormatter) -> str:
    color = _COLORS[finding.severity]
    title = click.style(f"{finding.severity}[{finding.code}]", fg=color, bold=True)
    location = _format_location(finding.location, format_path)
    lines = [f"{location}: {title} {escape_line(finding.message)}"]
    lines += _format_excerpt(finding.location, "^", color)
    if finding.other:
        lines.append(f"  see {_format_location(finding.other, format_path)}")
        lines += _format_excerpt(finding.other, "-", "blue")
    return "\n".join([*lines, f"  {click.style('help:', fg='cyan')} {finding.help}", ""])


def _format_location(location: SourceLocation, format_path: PathFormatter) -> str:
    return f"{escape_line(format_path(location.path))}:{location.span.line}:{location.span.column}"


def _format_excerpt(location: SourceLocation, marker: str, color: str) -> Iterator[str]:
    from rich.cells import cell_len

    line, column, width, _ = location.span
    if text := location.excerpt:
        start = column - 1 - location.excerpt_offset
        offset = cell_len(escape_line(text[:start]))
        marker_width = cell_len(escape_line(text[start : start + width]))
        yield f"{line:>5} | {escape_line(text)}"
        yield f"      | {' ' * offset}{click.style(marker * max(1, marker_width), fg=color)}"


def _format_github_log(report: ValidationReport, format_path: PathFormatter) -> Iterator[str]:
    """Yield an annotation for each finding in what changed, and a plain line for each other."""
    annotated_ids = set(map(id, report.list_changed_findings()))
    for finding in report.findings:
        if id(finding) in annotated_ids:
            yield _format_annotation(finding, format_path)
        else:
            location = _format_location(finding.location, format_path)
            yield f"{location}: {finding.severity}[{finding.code}] {escape_line(finding.message)}"


def _format_annotation(finding: Finding, format_path: PathFormatter) -> str:
    line, column, width, _ = finding.location.span
    path = escape_line(format_path(finding.path)).translate(_GITHUB_PROPERTY)
    see_also = [f"See {_format_location(finding.other, format_path)}."] if finding.other else []
    message = "\n".join([escape_line(finding.message), *see_also, finding.help])
    properties = f"file={path},line={line},col={column},endColumn={column + width}"
    escaped = message.translate(_GITHUB_DATA)
    return f"::{finding.severity} {properties},title={finding.code}::{escaped}"


def _serialize_report(report: ValidationReport) -> dict[str, object]:
    def serialize_location(location: SourceLocation) -> dict[str, object]:
        line, column, *_ = location.span
        return {"path": location.path, "line": line, "column": column, "excerpt": location.excerpt}

    findings = [
        {"code": f.code, "severity": f.severity}
        | serialize_location(f.location)
        | {"message": f.message, "help": f.help, "other": f.other and serialize_location(f.other)}
        for f in report.findings
    ]
    counts = {"errors": report.errors, "warnings": report.warnings, "entries": report.entries}
    return {"findings": findings, **counts, "fixed": report.fixed}
