import json

import pytest
from click.testing import CliRunner

from lexgroup.cli.commands import migrate
from lexgroup.cli.main import cli
from tests.lexicons import read_project_files, write_final, write_pass
from tests.workflow.migration.projects import read_final

FINE_PARTITION = "1 6 | 2 ring_off#1 | 3 7 | 4 | 5"


def test_dry_run_reports_every_outcome_and_writes_nothing(project, run):
    write_final(project, "ring-v", FINE_PARTITION)
    before = read_project_files(project)
    result = run("migrate", "--wordnet", "M2", "--dry-run")
    assert result.exit_code == 0
    assert "lost      ring%2:35:00:: (group 4)  attach a metal tag" in result.stdout
    assert (
        "Senses: 3 kept, 1 rekeyed, 1 doubtful, 2 lost, 1 merged, 1 split, 1 new" in result.stdout
    )
    assert "Back in the queue: 1 final." in result.stdout
    assert read_project_files(project) == before


def test_non_interactive_run_does_not_prompt(project, run):
    write_final(project, "ring-v", FINE_PARTITION)
    report = json.loads(run("migrate", "--wordnet", "m2", "--format", "json").stdout)
    assert report["pins"] == {"wordnet": {"from": "m1", "to": "m2"}}
    assert (report["written"], report["entries"][0]["emptied"]) == (True, ["4", "5"])
    assert read_final(project).wordnet == "m2"
    assert "nothing to migrate" in run("migrate").stdout


@pytest.mark.parametrize(
    ("options", "answer", "code", "version"),
    [([], "y", 0, "m2"), ([], "", 2, "m1"), (["--yes"], "", 0, "m2")],
)
def test_interactive_run_prompts_for_confirmation(
    project, monkeypatch, options, answer, code, version
):
    write_final(project, "ring-v", FINE_PARTITION)
    monkeypatch.setattr(migrate, "_is_interactive", lambda: True)
    arguments = ["-C", str(project.root), "migrate", "--wordnet", "m2", *options]
    result = CliRunner().invoke(cli, arguments, input=f"{answer}\n")
    assert (result.exit_code, read_final(project).wordnet) == (code, version)
    assert ("Rewrite 2 files?" in result.stderr) == (not options)


def test_unavailable_version_changes_nothing(project, run):
    before = read_project_files(project)
    result = run("migrate", "--wordnet", "m9")
    assert (result.exit_code, read_project_files(project)) == (2, before)
    assert "data add" in result.stderr


@pytest.mark.parametrize("style", ["text", "json"])
def test_report_is_independent_of_hidden_files(project, run, style):
    write_pass(project, "ring-v", "ana", "1 2", status="draft")
    reports = set()
    for partition in (FINE_PARTITION, "1 2 3 4 5 6 7"):
        write_final(project, "ring-v", partition)
        write_pass(project, "ring-v", "ben", partition)
        arguments = ("migrate", "--wordnet", "m2", "--dry-run", "--as", "ana", "--format", style)
        reports.add(run(*arguments).output)
    (report,) = reports
    assert "attach a metal tag" in report


def test_error_in_hidden_pass_is_redacted(project, run):
    write_pass(project, "ring-v", "ana", "1 2", status="draft")
    write_pass(project, "ring-v", "ben", "1 2 ring_up%2:99:00::")
    result = run("migrate", "--wordnet", "m2", "--as", "ana")
    assert result.exit_code == 2
    assert "ben.toml" in result.output
    assert "ring_up" not in result.output
