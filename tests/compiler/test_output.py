import os

import pytest

from lexgroup.compiler.output import replace_files
from lexgroup.util.errors import FileError

OLD, NEW = {"a": b"old a", "b": b"old b"}, {"a": b"new a", "b": b"new b"}


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def test_other_files_and_permissions_are_kept(tmp_path):
    replace_files(tmp_path, OLD | {"notes": b"mine"})
    (tmp_path / "a").chmod(0o640)
    replace_files(tmp_path, NEW)
    assert read_files(tmp_path) == NEW | {"notes": b"mine"}
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("before", [OLD, {}])
@pytest.mark.parametrize("failing", [1, 2])
@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_failure_at_any_step_rolls_back(tmp_path, monkeypatch, before, failing, step, error):
    replace_files(tmp_path, before)
    original, calls = getattr(os, step), []

    def raise_once(*arguments):
        calls.append(arguments)
        if len(calls) == failing:
            raise error
        original(*arguments)

    monkeypatch.setattr(os, step, raise_once)
    with pytest.raises(FileError if isinstance(error, OSError) else KeyboardInterrupt):
        replace_files(tmp_path, NEW)
    assert read_files(tmp_path) == before


def test_only_stale_staging_directories_are_removed(tmp_path):
    for name in ("killed", "running"):
        (tmp_path / f".lexgroup-compiling-{name}").mkdir()
    os.utime(tmp_path / ".lexgroup-compiling-killed", (0, 0))
    replace_files(tmp_path, NEW)
    assert sorted(os.listdir(tmp_path)) == [".lexgroup-compiling-running", "a", "b"]
