import threading
import time

import pytest

from lexgroup.model import Team
from lexgroup.project import Project
from lexgroup.resources import catalog, install
from lexgroup.resources.catalog import Release
from lexgroup.tui.background_task import REFRESH_SECONDS
from lexgroup.tui.queue.screen import QueueScreen
from lexgroup.util.errors import ResourceError
from tests.lexicons import write_final, write_pass
from tests.tui.driving import run_screen

PARTITION_A = "1 2 | 3 4 | 5 6 | 7 | 8 9"
PARTITION_B = "1 2 | 3 | 4 | 5 | 6 7 | 8 9"


@pytest.fixture
def three_stage_project(project):
    """A project with one entry to adjudicate, one that needs a pass, and one that is done."""
    write_pass(project, "shake-v", "ann", PARTITION_A)
    write_pass(project, "shake-v", "bob", PARTITION_B)
    write_pass(project, "ferret-v", "ann", "1 | 2 3")
    write_final(project, "collaborate-v", "1 | 2")
    return project


def run_queue_screen(project, user="cy", size=(80, 24)):
    return run_screen(QueueScreen(project.root, user), size)


def get_row_words(user, entry):
    return next(text for text in user.text.splitlines() if entry in text).split()


def get_screen_name(user):
    return type(user.app.screen).__name__


async def test_row_shows_senses_passes_agreement_and_next_step(three_stage_project):
    async with run_queue_screen(three_stage_project) as user:
        await user.wait_for_text("1 of 3 entries done")
        assert {"9", "ann", "bob", "0.53", "Adjudicate"} <= set(get_row_words(user, "shake-v"))
        assert "Needs 1 more pass" in " ".join(get_row_words(user, "ferret-v"))


async def test_filtering_and_sorting(three_stage_project):
    async with run_queue_screen(three_stage_project) as user:
        await user.wait_for_text("entries done")
        rows = user.screen.rows
        await user.type("o", "most senses", "<enter>")
        assert rows.items == ["shake-v", "ferret-v", "collaborate-v"]
        await user.type("/", "ann", "<enter>")
        assert rows.items == ["shake-v", "ferret-v"]
        await user.type("f", "being", "<enter>")
        assert rows.items == ["ferret-v"]
        await user.type("<escape>")
        assert (len(rows.items), rows.current) == (3, "ferret-v")


async def test_row_is_reloaded_after_adjudication_and_opens_links(three_stage_project):
    async with run_queue_screen(three_stage_project) as user:
        await user.type("/", "shake", "<enter>", "<enter>")
        assert get_screen_name(user) == "AdjudicationScreen"
        await user.type("1", "one", "<enter>", "1", "two", "<enter>", "w", "y")
        await user.wait_for_text("Wrote the final of shake-v")
        assert "Review" in get_row_words(user, "shake-v")
        await user.type("<enter>")
        assert get_screen_name(user) == "LinksScreen"
        await user.type("q", "R", "taggers disagreed", "<enter>")
        assert (
            "taggers disagreed"
            in three_stage_project.workspace.get_entry_files("shake-v").rounds[1].rulings.value.note
        )
        assert user.screen.status.round == 2


async def test_next_entry_follows_assignments(three_stage_project):
    three_stage_project.assign(["wash"], ["cy", "bob"])
    async with run_queue_screen(three_stage_project) as user:
        await user.type("n")
        await user.wait_for_text("Ungrouped")
        assert user.app.screen.session.entry == "wash-v"


async def test_next_entry_reserves_an_adjudicator(project):
    team = Team(roster={"ann": "Ann", "bob": "Bob"})
    project.workspace.save(project.workspace.settings, project.workspace.config.replace(team=team))
    write_pass(project, "ferret-v", "ann", "1 | 2 3")
    async with run_queue_screen(project, "bob") as user:
        await user.type("n")
        await user.wait_for_text("You have no pending work. Start a new verb?")


async def test_misspelt_verb_is_matched_and_listed_after_first_edit(three_stage_project):
    async with run_queue_screen(three_stage_project) as user:
        await user.type("s", "devlop", "<enter>", "q")
        assert get_screen_name(user) == "QueueScreen"
        assert "develop-v" not in user.screen.rows.items
        await user.type("/", "developed", "<enter>", "<enter>", "n", "q")
        await user.wait_for_text("Finish your pass")
        assert user.screen.rows.current == "develop-v"
    assert three_stage_project.workspace.get_entry_files("develop-v").round.groupers == ("cy",)


async def test_ungrouped_verbs_are_ranked_three_ways(project):
    write_pass(project, "make-v", "ann", "1", status="draft")
    async with run_queue_screen(project) as user:
        top_entries = []
        for key in ("s", "<tab>", "<tab>"):
            await user.type(key)
            top_entries.append(user.app.screen.rows.current.value.id)
    assert top_entries == ["give-v", "break-v", "be-v"]


@pytest.mark.parametrize("who", ["cy", "dee"])
async def test_final_is_hidden_from_current_and_potential_groupers(project, who):
    write_final(project, "shake-v", PARTITION_A)
    write_pass(project, "shake-v", "ann", PARTITION_A)
    write_pass(project, "shake-v", "cy", "1", status="draft")
    async with run_queue_screen(project, who, (200, 50)) as user:
        await user.wait_for_text("entry done")
        assert "label" not in user.text


async def test_blind_grouper_cannot_see_agreement_or_open_final(three_stage_project):
    write_pass(three_stage_project, "shake-v", "cy", "1", status="draft")
    write_final(three_stage_project, "shake-v", PARTITION_A)
    async with run_queue_screen(three_stage_project, size=(200, 50)) as user:
        await user.type("<end>")
        await user.wait_for_text("entries done")
        for key in "aAlF":
            await user.type(key)
            assert get_screen_name(user) == "QueueScreen"
        assert "0.53" not in user.text


async def test_invalid_file_is_reported_and_other_entries_are_listed(three_stage_project):
    (three_stage_project.root / "groupings/ferret-v/ann.toml").write_text("[[group")
    async with run_queue_screen(three_stage_project) as user:
        await user.wait_for_text("Fix ann.toml")
        await user.type("<down>", "<enter>")
        assert "groupings/ferret-v/ann.toml:1" in user.text


async def test_user_name_is_prompted_once(three_stage_project):
    async with run_queue_screen(three_stage_project, None) as user:
        await user.type("final", "<enter>")
        assert get_screen_name(user) == "Prompt"
        await user.type("<ctrl+u>", "Dee Jones", "<enter>")
        assert user.screen.user == "dee-jones"
    async with run_queue_screen(three_stage_project, None) as user:
        assert (get_screen_name(user), user.screen.user) == ("QueueScreen", "dee-jones")


@pytest.mark.parametrize(("key", "has_entries"), [("<enter>", True), ("e", False)])
async def test_project_creation_is_offered_outside_a_project(tmp_path, key, has_entries):
    (tmp_path / "something else").touch()
    async with run_screen(QueueScreen(tmp_path, "cy")) as user:
        assert "There is no project here" in user.text
        await user.type(key, "<enter>")
        await user.wait_for_text("entries done")
    assert bool(Project(tmp_path / "lexicon").entries()) == has_entries


async def test_first_run_reports_a_fallback_pin_on_exit(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXGROUP_SOURCES", "none")
    releases = (Release("propbank", "9", ""), *catalog.RELEASES)
    for module in (catalog, install):
        monkeypatch.setattr(module, "RELEASES", releases)
    async with run_screen(QueueScreen(tmp_path, "cy")) as user:
        await user.type("e", "<enter>")
        await user.wait_for_text("entries done")
        assert "lexgroup migrate --propbank 9" in "".join(user.screen.lexgroup_app.exit_messages)


async def test_resource_installation_shows_progress_and_error(tmp_path, monkeypatch):
    progress_shown = threading.Event()

    def raise_after_progress(requested, progress):
        for step in progress(range(4), "Fetching WordNet"):
            if step == 1:
                time.sleep(2 * REFRESH_SECONDS)  # Progress reports are rate-limited.
            elif step == 2:
                progress_shown.wait(120)
        raise ResourceError("No source answers.")

    monkeypatch.setattr("lexgroup.workflow.scaffold.choose_pins", raise_after_progress)
    async with run_screen(QueueScreen(tmp_path, "cy")) as user:
        await user.type("e", "<enter>")
        await user.wait_for_text("50%")
        assert "Fetching WordNet" in user.text
        progress_shown.set()
        await user.wait_for_text("No source answers.")
        assert "Start one?" in user.text


async def test_cursor_is_preserved_across_resize_to_tiny_terminal(three_stage_project):
    async with run_queue_screen(three_stage_project) as user:
        await user.type("<down>")
        await user.pilot.resize_terminal(20, 5)
        await user.type("<down>", "s", "<escape>")
        await user.pilot.resize_terminal(80, 24)
        await user.wait_for_text("Adjudicate")
        assert user.screen.rows.current == "shake-v"


@pytest.mark.parametrize("width", [60, 80, 100, 200])
async def test_rows_that_fit_are_not_truncated(three_stage_project, width):
    async with run_queue_screen(three_stage_project, size=(width, 24)) as user:
        await user.wait_for_text("entries done")
        assert "» Needs 1 more pass" in user.text
        rows = user.screen.rows
        assert not any("…" in rows.render_line(y).text for y in range(3))


async def test_short_list_enlarges_detail_pane(three_stage_project):
    async with run_queue_screen(three_stage_project) as user:
        await user.wait_for_text("cooperate as a traitor")


async def test_entered_directory_replaces_default(tmp_path):
    (start := tmp_path / "empty").mkdir()
    async with run_screen(QueueScreen(start, "cy")) as user:
        await user.type("e", "verbs", "<enter>")
        await user.wait_for_text("No entry yet")
    assert [path.name for path in start.iterdir()] == ["verbs"]


async def test_grouping_an_adjudicated_entry_offers_a_new_round(three_stage_project):
    three_stage_project.adjudicate("shake", "ann", "Follows the frames.", "cy")
    async with run_queue_screen(three_stage_project, "dee") as user:
        await user.type("/", "shake", "<enter>", "e")
        assert "Start a new round of shake-v?" in user.text
        await user.type("too fine", "<enter>")
        assert "9/9 grouped" in user.text
    assert three_stage_project.workspace.get_entry_files("shake-v").round.number == 2


async def test_error_message_is_cleared_by_next_key(three_stage_project):
    async with run_queue_screen(three_stage_project) as user:
        await user.type("/", "ferret", "<enter>", "a")
        await user.wait_for_text("ferret-v is not ready")
        await user.type("j")
        await user.wait_until_idle()
        assert "is not ready" not in user.text
