"""Dialog autosave. Exiting `run_screen` with a dialog open simulates process termination."""

import pytest

from lexgroup.model import edits
from lexgroup.tui.editor.screen import EditorScreen
from tests.lexicons import write_pass
from tests.tui.driving import run_screen
from tests.tui.test_adjudication import (
    PARTITION_A,
    PARTITION_B,
    read_saved_rulings,
    run_adjudication_screen,
)

NOTICE = "Unsaved text was recovered"


@pytest.fixture
def open_editor(project):
    for name in "ab":
        write_pass(project, "knit-v", name, "1 2 | 3")
    return lambda user="a": run_screen(EditorScreen.from_entry(project, "knit", user))


def read_first_group(project):
    return project.open_pass("knit", "a").value.groups[0]


async def test_criterion_is_restored_with_its_kind_and_then_deleted(project, open_editor):
    async with open_editor() as user:
        await user.type("c", "dom", "<enter>", "craftx", "<backspace>")
    async with open_editor() as user:
        await user.wait_for_text(NOTICE)
        await user.type("c", "s", "<enter>", "<enter>")
    criterion = read_first_group(project).criteria[-1]
    assert (criterion.kind, criterion.value) == ("domain", "crafts")
    async with open_editor() as user:
        assert NOTICE not in user.text


async def test_draft_is_restored_only_for_its_user_and_group_until_cancelled(open_editor):
    async with open_editor() as user:
        await user.type("l")
        await user.paste(" pasted")
    async with open_editor("b") as user:
        await user.type("l")
        assert "pasted" not in user.text
    async with open_editor() as user:
        await user.type("}", "l")
        assert user.app.screen.field.value == "a label 2"
        await user.type("<escape>", "{", "l")
        assert user.app.screen.field.value == "a label 1 pasted"
        await user.type("<escape>", "l")
        assert user.app.screen.field.value == "a label 1"


async def test_draft_never_replaces_newer_text_and_can_be_discarded(project, open_editor):
    async with open_editor() as user:
        await user.type("#", "older")
    document = project.open_pass("knit", "a")
    project.workspace.save(document, edits.update_group(document.value, "1", note="newer"))
    async with open_editor() as user:
        await user.type("#", "<escape>", "p", "recovered", "<enter>")
        assert "older" in user.text
        await user.type("<enter>", "y")
    assert read_first_group(project).note == "newer"
    async with open_editor() as user:
        assert NOTICE not in user.text


async def test_reason_for_a_ruling_is_restored(project):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_B) as user:
        await user.type("1", "one use")
    async with run_adjudication_screen(project) as user:
        await user.type("e", "<enter>")
    assert read_saved_rulings(project) == [("3 4", "one use")]
