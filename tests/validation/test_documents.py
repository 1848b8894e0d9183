"""Downgraded errors, and the findings that the editor and the compiler request."""

import pytest

from lexgroup import validation
from lexgroup.model import Group, edits
from lexgroup.model.grouping import MigratedSense
from lexgroup.project import Project
from lexgroup.store.document import Document
from tests.lexicons import resolve_keys, write_final, write_pass
from tests.validation.valid_project import (
    CONFIG,
    LINK_FILE,
    A,
    B,
    append_text,
    list_finding_codes,
    replace_text,
    write_file,
)


def check_changed_document(project, document, **changes):
    unsaved = Document(document.path, document.value.replace(**changes))
    return [(f.code, f.severity) for f in validation.check_document(project.workspace, unsaved)]


def test_a_draft_may_be_unfinished_but_a_submitted_pass_may_not(project):
    draft = project.open_pass("develop", "a")
    groups = (Group(id="1"),)
    assert check_changed_document(project, draft, groups=groups) == []
    assert check_changed_document(project, draft, groups=groups, status="submitted") == [
        (code, "error")
        for code in ("missing-sense", "empty-group", "unlabelled-group", "no-criterion")
    ]


def test_unsaved_finding_has_key_path_and_no_line(project):
    saved = project.workspace.get_entry_files("leave-v").round.read_pass("a")
    unlabelled = edits.update_group(saved.value, "2", label="")
    (finding,) = validation.check_document(project.workspace, Document(saved.path, unlabelled))
    assert (finding.key_path, finding.line, finding.excerpt) == (("group", 1, "label"), 0, "")
    assert str(finding) == f"{A}: unlabelled-group: Group 2 has no label."


def test_incomplete_imported_final_gets_only_warnings(project):
    final = write_final(project, "bare-v", "1 2 3")
    one, two, three = resolve_keys(project, "bare-v", "1 2 3")
    groups = (
        Group(id="1", label="uncover", senses=(one,)),
        Group(id="2", senses=(two,)),
        Group(id="3", label="bare it all", origin={"n": "3"}),
    )
    assert check_changed_document(project, final, groups=groups, ungrouped=(three,)) == [
        ("ungrouped-sense", "warning"),
        ("unlabelled-group", "warning"),
    ]


def test_a_group_that_a_migration_emptied_is_a_warning(project):
    final = write_final(project, "bare-v", "1 2 3 |")
    assert check_changed_document(project, final) == [("empty-group", "error")]
    lost = (MigratedSense(wordnet="2.1", sense="bare%2:99:00::", group="2"),)
    assert check_changed_document(project, final, lost=lost) == [("empty-group", "warning")]


def test_phrases_and_satellites_belong_to_their_entries(project):
    write_pass(project, "call-v", "a", "1 call_off#1", status="draft")
    write_pass(project, "bare-a", "a", "1 2 3", status="draft")
    assert list_finding_codes(project) == []


def test_a_project_may_define_kinds(project):
    replace_text(project, A, "entailment", "Register")
    append_text(project, CONFIG, '[criteria.register]\nfamily = "semantic"')
    assert list_finding_codes(project) == []


def test_roster_applies_only_to_open_rounds(project):
    append_text(project, CONFIG, 'roster.ana = "Ana"')
    write_pass(project, "bare-v", "anna", "1 2 3")
    (finding,) = Project(project.root).validate().findings
    assert finding.message == "anna is not on the roster. Did you mean ana?"


def test_a_release_reads_no_pass(project):
    write_file(project, A, "broken")
    assert (
        validation.check_release(project.workspace, project.workspace.get_entry_files("leave-v"))
        == []
    )
    write_file(project, LINK_FILE, "broken")
    assert [
        f.code
        for f in validation.check_release(
            project.workspace, project.workspace.get_entry_files("leave-v")
        )
    ] == ["syntax"]


def test_an_accepted_link_with_a_note_need_not_list_the_lemma(project):
    replace_text(
        project, LINK_FILE, '"Departing"', '"Motion"\nstatus = "accepted"\nnote = "A gap."'
    )
    assert list_finding_codes(project) == []


def test_a_rejected_link_may_be_stale(project):
    replace_text(project, LINK_FILE, '"leave.01"', '"leave.99"\nstatus = "rejected"')
    assert list_finding_codes(project) == []


def test_findings_error_lists_every_error_with_its_line(project):
    replace_text(project, B, '"go away"', '""')
    replace_text(project, B, "entailment", "mood")
    findings = validation.check_document(
        project.workspace, project.workspace.get_entry_files("leave-v").round.read_pass("b")
    )
    with pytest.raises(validation.FindingsError) as caught:
        validation.require_no_errors(findings, "Not submitted.")
    assert str(caught.value).splitlines() == [
        "Not submitted.",
        f"  {B}:11:22: unknown-kind: There is no kind of criterion called mood.",
        f"  {B}:9:9: unlabelled-group: Group 1 has no label.",
    ]


def test_warning_limit_hides_no_error(project):
    final = write_final(project, "bare-v", "1 2 3")
    duplicates = [Group(id=f"x{n}", label="same", origin={"n": "1"}) for n in range(500)]
    findings = check_changed_document(
        project, final, groups=(*final.value.groups, *duplicates, Group(id="last", label="z"))
    )
    assert len(findings) == 201
    assert findings[-1] == ("empty-group", "error")
