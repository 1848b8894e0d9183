"""Copies as their publishers distribute them, and the defects that the readers report."""

import pytest

from lexgroup.resources import Resources
from lexgroup.resources.install import Installer
from lexgroup.util.errors import FileError
from tests.resources.miniature import CALL_KEYS, build_wordnet_files, create_tar, write_files


def add_copy(tmp_path, name, version, files):
    Installer().add(name, version, write_files(tmp_path / "source", files))
    return Resources({name: version}).get(name)


@pytest.mark.parametrize(
    ("name", "compression", "prefix"),
    [
        ("a.tar.gz", "gz", "WordNet-3.0/dict/"),
        ("A.TGZ", "gz", "./"),
        ("a.tar.xz", "xz", "./dict/"),
        ("a.tar.bz2", "bz2", ""),
        ("a.tar", "", "dict/"),
    ],
)
def test_tar_archive_is_read_and_kept_for_rebuilds(
    empty_data_directory, tmp_path, name, compression, prefix
):
    exceptions = {f"{prefix}verb.exc": "clept call", f"{prefix}dbfiles/verb.exc": "x call"}
    write_files(
        tmp_path, {name: create_tar(build_wordnet_files(prefix=prefix) | exceptions, compression)}
    )
    Installer().add("wordnet", "3.0", tmp_path / name)
    (empty_data_directory / "index/wordnet-3.0.sqlite").unlink()
    assert Resources().wordnet.get_sense_keys("call-v") == CALL_KEYS
    assert Resources().wordnet.get_irregular_forms("call") == ("clept",)


@pytest.mark.parametrize("compression", ["gz", "xz", "bz2"])
@pytest.mark.parametrize("length", [0, 100, -4])
def test_truncated_tar_archive_is_rejected(empty_data_directory, tmp_path, compression, length):
    name = f"a.tar.{compression}"
    write_files(tmp_path, {name: create_tar(build_wordnet_files(), compression)[:length]})
    with pytest.raises(FileError, match=f"{name}: cannot unpack the tar archive"):
        Installer().add("wordnet", "3.0", tmp_path / name)


@pytest.mark.parametrize(
    ("notice_year", "version", "is_accepted"),
    [
        (2023, "oewn-2023", True),
        (2023, "oewn-2024", True),
        (2023, "oewn-2022", False),
        (2023, "3.1", False),
        (2021, "oewn-2024", False),
    ],
)
def test_oewn_notice_of_2023_covers_later_editions(
    empty_data_directory, tmp_path, notice_year, version, is_accepted
):
    files = {
        name: text.replace("WordNet 3.0", f"Open English Wordnet {notice_year}")
        for name, text in build_wordnet_files().items()
    }
    if is_accepted:
        assert add_copy(tmp_path, "wordnet", version, files).get_sense_keys("call-v") == CALL_KEYS
    else:
        with pytest.raises(FileError, match=f"oewn-{notice_year}, not {version}"):
            add_copy(tmp_path, "wordnet", version, files)


@pytest.mark.parametrize(
    ("name", "old", "new", "location", "message"),
    [
        ("data.verb", "summon", "sum\0mon", ("data.verb", 4), "U+0000"),
        ("data.verb", "41 v 02 call 1", "32 v 02 call 0", ("data.verb", 4), "data.verb:2 is kept"),
        ("data.verb", "summon\n", "s\n00000200 32 v 01 x 0 000 | y", ("data.verb", 5), "again"),
        ("index.verb", "label v", "libel v", ("data.verb", 3), "has no sense number"),
        ("index.verb", "label v", "libel v", ("index.verb", 3), "matches no word"),
        ("cntlist.rev", " 5", " five", ("cntlist.rev", 1), "no tag count"),
        ("verb.exc", " call", "", ("verb.exc", 1), "no base form"),
    ],
)
def test_database_defects_have_file_and_line(
    empty_data_directory, tmp_path, name, old, new, location, message
):
    files = build_wordnet_files() | {"cntlist.rev": "call%2:32:00:: 2 5", "verb.exc": "clept call"}
    wordnet = add_copy(tmp_path, "wordnet", "3.0", files | {name: files[name].replace(old, new)})
    assert [d[:2] for d in wordnet.list_defects() if message in d.message] == [location]
    assert "\0" not in wordnet.senses("call_up-v")[0].definition


def test_propbank_3_1_alias_links_are_read(empty_data_directory, tmp_path):
    frame = """<frameset><predicate lemma="give"><roleset id="give.01"><aliases>
    <alias framenet="Giving Supply" pos="v" verbnet="13.1-1 13.3">give</alias>
    <alias framenet="Giving" pos="n" verbnet="">gift</alias>
    <alias framenet="-" pos="n" verbnet="-">giving</alias></aliases>
    <roles><role n="0"><vnrole vncls="13.1-1" vntheta="agent"/></role></roles>
    </roleset></predicate></frameset>"""
    propbank = add_copy(tmp_path, "propbank", "3.1", {"give.xml": frame})
    assert sorted(propbank.get_assertions("give.01")) == [
        ("framenet", "Giving", "", ()),
        ("framenet", "Supply", "", ()),
        ("verbnet", "13.1-1", "", (("Arg0", "agent"),)),
        ("verbnet", "13.3", "", ()),
    ]


def test_semlink_defects_have_file_and_line(empty_data_directory, tmp_path):
    files = {
        "pb-vn2.json": '{\n"give.01": {"13.1": {}},\n"take.01": {"10.5": 1}}',
        "vn-fn2.json": '{\n"give": ["Giving"]}',
    }
    locations = {defect[:2] for defect in add_copy(tmp_path, "semlink", "2", files).list_defects()}
    assert {("pb-vn2.json", 3), ("vn-fn2.json", 2)} <= locations
