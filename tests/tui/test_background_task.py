import asyncio
import sys
from itertools import count
from threading import Event

from lexgroup.tui.background_task import BackgroundTask
from lexgroup.tui.editor.screen import EditorScreen
from tests.tui.driving import run_screen
from tests.tui.terminal import Terminal

BLOCKED_JOB_SCRIPT = """
import time
from lexgroup.tui.app import LexgroupApp
from lexgroup.tui.background_task import BackgroundTask
from lexgroup.tui.base import BaseScreen

class BusyScreen(BaseScreen):
    def compose_body(self):
        yield BackgroundTask(lambda progress: time.sleep(600))

LexgroupApp(BusyScreen()).run()
"""


def test_exit_does_not_wait_for_a_blocked_job():
    script = f"import atexit; atexit.register(print, 'threads joined'){BLOCKED_JOB_SCRIPT}"
    with Terminal([sys.executable, "-c", script]) as terminal:
        terminal.wait_for_text("Quit")
        terminal.type("\x03")
        terminal.wait_for_text("threads joined", seconds=30)
        assert terminal.wait() == 0


async def test_removing_a_task_stops_its_job_at_the_next_item(project):
    stopped = Event()

    def count_forever(progress):
        try:
            for _ in progress(count(), "Counting"):
                stopped.wait(0.01)
        finally:
            stopped.set()

    async with run_screen(EditorScreen.from_entry(project, "knit", "a")) as ui:
        task = BackgroundTask(count_forever)
        await ui.screen.mount(task)
        await task.has_reported.wait()
        assert not stopped.is_set()
        await task.remove()
        assert await asyncio.to_thread(stopped.wait, 30)
