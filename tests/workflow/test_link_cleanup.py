"""Held-back links, bulk acceptance, role editing, "no target fits" and draft criteria."""

import json

import pytest

from lexgroup.links import refresh_links, transfer_links
from lexgroup.model import Criterion, Final, Group, Link, LinkFile, RoleRow, edits
from lexgroup.model.group_ids import amend_final
from lexgroup.model.links import NoTarget
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.util.errors import NotFoundError, WorkflowError
from lexgroup.workflow.draft_criteria import iter_syntax_frames, list_draft_criteria
from lexgroup.workflow.links import map_entries
from tests.lexicons import list_validation_errors, read_project_files, write_final, write_pass

ENTRY = "leave-v"


@pytest.fixture
def final(project):
    write_final(project, ENTRY, "1 5 | 2 9 14 | 3 4 6 7 8 | 10 11 12 13")
    return project.links(ENTRY).final


def make_link(group, target, source, resource="propbank", **fields):
    return Link(group=group, resource=resource, target=target, source=source, **fields)


def write_links(project, *links):
    link_file = LinkFile(entry=ENTRY, wordnet="3.0", links=links)
    project.workspace.save(Document(layout.get_link_file_path(ENTRY), link_file), link_file)


def read_links(project):
    return {(link.group, link.target): link for link in project.links(ENTRY).mapping.links}


def list_accepted(project):
    return [key for key, link in read_links(project).items() if link.status == "accepted"]


def map_with_predictions(project, *predictions):
    map_entries(project.workspace, [ENTRY], None, lambda final: predictions)


def compile_framesets(project, run):
    summary = json.loads(run("compile", "--format", "json").stdout)
    (entry,) = json.loads((project.root / "build" / "hierarchy.json").read_bytes())["entries"]
    return {frameset["id"]: frameset for frameset in entry["framesets"]}, summary


def test_contradicted_roleset_is_compiled_only_after_acceptance(project, final, run):
    map_with_predictions(project, make_link("1", "leave.01", "suggested", confidence=0.9))
    links = read_links(project)
    assert links["1", "leave.01"].is_live
    assert links["4", "leave.02"].is_held_back
    assert all(link.is_live for link in links.values() if link.resource == "verbnet")
    assert "leave.02  [derived, unreviewed, held back]" in run("links", "leave").stdout
    framesets, summary = compile_framesets(project, run)
    assert list(framesets) == ["leave.01"]
    assert (summary["frameset_members"], summary["unreviewed_members"]) == (1, 1)

    project.review_links(ENTRY, [("4", "leave.02", "accepted")])
    framesets, summary = compile_framesets(project, run)
    assert framesets["leave.02"]["reviewed"] == ["leave-v.4"]
    assert not framesets["leave.01"].get("reviewed")
    assert (summary["frameset_members"], summary["unreviewed_members"]) == (2, 1)
    assert "1 of 2 frameset members" in run("compile").stderr


def test_link_stays_held_back_until_a_model_selects_it(project, final):
    resources = project.workspace.resources
    held = refresh_links(None, final, resources, [])
    unrated = refresh_links(held, final, resources)
    prediction = make_link("4", "leave.02", "suggested", confidence=0.8)
    rated = refresh_links(held, final, resources, [prediction])
    for link_file, expected in ((unrated, False), (rated, True)):
        links = {(link.group, link.target): link for link in link_file.links}
        assert links["4", "leave.02"].is_live is expected


@pytest.fixture
def imported_links(project, final):
    write_links(
        project,
        make_link("1", "leave.01", "imported"),
        make_link("1", "leave.02", "imported"),
        make_link("1", "leave.99", "imported", status="unresolved"),
        make_link("2", "leave.01", "imported", status="rejected"),
        make_link("3", "leave.01", "derived", contradicted=True),
        make_link("4", "leave.02", "derived"),
    )


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"source": "imported"}, [("1", "leave.01"), ("1", "leave.02")]),
        ({"source": "derived"}, [("4", "leave.02")]),
        ({"agrees_with": ["derived"]}, [("1", "leave.01")]),
        ({"agrees_with": ["suggested"]}, [("1", "leave.02"), ("4", "leave.02")]),
        ({"min_confidence": 0.9}, [("4", "leave.02")]),
        ({"min_confidence": 0.9, "source": "imported"}, []),
    ],
)
def test_bulk_acceptance_selects_matching_links(
    project, imported_links, monkeypatch, conditions, expected
):
    predictions = [
        make_link("1", "leave.02", "suggested", confidence=0.6),
        make_link("4", "leave.02", "suggested", confidence=0.9),
    ]
    monkeypatch.setattr(type(project), "suggest_links", lambda self, final: predictions)
    result = project.accept_links(user="cy", **conditions)
    assert list_accepted(project) == expected
    assert all(read_links(project)[key].reviewer == "cy" for key in expected)
    assert result.remaining == 5 - len(expected)


def test_bulk_dry_run_reports_links_and_writes_nothing(project, imported_links, run):
    before = read_project_files(project)
    command = "links", "--accept-all", "--source", "imported", "--dry-run"
    assert "Would accept 2 links in 1 entry, leaving 3 to review." in run(*command).stdout
    report = json.loads(run(*command, "--format", "json").stdout)
    assert [link["target"] for link in report["accepted"]] == ["leave.01", "leave.02"]
    assert read_project_files(project) == before


@pytest.mark.parametrize("arguments", [["--accept-all"], ["leave", "--source", "imported"], []])
def test_incomplete_bulk_options_are_refused(project, imported_links, run, arguments):
    assert run("links", *arguments).exit_code != 0
    assert list_accepted(project) == []


def test_bulk_acceptance_skips_a_hidden_final(project, imported_links):
    write_pass(project, ENTRY, "ann", "1 2", status="draft")
    result = project.accept_links(source="imported", user="ann")
    assert (result.accepted, result.hidden) == ({}, (ENTRY,))


def test_no_target_rejects_links_and_survives_map_until_a_link_is_accepted(project, final, run):
    write_links(project, make_link("4", "leave.01", "imported"))
    result = run("links", "leave", "--no-target", "4", "pb", "--as", "cy")
    assert "PropBank no target fits  [by cy]" in result.stdout
    map_with_predictions(project, make_link("4", "leave.02", "suggested", confidence=0.9))
    links = read_links(project)
    assert links["4", "leave.01"].status == "rejected"
    assert ("4", "leave.02") not in links
    assert list_validation_errors(project) == []
    project.review_links(ENTRY, [("4", "leave.02", "accepted")])
    assert project.links(ENTRY).mapping.no_targets == ()


def test_no_target_follows_a_merged_group_unless_it_has_a_live_link(final):
    groups = final.groups
    merged = Group(id="9", senses=groups[0].senses + groups[1].senses)
    amended = amend_final(final, final.replace(groups=(merged, *groups[2:])), "cy", "Merged.", {})
    link_file = LinkFile(
        entry=ENTRY,
        wordnet="3.0",
        links=[make_link("2", "leave.01", "imported")],
        no_targets=[NoTarget(group="1", resource=name) for name in ("propbank", "framenet")],
    )
    (record,) = transfer_links(link_file, amended).no_targets
    assert record.key == (amended.groups[0].id, "framenet")


def test_edited_roles_are_normalized_and_survive_map(project, final):
    map_with_predictions(project, make_link("4", "leave.02", "suggested", confidence=0.9))
    derived_roles = read_links(project)["4", "leave.02"].roles
    project.set_link_roles(ENTRY, "4", "leave.02", "arg0 = theme = -\n\nArg1 = - = -", "cy")
    map_with_predictions(project)
    link = read_links(project)["4", "leave.02"]
    assert link.roles == (RoleRow(propbank="Arg0", verbnet="Theme"), RoleRow(propbank="Arg1"))
    assert (link.status, link.reviewer) == ("accepted", "cy")
    project.set_link_roles(ENTRY, "4", "leave.02", "")
    assert read_links(project)["4", "leave.02"].roles == derived_roles


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [("Arg0 = Agent", WorkflowError, "needs 3 roles"), ("Arg9 = - = -", NotFoundError, "Arg0")],
)
def test_invalid_role_rows_are_refused(project, final, rows, error, message):
    with pytest.raises(error, match=message):
        project.set_link_roles(ENTRY, "4", "leave.02", rows)
    assert read_links(project) == {}


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Syntax Is:  NP1[agent] STIR  NP2", ["NP1[agent] STIR NP2"]),
        ("Rare.\nSyntax is:\nNP1 STIR\nNP1 STIR PP\nNote: NP1 moves", ["NP1 STIR", "NP1 STIR PP"]),
        ("SYNTAX IS : NP1 STIR Note: literary\nNP2 is absent", ["NP1 STIR"]),
        ("Syntax Is:\nNote: unknown", []),
        ("Syntax Is:\nNote: rare\nNP1 STIR NP2[a\nliquid]", ["NP1 STIR NP2[a liquid]"]),
        ("The syntax is unusual.", []),
    ],
)
def test_syntax_frames_are_extracted_from_a_note(note, expected):
    assert list(iter_syntax_frames(note)) == expected


def test_drafts_fall_back_to_the_entry_note_and_omit_existing_criteria():
    groups = [Group(id="1", note="Syntax Is: NP1 STIR NP2"), Group(id="2")]
    final = Final(entry="stir-v", wordnet="3.0", note="Syntax Is: NP1 STIR", groups=groups)
    drafts = [(group, criterion.value) for group, criterion in list_draft_criteria(final)]
    assert drafts == [("1", "NP1 STIR NP2"), ("2", "NP1 STIR")]
    criterion = Criterion(kind="subcategorization", value="np1 stir")
    edited = edits.update_group(final, "2", criteria=[criterion])
    assert [group for group, _ in list_draft_criteria(edited)] == ["1"]
