import asyncio
from threading import Event

import pytest

from lexgroup.tui.adjudication.screen import AdjudicationScreen
from tests.lexicons import format_partition
from tests.tui.test_adjudication import PARTITION_A, read_final, run_adjudication_screen


@pytest.fixture
def ready(project, monkeypatch):
    """An event that blocks model preparation until it is set."""
    event = Event()

    def prepare_model(workspace, entry, progress, for_links):
        for _ in progress(iter(lambda: event.wait(0.01), True), "Learning word vectors"):
            pass

    monkeypatch.setattr("lexgroup.tui.model_preparation.prepare_suggestions", prepare_model)
    monkeypatch.setattr("lexgroup.workflow.links.update_links", lambda *_: [])
    yield event
    event.set()


async def test_the_final_is_written_once_the_model_is_ready(project, ready):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_A) as user:
        user.waits_for_model = False
        await user.type("w", "y")
        await user.wait_for_text("Learning word vectors")
        ready.set()
        user.waits_for_model = True
        await user.wait_until_idle()
    assert format_partition(project, read_final(project)) == PARTITION_A


async def test_cancellation_writes_nothing_and_discards_buffered_keys(project, ready):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_A) as user:
        user.waits_for_model = False
        await user.type("w", "y", "q", "<escape>")
        ready.set()
        await user.wait_until_idle()
        assert user.app.screen is user.screen
    assert project.workspace.get_entry_files("shake-v").final is None


async def test_typeahead_does_not_block_exit(project, ready):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_A) as user:
        user.waits_for_model = False
        await user.type("w", "y", "clear; lexgroup links hold --browse --as cy")
        ready.set()
        async with asyncio.timeout(30):
            while user.app.is_running:
                await asyncio.sleep(0.02)
    assert user.app.exit_messages[0].startswith("Wrote the final")


async def test_ctrl_c_cancels_a_job_that_reports_no_progress(project, ready, monkeypatch):
    monkeypatch.setattr(
        "lexgroup.tui.model_preparation.prepare_suggestions", lambda *_, for_links: ready.wait()
    )
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_A) as user:
        user.waits_for_model = False
        await user.type("w", "y")
        await user.wait_for_text("Preparing the model")
        await user.type("<ctrl+c>")
        assert user.app.screen is user.screen
    assert project.workspace.get_entry_files("shake-v").final is None


async def test_typeahead_does_not_reach_parent_screen(project, ready):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_A) as user:
        child = AdjudicationScreen(project, project.adjudication("shake-v", "judge"), False)
        user.app.open_screen(child)
        user.waits_for_model = False
        await user.type("w", "y", "?")
        ready.set()
        user.waits_for_model = True
        await user.wait_until_idle()
        assert user.app.screen is user.screen
    assert format_partition(project, read_final(project)) == PARTITION_A
