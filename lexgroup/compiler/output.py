"""Replace a build's files as one transaction, in a directory that may have other files."""

import os
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from lexgroup.util.files import wrap_os_errors, write_file_bytes
from lexgroup.util.progress import Progress, ignore_progress

# Pairs of a path relative to the build directory and its new content, or None to delete it.
FileChanges = Iterable[tuple[str, bytes | None]]

_STAGING_PREFIX = ".lexgroup-compiling-"
_STALE_AFTER_SECONDS = 600


def replace_files(
    directory: Path,
    contents: Mapping[str, bytes],
    extras: FileChanges = (),
    progress: Progress = ignore_progress,
) -> None:
    """Stage all files, then rename them in order. On failure, restore the old files.

    `extras` are renamed first. There may be thousands of them, so they are not fsynced.
    """
    with wrap_os_errors(directory, "write"):
        directory.mkdir(parents=True, exist_ok=True)
        _remove_stale_staging(directory)
        with (
            TemporaryDirectory(prefix=_STAGING_PREFIX, dir=directory) as staging,
            ExitStack() as rollback,
        ):
            moves: list[tuple[Path, Path, bool]] = []
            for name, content in chain(extras, contents.items()):
                staged, destination = Path(staging, str(len(moves))), directory / name
                _prepare_file(staged, destination, content, sync=name in contents)
                moves.append((staged, destination, content is None))
            for staged, destination, is_removed in progress(moves, "Replacing files"):
                rollback.callback(_restore_file, staged, destination)
                if is_removed:
                    destination.unlink()
                else:
                    os.replace(staged, destination)
            rollback.pop_all()


def _prepare_file(staged: Path, destination: Path, content: bytes | None, *, sync: bool) -> None:
    with wrap_os_errors(destination, "write"):
        if content is not None:
            write_file_bytes(staged, content, sync=sync)
        if not destination.exists():
            destination.parent.mkdir(exist_ok=True)
        else:
            if content is not None:
                shutil.copymode(destination, staged)
            try:
                # A hard link also keeps the rename from freeing the old file, which is slow.
                os.link(destination, f"{staged}.old")
            except OSError:
                shutil.copy2(destination, f"{staged}.old")


def _restore_file(staged: Path, destination: Path) -> None:
    if staged.exists():
        return
    if os.path.exists(f"{staged}.old"):
        os.replace(f"{staged}.old", destination)
    else:
        destination.unlink()


def _remove_stale_staging(directory: Path) -> None:
    """Remove staging directories of killed compiles, but not those of a running one."""
    for staging in directory.glob(f"{_STAGING_PREFIX}*"):
        with suppress(OSError):
            if time.time() - staging.stat().st_mtime > _STALE_AFTER_SECONDS:
                shutil.rmtree(staging)
