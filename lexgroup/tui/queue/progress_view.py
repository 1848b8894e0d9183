"""Show the progress of a long job, such as installing resources, instead of the entry list."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from lexgroup.tui.background_task import REFRESH_SECONDS, SETUP_CAPTION, BackgroundTask
from lexgroup.util.errors import LexgroupError
from lexgroup.util.progress import Progress

if TYPE_CHECKING:
    from lexgroup.tui.queue.screen import QueueScreen

T = TypeVar("T")


class ProgressView(Generic[T]):
    """Run `job` in a worker, then pass its result to `on_success` or its error to `on_error`."""

    def __init__(
        self,
        screen: "QueueScreen",
        title: str,
        job: Callable[[Progress], T],
        on_success: Callable[[T], object],
        on_error: Callable[[LexgroupError], object],
        caption: str = SETUP_CAPTION,
    ) -> None:
        self._screen, self._title, self._caption = screen, title, caption
        self._on_success, self._on_error = on_success, on_error
        self._task = BackgroundTask(job)
        screen.is_busy = True
        screen.mount(self._task)
        self._timer = screen.set_interval(REFRESH_SECONDS, self._refresh_progress)
        self._refresh_progress()

    def _refresh_progress(self) -> None:
        screen, worker = self._screen, self._task.finished_worker
        if worker is None:
            max_step_count = max(screen.size.height - 11, 1)
            lines = self._task.format_progress(max_step_count, self._caption)
            screen.show_notice(self._title, list(lines))
            screen.update_footer()
            return
        self._timer.stop()
        screen.is_busy = False
        if isinstance(error := worker.error, LexgroupError):
            screen.call_reporting_errors(lambda: self._on_error(error))
        elif error:
            raise error
        else:
            screen.call_reporting_errors(lambda: self._on_success(cast(T, worker.result)))
