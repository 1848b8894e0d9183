import sys

from tests.tui.terminal import Terminal

BLOCKING_SCRIPT = """
from lexgroup.cli.output import track_progress as track
from lexgroup.util.progress import report_step
for _ in track([1], "The outer job"):
    with report_step(track, "The inner [job]"):
        input()
print("The result")
"""


def test_bars_appear_during_the_first_item_and_restore_the_cursor():
    with Terminal([sys.executable, "-c", BLOCKING_SCRIPT]) as terminal:
        terminal.wait_for_text("The outer job")
        terminal.wait_for_text("The inner [job]")
        terminal.type("\n")
        assert terminal.wait() == 0
    drawn, _, rest = terminal.output.partition(b"The result")
    assert b"\x1b[?25h" in drawn
    assert not rest.strip()
