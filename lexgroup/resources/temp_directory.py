"""Locks and self-deleting temporary directories for installs."""

import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from filelock import FileLock, Timeout

from lexgroup.resources.data_directory import DataDirectory
from lexgroup.util.errors import ResourceError
from lexgroup.util.progress import Progress, report_step

_CLEANUP_SCRIPT = "import shutil, sys; sys.stdin.buffer.read(); shutil.rmtree(sys.argv[1], True)"


class TempDirectory(NamedTuple):
    path: Path
    # The directory exists while any process has this pipe open. Pass it to a child as stdout.
    pipe: IO[bytes]


@contextmanager
def acquire_lock(data_directory: DataDirectory, task: str, progress: Progress) -> Iterator[None]:
    """Lock `task` across processes. The operating system releases the lock on exit."""
    lock = FileLock(data_directory.path / "locks" / f"{task}.lock")
    try:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            with report_step(progress, "Waiting for another lexgroup to finish installing"):
                lock.acquire()
        yield
    except OSError as error:
        raise ResourceError(
            f"Cannot write in {data_directory.path}: {error.strerror or error}. "
            "Set LEXGROUP_DATA to a writable directory."
        ) from None
    finally:
        lock.release()


def clear_temp_directories(data_directory: DataDirectory, task: str, progress: Progress) -> None:
    """Remove the stale temporary directories of `task`. The caller must have its lock."""
    parent = data_directory.path / "scratch" / task
    if any(parent.glob("*")):
        with report_step(progress, "Removing temporary files"):
            shutil.rmtree(parent, ignore_errors=True)


@contextmanager
def create_temp_directory(
    data_directory: DataDirectory, task: str, progress: Progress, *, wait: bool = True
) -> Iterator[TempDirectory]:
    """Yield an empty directory under `data_directory`. The caller must have `task`'s lock.

    It may grow to gigabytes, so a child process removes it even if this process is killed: in the
    background, unless `wait`. The next call removes anything left by a power failure.
    """
    clear_temp_directories(data_directory, task, progress)
    parent = data_directory.path / "scratch" / task
    parent.mkdir(parents=True, exist_ok=True)
    path = Path(tempfile.mkdtemp(dir=parent))
    cleanup_process = subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _CLEANUP_SCRIPT, path],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert cleanup_process.stdin
    try:
        yield TempDirectory(path, cleanup_process.stdin)
    finally:
        cleanup_process.stdin.close()
        if wait:
            cleanup_process.wait()
        else:
            threading.Thread(target=cleanup_process.wait, daemon=True).start()
