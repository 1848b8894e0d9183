"""The editor against bare Textual apps, each a fresh process in a real terminal."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from lexgroup.model import edits
from lexgroup.workflow.evidence import SenseEvidence
from tests.benchmarks.harness import LEXGROUP, Cost, get_peak_megabytes, report_ratio
from tests.lexicons import create_test_project
from tests.tui.terminal import Terminal

LAUNCHES = 9
GROUPS = 30
SIZES = ((80, 24), (200, 50))
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("ready")
Empty().run()
"""
BARE_LIST = """
from textual.app import App
from textual.widgets import OptionList
class Bare(App):
    CSS = "OptionList { height: 1fr; }"
    def compose(self):
        yield OptionList(*(f"ready {n} get into one's hands, take physically" for n in range(224)))
Bare().run()
"""


def measure_launch(command, sign, size):
    with Terminal(command, size) as terminal:
        seconds = terminal.wait_for_text(sign) - terminal.started
    return Cost(seconds, get_peak_megabytes(terminal.usage))


def measure_response(terminal, key):
    """The time from a key to the last byte of its repaint."""
    start = time.perf_counter()
    terminal.type(key)
    return terminal.wait_until_idle() - start


def time_launch(project, size):
    edit = [*LEXGROUP, "-C", project.root, "edit", "break", "--as", "a"]
    empty = [sys.executable, "-c", EMPTY_APP]
    runs = [
        (measure_launch(edit, "Hypernyms", size), measure_launch(empty, "ready", size))
        for _ in range(LAUNCHES)
    ]
    measured, peer = (
        Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*runs, strict=True)
    )
    job = f"launch to a usable break at {size[0]}x{size[1]}"
    report_ratio(job, measured, "an empty Textual app", peer, within=2.5, megabytes=200)


def time_moves(project, size):
    user = f"mover{size[0]}"
    document = project.open_pass("take", user)
    phrasal = SenseEvidence(project.workspace.resources, "take-v").list_phrasal_senses()
    whole = edits.take_in(document.value, (sense.key for sense in phrasal))
    project.save_pass(document, whole)
    senses = len(whole.senses())
    keys = "123456789ABCDEFGHIJKLMNOPQRSTU"
    edit = [*LEXGROUP, "-C", project.root, "edit", "take", "--as", user]
    moves, steps = [], []
    with Terminal(edit, size) as editor, Terminal([sys.executable, "-c", BARE_LIST], size) as bare:
        editor.wait_for_text("Hypernyms")
        bare.wait_for_text("ready")
        time.sleep(1)
        for terminal in (editor, bare):
            measure_response(terminal, "\x1b[B")
        for number in range(senses - 1):
            moves.append(
                measure_response(editor, "n" if number < GROUPS else keys[number % GROUPS])
            )
            steps.append(measure_response(bare, "\x1b[B" if number < senses - 3 else "\x1b[A"))
    assert len(project.open_pass("take", user).value.ungrouped) == 1
    measured, peer = (statistics.quantiles(times, n=20)[-1] for times in (moves, steps))
    job = f"a move, saved and repainted, among {senses} senses at {size[0]}x{size[1]} (95th pct.)"
    cost = Cost(measured, get_peak_megabytes(editor.usage))
    report_ratio(job, cost, "a step in a bare list", Cost(peer), within=2, megabytes=200)


def main():
    with tempfile.TemporaryDirectory() as directory:
        project = create_test_project(Path(directory, "project"))
        SenseEvidence(project.workspace.resources, "break-v")  # Builds any index that is missing.
        for size in SIZES:
            time_launch(project, size)
            time_moves(project, size)


if __name__ == "__main__":
    main()
