"""End-to-end tests of the installed program in a pseudo-terminal."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.lexicons import format_partition, write_final
from tests.tui.terminal import Terminal

EXECUTABLE = Path(sys.executable).with_name("lexgroup")


def launch_editor_process(project, entry):
    return Terminal([EXECUTABLE, "-C", project.root, "edit", entry, "--as", "a"])


def test_typeahead_creates_and_submits_pass(project):
    with launch_editor_process(project, "knit") as terminal:
        terminal.wait_for_text("0/3 grouped")
        terminal.type("n1lmake of yarn\rcdom\rcrafts\rnlwrinkle\rc\rNP V NP\r \rsyq")
        assert terminal.wait() == 0
        assert "3 of 3 senses in 2 groups, submitted." in terminal.text
    saved = project.workspace.get_entry_files("knit-v").round.submitted["a"]
    assert format_partition(project, saved) == "1 2 | 3"
    assert [group.label for group in saved.groups] == ["make of yarn", "wrinkle"]


@pytest.mark.parametrize("termination", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL, "closed"])
def test_painted_move_survives_termination(project, termination):
    with launch_editor_process(project, "call") as terminal:
        terminal.wait_for_text("0/28 grouped")
        terminal.type("n1")
        terminal.wait_for_text("2/28 grouped")
        terminal.close_terminal() if termination == "closed" else terminal.send_signal(termination)
        terminal.wait()
    assert format_partition(project, project.open_pass("call", "a").value) == "1 2"


def test_sigterm_exits_idle_editor_cleanly(project):
    with launch_editor_process(project, "call") as terminal:
        terminal.wait_for_text("28 senses still ungrouped")
        terminal.read(0.3)
        terminal.send_signal(signal.SIGTERM)
        terminal.wait_for_text("Nothing was changed in call-v.")


def test_missing_terminal_is_a_one_line_error(run):
    result = run("edit", "call", "--as", "a")
    assert result.exit_code == 2
    assert result.stderr.startswith("error: This needs a terminal.")
    assert result.stderr.count("\n") == 1


def test_invalid_arguments_are_rejected_before_ui_opens(run):
    assert "Did you mean develop?" in run("edit", "devlop", "--as", "a").stderr
    assert "has no final yet" in run("edit", "call", "--final", "--as", "a").stderr


def test_links_are_browsed_from_the_command_line(project):
    write_final(project, "knit-v", "1 2 | 3")
    with Terminal([EXECUTABLE, "-C", project.root, "links", "knit", "--browse"]) as terminal:
        terminal.wait_for_text("Candidates for group 1")
        terminal.type("q")
        assert terminal.wait() == 0


@pytest.mark.parametrize("termination", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL, "closed"])
def test_text_in_an_open_dialog_survives_the_process(project, termination):
    with launch_editor_process(project, "knit") as terminal:
        terminal.wait_for_text("0/3 grouped")
        terminal.type("n#half a thought")
        terminal.wait_for_text("half a thought")
        terminal.read(0.3)
        terminal.close_terminal() if termination == "closed" else terminal.send_signal(termination)
        terminal.wait()
    with launch_editor_process(project, "knit") as terminal:
        terminal.wait_for_text("Unsaved text was recovered")
        terminal.type("#, completed\x13q")
        assert terminal.wait() == 0
    assert project.open_pass("knit", "a").value.groups[0].note == "half a thought, completed"


def test_invalid_utf8_input_becomes_a_replacement_character(project):
    with launch_editor_process(project, "knit") as terminal:
        terminal.wait_for_text("0/3 grouped")
        os.write(terminal.descriptor, b"n#caf\xe9 \xff caf\xc3\xa9\x13q")
        assert terminal.wait() == 0
    assert project.open_pass("knit", "a").value.groups[0].note == "caf\ufffd \ufffd café"


def test_keys_queued_behind_quit_are_ignored(project):
    with launch_editor_process(project, "knit") as terminal:
        terminal.wait_for_text("0/3 grouped")
        terminal.type("nqnclear")
        terminal.wait_for_text("1 of 3 senses", seconds=20)
        assert terminal.wait() == 0
