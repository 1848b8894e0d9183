import pytest

from lexgroup.tui.editor.screen import EditorScreen
from tests.lexicons import format_partition
from tests.tui.driving import run_screen


@pytest.fixture
def editor(project):
    def open_editor(entry, user="a", *, final=False, **options):
        return run_screen(EditorScreen.from_entry(project, entry, user, final=final), **options)

    return open_editor


@pytest.fixture
def saved(project):
    """A function that reads user a's pass of an entry from disk."""
    return lambda entry: project.workspace.get_entry_files(entry).round.read_pass("a").value


@pytest.fixture
def partition(project, saved):
    return lambda entry: format_partition(project, saved(entry))
