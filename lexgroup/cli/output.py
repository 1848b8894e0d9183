"""Write results to stdout, and diagnostics and progress to stderr."""

import os
import stat
import sys

import click

from lexgroup.util.console import escape_ci_commands as escape_ci_commands
from lexgroup.util.console import print_diagnostic as print_diagnostic
from lexgroup.util.console import track_progress as track_progress
from lexgroup.util.errors import LexgroupError
from lexgroup.util.text import escape_control_characters

EXIT_FINDINGS = 1
EXIT_FAILED = 2


def print_styled(text: str) -> None:
    """Write `text` with its ANSI styles. The caller must escape user-supplied text."""
    click.echo(escape_ci_commands(text))


def print_result(text: str = "") -> None:
    """Write `text` to stdout, escaping control characters."""
    print_styled(escape_control_characters(text))


def print_data_line(line: str) -> None:
    """Write one `line` of a data format, unescaped unless stdout is a terminal.

    Escaping would corrupt the data, so a `line` that a CI runner would execute is refused unless
    stdout is a file.
    """
    if sys.stdout.isatty():
        print_result(line)
    elif escape_ci_commands(line) != line and _can_reach_ci_log():
        raise LexgroupError(
            "Output stopped: the next line of the text would act as a CI runner's "
            "command. Redirect standard output to a file, or use --format json."
        )
    else:
        sys.stdout.write(f"{line}\n")


def _can_reach_ci_log() -> bool:
    """Whether this is a CI job whose stdout is not a regular file."""
    if not any(map(os.environ.get, ("CI", "GITHUB_ACTIONS", "TF_BUILD"))):
        return False
    try:
        return not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return True


def serialize_json(report: object, indent: int | None = None) -> str:
    import json

    return json.dumps(report, indent=indent).replace("##[", r"##\u005b")


def print_json(report: object) -> None:
    click.echo(serialize_json(report, indent=2))
