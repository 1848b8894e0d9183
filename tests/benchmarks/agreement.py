"""`lexgroup agreement` on 450,000 tags, against NLTK computing only alpha on the same file."""

import random
import tempfile
from pathlib import Path

from lexgroup.corpus.trial.annotation_set import TAG_COLUMNS
from lexgroup.util.spreadsheet import render_rows
from tests.benchmarks import peers
from tests.benchmarks.harness import LEXGROUP, measure_command, report_ratio
from tests.lexicons import create_test_project, write_final

TAGS, ANNOTATORS, ENTRIES = 450_000, 25, 45


def generate_tags(senses, second_tag):
    """Generate tags: a Zipf-distributed true sense per instance, chosen with probability 0.7."""
    dice, entries, rows = random.Random(0), list(senses), []
    while len(rows) < TAGS:
        entry, use = dice.choice(entries), len(rows)
        keys = senses[entry]
        weights = [1 / rank for rank in range(1, len(keys) + 1)]
        [true] = dice.choices(keys, weights)
        for person in range(ANNOTATORS):
            slip, second = dice.choices(keys, weights, k=2)
            tags = [true if dice.random() < 0.7 else slip]
            tags += [second] * (dice.random() < second_tag and second not in tags)
            rows += [(entry, use, f"p{person}", tag) for tag in tags]
    return rows[:TAGS]


def main():
    with tempfile.TemporaryDirectory() as directory:
        project, path = create_test_project(Path(directory)), Path(directory) / "tags.csv"
        wordnet = project.workspace.resources.wordnet
        verbs = [
            entry.id
            for entry in wordnet.list_entry_summaries("v")
            if 6 <= len(wordnet.get_sense_keys(entry.id)) <= 12
        ]
        senses = {
            entry: wordnet.get_sense_keys(entry)
            for entry in random.Random(0).sample(verbs, ENTRIES)
        }
        for entry, keys in senses.items():
            write_final(project, entry, "|".join(" ".join(keys[n::3]) for n in range(3)))
        for name, second_tag in (("one tag each", 0), ("a second tag at times", 0.15)):
            path.write_bytes(render_rows(TAG_COLUMNS, generate_tags(senses, second_tag)))
            cost = measure_command(
                [*LEXGROUP, "-C", directory, "agreement", "--tags", path], runs=3, ok=(1,)
            )
            peer = measure_command(peers.build_alpha_command(path), runs=1)
            job = f"agreement on {TAGS:,} tags, {name}"
            report_ratio(job, cost, "NLTK's alpha", peer, within=1, megabytes=500)


if __name__ == "__main__":
    main()
