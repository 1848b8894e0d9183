"""Stream a plain or gzipped file of any size."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from lexgroup.util.errors import FileError
from lexgroup.util.files import NOT_UTF8_MESSAGE, wrap_os_errors

MAX_LINE_LENGTH = 1_000_000
_SURROGATE_ESCAPE = re.compile("[\udc80-\udcff]")


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    with wrap_os_errors(path, "read"), path.open("rb") as stream:
        try:
            is_gzipped = stream.peek(2).startswith(b"\x1f\x8b")
            yield cast(BinaryIO, gzip.GzipFile(fileobj=stream)) if is_gzipped else stream
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise FileError(path, "this gzip file is corrupt or truncated.") from None


def read_lines(path: Path, *, split_long_lines: bool = False) -> Iterator[str]:
    """Yield the lines of the UTF-8 file `path`, with their line endings.

    A line over `MAX_LINE_LENGTH` raises `FileError`, or with `split_long_lines` is yielded in
    chunks.
    """
    with open_bytes(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")
        number = 1
        while line := text.readline(MAX_LINE_LENGTH):
            if not line.isascii() and _SURROGATE_ESCAPE.search(line):
                raise FileError(path, NOT_UTF8_MESSAGE, number)
            if line[-1] == "\n":
                number += 1
            elif len(line) == MAX_LINE_LENGTH and not split_long_lines:
                raise FileError(path, f"this line has over {MAX_LINE_LENGTH:,} characters.", number)
            yield line
