"""Build the inventory that `load_default` returns, in a temporary project."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from lexgroup.compiler.release import compile_to_json
from lexgroup.model import Config, Lexicon
from lexgroup.model.config import Pins
from lexgroup.nlp.suggest.completion import suggest_provisional_groups
from lexgroup.project import Project
from lexgroup.resources import DEFAULT_PINS
from lexgroup.resources.catalog import ONTONOTES_VERBS
from lexgroup.resources.data_directory import DataDirectory
from lexgroup.resources.temp_directory import create_temp_directory
from lexgroup.store import layout
from lexgroup.store.writer import render_toml
from lexgroup.util.files import write_atomically
from lexgroup.util.progress import Progress, report_step


def build_default_lexicon(path: str, prefix: str, ontonotes: bool, progress: Progress) -> None:
    """Write the build to `path`, and delete the other files whose names start with `prefix`.

    The caller must hold the lock named `prefix`.
    """
    with (
        report_step(progress, "Building the inventory of verbs, which is saved for later calls"),
        create_temp_directory(DataDirectory(), prefix, progress) as temp_directory,
    ):
        config = Config(lexicon=_create_metadata(ontonotes), resources=Pins(**DEFAULT_PINS))
        write_atomically(temp_directory.path / layout.CONFIG, render_toml(config).encode())
        project = Project(temp_directory.path, progress)
        if ontonotes:
            project.import_files("ontonotes", report=temp_directory.path / "import.txt")
        content = compile_to_json(
            project.workspace, partial(suggest_provisional_groups, project.workspace)
        )
    output_path = Path(path)
    write_atomically(output_path, content)
    for stale_path in set(output_path.parent.glob(f"{prefix}-*")) - {output_path}:
        with suppress(OSError):
            stale_path.unlink()


def _create_metadata(ontonotes: bool) -> Lexicon:
    if not ontonotes:
        return Lexicon(name="default", credit="All groups are machine-made by lexgroup suggest.")
    return Lexicon(
        name="default-ontonotes",
        credit="Imported groups are OntoNotes'. The others are machine-made by lexgroup suggest.",
        license=f"OntoNotes' groups: {ONTONOTES_VERBS.license}",
    )
