from lexgroup.tui.editor.practice_screen import PracticeScreen
from tests.lexicons import build_groups, read_project_files, write_final
from tests.tui.driving import run_screen


async def test_practice_hides_the_final_and_closes_on_submission_without_writing(project):
    write_final(project, "found-v", "1 2 | 3")
    before, session = read_project_files(project, "*"), project.practice("found")
    async with run_screen(PracticeScreen(session)) as driver:
        assert "practice" in driver.text
        assert "final label" not in driver.text
        await driver.type("n", "q")
        assert "Discard this practice?" in driver.text
        await driver.type("<escape>")
        groups = build_groups(project, "found-v", "1 2 3")
        driver.screen.apply_edit(session.grouping.replace(groups=groups, ungrouped=()), "Grouped")
        await driver.type("s", "y")
        assert driver.app._exit
    assert session.compare_with_final().differences.moves == 1
    assert read_project_files(project, "*") == before
