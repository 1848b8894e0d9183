"""Downloads, the fall-back between sources, and interruptions."""

import os
import signal
import subprocess
import sys
import time

import nltk.data
import pytest
from click.testing import CliRunner

from lexgroup.cli.main import cli
from lexgroup.resources import Resources, choose_pins, get_text_corpus, temp_directory
from lexgroup.resources.catalog import find_release
from lexgroup.util.errors import ResourceError
from tests.resources.miniature import CALL_KEYS, build_wordnet_files, create_zip, mock_micromamba

WORDNET = build_wordnet_files(prefix="wordnet/")
# No machine has this version among its system's data, which a second process would find.
INSTALL = [sys.executable, "-m", "lexgroup", "data", "install", "wordnet", "oewn"]
OPEN_WORDNET = {
    name: text.replace("WordNet 3.0", "Open English Wordnet 2021")
    for name, text in build_wordnet_files(prefix="wordnet2021/").items()
}


def list_stored_files(directory):
    files = (path for path in directory.rglob("*") if path.is_file() and path.suffix != ".lock")
    files = (path for path in files if path.parent.name != "nltk_path")
    return sorted(path.relative_to(directory).as_posix() for path in files)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_first_use_downloads_once_from_nltk(empty_data_directory, server):
    server.serve_corpus("wordnet", WORDNET)
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS
    assert server.requests == ["/index.xml", "/wordnet.zip"]
    assert list_stored_files(empty_data_directory) == [
        "index/wordnet-3.0.sqlite",
        *(f"nltk_data/corpora/{n}" for n in WORDNET),
    ]


@pytest.mark.parametrize("fault", ["checksum", "truncated", "404", "malformed XML", "be reached"])
def test_a_failed_download_leaves_nothing_and_falls_back_to_conda(
    empty_data_directory, server, tmp_path, fault
):
    server.serve_corpus("wordnet", WORDNET, checksum="00" if fault == "checksum" else None)
    server.truncate_archives = fault == "truncated"
    if fault == "404":
        server.files.clear()
    elif fault == "malformed XML":
        server.files["/index.xml"] = b"<html><p>Sign in to the wifi</html>"
    elif fault == "be reached":
        server.stop()
    with pytest.raises(ResourceError, match=f"nltk: .*{fault}"):
        Resources().get("wordnet")
    assert list_stored_files(empty_data_directory) == []

    mock_micromamba(tmp_path, WORDNET)
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS


@pytest.mark.parametrize(
    ("package", "expected"), [("", "not found in index"), ('<package id="wordnet"/>', "url")]
)
def test_index_without_a_usable_package_is_reported(
    empty_data_directory, server, package, expected
):
    server.files["/index.xml"] = f"<nltk_data><packages>{package}</packages></nltk_data>".encode()
    with pytest.raises(ResourceError, match=f"nltk: NLTK cannot use the index: .*{expected}"):
        Resources().get("wordnet")
    assert nltk.data.path == [os.environ["NLTK_DATA"]]


def test_conda_runs_once_and_only_what_is_needed_is_kept(empty_data_directory, tmp_path):
    expected = WORDNET | OPEN_WORDNET | {"brown/ca01": "The/at", "framenet_v17/frame/A.xml": "<a/>"}
    unused = {"framenet_v17/lu/lu1.xml": "<a/>", "movie_reviews/README": ""}
    runs = mock_micromamba(tmp_path, expected | unused)
    assert Resources().wordnet.version == "3.0"
    assert Resources().get_wordnet("2021").version == "oewn-2021"
    assert (get_text_corpus("brown") / "ca01").read_text() == "The/at"
    assert len(runs.read_text().splitlines()) == 1
    assert list_stored_files(empty_data_directory / "nltk_data/corpora") == sorted(expected)
    wait_until(lambda: not os.listdir(empty_data_directory / "scratch/conda"))


def test_only_data_install_waits_for_condas_files_to_be_deleted(
    empty_data_directory, tmp_path, monkeypatch
):
    gate = tmp_path / "gate"
    stalled = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)"
    monkeypatch.setenv("LEXGROUP_SOURCES", "conda")
    monkeypatch.setattr(temp_directory, "_CLEANUP_SCRIPT", stalled)
    mock_micromamba(tmp_path, OPEN_WORDNET)
    try:
        assert Resources().get_wordnet("oewn").get_sense_keys("call-v") == CALL_KEYS
        assert list_stored_files(empty_data_directory / "scratch")
        assert CliRunner().invoke(cli, INSTALL[3:]).exit_code == 0
        assert list_stored_files(empty_data_directory / "scratch") == []
    finally:
        gate.touch()


def test_a_failing_conda_is_quoted(empty_data_directory, tmp_path):
    mock_micromamba(tmp_path, WORDNET, extra_code="sys.exit('no space left')")
    with pytest.raises(ResourceError, match="micromamba failed: no space left"):
        Resources().get("wordnet")
    wait_until(lambda: not os.listdir(empty_data_directory / "scratch/conda"))
    assert list_stored_files(empty_data_directory) == []


def test_sources_can_be_ordered_and_limited(empty_data_directory, server, tmp_path, monkeypatch):
    server.serve_corpus("wordnet", WORDNET)
    monkeypatch.setenv("LEXGROUP_SOURCES", "none")
    with pytest.raises(ResourceError, match=r"(?s)LEXGROUP_SOURCES.*micromamba.*wordnet-base"):
        Resources().get("wordnet")
    monkeypatch.setenv("LEXGROUP_SOURCES", "pypi")
    with pytest.raises(ResourceError, match="names “pypi”"):
        Resources().get("wordnet")
    monkeypatch.setenv("LEXGROUP_SOURCES", " Conda, nltk")
    mock_micromamba(tmp_path, WORDNET)
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS
    assert server.requests == []


def test_init_pins_the_newest_that_it_can_get(empty_data_directory, server, test_data):
    server.serve_corpus("wordnet", WORDNET)
    semlink = find_release("semlink", "2")
    files = {
        f"semlink-abc/{'instances' if path.suffix == '.json' else 'other_resources'}/{path.name}": (
            path.read_bytes()
        )
        for path in (test_data / "semlink-2").iterdir()
    }
    files["semlink-abc/tools/big.json"] = ""
    server.files[f"/{semlink.repository}/archive/{semlink.commit}.zip"] = create_zip(files)
    assert choose_pins({"framenet": "None"}) == {
        "wordnet": "3.0",
        **dict.fromkeys(["semcor", "propbank", "verbnet", "framenet"], "none"),
        "semlink": "2",
        "omw": "none",
    }
    assert len(list_stored_files(empty_data_directory / "files/semlink-2")) == 4
    with pytest.raises(ResourceError, match=r"PropBank 3\.4 is not installed"):
        choose_pins({"propbank": "3.4"})


def test_get_if_local_never_downloads(empty_data_directory, server):
    server.serve_corpus("wordnet", WORDNET)
    assert Resources().get_if_local("wordnet") is None
    assert server.requests == []


@pytest.mark.parametrize("name", ["../../../x", "wordnet/../../../x", "..\\..\\x", "C:/x", "{}/x"])
def test_archive_path_traversal_is_rejected(empty_data_directory, server, tmp_path, name):
    server.serve_corpus("wordnet", WORDNET | {name.format(tmp_path): "out"})
    with pytest.raises(ResourceError, match="outside the output directory"):
        Resources().get("wordnet")
    assert list_stored_files(tmp_path) == []


def test_two_installs_at_once_share_one_download(empty_data_directory, server):
    server.serve_corpus("wordnet2021", OPEN_WORDNET)
    server.delay = 0.3
    processes = [subprocess.Popen(INSTALL, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert server.requests == ["/index.xml", "/wordnet2021.zip"]


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_install_leaves_nothing(empty_data_directory, tmp_path, signal_number):
    runs = mock_micromamba(tmp_path, OPEN_WORDNET, extra_code="time.sleep(60)")

    def reset_signal_handlers():
        """Restore the default handlers: under nohup, the child would inherit SIG_IGN."""
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    process = subprocess.Popen(
        INSTALL, start_new_session=True, stderr=subprocess.DEVNULL, preexec_fn=reset_signal_handlers
    )
    wait_until(runs.exists)
    assert list_stored_files(empty_data_directory / "scratch")
    os.killpg(process.pid, signal_number)
    process.wait()
    wait_until(lambda: not os.listdir(empty_data_directory / "scratch/conda"))
    assert list_stored_files(empty_data_directory) == []

    mock_micromamba(tmp_path, OPEN_WORDNET)
    assert Resources().get_wordnet("oewn").get_sense_keys("call-v") == CALL_KEYS
