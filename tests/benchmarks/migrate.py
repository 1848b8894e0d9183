"""`migrate` against NLTK resolving the same sense keys, and at ten times the size."""

import shutil
import tempfile
from pathlib import Path

from lexgroup.resources import Resources
from tests.benchmarks import peers
from tests.benchmarks.harness import LEXGROUP, measure_command, report_ratio, run_once
from tests.benchmarks.lexicon import get_generated_project, get_sense_keys_file

ENTRIES = 2000
TARGET = "3.1"


def build_migrate_command(project, *options):
    return [*LEXGROUP, "-C", project, "migrate", "--wordnet", TARGET, *options]


def measure_full_migration(entries):
    with tempfile.TemporaryDirectory() as directory:
        copy = shutil.copytree(get_generated_project(entries), Path(directory, "project"))
        return run_once(build_migrate_command(copy, "--yes"))


def main():
    Resources().get_wordnet(TARGET)
    nltk = (
        "NLTK resolving their keys",
        measure_command(peers.resolve_keys(get_sense_keys_file(ENTRIES)), runs=3),
    )
    plan = measure_command(
        build_migrate_command(get_generated_project(ENTRIES), "--dry-run"), runs=3
    )
    report_ratio(f"migrate --dry-run, {ENTRIES:,} entries", plan, *nltk, faster=2)
    usual, job = measure_full_migration(ENTRIES), f"migrate, {ENTRIES:,} entries"
    report_ratio(
        f"migrate, {10 * ENTRIES:,} entries",
        measure_full_migration(10 * ENTRIES),
        job,
        usual,
        within=12,
    )


if __name__ == "__main__":
    main()
