import json

import pytest

from lexgroup.model import edits
from tests.lexicons import write_pass


def write_pass_with_patterns(project, grouper, partition, *patterns):
    document = write_pass(project, "abandon-v", grouper, partition)
    value = document.value
    for id, own in enumerate(patterns, 1):
        value = edits.update_group(value, str(id), patterns=tuple(filter(None, own.split(";"))))
    project.workspace.save(document, value)


@pytest.mark.parametrize(
    ("a", "b", "slots", "types"),
    [
        ("subj=[Human] obj=[Vehicle]", "obj=[vehicle];SUBJ=[Human]", 1, 1),
        ("subj=[Human] obj=[Vehicle]", "obj=[Vehicle]|[Building]", 2 / 3, 2 / 3),
        ("obj=[Vehicle]", "obj=*", 1, 0),
        ("obj=-", "obj=*", 0, None),
    ],
)
def test_agreement_on_slots_and_on_types(project, a, b, slots, types):
    write_pass_with_patterns(project, "a", "1 2 3 | 4 5", a)
    write_pass_with_patterns(project, "b", "3 4 5 | 1 2", "", b)
    assert project.diff("abandon").pattern_agreement == (1, slots, types)


def test_dissimilar_groups_and_invalid_patterns_are_skipped(project, run):
    write_pass_with_patterns(project, "a", "1 2 | 3 | 4 5", "obj=*", "obj=*", "obj=*")
    write_pass_with_patterns(project, "b", "1 | 2 3 | 4 5", "obj=*", "obj=*", "obj=[")
    assert project.diff("abandon").pattern_agreement is None
    assert "Patterns" not in run("diff", "abandon").stdout


def test_every_format_reports_pattern_agreement(project, run):
    write_pass_with_patterns(project, "a", "1 2 3 | 4 5", "obj=[Vehicle]|ship", "prep_to=*")
    write_pass_with_patterns(project, "b", "1 2 3 | 4 5", "obj=[Vehicle]", "obj=*")
    for words in (["abandon"], ["--all"]):
        for style in ("text", "markdown"):
            told = run("diff", *words, "--format", style).stdout
            assert "2 pairs of groups agree 50% on slots, and 67% on types" in told
        assert "66.7%" in run("diff", *words, "--format", "html").stdout
        figures = json.loads(run("diff", *words, "--format", "json").stdout)["pattern_agreement"]
        assert figures == {"compared": 2, "slots": 0.5, "types": 2 / 3}
    assert "obj=[Vehicle]|ship" in run("diff", "abandon").stdout
    assert r"\]\|ship" in run("diff", "abandon", "--format", "markdown").stdout
