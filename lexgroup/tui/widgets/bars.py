"""Single-row widgets: the title bar, the status bar and the footer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.strip import Strip
from textual.widget import Widget

from lexgroup.tui.text import BLANK, Span, StyledLine, measure_width, render_clipped


class TextBar(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "TextBar { height: 1; }"

    def __init__(
        self, text: StyledLine = BLANK, background: str = "page", *, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.text = text
        self._background_role = background

    def show(self, text: StyledLine) -> None:
        if text != self.text:
            self.text = text
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return render_clipped(self.text, self.size.width, self._background_role, self.app.theme)


class FooterHint(NamedTuple):
    key: str
    label: str
    callback: Callable[[], object]

    @property
    def spans(self) -> tuple[Span, ...]:
        return (f" {self.key}", "key"), f" {self.label} "


class Footer(TextBar):
    """Shows the clickable hints that fit, and always the `pinned` ones."""

    def __init__(self, background: str = "panel") -> None:
        super().__init__(background=background)
        self._hints: Sequence[FooterHint] = ()
        self._pinned: Sequence[FooterHint] = ()
        self._click_regions: list[tuple[range, FooterHint]] = []

    def set_hints(self, hints: Sequence[FooterHint], pinned: Sequence[FooterHint] = ()) -> None:
        self._hints, self._pinned = hints, pinned
        right = tuple(span for hint in pinned for span in hint.spans)
        edge, column = self.size.width - measure_width(right), 0
        spans: list[Span] = []
        self._click_regions = []
        for hint in hints:
            end = column + measure_width(hint.spans)
            if end <= edge:
                spans += hint.spans
                self._click_regions.append((range(column, end), hint))
                column = end
        for hint in pinned:
            self._click_regions.append(
                (range(edge, edge := edge + measure_width(hint.spans)), hint)
            )
        self.show(StyledLine(tuple(spans), right=right))

    def on_resize(self) -> None:
        self.set_hints(self._hints, self._pinned)

    def on_click(self, event: events.Click) -> None:
        for columns, hint in self._click_regions:
            if event.x in columns:
                hint.callback()
                return
