"""A list that wraps all items if they fit, and otherwise only the item under the cursor."""

from typing import TypeVar

from textual import events
from textual.strip import Strip

from lexgroup.tui.text import render_clipped, render_wrapped
from lexgroup.tui.widgets.virtual_list import VirtualList

T = TypeVar("T")


class WrappedList(VirtualList[T]):
    """Skipped items are headings, which stay visible with the item below them."""

    # The item index of each rendered row.
    _item_indices: tuple[int, ...] = ()

    def render_visible_rows(self, width: int, height: int) -> tuple[list[Strip], int]:
        if not self.items:
            self._item_indices = ()
            return super().render_visible_rows(width, height)
        rendered_items = [
            self._render_item_rows(index, width, wrap=True) for index in range(len(self.items))
        ]
        if sum(map(len, rendered_items)) > height:
            rendered_items = [
                item_rows
                if index == self.index and self.has_focus
                else self._render_item_rows(index, width)
                for index, item_rows in enumerate(rendered_items)
            ]
        self._item_indices = tuple(index for index, rows in enumerate(rendered_items) for _ in rows)
        if self._is_following_cursor:
            self._scroll_to_cursor(height)
        self.top_index = max(min(self.top_index, len(self._item_indices) - height), 0)
        rows = [row for item_rows in rendered_items for row in item_rows]
        return rows[self.top_index : self.top_index + height], len(rows)

    def get_index_at(self, event: events.MouseEvent) -> int | None:
        area = self.content_region
        row = self.top_index + event.screen_y - area.y
        inside = area.contains(event.screen_x, event.screen_y)
        return self._item_indices[row] if inside and row < len(self._item_indices) else None

    def _render_item_rows(self, index: int, width: int, *, wrap: bool = False) -> tuple[Strip, ...]:
        item, background, marker = self.items[index], "page", " "
        if index == self.index and not self._skip(item):
            background, marker = ("cursor", "▶") if self.screen.focused is self else ("page", "▷")
        text = self._render_item(item).prepend_span((marker, "accent"))
        if wrap and not text.right:
            return render_wrapped(text, width, background, self.app.theme)
        return (render_clipped(text, width, background, self.app.theme),)

    def _scroll_to_cursor(self, height: int) -> None:
        first = last = self.index
        while first > 0 and self._skip(self.items[first - 1]):
            first -= 1
        while last + 1 < len(self.items) and self._skip(self.items[last + 1]):
            last += 1
        for index in (last + 1, first, self.index):
            rows = [row for row, item_index in enumerate(self._item_indices) if item_index == index]
            rows = rows or [len(self._item_indices) - 1]
            self.top_index = min(max(self.top_index, rows[-1] + 1 - height), rows[0])
