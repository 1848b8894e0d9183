"""`compile --complete` against NLTK's start-up, and `load_default` against a look-up in `wn`.

It needs LEXGROUP_TEST_DATA, and PropBank 3.4, VerbNet 3.4 and SemLink 2.
"""

import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import peers
from tests.benchmarks.harness import (
    LEXGROUP,
    Cost,
    create_empty_caches,
    measure_command,
    report_ratio,
    run_once,
)
from tests.lexicons import create_test_project
from tests.resource_fixtures import NEWEST_PINS

# Each call, and how many times faster than `wn` it must be.
LOOKUPS = {"group_of('call%2:32:02::')": 2, "find_groups('Giving')": 1}


def measure_compile(directory):
    project = create_test_project(directory / "ontonotes", **NEWEST_PINS)
    project.import_files("ontonotes", Path(os.environ["LEXGROUP_TEST_DATA"], "ontonotes"))
    with create_empty_caches():
        cost = run_once([*LEXGROUP, "-C", project.root, "compile", "--complete"])
    peer = measure_command(peers.build_wordnet_lookup(), runs=3)
    report_ratio("compile --complete", cost, "NLTK's start-up", peer, within=15, megabytes=1000)


def measure_lookups(directory):
    project = create_test_project(directory / "empty")
    [lmf] = project.export("lmf", directory / "groups.xml", complete=True).files
    peer = measure_command(peers.build_wn_lookup(lmf, directory / "wn"), runs=15)
    run_once([sys.executable, "-c", "import lexgroup; lexgroup.load_default()"])
    for call, faster in LOOKUPS.items():
        script = f"import lexgroup; assert lexgroup.load_default().{call}"
        cost = measure_command([sys.executable, "-c", script], runs=15)
        report_ratio(f"load_default().{call}", Cost(cost.seconds), "wn", peer, faster=faster)


def main():
    with tempfile.TemporaryDirectory() as directory:
        measure_compile(Path(directory))
        measure_lookups(Path(directory))


if __name__ == "__main__":
    main()
