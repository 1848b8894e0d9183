"""Access the files of a trial: `sample.toml`, one file for each annotator, and `gold.toml`."""

import re
from contextlib import suppress
from functools import cached_property

from lexgroup.model import EntryFile
from lexgroup.model.trial import Gold, Sample, Tags
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.store.entry import EntryFiles
from lexgroup.store.workspace import Workspace
from lexgroup.util.errors import FileError, NotFoundError
from lexgroup.util.text import format_list

SAMPLE = "sample"
GOLD_NAMES = ("gold", "gold-2")
_NUMBER = re.compile(r"[1-9][0-9]{0,5}")


def is_annotator(name: str) -> bool:
    return layout.is_handle(name) and name not in (SAMPLE, *GOLD_NAMES)


class Trial:
    """One trial's directory. The sample and tags are read on first use and then cached."""

    def __init__(self, workspace: Workspace, entry: str, number: int) -> None:
        self.workspace = workspace
        self.entry = entry
        self.number = number
        self.directory = f"{layout.get_trials_directory(entry)}/{number}"
        self.file_names = layout.list_directory(workspace.root, self.directory)
        stems = [name.removesuffix(".toml") for name in self.file_names if name.endswith(".toml")]
        self.annotators = tuple(filter(is_annotator, stems))
        self.gold_names = tuple(name for name in GOLD_NAMES if name in stems)
        self._tags: dict[str, Document[Tags]] = {}

    def __str__(self) -> str:
        return f"trial {self.number} of {self.entry}"

    def get_file_path(self, name: str) -> str:
        return f"{self.directory}/{name}.toml"

    @cached_property
    def sample(self) -> Document[Sample]:
        return self.workspace.read(self.get_file_path(SAMPLE), Sample)

    def read_tags(self, annotator: str) -> Document[Tags]:
        if annotator not in self._tags:
            self._tags[annotator] = self.workspace.read(self.get_file_path(annotator), Tags)
        return self._tags[annotator]

    def read_gold(self, name: str) -> Document[Gold]:
        return self.workspace.read(self.get_file_path(name), Gold)

    def get_file_types(self) -> dict[str, type[EntryFile]]:
        file_types: dict[str, type[EntryFile]] = {self.get_file_path(SAMPLE): Sample}
        file_types.update((self.get_file_path(name), Tags) for name in self.annotators)
        file_types.update((self.get_file_path(name), Gold) for name in self.gold_names)
        return file_types

    def count_untagged(self, annotator: str) -> int:
        """Return the number of instances that `annotator` has not tagged."""
        tagged_ids = self.read_tags(annotator).value.get_tagged_ids()
        return sum(instance.id not in tagged_ids for instance in self.sample.value.uses)


def list_trials(workspace: Workspace, entry: str) -> list[Trial]:
    """Return the trials of `entry`, oldest first."""
    names = layout.list_directory(workspace.root, layout.get_trials_directory(entry))
    numbers = sorted(map(int, filter(_NUMBER.fullmatch, names)))
    trials = (Trial(workspace, entry, number) for number in numbers)
    return [trial for trial in trials if trial.file_names]


def find_trial(workspace: Workspace, entry: str, number: int | None = None) -> Trial:
    """Return the trial `number` of `entry`, by default the latest."""
    trials = {trial.number: trial for trial in list_trials(workspace, entry)}
    if not trials:
        raise NotFoundError(f"{entry} has no trial. Start one with `lexgroup sample {entry}`.")
    if number is not None and number not in trials:
        raise NotFoundError(f"{entry} has no trial {number}, only {format_list(map(str, trials))}.")
    return trials[number or max(trials)]


def list_trial_entries(workspace: Workspace) -> list[str]:
    names = filter(layout.is_entry_name, layout.list_directory(workspace.root, layout.TRIALS))
    return sorted(map(layout.decode_file_name, names))


def get_trial_file_types(files: EntryFiles) -> dict[str, type[EntryFile]]:
    trials = list_trials(files.workspace, files.entry)
    return {path: model for trial in trials for path, model in trial.get_file_types().items()}


def count_pending_instances(files: EntryFiles, user: str | None) -> int:
    """Count the instances that `user` has left in the latest trial: 0 if unstarted or invalid."""
    with suppress(FileError):
        for trial in list_trials(files.workspace, files.entry)[-1:]:
            if user and user in trial.annotators:
                return trial.count_untagged(user)
    return 0
