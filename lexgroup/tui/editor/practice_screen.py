"""The editor on a practice session, which closes once the attempt is submitted."""

from collections.abc import Callable
from pathlib import Path

from lexgroup.tui.dialogs import Confirm
from lexgroup.tui.editor.screen import EditorScreen
from lexgroup.tui.text import Span
from lexgroup.workflow.edit_session import PassEditSession


class PracticeScreen(EditorScreen):
    HELP = EditorScreen.HELP.replace(
        "Every change is saved immediately.",
        "This is practice: nothing is saved, and submitting compares your groups with the final.",
    )

    @property
    def save_indicator(self) -> Span:
        return " · practice", "warn"

    @property
    def _is_submitted(self) -> bool:
        return isinstance(self.session, PassEditSession) and self.session.is_submitted

    def get_comment_context(self) -> None:
        """Disable comments, which would reveal the groups and write to the project."""

    def get_project_root(self) -> Path:
        return self.session.workspace.root

    def get_draft_scope(self) -> str:
        return f"practice {super().get_draft_scope()}"

    def redraw(self, callback: Callable[[], object] = lambda: None) -> None:
        super().redraw(callback)
        if self._is_submitted:
            self.call_later(self.close_screen)

    def close_screen(self) -> None:
        close_screen = super().close_screen
        if self._is_submitted or not self.grouping.groups:
            close_screen()
            return
        submit_key = self.format_action_key("editor.submit")
        description = f"Practice is not saved. {submit_key} submits it and shows the comparison."
        self.open_dialog(Confirm("Discard this practice?", description), lambda _: close_screen())

    def get_exit_message(self) -> str:
        return ""
