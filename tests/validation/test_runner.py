"""`lexgroup validate` on the command line and in CI."""

import json

import pytest
from click.testing import CliRunner

from lexgroup.cli.main import cli
from tests.lexicons import write_final
from tests.validation.valid_project import (
    CONFIG,
    FINAL,
    LINK,
    LINK_FILE,
    PASS_A,
    A,
    B,
    append_text,
    list_finding_codes,
    remove_file,
    replace_text,
    write_file,
)

STRADDLE = LINK.format(1, "propbank", "leave.02")


def parse_findings(result):
    return [(f["code"], f["path"]) for f in json.loads(result.stdout)["findings"]]


def test_valid_project_exits_0(run):
    result = run("validate", "--strict")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == "Checked 1 entry: nothing is wrong.\n"


def test_conflict_shows_both_locations(project, run):
    replace_text(project, A, "[1, 5, 8]", "[1, 5, 8, 3]")
    result = run("validate")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:6] == [
        f"{A}:16:14: error[repeated-sense] Sense 3 (leave%2:42:02::) is listed twice.",
        "   16 | senses = [2, 3, 4, 6, 7, 9, 10, 11, 12, 13, 14]",
        "      |              ^",
        f"  see {A}:10:20",
        "   10 | senses = [1, 5, 8, 3]",
        "      |                    -",
    ]


def test_columns_count_characters_and_marks_count_cells(project, run):
    replace_text(project, A, '"changes location", separates = ["2"]', '"離れる", separates = ["9"]')
    (finding,) = json.loads(run("validate", "--format", "json").stdout)["findings"]
    assert finding["excerpt"][finding["column"] - 1 :].startswith('["9"]')
    _, line, marks, *_ = run("validate").stdout.splitlines()
    assert marks.index("^") == line.index('["9"]') + len("離れる")


def test_everything_is_reported_in_one_run(project, run):
    write_file(project, A, "broken")
    replace_text(project, B, 'label = "go away"', 'lable = "go away"')
    replace_text(project, B, "entailment", "mood")
    replace_text(project, LINK_FILE, "leave.01", "leave.99")
    result = run("validate", "--format", "json")
    assert parse_findings(result) == [
        ("syntax", A),
        ("unlabelled-group", B),
        ("unknown-key", B),
        ("unknown-kind", B),
        ("unknown-target", LINK_FILE),
    ]
    assert "Did you mean `label`?" in result.stdout


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("passes", "pases", "unknown-key"),
        ("[team]", "[team", "syntax"),
        ('"1.7"', '"../x"', "invalid-value"),
    ],
)
def test_broken_settings_hide_no_other_broken_file(project, run, old, new, code):
    replace_text(project, CONFIG, old, new)
    write_file(project, A, "broken")
    result = run("validate", "--format", "json")
    assert (result.exit_code, parse_findings(result)) == (1, [("syntax", A), (code, CONFIG)])


def test_warnings_fail_only_when_strict_and_can_be_suppressed(project, run):
    append_text(project, LINK_FILE, STRADDLE)
    assert (run("validate").exit_code, run("validate", "--strict").exit_code) == (0, 1)
    append_text(project, CONFIG, '[validate]\nignore = ["Straddling-Group"]')
    assert run("validate", "--strict").exit_code == 0


def test_errors_cannot_be_suppressed(project):
    replace_text(project, A, '"go away"', '""')
    append_text(project, CONFIG, '[validate]\nignore = ["unlabelled-group"]')
    assert list_finding_codes(project) == ["unlabelled-group"]


def test_a_path_limits_the_run_but_not_the_checks_between_files(project):
    write_file(project, "groupings/call-v/a.toml", "broken")
    write_file(project, B, PASS_A.replace('"a"', '"b"'))
    replace_text(project, FINAL, 'id = "1"', 'id = "9"')
    replace_text(project, LINK_FILE, "Departing", "Cooking_creation")
    assert list_finding_codes(project, "groupings/call-v") == ["syntax"]
    assert "changed-pass" in list_finding_codes(project, B)
    assert "unknown-group" in list_finding_codes(project, FINAL)
    assert not {"syntax", "lemma-not-listed"} & {*list_finding_codes(project, "groupings/leave-v")}
    assert (
        list_finding_codes(project, CONFIG)
        == list_finding_codes(project, ".")
        == list_finding_codes(project)
    )


def test_vocabulary_is_compared_with_entries_outside_the_path(project):
    write_final(project, "bare-v", "1 2 3")
    replace_text(project, "groupings/bare-v/final.toml", "final reason 1", "changes locations")
    assert list_finding_codes(project, "groupings/bare-v") == ["near-duplicate-value"]


def test_invalid_path_exits_2(project, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text(PASS_A)
    for path in ("groupings/leve-v", tmp_path / "a.toml", "build"):
        assert run("validate", path).exit_code == 2


def test_paths_are_relative_to_working_directory(project, monkeypatch):
    write_file(project, A, "broken")
    for directory, path in (
        (project.root / "groupings", "leave-v"),
        (project.root.parent, "project"),
    ):
        monkeypatch.chdir(directory)
        printed_path = CliRunner().invoke(cli, ["validate", path]).stdout.partition(":")[0]
        assert (directory / printed_path) == project.root / A


def test_builds_need_no_project(project, tmp_path):
    project.compile(tmp_path / "out")

    def validate_build():
        return CliRunner().invoke(cli, ["-C", str(tmp_path), "validate", "out", "--format", "json"])

    assert (validate_build().exit_code, parse_findings(validate_build())) == (0, [])
    for path in (tmp_path / "out").glob("hierarchy.[xj]*"):
        path.write_text(path.read_text().replace("label", "lable"))
    assert {path.rpartition(".")[2] for _, path in parse_findings(validate_build())} == {
        "xml",
        "json",
    }


def test_annotations(project, run, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(project.root.parent))
    replace_text(project, A, "[1, 5, 8]", "[1, 5, 8, 3]")
    (line,) = run("validate", "--format", "github").stdout.splitlines()
    assert line.startswith(
        f"::error file=project/{A},line=16,col=14,endColumn=15,title=repeated-sense::"
        f"Sense 3 (leave%252:42:02::) is listed twice.%0ASee project/{A}:10:20.%0A"
    )


@pytest.mark.parametrize("style", ["text", "github"])
def test_untrusted_text_is_escaped(project, run, style):
    label = r"x\n::stop-commands::t\r\u001b[2J\u009b ##[error]y"
    replace_text(project, A, "go away", label)
    replace_text(project, A, "let remain", label)
    replace_text(project, B, "go away", "\x1b]0;title\x07")
    write_file(project, "groupings/x,line=9\n::add-mask::z\x1b[0m", "")
    text = run("validate", "--format", style).output
    assert "stop-commands" in text
    assert "add-mask" in text
    assert not {"\x1b", "\x9b", "\r", "\x07"} & set(text)
    assert "##[" not in text
    commands = [line for line in text.split("\n") if line.lstrip().startswith("::")]
    assert len(commands) == (3 if style == "github" else 0)
    assert all(line.startswith(("::error file=", "::warning file=")) for line in commands)
    assert all(line.count(",line=") == 1 for line in commands)


@pytest.mark.parametrize("style", ["text", "json", "github"])
@pytest.mark.parametrize("fault", ["let remain", 'go" away'])
def test_other_passes_are_redacted_until_grouper_submits(project, run, style, fault):
    replace_text(project, B, "submitted", "draft")
    replace_text(project, B, "changes location", "change location")
    replace_text(project, A, "go away", fault)
    append_text(project, LINK_FILE, STRADDLE)
    blind = run("validate", "--as", "b", "--format", style)
    assert blind.exit_code == 1
    assert A in blind.stdout
    everything = blind.output + run("fmt", "--as", "b").output
    for secret in (fault, "changes location", "near-duplicate", "leave.02"):
        assert secret not in everything
    seen = run("validate", "--as", "c", "--format", "json").stdout
    assert json.dumps(fault)[1:-1] in seen
    assert "leave.02" in seen


def test_an_assigned_grouper_with_no_file_is_blind_too(open_round, monkeypatch):
    remove_file(open_round, B)
    open_round.assign(["leave"], ["a", "b"])
    replace_text(open_round, A, "entailment", "secret")
    monkeypatch.setenv("LEXGROUP_USER", "b")
    (finding,) = open_round.validate().findings
    assert "secret" not in finding.message + finding.excerpt
