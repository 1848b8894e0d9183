"""Parsing of hand-written and malformed files."""

import re
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgroup.model import Config, Final, LinkFile, Pass
from lexgroup.store.document import MAX_FILE_BYTES
from lexgroup.store.reader import parse_model
from lexgroup.util.errors import FileError, LexgroupError, ResourceError, WorkflowError
from tests.lexicons import read_project_files
from tests.validation import valid_project
from tests.validation.valid_project import LINK, LINK_FILE, LINKS, PASS_A, A, write_file

PASS_WITH_NOTE = PASS_A.replace("senses = [1,", 'note = """\nTwo\nlines"""\nsenses = [1,')


def write_and_parse(project, path, model, text):
    write_file(project, path, text)
    return project.workspace.read(path, model).value


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format", "\ufeffformat"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        (" = ", "\u00a0=\u3000"),
        ("format = 1\n", ""),
        ('"leave-v"', '" Leave.V"'),
        ('"leave-v"', '"leave"'),
        ('"3.0"', "3.0"),
        ('"3.0"', "3"),
        ('"a"', '"A "'),
        ('"submitted"', '" Submitted"'),
        ("status", "STATUS"),
        ("label", '" Label "'),
        ("[[group]]", "[[Group]]"),
        ('[[group]]\nid = "1"', '[[ GROUP ]]\nid = "1"'),
        ('id = "2"', "id = 2"),
        ('["2"]', "2"),
        ("argument-class", "Argument Class"),
        ("argument-class", "argument_class"),
        ("1, 5, 8", '"1", "WN5", "leave.v#8"'),
        ("1, 5, 8", '" LEAVE%2:38:01:: ", "wn 5", "Leave #8"'),
        ("1, 5, 8", '"leave%2:38:01", "leave %2:38:00::", "#8"'),
    ],
)
def test_hand_written_pass_equals_canonical_pass(project, old, new):
    assert old in PASS_WITH_NOTE
    clean = write_and_parse(project, A, Pass, PASS_WITH_NOTE)
    assert write_and_parse(project, A, Pass, PASS_WITH_NOTE.replace(old, new)) == clean


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("leave.01", "Leave.01 "),
        ("Departing", "DEPARTING"),
        ("propbank", "PropBank"),
        ('group = "1"', 'group = "leave-v.1"'),
        ('group = "1"', 'group = "Leave.v.1"'),
        ('group = "1"', "group = 1"),
    ],
)
def test_hand_written_link_equals_canonical_link(project, old, new):
    clean = write_and_parse(project, LINK_FILE, LinkFile, LINKS)
    assert write_and_parse(project, LINK_FILE, LinkFile, LINKS.replace(old, new)) == clean


def test_group_id_prefix_is_stripped_only_for_own_entry(project):
    text = LINKS.replace("leave-v", "pull_one's_weight-v").replace(
        '"1"', '"pull_one\'s_weight-v.1"'
    )
    assert write_and_parse(project, LINK_FILE, LinkFile, text).links[0].group == "1"
    text = LINKS.replace('"1"', '"call-v.1"')
    assert write_and_parse(project, LINK_FILE, LinkFile, text).links[0].group == "call-v.1"


def test_label_is_not_normalized(project):
    label = " 離れる\u00a0يغادر [[Group]] # 👨‍🔬 "
    assert (
        write_and_parse(project, A, Pass, PASS_A.replace("go away", label)).groups[0].label == label
    )


def test_unquoted_number_is_accepted_only_if_unambiguous():
    text = valid_project.HEADER + LINK.format(1, "verbnet", "X")
    assert parse_model(text.replace('"X"', "13.1"), LinkFile, "m").links[0].target == "13.1"
    with pytest.raises(FileError, match=r'm:8:10: .* 13\.10 as the number 13\.1\. Write "13\.10"'):
        parse_model(text.replace('"X"', "13.10"), LinkFile, "m")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: the file is empty"),
        (PASS_A.replace('"go away"', "“go away”"), "9:9: .*straight quotes"),
        (PASS_A + 'status = "draft"', "18:1: `status` belongs at the top"),
        (PASS_A + 'Label = "again"', "18:1: `Label` is given twice"),
        (PASS_A + '"[key]" = 1', "18:1: unknown key"),
        (PASS_A.replace("format = 1", "format = 7\nwordnets = []"), "1:10: .*Upgrade"),
        (PASS_A + "note = 1e99999999999999999999", "out of range"),
        (PASS_A + "note = 0000-01-01", "out of range"),
        (PASS_A + "note = [" + "1," * 200_001 + "]", "18:.*limit of 200,000"),
    ],
    ids=range(9),
)
def test_parse_error_names_the_cause(text, message):
    with pytest.raises(FileError, match=message):
        parse_model(text, Pass, "a.toml")


def test_keys_that_differ_only_in_case_are_rejected():
    with pytest.raises(FileError, match="given twice"):
        parse_model('[team.roster]\nana = "Ana Li"\nAna = "Ana Pérez"', Config, "lexgroup.toml")


def test_non_utf8_and_oversized_files_are_rejected(project):
    with pytest.raises(FileError, match=r"a\.toml:9: .*UTF-8"):
        write_and_parse(project, A, Pass, PASS_A.replace("go away", "café").encode("latin-1"))
    with pytest.raises(FileError, match="limit of 8,000,000 bytes"):
        write_and_parse(project, A, Pass, b"#" * (MAX_FILE_BYTES + 1))


def test_deep_nesting_is_rejected_without_stack_overflow():
    script = r"""
from lexgroup.util.errors import FileError
from lexgroup.model import Pass
from lexgroup.store.reader import parse_model
for unit in ("[", "{a=", "[}", "{]", '[x"', "['\n", '[\f"', "a.", '"a".'):
    for start in ("a=", "[", ""):
        try:
            parse_model(start + unit * 100_000 + "a=1", Pass, "a.toml")
        except FileError as error:
            print(error.reason)
"""
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (process.returncode, len(process.stdout.splitlines())) == (0, 27)
    assert process.stdout.startswith("it is nested deeper than the limit of 32")


def test_brackets_in_text_are_not_nesting():
    text = PASS_A + f"note = '''{'[{.' * 999}'''' # {'[' * 999}\nexamples = [\"\\\"{'[' * 999}\"]"
    assert parse_model(text, Pass, "a.toml").groups[1].note.endswith(".'")


TOML_FRAGMENTS = st.sampled_from(
    [
        *"[]{}.,=#\"'\n\r\\ \x00\x1bé\u2028%-",
        *('"""', "'''", "[[group]]", "[[Link]]", "[team]", "true", "1979-05-27", "-1", "1.10"),
        *("nan", '""', "[]", "{}", "[[]]", "{a=1}", "label", "entry", "value", "key_line", "0"),
    ]
)


@pytest.fixture(scope="module")
def fuzz_project(tmp_path_factory):
    project = valid_project.create_adjudicated_project(tmp_path_factory.mktemp("fuzz"))
    valid_project.append_text(
        project, valid_project.CONFIG, 'roster.a = "A"\nassignments.leave-v.groupers = ["a"]\n'
    )
    return project, {
        project.root / path: data.decode() for path, data in read_project_files(project).items()
    }


@settings(max_examples=150)
@given(st.data())
def test_fuzzed_file_raises_no_unexpected_exception(fuzz_project, data):
    project, texts = fuzz_project
    path = data.draw(st.sampled_from(sorted(texts)))
    tokens = re.findall(r'"[^"\n]*"|\w+|.|\n', texts[path])
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(tokens) - 1))
        tokens[start] = data.draw(TOML_FRAGMENTS | st.sampled_from(tokens))
    path.write_bytes("".join(tokens).encode())
    try:
        for finding in project.validate(user="a").findings:
            assert finding.line >= 1
            assert str(finding).startswith(finding.path)
        with suppress(LexgroupError):
            project.fmt(check=True, user="a")
    except (ResourceError, WorkflowError):
        assert path.name == valid_project.CONFIG  # A pin, or the roster, now names something else.
    finally:
        path.write_bytes(texts[path].encode())


def test_fully_qualified_group_ids_are_normalized(project):
    text = valid_project.HEADER + (
        '[[group]]\nid = "X1"\nsenses = "1, 2"\n'
        'criteria = [{ kind = "domain", value = "travel", separates = ["X2"] }]\n'
        '[[group]]\nid = "X2"\nsenses = [3]\n'
        '[[retired]]\nid = "X3"\nsuccessors = ["X1"]\n'
    )
    path = "groupings/leave-v/final.toml"
    clean = write_and_parse(project, path, Final, text.replace("X", "").replace('"1, 2"', "[1, 2]"))
    assert write_and_parse(project, path, Final, text.replace("X", "leave-v.")) == clean


def test_config_accepts_alias_and_locates_misplaced_key():
    assert parse_model('[lexicon]\nLicence = "CC0"', Config, "c").lexicon.license == "CC0"
    with pytest.raises(FileError, match=r"c:1:1: `wordnet` belongs under `\[resources\]`"):
        parse_model('wordnet = "3.1"', Config, "c")
