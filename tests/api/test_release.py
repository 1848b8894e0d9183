import json

import pytest
from click.testing import CliRunner

from lexgroup import FileError, Hierarchy, Release
from lexgroup.cli.main import cli
from lexgroup.corpus.source_factory import create_sources
from lexgroup.hierarchy import Entry, Group, Sense
from tests.hierarchy.builds import BUILD
from tests.lexicons import resolve_keys, write_final
from tests.trials import GROUPS, link_to_one_frameset

NOUN = "dog%1:05:00::"


@pytest.fixture
def build(project):
    write_final(project, "shake-v", GROUPS)
    link_to_one_frameset(project, "12")
    return project.compile().files[0].parent


@pytest.fixture
def keys(project):
    return resolve_keys(project, "shake-v", "1 2 3 4 5 6 7")


def test_commands_give_the_same_report_from_a_build(build, run, tmp_path):
    answers, key, tags = (tmp_path / name for name in ("answers", "key", "tags.csv"))
    answers.write_text("shake.v 1 WN2\nshake.v 2 shake-v.2\nshake.v 3 WN7\n")
    key.write_text("shake.v 1 WN1\nshake.v 2 WN1\nshake.v 3 WN1\n")
    rows = [f"shake,{n},{name},WN{n + i}" for n in range(1, 8) for i, name in enumerate("ab")]
    tags.write_text("\n".join(["entry,instance,annotator,tag", *rows]))
    for command in (
        ["score", answers, key, "--random"],
        ["score", answers, key, "--by", "frameset"],
        ["agreement", "--tags", tags],
    ):
        arguments = ["-C", tmp_path, *command, "--lexicon", build, "--format", "json"]
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert json.loads(result.stdout) == json.loads(run(*command, "--format", "json").stdout)
    text = run("score", answers, key, "--against", key).stdout
    assert text.lstrip().startswith("Overall")
    assert "Bootstrap" in text
    assert "shake.v" not in text
    assert "shake.v" in run("score", answers, key, "--items").stdout


def test_provisional_ids_are_tags(keys):
    group = Group("shake-v.~1", "move", senses=(Sense(keys[0], 1, ""), Sense(keys[1], 2, "")))
    release = Release(Hierarchy(BUILD._replace(entries=(Entry("shake-v", groups=(group,)),))))
    report = release.score({"1": group.id, "2": "shake-v.1"}, {"1": keys[1], "2": keys[1]})
    assert (report.overall["coarse"].correct, len(report.problems)) == (1, 1)
    groups = create_sources(lexicon=release.tagset).groups
    assert groups.get_class(keys[0], "shake-v") == group.id == groups.get_class(group.id, "shake-v")


def test_in_memory_answers_by_data_set_and_part_of_speech(build, keys):
    ids = ["a.d0.s0.t0", "a.d0.s0.t1", "b.d0.s0.t0", "b.d0.s0.t1"]
    key = dict(zip(ids, [keys[0], NOUN, keys[0], keys[0]], strict=True))
    answers = dict(zip(ids, [keys[1], [NOUN], {keys[0]: 0.25, keys[6]: 0.75}, None], strict=True))
    report = Release(build).score(answers, key)
    coarse = {name: scores["coarse"] for name, scores in report.by_dataset.items()}
    assert coarse == {"a": (2, 2, 2), "b": (0.25, 1, 2)}
    verbs = Release(build).score(answers, key, pos="v")
    assert (verbs.overall["coarse"], verbs.skipped) == ((1.25, 2, 3), 0)
    assert verbs.overall["coarse"].f1 == pytest.approx(0.5)
    with pytest.raises(FileError, match="no adverb"):
        Release(build).score(answers, key, pos="r")


def test_bootstrap_is_paired(build, keys):
    key = dict.fromkeys(range(400), keys[0])
    first, second = ({n: keys[n >= count] for n in key} for count in (220, 200))
    comparisons = Release(build).score(first, key, against=second).comparisons
    fine = comparisons["fine"]
    # The difference is binomial(400, 0.05), whose 95% interval is 12 to 29 instances.
    assert (fine.difference, fine.low, fine.high) == pytest.approx((0.05, 0.03, 0.0725), abs=0.003)
    assert fine.p < 0.001
    assert (comparisons["coarse"].difference, comparisons["coarse"].p) == (0, 1)


def test_phrasal_sense_of_a_final_maps_to_the_final_group(project):
    [key] = resolve_keys(project, "call-v", "call_off#1")
    senses = (Sense(key, 1, ""),)
    entries = (
        Entry("call-v", groups=(Group("call-v.3", "", senses=senses),)),
        Entry(
            "call_off-v", groups=(Group("call_off-v.~1", "", (), senses, included_in="call-v.3"),)
        ),
    )
    release = Release(Hierarchy(BUILD._replace(entries=entries)))
    assert [row["group"] for row in release.hierarchy.to_records()] == ["call-v.3"]
    assert [group.id for group in release.hierarchy.find_groups(key)] == ["call-v.3"]
    for tag in (key, "call_off-v.~1"):
        assert release.tagset.find_group(tag, "call_off-v")[0] == "call-v.3"
    assert release.score({1: "call_off-v.~1"}, {1: key}).overall["coarse"].correct == 1
