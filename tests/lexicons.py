"""Builders for small projects. A partition is written as sense numbers: "1 2 | 3 call_off#1"."""

from lexgroup.model import Config, Criterion, Final, Group, Pass
from lexgroup.model.config import Pins
from lexgroup.project import Project
from lexgroup.resources import DEFAULT_PINS
from lexgroup.store import layout
from lexgroup.store.document import Document, overwrite_document
from lexgroup.store.senses import format_short_name, resolve_sense
from lexgroup.store.writer import render_toml


def create_test_project(directory, **pins):
    directory.mkdir(parents=True, exist_ok=True)
    config = Config(resources=Pins(**{**DEFAULT_PINS, **pins}))
    (directory / layout.CONFIG).write_text(render_toml(config))
    return Project(directory)


def resolve_keys(project, entry, names):
    """Return the sense keys for `names`, such as "1 call_off#1"."""
    return tuple(
        resolve_sense(name, entry, project.workspace.resources.wordnet) for name in names.split()
    )


def build_groups(project, entry, partition, author="someone"):
    """Return groups 1, 2, ..., each with a label and a criterion that contain `author`."""
    return tuple(
        Group(
            id=str(number),
            label=f"{author} label {number}",
            senses=resolve_keys(project, entry, names),
            criteria=(Criterion(kind="entailment", value=f"{author} reason {number}"),),
        )
        for number, names in enumerate(partition.split("|"), 1)
    )


def format_partition(project, grouping):
    """Format `grouping` in the notation that `build_groups` parses."""
    wordnet = project.workspace.resources.wordnet
    return " | ".join(
        " ".join(format_short_name(key, grouping.entry, wordnet) for key in group.senses)
        for group in grouping.groups
    )


def read_project_files(project, pattern="*.toml"):
    """Return the bytes of each file that matches `pattern`, keyed by its relative path."""
    paths = (path for path in project.root.rglob(pattern) if path.is_file())
    return {path.relative_to(project.root).as_posix(): path.read_bytes() for path in paths}


def list_validation_errors(project):
    return [str(finding) for finding in project.validate().findings if finding.severity == "error"]


def write_pass(project, entry, grouper, partition, **fields):
    """Write or replace a pass in the latest round.

    It is submitted unless `fields` say otherwise.
    """
    path = layout.get_pass_path(
        entry, project.workspace.get_entry_files(entry).round.number, grouper
    )
    fields = {"grouper": grouper, "status": "submitted", **fields}
    return _write_grouping(
        project, path, Pass, entry, build_groups(project, entry, partition, grouper), fields
    )


def write_final(project, entry, partition, **fields):
    """Write a final with no round, as an import does."""
    final_groups = build_groups(project, entry, partition, "final")
    return _write_grouping(
        project, layout.get_final_path(entry), Final, entry, final_groups, fields
    )


def _write_grouping(project, path, model, entry, groups, fields):
    wordnet = project.workspace.resources.wordnet.version
    value = model(**{"entry": entry, "wordnet": wordnet, "groups": groups, **fields})
    old = project.workspace.read_if_exists(path, model) or Document(path, value)
    new = project.workspace.canonicalize_document(old, value)
    # Unlike `workspace.save`, this also writes invalid finals, which some tests need.
    overwrite_document(project.root, old, new.data)
    return new
