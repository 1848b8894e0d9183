"""The screens that look across entries: consistency, precedent and earlier rulings."""

from lexgroup.tui.adjudication.screen import AdjudicationScreen
from lexgroup.tui.consistency.screen import ConsistencyScreen
from lexgroup.tui.editor.screen import EditorScreen
from lexgroup.tui.queue.screen import QueueScreen
from tests.lexicons import write_final, write_pass
from tests.tui.driving import run_screen
from tests.workflow.test_consistency import write_conflicting_finals


async def test_recording_and_deleting_a_reason(project):
    write_conflicting_finals(project)
    async with run_screen(ConsistencyScreen(project, "cy")) as user:
        assert "joined in shut-v · split in close-v" in user.text
        await user.type("d", "NP[/agent] differs", "<enter>")
        assert "0 open conflicts · 1 with a reason" in user.text
        assert "NP[/agent] differs  cy" in user.text
        await user.type("xy")
        assert "1 open conflict · 0 with a reason" in user.text
        await user.type("c", "final reason 2", "<enter>")
        await user.wait_for_text("2 groups in 2 entries")


async def test_amending_a_final_removes_the_conflict(project):
    write_conflicting_finals(project)
    async with run_screen(ConsistencyScreen(project, "cy")) as user:
        await user.type("e", "<enter>")
        await user.type("1", "Follows shut.", "<enter>")
        await user.type("q")
        await user.wait_for_text("No two finals conflict.")
    assert project.check_consistency().conflicts == ()


async def test_editor_shows_precedent_but_not_the_entrys_own_final(project):
    write_conflicting_finals(project)
    async with run_screen(EditorScreen.from_entry(project, "shut", "ana"), (160, 50)) as user:
        assert "close-v.1  final label 1" in user.text
        assert "not with 2 become closed" in user.text
        assert "◆ final reason 1" in user.text
        assert "shut-v.1" not in user.text


async def test_adjudicator_sees_precedent_and_searches_earlier_rulings(project):
    write_conflicting_finals(project)
    for entry in ("shut-v", "found-v"):
        write_pass(project, entry, "ana", "1 2 | 3")
        write_pass(project, entry, "ben", "1 | 2 | 3")
    earlier = project.adjudication("found", "cy")
    earlier.finish(earlier.take(earlier.document.value, "ana", "Both create an institution."))
    screen = AdjudicationScreen(project, project.adjudication("shut", "cy"), False)
    async with run_screen(screen, (160, 50)) as user:
        number = screen.view.evidence.name(screen.sense)
        assert f"close-v.{number}  final label {number}" in user.text
        await user.type("/", "institution")
        await user.wait_for_text("Both create an institution.  cy, round 1")
        assert user.app.screen.field.value == "institution"
        await user.type("zzz")
        assert "Nothing matches." in user.text


async def test_queue_does_not_offer_a_phrase_that_a_final_includes(project):
    write_final(project, "shut-v", "1 2 3")
    async with run_screen(QueueScreen(project.root, "ana"), (80, 50)) as user:

        async def list_offered_entries():
            await user.type("s")
            entries = {choice.value.id for choice in user.app.screen.rows.items}
            await user.type("<escape>")
            return entries

        await user.wait_for_text("shut-v")
        assert "shut_up-v" in await list_offered_entries()
        write_final(project, "shut-v", "1 2 3 | shut_up#1 shut_up#2 shut_up#3")
        assert "shut_up-v" not in await list_offered_entries()


async def test_queue_shows_text_matches_and_opens_the_consistency_screen(project):
    write_conflicting_finals(project)
    write_final(project, "boil-v", "1 2 3 4 5", note="Needs a kettle.")
    async with run_screen(QueueScreen(project.root, "cy")) as user:
        await user.wait_for_text("3 of 3 entries done")
        await user.type("/", "kettle", "<enter>")
        assert user.screen.rows.items == ["boil-v"]
        assert "Note       Needs a kettle." in user.text
        await user.type("C")
        await user.wait_for_text("1 open conflict")
