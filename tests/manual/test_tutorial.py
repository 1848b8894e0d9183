"""Follows docs/tutorial.md: its commands, its keys in a real terminal, and its Python."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.manual.pages import DOCS, find_code_blocks, find_missing_lines, parse_session, read_page
from tests.tui.terminal import Terminal

LEXGROUP = Path(sys.executable).with_name("lexgroup")


def extract_keys(section):
    rows = re.findall(r"^\| ([`⏎][^|]*) \|", section, re.MULTILINE)
    return "".join(word or "\r" for word in re.findall(r"`([^`]+)`|⏎", " ".join(rows)))


def test_the_tutorial_works_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXGROUP_SOURCES", "none")
    page = read_page(DOCS / "tutorial.md")
    for section in page.split("\n## "):
        for command, shown in parse_session("".join(find_code_blocks(section, "console"))):
            program, *words = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(*words)
            elif keys := extract_keys(section):
                with Terminal([LEXGROUP, *words]) as terminal:
                    terminal.wait_for_text("Quit")
                    terminal.type(keys)
                    terminal.wait_for_text(
                        "groupings/boil-v" if words[0] == "edit" else "Wrote the final"
                    )
                    assert terminal.wait() == 0
            else:
                done = subprocess.run([LEXGROUP, *words], capture_output=True, encoding="utf-8")
                assert done.returncode == (words[0] == "diff"), done.stdout + done.stderr
                assert find_missing_lines(shown, done.stdout) == []
    session = doctest.DocTestParser().get_doctest(page, {}, "tutorial", None, 0)
    results = doctest.DocTestRunner().run(session)
    assert results.attempted
    assert not results.failed
