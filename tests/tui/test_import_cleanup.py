from lexgroup.model import Link, LinkFile, RoleRow, edits
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.tui.editor.screen import EditorScreen
from lexgroup.tui.links.screen import LinksScreen
from lexgroup.tui.queue.screen import QueueScreen
from tests.lexicons import write_final
from tests.tui.driving import run_screen

ENTRY = "leave-v"


def write_imported_final(project, *rolesets):
    write_final(project, ENTRY, "1 5 8 | 2 3 4 6 7 9 | 10 12 13 | 11 14")
    links = [Link(group="1", resource="propbank", target=t, source="imported") for t in rolesets]
    link_file = LinkFile(entry=ENTRY, wordnet="3.0", links=links)
    project.workspace.save(Document(layout.get_link_file_path(ENTRY), link_file), link_file)


def read_statuses(project):
    return [link.status for link in project.links(ENTRY).mapping.links]


async def test_links_screen_saves_roles_no_target_and_bulk_decisions(project):
    write_imported_final(project, "leave.01", "leave.02")
    async with run_screen(LinksScreen(project, ENTRY, "cy")) as user:
        await user.type("e", "Arg0 = Theme = -", "<escape>")
        link = project.links(ENTRY).mapping.links[0]
        assert link.roles == (RoleRow(propbank="Arg0", verbnet="Theme"),)
        assert read_statuses(project) == ["accepted", "unreviewed"]
        await user.type("X", "<enter>")
        assert "no target fits (cy)" in user.text
        assert read_statuses(project) == ["rejected", "rejected"]
        await user.type("u", "A", "imported", "<enter>")
        assert read_statuses(project) == ["accepted", "accepted"]
        assert project.links(ENTRY).mapping.no_targets == ()


async def test_queue_filters_by_finding_and_sorts_by_frequency(project):
    write_imported_final(project, "leave.01", "leave.02")
    write_final(project, "collaborate-v", "1 | 2")
    async with run_screen(QueueScreen(project.root, "cy")) as user:
        await user.wait_for_text("2 of 2 entries done")
        await user.type("o", "frequency", "<enter>")
        assert list(user.screen.rows.items) == [ENTRY, "collaborate-v"]
        await user.type("!")
        await user.wait_for_text("straddling-group")
        await user.type("straddling", "<enter>")
        assert list(user.screen.rows.items) == [ENTRY]
        assert "Group 1 straddles" in user.text
        project.review_links(ENTRY, [("1", "leave.02", "rejected")])
        user.screen.reload_entry(ENTRY)
        assert not user.screen.rows.items
        await user.type("<escape>")
        assert len(user.screen.rows.items) == 2


async def test_editor_adds_the_selected_draft_criteria(project):
    write_imported_final(project)
    document = project.workspace.get_entry_files(ENTRY).final
    note = "Syntax Is:\nNP1 LEAVE\nNP1 LEAVE NP2[place]"
    project.workspace.save(document, edits.update_group(document.value, "1", note=note))
    async with run_screen(EditorScreen.from_entry(project, ENTRY, "cy", final=True)) as user:
        await user.type("D", "<tab>", "<enter>")
        values = [criterion.value for criterion in user.screen.grouping.group("1").criteria]
        assert "NP1 LEAVE NP2[place]" in values
        assert "NP1 LEAVE" not in values
