"""JSON reports are serialised from field names, so a rename can silently change a released key."""

import json
from pathlib import Path

from click.testing import CliRunner

from lexgroup import Project
from lexgroup.cli.main import cli

# For each command, in the order run, the keys that its report had at format 1.
RELEASED_KEYS = Path(__file__).parents[1] / "data" / "format-1" / "report-keys.json"


def collect_keys(value):
    if isinstance(value, dict):
        return set(value).union(*map(collect_keys, value.values()))
    return set().union(*map(collect_keys, value)) if isinstance(value, list) else set()


def test_json_reports_keep_their_released_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(Project.init(tmp_path / "starter", example=True).root)
    for command, expected in json.loads(RELEASED_KEYS.read_text()).items():
        arguments = [*command.split(), "--format", "json"]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert set(expected.split()) - collect_keys(json.loads(result.stdout)) == set(), command
