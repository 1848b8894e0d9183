"""`lexgroup import ontonotes` on all the verbs, against NLTK resolving the same sense keys.

It needs LEXGROUP_TEST_DATA, and PropBank 3.4, VerbNet 3.4 and SemLink 2.
"""

import os
import statistics
import tempfile
from pathlib import Path

from tests.benchmarks import peers
from tests.benchmarks.harness import LEXGROUP, Cost, report_ratio, run_once
from tests.lexicons import create_test_project
from tests.resource_fixtures import NEWEST_PINS

RUNS = 3


def main():
    inventories = Path(os.environ["LEXGROUP_TEST_DATA"], "ontonotes")
    with tempfile.TemporaryDirectory() as scratch:
        # The first import builds any index that is missing, and gives the keys.
        project = create_test_project(Path(scratch, "first"), **NEWEST_PINS)
        entries = project.import_files("ontonotes", inventories).entries
        groups = (
            group
            for entry in entries
            for group in project.workspace.get_entry_files(entry).final.value.groups
        )
        keys = Path(scratch, "keys")
        keys.write_text("".join(f"{key}\n" for group in groups for key in group.senses))
        costs, peer_costs = [], []
        for run in range(RUNS):
            root = create_test_project(Path(scratch, str(run)), **NEWEST_PINS).root
            costs.append(run_once([*LEXGROUP, "-C", root, "import", "ontonotes", inventories]))
            peer_costs.append(run_once(peers.resolve_keys(keys)))
    job = f"import {len(list(inventories.glob('*.xml'))):,} inventories"
    report_ratio(
        job, summarize_costs(costs), "NLTK", summarize_costs(peer_costs), within=1, megabytes=500
    )


def summarize_costs(costs):
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


if __name__ == "__main__":
    main()
