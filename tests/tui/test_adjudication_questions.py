from lexgroup.tui.adjudication.screen import AdjudicationScreen
from lexgroup.tui.editor.screen import EditorScreen
from tests.lexicons import format_partition, write_pass
from tests.trials import start_trial, tag_as
from tests.tui.driving import run_screen

ENTRY = "shake-v"
TANGLE = {"ann": "1 2 3 | 4 5 6 | 7 8 | 9", "bob": "1 2 | 3 4 5 | 6 7 8 | 9"}


def run_adjudication_screen(project, anonymous=False, **partitions):
    for name, partition in partitions.items():
        write_pass(project, ENTRY, name, partition)
    return run_screen(AdjudicationScreen(project, project.adjudication(ENTRY, "judge"), anonymous))


def read_saved_reasons(project):
    rulings = project.workspace.get_entry_files(ENTRY).round.rulings.value.rulings
    return [(ruling.kind, ruling.reason) for ruling in rulings]


async def test_tangle_is_ruled_by_question_and_resumes(project):
    async with run_adjudication_screen(project, **TANGLE) as user:
        for expected in ("question 1 of 2", "Which group should take 3?", "≠ 3", "shake#3"):
            assert expected in user.text
        await user.type("1", "first", "<enter>")
    async with run_adjudication_screen(project) as user:
        assert "6 → with 7 8" in user.text
        await user.type("2", "second", "<enter>")
        assert user.screen.at_final
        assert format_partition(project, user.screen.proposal.final) == "1 2 3 | 4 5 | 6 7 8 | 9"
    assert read_saved_reasons(project) == [("question", "first"), ("question", "second")]


async def test_whole_ruling_can_be_undone_or_cleared(project):
    async with run_adjudication_screen(project, **TANGLE) as user:
        await user.type("1", "first", "<enter>", "a")
        assert "replaces those on its questions" in user.text
        await user.type("2", "whole", "<enter>")
        assert read_saved_reasons(project) == [("tangle", "whole")]
        await user.type("uu")
        assert read_saved_reasons(project) == [("question", "first")]
        await user.type("rr")
    async with run_adjudication_screen(project) as user:
        assert user.screen.last_step == 1
        await user.type("[x")
        assert "0 of 2 ruled" in user.text


async def test_question_moves_block_into_agreed_group(project):
    async with run_adjudication_screen(project, **TANGLE) as user:
        await user.type("m", "agreed", "<enter>", "<enter>", "so", "<enter>", "1", "so", "<enter>")
        assert format_partition(project, user.screen.proposal.final) == "1 2 | 3 9 | 4 5 6 | 7 8"


async def test_cursor_starts_on_contested_sense_which_moves_into_agreed_group(project):
    passes = {"ann": "1 2 3 | 4 5 6 7 8 9", "bob": "1 2 | 3 | 4 5 6 7 8 9"}
    async with run_adjudication_screen(project, **passes) as user:
        assert "≠ 3" in user.text
        assert "≠ 1" not in user.text
        await user.type("m", "agreed", "<enter>", "<enter>", "so", "<enter>")
        assert format_partition(project, user.screen.proposal.final) == "1 2 | 3 4 5 6 7 8 9"


async def test_reopened_entry_shows_round_reason_and_confusing_sentences(project):
    instances = start_trial(project).uses
    tag_as(project, ann="g1 g1 g3 g3", bob="g2 g1 g3 g3", cy="g1")
    project.reopen(ENTRY, reason="1 and 2 overlap", user="ann")
    async with run_screen(EditorScreen.from_entry(project, ENTRY, "ann")) as user:
        assert "Round 2  Reopened by ann: 1 and 2 overlap" in user.text
        await user.type("!")
        page = [line.plain for line in user.app.screen.pane.blocks]
        assert "group 1 “final label 1” or group 2 “final label 2”  1 sentence" in page
        assert page[-1] == "• " + "".join(text for text, _ in instances[0].split_text())
    async with run_screen(EditorScreen.from_entry(project, ENTRY, "cy")) as user:
        await user.type("!")
        assert "tag your last 3 instances" in user.text
        assert "sentence" not in user.text
    async with run_adjudication_screen(project, anonymous=True, **TANGLE) as user:
        assert "Round 2  Reopened by [name]: 1 and 2 overlap" in user.text
        await user.type("!")
        assert "1 sentence" in user.text
