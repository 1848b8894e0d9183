"""Miniature corpora, in a data directory of their own."""

import pytest

from lexgroup.resources.data_directory import DataDirectory

NLTK_FILES = {
    "brown/ca01": "\n\t``/`` Banks/nns hold/vb gold/nn ''/'' ,/, he/pps said/vbd ./.\n\n"
    "\tShe/pps lost/vbd her/pp$ hold/nn ./.\n\tWho/wps shook/vbd it/ppo ?/. ?/.\n",
    "reuters/training/1": "ACME &lt;ACM> MEETS\n  Acme said it held\n  talks today.\n"
    "      Nothing came of them.\n",
    "abc/rural.txt": "Rain\nThe café is holding a sale.\n",
    "state_union/1945-Truman.txt": "We hold these views.\n",
}


@pytest.fixture
def corpus_library(isolated_data_directory, tmp_path, monkeypatch):
    """A data directory with the shared resource indexes and miniature default corpora."""
    monkeypatch.setenv("LEXGROUP_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("LEXGROUP_SOURCES", "none")
    directory = DataDirectory()
    for name, text in NLTK_FILES.items():
        path = directory.get_corpus_path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    (directory.path / "index").symlink_to(isolated_data_directory / "index")
    return directory
