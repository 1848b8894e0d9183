"""The base class of screens that save every change immediately and support undo."""

from typing import Any, Generic, TypeVar

from lexgroup.tui.actions import ActionSection
from lexgroup.tui.base import BaseScreen
from lexgroup.tui.dialogs import Confirm
from lexgroup.tui.text import Span
from lexgroup.util.errors import ConflictError
from lexgroup.workflow.undo_history import History

T = TypeVar("T")

HISTORY_ACTIONS = ActionSection("history", "Undo and save")


class UndoScreen(BaseScreen, Generic[T]):
    """Subclasses set `history` and implement the abstract methods."""

    history: History[T]

    def get_cursor_state(self) -> Any:
        """Return the cursor state to restore on undo."""
        raise NotImplementedError

    def restore_cursor_state(self, cursor_state: Any) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def reload_files(self) -> None:
        """Discard the in-memory state and reload it from disk."""
        raise NotImplementedError

    def format_save_summary(self) -> str:
        """Return the exit message for a session that saved changes."""
        raise NotImplementedError

    def apply_change(self, value: T, description: str) -> None:
        self.history.apply_change(value, description, self.get_cursor_state())
        self.redraw()
        self.report_change(description)

    def report_change(self, description: str) -> None:
        self.app.clear_notifications()
        if self.history.failure:
            self.show_message(
                f"Not saved. {self.format_action_key('history.save')} retries.", "bad"
            )
            self.show_error(self.history.error_message)
        else:
            self.show_message(description, "good")

    @property
    def save_indicator(self) -> Span:
        if self.history.failure:
            return " · NOT SAVED", "bad bold"
        return (" · saved", "muted") if self.history.has_saved else ""

    @HISTORY_ACTIONS.add("undo", "u ctrl+z", "Undo", footer="Undo")
    def undo(self) -> None:
        step = self.history.undo()
        self.restore_cursor_state(step.cursor)
        self.report_change(f"Undid: {step.description}")

    @HISTORY_ACTIONS.add("redo", "r ctrl+y ctrl+r", "Redo")
    def redo(self) -> None:
        step = self.history.redo()
        self.restore_cursor_state(step.cursor)
        self.report_change(f"Redid: {step.description}")

    @HISTORY_ACTIONS.add(
        "save", "ctrl+s", "Retry saving", when=lambda screen: screen.history.failure
    )
    def retry_save(self) -> None:
        self.history.retry_save()
        self.redraw()
        self.report_change("Saved.")
        if isinstance(self.history.failure, ConflictError) and not self.history.has_unsaved_changes:
            self.app.clear_notifications()
            self.resolve_conflict()

    def resolve_conflict(self) -> None:
        dialog = Confirm("Reload the file from disk?", self.history.error_message)
        self.open_dialog(dialog, lambda _: self.reload_from_disk())

    def reload_from_disk(self) -> None:
        self.lexgroup_app.exit_messages.append(
            f"Your unsaved work is in {self.history.recovery_path}"
        )
        self.reload_files()

    def close_screen(self) -> None:
        close_screen = super().close_screen
        if self.history.failure:
            self.history.retry_save()
        if self.history.has_unsaved_changes:
            dialog = Confirm("Quit and discard the unsaved changes?", self.history.error_message)
            self.open_dialog(dialog, lambda _: close_screen())
        else:
            close_screen()

    def get_exit_message(self) -> str:
        return self.history.error_message or (
            self.format_save_summary() if self.history.has_saved else ""
        )
