"""Render an entry's trial status. It is computed only for visible rows."""

from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from lexgroup.store.trials import list_trials
from lexgroup.tui.text import Span
from lexgroup.util.errors import FileError
from lexgroup.workflow.status import EntryStatus
from lexgroup.workflow.work_queue import WorkQueue

if TYPE_CHECKING:
    from lexgroup.corpus.trial.status import TrialStatus

_STATE_ICONS = {
    "met": ("✓", "good"),
    "below": ("✗", "bad"),
    "undecided": ("?", "warn"),
    "insufficient": ("…", "warn"),
    "tagging": ("✎", "warn"),
    "unfinished": ("◐", "accent"),
    "ungrouped": ("○", "muted"),
    "hidden": ("–", "muted"),
    "unreadable": ("!", "bad"),
}
# A cached value is valid until the queue reloads its entry.
_status_cache = WeakKeyDictionary[WorkQueue, dict[str, tuple[EntryStatus, "TrialStatus | None"]]]()


def _get_trial_status(queue: WorkQueue, status: EntryStatus) -> "TrialStatus | None":
    cache = _status_cache.setdefault(queue, {})
    if status.entry not in cache or cache[status.entry][0] is not status:
        cache[status.entry] = status, None
        with suppress(FileError):
            if trials := list_trials(queue.workspace, status.entry):
                from lexgroup.corpus.trial.status import compute_trial_status

                cache[status.entry] = status, compute_trial_status(trials[-1], queue.user)
    return cache[status.entry][1]


def render_trial_cell(queue: WorkQueue, status: EntryStatus) -> list[Span]:
    if (trial_status := _get_trial_status(queue, status)) is None:
        return []
    return [f"{trial_status.percent} ".lstrip(), _STATE_ICONS[trial_status.state]]


def render_trial_summary(queue: WorkQueue, status: EntryStatus) -> list[Span]:
    trial_status = _get_trial_status(queue, status)
    return [(trial_status.sentence, _STATE_ICONS[trial_status.state][1])] if trial_status else []
