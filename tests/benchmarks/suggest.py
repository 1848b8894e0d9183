"""`suggest --all` against NLTK's start-up, and a draft of *break* against an empty Textual app."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import peers
from tests.benchmarks.editor import EMPTY_APP, measure_launch
from tests.benchmarks.harness import LEXGROUP, Cost, measure_command, report_ratio
from tests.lexicons import create_test_project
from tests.tui.terminal import Terminal

SIZE = (80, 24)
RUNS = 5


def measure_first_draft(project, user):
    """From the key to the draft on the screen, in an editor that has not asked before."""
    with Terminal([*LEXGROUP, "-C", project.root, "edit", "break", "--as", user], SIZE) as editor:
        editor.wait_for_text("Hypernyms")
        editor.type("gdraft")
        time.sleep(1)
        start = time.perf_counter()
        editor.type("\r")
        return editor.wait_for_text("Accept all") - start


def main():
    with tempfile.TemporaryDirectory() as directory:
        project = create_test_project(Path(directory, "project"), omw="1.4")
        project.suggest(["break"])  # Builds the word vectors, which happens once.
        seconds = statistics.median(
            measure_first_draft(project, f"user{run}") for run in range(RUNS)
        )
        empty = [
            measure_launch([sys.executable, "-c", EMPTY_APP], "ready", SIZE) for _ in range(RUNS)
        ]
        peer = Cost(statistics.median(cost.seconds for cost in empty))
        report_ratio(
            "a draft of break in the editor", Cost(seconds), "an empty Textual app", peer, within=1
        )
        everything = measure_command([*LEXGROUP, "-C", project.root, "suggest", "--all"], runs=3)
        nltk = measure_command(peers.build_wordnet_lookup(), runs=3)
        report_ratio(
            "suggest --all", everything, "NLTK's start-up", nltk, within=10, megabytes=1000
        )


if __name__ == "__main__":
    main()
