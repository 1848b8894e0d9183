"""`relabel semcor` with the complete inventory, against reading SemCor's tags through NLTK."""

import tempfile
from pathlib import Path

from tests.benchmarks import peers
from tests.benchmarks.harness import LEXGROUP, measure_command, report_ratio, run_once


def main():
    with tempfile.TemporaryDirectory() as directory:
        project, output = Path(directory, "project"), Path(directory, "semcor")
        run_once([*LEXGROUP, "init", project])
        run_once([*LEXGROUP, "-C", project, "compile", "--complete"])
        command = [*LEXGROUP, "relabel", "semcor", "--lexicon", project / "build", "--out", output]
        peer = measure_command(peers.build_semcor_search("call"), runs=1)
        report_ratio("relabel SemCor", measure_command(command, runs=3), "NLTK", peer, faster=10)


if __name__ == "__main__":
    main()
