import os

import pytest

from tests.validation.valid_project import (
    CONFIG,
    LINK_FILE,
    PASS_A,
    A,
    list_finding_codes,
    remove_file,
    write_file,
)

SECRET = 'password = "hunter2" oops'


@pytest.mark.parametrize(
    ("path", "reported", "offered"),
    [
        ("groupings/develop/a.toml", "groupings/develop", "develop-v"),
        ("groupings/Call.V/a.toml", "groupings/Call.V", "call-v"),
        ("groupings/call up-v/a.toml", "groupings/call up-v", "call_up-v"),
        ("groupings/call-v/Final.toml", None, "final.toml"),
        ("groupings/call-v/A.toml", None, "a.toml"),
        ("groupings/call-v/a.TOML", None, "a.toml"),
        ("groupings/call-v/a.toml.txt", None, "a.toml"),
        ("groupings/call-v/a (1).toml", None, ""),
        ("groupings/call-v/Round 2/a.toml", "groupings/call-v/Round 2", "round-2"),
        ("groupings/call-v/round-1/a.toml", "groupings/call-v/round-1", ""),
        ("groupings/call-v/round-2/final.toml", None, "../final.toml"),
        ("groupings/call-v.toml", None, ""),
        ("mappings/develop.toml", None, "develop-v.toml"),
        ("mappings/develop-v/links.toml", "mappings/develop-v", ""),
        ("mapping/develop-v.toml", "mapping", "mappings"),
    ],
)
def test_misnamed_file_is_an_error(project, path, reported, offered):
    write_file(project, path, PASS_A)
    (finding,) = project.validate().findings
    assert (finding.code, finding.path) == ("misnamed-file", reported or path)
    assert finding.message.endswith(f"Did you mean {offered}?" if offered else "location.")


def test_notes_and_hidden_files_are_allowed(project):
    for path in ("groupings/README.md", "mappings/.gitkeep", "groupings/leave-v/.DS_Store"):
        write_file(project, path, "")
    write_file(project, "map/notes.txt", "")
    assert list_finding_codes(project) == []


@pytest.mark.parametrize("path", [A, LINK_FILE, CONFIG])
def test_file_symlink_is_not_followed(project, run, tmp_path, path):
    (tmp_path / "secret").write_text(SECRET)
    remove_file(project, path)
    (project.root / path).symlink_to(tmp_path / "secret")
    for arguments in (["validate"], ["validate", path], ["validate", "--fix"], ["fmt"]):
        result = run(*arguments)
        assert result.exit_code
        assert "symbolic link" in result.output
        assert "hunter2" not in result.output
    assert (tmp_path / "secret").read_text() == SECRET


@pytest.mark.parametrize(
    "directory", ["groupings", "mappings", "groupings/call-v", "groupings/leave-v/round-2"]
)
def test_directory_symlink_is_not_followed(project, run, tmp_path, directory):
    outside = tmp_path / "outside"
    (outside / "hunter2-v").mkdir(parents=True)
    for name in ("final.toml", "a.toml", "leave-v.toml", "hunter2.txt"):
        (outside / name).write_text(SECRET)
    if (project.root / directory).exists():
        (project.root / directory).rename(tmp_path / "moved")
    (project.root / directory).symlink_to(outside)
    assert [(f.code, f.path) for f in project.validate().findings] == [("unreadable", directory)]
    assert "hunter2" not in run("validate").output + run("fmt").output


def test_fifo_does_not_block(project):
    remove_file(project, A)
    os.mkfifo(project.root / A)
    os.mkfifo(project.root / "hierarchy.json")
    assert list_finding_codes(project, ".", "hierarchy.json") == ["unreadable", "unreadable"]
