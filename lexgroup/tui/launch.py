"""Start the terminal UI for a command. Arguments are validated before the UI opens."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from lexgroup.util.errors import LexgroupError
from lexgroup.util.text import escape_control_characters

if TYPE_CHECKING:
    from collections.abc import Callable

    from lexgroup.corpus.trial.report import AgreementReport
    from lexgroup.corpus.trial.session import TaggingSession
    from lexgroup.project import Project
    from lexgroup.tui.base import BaseScreen

# Textual reads this on import. At its default of 60, waiting for a frame dominates key latency.
os.environ.setdefault("TEXTUAL_FPS", "240")


def launch_editor(project: "Project", entry: str, user: str | None, *, final: bool) -> None:
    from lexgroup.tui.editor.screen import EditorScreen

    screen = EditorScreen.from_entry(project, entry, user, final=final)
    run_app(screen, "Without one, edit the entry's TOML file and run `lexgroup submit`.")


def launch_adjudication(
    project: "Project", entry: str, user: str | None, *, anonymous: bool
) -> None:
    adjudication = project.adjudication(entry, user)
    from lexgroup.tui.adjudication.screen import AdjudicationScreen

    run_app(AdjudicationScreen(project, adjudication, anonymous), "In a script, use --take.")


def launch_links(project: "Project", entry: str, user: str | None) -> None:
    from lexgroup.tui.links.screen import LinksScreen

    screen = LinksScreen(project, entry, project.workspace.find_user(user))
    run_app(screen, "In a script, use --accept and --reject.")


def launch_tagging(project: "Project", session: "TaggingSession") -> None:
    from lexgroup.tui.tagging.screen import TaggingScreen

    run_app(TaggingScreen(project, session), f"Without one, edit {session.document.path}.")


def launch_agreement(
    project: "Project", compute_agreement: "Callable[[], AgreementReport]", user: str | None
) -> None:
    from lexgroup.tui.agreement.screen import AgreementScreen

    run_app(AgreementScreen(project, compute_agreement, user), "Omit --browse for a report.")


def launch_consistency(project: "Project", entries: tuple[str, ...], user: str | None) -> None:
    from lexgroup.tui.consistency.screen import ConsistencyScreen

    workspace = project.workspace
    ids = [workspace.resolve_entry_id(entry) for entry in entries]
    screen = ConsistencyScreen(project, workspace.find_user(user), ids)
    run_app(screen, "Omit --browse for a report.")


def launch_queue(directory: Path, user: str | None) -> None:
    from lexgroup.tui.queue.screen import QueueScreen

    run_app(QueueScreen(directory, user), "Try `lexgroup status` or `lexgroup --help`.")


def run_app(screen: "BaseScreen", no_terminal_hint: str) -> None:
    """Run the app on `screen`. Without a terminal, raise an error with `no_terminal_hint`."""
    from lexgroup.tui.app import LexgroupApp
    from lexgroup.tui.keymap import read_keymap

    # Textual draws on standard error.
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise LexgroupError(f"This needs a terminal. {no_terminal_hint}")
    app = LexgroupApp(screen, read_keymap())
    gc.freeze()
    app.run()
    for message in app.exit_messages:
        print(escape_control_characters(message), file=sys.stderr)
    if app.return_code:
        sys.exit(2)
