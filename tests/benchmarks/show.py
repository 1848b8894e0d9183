"""`lexgroup show call`, against NLTK's look-up in the same four resources."""

import tempfile

from lexgroup.model import Criterion, Final, Group, Pass
from lexgroup.project import Project
from lexgroup.resources import DEFAULT_PINS
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.workflow.links import map_entries
from tests.benchmarks import peers
from tests.benchmarks.harness import LEXGROUP, measure_command, report_ratio


def group_call(project):
    """Gives *call* two passes, a final of ten groups, and its links."""
    keys = project.workspace.resources.wordnet.get_sense_keys("call-v")
    criteria = (Criterion(kind="subcategorization", value="NP V NP"),)
    groups = [
        Group(id=str(n + 1), label=f"use {n + 1}", senses=keys[n::10], criteria=criteria)
        for n in range(10)
    ]
    shared = {"entry": "call-v", "wordnet": "3.0", "groups": groups}
    files = {layout.get_final_path("call-v"): Final(**shared)}
    for name in "ab":
        files[layout.get_pass_path("call-v", 1, name)] = Pass(
            grouper=name, status="submitted", **shared
        )
    project.workspace.save_all([(Document(path, value), value) for path, value in files.items()])
    map_entries(project.workspace)


def main():
    peer = measure_command(peers.build_four_resource_lookup("call"), runs=3)

    def time_show(label, directory, *options):
        cost = measure_command([*LEXGROUP, "-C", directory, "show", "call", *options], runs=9)
        report_ratio(f"show call, {label}", cost, "NLTK", peer, faster=20, megabytes=80)

    with tempfile.TemporaryDirectory() as directory:
        time_show("outside a project", directory)
        project = Project.init(directory, **DEFAULT_PINS)
        time_show("in a project", directory)
        group_call(project)
        time_show("with its pass, final and links", directory, "--as", "a")


if __name__ == "__main__":
    main()
