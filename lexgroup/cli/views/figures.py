"""Number formats and diagnostics shared by several reports."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexgroup.cli import output
from lexgroup.util.errors import FileError

if TYPE_CHECKING:
    from lexgroup.corpus.scoring.report import NumberReadings


def format_percent(ratio: float | None) -> str:
    return "–" if ratio is None else f"{ratio:.1%}"


def format_p_value(p: float | None) -> str:
    return "–" if p is None else f"{max(p, 0.001):.3f}"


def print_problems(problems: Sequence[FileError], limit: int = 50) -> None:
    for problem in problems[:limit]:
        output.print_diagnostic(str(problem))
    if omitted_count := len(problems[limit:]):
        output.print_diagnostic(f"There are {omitted_count:,} more.")


def print_number_readings(readings: "NumberReadings") -> None:
    if readings:
        from lexgroup.store.tagset import describe_number_readings

        output.print_diagnostic(*describe_number_readings(readings))
