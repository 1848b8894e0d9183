import pytest

from lexgroup.model import Link, LinkFile
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.tui.links.screen import LinksScreen
from lexgroup.util.errors import WorkflowError
from tests.lexicons import resolve_keys, write_final, write_pass
from tests.tui.driving import run_screen

ENTRY = "leave-v"


@pytest.fixture(autouse=True)
def final(project):
    write_final(project, ENTRY, "1 5 8 | 2 3 4 6 7 9 | 10 12 13 | 11 14")


def run_links_screen(project, *links, size=(80, 24)):
    if links:
        link_file = LinkFile(entry=ENTRY, wordnet="3.0", links=links)
        project.workspace.save(Document(layout.get_link_file_path(ENTRY), link_file), link_file)
    return run_screen(LinksScreen(project, ENTRY, "cy"), size)


def make_derived_link(group, target, resource="propbank", **fields):
    return Link(group=group, resource=resource, target=target, source="derived", **fields)


def read_link_statuses(project):
    links = project.workspace.get_entry_files(ENTRY).link_file.value.links
    return {(link.group, link.target): link.status for link in links}


async def test_candidate_detail_shows_definition_roles_examples_and_evidence(project):
    link = make_derived_link("3", "leave.02", evidence=("by way of future_having",))
    async with run_links_screen(project, link, size=(200, 50)) as user:
        target = project.workspace.resources.propbank.get("leave.02")
        expected = (target.definition, target.roles[0].description, target.examples[0][:30])
        for text in (*expected, "by way of future_having", "leave.01", "future_having-13.3"):
            assert text in user.text


async def test_decisions_are_saved_immediately_and_can_be_undone(project):
    links = (
        make_derived_link("1", "leave.01"),
        make_derived_link("1", "Giving", "framenet"),
        make_derived_link("3", "leave.02"),
    )
    async with run_links_screen(project, *links) as user:
        await user.type("axna")
        assert list(read_link_statuses(project).values()) == ["accepted", "rejected", "accepted"]
        assert project.workspace.get_entry_files(ENTRY).link_file.value.links[0].reviewer == "cy"
        await user.type("uu")
        assert list(read_link_statuses(project).values()) == [
            "accepted",
            "unreviewed",
            "unreviewed",
        ]
        assert (user.screen.group.id, user.screen.candidate.id) == ("1", "Giving")
        await user.type("r", "d")
        assert read_link_statuses(project)["1", "Giving"] == "unreviewed"


async def test_opening_writes_nothing_and_links_can_be_derived_or_searched_for(project):
    async with run_links_screen(project) as user:
        assert project.workspace.get_entry_files(ENTRY).link_file is None
        await user.type("]", "/", "Abandonment", "<enter>")
        assert read_link_statuses(project) == {("2", "Abandonment"): "accepted"}
        await user.type("m")
    assert "derived" in {
        link.source for link in project.workspace.get_entry_files(ENTRY).link_file.value.links
    }
    assert read_link_statuses(project)["2", "Abandonment"] == "accepted"


async def test_the_tree_marks_a_group_that_straddles_until_one_link_is_rejected(project):
    async with run_links_screen(
        project, make_derived_link("1", "leave.01"), make_derived_link("1", "leave.02")
    ) as user:
        await user.type("t")
        for text in ("straddles leave.02", "straddles leave.01", "go away from", "No frameset"):
            assert text in user.text
        await user.type("qxt")
        assert "straddles" not in user.text


async def test_a_stale_link_cannot_be_accepted_but_its_successor_can(project):
    stale = make_derived_link("1", "leave.99", status="unresolved", candidates=("leave.01",))
    async with run_links_screen(project, stale) as user:
        await user.type("a")
        assert read_link_statuses(project) == {("1", "leave.99"): "unresolved"}
        await user.type("<down>", "a")
    assert read_link_statuses(project) == {("1", "leave.01"): "accepted"}


async def test_a_file_that_changed_on_disk_is_not_overwritten(project):
    async with run_links_screen(project, make_derived_link("1", "leave.01")) as user:
        path = project.root / layout.get_link_file_path(ENTRY)
        path.write_text(external_text := path.read_text() + "# a colleague's\n")
        await user.type("a")
        assert "NOT SAVED" in user.text
    assert path.read_text() == external_text
    assert "accepted" in next(path.parent.glob("*unsaved*")).read_text()
    assert "Your work is kept in" in user.app.exit_messages[0]


async def test_keys_work_in_tiny_terminal(project):
    async with run_links_screen(project, make_derived_link("1", "leave.01")) as user:
        await user.pilot.resize_terminal(20, 5)
        await user.type("tq", "zq", "a")
        await user.pilot.resize_terminal(80, 24)
    assert read_link_statuses(project) == {("1", "leave.01"): "accepted"}


def test_grouper_with_unsubmitted_pass_is_rejected(project):
    write_pass(project, ENTRY, "cy", "1", status="draft")
    with pytest.raises(WorkflowError, match="submit your own pass"):
        LinksScreen(project, ENTRY, "cy")


async def test_evidence_shows_sense_numbers_and_deduplicates_paths(project):
    paths = tuple(f"{key} > keep-15.2 (VerbNet)" for key in resolve_keys(project, ENTRY, "3 2"))
    async with run_links_screen(
        project, make_derived_link("2", "keep-15.2", "verbnet", evidence=paths)
    ) as user:
        assert "senses 2 3 > keep-15.2 (VerbNet)" in user.text


async def test_tree_lines_continue_beside_wrapped_frame_list(project):
    frames = [
        "Departing",
        "Quitting_a_place",
        "Abandonment",
        "Causation",
        "Giving",
        "Path_shape",
        "Left_to_do",
    ]
    async with run_links_screen(
        project, *(make_derived_link("1", name, "framenet") for name in frames)
    ) as user:
        await user.type("t")
        rows = [row for row in user.text.splitlines() if any(name in row for name in frames)]
        assert len(rows) == 2
        assert all(row.startswith("│  │  │") for row in rows)


async def test_deriving_links_matches_map_command(project):
    project.map([ENTRY])
    async with run_links_screen(project) as user:
        await user.type("m")
        await user.wait_for_text("The resources assert nothing new.")
