"""A single-line text input that accepts multi-line pastes."""

from textual import events
from textual.widgets import Input

from lexgroup.util.text import collapse_whitespace, escape_control_characters


class LineInput(Input):
    """Joins the lines of a paste. `Input` would keep only the first."""

    DEFAULT_CSS = """
    LineInput, LineInput:focus { height: 1; border: none; padding: 0 1; background: $panel; }
    """

    def __init__(self, value: str = "", placeholder: str = "", *, id: str | None = None) -> None:
        super().__init__("", placeholder, id=id, select_on_focus=False)
        self.cursor_blink = False
        self.set_text(value)

    def set_text(self, text: str) -> None:
        """Set the value to `text`, escaping the control characters that `Input` would emit."""
        self.value = escape_control_characters(collapse_whitespace(text))
        self.cursor_position = len(self.value)

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        pasted = " ".join(filter(None, event.text.replace("\t", " ").splitlines()))
        self.replace(escape_control_characters(pasted), *self.selection)
