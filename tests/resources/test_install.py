"""Finding and adding copies, rebuilding indexes, and the `data` command."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import nltk.data
import pytest
from click.testing import CliRunner

from lexgroup.cli.main import cli
from lexgroup.resources import Resources
from lexgroup.resources.index import format_sqlite_uri
from lexgroup.resources.install import Installer
from lexgroup.resources.wordnet import WordNet
from lexgroup.util.errors import FileError, ResourceError
from tests.resources.miniature import CALL_KEYS, build_wordnet_files, create_zip, write_files


def run_data_command(*arguments):
    return CliRunner().invoke(cli, ["data", *map(str, arguments)])


@pytest.fixture
def index(empty_data_directory, tmp_path):
    """The index of an added WordNet whose source directory was deleted."""
    source = write_files(tmp_path / "mine", build_wordnet_files())
    Installer().add("wordnet", "3.0", source)
    shutil.rmtree(source)
    return empty_data_directory / "index/wordnet-3.0.sqlite"


@pytest.mark.parametrize("form", ["folder", "zip", "symlink", "group-writable", "WNSEARCHDIR"])
def test_a_copy_on_the_machine_is_used(empty_data_directory, server, tmp_path, monkeypatch, form):
    corpora, files = tmp_path / "nltk/corpora", build_wordnet_files(prefix="wordnet/")
    if form == "zip":
        write_files(corpora, {"wordnet.zip": create_zip(files)})
    elif form == "symlink":
        corpora.mkdir(parents=True)
        (corpora / "wordnet").symlink_to(write_files(tmp_path / "far", files) / "wordnet")
        (corpora / "wordnet/loop").symlink_to(corpora / "wordnet")
    elif form == "WNSEARCHDIR":
        monkeypatch.setenv(form, str(write_files(tmp_path / "dict", build_wordnet_files())))
    else:
        for path in write_files(corpora, files).rglob("*"):
            path.chmod(0o777 if form == "group-writable" else 0o755)
    assert Resources().get_if_local("wordnet").get_sense_keys("call-v") == CALL_KEYS
    assert server.requests == []


def test_directory_appended_to_nltk_data_path_is_searched(empty_data_directory, tmp_path):
    write_files(tmp_path / "extra/corpora", build_wordnet_files(prefix="wordnet/"))
    nltk.data.path.append(str(tmp_path / "extra"))
    assert Resources().get_if_local("wordnet").get_sense_keys("call-v") == CALL_KEYS


def test_search_for_a_missing_resource_imports_nltk_once(empty_data_directory, tmp_path):
    script = (
        "import sys; from lexgroup.resources import Resources\n"
        "index = Resources({'wordnet': 'oewn'}).get_if_local('wordnet')\n"
        "print(index is not None, 'nltk' in sys.modules)"
    )
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, text=True) == "False True\n"
    assert subprocess.check_output(command, text=True) == "False False\n"
    files = build_wordnet_files("2021", "wordnet2021/")
    files = {name: text.replace("WordNet", "Open English Wordnet") for name, text in files.items()}
    write_files(tmp_path / "nltk/corpora", files)
    assert subprocess.check_output(command, text=True) == "True False\n"


def test_other_version_is_never_substituted(empty_data_directory, tmp_path, monkeypatch):
    newer = write_files(tmp_path / "dict", build_wordnet_files("3.1"))
    monkeypatch.setenv("WNSEARCHDIR", str(newer))
    with pytest.raises(ResourceError, match=r"WordNet 3\.0 is not installed"):
        Resources().get("wordnet")
    with pytest.raises(FileError, match=r"this is WordNet 3\.1, not 3\.0"):
        Installer().add("wordnet", "3.0", newer)
    assert Resources({"wordnet": "3.1"}).wordnet.get_sense_keys("call-v") == CALL_KEYS


def test_a_broken_copy_is_named_or_replaced_by_a_download(empty_data_directory, server, tmp_path):
    write_files(tmp_path / "nltk/corpora", {"wordnet.zip": "half a zip"})
    with pytest.raises(FileError, match=r"wordnet\.zip: damaged zip.*data add wordnet 3\.0"):
        Resources().get("wordnet")
    server.serve_corpus("wordnet", build_wordnet_files(prefix="wordnet/"))
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS


@pytest.mark.parametrize("damage", ["empty", "garbage", "cut", "outdated", "deleted"])
def test_invalid_index_is_rebuilt(index, damage):
    if damage == "outdated":
        with closing(sqlite3.connect(index)) as db:
            db.execute("PRAGMA user_version = 1")
    elif damage == "deleted":
        index.unlink()
    else:
        index.write_bytes(
            {"empty": b"", "garbage": b"x" * 9999}.get(damage, index.read_bytes()[:5000])
        )
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS


@pytest.mark.parametrize(("difference", "is_rebuilt"), [(-1, True), (1, False)])
def test_only_an_older_reader_revision_is_rebuilt(index, difference, is_rebuilt):
    with closing(sqlite3.connect(index)) as db:
        db.execute(f"PRAGMA application_id = {WordNet.READER_REVISION + difference}")
    content = index.read_bytes()
    assert WordNet.is_current(index) != is_rebuilt
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS
    assert (index.read_bytes() != content) == is_rebuilt


@pytest.mark.parametrize(
    ("path", "expected"),
    [(r"\\server\share\a b", "file:////server/share/a%20b"), (r"C:\a#b", "file:///C:/a%23b")],
)
def test_sqlite_uri_of_a_windows_path_has_no_authority(path, expected):
    assert format_sqlite_uri(PureWindowsPath(path)) == expected


def test_data_directory_with_double_slash_and_uri_characters(
    empty_data_directory, tmp_path, monkeypatch
):
    monkeypatch.setenv("LEXGROUP_DATA", f"/{tmp_path}/é #?%41")
    Installer().add("wordnet", "3.0", write_files(tmp_path / "mine", build_wordnet_files()))
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS


def test_windows_device_names_are_not_written(empty_data_directory, tmp_path):
    frame = '<frameset><predicate lemma="con"><roleset id="con.01"/></predicate></frameset>'
    write_files(
        tmp_path, {"a.zip": create_zip({"aux/frames/con.xml": frame, "aux/cone.xml": "<a/>"})}
    )
    Installer().add("propbank", "9", tmp_path / "a.zip")
    assert sorted(path.name for path in (empty_data_directory / "files/propbank-9").rglob("*")) == [
        *("aux_", "con_.xml", "cone.xml", "frames")
    ]
    (empty_data_directory / "index/propbank-9.sqlite").unlink()
    assert Resources({"propbank": "9"}).propbank.list_target_ids() == ("con.01",)


def test_corruption_detected_by_a_query_triggers_rebuild(index):
    sound, wordnet = index.read_bytes(), Resources().wordnet
    with index.open("r+b") as stream:
        stream.seek(4096)
        stream.write(b"\xff" * (len(sound) - 4096))
    assert wordnet.get_sense_keys("call-v") == CALL_KEYS
    assert index.read_bytes() == sound


def test_invalid_utf8_in_index_triggers_rebuild(index):
    index.write_bytes(index.read_bytes().replace(b"summon", b"\xff" * 6))
    assert Resources().wordnet.senses("call-v")[0].definition == "summon"


def test_corrupt_index_without_source_reports_install_command(index, empty_data_directory):
    shutil.rmtree(empty_data_directory / "files")
    index.write_bytes(index.read_bytes().replace(b"summon", b"\xff" * 6))
    wordnet = Resources().wordnet
    for _ in range(2):
        with pytest.raises(ResourceError, match="data add wordnet"):
            wordnet.senses("call-v")


def test_a_failed_add_keeps_the_old_version(index, tmp_path):
    broken = write_files(
        tmp_path / "broken", build_wordnet_files() | {"data.verb": "\n00000100 32 v"}
    )
    result = run_data_command("add", "wordnet", "3.0", broken)
    assert result.exit_code == 2
    assert "data.verb:2: this is not a synset" in result.stderr
    index.unlink()
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS


def test_adding_again_replaces(index, tmp_path):
    files = {name: text.replace("summon", "fetch") for name, text in build_wordnet_files().items()}
    archive = write_files(tmp_path, {"new.zip": create_zip(files)}) / "new.zip"
    assert run_data_command("add", "WordNet", "3", archive).stdout == "WordNet 3.0 is installed.\n"
    assert Resources().wordnet.senses("call-v")[0].definition == "fetch"


def test_every_file_that_was_read_is_kept_to_rebuild_from(empty_data_directory, tmp_path):
    files = {"a.xml": '<VNCLASS ID="a-1"/>', "B.XML": '<VNCLASS ID="b-2"/>'}
    Installer().add("verbnet", "9", write_files(tmp_path / "mine", files))
    (empty_data_directory / "index/verbnet-9.sqlite").unlink()
    assert Resources({"verbnet": "9"}).verbnet.list_target_ids() == ("a-1", "b-2")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["install", "wordent"], "Did you mean wordnet?"),
        (["install", "wordnet", "1.6"], "lexgroup data add wordnet 1.6 PATH"),
        (["add", "wordnet", "../x", "."], "cannot be a version"),
        (["add", "propbank", "none", "."], "cannot be a version"),
        (["add", "wordnet", "9", "nowhere"], "nowhere: cannot read"),
        (["add", "wordnet", "9", "."], "no WordNet here"),
        (["add", "semcor", "9", "."], "no SemCor here"),
    ],
)
def test_invalid_arguments_produce_one_line_errors(empty_data_directory, words, message):
    result = run_data_command(*words)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr


def test_unwritable_data_directory_error_names_the_setting(empty_data_directory):
    empty_data_directory.write_text("a file")
    assert "Set LEXGROUP_DATA" in run_data_command("install").stderr


def test_list_shows_status_without_fetching(index, server, tmp_path):
    write_files(tmp_path / "nltk/corpora/wordnet31", build_wordnet_files("3.1"))
    listed = json.loads(run_data_command("list", "wordnet", "--format", "json").stdout)["resources"]
    assert [(row["version"], row["status"]) for row in listed] == [
        ("3.0", "installed"),
        ("3.1", "found"),
        ("oewn-2021", "available"),
        ("oewn-2024", "available"),
        ("oewn-2025", "available"),
    ]
    assert server.requests == []


def test_list_shows_defects(newest_resources):
    assert "check.xml:304: malformed XML" in run_data_command("list").stdout


def test_credits_list_all_pinned_resources():
    credits = Resources({"wordnet": "2021", "semcor": "none"}).list_credits()
    assert [credit.name for credit in credits] == ["wordnet", "propbank", "verbnet", "framenet"]
    assert credits[0].credit.startswith("Open English Wordnet 2021, by")
    assert credits[0].license.startswith("CC BY 4.0")


def test_threads_share_one_index():
    resources = Resources()
    with ThreadPoolExecutor(8) as pool:
        result = set(
            pool.map(
                lambda _: (resources.wordnet, resources.wordnet.get_sense_keys("call-v")),
                range(2000),
            )
        )
    assert len(result) == 1


def test_lookup_imports_no_slow_modules():
    script = """
import sys
from lexgroup.resources import Resources, TITLES
resources = Resources({"verbnet": "absent"})
resources.wordnet.senses("call-v"), [resources.get_if_local(name) for name in TITLES]
print(*{"nltk", "lxml", "filelock", "rich", "urllib.request", "platformdirs"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"
