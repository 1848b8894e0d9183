"""Training, loading and saving a project's suggestion model."""

import json
from dataclasses import replace

import pytest

from lexgroup.nlp.suggest import parameters, training
from lexgroup.nlp.suggest.parameters import BUNDLED_PATH, load_model, save_model
from lexgroup.util.errors import FileError
from tests.lexicons import write_final
from tests.taggers import SMALL_ENCODER, needs_encoder

VERBS = "shake leave drive face find keep live match serve train treat use wash dress ask add"


@pytest.fixture
def fine_grained_finals(project):
    """Write finals that group only the first two senses of each verb."""
    for verb in VERBS.split():
        size = len(project.workspace.resources.wordnet.get_sense_keys(f"{verb}-v"))
        write_final(project, f"{verb}-v", " | ".join(["1 2", *map(str, range(3, size + 1))]))


@pytest.mark.usefixtures("fine_grained_finals")
def test_trained_model_applies_until_its_file_is_deleted(project, run):
    def count_groups():
        stdout = run("suggest", "call", "--format", "json").stdout
        return len(json.loads(stdout)["entries"][0]["groups"])

    before = count_groups()
    assert "16 finals" in run("suggest", "--train").stdout
    assert count_groups() > before + 5
    assert "OntoNotes" in load_model(project.root).credit
    (project.root / "suggest.json").unlink()
    assert count_groups() == before


@pytest.mark.usefixtures("fine_grained_finals")
def test_evaluation_reports_baselines_and_writes_no_file(project, run):
    report = json.loads(run("suggest", "--evaluate", "--format", "json").stdout)
    assert report["entries"] == 16
    assert set(report["groups"]) == {"suggest", "verb groups", "one group", "lexicographer files"}
    assert report["groups"]["one group"]["ari"] == 0
    assert not (project.root / "suggest.json").exists()


@pytest.mark.parametrize("encoder", [False, True])
def test_bundled_model_round_trips_and_has_a_credit(tmp_path, encoder):
    name = "suggest-encoder.json" if encoder else "suggest.json"
    model = load_model(None, encoder)
    save_model(model, tmp_path / name)
    assert (tmp_path / name).read_bytes() == (BUNDLED_PATH / name).read_bytes()
    assert "OntoNotes" in model.credit


def test_parameters_may_have_a_bom_crlf_and_sorted_keys(project, run):
    before = run("suggest", "shake").stdout
    fields = json.loads((BUNDLED_PATH / "suggest.json").read_bytes())
    data = json.dumps(fields, indent=1, sort_keys=True).replace("\n", "\r\n").encode()
    (project.root / "suggest.json").write_bytes(b"\xef\xbb\xbf" + data)
    assert run("suggest", "shake").stdout == before


def test_model_may_omit_features_but_not_name_unknown_ones(project, run):
    fields = json.loads((BUNDLED_PATH / "suggest.json").read_bytes())
    weights, path = fields["pair"]["weights"], project.root / "suggest.json"
    weights["same file"] = [0] * len(weights["same file"])
    path.write_text(json.dumps(fields))
    expected = run("suggest", "shake").stdout
    weights["same colour"] = weights.pop("same file")
    path.write_text(json.dumps(fields))
    assert "does not extract" in run("suggest", "shake").stderr
    del weights["same colour"]
    path.write_text(json.dumps(fields))
    assert run("suggest", "shake").stdout == expected


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": 9}', "<<<<<<< HEAD"])
def test_invalid_model_error_names_the_file(project, run, text):
    (project.root / "suggest.json").write_text(text)
    result = run("suggest", "shake")
    assert result.exit_code == 2
    assert "suggest.json:1" in result.stderr


@pytest.mark.parametrize("bias_deltas", [None, [], [[]] * 6, [[0.1]] * 3, [["a"]] * 6])
def test_invalid_bias_deltas_error_names_the_training_command(tmp_path, bias_deltas):
    fields = json.loads((BUNDLED_PATH / "suggest-encoder.json").read_bytes())
    (tmp_path / "suggest-encoder.json").write_text(json.dumps(fields | {"shifts": bias_deltas}))
    with pytest.raises(FileError, match=r"suggest-encoder\.json:1.*--train --encoder"):
        load_model(tmp_path, encoder=True)


@needs_encoder
def test_encoder_changes_probabilities_but_keeps_an_unambiguous_group(project):
    plain, encoded = (project.suggest(["develop"], encoder=flag)[0] for flag in (False, True))
    assert plain.pairs != encoded.pairs
    chess = project.workspace.resources.wordnet.get_sense_keys("develop-v")[16:18]
    assert chess in [group.senses for group in encoded.groups]


@needs_encoder
def test_training_fine_tunes_the_encoder_with_enough_finals(project, monkeypatch):
    bundled = replace(load_model(None, encoder=True), encoder=SMALL_ENCODER)
    monkeypatch.setattr(parameters, "load_model", lambda root, encoder: bundled)
    monkeypatch.setitem(training.MIN_ENTRY_COUNTS, "pair", 10)
    for verb in VERBS.split():
        size = min(len(project.workspace.resources.wordnet.get_sense_keys(f"{verb}-v")), 4)
        write_final(project, f"{verb}-v", " | ".join(["1 2", *map(str, range(3, size + 1))]))
    assert project.train_suggestions(encoder=True).refitted == ("pair", "context")
    monkeypatch.undo()
    bias_deltas = load_model(project.root, encoder=True).bias_deltas
    assert bias_deltas.shape == (6, 384)
    assert bias_deltas.any()
    assert project.suggest(["zip"], encoder=True)[0].pairs
