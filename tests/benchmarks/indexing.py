"""Indexing the default resources, against one NLTK look-up in four of them."""

import os
import tempfile

from lexgroup.resources.catalog import DEFAULT_PINS, RELEASES
from tests.benchmarks import peers
from tests.benchmarks.harness import CACHE, LEXGROUP, measure_command, report_ratio, run_once


def main():
    corpora = [r.corpus for r in RELEASES if DEFAULT_PINS[r.name] == r.version]
    nltk_data = peers.copy_corpora(CACHE / "nltk_data", corpora)
    with tempfile.TemporaryDirectory() as empty:
        settings = {"LEXGROUP_DATA": empty, "LEXGROUP_SOURCES": "none", "NLTK_DATA": str(nltk_data)}
        cost = run_once([*LEXGROUP, "data", "install"], env=os.environ | settings, cwd=empty)
    peer = measure_command(peers.build_four_resource_lookup(), runs=3)
    report_ratio("index the default resources", cost, "one NLTK look-up in four", peer, within=10)


if __name__ == "__main__":
    main()
