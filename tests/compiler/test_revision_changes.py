"""`diff --base`, and the annotations of `validate --base`."""

import json
import shutil

import pytest
from click.testing import CliRunner

from lexgroup.cli.main import cli
from lexgroup.project import Project
from tests.git_repository import commit_all
from tests.lexicons import write_final, write_pass


@pytest.fixture
def project(project, monkeypatch):
    """A project whose first commit has a final of bare-v, with no user name set, as in CI."""
    monkeypatch.setattr("lexgroup.store.identity._iter_default_names", lambda _: ())
    monkeypatch.delenv("LEXGROUP_USER", raising=False)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    monkeypatch.chdir(project.root)
    write_final(project, "bare-v", "1 3 | 2")
    commit_all(project.root)
    return project


def run_command(*arguments):
    return CliRunner().invoke(cli, [*arguments, "--base", "main"])


def replace_text(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_markdown_lists_uncommitted_and_untracked_changes(project):
    unchanged = run_command("diff")
    assert (unchanged.exit_code, "No changes." in unchanged.stdout) == (0, True)
    write_final(project, "bare-v", "1 | 2 3")
    write_final(project, "saw-v", "1")
    replace_text(project.root / "groupings/saw-v/final.toml", "final label", "<b>@all</b> [x](y)")
    result = run_command("diff")
    assert result.exit_code == 1
    assert "| sense-moved | 1 |" in result.stdout
    assert "moved from bare-v.1 to bare-v.2." in result.stdout
    assert "### saw-v" in result.stdout
    assert "`“<b>@all</b>` \\[x\\](y) 1”" in result.stdout
    changes = json.loads(run_command("diff", "--format", "json").stdout)["changes"]
    assert [change["kind"] for change in changes] == ["sense-moved", "entry-added", "group-added"]
    assert "saw-v.1" in run_command("diff", "--format", "html").stdout


def test_changed_pin_and_deleted_entry_are_reported(project):
    shutil.rmtree(project.root / "groupings/bare-v")
    replace_text(project.root / "lexgroup.toml", '"1.7"', '"none"')
    kinds = [change.kind for change in Project(project.root).diff_base("main").changes]
    assert kinds == ["resource-changed", "entry-removed", "id-vanished", "id-vanished"]


@pytest.mark.parametrize("submitted_names", [["ben"], ["ben", "cy"]])
def test_summary_shows_no_pass_and_no_final_that_a_grouper_must_not_see(project, submitted_names):
    write_final(project, "bare-v", "1 | 2 3")
    write_pass(project, "bare-v", "ana", "1 2 3", status="draft")
    for name in submitted_names:
        write_pass(project, "bare-v", name, "1 2 | 3")
        write_pass(project, "saw-v", name, "1")
    report = project.diff_base("main")
    assert (report.changes, report.hidden, report.in_progress) == ((), ("bare-v",), ("saw-v",))
    output = run_command("diff").output
    assert "bare-v" in output
    assert not any(text in output for text in ("label", "reason", "moved"))
    assert project.diff_base("main", "ben").changes


def test_invalid_files_on_either_side_are_named_and_not_compared(project):
    paths = (project.root / "groupings/bare-v/final.toml", project.root / "lexgroup.toml")
    contents = [path.read_bytes() for path in paths]
    paths[0].write_text("[[")
    report = project.diff_base("main")
    assert (report.changes, report.invalid) == ((), ("bare-v",))
    paths[1].write_text("[[")
    commit_all(project.root)
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    report = project.diff_base("main")
    assert (report.changes, report.invalid, report.invalid_at_base) == ((), (), ("bare-v",))


def test_project_in_a_subdirectory_that_the_base_lacks(project):
    directory = project.root / "lexicon"
    shutil.copytree(project.root / "groupings", directory / "groupings")
    shutil.copy(project.root / "lexgroup.toml", directory)
    assert Project(directory).diff_base("main").changes[0].message == "bare-v is new."
    commit_all(project.root)
    write_final(Project(directory), "bare-v", "1 | 2 3")
    assert [c.kind for c in Project(directory).diff_base("main").changes] == ["sense-moved"]


def test_only_changed_files_are_annotated_but_every_error_counts(project):
    write_final(project, "saw-v", "1 | 1")
    commit_all(project.root)
    write_final(project, "bare-v", "1 3 | 2 3")
    lines = run_command("validate", "--format", "github").stdout.splitlines()
    assert {line.startswith("::error") for line in lines if "bare-v" in line} == {True}
    assert {line.startswith("::") for line in lines if "saw-v" in line} == {False}
    write_final(project, "bare-v", "1 3 | 2")
    result = run_command("validate", "--format", "github")
    assert (result.exit_code, "::error" in result.stdout) == (1, False)
