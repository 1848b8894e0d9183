"""Files that commit 7446ad1 wrote must open with nothing lost. Expected values are its own."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import lexgroup
from lexgroup.cli.main import cli
from lexgroup.corpus.trial.operations import list_gold_instances
from lexgroup.model import edits
from lexgroup.tui.keymap import read_keymap
from tests.lexicons import format_partition, read_project_files

RELEASED_DIRECTORY = Path(__file__).parent / "data" / "format-1"


@pytest.fixture(scope="module", autouse=True)
def miniature_resources(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXGROUP_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("LEXGROUP_SOURCES", "none")
        for name in ("wordnet", "propbank", "verbnet"):
            arguments = ["data", "add", name, "mini", str(RELEASED_DIRECTORY / name)]
            result = CliRunner().invoke(cli, arguments)
            assert result.exit_code == 0, result.output
        yield


@pytest.fixture
def project(tmp_path):
    return lexgroup.Project(shutil.copytree(RELEASED_DIRECTORY / "project", tmp_path / "project"))


def assert_contains(actual, expected):
    """Assert that the JSON value `actual` equals `expected`, apart from added object keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(actual[key], value)
    elif isinstance(expected, list):
        for actual_item, expected_item in zip(actual, expected, strict=True):
            assert_contains(actual_item, expected_item)
    else:
        assert actual == expected


def test_project_is_valid(project):
    assert not project.validate(user="cy").findings


def test_formatting_keeps_every_value_and_comment(project, run):
    expected_files = read_project_files(project)
    for path, content in expected_files.items():
        # Not canonical, so `fmt` has to write the file again from what it read.
        (project.root / path).write_bytes(content.replace(b"format = 1", b"format=1"))
    for user in ("ana", "ben"):
        assert run("fmt", "--as", user).exit_code == 0
    assert read_project_files(project) == expected_files


def test_rounds_keep_their_stages(run_json):
    rows = run_json("status", "--as", "cy")["entries"]
    assert {row["entry"]: row["stage"] for row in rows} == {
        "file-v": "done",
        "pack-v": "done",
        "seal-v": "adjudicating",
        "stack-v": "grouping",
    }


@pytest.mark.parametrize(
    ("entry", "round_number", "expected_reason"),
    [
        ("pack", 1, "Crowding is pressing."),
        ("file", 2, "Handing in is communication."),
        ("seal", 1, "Both keep water out."),
    ],
)
def test_rulings_still_settle_their_disputes(run, entry, round_number, expected_reason):
    report = json.loads(run("diff", entry, "--as", "cy", "--format", "json").stdout)
    assert report["round"] == round_number
    assert {dispute["ruling"]["reason"] for dispute in report["disputes"]} == {expected_reason}


def test_draft_rulings_can_be_finished(project):
    final, _ = project.adjudicate("seal", "ben", "Unused: the dispute has a ruling.", "cy")
    assert format_partition(project, final) == "1 2 | 3"


def test_amending_a_final_keeps_its_comments_and_reuses_no_retired_id(project):
    document = project.open_final("pack", "cy")
    edited = edits.new_group(document.value, ["pack%2:32:04::"], "compress a file")
    edited = edits.update_group(edited, edited.groups[-1].id, criteria=edited.groups[1].criteria)
    document, _ = project.amend(document, edited, "It is a technical use.", "cy")
    assert [group.id for group in document.value.groups] == ["1", "2", "4", "5"]
    assert "# said of luggage" in (project.root / document.path).read_text("utf-8")
    assert "# The commonest roleset." in (project.root / "mappings/pack-v.toml").read_text("utf-8")


def test_trial_keeps_its_tags_and_gold_standard(project):
    report = project.agreement(["pack"], user="cy").as_json()
    assert report["overall"]["coarse"] == pytest.approx(5 / 6)
    gold_tags = [
        instance.tags for instance in list_gold_instances(project.workspace, "pack", user="cy")
    ]
    assert sorted(gold_tags) == [("pack%2:35:00::",)] * 3 + [("pack%2:38:02::",)] * 3


@pytest.mark.parametrize("file_name", ["hierarchy.json", "hierarchy.xml"])
def test_build_loads_and_validates(project, file_name):
    path = RELEASED_DIRECTORY / "build" / file_name
    hierarchy = lexgroup.load(path)
    group = hierarchy.group_of("pack%2:35:01::")
    assert (group.id, group.label) == ("pack-v.1", "put in a container, «emballer»")
    assert [frameset.id for frameset in hierarchy.framesets_of("pack%2:35:01::")] == ["pack.01"]
    assert [group.id for group in hierarchy.resolve("file-v.1")] == ["file-v.3", "file-v.4"]
    assert hierarchy == lexgroup.load(RELEASED_DIRECTORY / "build")
    assert not project.validate([path], user="cy").findings


def test_project_compiles_to_the_released_build(project):
    project.compile(user="cy")
    actual, expected = (
        json.loads((directory / "build/hierarchy.json").read_bytes())
        for directory in (project.root, RELEASED_DIRECTORY)
    )
    del expected["checksum"]
    assert_contains(actual, expected)


def test_keymap_accepts_every_released_action_id(monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(RELEASED_DIRECTORY / "settings"))
    keymap = read_keymap()
    assert (keymap["editor.new-group"], keymap["history.undo"]) == (("+",), ("u", "f2"))
    text = (RELEASED_DIRECTORY / "settings/lexgroup/keys.toml").read_text("utf-8")
    assert len(keymap) == sum(map(len, tomllib.loads(text).values()))


def test_trained_parameters_give_the_released_suggestions(project, run_json):
    shutil.copy(RELEASED_DIRECTORY / "suggest.json", project.root)
    entries = run_json("suggest", "pack", "file")["entries"]
    groups = [group for entry in entries for group in entry["groups"]]
    # The shipped parameters split each of these verbs in two.
    assert [len(group["senses"]) for group in groups] == [5, 3]
    assert [group["confidence"] for group in groups] == pytest.approx([0.859, 0.657], abs=0.01)


@pytest.mark.parametrize(
    ("method", "expected_tags"),
    [
        ("lesk-corpus", [("pack%2:35:00::", 0.56), ("pack%2:35:00::", 0.56)]),
        ("maxent", [("pack%2:35:00::", 0.92), ("pack%2:38:02::", 0.90)]),
    ],
)
def test_saved_tagger_gives_the_released_tags(project, method, expected_tags):
    tagger = project.tagger(RELEASED_DIRECTORY / f"{method}.model")
    tags = tagger.tag_file(RELEASED_DIRECTORY / "sentences.conllu")
    assert [(tag.sense, round(tag.confidence, 2)) for tag in tags] == expected_tags
