import tempfile

import pytest


@pytest.fixture(autouse=True)
def isolated_temp_directory(monkeypatch, tmp_path_factory):
    """Redirect the temporary directory, where an import without changes writes its report."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("reports")))
