"""A list with a cursor, which renders an item only when it is visible."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Generic, TypeVar

from textual import events
from textual.geometry import Size
from textual.strip import Strip

from lexgroup.tui.text import BLANK, StyledLine, render_clipped, render_wrapped
from lexgroup.tui.widgets.scroll_viewport import ScrollViewport

T = TypeVar("T")

_SCROLL_MARGIN = 2


class VirtualList(ScrollViewport, Generic[T]):
    """The cursor skips items for which `skip` is true. `empty` is shown if there are no items.

    Assign the `*_callback` attributes to observe user input.
    """

    def __init__(
        self,
        render_item: Callable[[T], StyledLine],
        title: str = "",
        *,
        skip: Callable[[T], bool] = lambda item: False,
        empty: Sequence[StyledLine] = (),
        id: str | None = None,
        classes: str = "",
    ) -> None:
        super().__init__(title, id=id, classes=classes)
        self.items: Sequence[T] = ()
        self.index = 0
        self.empty = empty
        self.cursor_callback: Callable[[], object] = lambda: None
        self.double_click_callback: Callable[[], object] = lambda: None
        self.click_callback: Callable[[events.Click], object] = lambda event: None
        # Returns True to stop a mouse press from moving the cursor.
        self.mouse_down_callback: Callable[[events.MouseDown], bool] = lambda event: False
        self._render_item = render_item
        self._skip = skip
        self._is_following_cursor = True

    @property
    def current(self) -> T | None:
        return self.items[self.index] if self.items else None

    def show(self, items: Sequence[T], index: int | None = None) -> None:
        """Replace the items. Move the cursor to `index`, or keep it as close as possible."""
        resized = len(items) != len(self.items)
        self.items = items
        self._set_cursor(self.index if index is None else index, 1)
        if resized and self.styles.is_auto_height:
            self.refresh(layout=True)

    def move_cursor_to(self, index: int) -> None:
        self._set_cursor(index, 1 if index >= self.index else -1)
        self.cursor_callback()

    def move_by(self, row_delta: int) -> None:
        self.move_cursor_to(self.index + row_delta)

    def scroll_by(self, row_delta: int) -> None:
        self._is_following_cursor = False
        super().scroll_by(row_delta)

    def get_index_at(self, event: events.MouseEvent) -> int | None:
        """Return the index of the item under the pointer, or None."""
        area = self.content_region
        index = self.top_index + event.screen_y - area.y
        inside = area.contains(event.screen_x, event.screen_y)
        return index if inside and index < len(self.items) else None

    def _set_cursor(self, index: int, direction: int) -> None:
        item_count = len(self.items)
        index = max(min(index, item_count - 1), 0)
        forward, backward = range(index, item_count), range(min(index, item_count - 1), -1, -1)
        candidates = chain(forward, backward) if direction > 0 else chain(backward, forward)
        self.index = next((i for i in candidates if not self._skip(self.items[i])), index)
        self._is_following_cursor = True
        self.repaint()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.items) or len(self.empty)

    def render_visible_rows(self, width: int, height: int) -> tuple[list[Strip], int]:
        theme, item_count = self.app.theme, len(self.items)
        if not item_count:
            notice = [
                row for text in self.empty for row in render_wrapped(text, width, "page", theme)
            ]
            return notice[:height], 0
        if self._is_following_cursor:
            margin = min(_SCROLL_MARGIN, (height - 1) // 2)
            self.top_index = max(
                min(self.top_index, self.index - margin), self.index + margin + 1 - height
            )
        self.top_index = max(min(self.top_index, item_count - height), 0)
        active = self.screen.focused is self or not self.can_focus
        rows = []
        for index in range(self.top_index, min(self.top_index + height, item_count)):
            text, background, marker = self._render_item(self.items[index]), "page", " "
            if index == self.index and text != BLANK:
                background, marker = ("cursor", "▶") if active else ("panel", "▷")
            rows.append(
                render_clipped(text.prepend_span((marker, "accent")), width, background, theme)
            )
        return rows, item_count

    def on_focus(self) -> None:
        self.repaint()

    def on_blur(self) -> None:
        self.repaint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.mouse_down_callback(event):
            event.stop()
        elif (index := self.get_index_at(event)) is not None:
            row_offset, is_skipped = index - self.top_index, self._skip(self.items[index])
            self.move_cursor_to(index)
            # Keep the row under the pointer, for a double click.
            self.scroll_by(0 if is_skipped else self.index - row_offset - self.top_index)

    def on_click(self, event: events.Click) -> None:
        if self.get_index_at(event) == self.index:
            self.double_click_callback() if event.chain == 2 else self.click_callback(event)
