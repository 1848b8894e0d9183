"""Permanent ids: `validate --base`, a deleted final, and a final that contradicts its rulings."""

import shutil
import subprocess

import pytest

from lexgroup import FindingsError, WorkflowError, load
from lexgroup.hierarchy.changes import diff_hierarchies
from lexgroup.model import Example, Group, Retired, edits
from lexgroup.store.git import run_git
from lexgroup.tui.adjudication.screen import AdjudicationScreen
from tests.git_repository import commit_all
from tests.lexicons import (
    create_test_project,
    read_project_files,
    resolve_keys,
    write_final,
    write_pass,
)
from tests.tui.driving import run_screen

ENTRY, FINAL = "wander-v", "groupings/wander-v/final.toml"


@pytest.fixture
def project(tmp_path):
    """A project in a subdirectory of `tmp_path`, with no link resources."""
    pins = dict.fromkeys(("propbank", "verbnet", "framenet"), "none")
    return create_test_project(tmp_path / "project", **pins)


def list_errors(project, base, paths=()):
    findings = project.validate(paths, base=base).findings
    return [finding.code for finding in findings if finding.severity == "error"]


def list_codes(project):
    return [finding.code for finding in project.validate().findings]


def amend_entry(project, change, **options):
    document = project.open_final(ENTRY, "c")
    project.amend(document, change(document.value), "A trial.", "c", **options)


def adjudicate_entry(project):
    write_pass(project, ENTRY, "a", "1 3 4 | 2 | 5")
    write_pass(project, ENTRY, "b", "1 3 | 2 | 4 5")
    return project.adjudicate(ENTRY, "a", "4 is motion", "c")[0]


def test_deleted_entry_is_an_error_only_with_base(project, tmp_path, run):
    write_final(project, ENTRY, "1 2 | 3 4 5")
    commit_all(tmp_path)
    shutil.rmtree(project.root / "groupings" / ENTRY)
    assert run("validate").exit_code == 0
    result = run("validate", "--base", "HEAD")
    assert result.exit_code == 1
    assert "final.toml:1:1: error[vanished-id] wander-v.1 and wander-v.2" in result.stdout


@pytest.mark.parametrize(
    ("partition", "retired_ids", "expected"),
    [
        ("1 2 3 | 4 | 5", "9", []),
        ("1 2 | 3 4 | 5", "9", []),
        ("1 2 3 | 4 5", "9 3", []),
        ("1 2 3 | 4 5", "9", ["vanished-id"]),
        ("1 2 3 | 4 | 5", "", ["vanished-id"]),
        ("1 2 3 | 5 | 4", "9", ["reused-id"] * 2),
        ("3 4 | 1 2 | 5", "9", ["reused-id"] * 2),
    ],
)
def test_hand_edit_is_compared_with_base(project, partition, retired_ids, expected):
    write_final(project, ENTRY, "1 2 3 | 4 | 5", retired=[Retired(id="9")])
    base = commit_all(project.root)
    write_final(project, ENTRY, partition, retired=[Retired(id=i) for i in retired_ids.split()])
    assert list_errors(project, base) == list_errors(project, base, [FINAL]) == expected


def test_id_retired_at_base_cannot_return(project):
    write_final(project, ENTRY, "1 2 3 4 5", retired=[Retired(id="2")])
    base = commit_all(project.root)
    write_final(project, ENTRY, "1 2 3 4 | 5")
    assert list_errors(project, base) == ["reused-id"]


def test_group_without_senses_may_be_relabelled_but_not_renumbered(project):
    groups = write_final(project, ENTRY, "1 2 3 4 5").value.groups

    def write_labels(*labels):
        examples = (Example(text="It wanders."),)
        extra = [Group(id=f"x{i}", label=text, examples=examples) for i, text in enumerate(labels)]
        write_final(project, ENTRY, "1", groups=(*groups, *extra))

    write_labels("drift", "stray")
    base = commit_all(project.root)
    write_labels("drift off", "stray")
    assert list_errors(project, base) == []
    write_labels("stray", "drift")
    assert list_errors(project, base) == ["reused-id"] * 2


def test_amendment_with_overruled_id_and_migration_pass_all_checks(project):
    adjudicate_entry(project)
    base = commit_all(project.root)
    moved = resolve_keys(project, ENTRY, "3 4")
    amend_entry(project, lambda final: edits.new_group(final, moved, "roam"), keep_ids={"1": "1"})
    assert list_errors(project, base) == []
    project.migrate(wordnet="3.1")
    assert list_errors(project, base) == []
    assert "contradicted-ruling" not in list_codes(project)


def test_entry_added_only_on_base_branch_has_not_vanished(project):
    first_commit = commit_all(project.root)
    write_final(project, ENTRY, "1 2 3 4 5")
    commit_all(project.root)
    run_git(project.root, "checkout", "-b", "feature", first_commit)
    assert list_errors(project, "main") == []


@pytest.mark.parametrize("is_repository", [True, False])
@pytest.mark.parametrize("base", ["mian", "--all"])
def test_unresolvable_base_exits_2(project, run, is_repository, base):
    if is_repository:
        commit_all(project.root)
    result = run("validate", f"--base={base}")
    assert (result.exit_code, "Cannot resolve the base revision" in result.output) == (2, True)


@pytest.mark.parametrize("is_adjudicated", [True, False])
def test_deleted_final_stops_adjudication_until_restored(project, is_adjudicated):
    write_final(project, ENTRY, "5 | 2 | 1 3 4")
    if is_adjudicated:
        adjudicate_entry(project)
    commit_all(project.root)
    (project.root / FINAL).unlink()
    with pytest.raises(WorkflowError, match="git restore") as error:
        adjudicate_entry(project)
    subprocess.run(str(error.value).split("`")[1], shell=True, cwd=project.root, check=True)
    assert adjudicate_entry(project).group("1").senses == resolve_keys(project, ENTRY, "5")


def test_final_with_only_retired_ids_replaces_a_lost_one(project):
    adjudicate_entry(project)
    (project.root / FINAL).unlink()
    with pytest.raises(WorkflowError, match="explain stale-final"):
        adjudicate_entry(project)
    tables = "".join(f"[[retired]]\nid = {number}\n" for number in (1, 2, 3))
    (project.root / FINAL).write_text(f'entry = "{ENTRY}"\nwordnet = "3.0"\n{tables}')
    assert [group.id for group in adjudicate_entry(project).groups] == ["4", "5", "6"]
    assert list_errors(project, None) == []


def test_import_does_not_replace_a_deleted_final(project, tmp_path):
    adjudicate_entry(project)
    project.export("csv", tmp_path / "groups.csv")
    (project.root / FINAL).unlink()
    (project.root / "mappings/wander-v.toml").unlink(missing_ok=True)
    with pytest.raises(WorkflowError, match="is missing"):
        project.import_files("csv", tmp_path / "groups.csv", replace=True)


@pytest.mark.parametrize("wordnet", ["3.0", "3.1"])
def test_final_of_other_rulings_is_a_finding(project, wordnet):
    adjudicate_entry(project)
    assert list_codes(project) == []
    write_final(project, ENTRY, "1 3 | 2 | 4 5", round=1)
    project.migrate(wordnet=wordnet)
    assert "contradicted-ruling" in list_codes(project)


def test_save_rejects_a_new_error_and_tolerates_an_existing_one(project):
    document = write_final(project, ENTRY, "1 2 3 4 | 5 |", round=1)
    document = project.workspace.save(
        document, edits.update_group(document.value, "1", label="roam")
    )
    before = read_project_files(project)
    invalid = edits.move(document.value, resolve_keys(project, ENTRY, "5"), "1")
    with pytest.raises(FindingsError, match="Group 2 has no sense") as error:
        project.workspace.save_all([(document, invalid)])
    assert (len(error.value.findings), read_project_files(project)) == (1, before)


async def test_adjudication_screen_rewrites_a_contradicted_final_but_take_does_not(project):
    expected = adjudicate_entry(project).blocks()
    merged = write_final(project, ENTRY, "1 3 | 2 | 4 5", round=1).value
    final, notes = project.adjudicate(ENTRY, "a", "4 is motion", "c")
    assert (final, "differs from its rulings" in notes[-1]) == (merged, True)
    async with run_screen(
        AdjudicationScreen(project, project.adjudication(ENTRY, "c"), False)
    ) as ui:
        await ui.type("w", "y")
    assert set(project.workspace.get_entry_files(ENTRY).final.value.blocks()) == set(expected)
    assert list_codes(project) == []


def test_diff_of_builds_flags_renumbered_groups(project):
    write_final(project, ENTRY, "1 2 3 | 4 | 5")
    before = load(project.root)
    write_final(project, ENTRY, "1 2 3 | 5 | 4")
    changes = diff_hierarchies(before, load(project.root))
    assert [c.subject for c in changes if c.breaks_ids] == ["wander-v.2", "wander-v.3"]
