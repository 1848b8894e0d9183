"""Resolve path arguments, and shorten paths for display."""

import os
from collections.abc import Sequence
from pathlib import Path

from lexgroup.cli.options import get_start_directory
from lexgroup.store.layout import find_root


def resolve_project_paths(arguments: Sequence[Path]) -> tuple[Path, list[Path]]:
    """Return the directory where project lookup starts, and `arguments` as absolute paths.

    A path is resolved against the `-C` directory, as git does, or else against the working
    directory. Outside any project, the paths determine the project.
    """
    start = get_start_directory().absolute()
    paths = [start / p if os.path.lexists(start / p) else p.absolute() for p in arguments]
    return find_root(start) or next(filter(None, map(find_root, paths)), start), paths


def resolve_input_path(path: Path) -> Path:
    """Resolve `path` against the working directory or, if it is not there, against `-C`."""
    fallback = get_start_directory() / path
    return fallback if not os.path.exists(path) and os.path.exists(fallback) else path


def format_relative_path(path: str, root: Path, base: Path) -> str:
    """Return `path`, relative to `root`, as relative to `base` if one contains the other."""
    if base.is_relative_to(root) or root.is_relative_to(base):
        return Path(os.path.relpath(root / path, base)).as_posix()
    return path
