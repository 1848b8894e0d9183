import pytest
from textual import events

from tests.lexicons import resolve_keys, write_pass


async def test_navigation_writes_no_files(project, editor):
    async with editor("develop") as ui:
        assert "0/21 grouped" in ui.text
        await ui.type("jj z", "<escape>", "?", "<escape>", "q")
    assert not (project.root / "groupings").exists()
    assert ui.app.exit_messages == ["Nothing was changed in develop-v."]


async def test_group_key_assigns_sense_and_advances_cursor(project, editor, partition):
    async with editor("develop") as ui:
        await ui.type("n1n21.jn")
        assert partition("develop-v") == "1 2 5 6 | 3 4 | 8"
        assert ui.screen.senses == list(resolve_keys(project, "develop-v", "9"))
        assert "7/21 grouped" in ui.text


async def test_forty_groups_are_reachable_with_at_most_two_keys(editor, partition):
    async with editor("break") as ui:
        await ui.type("n" * 40, "1AU", "0e")
    groups = partition("break-v").split(" | ")
    assert [groups[n - 1] for n in (1, 10, 30, 40)] == ["1 41", "10 42", "30 43", "40 44"]


async def test_group_key_is_stable_across_reorder_and_delete(project, editor, partition):
    write_pass(project, "develop-v", "a", "1 | 2 | 3", status="draft")
    async with editor("develop") as ui:
        await ui.type("<right>", "d", "]", "<left>", "2")
    assert partition("develop-v") == "3 | 2 4"


async def test_groups_collapse_to_fit_while_assigning(editor):
    async with editor("break") as ui:
        await ui.type("n" * 8, "12345678" * 2)
        assert ui.text.count(" 3 !") == 8
        await ui.type("<right>")
        assert len(ui.screen.group_list.items) == 8 + 24


async def test_selected_senses_move_together(editor, partition):
    async with editor("develop") as ui:
        await ui.type(" j  n", " ", "<escape>", "n")
    assert partition("develop-v") == "1 3 4 | 6"


async def test_a_group_is_chosen_by_its_label(project, editor, partition):
    write_pass(project, "develop-v", "a", "1 | 2", status="draft")
    async with editor("develop") as ui:
        await ui.type("<enter>", "label 2", "<enter>")
    assert partition("develop-v") == "1 | 2 3"


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (["m", "label 3", "<enter>"], "1 2 3 5 | 4"),
        (["m", "<tab>", "<tab>", "<enter>"], "1 2 3 4 5"),
        (["b", "<down>", "<tab>", "<tab>", "<enter>"], "1 | 4 | 5 | 2 3"),
        (["]]["], "4 | 1 2 3 | 5"),
        (["d"], "4 | 5"),
        (["jjx"], "2 3 | 4 | 5"),
        ([" 3"], " | 4 | 1 2 3 5"),
    ],
)
async def test_a_rearrangement_is_saved_undone_and_redone(
    project, editor, partition, inputs, expected
):
    before = write_pass(project, "develop-v", "a", "1 2 3 | 4 | 5", status="draft").value
    async with editor("develop") as ui:
        await ui.type("<right>", *inputs)
        assert partition("develop-v") == expected
        await ui.type("uuuu")
        assert (
            project.workspace.get_entry_files("develop-v").round.read_pass("a").value.groups
            == before.groups
        )
        await ui.type("rrrr")
        assert partition("develop-v") == expected


async def test_undo_restores_cursor(project, editor):
    async with editor("develop") as ui:
        await ui.type("jjn1u")
        assert ui.screen.senses == list(resolve_keys(project, "develop-v", "4"))


async def test_phrasal_senses_are_included_and_excluded(project, editor, saved, partition):
    async with editor("call") as ui:
        await ui.type("i", "call_off#", "<shift+tab>", "<enter>", "n")
        assert partition("call-v") == "call_off#1"
        assert len(saved("call-v").senses()) == 28 + 2
        await ui.type("i", "call_off#2", "<tab>", "<enter>")
    assert len(saved("call-v").senses()) == 28 + 1


async def send_mouse_event(ui, event_type, position, **options):
    x, y = position
    ui.app.post_message(
        event_type(None, x, y, 0, 0, 1, False, False, options.get("ctrl", False), x, y)
    )
    await ui.wait_until_idle()


async def drag_mouse(ui, start, end, **options):
    await send_mouse_event(ui, events.MouseDown, start, **options)
    await send_mouse_event(ui, events.MouseMove, end, **options)
    await send_mouse_event(ui, events.MouseUp, end, **options)


async def test_mouse_drags_selects_and_clicks_group_key(editor, partition):
    async with editor("develop") as ui:
        await drag_mouse(ui, (10, 2), (60, 9))
        assert partition("develop-v") == "1"
        await drag_mouse(ui, (10, 3), (60, 2))
        assert partition("develop-v") == "1 3"
        await drag_mouse(ui, (10, 2), (10, 2), ctrl=True)
        await drag_mouse(ui, (10, 4), (10, 4), ctrl=True)
        await drag_mouse(ui, (43, 2), (43, 2))
        assert partition("develop-v") == "1 2 3 5"
        await drag_mouse(ui, (60, 3), (10, 5))
        assert partition("develop-v") == "2 3 5"
        await drag_mouse(ui, (60, 4), (60, 4))
        assert partition("develop-v") == "2 3 5"


async def test_space_selects_in_checklist_unless_typing_query(editor, saved):
    async with editor("call") as ui:
        await ui.type("i", "call off", "<down>", "<up>", "  ")
        assert "2 selected" in ui.text
        await ui.type("<enter>")
    assert sum(key.startswith("call_off%") for key in saved("call-v").senses()) == 2


async def test_status_shows_next_finding_after_message_expires(editor, monkeypatch):
    monkeypatch.setattr("lexgroup.tui.editor.screen._REPORT_SECONDS", 0.05)
    async with editor("knit") as ui:
        await ui.type("n11")
        await ui.wait_for_text("Group 1 has no label.")
