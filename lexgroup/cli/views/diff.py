"""Output of `lexgroup diff`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from lexgroup.cli import output
from lexgroup.cli.views.renderer import ReportLine, ReportRenderer, create_renderer, to_json_value
from lexgroup.compare.agreement import Agreement, format_later_agreement
from lexgroup.compare.patterns import PatternAgreement
from lexgroup.compare.report import AgreedGroup, ComparedGrouping, Differences, DisputeReport, Part
from lexgroup.model.group import split_paragraphs
from lexgroup.util.text import format_count, format_list, format_truncated_list
from lexgroup.workflow.differences import AllDifferences

if TYPE_CHECKING:
    from lexgroup.compiler.revision_changes import RevisionChanges
    from lexgroup.hierarchy.changes import BuildChange
    from lexgroup.workflow.file_differences import BuildChanges

_METRIC_HEADERS = ("ARI", "Pair F1", "B-cubed")


def print_entry_diff(report: Differences, output_format: str) -> None:
    if output_format == "json":
        output.print_json(to_json_value(report))
        return
    if output_format == "html":
        _print_html(report)
        return
    renderer = create_renderer(output_format)
    _print_overview(renderer, report)
    for number, dispute in enumerate(report.disputes, 1):
        _print_dispute(renderer, report, number, dispute)
    sections = {
        "Same group, different reasons": [a for a in report.agreed if not a.same_reasons],
        "Notes on agreed groups": [a for a in report.agreed if a.same_reasons and a.has_notes],
    }
    for heading, groups in sections.items():
        if groups:
            renderer.print_heading(heading)
            rows = (_format_agreed_group(report, group) for group in groups)
            renderer.print_columns([side.name for side in report.sides], *rows)
    identical_groups = [
        _format_blocks(report, [agreed.senses])
        if agreed.senses
        else _quote_label(agreed.parts.values())
        for agreed in report.agreed
        if agreed.same_reasons
    ]
    if identical_groups:
        renderer.print_heading("Agreed")
        renderer.print_text(" ".join(identical_groups))
    if report.pattern_agreement:
        renderer.print_heading("Patterns")
        renderer.print_lines(_format_pattern_agreement(report.pattern_agreement))
    for comparison in report.patterns:
        senses = _format_blocks(report, [comparison.senses])
        cells = [list(map(ReportLine, patterns)) for patterns in comparison.patterns.values()]
        renderer.print_blank_line()
        renderer.print_columns([f"{name} {senses}" for name in comparison.patterns], cells)


def print_project_diff(report: AllDifferences, output_format: str) -> None:
    if output_format == "json":
        output.print_json(to_json_value(report))
    elif output_format == "html":
        _print_html(report)
    else:
        _print_entry_table(create_renderer(output_format), report)
    if report.not_ready:
        output.print_diagnostic(f"Not ready: {format_truncated_list(report.not_ready)}.")
    _print_hidden_entries(report.hidden)
    for entry, problem in report.problems.items():
        output.print_diagnostic(f"error: {entry} is left out. {problem}")


def print_build_diff(report: "BuildChanges", output_format: str) -> None:
    if output_format == "json":
        output.print_json({"changes": _serialize_changes(report.changes), "hidden": report.hidden})
    elif output_format == "html":
        _print_html(report)
    else:
        renderer = create_renderer(output_format)
        _print_changes(renderer, report.changes)
        renderer.print_blank_line()
        total = format_count(len(report.changes), "change") if report.changes else "No changes"
        renderer.print_text(f"{total}.")
        _print_broken_ids(renderer, report.changes)
    _print_hidden_entries(report.hidden)


def print_revision_diff(report: "RevisionChanges", output_format: str) -> None:
    """Print the totals first, since CI truncates a long summary."""
    if output_format == "json":
        output.print_json(report._asdict() | {"changes": _serialize_changes(report.changes)})
        return
    omissions = {
        "Hidden until the open round's passes are submitted": report.hidden,
        "Not compared, because the final or links have errors": report.invalid,
        "Not compared, because the final or links had errors at the base": report.invalid_at_base,
        "Changed only in files that are not compiled, such as passes": report.in_progress,
    }
    notes = [f"{text}: {format_truncated_list(ids)}." for text, ids in omissions.items() if ids]
    if output_format == "html":
        from lexgroup.workflow.file_differences import BuildChanges

        _print_html(BuildChanges(report.changes, report.hidden))
        output.print_diagnostic(*notes)
        return
    renderer = create_renderer(output_format)
    renderer.print_heading(f"Changes to the lexicon since {report.commit[:8]}")
    if report.changes:
        counts = Counter(change.kind for change in report.changes)
        rows = [(kind, str(count)) for kind, count in sorted(counts.items())]
        renderer.print_table(("Change", "Count"), rows, right_aligned=[1])
    elif not report.has_differences:
        renderer.print_text("No changes.")
    _print_broken_ids(renderer, report.changes)
    for note in notes:
        renderer.print_text(note)
    _print_changes(renderer, report.changes)


def _serialize_changes(changes: Iterable["BuildChange"]) -> list[dict[str, object]]:
    return [change._asdict() | {"breaks_ids": change.breaks_ids} for change in changes]


def _print_changes(renderer: ReportRenderer, changes: Iterable["BuildChange"]) -> None:
    for entry, entry_changes in groupby(changes, lambda change: change.entry):
        renderer.print_heading(entry or "Resources")
        lines = [
            ReportLine(change.message, f"  {change.kind:<17}", "bold" if change.breaks_ids else "")
            for change in entry_changes
        ]
        renderer.print_lines(*lines)


def _print_broken_ids(renderer: ReportRenderer, changes: Iterable["BuildChange"]) -> None:
    if broken_ids := [change.subject for change in changes if change.breaks_ids]:
        warning = f"Tagged corpora would be misread at: {format_list(broken_ids)}."
        renderer.print_text(warning, style="bold")


def _print_html(report: "Differences | AllDifferences | BuildChanges") -> None:
    from lexgroup.compiler.site.diffs import render_diff_page

    output.print_result(render_diff_page(report))


def _print_overview(renderer: ReportRenderer, report: Differences) -> None:
    in_round = f", round {report.round}" if report.round else ""
    renderer.print_heading(f"{report.entry}{in_round}: {format_count(len(report.senses), 'sense')}")
    sides = format_list(
        f"{side.name} has {format_count(side.groups, 'group')}" for side in report.sides
    )
    disputes = format_count(len(report.disputes), "dispute") if report.disputes else "No disputes"
    qualifier = "at most " if len(report.pairs) > 1 else ""
    moves = f", {qualifier}{format_count(report.moves, 'move')} apart" if report.moves else ""
    lines = [ReportLine(f"{sides}. {disputes}{moves}.")]
    if report.round and report.round > 1:
        if report.independent_agreement:
            metrics = _format_agreement(report.independent_agreement)
            lines.append(ReportLine(f"Round 1, independent: adjusted Rand index {metrics}."))
        if report.agreement:
            label = f"Round {report.round}, starting from the final"
            metrics = _format_agreement(report.agreement)
            lines.append(ReportLine(f"{label}: adjusted Rand index {metrics}."))
    elif len(report.pairs) == 1 and report.agreement:
        lines.append(ReportLine(f"Adjusted Rand index {_format_agreement(report.agreement)}."))
    for side in report.sides:
        if side.changed_after_submitting:
            text = "pass changed after submitting. Agreement is on its first version."
            lines.append(ReportLine(f"{side.name}'s {text}"))
        if side.used_suggestions:
            lines.append(ReportLine(f"{side.name}'s pass used machine suggestions."))
        if side.note:
            lines.append(ReportLine(f"{side.name}'s note: {side.note}"))
    renderer.print_lines(*lines)
    if len(report.pairs) > 1:
        rows = [
            (format_list(p.names), str(p.moves), *_format_metrics(p.agreement))
            for p in report.pairs
        ]
        rows.append(("mean", "", *_format_metrics(report.agreement)))
        renderer.print_table(("Pair", "Moves", *_METRIC_HEADERS), rows, right_aligned=range(1, 5))


def _print_dispute(
    renderer: ReportRenderer, report: Differences, number: int, dispute: DisputeReport
) -> None:
    subject = _format_senses(report, dispute.senses) if dispute.senses else f"“{dispute.use}”"
    renderer.print_heading(f"Dispute {number}, {dispute.kind}: {subject}")
    if dispute.kind == "tangle" and len(dispute.blocks) < len(dispute.senses):
        renderer.print_text(f"Kept together by all: {_format_blocks(report, dispute.blocks)}")
    placeholder = "no such group" if dispute.kind == "extra" else "not included"
    cells = [
        list(_get_division_lines(report, parts)) or [ReportLine(placeholder, style="dim")]
        for parts in dispute.divisions.values()
    ]
    renderer.print_columns(list(dispute.divisions), cells)
    if ruling := dispute.ruling:
        outcome = _format_blocks(report, ruling.outcome) if any(ruling.outcome) else "keep it"
        reason = "" if ruling.questions else f" {ruling.reason}"
        text = f"{outcome if ruling.outcome else 'leave it out'}.{reason}"
        renderer.print_text(f"Ruled by {ruling.author}: {text}")
        for question in ruling.questions:
            subject = _format_senses(report, question.senses)
            renderer.print_text(f"On {subject}, by {question.author}: {question.reason}")


def _get_division_lines(report: Differences, parts: Sequence[Part]) -> Iterator[ReportLine]:
    for number, part in enumerate(parts):
        if number:
            yield ReportLine("")
        yield _format_label(part)
        yield from _format_glosses(report, part.senses)
        yield from _format_criteria(part)
        yield from _format_note(part)


def _format_agreed_group(report: Differences, group: AgreedGroup) -> list[list[ReportLine]]:
    senses = _format_blocks(report, [group.senses]) if group.senses else ""
    return [
        [_format_label(part, senses), *_format_criteria(part), *_format_note(part)]
        for part in group.parts.values()
    ]


def _format_note(part: Part) -> list[ReportLine]:
    return [ReportLine(f"note: {text}", "  •  ") for text in split_paragraphs(part.note)]


def _format_label(part: Part, senses: str = "") -> ReportLine:
    label = part.label or ("(no label)" if part.group else "(ungrouped)")
    return ReportLine(f"{senses} {label}", style="bold")


def _format_glosses(report: Differences, keys: Sequence[str]) -> list[ReportLine]:
    senses = [report.senses[key] for key in keys]
    return [ReportLine(sense.gloss, f"{sense.name:>3}  ") for sense in senses]


def _format_criteria(part: Part) -> list[ReportLine]:
    return [ReportLine(f"{c.kind}: {c.value}", "  •  ", "dim") for c in part.criteria]


def _get_sense_names(report: Differences, keys: Iterable[str]) -> list[str]:
    # A ruling may cite a sense that is no longer in any pass.
    return [report.senses[key].name if key in report.senses else key for key in keys]


def _format_senses(report: Differences, keys: Sequence[str]) -> str:
    return f"{'senses' if len(keys) > 1 else 'sense'} {', '.join(_get_sense_names(report, keys))}"


def _format_blocks(report: Differences, blocks: Iterable[Iterable[str]]) -> str:
    return " ".join(f"({', '.join(_get_sense_names(report, block))})" for block in blocks)


def _quote_label(parts: Iterable[Part]) -> str:
    return f"“{next(iter(parts)).label}”"


def _format_metrics(agreement: Agreement | None) -> list[str]:
    return [f"{value:z.2f}" for value in agreement] if agreement else [""] * len(_METRIC_HEADERS)


def _format_agreement(agreement: Agreement) -> str:
    ari, pairwise, b_cubed = _format_metrics(agreement)
    return f"{ari}, pairwise F1 {pairwise}, B-cubed {b_cubed}"


def _print_entry_table(renderer: ReportRenderer, report: AllDifferences) -> None:
    if not report.entries:
        renderer.print_text("No entry has passes that can be compared yet.")
        return
    rows = [
        (
            row.entry,
            *map(str, (row.senses, row.disputes, row.moves)),
            *_format_metrics(row.agreement),
            ", ".join(map(_format_side_name, row.sides)),
        )
        for row in report.entries
    ]
    header = ("Entry", "Senses", "Disputes", "Moves", *_METRIC_HEADERS, "Passes")
    renderer.print_table(header, rows, right_aligned=range(1, 7))
    renderer.print_blank_line()
    totals = (format_count(len(rows), "entry", "entries"), format_count(report.disputes, "dispute"))
    means = f" Mean ARI {_format_agreement(report.agreement)}." if report.agreement else ""
    renderer.print_text(f"{', '.join(totals)}, {format_count(report.moves, 'move')}.{means}")
    for row in report.entries:
        if row.later_agreement:
            later = format_later_agreement(row.round, row.later_agreement)
            renderer.print_text(f"{row.entry}, {later}.", style="dim")
    if report.pattern_agreement:
        renderer.print_lines(_format_pattern_agreement(report.pattern_agreement))


def _format_pattern_agreement(agreement: PatternAgreement) -> ReportLine:
    types = "" if agreement.types is None else f", and {agreement.types:.0%} on types"
    pairs = format_count(agreement.compared, "pair")
    text = f"The patterns of {pairs} of groups agree {agreement.slots:.0%} on slots{types}."
    return ReportLine(text)


def _format_side_name(side: ComparedGrouping) -> str:
    flags = ["changed"] * side.changed_after_submitting + ["suggestions"] * side.used_suggestions
    return f"{side.name} ({', '.join(flags)})" if flags else side.name


def _print_hidden_entries(entries: Sequence[str]) -> None:
    if entries:
        names = format_truncated_list(entries)
        output.print_diagnostic(f"Left out until you submit your pass or give --as NAME: {names}.")
