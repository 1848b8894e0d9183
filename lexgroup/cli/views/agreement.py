"""Output of `lexgroup agreement`."""

from collections.abc import Iterator

from lexgroup.cli import output
from lexgroup.cli.views.figures import (
    format_p_value,
    format_percent,
    print_number_readings,
    print_problems,
)
from lexgroup.cli.views.renderer import ReportLine, ReportRenderer, create_renderer
from lexgroup.corpus.trial import messages
from lexgroup.corpus.trial.annotation_set import AnnotationSet
from lexgroup.corpus.trial.metrics import LEVELS, Metric
from lexgroup.corpus.trial.report import AgreementReport, EntryAgreement, Metrics, has_mixed_tags
from lexgroup.util.text import format_count, format_list, format_truncated_list

_METRIC_TITLES = {
    "agreement": "Agreement",
    "alpha": "Alpha",
    "gold": "With gold",
    "gold-2": "With gold-2",
    "replicability": "Replicability",
}
_MAX_PAIRS, _MAX_EXAMPLES, _MAX_UNMATCHED, _LABEL_WIDTH = 5, 3, 10, 24


def print_agreement(report: AgreementReport, output_format: str) -> None:
    print_problems(report.problems)
    if report.problems:
        tags = format_count(len(report.problems), "tag")
        output.print_diagnostic(f"Left out {tags} that cannot be counted.")
    if unpaired_count := sum(
        entry.annotations.unpaired_count for entry in report.entries if not entry.annotations.trial
    ):
        instances = format_count(unpaired_count, "instance")
        output.print_diagnostic(f"Only one person tagged {instances}. Is an id mistyped?")
    print_number_readings(report.number_readings)
    if revised_count := sum(len(entry.annotations.revisions) for entry in report.entries):
        output.print_diagnostic(
            f"Tags on {format_count(revised_count, 'instance')} changed after the others' could be "
            "seen. Agreement is on the first tags."
        )
    output.print_diagnostic(*report.skipped.values())
    if output_format == "json":
        output.print_json(report.as_json())
        return
    renderer = create_renderer(output_format)
    if len(report.entries) == 1:
        _print_entry(renderer, report.entries[0])
    elif report.entries:
        _print_entry_table(renderer, report)


def _print_entry_table(renderer: ReportRenderer, report: AgreementReport) -> None:
    metric_names = "Sense", "Group", "Random", "p", "WordNet", "Frameset", "Alpha"
    header = "Entry", "Instances", *metric_names, ""
    rows = [_format_summary_row(entry) for entry in report.entries]
    renderer.print_table(header, rows, range(1, len(header) - 1))
    renderer.print_heading("Overall")
    if report.not_in_overall:
        left_out = format_truncated_list(report.not_in_overall)
        renderer.print_text(f"Left out for having no groups: {left_out}.")
    _print_metrics(renderer, report.overall)
    met_count = sum(entry.verdict == "met" for entry in report.entries)
    renderer.print_blank_line()
    threshold = f"the threshold of {report.threshold * 100:g}%"
    summary = f"Agreement on a group meets {threshold} for {met_count:,} of {len(rows):,} entries."
    renderer.print_text(summary, style="bold")
    minimum = format_count(report.min_instances, "compared instance")
    hint = f"A verdict needs {minimum}. Name one entry to see which of its groups are confused."
    renderer.print_text(hint, style="dim")


def _format_compared_count(entry: EntryAgreement) -> str:
    compared, total = entry.counts.compared, len(entry.annotations.table)
    return str(total) if compared == total else f"{compared} of {total}"


def _format_verdict(entry: EntryAgreement) -> str:
    if entry.on_a_group == entry.coarse:
        return entry.verdict
    return f"{entry.verdict} ({format_percent(entry.on_a_group)} on a group)"


def _format_summary_row(entry: EntryAgreement) -> list[str]:
    metrics = entry.metrics
    fine, coarse, frameset = (metrics.get(("agreement", level)) for level in LEVELS)
    random, p, wordnet = (getattr(coarse, name, None) for name in ("random", "p", "wordnet"))
    if has_mixed_tags(metrics):
        fine = random = p = wordnet = None
    by_sense, by_group, by_frameset = (
        format_percent(f.value if f else None) for f in (fine, coarse, frameset)
    )
    alpha = _format_decimal(getattr(metrics.get(("alpha", "coarse")), "value", None))
    baselines = format_percent(random), format_p_value(p), format_percent(wordnet)
    cells = by_sense, by_group, *baselines, by_frameset, alpha
    return [entry.annotations.entry, _format_compared_count(entry), *cells, _format_verdict(entry)]


def _format_decimal(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"


def _print_metrics(renderer: ReportRenderer, metrics: Metrics) -> None:
    """Print `metrics`. Each table has only values and baselines that cover the same pairs."""
    rows, sense_rows = [], []
    for kind, title in _METRIC_TITLES.items():
        is_mixed = has_mixed_tags(metrics, kind)
        for level, level_name in messages.LEVEL_LABELS.items():
            if not (metric := metrics.get((kind, level))):
                continue
            label = f"{title} by {level_name}"
            if not is_mixed:
                rows.append(_format_row(label, kind, metric))
            elif level == "fine":
                sense_rows.append(_format_row(label, kind, metric))
            else:
                without_baselines = metric._replace(random=None, p=None, wordnet=None)
                rows.append(_format_row(label, kind, without_baselines))
                if metric.on_senses is not None:
                    on_senses = metric._replace(value=metric.on_senses, interval=None)
                    sense_rows.append(_format_row(label, kind, on_senses))
    _print_metric_table(renderer, rows)
    fine, coarse = metrics.get(("agreement", "fine")), metrics.get(("agreement", "coarse"))
    if coarse and (not fine or fine.total < coarse.total):
        note = "Only tags on senses can be regrouped, at random or by WordNet."
        renderer.print_blank_line()
        chance = format_percent(coarse.chance)
        renderer.print_text(f"{note} Chance alone would give {chance} by group.", style="dim")
    if sense_rows:
        suffix = (
            f": {fine.total:,} of {format_count(coarse.total, 'pair')}" if fine and coarse else ""
        )
        renderer.print_heading(f"Tags on senses only{suffix}")
        _print_metric_table(renderer, sense_rows)


def _format_row(label: str, kind: str, metric: Metric) -> list[str]:
    """Return 3 cells, or 6 if `metric` has baselines."""
    format_value = _format_decimal if kind == "alpha" else format_percent
    interval = " to ".join(map(format_value, metric.interval or ()))
    cells = [label, format_value(metric.value), interval]
    if metric.random is None and metric.wordnet is None:
        return cells
    random, wordnet = format_value(metric.random), format_value(metric.wordnet)
    return [*cells, random, format_p_value(metric.p), wordnet]


def _print_metric_table(renderer: ReportRenderer, rows: list[list[str]]) -> None:
    if rows:
        column_count = max(map(len, rows))
        header = ("", "", "95% interval", "Random", "p", "WordNet")[:column_count]
        padded_rows = [row + ["–"] * (column_count - len(row)) for row in rows]
        renderer.print_table(header, padded_rows, range(1, column_count))


def _get_count_lines(entry: EntryAgreement) -> Iterator[ReportLine]:
    if uncompared := messages.format_uncompared_counts(entry):
        yield ReportLine(f"Instances not compared: {uncompared}.")
    if coarse := entry.metrics.get(("agreement", "coarse")):
        text = f"Pairs that agree on a group: {entry.agreed_pair_count:,} of {entry.pair_count:,}."
        if special_count := (coarse.agreed or 0) - entry.agreed_pair_count:
            text += f" Pairs that agree only that no group fits: {special_count:,}."
        yield ReportLine(text)


def _print_entry(renderer: ReportRenderer, entry: EntryAgreement) -> None:
    annotations = entry.annotations
    trial = f", trial {annotations.trial}" if annotations.trial else ""
    renderer.print_heading(f"{annotations.entry}{trial}: {messages.format_instance_summary(entry)}")
    if annotations.is_regrouped:
        renderer.print_text(
            "It was regrouped after this sample was drawn. These are the current groups, which a "
            "new sample should confirm; --as-drawn measures the old ones.",
            style="dim",
        )
    _print_metrics(renderer, entry.metrics)
    _print_confusion(renderer, entry)
    renderer.print_blank_line()
    renderer.print_lines(*_get_count_lines(entry), *_get_gold_lines(annotations))
    renderer.print_text(messages.format_verdict(entry), style="bold")
    if entry.verdict == "below" and annotations.trial:
        renderer.print_text(
            f"`lexgroup agreement {annotations.entry} --browse` shows every confusion, and "
            "leads to regrouping.",
            style="dim",
        )


def _get_gold_lines(annotations: AnnotationSet) -> Iterator[ReportLine]:
    for name, undecided_count in annotations.undecided_counts.items():
        if undecided_count:
            instances = format_count(undecided_count, "instance")
            yield ReportLine(f"{name}.toml is not measured yet: it has {instances} to adjudicate.")
    if causes := annotations.count_causes():
        counts = (f"{count} {cause.replace('-', ' ')}" for cause, count in causes.items())
        yield ReportLine(f"Causes: {format_list(counts)}.")


def _print_confusion(renderer: ReportRenderer, entry: EntryAgreement) -> None:
    annotations, confusion, tagset = entry.annotations, entry.confusion, entry.annotations.inventory
    if confusion.confused_pairs:
        renderer.print_heading("Confusion, in pairs of annotators")
        headers = [messages.format_tag_heading(tag, tagset) for tag in confusion.tags]
        rows = [
            [header, *(str(n or "·") for n in row)]
            for header, row in zip(headers, confusion.matrix, strict=True)
        ]
        for row, tag in zip(rows, confusion.tags, strict=True):
            label = tagset.describe_tag(tag) or tagset.format_tag(tag)
            row.append(label if len(label) <= _LABEL_WIDTH else f"{label[: _LABEL_WIDTH - 1]}…")
        renderer.print_table(["", *headers, ""], rows, range(len(headers) + 1))
        renderer.print_heading("Most confused")
    for confused in confusion.confused_pairs[:_MAX_PAIRS]:
        names = " and ".join(messages.describe_tag(tag, tagset) for tag in confused[:2])
        effects = format_count(confused.pair_count, "pair"), messages.format_merge_gain(confused)
        renderer.print_blank_line()
        renderer.print_text(f"{names}: {'; '.join(filter(None, effects))}.")
        instance_ids = confusion.list_confused_instances(confused)
        renderer.print_lines(*_get_instance_lines(annotations, instance_ids, _MAX_EXAMPLES))
    if unmatched := confusion.list_unmatched_instances():
        renderer.print_heading("Instances that fit no group")
        renderer.print_lines(*_get_instance_lines(annotations, unmatched, _MAX_UNMATCHED))


def _get_instance_lines(
    annotations: AnnotationSet, instance_ids: list[str], limit: int
) -> Iterator[ReportLine]:
    instances = annotations.instances
    for instance_id in instance_ids[:limit]:
        text = instances[instance_id].bracketed_text if instances else f"instance {instance_id}"
        yield ReportLine(text, "  • ")
        yield ReportLine(messages.format_judgements(annotations, instance_id), "    ", "dim")
    if len(instance_ids) > limit:
        yield ReportLine(f"and {len(instance_ids) - limit:,} more", "  ", "dim")
