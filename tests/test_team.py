"""A four-person workflow over separate git clones, as described in docs/team.md."""

import json

from click.testing import CliRunner

import lexgroup
from lexgroup.cli.main import cli
from lexgroup.resources import DEFAULT_PINS
from lexgroup.store.git import run_git
from tests.git_repository import clone_repository
from tests.lexicons import build_groups

GIT_NAMES = {"ana": "Ana Pérez", "ben": "Ben Li", "cy": "Cy Young", "dee": "Dee Smith"}
ROSTER = "\n[team.roster]\n" + "".join(f'{user} = "{name}"\n' for user, name in GIT_NAMES.items())
LEAVE = "1 5 8 | 2 3 4 6 7 11 12 14 | 9 10 13"
# The first and second grouper's partition of each verb.
PASSES = {
    "bare": ("1 3 | 2", "1 | 2 | 3"),
    "begin": ("1 3 6 7 8 10 | 2 4 5 9", "1 3 7 8 10 | 2 4 5 6 9"),
    "collaborate": ("1 | 2", "1 | 2"),
    "leave": (LEAVE, "1 5 8 | 2 3 4 6 7 9 10 11 12 13 14"),
    "wander": ("1 3 4 | 2 | 5", "1 3 | 4 5 | 2"),
}


class TeamMember:
    """A user with a clone, identified only by their git name."""

    def __init__(self, directory, origin, name):
        self.directory = clone_repository(origin, directory, name)

    def run(self, *command, code=0):
        arguments = ["-C", str(self.directory), *map(str, command)]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    def run_json(self, *command):
        return json.loads(self.run(*command, "--format", "json"))

    def sync(self):
        """Sync, and run the CI checks on the merged project."""
        self.run("sync")
        self.run("validate")
        self.run("fmt", "--check")

    def save_partition(self, verb, partition, *, submit=True):
        """Save a pass as the editor does."""
        project = lexgroup.Project(self.directory)
        document = project.open_pass(verb)
        new_groups = build_groups(
            project, document.value.entry, partition, project.workspace.require_user()
        )
        project.save_pass(document, document.value.replace(groups=new_groups, ungrouped=()))
        if submit:
            self.run("submit", verb)

    def release(self, version, directory):
        settings = self.directory / "lexgroup.toml"
        old = lexgroup.Project(self.directory).workspace.config.lexicon.version
        settings.write_text(settings.read_text().replace(f'"{old}"', f'"{version}"'))
        self.run("compile", "--out", directory)
        self.run("validate", directory)
        self.sync()
        return lexgroup.load(directory)


def test_team_workflow_across_two_releases(tmp_path):
    origin = tmp_path / "origin.git"
    run_git(tmp_path, "init", "--bare", "--initial-branch=main", str(origin))
    cy = TeamMember(tmp_path / "cy", origin, GIT_NAMES["cy"])
    cy.run("init", *(word for name, pin in DEFAULT_PINS.items() for word in (f"--{name}", pin)))
    with (cy.directory / "lexgroup.toml").open("a", encoding="utf-8") as settings:
        settings.write(ROSTER)
    cy.run("assign", "leave", "--groupers", "ana,ben", "--adjudicator", "cy")
    run_git(cy.directory, "add", "--all")
    run_git(cy.directory, "commit", "--message=Start the lexicon")
    cy.run("sync")
    ana, ben, dee = (TeamMember(tmp_path / u, origin, GIT_NAMES[u]) for u in ("ana", "ben", "dee"))
    team = {"ana": ana, "ben": ben, "cy": cy, "dee": dee}

    # Cy and Dee assign different verbs at the same time.
    cy.run("assign", "--auto", "bare", "begin")
    dee.run("assign", "--auto", "collaborate", "wander")
    cy.run("sync")
    dee.sync()
    for member in (ana, ben, cy):
        member.run("sync")
    assigned = lexgroup.Project(ana.directory).workspace.config.team.assignments
    assignments = {verb: assigned[f"{verb}-v"] for verb in PASSES}
    assert {name for value in assignments.values() for name in value.groupers} == set(team)

    # Blind passes, made at the same time. Ben has Ana's files before he has finished.
    for verb, partitions in PASSES.items():
        for name, partition in zip(assignments[verb].groupers, partitions, strict=True):
            team[name].save_partition(verb, partition, submit=(verb, name) != ("leave", "ben"))
    ana.run("comment", "leave", "Is bequeathing separate?", "--group", "3", "--to", "ben")
    for member in (ana, cy, dee, ben):
        member.run("sync")
    assert "not ready" in ben.run("diff", "leave", code=2)
    assert "ana label" not in ben.run("show", "leave")
    assert "bequeathing" not in ben.run("comment", "leave")
    ben.run("submit", "leave")
    assert "Answer 1 comment" in ben.run("status", "leave")
    (thread,) = ben.run_json("comment", "--mine")["threads"]
    ben.run("comment", "leave", "No. @cy?", "--reply", thread["id"], "--needs-discussion")
    ben.sync()

    # Adjudication, by each verb's own adjudicator.
    for member in team.values():
        member.run("sync")
    assert "ana label" in cy.run("diff", "leave", code=1)
    cy.run("diff", "collaborate")
    assert "bequeathing" in cy.run("comment", "--mine")
    cy.run("comment", "leave", "Separate, for now.", "--resolve", thread["id"])
    for verb, assignment in assignments.items():
        ruling = ("--take", assignment.groupers[0], "--reason", "The frames differ.")
        team[assignment.adjudicator].run("adjudicate", verb, *ruling)
    for member in (ben, cy, dee, ana, dee):
        member.run("sync")
    assert ana.run_json("comment", "--mine")["threads"] == []

    # Ana and Dee review different links of one entry.
    ana.run("links", "leave", "--accept", "1", "leave.01")
    dee.run("links", "leave", "--accept", "3", "Giving")
    for member in (ana, dee, cy):
        member.sync()
    first_release = cy.release("1.0.0", tmp_path / "1.0.0")
    assert [group.id for group in first_release["leave"].groups] == [f"leave-v.{n}" for n in "123"]
    assert len(first_release.entries) == 5
    assert "Separate, for now" not in (tmp_path / "1.0.0" / "hierarchy.json").read_text("utf-8")

    # A second round. The old final compiles, unchanged, until it is adjudicated.
    cy.run("reopen", "leave", "--reason", "Taggers confuse 2 and 3.")
    cy.run("assign", "leave", "--groupers", "ana,ben", "--adjudicator", "cy")
    cy.sync()
    ana.run("sync")
    ben.run("sync")
    ana.save_partition("leave", "1 5 | 8 | 2 3 4 6 7 9 10 11 12 13 14")
    ben.save_partition("leave", PASSES["leave"][1])
    ana.sync()
    ben.sync()
    ben.run("compile")
    for name in ("hierarchy.json", "hierarchy.xml"):
        assert (ben.directory / "build" / name).read_bytes() == (
            tmp_path / "1.0.0" / name
        ).read_bytes()
    assert run_git(ben.directory, "status", "--porcelain") == b""
    cy.run("sync")
    cy.run("adjudicate", "leave", "--take", "ben", "--reason", "Bequeathing is leaving behind.")
    second_release = cy.release("1.1.0", tmp_path / "1.1.0")

    # Group ids of the first release still resolve, and link decisions were transferred.
    assert [group.id for group in second_release["leave"].groups] == ["leave-v.1", "leave-v.2"]
    assert [group.id for group in second_release.resolve("leave-v.3")] == ["leave-v.2"]
    unchanged_links, merged_links = (
        {link.target: link.status for link in g.links} for g in second_release["leave"].groups
    )
    assert (unchanged_links["leave.01"], "Giving" in merged_links) == ("accepted", True)
    changes = cy.run("diff", tmp_path / "1.0.0", tmp_path / "1.1.0", code=1)
    assert "leave-v.3" in changes
    assert "vanished" not in changes

    # Comparing the releases detects a deleted record of a retired id.
    final = cy.directory / "groupings" / "leave-v" / "final.toml"
    final.write_text(final.read_text().partition("[[retired]]")[0])
    cy.run("compile")
    assert "vanished" in cy.run("diff", tmp_path / "1.0.0", cy.directory / "build", code=1).lower()
