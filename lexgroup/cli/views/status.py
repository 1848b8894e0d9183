"""Output of `lexgroup status`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, get_args

from lexgroup.cli import output
from lexgroup.cli.views.figures import format_percent
from lexgroup.cli.views.renderer import TerminalRenderer, to_json_value
from lexgroup.compare.agreement import format_later_agreement
from lexgroup.resources import TITLES
from lexgroup.util.text import format_count
from lexgroup.workflow.status import EntryStatus, Stage

if TYPE_CHECKING:
    from lexgroup.corpus.trial.status import TrialStatus
    from lexgroup.workflow.summary import GroupingEffect, LexiconSummary, Proportion

_HEADER = ("Entry", "Senses", "Groups", "ARI", "Stage", "Passes", "Next")


def print_statuses(
    statuses: Sequence[EntryStatus],
    trials: Mapping[str, "TrialStatus"],
    output_format: str,
    *,
    is_filtered: bool,
) -> None:
    if output_format == "json":
        entries = [
            to_json_value(status) | {"trial": to_json_value(trials.get(status.entry))}
            for status in statuses
        ]
        output.print_json({"entries": entries})
        return
    renderer = TerminalRenderer()
    if not statuses:
        advice = "No entry has been started. `lexgroup edit VERB` starts one."
        renderer.print_text("No entry matches." if is_filtered else advice)
        return
    header, *rows = (list(row) for row in (_HEADER, *map(_format_status_row, statuses)))
    if trials:
        header.insert(-1, "Trial")
        for row in rows:
            trial = trials.get(row[0])
            row.insert(-1, f"{trial.percent} {trial.state}".lstrip() if trial else "")
    renderer.print_table(header, rows, right_aligned=(1, 2, 3))
    stages = Counter(status.stage for status in statuses)
    counts = ", ".join(f"{stages[stage]:,} {stage}" for stage in get_args(Stage) if stages[stage])
    renderer.print_blank_line()
    renderer.print_text(f"{format_count(len(statuses), 'entry', 'entries')}: {counts}.")
    for status in statuses:
        if status.later_agreement:
            later = format_later_agreement(status.round, status.later_agreement)
            renderer.print_text(f"{status.entry}, {later}.", style="dim")
        for problem in status.problems:
            output.print_result(problem)


def print_summary(summary: "LexiconSummary", output_format: str) -> None:
    if output_format == "json":
        output.print_json(to_json_value(summary))
    elif not summary.entries:
        output.print_result("There is no final to measure yet.")
    else:
        _print_summary_tables(TerminalRenderer(), summary)
    output.print_diagnostic(*summary.notes)


def _format_status_row(status: EntryStatus) -> tuple[str, ...]:
    pending = (name for name in status.outstanding if name not in status.drafts)
    passes = (
        *status.submitted,
        *(f"{name} (draft)" for name in status.drafts),
        *(f"{name} (to do)" for name in pending),
        *(f"{name} (machine)" for name in status.machine_drafts),
    )
    return (
        status.entry,
        str(status.senses),
        "" if status.groups is None else str(status.groups),
        f"{status.agreement.ari:z.2f}" if status.agreement else "",
        status.stage if status.round == 1 else f"{status.stage}, round {status.round}",
        ", ".join(passes),
        status.next_step,
    )


def _print_summary_tables(renderer: TerminalRenderer, summary: "LexiconSummary") -> None:
    renderer.print_heading(
        f"{format_count(summary.entries, 'entry', 'entries')}, "
        f"{format_count(summary.senses, 'sense')}, "
        f"{format_count(summary.groups, 'group')}"
    )
    if summary.ungrouped:
        renderer.print_text(f"Ungrouped senses, each counted as a group: {summary.ungrouped:,}.")
    if empty_group_count := summary.groups_without_senses:
        renderer.print_text(f"Groups with no WordNet sense: {empty_group_count:,}.")
    effects = []
    if summary.polysemy:
        effects.append(_format_effect_row("Mean polysemy", summary.polysemy, ".2f"))
    if semcor := summary.semcor:
        effects += [
            _format_effect_row("Found in SemCor", semcor.coverage, ".1%"),
            _format_effect_row("Share of the most frequent", semcor.most_frequent_share, ".1%"),
            _format_effect_row("Entropy in bits", semcor.entropy, ".2f"),
        ]
    renderer.print_table(("", "By sense", "By group"), effects, right_aligned=(1, 2))
    if semcor:
        tagged = format_count(semcor.entries.part, "entry", "entries")
        renderer.print_text(
            f"From {format_count(semcor.tags, 'SemCor tag')} on {tagged}.", style="dim"
        )
    shares = [_format_share_row(f"Linked to {TITLES[r]}", s) for r, s in summary.links.items()]
    shares.append(_format_share_row("Inside one frameset", summary.inside_one_frameset))
    renderer.print_table(("", "Groups", "Of", "Share"), shares, right_aligned=(1, 2, 3))
    if summary.criteria:
        kinds = [(kind, f"{number:,}") for kind, number in summary.criteria.items()]
        renderer.print_table(("Kind", "Criteria"), kinds, right_aligned=(1,))


def _format_effect_row(name: str, effect: "GroupingEffect", format_spec: str) -> tuple[str, ...]:
    return name, format(effect.before, format_spec), format(effect.after, format_spec)


def _format_share_row(name: str, share: "Proportion") -> tuple[str, ...]:
    return name, f"{share.part:,}", f"{share.whole:,}", format_percent(share.share)
