import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from lexgroup.cli.main import cli
from lexgroup.corpus.parsing import Parser
from tests.lexicons import resolve_keys, write_final, write_pass
from tests.taggers import (
    SMALL_ENCODER,
    build_conllu,
    needs_encoder,
    needs_parser,
    write_lexical_sample,
)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("mfs", 1),
        ("lesk-corpus", 2),
        *(
            pytest.param(method, 3, marks=needs_parser)
            for method in ("decision-list", "naive-bayes", "svm", "maxent")
        ),
    ],
)
def test_method_accuracy_and_phrase_filtering(wsd, sample, method, expected):
    overall = wsd("evaluate", *sample, "--method", method)["overall"]
    assert overall["fine"] == overall["coarse"] == overall["trained_on_groups"] == expected / 3
    assert (overall["senses"], overall["groups"], overall["instances"]) == (28, 27, 3)


@pytest.mark.parametrize(("method", "expected"), [("lesk", 1), ("lesk-definition", 0.5)])
def test_lesk_variants_use_definitions_and_optionally_examples(
    wsd, tmp_path, sample, senses, method, expected
):
    instances = [
        (senses[2], "[Call] by telephone."),
        (senses[1], "[Call] it a bastard, as she did."),
    ]
    test = write_lexical_sample(tmp_path / "glosses.xml", {"call.v": instances})
    assert (
        wsd("evaluate", *sample, "--test", test, "--method", method)["overall"]["fine"] == expected
    )


@needs_encoder
def test_encoder_predicts_a_sense_absent_from_training(wsd, tmp_path, sample, project):
    film = next(
        s
        for s in project.workspace.resources.wordnet.senses("develop-v")
        if "chemical" in s.definition
    )
    instances = [(film.key, "Please [develop] this roll of film in the darkroom.")]
    test = write_lexical_sample(tmp_path / "unseen.xml", {"develop.v": instances})
    report = wsd("evaluate", *sample, "--test", test, "--encoder", SMALL_ENCODER)
    assert (report["method"], report["overall"]["fine"]) == ("encoder", 1)


def test_wrong_sense_in_the_gold_group_is_coarse_correct(wsd, tmp_path, sample, senses):
    test = write_lexical_sample(tmp_path / "near.xml", {"call.v": [(senses[1], "[Call] me lazy.")]})
    overall = wsd("evaluate", *sample, "--test", test, "--method", "mfs")["overall"]
    assert (overall["fine"], overall["coarse"]) == (0, 1)
    assert overall["random"] < 0.02
    assert overall["p"] < 0.02


@needs_parser
def test_regrouping_reuses_cached_parses(wsd, sample, project, monkeypatch):
    wsd("evaluate", *sample, "--method", "maxent")
    monkeypatch.setattr(Parser, "stream", None)
    write_final(project, "call-v", "1 2 3 4")
    assert wsd("evaluate", *sample, "--method", "maxent")["overall"]["groups"] == 25


def test_groups_are_hidden_from_a_blind_grouper(wsd, sample, project):
    write_pass(project, "call-v", "ana", "1 | 2", status="draft")
    report = wsd("evaluate", *sample, "--method", "mfs", "--as", "ana")
    assert report["overall"]["groups"] == 28
    assert "submit your pass" in report["notes"][-1]


def test_cross_validation_excludes_test_instances_from_training(wsd, tmp_path):
    instances = [(f"tag{n}", f"The [bank] of word{'x' * n}.") for n in range(8)]
    train = write_lexical_sample(tmp_path / "unique.xml", {"bank.n": instances})
    report = wsd("evaluate", "--train", train, "--method", "lesk-corpus")
    assert (report["overall"]["instances"], report["overall"]["fine"]) == (8, 0)


def test_semcor_is_cross_validated_by_default(wsd, project):
    report = wsd("evaluate", "develop", "bank-n", "--method", "mfs")
    counts = project.workspace.resources.semcor.count_instances("develop-v")
    assert report["entries"][0]["instances"] == len(
        project.workspace.resources.semcor.get_entry_instances("develop-v")
    )
    assert report["entries"][0]["fine"] <= max(counts.values()) / sum(counts.values())
    assert list(report["by_pos"]) == ["verb", "noun"]


@pytest.mark.parametrize(
    ("method", "baseline"), [("mfs", "commonset"), ("lesk-corpus", "lesk_corpus")]
)
def test_senseval_agrees_with_score_and_with_the_official_baselines(
    test_data, add_wordnet, tmp_path, method, baseline
):
    add_wordnet("1.7")
    directory, answers = test_data / "senseval2", tmp_path / "answers"

    def run_report(*arguments):
        arguments = (
            "-C",
            tmp_path,
            *arguments,
            "--sensemap",
            directory / "sensemap",
            "--format",
            "json",
        )
        return json.loads(CliRunner().invoke(cli, list(map(str, arguments))).stdout)

    evaluation = run_report(
        *(
            "wsd",
            "evaluate",
            "--train",
            directory / "train.xml.gz",
            "--test",
            directory / "test.xml.gz",
        ),
        *("--wordnet", "1.7", "--method", method, "--answers", answers),
    )
    scored = run_report("score", answers, directory / "test.key")
    official = run_report(
        "score", directory / f"answers/baseline_{baseline}.gz", directory / "test.key"
    )
    for grain in ("fine", "coarse"):
        assert evaluation["overall"][grain] == pytest.approx(scored[grain]["recall"])
        expected = official["by_pos"]["verb"][grain]["recall"]
        assert evaluation["by_pos"]["verb"][grain] == pytest.approx(expected, abs=0.02)
    call = next(entry for entry in evaluation["entries"] if entry["id"] == "call-v")
    assert (call["senses"], call["groups"], evaluation["by_pos"]["verb"]["instances"]) == (
        28,
        11,
        1806,
    )


def test_table_has_one_row_per_entry(run, sample):
    lines = run("wsd", "evaluate", *sample, "--method", "mfs").stdout.splitlines()
    assert lines[3].split()[:7] == ["call-v", "28", "27", "3", "33.3%", "33.3%", "33.3%"]


@needs_parser
def test_neighbours_generalize_to_an_unseen_object(wsd, tmp_path):
    def write_sample(name, objects):
        instances = [(tag, f"We [serve] the {noun}.") for tag, noun in objects]
        return write_lexical_sample(tmp_path / name, {"serve.v": instances})

    foods, bosses = ["zorp", "blick", "flum"], ["snerk", "drap", "vorl"]
    pairs = [(verb, noun) for verb in ("eat", "cook", "taste", "buy") for noun in foods]
    pairs += [(verb, noun) for verb in ("obey", "fear", "hate", "meet") for noun in bosses]
    corpus = tmp_path / "untagged.conllu"
    corpus.write_text(
        build_conllu(*(f"{v}/{v}/VERB/VB/0/root {n}/{n}/NOUN/NN/1/obj" for v, n in pairs))
    )
    train = write_sample(
        "a.xml", [*(("food", n) for n in foods[:2]), *(("boss", n) for n in bosses[:2])]
    )
    test = write_sample("b.xml", [("food", foods[2]), ("boss", bosses[2])])
    options = "evaluate", "--train", train, "--test", test, "--method", "maxent"
    assert wsd(*options)["overall"]["fine"] == 0.5
    assert wsd(*options, "--neighbours", corpus)["overall"]["fine"] == 1


@needs_parser
def test_by_source_reports_features_with_criteria(wsd, run, sample):
    report = wsd("evaluate", *sample, "--by-source")
    assert len(report["sources"]) == 7
    assert report["sources"]["sense frequency"]["fine"]["coverage"] == 1
    assert report["sources"]["topic"]["fine"]["precision"] == 1
    assert report["sources"]["topic"]["fine"]["coverage"] == 2 / 3
    (pair,) = report["pairs"]
    assert pair["accuracy"][pair["separated_by"]] == 1
    assert set(pair["groups"][0]["signature"]) == {"puppy", "baptism"}
    text = run("wsd", "evaluate", *sample, "--pair", "2", "call-v.1").stdout
    assert "call-v.2 against call-v.1" in text
    assert "Criterion: entailment: final reason 2" in text
    assert "Signature words: telephone" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cal"], "Did you mean call-v?"),
        (["--pos", "n"], "no entry of that part of speech"),
        (["--wordnet", "3.1"], "Give a --sensemap"),
        (["--train", "nowhere.xml"], "nowhere.xml: cannot read"),
        (["--train", "trials"], "No trial has a gold tag"),
        (["--encoder", "x"], "uses no encoder"),
        (["--neighbours", "brown"], "no use of neighbours"),
    ],
)
def test_invalid_arguments_are_reported(run, sample, arguments, message):
    result = run("wsd", "evaluate", *sample, "--method", "mfs", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_answers_never_replace_an_input(run, sample):
    before = sample[3].read_text()
    assert run("wsd", "evaluate", *sample, "--method", "mfs", "--answers", sample[3]).exit_code == 2
    assert sample[3].read_text() == before


def test_answers_keep_their_item_when_instance_ids_repeat(run, project, tmp_path):
    first = {verb: resolve_keys(project, f"{verb}-v", "1")[0] for verb in ("call", "play")}
    items = {f"{verb}.v": [(key, f"We [{verb}].")] for verb, key in first.items()}
    corpus, key, answers = (tmp_path / name for name in ("uses.xml", "uses.key", "answers"))
    corpus.write_text(
        re.sub(r'id="\w+\.v\.0"', 'id="1"', write_lexical_sample(corpus, items).read_text())
    )
    key.write_text("".join(f"{verb} 1 {sense}\n" for verb, sense in first.items()))
    data = "--train", corpus, "--test", corpus, "--key", key
    run("wsd", "evaluate", *data, "--method", "mfs", "--answers", answers)
    assert answers.read_text() == key.read_text()


def test_entry_without_groups_is_reported_with_a_hint(wsd, sample, project):
    assert wsd("evaluate", *sample, "--method", "mfs")["notes"] == []
    (project.root / "groupings/call-v/final.toml").unlink()
    [note] = wsd("evaluate", *sample, "--method", "mfs")["notes"]
    assert "call-v" in note
    assert "--sensemap" in note


@pytest.mark.parametrize("method", ["random", "mfs", "lesk-corpus"])
def test_a_baseline_needs_no_extra(project, sample, wsd, method):
    plain = (
        "import sys; sys.modules.update(scipy=None, sklearn=None, spacy=None, torch=None); "
        "from lexgroup.cli.main import main; main()"
    )
    arguments = ["evaluate", *sample, "--method", method]
    command = [
        sys.executable,
        "-c",
        plain,
        "-C",
        project.root,
        "wsd",
        *arguments,
        "--format",
        "json",
    ]
    assert json.loads(subprocess.check_output(command, timeout=120)) == wsd(*arguments)
