"""Undo and redo, with every state saved before it is displayed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from lexgroup.util.errors import FileError, WorkflowError

T = TypeVar("T")


class HistoryStep(NamedTuple, Generic[T]):
    value: T
    # The description of the edit that was shown to the user.
    description: str
    # The cursor at the time of the edit, in a form that the caller defines.
    cursor: object = None


class History(Generic[T]):
    """The states of one file during an edit session.

    `save` writes a state, and may return it as written. If it raises `FileError`, the change is
    still applied: `write_recovery_copy` stores it, `failure` holds the error, and the next change
    retries. Any other error rejects the change.
    """

    def __init__(
        self, value: T, save: Callable[[T], T | None], write_recovery_copy: Callable[[T], Path]
    ) -> None:
        self.value = value
        self.failure: FileError | None = None
        self.recovery_path: Path | None = None
        self.has_saved = False
        self._copy_is_current = False
        self._save = save
        self._write_recovery_copy = write_recovery_copy
        self._undo_stack: list[HistoryStep[T]] = []
        self._redo_stack: list[HistoryStep[T]] = []

    def apply_change(self, value: T, description: str, cursor: object = None) -> None:
        if value != (before := self.value):
            self._save_state(value)
            self._undo_stack.append(HistoryStep(before, description, cursor))
            self._redo_stack.clear()

    def undo(self) -> HistoryStep[T]:
        return self._move_step(self._undo_stack, self._redo_stack, "undo")

    def redo(self) -> HistoryStep[T]:
        return self._move_step(self._redo_stack, self._undo_stack, "redo")

    def retry_save(self) -> None:
        self._save_state(self.value)

    @property
    def has_unsaved_changes(self) -> bool:
        """Whether the current state exists only in memory."""
        return self.failure is not None and not self._copy_is_current

    @property
    def error_message(self) -> str:
        """The message for the user while the current state is not saved, or ""."""
        if self.failure is None:
            return ""
        if self._copy_is_current:
            return f"Not saved. {self.failure}\nYour work is kept in {self.recovery_path}"
        older = f" An earlier copy is in {self.recovery_path}" if self.recovery_path else ""
        return f"Not saved. {self.failure}\nNo copy of your work could be written either.{older}"

    def _move_step(
        self, source: list[HistoryStep[T]], target: list[HistoryStep[T]], verb: str
    ) -> HistoryStep[T]:
        if not source:
            raise WorkflowError(f"There is nothing to {verb}.")
        before, step = self.value, source[-1]
        self._save_state(step.value)
        target.append(source.pop()._replace(value=before))
        return step

    def _save_state(self, value: T) -> None:
        previous_copy = self.recovery_path
        try:
            written = self._save(value)
        except FileError as error:
            self.value, self.failure, self._copy_is_current = value, error, False
            with suppress(FileError):
                self.recovery_path = self._write_recovery_copy(value)
                self._copy_is_current = True
        else:
            self.value = value if written is None else written
            self.failure, self.recovery_path, self.has_saved = None, None, True
        if previous_copy and previous_copy != self.recovery_path:
            with suppress(OSError):
                previous_copy.unlink()
