"""Saving and loading keep every field and every comment."""

import tomllib
import types
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexgroup.model import Config, Final, LinkFile, Model, Pass, Rulings, edits
from lexgroup.store.reader import parse_model
from lexgroup.store.writer import render_toml
from tests.lexicons import resolve_keys
from tests.validation import valid_project
from tests.validation.valid_project import PASS_A, A, read_file, write_file

TEXT = st.text(max_size=8) | st.text("\"'\\#:\n\r\t []=\x7fé", max_size=8)
WORD = st.from_regex(r"[a-z0-9][a-z0-9.]{0,3}-v", fullmatch=True)


def build_strategy(kind, limits=()):
    """Return a strategy for any value of the type `kind`, so that new model fields are covered."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return build_strategy(arguments[0], arguments[1:])
    if origin is Literal:
        return st.sampled_from(arguments)
    if origin in (Union, types.UnionType):
        return st.one_of(*map(build_strategy, arguments))
    if origin is tuple:
        return st.lists(build_strategy(arguments[0]), max_size=2).map(tuple)
    if origin is dict:
        names = WORD if arguments[0] is not str else WORD | st.sampled_from(["", "é b", "senses"])
        return st.dictionaries(names, build_strategy(arguments[1]), max_size=2)
    if issubclass(kind, Model):
        fields = {
            name: build_strategy(f.annotation, f.metadata) for name, f in kind.model_fields.items()
        }
        required = {n: fields.pop(n) for n, f in kind.model_fields.items() if f.is_required()}
        fields.pop("format", None)
        return st.fixed_dictionaries(required, optional=fields).map(lambda given: kind(**given))
    simple = {int: st.integers(1, 99), float: st.floats(0, 1), bool: st.booleans()}
    return {**simple, str: WORD if limits else TEXT, type(None): st.none()}[kind]


@pytest.mark.parametrize("model", [Pass, Rulings, Final, LinkFile, Config])
@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_every_field_round_trips_with_comments_anywhere(model, data):
    value = data.draw(build_strategy(model))
    text = render_toml(value)
    assert parse_model(text, model, "file") == value
    lines, comments = text.split("\n"), []
    for number in data.draw(st.sets(st.integers(0, len(lines) - 1), max_size=5)):
        comment = f"# c{number}; {data.draw(st.sampled_from(['', '#: x', '[a]', chr(34)]))}".strip()
        candidate_lines = lines.copy()
        candidate_lines[number] += data.draw(st.sampled_from(["  ", "\n"])) + comment
        # Inside a string of several lines, it would be no comment.
        if tomllib.loads("\n".join(candidate_lines)) == tomllib.loads(text):
            lines = candidate_lines
            comments.append(comment)
    saved = render_toml(value, old=("\n".join(lines), value))
    assert parse_model(saved, model, "file") == value
    assert [saved.count(comment) for comment in comments] == [1] * len(comments)
    assert render_toml(value, old=(saved, value)) == saved


@pytest.fixture(scope="module")
def commented_pass(tmp_path_factory):
    """A pass with a comment on every sense, above every group, and at both ends."""
    project = valid_project.create_unadjudicated_project(tmp_path_factory.mktemp("comments"))
    project.fmt()
    lines = [
        f"{line}  # on {line.split()[0]}" if "%" in line else line
        for line in read_file(project, A).splitlines()
    ]
    text = "\n".join(["# top", *lines, "# bottom"])
    for name in "12":
        text = text.replace(
            f'[[group]]\nid = "{name}"', f'# group {name}\n[[group]]\nid = "{name}"'
        )
    return project, text


@settings(max_examples=40)
@given(st.data())
def test_comments_follow_their_senses_through_any_edits(commented_pass, data):
    project, text = commented_pass
    write_file(project, A, text)
    document = project.workspace.read(A, Pass)
    for _ in range(data.draw(st.integers(1, 4))):
        value = document.value
        senses = data.draw(st.lists(st.sampled_from(value.senses()), min_size=1, unique=True))
        choices = [edits.new_group(value, senses), edits.unplace(value, senses)]
        for group in value.groups:
            choices += [edits.move(value, senses, group.id), edits.delete_group(value, group.id)]
            choices += [edits.merge(value, value.groups[0].id, [group.id])]
            choices += [edits.reorder(value, group.id, 1)]
        edited = data.draw(st.sampled_from(choices))
        document = project.workspace.canonicalize_document(document, edited)
    lines = document.text.splitlines()
    for key in document.value.senses():
        (line,) = (line for line in lines if f'# on "{key}"' in line)
        assert line.startswith(f'  "{key}",  #: ')
    assert (lines[0], lines[-1]) == ("# top", "# bottom")
    assert (document.text.count("# group 1"), document.text.count("# group 2")) == (1, 1)


def test_a_comment_moves_with_its_group(commented_pass):
    project, text = commented_pass
    write_file(project, A, text)
    document = project.workspace.read(A, Pass)
    saved = project.workspace.save(document, edits.reorder(document.value, "1", 1))
    assert '# group 1\n[[group]]\nid = "1"' in saved.text
    assert saved.text.index("# group 2") < saved.text.index("# group 1")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_hints_are_regenerated_and_a_schema_line_is_not_one(project, ending):
    text = "#:schema pass.json\n" + PASS_A.replace("[1, 5, 8]", "[\n1,  #: stale\n5, 8]")
    write_file(project, A, text.replace("\n", ending))
    project.fmt()
    assert read_file(project, A).startswith("#:schema pass.json\nformat = 1\n")
    assert '"leave%2:38:01::",  #: 1 go forth, go away\n' in read_file(project, A)


def test_output_is_independent_of_sense_order(project):
    write_file(project, A, PASS_A)
    document = project.workspace.read(A, Pass)
    texts = {
        project.workspace.canonicalize_document(
            document,
            edits.update_group(document.value, "1", senses=resolve_keys(project, "leave-v", order)),
        ).text
        for order in ("1 5 8 leave_out#1", "leave_out#1 8 1 5")
    }
    assert len(texts) == 1
