"""Group suggestions from the bundled model."""

import json
import re

import pytest

from lexgroup.resources import DEFAULT_PINS, NONE
from lexgroup.workflow.vocabulary import iter_criterion_values
from tests.lexicons import create_test_project, resolve_keys, write_final, write_pass


def run_suggest(run, *arguments):
    return json.loads(run("suggest", *arguments, "--format", "json").stdout)["entries"]


def test_suggestion_is_a_partition_with_reasons_and_pair_probabilities(project, run):
    [entry] = run_suggest(run, "Develop")
    senses = [key for group in entry["groups"] for key in group["senses"]]
    assert sorted(senses) == sorted(project.workspace.resources.wordnet.get_sense_keys("develop-v"))
    assert all(group["reasons"] for group in entry["groups"])
    assert len(entry["pairs"]) == 21 * 20 / 2
    chess = list(resolve_keys(project, "develop-v", "17 18"))
    [group] = [group for group in entry["groups"] if group["senses"] == chess]
    assert "same domain: chess" in group["reasons"]
    assert "same domain: chess" in run("suggest", "develop").stdout


def test_granularity_ranges_from_one_group_to_singletons(run):
    levels = (0, 0.2, 0.5, 0.8, 1)
    sizes = [len(run_suggest(run, "call", "--granularity", g)[0]["groups"]) for g in levels]
    assert sizes == sorted(set(sizes))
    assert (sizes[0], sizes[-1]) == (1, 28)


def test_suggestion_is_independent_of_the_final(project, run):
    before = run_suggest(run, "shake")
    write_final(project, "shake-v", "1 9 | 2 7 | 3 4 5 6 8")
    assert run_suggest(run, "shake") == before


@pytest.mark.parametrize("entry", ["call up", "o.k.", "pull_one's_weight", "well-r"])
def test_suggest_accepts_phrases_punctuation_and_adverbs(project, entry):
    [suggestion] = project.suggest([entry])
    senses = [key for group in suggestion.groups for key in group.senses]
    assert sorted(senses) == sorted(
        project.workspace.resources.wordnet.get_sense_keys(suggestion.entry)
    )


@pytest.mark.parametrize("version", ["1.7", "oewn-2021"])
def test_suggest_works_with_only_another_wordnet_version(tmp_path, add_wordnet, version):
    wordnet = add_wordnet(version)
    project = create_test_project(
        tmp_path, **{**dict.fromkeys(DEFAULT_PINS, NONE), "wordnet": version}
    )
    groups = project.suggest(["call"])[0].groups
    assert sorted(key for g in groups for key in g.senses) == sorted(
        wordnet.get_sense_keys("call-v")
    )
    assert 3 < len(groups) < 20


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Name entries"),
        (("devlop",), "develop"),
        (("call", "--all"), "Name entries"),
        (("call", "--granularity", "2"), "range"),
        (("call", "--granularity", "nan"), "from 0"),
        (("call", "--as", "final"), "final"),
        (("--train",), "too little"),
        (("--evaluate",), "too little"),
    ],
)
def test_invalid_arguments_are_reported(run, arguments, message):
    result = run("suggest", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_machine_draft_is_valid_but_not_a_blind_pass(project, run):
    write_pass(project, "zip-v", "a", "1 | 2")
    assert run("suggest", "zip", "--as", "model").exit_code == 0
    assert project.workspace.get_entry_files("zip-v").round.read_pass("model").value.machine_made
    assert run("validate").exit_code == 0
    assert run("diff", "zip").exit_code == 2
    assert "machine-made" in run("submit", "zip", "--as", "model").stderr


def test_draft_overwrites_only_an_unmodified_draft(project, run):
    def count_groups():
        return len(
            project.workspace.get_entry_files("shake-v").round.read_pass("model").value.groups
        )

    run("suggest", "shake", "--as", "model")
    run("suggest", "shake", "--as", "model", "--granularity", "1")
    assert count_groups() == 9
    path = project.root / "groupings/shake-v/model.toml"
    path.write_text(path.read_text().replace("get rid of", "elude"))
    assert "someone has worked" in run("suggest", "shake", "--as", "model").stderr
    assert count_groups() == 9


def test_draft_never_overwrites_a_manual_pass(project, run):
    path = project.root / write_pass(project, "zip-v", "a", "1 2", status="draft").path
    before = path.read_bytes()
    run("suggest", "zip", "--as", "a")
    assert path.read_bytes() == before


def test_machine_draft_does_not_make_other_passes_visible(project, run):
    path = project.root / write_pass(project, "zip-v", "a", "1 | 2").path
    path.write_text(path.read_text().replace("zip%2:38:00::", "secret"))
    run("suggest", "zip", "--as", "model")
    report = run("validate", "--as", "b").stdout
    assert "a.toml" in report
    assert "secret" not in report


def test_machine_draft_is_excluded_from_the_criteria_vocabulary(project, run):
    path = project.root / write_final(project, "zip-v", "1 | 2").path
    criterion = 'criteria = [{ kind = "domain", value = "Chess" }]\n'
    path.write_text(re.sub(r"(?ms)^criteria = \[.*?\]\n", criterion, path.read_text()))
    run("suggest", "develop", "--as", "model")
    assert '"chess"' in (project.root / "groupings/develop-v/model.toml").read_text()
    assert project.validate().findings == ()
    assert set(iter_criterion_values(project.workspace, "a")) == {("domain", "Chess")}


def test_machine_draft_does_not_block_csv_import_as_final(project, run, tmp_path):
    sheet = tmp_path / "zip.csv"
    sheet.write_text("entry,sense,group\nzip-v,1,1\nzip-v,2,2\n")
    run("suggest", "zip", "--as", "model")
    run("import", "csv", sheet)
    assert project.workspace.get_entry_files("zip-v").final


def test_adverb_lexicographer_file_is_not_a_reason(run):
    [group] = run_suggest(run, "quickly-r", "--granularity", "0")[0]["groups"]
    assert group["reasons"]
    assert "same lexicographer file: all" not in group["reasons"]
