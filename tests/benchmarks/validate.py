"""`validate` against NLTK resolving the same sense keys, at ten times the size, and related
commands.
"""

from tests.benchmarks import peers
from tests.benchmarks.harness import LEXGROUP, measure_command, report_ratio
from tests.benchmarks.lexicon import get_generated_project, get_sense_keys_file

ENTRIES = 2000


def measure_lexgroup(entries, *words, runs=5):
    return measure_command(
        [*LEXGROUP, "-C", get_generated_project(entries), *words], ok=(0, 1), runs=runs
    )


def main():
    nltk = measure_command(peers.resolve_keys(get_sense_keys_file(ENTRIES)), runs=3)
    usual = measure_lexgroup(ENTRIES, "validate")
    job = f"validate, {ENTRIES:,} entries"
    report_ratio(job, usual, "NLTK resolving their keys", nltk, faster=3, megabytes=400)
    for words in (["status"], ["diff", "--all"]):
        report_ratio(
            " ".join(words), measure_lexgroup(ENTRIES, *words), "validate", usual, within=1
        )
    large = measure_lexgroup(10 * ENTRIES, "validate", runs=3)
    report_ratio(f"validate, {10 * ENTRIES:,} entries", large, job, usual, within=12, megabytes=400)


if __name__ == "__main__":
    main()
