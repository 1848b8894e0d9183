"""The queue's columns, filters and sort orders. To add one, add a row to its table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from lexgroup.store import layout
from lexgroup.tui.queue.trial_status import render_trial_cell
from lexgroup.tui.text import Span, StyledLine, fit_to_width, make_line, measure_width
from lexgroup.workflow.status import ADJUDICATION_STAGES, EntryStatus, Stage
from lexgroup.workflow.work_queue import WorkQueue

_METER_CELLS = 5
_GAP = "  "
# The cursor, the stage icon with a space on each side, and the scrollbar.
_MARGIN_WIDTH = 5
STAGE_ICONS: dict[Stage, tuple[str, str]] = {
    "new": ("○", "muted"),
    "grouping": ("◐", "accent"),
    "ready": ("◆", "warn"),
    "adjudicating": ("◈", "warn"),
    "stale": ("!", "warn"),
    "review": ("?", "warn"),
    "done": ("✓", "good"),
    "outdated": ("↑", "bad"),
    "broken": ("✗", "bad"),
}


class QueueColumn(NamedTuple):
    title: str
    width: int
    cell: Callable[[WorkQueue, EntryStatus], Sequence[Span]]
    # The column is hidden in a narrower table.
    min_table_width: int = 0
    # The column's relative share of any spare width.
    stretch: int = 0
    is_number: bool = False


def iter_pass_states(status: EntryStatus) -> Iterator[tuple[str, str, str, str]]:
    """Yield (grouper, icon, state, style role) for each pass of `status`."""
    yield from ((name, "✓", "submitted", "good") for name in status.submitted)
    yield from ((name, "✎", "draft", "warn") for name in status.drafts)
    pending = (name for name in status.outstanding if name not in status.drafts)
    yield from ((name, "○", "assigned", "muted") for name in pending)
    yield from ((name, "~", "machine-made draft", "muted") for name in status.machine_drafts)


def _render_passes(queue: WorkQueue, status: EntryStatus) -> list[Span]:
    return [
        span
        for name, icon, _, role in iter_pass_states(status)
        for span in (" ", (f"{icon} ", role), (name, "bold" if name == queue.user else ""))
    ][1:]


def _render_agreement(queue: WorkQueue, status: EntryStatus) -> list[Span]:
    return [f"{status.agreement.ari:z.2f}"] if status.agreement else []


def _render_meter(queue: WorkQueue, status: EntryStatus) -> list[Span]:
    if status.agreement is None:
        return []
    filled = round(max(status.agreement.ari, 0) * _METER_CELLS)
    return [("━" * filled, "accent"), ("─" * (_METER_CELLS - filled), "rule")]


def _render_stage(queue: WorkQueue, status: EntryStatus) -> list[Span]:
    round_suffix = f" r{status.round}" * (status.round > 1)
    return [(status.stage, STAGE_ICONS[status.stage][1]), (round_suffix, "muted")]


def _render_next_step(queue: WorkQueue, status: EntryStatus) -> list[Span]:
    if status.comments or queue.has_work_for_user(status):
        return [(f"» {status.next_step}", "accent bold")]
    return [(f"  {status.next_step}", "muted")]


COLUMNS = [
    QueueColumn("Senses", 6, lambda _, status: [str(status.senses)], 40, is_number=True),
    QueueColumn("Groups", 6, lambda _, status: [str(status.groups or "")], 100, is_number=True),
    QueueColumn("Passes", 19, _render_passes, 70, stretch=1),
    QueueColumn("Agree", 5, _render_agreement, 56, is_number=True),
    QueueColumn("", _METER_CELLS, _render_meter, 116),
    QueueColumn("Trial", 6, render_trial_cell, 70, is_number=True),
    QueueColumn("Stage", 15, _render_stage, 108),
    QueueColumn("  Next step", 14, _render_next_step, stretch=3),
]
FILTERS: dict[str, Callable[[WorkQueue, EntryStatus], object] | None] = {
    "all entries": None,
    "entries I can work on": WorkQueue.has_work_for_user,
    "entries I contribute to": lambda queue, status: (
        queue.user in (status.adjudicator, *(name for name, *_ in iter_pass_states(status)))
    ),
    "with comments for me": lambda _, status: status.comments,
    "unfinished": lambda _, status: status.stage != "done",
    "being grouped": lambda _, status: status.stage in ("new", "grouping"),
    "to adjudicate": lambda _, status: status.stage in ADJUDICATION_STAGES,
    "with links to review": lambda _, status: status.unreviewed_links,
    "with draft criteria": WorkQueue.count_draft_criteria,
    "done": lambda _, status: status.stage == "done",
    "with problems": lambda _, status: status.stage in ("broken", "outdated"),
}
SORT_KEYS: dict[str, Callable[[WorkQueue, EntryStatus], Any] | None] = {
    "name": None,
    "stage": lambda _, status: get_args(Stage).index(status.stage),
    "worst agreement": lambda _, status: status.agreement.ari if status.agreement else None,
    "most senses": lambda _, status: -status.senses,
    "fewest senses": lambda _, status: status.senses,
    "most links to review": lambda _, status: -(status.unreviewed_links or 0),
    "frequency": lambda queue, status: -queue.get_tag_count(status.entry),
}


class QueueTable:
    """The layout of the columns that fit in `width` cells."""

    def __init__(self, queue: WorkQueue, width: int) -> None:
        self._queue = queue
        self._name_width = min(max(width // 6, 13), 22)
        has_trials = (queue.workspace.root / layout.TRIALS).is_dir()
        visible = [
            column
            for column in COLUMNS
            if width >= column.min_table_width
            and (has_trials or column.cell is not render_trial_cell)
        ]
        free_width = width - self._name_width - _MARGIN_WIDTH
        spare_width = free_width - sum(column.width + len(_GAP) for column in visible)
        total_stretch = sum(column.stretch for column in visible)
        *others, last = visible
        others = [
            c._replace(width=c.width + max(spare_width, 0) * c.stretch // total_stretch)
            for c in others
        ]
        last_width = free_width - sum(column.width + len(_GAP) for column in others)
        self._columns = [*others, last._replace(width=max(last_width - len(_GAP), 0))]

    def render_header(self) -> StyledLine:
        cells = (_fit_cell([(column.title, "muted bold")], column) for column in self._columns)
        name = (fit_to_width("Entry", self._name_width), "muted bold")
        return make_line("    ", name, *(span for cell in cells for span in cell))

    def render_row(self, entry: str) -> StyledLine:
        name = fit_to_width(entry, self._name_width)
        status = self._queue.statuses.get(entry)
        if status is None:
            return make_line(name, prefix=(" · ", "muted"))
        icon, role = STAGE_ICONS[status.stage]
        cells = (_fit_cell(column.cell(self._queue, status), column) for column in self._columns)
        return make_line(
            name, *(span for cell in cells for span in cell), prefix=(f" {icon} ", role)
        )


def _fit_cell(spans: Sequence[Span], column: QueueColumn) -> list[Span]:
    padding = " " * (column.width - measure_width(spans))
    if column.is_number:
        return [_GAP, padding, *spans]
    fitted_spans: list[Span] = []
    for span in spans:
        text, role = (span, "") if isinstance(span, str) else span
        free_width = column.width - measure_width(fitted_spans)
        if measure_width([text]) > free_width:
            margin = len(text) - len(text.lstrip())
            return [
                _GAP,
                *fitted_spans,
                (" " * margin + fit_to_width(text, free_width - margin), role),
            ]
        fitted_spans.append(span)
    return [_GAP, *fitted_spans, padding]
