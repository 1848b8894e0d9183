"""The commands that read across entries, against `validate`, at two sizes of project."""

import shutil
import tempfile
from pathlib import Path

from lexgroup.project import Project
from tests.benchmarks import editor
from tests.benchmarks.harness import report_ratio
from tests.benchmarks.lexicon import get_generated_project
from tests.benchmarks.validate import ENTRIES, measure_lexgroup

COMMANDS = (
    ["consistency"],
    ["search", "photography"],
    # Every file has the key `entry`, so none is skipped without parsing.
    ["search", "entry"],
    ["status", "--by-person"],
)


def measure_editor_with_precedent():
    """Run the editor's benchmarks in a project where most senses have a precedent."""
    with tempfile.TemporaryDirectory() as directory:
        ignore = shutil.ignore_patterns("break-v*", "take-v*")
        root = shutil.copytree(get_generated_project(ENTRIES), Path(directory, "p"), ignore=ignore)
        editor.time_launch(Project(root), editor.SIZES[0])
        editor.time_moves(Project(root), editor.SIZES[0])


def main():
    measure_editor_with_precedent()
    for entry_count in (ENTRIES, 10 * ENTRIES):
        validate = measure_lexgroup(entry_count, "validate", runs=3)
        for arguments in COMMANDS:
            cost = measure_lexgroup(entry_count, *arguments, runs=3)
            job = f"{' '.join(arguments)}, {entry_count:,} entries"
            report_ratio(job, cost, "validate", validate, within=1, megabytes=400)


if __name__ == "__main__":
    main()
