"""Visibility before a pass is started, and after others have closed its round."""

import pytest

from tests.lexicons import write_final, write_pass


def replace_in_file(project, path, old, new):
    file = project.root / path
    file.write_text(file.read_text().replace(old, new, 1))


def test_new_final_of_later_round_is_hidden_from_grouper_with_draft(project, run):
    write_final(project, "boil-v", "1 2 3 4 5")
    project.reopen("boil")
    write_pass(project, "boil-v", "ana", "1 2 | 3 4 5")
    write_pass(project, "boil-v", "ben", "1 2 | 3 4 5")
    write_pass(project, "boil-v", "dee", "1", status="draft")
    assert "final label 1" in run("show", "boil", "--as", "dee").output

    project.adjudicate("boil", "ana", "agreed", "cy")

    assert "ana label" in run("show", "boil", "--as", "cy").output
    assert "ana label" not in run("show", "boil", "--as", "dee").output
    assert run("links", "boil", "--as", "dee").exit_code == 2


def test_sample_does_not_leak_hidden_final(project, run):
    write_final(project, "boil-v", "1 2 | 3 4 5")
    run("sample", "boil", "--size", "3")
    write_pass(project, "boil-v", "dee", "1", status="draft")
    project.assign(["boil"], ["dee"], "cy")
    replace_in_file(project, "trials/boil-v/1/sample.toml", '"final label 1"', "final label 1")

    assert "final label" in run("validate", "--as", "cy").output
    assert "final label" not in run("validate", "--as", "dee").output


def test_findings_are_redacted_for_potential_grouper(project, run):
    write_pass(project, "boil-v", "ana", "1 2 | 3 4 5")
    replace_in_file(project, "groupings/boil-v/ana.toml", "entailment", "entailmint")

    result = run("validate", "--as", "ben")
    assert result.exit_code == 1
    assert "ana reason" not in result.output
    assert "ana reason" in run("validate", "--as", "ana").output
    assert "ana reason" not in run("validate").output

    project.assign(["boil"], ["ana", "dee"])
    assert "ana reason" not in run("validate", "--as", "ben").output
    project.assign(["call"], ["ben"])
    assert "ana reason" in run("validate", "--as", "ben").output


@pytest.mark.parametrize(
    "roster_name", ["Ana\u00a0P\u00e9rez", " Ana  P\u00e9rez", "Ana Pe\u0301rez"]
)
def test_roster_match_ignores_whitespace_and_unicode_form(project, roster_name):
    with (project.root / "lexgroup.toml").open("a", encoding="utf-8") as settings:
        settings.write(f'\n[team.roster]\nana = "{roster_name}"\n')

    assert type(project)(project.root).workspace.require_user("Ana P\u00e9rez") == "ana"
