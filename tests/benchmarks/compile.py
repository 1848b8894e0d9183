"""`lexgroup compile` on 2,000 entries, against NLTK resolving the same sense keys.

It also times `--html` against a plain compile. With `--scale`, it does both at ten times the
entries. Generating those takes some minutes, once.
"""

import sys
import tempfile

from tests.benchmarks import peers
from tests.benchmarks.harness import LEXGROUP, measure_command, report_ratio
from tests.benchmarks.lexicon import get_generated_project, get_sense_keys_file

ENTRIES = 2000


def measure_compile(entries, *options, runs=3):
    with tempfile.TemporaryDirectory() as out:
        command = [*LEXGROUP, "-C", get_generated_project(entries), "compile", "--out", out]
        return measure_command([*command, *options], runs=runs)


def main():
    peer = measure_command(peers.resolve_keys(get_sense_keys_file(ENTRIES)), runs=3)
    usual = measure_compile(ENTRIES)
    report_ratio(f"compile {ENTRIES:,} entries", usual, "NLTK", peer, within=1, megabytes=400)
    # A second run would find its pages written already.
    site = measure_compile(ENTRIES, "--html", runs=1)
    report_ratio(f"a site of {ENTRIES:,} entries", site, "compile", usual, within=5, megabytes=400)
    if "--scale" in sys.argv:
        large = measure_compile(10 * ENTRIES)
        report_ratio(f"compile {10 * ENTRIES:,} entries", large, f"{ENTRIES:,}", usual, within=12)
        large = measure_compile(10 * ENTRIES, "--html", runs=1)
        report_ratio(f"a site of {10 * ENTRIES:,} entries", large, f"{ENTRIES:,}", site, within=12)


if __name__ == "__main__":
    main()
