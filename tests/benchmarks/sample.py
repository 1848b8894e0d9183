"""`lexgroup sample call`, against finding the same uses through NLTK's reader of SemCor."""

import tempfile
from pathlib import Path

from tests.benchmarks import peers
from tests.benchmarks.harness import LEXGROUP, measure_command, report_ratio
from tests.benchmarks.show import group_call
from tests.lexicons import create_test_project


def main():
    with tempfile.TemporaryDirectory() as directory:
        group_call(create_test_project(Path(directory)))
        cost = measure_command([*LEXGROUP, "-C", directory, "sample", "call"], runs=7)
    peer = measure_command(peers.build_semcor_search("call"), runs=1)
    report_ratio("sample call", cost, "NLTK", peer, faster=100)


if __name__ == "__main__":
    main()
