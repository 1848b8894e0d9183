import os

import pytest

from lexgroup.util.errors import FileError
from lexgroup.util.files import write_atomically


def test_directory_or_pipe_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkfifo(pipe := tmp_path / "pipe")
    for path in (pipe, tmp_path, tmp_path.relative_to(tmp_path)):
        with pytest.raises(FileError, match="Name a file"):
            write_atomically(path, b"text")
    assert pipe.is_fifo()
