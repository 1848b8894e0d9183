"""Load the project's criterion values in a worker, for completion in the criterion dialog."""

from collections import Counter
from functools import partial

from textual.widget import Widget

from lexgroup.store.workspace import Workspace
from lexgroup.tui.background_task import ProgressReported, run_with_progress
from lexgroup.workflow.vocabulary import iter_criterion_values

# Each report rebuilds the dialog's list, which is long in a large project.
_REPORT_INTERVAL_SECONDS = 0.5


class Completions:
    """The frequency of each (kind, value) pair that `user` may see. It is loaded once, lazily."""

    def __init__(self, workspace: Workspace, user: str, blind_entry: str = "") -> None:
        self.counts: Counter[tuple[str, str]] = Counter()
        self.loaded_fraction = 0.0
        self._iter_values = partial(iter_criterion_values, workspace, user, blind_entry)
        self._subscriber: Widget | None = None

    def subscribe(self, widget: Widget) -> None:
        """Post `ProgressReported` messages to `widget`. The first call starts the worker."""
        previous, self._subscriber = self._subscriber, widget
        if previous is None:
            widget.app.run_worker(self._load_counts, thread=True, exit_on_error=False)

    def _load_counts(self) -> None:
        try:
            self.counts.update(
                run_with_progress(self._iter_values, self._post_progress, _REPORT_INTERVAL_SECONDS)
            )
        finally:
            self._post_progress(ProgressReported("", 1.0))

    def _post_progress(self, message: ProgressReported) -> None:
        self.loaded_fraction = message.fraction or 0.0
        if self._subscriber:
            self._subscriber.post_message(message)
