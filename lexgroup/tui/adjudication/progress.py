"""Render the adjudication's progress: the title, the steps and the status line."""

from typing import TYPE_CHECKING

from lexgroup.tui.text import Span, StyledLine, make_line, measure_width
from lexgroup.util.text import format_count

if TYPE_CHECKING:
    from lexgroup.tui.adjudication.screen import AdjudicationScreen


def show_progress(screen: "AdjudicationScreen") -> None:
    adjudication, view, final = screen.adjudication, screen.view, screen.proposal.final
    files, open_count = adjudication.files, len(screen.open_steps)
    total = screen.last_step
    ruled = f"{total - open_count} of {total} ruled" if total else "no disputes"
    screen.show_title(
        files.entry,
        f"{adjudication.adjudicator} adjudicates",
        (f" · round {files.round.number}" * (files.round.number > 1), "muted"),
        (" · names hidden" * view.names.hidden, "second"),
        screen.save_indicator,
        right=(ruled,),
    )
    reopening_key = screen.format_action_key("adjudication.reopening")
    screen.reopening_bar.show_notice(reopening_key, view.names.anonymize_text)
    screen.steps.show(range(total + 1), screen.step)
    step_spans = (span for _, spans in _render_step_bar(screen) for span in spans)
    screen.step_bar.show(make_line(*step_spans))
    lines = []
    for block in adjudication.comparison.agreed:
        if group := final.group_of(block[0]):
            lines.append(make_line(view.names.anonymize_text(group.label), prefix=("= ", "good")))
            lines.append(make_line((view.format_senses(group.senses), "accent"), prefix="  "))
    screen.agreed_pane.show(lines or [make_line(("No group is the same in every pass.", "muted"))])
    screen.show_status(make_line(" ", *_render_status(screen, open_count)))


def _render_status(screen: "AdjudicationScreen", open_count: int) -> list[Span]:
    def render_key(name: str) -> Span:
        return screen.format_action_key(f"adjudication.{name}"), "key"

    if screen.is_regrouping and screen.dispute.kind == "question":
        move, new_group = render_key("move"), render_key("new-group")
        return ["Press ", move, " to choose a group, or ", new_group, " for a new one."]
    if screen.is_regrouping:
        unit = "block" if screen.moves_blocks else "sense"
        return ["Press a group's ", ("[number]", "key"), f" to move this {unit} to that group."]
    if screen.current_ruling and not screen.current_ruling.reason.strip():
        return [("! ", "warn bold"), "Press ", render_key("reason"), " to give the missing reason."]
    if not screen.at_final:
        agreed = format_count(len(screen.adjudication.comparison.agreed), "agreed group")
        step = screen.current_step
        position = f"Dispute {step.dispute_number} of {len(screen.adjudication.disputes)}"
        if step.question_number:
            position += f", question {step.question_number} of {step.question_count}"
        return [f"{position}.", (f" Already merged: {agreed}.", "muted")]
    if open_count:
        open_disputes = screen.adjudication.list_open_disputes(screen.rulings)
        open_text = f"{format_count(len(open_disputes), 'dispute')} still open. Press "
        return [("! ", "warn bold"), open_text, render_key("next-open"), " for the next."]
    if screen.adjudication.is_finished(screen.rulings):
        return [("✓ ", "good bold"), "The final is written. Any ruling can still be changed."]
    return ["Check each label marked ?, then press ", render_key("write"), " to write the final."]


def _render_step_bar(screen: "AdjudicationScreen") -> list[tuple[int, list[Span]]]:
    """Return (step, spans) for as many steps around the current one as fit in a row."""
    number_width = max((len(step.number) for step in screen.dispute_steps), default=0)
    capacity = max((screen.size.width - 24) // (4 + max(number_width, 2)), 1)
    first = max(min(screen.step - capacity // 2, screen.last_step - capacity), 0)
    parts: list[tuple[int, list[Span]]] = [(first - 1, [("…" if first else "", "muted")])]
    for step in range(screen.last_step)[first : first + capacity]:
        dispute, number = screen.dispute_steps[step].dispute, screen.dispute_steps[step].number
        icon, role = screen.view.get_status_icon(dispute, screen.rulings)
        if step == screen.step:
            label = f" {icon} {number} {screen.view.names.get_dispute_kind(dispute)} "
            parts.append((step, [" ", (label, "cursor bold")]))
        else:
            parts.append((step, [" ", (icon, role), f" {number} "]))
    ellipsis = " …" if first + capacity < screen.last_step else ""
    final = (" → Final ", "cursor bold" if screen.at_final else "muted")
    return [*parts, (screen.last_step, [(f"{ellipsis} ", "muted"), final])]


def find_step_at_column(screen: "AdjudicationScreen", column: int) -> int | None:
    for step, spans in _render_step_bar(screen):
        if (column := column - measure_width(spans)) < 0:
            return step
    return None


def render_step_row(screen: "AdjudicationScreen", step: int) -> StyledLine:
    if step == screen.last_step:
        done = screen.adjudication.is_finished(screen.rulings)
        return make_line(("Final", "bold"), prefix=("✓ ", "good") if done else ("→ ", "muted"))
    dispute, number = screen.dispute_steps[step].dispute, screen.dispute_steps[step].number
    return make_line(
        f" {number:>2} {screen.view.names.get_dispute_kind(dispute):<6} ",
        (screen.view.format_subject(dispute), "accent"),
        prefix=screen.view.get_status_icon(dispute, screen.rulings),
    )
