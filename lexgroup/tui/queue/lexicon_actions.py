"""The action that opens the consistency screen, and the rows for the filter's text matches."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexgroup.tui.actions import ActionSection
from lexgroup.tui.evidence import format_labelled_rows
from lexgroup.tui.text import StyledLine
from lexgroup.util.text import collapse_whitespace
from lexgroup.workflow.work_queue import WorkQueue

if TYPE_CHECKING:
    from lexgroup.tui.queue.screen import QueueScreen

LEXICON_ACTIONS = ActionSection("queue", "Across entries")

_MAX_MATCH_COUNT = 5


@LEXICON_ACTIONS.add(
    "consistency",
    "C",
    "Step through the conflicts between finals",
    when=lambda screen: not screen.is_typing and screen.status,
)
def open_consistency(screen: "QueueScreen") -> None:
    from lexgroup.tui.consistency.screen import ConsistencyScreen

    def open_screen() -> None:
        entry = screen.rows.items[screen.rows.index]
        screen.open_entry_screen(entry, ConsistencyScreen(screen.project, screen.user))
        screen.show_message("")

    screen.run_blocking_job("Reading finals…", open_screen)


def render_text_matches(queue: WorkQueue, entry: str, query: str) -> Iterator[StyledLine]:
    for match in queue.list_text_matches(entry, query)[:_MAX_MATCH_COUNT]:
        text = (collapse_whitespace(match.text), "mark")
        yield from format_labelled_rows(match.field.capitalize(), [[text]])
