"""Find and open a compiled file."""

import os

from lexgroup.hierarchy.json_format import LazyEntries, has_valid_checksum
from lexgroup.hierarchy.lookup import Hierarchy
from lexgroup.util.files import read_file_bytes

JSON_FILE = "hierarchy.json"
XML_FILE = "hierarchy.xml"


def find_build(path: str | os.PathLike[str]) -> str | None:
    """Return `path` if it is a file, else the compiled file in that directory, else None."""
    candidates = (os.fspath(path), os.path.join(path, JSON_FILE), os.path.join(path, XML_FILE))
    return next(filter(os.path.isfile, candidates), None)


def read_build(path: str | os.PathLike[str]) -> Hierarchy:
    """Open the compiled file `path`. It is read once, so recompiling does not affect the result."""
    content = read_file_bytes(path)
    if has_valid_checksum(content):
        lines = LazyEntries(content)
        return Hierarchy(lines.head, lines)
    from lexgroup.hierarchy.validation import parse_build

    return Hierarchy(parse_build(content, os.fspath(path)))
