"""Sense maps and clusters."""

import pytest

from lexgroup.corpus.scoring.sensemap import SenseMap
from lexgroup.formats.import_issues import IssueKind
from tests.formats.import_helpers import read_final
from tests.lexicons import (
    create_test_project,
    format_partition,
    list_validation_errors,
    resolve_keys,
    write_final,
)

KNOWN = {
    "call": (28, 11),
    "play": (35, 17),
    "leave": (14, 7),
    "carry": (39, 16),
    "develop": (21, 8),
}


def test_senseval_map_gives_known_groups_and_round_trips(add_wordnet, test_data, tmp_path):
    add_wordnet("1.7")
    project = create_test_project(tmp_path / "project", wordnet="1.7")
    report = project.import_files("sensemap", test_data / "senseval2" / "sensemap")
    finals = {verb: read_final(project, f"{verb}-v") for verb in KNOWN}
    assert {verb: (len(f.senses()), len(f.groups)) for verb, f in finals.items()} == KNOWN
    assert sum(case.kind is IssueKind.MISSING_POS for case in report.cases) == 261
    assert list_validation_errors(project) == []

    project.export("sensemap", tmp_path / "out")
    original = SenseMap(test_data / "senseval2" / "sensemap").list_groups()
    verbs = {frozenset(group) for group in original if "%2" in group[0]}
    assert set(map(frozenset, SenseMap(tmp_path / "out").list_groups())) == verbs


def test_semeval_clusters_round_trip(add_wordnet, test_data, tmp_path):
    add_wordnet("2.1")
    project = create_test_project(tmp_path / "project", wordnet="2.1")
    lines = (test_data / "clusters" / "sense_clusters-21.senses").read_text().splitlines()
    chosen = [line for line in lines if line[0] in "Aa"]
    (tmp_path / "in").write_text("\n".join(chosen))
    project.import_files("clusters", tmp_path / "in")
    project.export("clusters", tmp_path / "out")
    written = {frozenset(line.split()) for line in (tmp_path / "out").read_text().splitlines()}
    assert written == {frozenset(line.lower().split()) for line in chosen if "%2" in line}
    assert list_validation_errors(project) == []


@pytest.mark.parametrize(("kind", "path"), [("sensemap", "senseval2/sensemap"), ("clusters",) * 2])
def test_keys_of_another_version_are_refused_with_advice(kind, path, project, run, test_data):
    result = run("import", kind, test_data / path)
    assert result.exit_code == 2
    assert "--wordnet VERSION" in result.stderr
    assert project.entries() == []


def test_keys_of_a_stated_version_are_matched(project, add_wordnet, test_data):
    add_wordnet("1.7")
    report = project.import_files("sensemap", test_data / "senseval2" / "sensemap", wordnet="1.7")
    kinds = [case.kind for case in report.cases]
    assert kinds.count(IssueKind.OTHER_VERSION) + kinds.count(IssueKind.UNKNOWN_SENSE) == 553
    assert kinds.count(IssueKind.OTHER_VERSION) > 540
    assert len(read_final(project, "develop-v").groups) == 8
    assert list_validation_errors(project) == []


def test_a_key_that_the_stated_version_lacks_is_left_out(project, run, tmp_path):
    (tmp_path / "in").write_text("abandon%2:40:00:: abandon%2:40:99::\n")
    assert "in:1" in run("import", "clusters", tmp_path / "in").stderr
    result = run("import", "clusters", tmp_path / "in", "--wordnet", "3.0")
    assert "1  sense not found" in result.stdout
    assert format_partition(project, read_final(project, "abandon-v")) == "1"


def test_assumed_version_is_reported(run, tmp_path):
    (tmp_path / "in").write_text("abandon%2:40:00::\n")
    assert "read as WordNet 3.0's" in run("import", "clusters", tmp_path / "in").stderr


def test_phrases_join_their_verb_and_unrelated_words_are_split(project, tmp_path):
    lines = ["1 call_off#1", "call_off#2", "call_up#1 call_back#1", "2 abandon#1"]
    text = "".join(" ".join(resolve_keys(project, "call-v", line)) + "\r\n" for line in lines)
    (tmp_path / "in").write_text("\ufeff" + text + "pull_one-s_weight%2:41:00::\n")
    report = project.import_files("clusters", tmp_path / "in")
    assert list(report.entries) == ["abandon-v", "call-v", "pull_one's_weight-v"]
    made = format_partition(project, read_final(project, "call-v"))
    assert made == "1 call_off#1 | 2 | call_back#1 call_up#1 | call_off#2"


def test_a_sense_in_two_entries_has_one_parent_in_a_sense_map(project, tmp_path):
    write_final(project, "call-v", " ".join(map(str, range(1, 29))) + " call_off#1")
    write_final(project, "call_off-v", "1 2")
    assert project.export("sensemap", tmp_path / "out").notes[0].startswith("1 phrasal sense")
    assert sorted(map(len, SenseMap(tmp_path / "out").list_groups())) == [2, 28]
