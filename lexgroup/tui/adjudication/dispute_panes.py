"""Fill the panes of a dispute or question: each pass's side, the ruling and the evidence."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lexgroup.tui.actions import format_keys
from lexgroup.tui.adjudication.view_model import AdjudicationRow
from lexgroup.tui.text import StyledLine, fit_to_width, make_line
from lexgroup.tui.widgets.wrapped_list import WrappedList
from lexgroup.workflow.arrangement import list_matching_groupers

if TYPE_CHECKING:
    from lexgroup.tui.adjudication.screen import AdjudicationScreen

# The fraction of the screen's height that the passes' panes occupy.
_SIDES_HEIGHT_RATIO, _SIDES_HEIGHT_RATIO_WHILE_REGROUPING = 0.65, 0.5


class RowPane(WrappedList[AdjudicationRow]):
    """A list of rows whose cursor skips the rows that have no value."""

    def __init__(self, title: str = "", *, id: str | None = None, classes: str = "") -> None:
        super().__init__(
            lambda row: row.text, title, skip=lambda row: row.value is None, id=id, classes=classes
        )

    @property
    def value(self) -> object:
        return self.current.value if self.current else None

    def show_rows(self, rows: Iterable[AdjudicationRow], value: object) -> None:
        """Show `rows`, with the cursor on the first row whose value is `value`."""
        items = list(rows)
        self.show(items, next((index for index, row in enumerate(items) if row.value == value), 0))


def show_dispute(screen: "AdjudicationScreen") -> None:
    view, dispute, ruling = screen.view, screen.dispute, screen.current_ruling
    chosen_sides = list_matching_groupers(dispute, ruling.outcome) if ruling else []
    rows = [list(view.render_side(dispute, name)) for name in view.names.order]
    ratio = _SIDES_HEIGHT_RATIO_WHILE_REGROUPING if screen.is_regrouping else _SIDES_HEIGHT_RATIO
    if dispute.senses and max(map(len, rows)) > (screen.size.height - 3) * ratio - 2:
        rows = [list(view.render_side(dispute, name, brief=True)) for name in view.names.order]
    for index, name in enumerate(view.names.order):
        suffix = "  ✓ taken" if name in chosen_sides else ""
        title = f"[{index + 1}] {view.names.get_display_name(name)}{suffix}"
        screen.sides[index].set_title(title, view.format_outcome(dispute, dispute.divisions[name]))
        screen.sides[index].show_rows(rows[index], screen.sense)
    screen.ruling_pane.empty = _render_instructions(screen)
    screen.ruling_pane.set_title(
        f"Ruling · {view.format_verdict(dispute, ruling)}" if ruling else "Ruling",
        view.format_outcome(dispute, ruling.outcome) if ruling else "",
    )
    ruling_rows = view.render_ruling(dispute, ruling) if ruling else ()
    screen.ruling_pane.show_rows(ruling_rows, screen.sense)
    screen.evidence.show_sense(screen.sense)


def _render_instructions(screen: "AdjudicationScreen") -> list[StyledLine]:
    dispute = screen.dispute
    side_keys = screen.get_keys_by_id("adjudication.take-numbered")[: len(screen.sides)]
    hints = [(format_keys(side_keys), "take that side")]
    if dispute.senses:
        custom_key = screen.format_action_key("adjudication.third-way")
        hints.append((custom_key, "make a custom grouping"))
        hints.append((screen.format_action_key("adjudication.move"), "move to another group"))
    if dispute.kind == "question":
        hints.append((screen.format_action_key("adjudication.whole"), "rule on the whole tangle"))
    parts = screen.current_step.parent.list_ruled_parts(screen.rulings.rulings)
    parts += screen.adjudication.disputes
    is_stale = any(
        not set(old.senses).isdisjoint(dispute.senses)
        and not any(part.is_settled_by(old) for part in parts)
        for old in screen.rulings.rulings
    )
    question = screen.view.format_question(dispute)
    lines = [make_line((question, "bold"), prefix=" ")]
    if is_stale:
        warning = ("A pass has changed since this was ruled on.", "warn")
        lines.append(make_line(warning, prefix=" ! "))
    for key, description in hints:
        prefix = (f" {fit_to_width(key, 2 * len(screen.sides) + 1)}", "key")
        lines.append(make_line(description, prefix=prefix))
    return lines
