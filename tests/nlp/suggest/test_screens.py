"""Suggestions in the editor and adjudication screens."""

from lexgroup.tui.adjudication.screen import AdjudicationScreen
from lexgroup.tui.editor.screen import EditorScreen
from tests.lexicons import create_test_project, resolve_keys, write_pass
from tests.tui.driving import run_screen

ENTRY = "shake-v"


def open_editor(project):
    return run_screen(EditorScreen.from_entry(project, ENTRY, "a", final=False))


def load_saved_pass(project):
    return project.workspace.get_entry_files(ENTRY).round.read_pass("a").value


async def test_suggestion_use_is_recorded_on_request_and_survives_undo(project):
    async with open_editor(project) as user:
        await user.type("n", "g")
        assert "will record" in user.text
        await user.type("<escape>")
        assert not load_saved_pass(project).used_suggestions
        await user.type("g", "draft", "<enter>")
        await user.wait_for_text("Accept all")
        await user.type("<escape>", "u", "u")
    assert load_saved_pass(project).used_suggestions


async def test_accepted_draft_is_saved_and_reported_by_diff(project, run):
    async with open_editor(project) as user:
        await user.type("g", "draft", "<enter>")
        await user.wait_for_text("Accept all")
        await user.type("<enter>")
    assert load_saved_pass(project).blocks() == tuple(
        g.senses for g in project.suggest([ENTRY])[0].groups
    )
    write_pass(project, ENTRY, "a", "1 2 3 4 | 5 6 7 8 9", used_suggestions=True)
    write_pass(project, ENTRY, "b", "1 2 3 4 5 | 6 7 8 9")
    assert "a's pass used machine suggestions" in run("diff", ENTRY, "--as", "c").stdout


async def test_sense_moves_to_the_most_probable_group(project):
    write_pass(project, ENTRY, "a", "7 | 2 3 4 | 5 6 8 9", status="draft")
    async with open_editor(project) as user:
        await user.type("g", "most probable", "<enter>")
        await user.wait_for_text("Most probable group for sense 1")
        await user.type("<enter>")
    assert set(load_saved_pass(project).group("2").senses) == set(
        resolve_keys(project, ENTRY, "1 2 3 4")
    )


async def test_least_probable_assignment_is_listed_first(project):
    write_pass(project, ENTRY, "a", "1 2 3 4 7 | 5 8 | 6 | 9", status="draft")
    async with open_editor(project) as user:
        await user.type("g", "least", "<enter>")
        await user.wait_for_text("Least probable")
        await user.type("<enter>")
        assert user.screen.row.key == resolve_keys(project, ENTRY, "7")[0]


async def test_adjudication_shows_predictions_only_on_request(project):
    write_pass(project, ENTRY, "ann", "1 2 3 4 7 | 5 6 8 9")
    write_pass(project, ENTRY, "bob", "1 2 3 4 | 7 | 5 6 8 9")
    async with run_screen(
        AdjudicationScreen(project, project.adjudication(ENTRY, "c"), False)
    ) as user:
        assert "%  " not in user.text
        await user.type("M")
        await user.wait_for_text("Model's draft: 1 2 3 4 | 7")


async def test_failure_clears_the_progress_message(tmp_path):
    async with open_editor(create_test_project(tmp_path, omw="0.9")) as user:
        await user.type("g", "draft", "<enter>")
        await user.wait_for_text("OMW 0.9")
        assert "Running the model" not in user.text
