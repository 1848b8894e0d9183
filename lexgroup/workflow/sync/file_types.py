"""Recognize a project's own files by path, which need not exist in the working tree."""

from lexgroup.model import Config, Final, LinkFile, Model, Pass, Rulings
from lexgroup.model.comments import CommentFile
from lexgroup.model.trial import Gold, Sample, Tags
from lexgroup.store import layout
from lexgroup.store.trials import GOLD_NAMES, SAMPLE


def find_file_model(path: str) -> type[Model] | None:
    """Return the model class of the file at `path`, or None if lexgroup does not read it."""
    if path == layout.CONFIG:
        return Config
    directory, *parts = path.removesuffix(".toml").split("/")
    if not (path.endswith(".toml") and parts and layout.is_entry_name(parts[0])):
        return None
    names = parts[1:]
    if directory == layout.GROUPINGS and len(names) == 2 and layout.parse_round_number(names[0]):
        names = names[1:] if names[1] != "final" else []
    match directory, names:
        case layout.MAPPINGS, []:
            return LinkFile
        case layout.GROUPINGS, ["final"]:
            return Final
        case layout.GROUPINGS, ["rulings"]:
            return Rulings
        case layout.GROUPINGS, [name] if layout.is_handle(name):
            return Pass
        case layout.COMMENTS, [name] if layout.is_handle(name):
            return CommentFile
        case layout.TRIALS, [number, name] if number.isdecimal() and layout.is_handle(name):
            return Sample if name == SAMPLE else Gold if name in GOLD_NAMES else Tags
    return None


def is_project_file(path: str) -> bool:
    return layout.is_guidelines_path(path) or find_file_model(path) is not None
