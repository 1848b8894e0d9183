"""A multi-line text input. It is a separate module because `TextArea` is slow to import."""

from textual import events
from textual.widgets import TextArea

from lexgroup.util.text import escape_control_characters


class NoteField(TextArea):
    DEFAULT_CSS = """
    NoteField, NoteField:focus { border: none; padding: 0 1; background: $panel; }
    """

    def __init__(self, text: str = "", *, id: str | None = None) -> None:
        super().__init__(escape_control_characters(text), id=id, highlight_cursor_line=False)
        self.cursor_blink = False

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    async def _on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.text = escape_control_characters(event.text.replace("\r\n", "\n").replace("\r", "\n"))

    # After undoing a long paste, `TextArea` scrolls to a deleted line and crashes. Undo and redo
    # both restore the cursor afterwards.
    def undo(self) -> None:
        if self.history.undo_stack:
            self.move_cursor((0, 0))
            super().undo()

    def redo(self) -> None:
        if self.history.redo_stack:
            self.move_cursor((0, 0))
            super().redo()
