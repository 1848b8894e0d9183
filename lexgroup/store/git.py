"""Run git, and read the history of a project."""

import io
import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lexgroup.util.errors import LexgroupError


class Blob(NamedTuple):
    mode: str
    object_id: str


def run_git(
    root: Path,
    *arguments: str,
    stdin: bytes = b"",
    environment: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> bytes:
    """Return the stdout of git, run in `root`. Raise `LexgroupError` with its stderr on failure.

    With a `timeout` in seconds, git has no terminal, so that ssh fails instead of prompting.
    """
    try:
        process = subprocess.run(
            ["git", *arguments],
            cwd=root,
            input=stdin,
            capture_output=True,
            env={**os.environ, **environment} if environment else None,
            timeout=timeout,
            start_new_session=timeout is not None,
        )
    except subprocess.TimeoutExpired:
        raise LexgroupError(f"git {arguments[0]} timed out after {timeout} seconds.") from None
    except OSError as error:
        raise LexgroupError(f"Cannot run git: {error.strerror}.") from None
    if process.returncode:
        raise LexgroupError(f"git: {process.stderr.decode(errors='replace').strip()}")
    return process.stdout


def resolve_base_commit(root: Path, revision: str) -> str:
    """Return the merge base of `revision` and HEAD, or the commit `revision` if they have none.

    With the merge base, an id that only the other branch has added does not count as deleted.
    """
    try:
        output = run_git(
            root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )
    except LexgroupError as error:
        raise LexgroupError(
            f"Cannot resolve the base revision {revision!r} in {root}. It must be a branch, tag "
            f"or commit that this clone has fetched. {error}"
        ) from None
    commit = output.decode().strip()
    try:
        return run_git(root, "merge-base", commit, "HEAD").decode().strip()
    except LexgroupError:
        return commit


def list_changed_paths(root: Path, commit: str) -> frozenset[str]:
    """Return the paths, relative to `root`, that differ from `commit`, with the untracked ones."""
    tracked = run_git(root, "diff", "--name-only", "--no-renames", "--relative", "-z", commit, "--")
    untracked = run_git(root, "ls-files", "--others", "--exclude-standard", "-z")
    return frozenset(map(os.fsdecode, (tracked + untracked).split(b"\0")[:-1]))


def read_committed_files(
    root: Path, commit: str, predicate: Callable[[str], bool]
) -> dict[str, bytes]:
    """Return the content at `commit` of each path, relative to `root`, that passes `predicate`."""
    blobs = {path: blob for path, blob in list_blobs(root, commit).items() if predicate(path)}
    return dict(zip(blobs, read_blobs(root, list(blobs.values())), strict=True))


def list_blobs(root: Path, revision: str, *paths: str) -> dict[str, Blob]:
    """Return the files of `revision` at `paths`, or all of them, by path relative to `root`."""
    output = run_git(root, "--literal-pathspecs", "ls-tree", "-r", "-z", revision, "--", *paths)
    blobs = {}
    for record in os.fsdecode(output).split("\0")[:-1]:
        header, _, path = record.partition("\t")
        mode, object_type, object_id = header.split()
        if object_type == "blob":
            blobs[path] = Blob(mode, object_id)
    return blobs


def read_blobs(root: Path, blobs: Sequence[Blob]) -> list[bytes]:
    """Return the content of each of `blobs`, read by one process."""
    request = "".join(f"{blob.object_id}\n" for blob in blobs).encode()
    stream = io.BytesIO(run_git(root, "cat-file", "--batch=%(objectsize)", stdin=request))
    # Each record is the size, a newline, the content and another newline.
    return [stream.read(int(stream.readline()) + 1)[:-1] for _ in blobs]


def find_last_commit(root: Path, path: str) -> str | None:
    """Return the last commit that added or modified `path`, or None without one or without git."""
    options = ("-1", "--format=%h", "--diff-filter=AM", "--no-show-signature")
    try:
        output = run_git(root, "--literal-pathspecs", "log", *options, "--", path)
    except LexgroupError:
        return None
    return output.decode().strip() or None
