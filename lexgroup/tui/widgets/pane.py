"""A scrollable pane of wrapped, read-only text."""

from collections.abc import Iterable

from textual.geometry import Size
from textual.strip import Strip

from lexgroup.tui.text import Block, render_wrapped
from lexgroup.tui.widgets.scroll_viewport import ScrollViewport


class Pane(ScrollViewport):
    MARGIN = 1
    blocks: tuple[Block, ...] = ()

    def show(self, blocks: Iterable[Block], *, keep_scroll_offset: bool = False) -> None:
        blocks = tuple(blocks)
        if blocks != self.blocks:
            self.blocks = blocks
            self.top_index = self.top_index if keep_scroll_offset else 0
            self.repaint()
            if self.styles.is_auto_height:
                self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.wrap_blocks(self.blocks, width - 2))

    def render_visible_rows(self, width: int, height: int) -> tuple[list[Strip], int]:
        rows = self.wrap_blocks(self.blocks, width)
        self.top_index = max(min(self.top_index, len(rows) - height), 0)
        return rows[self.top_index : self.top_index + height], len(rows)

    def wrap_blocks(self, blocks: Iterable[Block], width: int) -> list[Strip]:
        theme = self.app.theme
        return [row for block in blocks for row in render_wrapped(block, width, "page", theme)]
