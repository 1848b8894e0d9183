"""Every command reads bare numbers, and finds a sense's rolesets, in the same way."""

import json

import pytest

import lexgroup
from lexgroup.store.tagset import Tagset
from lexgroup.util.errors import FileError, LexgroupError
from tests.lexicons import resolve_keys, write_final, write_pass
from tests.taggers import write_lexical_sample

TEXT = "The abbot [tithed] every farm."


@pytest.fixture
def tithe(project):
    """Groups 1, 2 and 5, so that 3 can only be a sense and 5 only a group."""
    document = write_final(project, "tithe-v", "1 2 | 3 | 4")
    *others, last = document.value.groups
    final = document.value.replace(groups=(*others, last.replace(id="5")))
    project.workspace.save(document, final)
    return project


def write_key(path, tags, item="tithe.v"):
    path.write_text("".join(f"{item} i{n} {tag}\n" for n, tag in enumerate(tags.split())))
    return path


def write_corpus(path, tags):
    return write_lexical_sample(path, {"tithe.v": [(tag, TEXT) for tag in tags.split()]})


@pytest.mark.parametrize(
    ("answers", "key", "numbers", "expected"),
    [
        ("2 1", "1 2", "senses", ("senses", 2)),
        ("2 1", "1 2", "groups", ("groups", 0)),
        ("2 1 5", "1 2 5", None, ("groups", 1)),
        ("2 1", "1 5", None, ("groups", 0)),
        ("2 1", "1 3", None, ("senses", 1)),
        ("3 4", "2 5", None, ("mixed", 2)),
        ("1 2", "1 2", None, ("senses", 2)),
        ("tithe#2", "tithe-v.1", None, (None, 1)),
    ],
)
def test_score_chooses_a_reading(tithe, tmp_path, answers, key, numbers, expected):
    paths = write_key(tmp_path / "answers", answers), write_key(tmp_path / "key", key)
    report = tithe.score(*paths, numbers=numbers).as_json()
    assert (report["numbers"], report["coarse"]["correct"], report["problems"]) == (*expected, [])


@pytest.mark.parametrize("key", ["1 2", "1 2 99", "3 5"])
def test_score_refuses_ambiguous_numbers(tithe, run, tmp_path, key):
    result = run("score", write_key(tmp_path / "a", "2 1"), write_key(tmp_path / "k", key))
    assert (result.exit_code, "--numbers groups" in result.stderr) == (2, True)


def test_entry_without_groups_does_not_affect_reading(tithe, tmp_path):
    tagset, path = Tagset(tithe.workspace.resources, tithe.workspace), tmp_path / "key"
    assert tagset.choose_number_readings({path: [("bank-n", "2")]}) == {path: "senses"}
    with pytest.raises(FileError, match="could be sense 2 of tithe-v"):
        tagset.choose_number_readings({path: [("bank-n", "2"), ("tithe-v", "2")]})
    with pytest.raises(LexgroupError, match="numbers must be"):
        tagset.choose_number_readings({}, "group")


def test_numbers_are_ambiguous_where_the_final_is_hidden(tithe, tmp_path):
    write_pass(tithe, "tithe-v", "ben", "1 2", status="draft")
    tagset = Tagset(tithe.workspace.resources, tithe.workspace, "ben", skip_hidden=True)
    with pytest.raises(FileError, match="--numbers"):
        tagset.choose_number_readings({tmp_path: [("tithe-v", "3")]})


def test_agreement_takes_numbers(tithe, run, tmp_path):
    path = tmp_path / "tags.csv"
    path.write_text("entry,instance,annotator,tag\ntithe,1,ana,1\ntithe,1,ben,2\n")
    assert run("agreement", "--tags", path).exit_code == 2
    for numbers, expected in (("senses", 1), ("groups", 0)):
        result = run("agreement", "--tags", path, "--numbers", numbers, "--format", "json")
        report = json.loads(result.stdout)
        assert (report["numbers"], report["overall"]["coarse"]) == (numbers, expected)
        assert "bare numbers were read as" in result.stderr


@pytest.mark.parametrize(
    ("tags", "options", "group", "sense"),
    [
        ("2 2 1", ("--numbers", "groups"), "tithe-v.2", None),
        ("2 2 1", ("--numbers", "senses"), "tithe-v.1", "2"),
        ("2 2 5", (), "tithe-v.2", None),
        ("504337 504337 504338", (), None, "504337"),
    ],
)
def test_a_model_trained_on_numbers_tags_text(tithe, run, tmp_path, tags, options, group, sense):
    corpus, model = write_corpus(tmp_path / "train.xml", tags), tmp_path / "model"
    result = run("wsd", "train", "--train", corpus, "--method", "mfs", "--out", model, *options)
    assert (result.exit_code, "are numbers" in result.stderr) == (0, True)
    [tag] = tithe.tagger(model).tag("The abbot tithed every farm.")
    assert (tag.group, tag.sense) == (group, sense and resolve_keys(tithe, "tithe-v", sense)[0])


@pytest.mark.parametrize("command", ["wsd evaluate", "wsd train --out model", "patterns induce"])
def test_commands_refuse_an_ambiguous_corpus(tithe, run, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    result = run(*command.split(), "--train", write_corpus(tmp_path / "train.xml", "1 2"))
    assert (result.exit_code, "--numbers groups" in result.stderr) == (2, True)


def test_a_sense_has_the_rolesets_of_its_own_lemma(project, tmp_path):
    # In PropBank 1.0, step.04 is *step down* and step.02 is *step in*.
    others = " ".join(
        str(n)
        for n in range(2, len(project.workspace.resources.wordnet.get_sense_keys("step-v")) + 1)
    )
    write_final(project, "step-v", f"1 step_down#1 | {others}")
    rolesets = [("1", "step.01"), ("1", "step.02"), ("1", "step.04"), ("2", "step.04")]
    project.review_links("step", [(*link, "accepted") for link in rolesets], "ana")
    step, step_down = resolve_keys(project, "step-v", "1 step_down#1")
    hierarchy = lexgroup.load(project.root)
    inventory = Tagset(project.workspace.resources, project.workspace).get_inventory("step-v")
    for key, expected in ((step, ["step.01"]), (step_down, ["step.04"])):
        assert [frameset.id for frameset in hierarchy.framesets_of(key)] == expected
        assert inventory.get_frameset_classes(key) == expected
        assert inventory.predict_rolesets(key, key.partition("%")[0]) == expected
    assert inventory.get_frameset_classes("step-v.1") == ["step.01", "step.04"]
    paths = write_key(tmp_path / "a", "2", "step"), write_key(tmp_path / "k", step, "step")
    assert project.score(*paths, by="frameset", numbers="senses").overall["coarse"].correct == 0


@pytest.mark.parametrize(
    ("tags", "numbers", "expected"),
    [("1 5", None, {"tithe-v.1", "tithe-v.5"}), ("2", "groups", {"tithe-v.2"}), ("2", None, {"2"})],
)
def test_sample_reports_the_corpus_tags(tithe, tmp_path, tags, numbers, expected):
    drawn = tithe.sample("tithe", [write_corpus(tmp_path / "corpus.xml", tags)], numbers=numbers)
    assert set(drawn.senses) == expected


def test_a_stored_group_contains_its_sense_keys(tithe):
    group = tithe.workspace.get_entry_files("tithe-v").final.value.groups[0]
    assert [key in group for key in resolve_keys(tithe, "tithe-v", "1 3")] == [True, False]
