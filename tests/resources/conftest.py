"""Fixtures for an environment with no resources, whose only sources are loopback mocks."""

import nltk.data
import pytest

from lexgroup.resources import data_directory, download
from tests.resources.miniature import Server


@pytest.fixture
def server():
    server = Server()
    yield server
    server.stop()


@pytest.fixture
def empty_data_directory(tmp_path, monkeypatch, server):
    """An empty data directory, with the search path and sources isolated."""
    settings = {
        "LEXGROUP_DATA": tmp_path / "data",
        "LEXGROUP_SOURCES": "nltk,github,conda",
        "LEXGROUP_NLTK_URL": f"{server.url}/index.xml",
        "LEXGROUP_GITHUB_URL": server.url,
        "NLTK_DATA": tmp_path / "nltk",
        "HOME": tmp_path / "home",
        "PATH": tmp_path / "bin",
        "WNSEARCHDIR": "",
        "WNHOME": "",
        "no_proxy": "*",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr(data_directory, "_SYSTEM_WORDNETS", ())
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk")])
    monkeypatch.setattr(download, "_BACKOFF_SECONDS", (0.001, 0.002, 0.004))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "data"
