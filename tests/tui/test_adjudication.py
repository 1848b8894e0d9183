import re

import pytest

from lexgroup.model import Criterion, Example, Group, edits
from lexgroup.tui.adjudication.screen import AdjudicationScreen
from lexgroup.util.errors import FileError
from tests.lexicons import (
    create_test_project,
    format_partition,
    resolve_keys,
    write_final,
    write_pass,
)
from tests.tui.driving import run_screen

ENTRY = "shake-v"
PARTITION_A = "1 2 | 3 4 | 5 6 | 7 | 8 9"
PARTITION_B = "1 2 | 3 | 4 | 5 | 6 7 | 8 9"
TANGLE = {"ann": "1 2 3 | 4 5 6 | 7 8 9", "bob": "1 2 5 6 | 3 7 8 | 4 9"}


def run_adjudication_screen(project, size=(80, 24), anonymous=False, **partitions):
    for name, partition in partitions.items():
        write_pass(project, ENTRY, name, partition)
    adjudication = project.adjudication(ENTRY, "judge")
    return run_screen(AdjudicationScreen(project, adjudication, anonymous), size)


def read_saved_rulings(project):
    """Return the outcome and reason of each saved ruling."""
    document = project.workspace.get_entry_files(ENTRY).round.rulings
    get_sense = project.workspace.resources.wordnet.get_sense
    return [
        (
            " | ".join(
                " ".join(get_sense(k).name.removeprefix("shake#") for k in b) for b in r.outcome
            ),
            r.reason,
        )
        for r in (document.value.rulings if document else ())
    ]


def update_pass(project, name, change):
    document = project.workspace.get_entry_files(ENTRY).round.read_pass(name)
    project.workspace.save(document, change(document.value))


def add_extra_group(project, name, label, example):
    criteria = (Criterion(kind="domain", value="trade"),)
    extra_group = Group(id="9", label=label, criteria=criteria, examples=(Example(text=example),))
    update_pass(
        project, name, lambda grouping: grouping.replace(groups=(*grouping.groups, extra_group))
    )


def read_final(project):
    return project.workspace.get_entry_files(ENTRY).final.value


async def test_adjudicating_two_passes_writes_final_and_links(project):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_B) as user:
        for expected in (
            "ann label 2",
            "bob reason 3",
            "3 | 4",
            "2 agreed groups",
            "Evidence · shake#4",
        ):
            assert expected in user.text
        assert read_saved_rulings(project) == []
        await user.type("1", "quite 1 use", "<enter>", "<right>", "<enter>", "<down>", "<enter>")
        assert read_saved_rulings(project) == [
            ("3 4", "quite 1 use"),
            ("5 | 6 7", "entailment: bob reason 4"),
        ]
        assert project.workspace.get_entry_files(ENTRY).final is None
        await user.type("2", "w", "y")
    final = read_final(project)
    assert format_partition(project, final) == "1 2 | 3 4 | 5 | 6 7 | 8 9"
    assert final.groups[0].label == "bob label 1"
    assert project.workspace.get_entry_files(ENTRY).link_file.value.links
    assert user.app.exit_messages[0].startswith("Wrote the final of shake-v: 5 groups.")
    assert project.workspace.get_entry_files(ENTRY).round.is_closed


async def test_ruling_without_reason_is_saved_and_blocks_final(project):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_B) as user:
        await user.type("2", "<enter>", "<escape>", "]", "1", "so", "<enter>", "w")
        assert read_saved_rulings(project) == [("3 | 4", ""), ("5 6 | 7", "so")]
        assert "needs a reason" in user.text
        assert project.workspace.get_entry_files(ENTRY).final is None
    async with run_adjudication_screen(project) as user:
        assert user.screen.step == 0
        await user.type("e", "now", "<enter>")
        assert user.screen.at_final


async def test_undo_and_redo_update_file_and_restore_step(project):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_B) as user:
        await user.type("1", "why", "<enter>", "u")
        assert (read_saved_rulings(project), user.screen.step) == ([("3 4", "")], 0)
        await user.type("u")
        assert read_saved_rulings(project) == []
        await user.type("rr")
        assert read_saved_rulings(project) == [("3 4", "why")]
        await user.type("x")
        assert read_saved_rulings(project) == []


async def test_custom_grouping_moves_blocks_or_single_senses(project):
    async with run_adjudication_screen(project, **TANGLE) as user:
        await user.type("a", "<home>", "tn")
        assert read_saved_rulings(project) == [("1 2 | 3 | 4 5 6 | 7 8 9", "")]
        await user.type("<down>", "<down>", "4")
        assert read_saved_rulings(project) == [("1 2 5 6 | 3 | 4 | 7 8 9", "")]
        await user.type("b1", "<enter>", "neither", "<enter>")
    assert read_saved_rulings(project) == [("1 2 5 6 | 3 7 | 4 | 8 9", "neither")]


async def test_custom_group_requires_label_and_criterion(project):
    async with run_adjudication_screen(project, **TANGLE) as user:
        await user.type("a", "<home>", "t", "<down>", "<down>", "n", "4", *["<down>"] * 4, "n")
        await user.type("<enter>", "so", "<enter>")
        assert read_saved_rulings(project) == [("1 2 | 3 4 | 5 6 | 7 8 | 9", "so")]
        await user.type("w")
        assert "Group 1 needs a criterion" in user.text
        await user.type("<right>", "<end>", "<space>", "w")
        assert "needs a label" in user.text
        await user.type("l", "the rest", "<enter>", "w")
        assert "needs a criterion" in user.text
        await user.type("c", "domain", "<enter>", "mine", "<enter>", "<enter>")
        await user.type(*["w", "<right>", "<end>", "<space>"] * 3, "w", "y")
    assert [len(group.criteria) for group in read_final(project).groups] == [1] * 5
    group = next(group for group in read_final(project).groups if group.label == "the rest")
    assert group.criteria == (Criterion(kind="domain", value="mine", authors=("judge",)),)


async def test_labels_are_combined_and_criteria_dropped(project):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_A) as user:
        await user.type("+", "<enter>", "<up>", "<right>", "<end>", "<space>", "w", "y")
    group = read_final(project).groups[0]
    assert group.label == "ann label 1; bob label 1"
    assert [criterion.value for criterion in group.criteria] == ["ann reason 1"]


async def test_notes_default_to_dropped_and_examples_to_kept(project):
    write_pass(project, ENTRY, "ann", PARTITION_A)
    remarks = {
        "note": "Keep.\n\nAsk Bob.",
        "examples": (Example(text="Bad."), Example(text="Good.")),
    }
    update_pass(project, "ann", lambda grouping: edits.update_group(grouping, "1", **remarks))
    async with run_adjudication_screen(project, bob=PARTITION_A) as user:
        await user.type("<right>", "<end>", *["<space>", "<up>"] * 4)
        assert "[ ] “Good.”" in user.text
        assert "[x] ✎ ann: Ask Bob." in user.text
    async with run_adjudication_screen(project) as user:
        await user.type("<right>", "<end>", "<space>", "<up>", "<up>", "<space>", "w")
        for expected in ("not published: 1 note", "published: ✎ ann: Ask Bob.", "◆ bob reason 2"):
            assert expected in user.text
        await user.type("y")
    group = read_final(project).groups[0]
    assert (group.note, [example.text for example in group.examples]) == ("ann: Keep.", ["Good."])
    assert "Ask Bob" in project.workspace.get_entry_files(ENTRY).round.read_pass("ann").text


async def test_notes_are_shown_when_the_dispute_panes_are_abbreviated(project):
    write_pass(project, ENTRY, "ann", TANGLE["ann"])
    update_pass(
        project, "ann", lambda grouping: edits.update_group(grouping, "1", note="Is 3 right?")
    )
    async with run_adjudication_screen(project, bob=TANGLE["bob"]) as user:
        assert "✎ Is 3 right?" in user.text


async def test_phrasal_sense_is_assigned_to_any_group_or_excluded(project):
    with_phrasals = PARTITION_A.replace("3 4", "3 4 shake_off#1 shake_off#2")
    async with run_adjudication_screen(project, ann=with_phrasals, bob=PARTITION_A) as user:
        assert "Excluded" in user.text
        await user.type("t", "m", "label 5", "<enter>", "-", "<enter>", "so", "<enter>", "w", "y")
    assert format_partition(project, read_final(project)) == f"{PARTITION_A} shake_off#1"


async def test_extra_group_dispute_with_three_passes(project):
    for name in ("ann", "bob", "cy"):
        write_pass(project, ENTRY, name, PARTITION_A)
    add_extra_group(project, "cy", "agree", "Shake on it.")
    async with run_adjudication_screen(project, (200, 50)) as user:
        assert "Shake on it." in user.text
        await user.type("<down>", "t", "3", "real", "<enter>", "<end>", "w", "y")
    assert read_final(project).groups[-1].label == "agree"


async def test_group_id_can_be_overridden(project):
    write_final(project, ENTRY, PARTITION_A)
    split = PARTITION_A.replace("1 2", "1 | 2")
    async with run_adjudication_screen(project, ann=split, bob=split) as user:
        await user.type("<down>", "y", "keep 1:", "<enter>", "w", "y")
    assert [(g.id, g.senses) for g in read_final(project).groups][1] == (
        "1",
        resolve_keys(project, ENTRY, "2"),
    )


async def test_concurrent_pass_change_reloads_and_reopens_dispute(project):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_B) as user:
        await user.type("1", "one", "<enter>", "1", "two", "<enter>")
        write_pass(project, ENTRY, "bob", "1 2 | 3 | 4 | 5 6 7 | 8 9")
        await user.type("w", "y")
        assert project.workspace.get_entry_files(ENTRY).final is None
        assert user.screen.step == 1
        assert "A pass has changed" in user.text
        await user.type("2", "three", "<enter>", "w", "y")
    assert format_partition(project, read_final(project)) == "1 2 | 3 4 | 5 6 7 | 8 9"


async def test_anonymous_view_is_independent_of_pass_authors(tmp_path):
    screenshots = []
    for names in (("ann", "zed"), ("zed", "ann")):
        project = create_test_project(tmp_path / names[0])
        for name, partition, word in zip(
            names, (PARTITION_A, PARTITION_B), ("red", "blue"), strict=True
        ):
            grouping = write_pass(project, ENTRY, word, partition).value
            (project.root / f"groupings/{ENTRY}/{word}.toml").unlink()
            grouping = edits.update_group(grouping, "1", note=f"{word} note")
            grouping = edits.update_group(grouping, "2", note=f"{name.title()} thinks so")
            write_pass(project, ENTRY, name, partition, groups=grouping.groups)
        pages = []
        async with run_adjudication_screen(project, (200, 50), anonymous=True) as user:
            for step in (
                "",
                "V",
                "q",
                "1",
                "<down>",
                "<enter>",
                "t",
                "<enter>",
                "so",
                "<enter>",
                "w",
            ):
                await user.type(step)
                pages.append(user.text)
        screenshots.append("\n".join(pages))
    assert screenshots[0] == screenshots[1]
    assert "red note" in screenshots[0]
    assert not {"ann", "zed"} & set(re.findall(r"\w+", screenshots[0].lower()))


async def test_anonymous_view_redacts_extra_group_and_example(project):
    write_pass(project, ENTRY, "ann", PARTITION_A)
    add_extra_group(project, "ann", "agree, says Ann", "Ann shook on it.")
    async with run_adjudication_screen(project, (200, 50), anonymous=True, bob=PARTITION_A) as user:
        await user.type(str(1 + user.screen.view.names.order.index("ann")), "so", "<enter>", "[")
        assert "“[name] shook on it.”" in user.text
        assert "Kept: agree, says [name]" in user.text
        assert "Ann" not in user.text


async def test_failed_save_writes_recovery_copy_and_reports_error(project, monkeypatch):
    def raise_disk_full(*_):
        raise FileError("rulings.toml", "cannot write: No space left on device")

    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_B) as user:
        with monkeypatch.context() as patch:
            patch.setattr(project.workspace, "save", raise_disk_full)
            await user.type("1", "kept all the same", "<enter>")
        assert "NOT SAVED" in user.text
        (copy,) = project.root.glob(f"groupings/{ENTRY}/*unsaved*")
        assert "kept all the same" in copy.read_text()
        await user.type("<ctrl+s>")
        assert read_saved_rulings(project) == [("3 4", "kept all the same")]
        assert not copy.exists()


async def test_concurrent_rulings_are_not_overwritten(project):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_B) as user:
        other = project.adjudication(ENTRY, "other")
        other.save(other.take(other.document.value, "bob", "external"))
        await user.type("1", "mine", "<enter>", "<ctrl+s>", "y")
        assert [ruling.reason for ruling in user.screen.rulings.rulings] == ["external"] * 2
    assert {reason for _, reason in read_saved_rulings(project)} == {"external"}
    assert "mine" in next(project.root.glob(f"groupings/{ENTRY}/*unsaved*")).read_text()


@pytest.mark.parametrize("text", ["NP1[agent] CALL [that S]", "NP[/human]"])
async def test_brackets_are_not_parsed_as_markup(project, text):
    write_pass(project, ENTRY, "ann", PARTITION_A)
    update_pass(project, "ann", lambda grouping: edits.update_group(grouping, "2", label=text))
    async with run_adjudication_screen(project, (200, 50), bob=PARTITION_B) as user:
        assert text in user.text
        await user.type("1", text, "<enter>", "1", "so", "<enter>", "<down>", "<enter>")
        assert f"Labelled group 2 “{text}”" in user.text
        await user.type("w")
        assert text in user.text


async def test_state_is_preserved_across_resize_to_tiny_terminal(project):
    async with run_adjudication_screen(project, **TANGLE) as user:
        await user.type("tn")
        await user.pilot.resize_terminal(20, 5)
        await user.type("z", "q")
        await user.pilot.resize_terminal(80, 24)
        await user.wait_until_idle()
        assert (user.screen.sense, user.screen.is_regrouping) == (
            resolve_keys(project, ENTRY, "3")[0],
            True,
        )
        assert "custom grouping" in user.text


async def test_enter_after_reopening_keeps_custom_grouping(project):
    async with run_adjudication_screen(project, **TANGLE) as user:
        await user.type("t", "n", "q")
    ((outcome, _),) = read_saved_rulings(project)
    async with run_adjudication_screen(project) as user:
        await user.type("<enter>", "neither is right", "<enter>")
    assert read_saved_rulings(project) == [(outcome, "neither is right")]


async def test_progress_message_is_shown_while_writing_final(project, monkeypatch):
    async with run_adjudication_screen(project, ann=PARTITION_A, bob=PARTITION_A) as user:
        screenshots = []
        monkeypatch.setattr(
            "lexgroup.workflow.links.update_links", lambda *_: screenshots.append(user.text) or []
        )
        await user.type("w", "y")
        await user.type("q")
    assert "Writing the final, and deriving its links…" in screenshots[0]
    assert format_partition(project, read_final(project)) == PARTITION_A


async def test_control_characters_in_reason_are_escaped_on_screen_and_saved(project):
    reason = "one\x1b[2J\ntwo"
    for name, partition in {"ann": PARTITION_A, "bob": PARTITION_B}.items():
        write_pass(project, ENTRY, name, partition)
    adjudication = project.adjudication(ENTRY, "judge")
    adjudication.save(adjudication.take(adjudication.document.value, "ann", reason))
    async with run_adjudication_screen(project) as user:
        await user.type("[", "e")
        assert "\x1b" not in user.text
        await user.type("<enter>")
    assert {saved_reason for _, saved_reason in read_saved_rulings(project)} == {reason}


async def test_anonymization_does_not_alter_saved_text(project):
    for name, partition in {"mark": PARTITION_A, "bob": PARTITION_B}.items():
        write_pass(project, ENTRY, name, partition)
    async with run_adjudication_screen(project, anonymous=True) as user:
        side = str(1 + user.screen.view.names.order.index("mark"))
        await user.type(side, "<down>", "<enter>", side, "so", "<enter>")
        await user.type("<down>", "l", "<enter>", "<home>", "+", "<enter>", "w", "y")
    assert read_saved_rulings(project)[0] == ("3 4", "entailment: mark reason 2")
    labels = [group.label for group in read_final(project).groups]
    assert labels[:2] == ["bob label 1; mark label 1", "mark label 2"]
