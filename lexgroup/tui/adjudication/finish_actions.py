"""Actions that preview and write the final."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from lexgroup.tui.actions import ActionSection
from lexgroup.tui.dialogs import Confirm
from lexgroup.tui.model_preparation import run_with_model
from lexgroup.tui.text import BLANK, StyledLine, make_line
from lexgroup.tui.widgets.pane import Pane
from lexgroup.util.errors import ConflictError, WorkflowError
from lexgroup.util.text import format_count
from lexgroup.workflow.proposal import get_group_identity, list_remarks

if TYPE_CHECKING:
    from lexgroup.tui.adjudication.screen import AdjudicationScreen

FINISH_ACTIONS = ActionSection("adjudication", "Finishing")

_INDENT = " " * 5


class SummaryDialog(Confirm):
    """A confirmation dialog with a scrollable page."""

    def __init__(self, title: str, lines: Iterable[StyledLine]) -> None:
        super().__init__(title, classes="listing")
        self.page = Pane(id="page", classes="bare")
        self.page.blocks = tuple(lines)

    def compose_body(self) -> ComposeResult:
        yield self.page


def _is_all_ruled(screen: "AdjudicationScreen") -> bool:
    return not screen.open_steps


@FINISH_ACTIONS.add("write", "w s", "Write the final", footer="Write final", when=_is_all_ruled)
@FINISH_ACTIONS.add(
    "remaining",
    "w s",
    "Go to the first open dispute",
    when=lambda screen: not _is_all_ruled(screen),
)
def write_final(screen: "AdjudicationScreen") -> None:
    adjudication, rulings, final = screen.adjudication, screen.rulings, screen.proposal.final
    if open_disputes := adjudication.list_open_disputes(rulings):
        screen.jump_to_step(screen.find_next_open_step(-1))
        detail = "This one needs a reason." if screen.current_ruling else "This is the first."
        dispute_count = format_count(len(open_disputes), "dispute")
        screen.show_message(f"{dispute_count} still open. {detail}", "warn")
    elif adjudication.is_finished(rulings) and not adjudication.is_contradicted(rulings):
        screen.show_message("The final is already written from these rulings.", "good")
    elif incomplete := adjudication.list_undescribed_groups(final):
        screen.jump_to_step(screen.last_step)
        screen.redraw(get_group_identity(incomplete[0]))
        missing = "a criterion: select or add one" if incomplete[0].label else "a label"
        screen.show_message(f"Group {incomplete[0].id} needs {missing}.", "warn")
    elif screen.history.failure:
        raise WorkflowError(screen.history.error_message)
    else:
        if not screen.at_final:
            screen.jump_to_step(screen.last_step)
        dialog = SummaryDialog(f"Write the final of {final.entry}?", _render_summary(screen))
        screen.open_dialog(dialog, lambda _: _prepare_and_save(screen))


def _prepare_and_save(screen: "AdjudicationScreen") -> None:
    workspace, entry = screen.project.workspace, screen.adjudication.files.entry
    message = "Writing the final, and deriving its links…"
    run_with_model(screen, workspace, entry, message, partial(_save_final, screen), for_links=True)


def _render_summary(screen: "AdjudicationScreen") -> Iterator[StyledLine]:
    final, previous, view = screen.proposal.final, screen.adjudication.previous, screen.view
    unconfirmed_count = sum(not screen.is_confirmed(group) for group in final.groups)
    sense_count = format_count(len(final.senses()), "sense")
    totals = f"{sense_count} in {format_count(len(final.groups), 'group')}."
    warning = f" ? marks {format_count(unconfirmed_count, 'label')} not yet chosen, or used twice."
    yield make_line((totals, "bold"), (warning if unconfirmed_count else "", "warn"))
    if note_count := screen.proposal.count_unpublished_notes():
        warning = f"Not chosen, so not published: {format_count(note_count, 'note')}."
        yield make_line((warning, "warn"))
    previous_groups = {old.id: old for old in previous.groups}
    for retired in final.retired[len(previous.retired) :]:
        successors = f", succeeded by {', '.join(retired.successors)}" if retired.successors else ""
        label = view.names.anonymize_text(retired.label)
        yield make_line(f"Retires id {retired.id} “{label}”{successors}.")
    yield BLANK
    for group in final.groups:
        icon = " " if screen.is_confirmed(group) else "?"
        text = view.render_group(group, lead=f"{icon}{group.id:>3} ")
        old = previous_groups.get(group.id)
        if old and set(old.senses) != set(group.senses):
            old_senses = (f"  was {view.format_senses(old.senses)}", "warn")
            text = text._replace(spans=(*text.spans, old_senses))
        yield text
        for criterion in group.criteria:
            yield view.render_criterion(criterion, final, _INDENT)
        for remark in list_remarks(group):
            if not remark.is_example:
                yield view.render_remark(remark, _INDENT)
        for remark in screen.proposal.list_unpublished_notes(group.id):
            yield view.render_remark(remark, (f"{_INDENT}not published: ", "warn"))


def _save_final(screen: "AdjudicationScreen") -> None:
    # Reset to a draft, so that finished rulings also replace a final that contradicts them.
    rulings = screen.rulings.replace(status="draft")
    try:
        final, notes = screen.project.finish(screen.adjudication, rulings)
    except ConflictError:
        screen.reload_files()
        screen.show_message("Not written: a file changed on disk. The entry was reloaded.", "warn")
        return
    summary = f"Wrote the final of {final.entry}: {format_count(len(final.groups), 'group')}."
    screen.completion_message = "\n".join([summary, *notes])
    screen.close_screen()
