"""The queue against an empty Textual app, each a fresh process in a real terminal."""

import statistics
import sys
import time

from tests.benchmarks.editor import EMPTY_APP, SIZES, measure_launch
from tests.benchmarks.harness import LEXGROUP, Cost, get_peak_megabytes, report_ratio
from tests.benchmarks.lexicon import get_generated_project
from tests.tui.terminal import Terminal

LAUNCHES = 9
STEPS = 40
# Only a row that has been read says this, and the pane below it does not.
FILLED_ROW = "✓ ana"


def time_launch(entries, size):
    queue = [*LEXGROUP, "-C", get_generated_project(entries), "--as", "cy"]
    empty = [sys.executable, "-c", EMPTY_APP]
    costs, peer = [], []
    for _ in range(LAUNCHES):
        costs.append(measure_launch(queue, FILLED_ROW, size))
        peer.append(measure_launch(empty, "ready", size))
    job = f"the queue opens on {entries:,} entries at {size[0]}x{size[1]}"
    report_ratio(
        job,
        _compute_median(costs),
        "an empty Textual app",
        _compute_median(peer),
        within=3,
        megabytes=200,
    )


def _compute_median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def time_reading(entries):
    """How soon a key is answered while rows are being read, and how long reading takes."""
    with Terminal([*LEXGROUP, "-C", get_generated_project(entries), "--as", "cy"]) as terminal:
        terminal.wait_for_text(FILLED_ROW)
        waits = []
        for _ in range(STEPS):
            start = time.perf_counter()
            terminal.type("\x1b[B")
            waits.append(terminal.wait_for_text("▶") - start)
            terminal.read(0.1)
        seconds = terminal.wait_for_text("entries done") - terminal.started
    print(
        f"     {entries:,} entries: a key is answered in {statistics.median(waits) * 1000:.0f} ms "
        f"while reading; all are read after {seconds:.1f} s, "
        f"in {get_peak_megabytes(terminal.usage):.0f} MB"
    )


def main():
    for entries in map(int, sys.argv[1:] or ["2000"]):
        for size in SIZES:
            time_launch(entries, size)
        time_reading(entries)


if __name__ == "__main__":
    main()
