import shlex

import click
import pytest
from click.shell_completion import ShellComplete
from click.testing import CliRunner

from lexgroup.cli.main import cli
from tests.lexicons import write_pass

CONTEXT = click.Context(cli)
NAMES = cli.list_commands(CONTEXT)


@pytest.mark.parametrize("name", NAMES)
def test_help_lists_commands_with_examples(run, name):
    example = cli.get_command(CONTEXT, name).example
    assert shlex.split(example)[0] == name
    assert f"lexgroup {example}" in run("--help").stdout
    assert f"lexgroup {example}" in run(name, "--help").stdout


def test_command_summaries_are_not_truncated(run):
    assert "...\n" not in run("--help").stdout.partition("\n")[2]


@pytest.mark.parametrize("name", NAMES)
def test_every_option_has_help(name):
    command = cli.get_command(CONTEXT, name)
    for subcommand in getattr(command, "commands", {name: command}).values():
        assert [
            p.name for p in subcommand.params if isinstance(p, click.Option) and not p.help
        ] == []


def test_failure_exits_2_with_a_one_line_error(run):
    result = run("submit", "devlop", "--as", "a")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr == "error: WordNet 3.0 has no verb “devlop”. Did you mean develop?\n"


def test_outside_a_project_the_error_says_how_to_start_one(tmp_path):
    result = CliRunner().invoke(cli, ["-C", str(tmp_path), "status"])
    assert result.exit_code == 2
    assert "lexgroup init" in result.stderr


def test_the_user_can_be_named_before_or_after_the_command(project, run, monkeypatch):
    write_pass(project, "ferret-v", "a", "1 2 3")
    assert "--as NAME" in run("withdraw", "ferret").stderr
    assert run("--as", "A", "withdraw", "ferret").stdout.endswith("a.toml is a draft.\n")
    monkeypatch.setenv("LEXGROUP_USER", "a")
    assert run("submit", "ferret").stdout == "Submitted groupings/ferret-v/a.toml.\n"


def test_the_shell_completes_entries_from_the_project_then_from_wordnet(project):
    write_pass(project, "ferret-v", "a", "1 2 3")

    def get_completions(prefix):
        shell = ShellComplete(cli, {}, "lexgroup", "_LEXGROUP_COMPLETE")
        return [c.value for c in shell.get_completions(["-C", str(project.root), "edit"], prefix)]

    assert get_completions("f") == ["ferret-v"]
    assert get_completions("develo") == ["develop-v"]


def test_error_in_the_parent_directory_names_the_project(project):
    result = CliRunner().invoke(cli, ["-C", str(project.root.parent), "status"])
    assert result.stderr.endswith(f"Change to the project directory: {project.root.name}.\n")


@pytest.mark.parametrize(
    ("name", "ending"),
    [("stauts", "Did you mean status?"), ("INIT", "Did you mean init?"), ("zzz", "'zzz'.")],
)
def test_misspelled_command_suggests_a_close_match(run, name, ending):
    result = run(name)
    assert result.exit_code == 2
    assert result.stderr.strip().endswith(ending)


def test_keyboard_interrupt_exits_2(project, run, monkeypatch):
    def raise_interrupt(*args, **kwargs):
        raise KeyboardInterrupt

    monkeypatch.setattr(type(project), "compile", raise_interrupt)
    result = run("compile")
    assert (result.exit_code, result.stderr.strip()) == (2, "Interrupted.")


def test_write_error_exits_2(run, monkeypatch):
    def raise_disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("lexgroup.cli.output.print_json", raise_disk_full)
    result = run("fmt", "--check", "--format", "json")
    assert result.exit_code == 2
    assert "No space left on device" in result.stderr
