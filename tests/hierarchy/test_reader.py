import json
import subprocess
import sys
from typing import get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexgroup
from lexgroup.hierarchy.records import Entry
from lexgroup.hierarchy.xml_format import escape_invalid_xml_characters
from tests.hierarchy.builds import BUILD, make_sense_key, replace_first_group, write_build

TEXT = st.lists(
    st.sampled_from([*'\x00\x1b\t\r\n "\\&<\x85\u2028\ufffe\ud800é語', "]]>", '{"key":"k"', "a"]),
    max_size=4,
).map("".join)


def build_strategy(hint):
    if hint in (str, int):
        return TEXT if hint is str else st.integers(1, 99)
    if hint is float:
        return st.floats(0, 1)
    if type(None) in get_args(hint):
        return st.none() | build_strategy(get_args(hint)[0])
    if get_origin(hint) is tuple:
        return st.lists(build_strategy(get_args(hint)[0]), max_size=2).map(tuple)
    if get_args(hint):
        return st.sampled_from(get_args(hint))
    return st.tuples(*map(build_strategy, hint.__annotations__.values())).map(hint._make)


@settings(max_examples=40)
@given(build_strategy(Entry))
def test_all_fields_round_trip_in_both_formats(tmp_path_factory, entry):
    build = escape_invalid_xml_characters(
        BUILD._replace(entries=(entry._replace(id="any-v"), *BUILD.entries))
    )
    directory = write_build(tmp_path_factory.mktemp("build"), build)
    plain = directory / "plain.json"
    plain.write_text(json.dumps(json.loads((directory / "hierarchy.json").read_bytes())))
    for path in directory.iterdir():
        assert lexgroup.load(path).entries == build.entries
        assert lexgroup.load(path) == lexgroup.Hierarchy(build)


def test_edited_file_is_reparsed(tmp_path):
    path = write_build(tmp_path) / "hierarchy.json"
    path.write_bytes(
        path.read_bytes().replace(make_sense_key(2).encode(), make_sense_key(9).encode())
    )
    h = lexgroup.load(tmp_path)
    assert (h.group_of(make_sense_key(2)), h.group_of(make_sense_key(9)).id) == (None, "call-v.1")


def test_integral_floats_are_read_as_integers(tmp_path):
    path = write_build(tmp_path) / "hierarchy.json"
    path.write_bytes(path.read_bytes().replace(b'"number":1,', b'"number":1.0,'))
    assert lexgroup.load(path)["call"].senses[0].name == "call#1"


def test_recompiling_does_not_affect_a_loaded_build(tmp_path):
    h = lexgroup.load(write_build(tmp_path))
    write_build(tmp_path, replace_first_group(label="a longer label"))
    assert h.group_of(make_sense_key(1)).label == "name"
    assert lexgroup.load(tmp_path).group_of(make_sense_key(1)).label == "a longer label"


@pytest.mark.parametrize("name", ["hierarchy.json", "hierarchy.xml"])
class TestEitherFile:
    def test_alone_with_a_bom_and_crlf(self, tmp_path, name):
        content = (write_build(tmp_path / "build") / name).read_bytes()
        (tmp_path / name).write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
        assert lexgroup.load(tmp_path) == lexgroup.Hierarchy(BUILD)

    def test_truncated_file_is_rejected(self, tmp_path, name):
        path = write_build(tmp_path) / name
        content = path.read_bytes()
        for length in range(0, len(content) - 1, 37):
            path.write_bytes(content[:length])
            with pytest.raises(lexgroup.FileError, match=name):
                lexgroup.load(path)

    def test_newer_format(self, tmp_path, name):
        path = write_build(tmp_path) / name
        newer = path.read_text().replace('"format":1', '"format":2')
        path.write_text(newer.replace('format="1"', 'format="2"'))
        with pytest.raises(lexgroup.FileError, match=r"format 2, which is newer.*Upgrade"):
            lexgroup.load(path)


@pytest.mark.parametrize(
    "content", [b"[]", b"{}", b"<a/>", b"\x89PNG", b"[" * 100_000, b"9" * 9999]
)
def test_unrelated_file_is_rejected(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(lexgroup.FileError, match="other:1"):
        lexgroup.load(tmp_path / "other")


def test_missing_build_is_an_error(tmp_path):
    with pytest.raises(lexgroup.FileError, match="`lexgroup compile` makes one"):
        lexgroup.load(tmp_path / "build")


def test_lookup_imports_no_slow_modules(tmp_path):
    script = f"""
import sys, lexgroup
assert [name for name in sys.modules if name.startswith("lexgroup.")] == []
print(lexgroup.load({str(write_build(tmp_path))!r}).group_of({make_sense_key(1)!r}))
print([name for name in ("pydantic", "lxml", "sqlite3", "networkx") if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "<Group call-v.1 'name': call#1, call#2>\n[]\n", done.stderr


def test_all_public_names_are_exported():
    assert [getattr(lexgroup, name).__name__ for name in lexgroup.__all__] == lexgroup.__all__
    assert not hasattr(lexgroup, "nothing")
