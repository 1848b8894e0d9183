import gzip
import json

import pytest
from click.testing import CliRunner

from lexgroup.cli.main import cli
from tests.lexicons import resolve_keys, write_final
from tests.trials import GROUPS, link_to_one_frameset, set_trial_settings, start_trial, tag_as


def test_sample_reports_a_size_below_the_requested_one(run):
    result = run("sample", "wander")
    assert result.exit_code == 0
    assert "trials/wander-v/1/sample.toml" in result.stdout
    assert "of the 50 instances requested" in result.stderr
    assert "has only" not in run("sample", "call").stderr


def test_agreement_below_the_threshold_exits_1_and_says_what_to_do(project, run):
    instances = start_trial(project).uses
    tag_as(project, ana="1 2 4 none", ben="1 3 7 7")
    result = run("agreement", "shake")
    text = " ".join(result.stdout.split())
    assert result.exit_code == 1
    assert "Agreement by sense 25.0%" in text
    assert "50.0%, below the threshold of 90%" in text
    assert "merging gains 25.0 points" in text
    assert instances[2].bracketed_text in text.partition("Most confused")[2]
    assert instances[3].bracketed_text in text.partition("fit no group")[2]
    assert "50% below" in run("status").stdout


def test_threshold_comes_from_the_project_config(project, run):
    start_trial(project)
    tag_as(project, ana="g1 g1 g2 g2", ben="g1 g1 g2 g3")
    set_trial_settings(project, threshold=0.75)
    result = run("agreement", "--format", "json")
    overall = json.loads(result.stdout)["overall"]
    assert (result.exit_code, overall["coarse"], overall["fine"]) == (0, 0.75, None)
    [entry] = json.loads(run("status", "--format", "json").stdout)["entries"]
    assert (entry["trial"]["state"], entry["trial"]["coarse"]) == ("met", 0.75)


def test_unfinished_trial_exits_1_and_is_the_annotators_next_step(project, run):
    start_trial(project)
    tag_as(project, ana="g1 g1 g2 g2", ben="g1")
    result = run("agreement")
    assert (result.exit_code, "Unfinished" in result.stdout) == (1, True)
    assert "Tag 3 more instances" in run("status", "--as", "ben").stdout


def test_comments_are_escaped(project, run):
    instances = start_trial(project, size=1).uses
    tag_as(project, ana="g1", ben="g2")
    session = project.tagging("shake", "ana")
    session.history.apply_change(
        session.replace_fields(instances[0].id, comment="NP[/human] \x1b[2J <b>"), ""
    )
    assert r"NP[/human] \x1b[2J <b>" in run("agreement").stdout
    assert "<b>" not in run("agreement", "--format", "markdown").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tag call --as ana", "lexgroup sample call-v"),
        ("tag shake --as ana", "needs a terminal"),
        ("tag shake --as gold", "cannot be an annotator"),
        ("tag shake --trial 2 --as ana", "no trial 2"),
        ("agreement --tags absent.csv", "absent.csv"),
        ("sample shake --size many", "--size takes a number"),
    ],
)
def test_invalid_command_exits_2_with_the_reason(project, run, arguments, message):
    start_trial(project)
    result = run(*arguments.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_score_needs_no_project_with_a_sense_map(test_data, tmp_path):
    directory = test_data / "senseval2"
    files = (
        directory / "answers" / "SMUls-.gz",
        directory / "test.key",
        "--sensemap",
        directory / "sensemap",
    )
    arguments = ["-C", tmp_path, "score", *files, "--random", "--format", "json"]
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    report = json.loads(result.stdout)
    assert result.exit_code == 0
    assert (report["fine"]["correct"], report["coarse"]["correct"]) == (2763, 3080)
    assert 2763 < report["random"]["correct"] < 3080


def test_score_by_the_projects_groups_and_framesets(project, run, tmp_path):
    write_final(project, "shake-v", GROUPS)
    link_to_one_frameset(project, "12")
    one, two, four = resolve_keys(project, "shake-v", "1 2 4")

    def write_tag_file(name, *tags):
        lines = "".join(f"d000.s000.t00{n} {tag}\n" for n, tag in enumerate(tags))
        (tmp_path / name).write_bytes(gzip.compress(lines.encode()))
        return tmp_path / name

    files = (
        write_tag_file("a.gz", one, two, four, "shake-v.1", "shake-v.9"),
        write_tag_file("k.gz", *[one] * 5),
    )
    result = run("score", *files, "--format", "json")
    correct = [json.loads(result.stdout)[grain]["correct"] for grain in ("fine", "coarse", "mixed")]
    assert correct == pytest.approx([1, 3, 1 + 1 / 3])
    assert (result.exit_code, "a.gz:5: shake-v has no group 9" in result.stderr) == (1, True)
    rows = [row.split() for row in run("score", *files, "--by", "frameset").stdout.splitlines()]
    assert ["coarse", "4.00", "5.00", "5", "80.0%", "80.0%", "80.0%", "100.0%"] in rows


def test_score_reads_sensevals_spelling_of_a_phrase(project, run, tmp_path):
    (tmp_path / "key").write_text("pull pull.128 pull_in_one-s_horns%2:32:00::\n")
    (tmp_path / "answers").write_text("pull.v pull.128 pull_in_one's_horns%2:32:00::\n")
    report = project.score(tmp_path / "answers", tmp_path / "key")
    assert (report.overall["fine"].correct, report.problems) == (1, [])


def test_total_row_and_mistyped_id_are_reported(project, run, tmp_path):
    write_final(project, "shake-v", GROUPS)
    rows = "entry,instance,annotator,tag", "shake,1,a,1", "shake,1,b,2", "shake,l,c,2", "Total,3,,"
    (tmp_path / "t.csv").write_text("\n".join(rows))
    result = run("agreement", "--tags", tmp_path / "t.csv", "--numbers=senses", "--format", "json")
    assert [entry["id"] for entry in json.loads(result.stdout)["entries"]] == ["shake-v"]
    assert "t.csv:5:" in result.stderr
    assert "Only one person tagged 1 instance" in result.stderr
