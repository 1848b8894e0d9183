import errno
import os

import pytest

from lexgroup.model import Final, Pass, edits
from lexgroup.workflow.links import read_links
from tests.lexicons import format_partition, write_final, write_pass


async def test_submit_lists_errors_and_opens_their_fixes(editor, saved):
    async with editor("knit") as ui:
        await ui.type("n1s")
        assert "Not submitted: 3 errors to fix first" in ui.text
        await ui.type("<enter>", "1j")
        await ui.wait_for_text("Group 1 has no label.")
        await ui.type("s", "<enter>", "join", "<enter>")
        await ui.type("s", "<enter>", "<enter>", "NP V NP", "<enter>")
        assert saved("knit-v").status == "draft"
        await ui.type("syq")
    assert saved("knit-v").status == "submitted"
    assert ui.app.exit_messages == [
        "Saved groupings/knit-v/a.toml: 3 of 3 senses in 1 group, submitted."
    ]


async def test_submitting_can_be_undone(project, editor, saved):
    write_pass(project, "knit-v", "a", "1 2 | 3", status="draft")
    async with editor("knit") as ui:
        await ui.type("syu")
        assert saved("knit-v").status == "draft"
        await ui.type("r")
        assert saved("knit-v").status == "submitted"


async def test_incomplete_submitted_pass_reverts_to_draft(project, editor, saved):
    first = write_pass(project, "knit-v", "a", "1 2 | 3").value.blocks()
    async with editor("knit") as ui:
        await ui.type("jjx")
        await ui.wait_for_text("draft again")
        assert (saved("knit-v").status, saved("knit-v").first_partition) == ("draft", first)
        await ui.type("u")
        assert saved("knit-v").status == "submitted"


async def test_failed_save_writes_recovery_copy_and_shows_error(
    project, editor, partition, monkeypatch
):
    replace = os.replace

    def mock_replace(source, target):
        if str(target).endswith("a.toml"):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    async with editor("call", size=(160, 40)) as ui:
        await ui.type("n")
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", mock_replace)
            await ui.type("11")
        [copy] = (project.root / "groupings/call-v").glob("*unsaved*")
        # The message includes a path, so it can wrap at any word.
        assert "No space left on device" in " ".join(ui.text.replace("│", " ").split())
        assert "NOT SAVED" in ui.text
        assert format_partition(project, project.workspace.read(str(copy), Pass).value) == "1 2 3"
        assert partition("call-v") == "1"
        await ui.type("1")
        assert "NOT SAVED" not in ui.text
    assert partition("call-v") == "1 2 3 4"
    assert not copy.exists()


async def test_quit_requires_confirmation_without_recovery_copy(editor, monkeypatch):
    def mock_fsync(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with editor("call") as ui:
        monkeypatch.setattr(os, "fsync", mock_fsync)
        await ui.type("nq")
        assert "discard the unsaved changes" in ui.text
        await ui.type("n")
        assert ui.app.screen is ui.screen


@pytest.mark.parametrize(("choice", "in_file"), [("load", "7 8"), ("save my", "1 2")])
async def test_conflict_resolution_preserves_both_versions(
    project, editor, partition, choice, in_file
):
    async with editor("call") as ui:
        await ui.type("n")
        write_pass(project, "call-v", "a", "7 8", status="draft")
        await ui.type("1")
        assert partition("call-v") == "7 8"
        assert "changed on disk" in ui.text
        await ui.type("<ctrl+s>")
        assert "✗ Not saved." in ui.text
        await ui.type(choice, "<enter>")
        assert "NOT SAVED" not in ui.text
        assert format_partition(project, ui.screen.grouping) == partition("call-v") == in_file
    [copy] = (project.root / "groupings/call-v").glob("*unsaved*")
    assert {format_partition(project, project.workspace.read(str(copy), Pass).value), in_file} == {
        "7 8",
        "1 2",
    }
    assert str(copy) in ui.app.exit_messages[0]


def read_knit_final(project) -> Final:
    return project.workspace.get_entry_files("knit-v").final.value


async def test_final_prompts_once_for_reason_and_preserves_ids(project, editor):
    write_final(project, "knit-v", "1 2 | 3")
    async with editor("knit", "c", final=True) as ui:
        await ui.type("l", "!", "<enter>", "jj", "n", "<escape>")
        assert (
            format_partition(project, read_knit_final(project)),
            read_knit_final(project).amendments,
        ) == (
            "1 2 | 3",
            (),
        )
        await ui.type("n", "a trial split it", "<enter>")
        assert [group.id for group in read_knit_final(project).groups] == ["3", "2", "4"]
        await ui.type("1")
        assert [group.id for group in read_knit_final(project).groups] == ["1", "2"]
        assert read_knit_final(project).retired == read_knit_final(project).amendments == ()
        await ui.type("2")
    final = read_knit_final(project)
    assert format_partition(project, final) == "2 | 1 3"
    assert [(a.author, a.reason) for a in final.amendments] == [("c", "a trial split it")]
    assert final.groups[0].label == "final label 1!"


async def test_id_override_updates_links_on_close(project, editor):
    write_final(project, "knit-v", "1 2 | 3")
    async with editor("knit", "c", final=True) as ui:
        await ui.type("jj2", "why", "<enter>", "y", "keep 1", "<enter>")
        assert [group.id for group in read_knit_final(project).groups] == ["3", "1"]
        assert [retired.id for retired in read_knit_final(project).retired] == ["2"]
        assert project.workspace.get_entry_files("knit-v").link_file is None
        await ui.type("q")
    assert {link.group for link in read_links(project.workspace, "knit-v").mapping.links} <= {
        "1",
        "3",
    }
    assert project.workspace.get_entry_files("knit-v").link_file.value.links


async def test_closing_invalid_final_requires_confirmation(project, editor):
    write_final(project, "knit-v", "1 2 | 3", round=1)
    async with editor("knit", "c", final=True) as ui:
        await ui.type("jjn", "why", "<enter>", "q")
        assert "Group 4 has no label." in ui.text
        await ui.type("n", "u")
    assert [group.id for group in read_knit_final(project).groups] == ["1", "2"]


async def test_saving_over_a_regrouped_final_asks_for_the_reason(project, editor):
    write_final(project, "knit-v", "1 2 | 3")
    async with editor("knit", "c", final=True) as ui:
        write_final(project, "knit-v", "1 | 2 3")
        await ui.type("l", "!", "<enter>", "<ctrl+s>", "save my", "<enter>", "mine is right")
        await ui.type("<enter>")
        assert "NOT SAVED" not in ui.text
    final = read_knit_final(project)
    assert format_partition(project, final) == "1 2 | 3"
    assert [amendment.reason for amendment in final.amendments] == ["mine is right"]


async def test_edit_that_empties_a_group_is_saved_only_to_a_recovery_copy(project, editor):
    original = write_final(project, "knit-v", "1 2 | 3", round=1)
    async with editor("knit", "c", final=True) as ui:
        await ui.type("jjjjjj1", "one meaning", "<enter>")
        assert "NOT SAVED" in ui.text
        await ui.type("q")
        assert "only in a recovery copy" in ui.text
        await ui.type("y")
    assert project.workspace.get_entry_files("knit-v").final.data == original.data
    [copy] = (project.root / "groupings/knit-v").glob("*unsaved*")
    assert format_partition(project, project.workspace.read(str(copy), Final).value) == "1 2 3 | "
    assert str(copy) in ui.app.exit_messages[0]


async def test_invalid_edit_is_saved_once_a_later_edit_makes_it_valid(project, editor):
    original = write_final(project, "knit-v", "1 2 | 3", round=1)
    async with editor("knit", "c", final=True) as ui:
        await ui.type("jjn", "two meanings", "<enter>")
        assert project.workspace.get_entry_files("knit-v").final.data == original.data
        ui.screen.apply_edit(edits.update_group(ui.screen.grouping, "3", label="join"), "Labelled")
        assert ui.screen.history.failure is None
    assert format_partition(project, read_knit_final(project)) == "2 | 3 | 1"
    assert not list((project.root / "groupings/knit-v").glob("*unsaved*"))
