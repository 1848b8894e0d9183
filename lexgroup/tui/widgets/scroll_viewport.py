"""The base class of lists and panes, which renders only the visible rows."""

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from lexgroup.tui.text import BLANK, render_clipped, to_plain_content
from lexgroup.tui.themes import get_style

_ROWS_PER_WHEEL_STEP = 3


class ScrollViewport(Widget, can_focus=True):
    """Tracks its own scroll offset and repaints only changed rows.

    Textual's `ScrollView` recomputes the screen layout whenever its length changes, which here is
    on every key.
    """

    MARGIN = 0
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    ScrollViewport {
        height: 1fr; background: $background; border: round $border-blurred;
        border-title-color: $text-muted; border-subtitle-color: $text-muted;
        &:focus { border: heavy $primary; border-title-color: $primary; border-title-style: bold; }
        &.bare, &.bare:focus { border: none; }
    }
    """

    def __init__(self, title: str = "", *, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.top_index = 0
        # Each visible row, and whether the scrollbar thumb covers it.
        self._painted: list[tuple[Strip, bool]] = []
        self._painted_size = Size()
        self._titles = ("", "")
        self.set_title(title)

    def render_visible_rows(self, width: int, height: int) -> tuple[list[Strip], int]:
        """Return the visible rows and the total row count. This may adjust `top_index`."""
        raise NotImplementedError

    def move_by(self, row_delta: int) -> None:
        """Handle a navigation key that moves by `row_delta` rows."""
        self.scroll_by(row_delta)

    def scroll_by(self, row_delta: int) -> None:
        self.top_index = max(self.top_index + row_delta, 0)
        self.repaint()

    def set_title(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._titles:
            self._titles = (title, subtitle)
            self.border_title = to_plain_content(title) if title else None
            self.border_subtitle = to_plain_content(subtitle) if subtitle else None

    @property
    def title(self) -> str:
        return self._titles[0]

    @property
    def page_height(self) -> int:
        return max(self.size.height - 1, 1)

    def repaint(self) -> None:
        width, height = self.size
        content_width = width - self.MARGIN - 1
        if content_width < 1 or not height:
            return
        rows, row_count = self.render_visible_rows(content_width, height)
        rows += [render_clipped(BLANK, content_width, "page", self.app.theme)] * (
            height - len(rows)
        )
        thumb = range(0)
        if row_count > height:
            size = max(height * height // row_count, 1)
            start = -(-(height - size) * self.top_index // (row_count - height))
            thumb = range(start, start + size)
        previous, self._painted = self._painted, [(row, y in thumb) for y, row in enumerate(rows)]
        if self._painted_size != (width, height):
            self._painted_size = self.size
            self.refresh()
        elif changed := [y for y in range(height) if previous[y] != self._painted[y]]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        if self._painted_size != self.size:
            self.repaint()
        if y >= len(self._painted) or width < self.MARGIN + 2:
            return Strip.blank(width)
        row, thumb = self._painted[y]
        page = get_style("page rule", self.app.theme)
        edges = Segment(" " * self.MARGIN, page), Segment("▐" if thumb else " ", page)
        return Strip([edges[0], *row, edges[1]], width)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_by(_ROWS_PER_WHEEL_STEP)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_by(-_ROWS_PER_WHEEL_STEP)
