"""Exceptions and warnings. Each message is written to be shown to the user."""

from os import PathLike


class LexgroupError(Exception):
    """Base class of the errors that lexgroup raises."""


class FileError(LexgroupError):
    """A file cannot be read or written. The message starts with `path`, `line` and `column`."""

    def __init__(
        self, path: str | PathLike[str], reason: str, line: int = 0, column: int = 0
    ) -> None:
        super().__init__(path, reason, line, column)
        self.path = str(path)
        self.reason = reason
        self.line = line
        self.column = column

    def __str__(self) -> str:
        location = ":".join(str(part) for part in (self.path, self.line, self.column) if part)
        return f"{location}: {self.reason}"


class ConflictError(FileError):
    """A file changed on disk after it was read, so saving would overwrite that change."""


class ResourceError(LexgroupError):
    """A lexical resource is missing, or cannot be installed or read."""


class PinFallbackWarning(UserWarning):
    """A new project pins an older version of a resource, or none, because an install failed."""


class NotFoundError(LexgroupError, KeyError):
    """No entry, sense or group has that name."""

    def __str__(self) -> str:
        return str(self.args[0])


class WorkflowError(LexgroupError):
    """A workflow step was requested in the wrong state, or by the wrong user."""
