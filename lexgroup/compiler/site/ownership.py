"""Distinguish generated site files from a user's files in the same directory.

Each generated file ends with a signature that contains its own name. So no manifest is needed, and
a page copied under another name counts as the user's.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from lexgroup.compiler.output import FileChanges
from lexgroup.compiler.site.urls import SUBDIRECTORIES
from lexgroup.util.errors import FileError
from lexgroup.util.files import wrap_os_errors


def compute_changes(directory: Path, files: Iterable[tuple[str, str]]) -> FileChanges:
    """Yield the changes that bring `directory` in line with `files`, including deletions."""
    names = set()
    for name, text in files:
        names.add(name)
        content, old = text.encode() + _format_signature(name), _read_if_exists(directory, name)
        if old is not None and not _is_signed(name, old):
            raise FileError(
                directory / name,
                "the site needs this name, and lexgroup did not write this file. "
                "Move it, or choose another directory with --out.",
            )
        if content != old:
            yield name, content
    for subdirectory in SUBDIRECTORIES:
        for path in sorted((directory / subdirectory).glob("*.html")):
            name = f"{subdirectory}/{path.name}"
            is_unused = name not in names and path.is_file()
            if is_unused and _is_signed(name, _read_if_exists(directory, name)):
                yield name, None


def _format_signature(name: str) -> bytes:
    text = f"lexgroup compile wrote {quote(os.fsencode(name))}, and will replace or remove it."
    return (f"\n<!-- {text} -->\n" if name.endswith(".html") else f"\n/* {text} */\n").encode()


def _is_signed(name: str, content: bytes | None) -> bool:
    # A checkout on Windows may have changed the line ends.
    return content is not None and _format_signature(name).strip() in content


def _read_if_exists(directory: Path, name: str) -> bytes | None:
    path = directory / name
    with wrap_os_errors(path, "read"):
        return path.read_bytes() if path.exists() else None
