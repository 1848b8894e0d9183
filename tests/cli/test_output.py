import json

import pytest

from lexgroup.model import edits
from tests.lexicons import write_pass

CONTROL_TEXT = "::error::one\n  ::stop-commands::two ##[error]three \x1b[2J"


@pytest.fixture
def control_text_label(project):
    saved = write_pass(project, "ferret-v", "a", "1 2 | 3")
    project.workspace.save(
        saved, edits.update_group(saved.value, "1", label=CONTROL_TEXT, note=CONTROL_TEXT)
    )
    write_pass(project, "ferret-v", "b", "1 | 2 3")
    project.adjudicate("ferret", "a", CONTROL_TEXT, "c")


@pytest.mark.usefixtures("control_text_label")
@pytest.mark.parametrize(
    "command", ["show", "show --format json", "links", "diff", "diff --format json"]
)
def test_control_characters_and_ci_commands_are_escaped(run, command):
    printed = run(*command.split(), "ferret").output
    assert "stop-commands" in printed
    assert "##[" not in printed
    assert "\x1b" not in printed
    assert not any(line.lstrip().startswith("::") for line in printed.splitlines())


@pytest.mark.usefixtures("control_text_label")
def test_json_preserves_the_label(run):
    report = json.loads(run("show", "ferret", "--format", "json").stdout)
    assert json.dumps(CONTROL_TEXT) in json.dumps(report)
