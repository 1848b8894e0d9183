from lexgroup.tui.editor.screen import EditorScreen
from tests.lexicons import create_test_project, resolve_keys, write_pass
from tests.tui.driving import run_screen


async def test_evidence_pane_shows_every_resource(editor):
    async with editor("call", size=(200, 70)) as ui:
        for expected in (
            *("assign a specified", "They named their son David", "label → designate"),
            *("Somebody calls somebody something", "communication", "ascribe a quality"),
            *("They called her Mollie", "dub-29.3", "Agent +animate", "NP V NP NP"),
            *("call.01", "Arg0 caller", "Name_conferral"),
        ):
            assert expected in ui.text


async def test_missing_evidence_is_named(tmp_path):
    project = create_test_project(tmp_path, verbnet="none", propbank="none", framenet="none")
    async with run_screen(EditorScreen.from_entry(project, "dog-n", "a"), (200, 50)) as ui:
        assert "PropBank is not pinned" in ui.text


async def test_search_goes_to_a_sense(project, editor):
    async with editor("develop") as ui:
        await ui.type("/", "chess", "<down>", "<enter>")
        assert "chess" in ui.screen.evidence.list_domains(*ui.screen.senses)
        await ui.type("/", "2", "<enter>")
        assert ui.screen.senses == list(resolve_keys(project, "develop-v", "2"))


async def test_two_senses_or_groups_are_compared(project, editor):
    write_pass(project, "call-v", "a", "4 | 5", status="draft")
    async with editor("call", size=(160, 50)) as ui:
        await ui.type("  v")
        assert "call#1" in ui.text
        assert "= dub-29.3" in ui.text
        assert "≠ name" in ui.text
        await ui.type("<escape>", "<escape>", "<right>", "v", "<enter>")
        assert "group 1 “a label 1”" in ui.text
        assert "group 2 “a label 2”" in ui.text


async def test_assignment_follows_sort_order(editor, partition):
    async with editor("call") as ui:
        await ui.type("o", "verbnet", "<enter>")
        order = [
            ui.screen.evidence.name(r.key)
            for r in ui.screen.ungrouped_list.items
            if r.kind == "sense"
        ]
        assert "by VerbNet class" in ui.text
        await ui.type("nnn")
    assert partition("call-v").split(" | ") == order[:3] != ["1", "2", "3"]


async def test_resize_preserves_state_and_glosses_stay_visible(editor, partition):
    async with editor("break") as ui:
        screen = ui.screen
        await ui.type("n1  ")
        before = screen.senses, screen.row
        await ui.pilot.resize_terminal(20, 5)
        for dialog_key in "?plc#z/":
            await ui.type(dialog_key, "<escape>")
        await ui.pilot.resize_terminal(80, 24)
        assert (screen.senses, screen.row) == before
        assert partition("break-v") == "1 2"
        for key in screen.grouping.senses():
            screen.move_cursor_to_row(screen.get_sense_row(key), focus=True)
            rendered = "".join(
                screen.pane.render_line(y).text for y in range(screen.pane.size.height)
            )
            gloss = screen.evidence.sense(key).definition
            assert gloss in " ".join(rendered.replace("▐", "").split())


async def test_verb_group_members_show_their_assigned_group(editor):
    async with editor("develop", size=(200, 50)) as ui:
        await ui.type("nnn")
        assert "3 → group 3  gain through experience" in ui.text
        await ui.type("u", "j")
        assert "→ group" not in ui.text


async def test_a_sentence_that_semcor_repeats_is_shown_once(editor):
    async with editor("develop", size=(200, 50)) as ui:
        await ui.type("jjjjj")
        assert ui.text.count("How well can the site be developed?") == 1


async def test_missing_data_on_one_side_is_not_a_difference(editor):
    async with editor("develop", size=(200, 50)) as ui:
        await ui.type(" jjjj", "v")
        differences = next(row for row in ui.text.splitlines() if "Different:" in row)
        assert "Hypernyms" in differences
        assert "VerbNet" not in differences
        assert "VerbNet  data for one side only" in ui.text


async def test_the_evidence_scrolls_while_the_cursor_stays_in_the_list(editor, partition):
    async with editor("call") as ui:
        await ui.type(">")
        assert "They named their son David" not in ui.text
        await ui.type("<")
        assert "They named their son David" in ui.text
        await ui.type(">n")
    assert partition("call-v") == "1"


async def test_current_group_changes_while_ungrouped_list_has_focus(editor, partition):
    async with editor("call") as ui:
        await ui.type("nnn", "}.", "{{.")
    assert partition("call-v") == "1 4 | 2 5 | 3"
