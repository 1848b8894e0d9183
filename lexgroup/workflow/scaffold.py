"""Create a new project."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from lexgroup.model import Config, Lexicon
from lexgroup.model.config import Pins
from lexgroup.resources import choose_pins
from lexgroup.store import layout
from lexgroup.store.reader import parse_model
from lexgroup.store.writer import render_toml
from lexgroup.util.errors import LexgroupError
from lexgroup.util.files import get_bundled_path, wrap_os_errors, write_atomically
from lexgroup.util.progress import Progress
from lexgroup.workflow.repository_files import GIT_LINES, build_repository_files


def create_project(
    directory: Path, versions: Mapping[str, str], example: bool, progress: Progress
) -> None:
    """Write a project's initial files. Existing files are kept; git's files are appended to."""
    if (directory / layout.CONFIG).exists():
        raise LexgroupError(f"{directory} is already a project.")
    lexicon = Lexicon(name=directory.resolve().name)
    files = build_repository_files()
    if example:
        text = get_bundled_path(layout.CONFIG).read_text("utf-8")
        settings = parse_model(text, Config, layout.CONFIG)
        pinned = settings.resources.model_dump()
        if any(pinned[name] != version for name, version in versions.items()):
            raise LexgroupError(
                "The starter lexicon has its own versions. Start it with those, "
                "then move it with `lexgroup migrate`."
            )
        versions, lexicon = pinned, settings.lexicon.replace(name=lexicon.name)
        files |= _read_starter_files()
    config = Config(lexicon=lexicon, resources=Pins(**choose_pins(versions, progress)))
    # The settings are written last, so that an interrupted `init` can be run again.
    files[layout.CONFIG] = render_toml(config).encode()
    with wrap_os_errors(directory, "write"):
        for name in (layout.GROUPINGS, layout.MAPPINGS):
            (directory / name).mkdir(parents=True, exist_ok=True)
        for name, lines in GIT_LINES.items():
            _append_missing_lines(directory / name, lines)
    for path, data in files.items():
        if not (directory / path).exists():
            write_atomically(directory / path, data)


def _append_missing_lines(path: Path, lines: Iterable[str]) -> None:
    old = path.read_bytes() if path.exists() else b""
    if new := [line for line in map(str.encode, lines) if line not in old.splitlines()]:
        terminated = old if old.endswith(b"\n") or not old else old + b"\n"
        write_atomically(path, terminated + b"\n".join(new) + b"\n")


def _read_starter_files() -> dict[str, bytes]:
    return {
        f"{name}/{path.relative_to(get_bundled_path(name)).as_posix()}": path.read_bytes()
        for name in (layout.GROUPINGS, layout.MAPPINGS)
        for path in sorted(get_bundled_path(name).rglob("*.toml"))
    }
