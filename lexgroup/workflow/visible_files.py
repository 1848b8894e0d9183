"""Read files across entries, omitting those that are hidden from the user or unreadable."""

from collections.abc import Callable
from typing import TypeVar

from lexgroup.model import Final
from lexgroup.store.entry import EntryFiles
from lexgroup.store.visibility import is_final_hidden, redact_error
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError

T = TypeVar("T")


class VisibleFileReader:
    """Records the error of each unreadable file, so that one file does not abort a report."""

    def __init__(self, workspace: Workspace, user: str | None) -> None:
        self.workspace = workspace
        self.user = user
        self._errors_by_path: dict[str, str] = {}

    @property
    def errors(self) -> tuple[str, ...]:
        return tuple(self._errors_by_path.values())

    def try_read(self, files: EntryFiles, read: Callable[[], T]) -> T | None:
        """Return the result of `read`, or None if it raises `FileError` on one of `files`."""
        try:
            return read()
        except FileError as error:
            self._errors_by_path[error.path] = redact_error(files, self.user, error)
            return None

    def read_final(self, entry: str) -> Final | None:
        """Return the final of `entry`, or None if it is missing, hidden or unreadable."""
        files = self.workspace.get_entry_files(entry)

        def read_if_visible() -> Final | None:
            final = files.final
            return final.value if final and not is_final_hidden(files, self.user) else None

        return self.try_read(files, read_if_visible)
