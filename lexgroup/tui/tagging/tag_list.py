"""The list of tags, which uses columns when that is the only way to show every key."""

from math import ceil

from textual import events
from textual.strip import Strip

from lexgroup.tui.text import BLANK, render_clipped
from lexgroup.tui.widgets.wrapped_list import WrappedList

_MIN_COLUMN_WIDTH = 12
# The rows below the columns that describe the tag under the cursor.
_MIN_DETAIL_HEIGHT = 2


class TagList(WrappedList[str]):
    """Shows all items at once if `allows_columns` is set and they fit. Otherwise it scrolls."""

    allows_columns = True
    # The row count and column width of the last rendering, if it had several columns.
    _grid: tuple[int, int] | None = None

    def render_visible_rows(self, width: int, height: int) -> tuple[list[Strip], int]:
        self._grid = None
        item_count = len(self.items)
        rows, total_height = super().render_visible_rows(width, height)
        if total_height <= height or not self.allows_columns or height <= _MIN_DETAIL_HEIGHT:
            return rows, total_height
        column_count = ceil(item_count / (height - _MIN_DETAIL_HEIGHT))
        if item_count <= height:
            column_count = 1
        if (column_width := width // column_count) < _MIN_COLUMN_WIDTH:
            return rows, total_height
        self.top_index = 0
        cells = [self._render_item_rows(index, column_width)[0] for index in range(item_count)]
        details = self._render_item_rows(self.index, width, wrap=True)
        if column_count == 1:
            details = details[: height - item_count + 1]
            before, after = range(self.index), range(self.index + 1, item_count)
            self._item_indices = (*before, *[self.index] * len(details), *after)
            rows = [*cells[: self.index], *details, *cells[self.index + 1 :]]
            return rows, len(rows)
        row_count = ceil(item_count / column_count)
        self._grid = row_count, column_width
        padding = render_clipped(BLANK, width, "page", self.app.theme)
        rows = [
            Strip.join([*cells[row::row_count], padding]).crop(0, width) for row in range(row_count)
        ]
        rows += details[: height - row_count]
        return rows, len(rows)

    def get_index_at(self, event: events.MouseEvent) -> int | None:
        if self._grid is None:
            return super().get_index_at(event)
        area, (row_count, column_width) = self.content_region, self._grid
        row, column = event.screen_y - area.y, (event.screen_x - area.x) // column_width
        index = column * row_count + row
        return index if 0 <= row < row_count and 0 <= index < len(self.items) else None
