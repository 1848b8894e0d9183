"""Output of `lexgroup assign --auto`, `status --by-person` and `practice`."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexgroup.cli import output
from lexgroup.cli.views.figures import format_percent
from lexgroup.cli.views.renderer import ReportLine, TerminalRenderer, to_json_value
from lexgroup.util.text import format_count, format_list

if TYPE_CHECKING:
    from lexgroup.workflow.auto_assignment import PlannedAssignment
    from lexgroup.workflow.person_report import PersonReport, PersonStatus
    from lexgroup.workflow.practice import PracticeReport


def print_assignments(
    plan: Sequence["PlannedAssignment"], output_format: str, *, dry_run: bool
) -> None:
    if output_format == "json":
        output.print_json({"assignments": list(map(to_json_value, plan)), "dry_run": dry_run})
        return
    renderer = TerminalRenderer()
    if not plan:
        renderer.print_text("No verb is left to assign.")
        return
    rows = [(p.entry, str(p.senses), ", ".join(p.groupers), p.adjudicator) for p in plan]
    renderer.print_table(("Entry", "Senses", "Groupers", "Adjudicator"), rows, right_aligned=(1,))
    sense_counts = Counter[str]()
    for item in plan:
        sense_counts.update(dict.fromkeys(item.groupers, item.senses))
    shares = ", ".join(f"{name} {count:,}" for name, count in sorted(sense_counts.items()))
    entries = format_count(len(plan), "entry", "entries")
    renderer.print_blank_line()
    renderer.print_text(
        f"{'Would assign' if dry_run else 'Assigned'} {entries}. Senses to group: {shares}."
    )


def print_person_report(report: "PersonReport", output_format: str) -> None:
    if output_format == "json":
        output.print_json(to_json_value(report))
    elif not report.people:
        output.print_result("Nobody has a pass or an assignment.")
    else:
        renderer = TerminalRenderer()
        header = ("Person", "Passes", "Senses", "Pending", "Adjudicated", "Groups", "Upheld")
        rows = list(map(_format_person_row, report.people))
        renderer.print_table(header, rows, right_aligned=range(1, 5))
        renderer.print_text("Groups: the ratio to colleagues' groups of the same senses.", "dim")
        weeks = sorted(
            (week, person.name, *(f"{count:,}" for count in counts))
            for person in report.people
            for week, *counts in person.weeks
        )
        if weeks:
            week_header = ("Week of", "Person", "Passes", "Senses", "Adjudicated")
            renderer.print_table(week_header, weeks, right_aligned=range(2, 5))
    if report.hidden:
        entries = format_count(len(report.hidden), "entry", "entries")
        output.print_diagnostic(f"Groups and Upheld leave out {entries} hidden from you.")
    output.print_diagnostic(*report.problems.values())


def _format_person_row(person: "PersonStatus") -> tuple[str, ...]:
    counts = (person.passes, person.senses, person.pending_passes, person.adjudications)
    granularity, share = person.granularity, format_percent(person.upheld_share)
    return (
        person.name,
        *(f"{count:,}" for count in counts),
        f"{granularity.ratio:.2f} {granularity.tendency}" if granularity else "",
        f"{share} of {person.disputes:,}" if person.disputes else "",
    )


def print_practice_report(report: "PracticeReport", output_format: str) -> None:
    from lexgroup.cli.views.diff import print_entry_diff

    differences = report.differences
    if output_format == "json":
        output.print_json(to_json_value(differences) | {"rulings": to_json_value(report.rulings)})
        return

    def format_blocks(blocks: Sequence[Sequence[str]]) -> str:
        names = (" ".join(differences.senses[key].name for key in block) for block in blocks)
        return " ".join(f"{{{text}}}" for text in names)

    print_entry_diff(differences, output_format)
    output.print_result()
    renderer = TerminalRenderer()
    if not report.rulings:
        renderer.print_text("The final has no ruling on these senses.")
        return
    agreed_count = sum(ruling.agrees for ruling in report.rulings)
    renderer.print_heading(f"Rulings: you agree with {agreed_count} of {len(report.rulings)}")
    for ruling in report.rulings:
        text = f"{ruling.author} ruled {format_blocks(ruling.outcome)}: {ruling.reason}"
        renderer.print_lines(ReportLine(text, "✓ " if ruling.agrees else "✗ "))
        if not ruling.agrees:
            others = f", as {format_list(ruling.same_as)} did" if ruling.same_as else ""
            renderer.print_lines(
                ReportLine(f"You had {format_blocks(ruling.attempt)}{others}.", "  ")
            )
