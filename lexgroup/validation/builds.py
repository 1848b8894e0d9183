"""Validate compiled XML and JSON files."""

import os
from pathlib import Path

from lexgroup.util.errors import FileError
from lexgroup.validation.finding import Finding, Rule
from lexgroup.validation.parse_errors import convert_file_error

INVALID_BUILD = Rule(
    "invalid-build",
    "error",
    "Run `lexgroup compile` again. Do not edit a build by hand.",
    "A compiled file is malformed, violates its schema, or refers to a group that it lacks.",
)


def find_build_files(path: Path) -> list[Path]:
    """Return `path` if it is a compiled file, or the compiled files in it if it is a directory."""
    if not path.is_dir():
        return [path] if path.suffix.lower() in (".xml", ".json") else []
    from lexgroup.hierarchy.reader import JSON_FILE, XML_FILE

    return [path / name for name in (XML_FILE, JSON_FILE) if os.path.lexists(path / name)]


def check_build(path: Path, display_path: str) -> list[Finding]:
    """Return the findings for the compiled file `path`, reported under `display_path`."""
    from lexgroup.hierarchy.validation import validate_build

    if path.is_symlink() or not path.is_file():
        reason = "it is a symbolic link, a pipe or a device."
        return convert_file_error(FileError(display_path, reason))
    errors = (FileError(display_path, e.reason, e.line, e.column) for e in validate_build(path))
    return [finding for error in errors for finding in convert_file_error(error, INVALID_BUILD)]
