"""Load the complete inventory of verbs from the data directory, building it on first use."""

import json
import mmap
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress

from lexgroup.hierarchy.json_format import LazyEntries, has_valid_checksum
from lexgroup.hierarchy.lookup import Hierarchy
from lexgroup.util.data_path import get_data_path
from lexgroup.util.errors import FileError
from lexgroup.util.progress import Progress

_PACKAGE_PATH = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# Subdirectories whose files cannot affect the inventory.
_IGNORED_DIRECTORIES = ("__pycache__", "cli", "corpus", "patterns", "site", "tui", "wsd")


def load_default(*, ontonotes: bool = False, progress: Progress | None = None) -> Hierarchy:
    """Return groups for every verb of WordNet 3.0. It needs no project.

    The first call fetches NLTK's data and builds the inventory, reporting to `progress` or stderr.
    With `ontonotes`, a verb that OntoNotes has gets its groups instead of suggested ones.
    """
    # Installations that share the data directory keep separate builds.
    prefix = f"{'ontonotes' if ontonotes else 'suggested'}-{_compute_checksum(_PACKAGE_PATH)}"
    fingerprint = _compute_checksum(sorted(_iter_file_stamps(_PACKAGE_PATH)))
    path = os.path.join(get_data_path(), "builds", f"{prefix}-{fingerprint}.json")
    if (hierarchy := _read_cached_build(path)) is not None:
        return hierarchy
    from lexgroup.api.default_builder import build_default_lexicon
    from lexgroup.resources.data_directory import DataDirectory
    from lexgroup.resources.temp_directory import acquire_lock
    from lexgroup.util.console import track_progress

    progress = progress or track_progress
    with acquire_lock(DataDirectory(), prefix, progress):
        # Another process may have built it while this one waited.
        if _read_cached_build(path) is None:
            build_default_lexicon(path, prefix, ontonotes, progress)
        if (hierarchy := _read_cached_build(path)) is None:
            raise FileError(path, "the inventory was built, but cannot be read.")
    return hierarchy


def _compute_checksum(value: object) -> str:
    return f"{zlib.crc32(ascii(value).encode()):08x}"


def _iter_file_stamps(directory: str) -> Iterator[tuple[str, int, int]]:
    """Yield the path, size and modification time of each code and model file in `directory`."""
    for item in list(os.scandir(directory)):
        if item.name.endswith((".py", ".json")):
            status = item.stat()
            yield item.path, status.st_size, status.st_mtime_ns
        elif item.name not in _IGNORED_DIRECTORIES and item.is_dir():
            yield from _iter_file_stamps(item.path)


def _read_cached_build(path: str) -> Hierarchy | None:
    """Return the build at `path`, or None if it is missing or corrupt."""
    try:
        with open(path, "rb") as stream:
            status = os.fstat(stream.fileno())
            content = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):
        return None
    # Reading the whole file takes longer than a lookup may, so it is checked and scanned only once.
    index_path = f"{path}.{status.st_size}-{status.st_mtime_ns}.index"
    spans = _read_spans(index_path)
    if spans is None and not has_valid_checksum(content[:]):
        return None
    entries = LazyEntries(content, spans)
    if spans is None:
        _write_spans(index_path, entries.spans)
    return Hierarchy(entries.head, entries)


def _read_spans(index_path: str) -> dict[str, tuple[int, int]] | None:
    try:
        with open(index_path, "rb") as stream:
            ids, starts, ends = json.load(stream)
    except (OSError, ValueError):
        return None
    return dict(zip(ids, zip(starts, ends, strict=True), strict=True))


def _write_spans(index_path: str, spans: dict[str, tuple[int, int]]) -> None:
    from pathlib import Path

    from lexgroup.util.files import write_atomically

    columns = [list(spans), *zip(*spans.values(), strict=True)]
    # The data directory may be read-only.
    with suppress(FileError):
        write_atomically(Path(index_path), json.dumps(columns).encode())
