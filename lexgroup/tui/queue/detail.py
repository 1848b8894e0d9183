"""Render the detail pane for the selected entry. It never shows the content of a pass."""

from collections.abc import Iterator

from lexgroup.compare.agreement import format_later_agreement
from lexgroup.resources.wordnet import WordNet
from lexgroup.store.senses import format_short_name
from lexgroup.tui.evidence import format_labelled_rows
from lexgroup.tui.queue.columns import STAGE_ICONS, iter_pass_states
from lexgroup.tui.queue.trial_status import render_trial_summary
from lexgroup.tui.text import BLANK, StyledLine, join_spans, make_line
from lexgroup.util.text import format_count
from lexgroup.workflow.status import EntryStatus
from lexgroup.workflow.work_queue import WorkQueue


def render_entry_detail(queue: WorkQueue, status: EntryStatus) -> Iterator[StyledLine]:
    icon, role = STAGE_ICONS[status.stage]
    round_suffix = f", round {status.round}" * (status.round > 1)
    stage = (f"{icon} {status.stage.capitalize()}{round_suffix}", f"{role} bold")
    yield make_line(stage, f"  {status.next_step}")
    yield from (make_line((problem, "bad")) for problem in status.problems)
    if queue.finding_filter:
        findings = queue.finding_filter.findings.get(status.entry, ())
        yield from (make_line((finding.message, "warn")) for finding in findings)
    passes = [(f"{name} {state}", role) for name, _, state, role in iter_pass_states(status)]
    yield from format_labelled_rows("Passes", [join_spans(passes)])
    if status.adjudicator:
        yield from format_labelled_rows("Ruled by", [[status.adjudicator]])
    if agreement := status.agreement:
        metrics = f"adjusted Rand {agreement.ari:z.2f}", f"pairwise F1 {agreement.pairwise_f1:.2f}"
        yield from format_labelled_rows("Agreement", [join_spans(metrics)])
    if status.later_agreement:
        later_text = format_later_agreement(status.round, status.later_agreement)
        yield from format_labelled_rows("Latest", [[later_text]])
    yield from format_labelled_rows("Trial", [render_trial_summary(queue, status)])
    yield BLANK
    wordnet = queue.workspace.resources.wordnet
    if final := queue.read_visible_final(status):
        group_count = format_count(len(final.groups), "group")
        yield make_line(("Final", "heading"), (f"  {group_count}", "muted"))
        for group in final.groups:
            yield make_line((group.label, "bold"), prefix=(f"{group.id:>2} ", "muted"))
            for sense in filter(None, map(wordnet.get_sense, group.senses)):
                number = f"   {format_short_name(sense.key, status.entry, wordnet):>2} "
                yield make_line((sense.definition, "muted"), prefix=(number, "accent"))
    else:
        yield make_line(("Senses", "heading"))
        yield from render_glosses(wordnet, status.entry)


def render_glosses(wordnet: WordNet, entry: str) -> Iterator[StyledLine]:
    for sense in wordnet.senses(entry):
        yield make_line(sense.definition, prefix=(f"{sense.number:>2} ", "accent"))
