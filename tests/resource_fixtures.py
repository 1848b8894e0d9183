"""A pytest plugin that provides real resources in an isolated data directory."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from lexgroup.resources import DEFAULT_PINS, NONE, Resources
from lexgroup.resources.data_directory import DataDirectory
from lexgroup.resources.install import Installer
from tests.benchmarks.peers import copy_corpora

NEWEST_PINS = {**DEFAULT_PINS, "propbank": "3.4", "verbnet": "3.4", "semlink": "2"}
TEST_DATA_PATHS = {
    ("propbank", "3.4"): "propbank-3.4.zip",
    ("verbnet", "3.4"): "verbnet-3.4.zip",
    ("semlink", "2"): "semlink-2",
    ("wordnet", "1.7"): "wordnet-1.7",
    ("wordnet", "2.1"): "wordnet-2.1",
    ("wordnet", "oewn-2021"): "oewn-2021/verbs-lmf.zip",
}


@pytest.fixture(scope="session", autouse=True)
def isolated_data_directory(tmp_path_factory):
    """The tests' LEXGROUP_DATA, shared by all workers. It starts with the default indexes."""
    base = tmp_path_factory.getbasetemp()
    directory = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "lexgroup-data"
    user_directory = DataDirectory()
    with FileLock(directory.with_suffix(".lock")):
        if not directory.exists():
            _copy_default_indexes(directory)
    with pytest.MonkeyPatch.context() as patch:
        search_path = filter(None, [str(user_directory.nltk_data), os.environ.get("NLTK_DATA")])
        patch.setenv("NLTK_DATA", os.pathsep.join(search_path))
        # NLTK reads NLTK_DATA once, and test collection may already have imported it.
        if nltk_data := sys.modules.get("nltk.data"):
            patch.setattr(nltk_data, "path", [str(user_directory.nltk_data), *nltk_data.path])
        patch.setenv("LEXGROUP_DATA", str(directory))
        yield directory


def _copy_default_indexes(directory):
    resources = Resources()
    indexes = [resources.get(name).path for name, pin in DEFAULT_PINS.items() if pin != NONE]
    (directory / "index").mkdir(parents=True)
    for index in indexes:
        shutil.copy(index, directory / "index")


@pytest.fixture(scope="session")
def test_data():
    if not os.environ.get("LEXGROUP_TEST_DATA"):
        pytest.skip("LEXGROUP_TEST_DATA does not name the directory of real test data")
    return Path(os.environ["LEXGROUP_TEST_DATA"])


@pytest.fixture(scope="session")
def resources(isolated_data_directory):
    return Resources()


@pytest.fixture(scope="session")
def add_resource(isolated_data_directory, test_data):
    """A function that adds a version from the test data, once for all workers."""

    def add_version(name, version):
        with FileLock(isolated_data_directory / f"{name}-{version}.added"):
            if not DataDirectory().get_files_path(name, version).exists():
                Installer().add(name, version, test_data / TEST_DATA_PATHS[name, version])

    return add_version


@pytest.fixture(scope="session")
def newest_resources(add_resource):
    """PropBank 3.4, VerbNet 3.4 and SemLink 2, with the default WordNet and FrameNet."""
    for name in ("propbank", "verbnet", "semlink"):
        add_resource(name, NEWEST_PINS[name])
    return Resources(NEWEST_PINS)


@pytest.fixture(scope="session")
def add_wordnet(add_resource):
    """A function that adds and returns WordNet 1.7, 2.1 or oewn-2021, each with verbs only."""

    def add_version(version):
        add_resource("wordnet", version)
        return Resources().get_wordnet(version)

    return add_version


@pytest.fixture(scope="session")
def nltk_data(isolated_data_directory, tmp_path_factory):
    """A function that copies the named corpora to a directory on NLTK's search path.

    They are copies, since NLTK rejects symlinked or group-writable data.
    """
    import nltk.data

    root = tmp_path_factory.mktemp("nltk_data")
    nltk.data.path.insert(0, str(root))
    yield lambda *corpora: copy_corpora(root, corpora)
    nltk.data.path.remove(str(root))
