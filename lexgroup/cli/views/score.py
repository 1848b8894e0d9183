"""Output of `lexgroup score`."""

from lexgroup.cli import output
from lexgroup.cli.views.figures import (
    format_p_value,
    format_percent,
    print_number_readings,
    print_problems,
)
from lexgroup.cli.views.renderer import create_renderer
from lexgroup.corpus.scoring.report import GRAINS, Comparison, ScoreReport, Scores
from lexgroup.util.text import format_count


def print_scores(report: ScoreReport, output_format: str, *, show_items: bool) -> None:
    print_problems(report.problems)
    print_problems(report.unlisted, limit=5)
    if not (report.overall.attempted or report.skipped):
        output.print_diagnostic("The answer file contains no tags.")
    print_number_readings(report.number_readings)
    if report.skipped:
        answers = format_count(report.skipped, "answer")
        output.print_diagnostic(f"Skipped {answers} for instances that the key lacks.")
    if attempted_count := report.not_in_key - report.skipped:
        lines = format_count(attempted_count, "line")
        output.print_diagnostic(f"{lines} for instances that the key lacks counted as attempted.")
    if report.repeated:
        lines = format_count(report.repeated, "line")
        output.print_diagnostic(f"{lines} for instances already answered counted again.")
    if output_format == "json":
        output.print_json(report.as_json())
        return
    renderer, overall = create_renderer(output_format), report.overall
    tallies = {grain: overall[grain] for grain in GRAINS}
    if random := overall.random:
        tallies[f"random (p = {format_p_value(random[1])})"] = random[0]
    header = ("Overall", "Correct", "Attempted", "Total", "Precision", "Recall", "F1", "Coverage")
    rows = []
    for name, tally in tallies.items():
        counts = f"{tally.correct:.2f}", f"{tally.attempted:.2f}", str(tally.total)
        ratios = tally.precision, tally.recall, tally.f1, tally.coverage
        rows.append([name, *counts, *map(format_percent, ratios)])
    renderer.print_table(header, rows, range(1, len(header)))
    if report.comparisons:
        renderer.print_table(*_build_comparison_table(report.comparisons))
    if report.by_dataset:
        renderer.print_table(*_build_breakdown_table("Data set", report.by_dataset))
    renderer.print_table(*_build_breakdown_table("Class", report.by_pos))
    if show_items:
        renderer.print_table(*_build_breakdown_table("Item", report.by_item))


def _build_comparison_table(
    comparisons: dict[str, Comparison],
) -> tuple[list[str], list[list[str]], range]:
    header = ["Bootstrap", "F1", "Against", "Difference", "95% interval", "p"]
    rows = [
        [
            *(grain, format_percent(item.f1), format_percent(item.other_f1)),
            *(f"{item.difference:+.1%}", f"{item.low:+.1%} to {item.high:+.1%}"),
            format_p_value(item.p),
        ]
        for grain, item in comparisons.items()
    ]
    return header, rows, range(1, len(header))


def _build_breakdown_table(
    title: str, scores_by_name: dict[str, Scores]
) -> tuple[list[str], list[list[str]], range]:
    header = [title, "Total", "Cover", "Fine P", "R", "F1", "Coarse P", "R", "F1"]
    rows = []
    for name, scores in scores_by_name.items():
        fine, coarse = scores["fine"], scores["coarse"]
        ratios = [
            fine.coverage,
            *(x for t in (fine, coarse) for x in (t.precision, t.recall, t.f1)),
        ]
        rows.append([name, str(scores.total), *map(format_percent, ratios)])
        if random := scores.random:
            rows[-1] += [format_percent(random[0].precision), format_p_value(random[1])]
            header[9:] = ["Random P", "p"]
    return header, rows, range(1, len(header))
