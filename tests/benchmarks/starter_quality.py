"""The starter lexicon's model-labelled groups, against two groupings that people made.

It needs LEXGROUP_TEST_DATA, and WordNet 1.7 added with `lexgroup data add`. The paper's groups are
Senseval-2's sense map, migrated to WordNet 3.0.
"""

import os
import random
import tempfile
from collections import defaultdict
from itertools import islice
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from lexgroup.compare.agreement import average_agreements, compute_agreement, filter_shared_senses
from lexgroup.project import Project
from lexgroup.util.names import get_key_entry
from tests.lexicons import create_test_project

STARTER, ONTONOTES, PAPER = "the starter", "OntoNotes", "the paper"
DEALS = 200


def list_grouped_blocks(grouping):
    """The lemma's own senses, by group. Nobody has decided on an ungrouped one."""
    blocks = ([k for k in g.senses if get_key_entry(k) == grouping.entry] for g in grouping.groups)
    return [block for block in blocks if block]


def read_finals(project):
    documents = (project.workspace.get_entry_files(entry).final for entry in project.entries())
    return {final.value.entry: list_grouped_blocks(final.value) for final in documents if final}


def import_published_groups(data, entries, scratch):
    ontonotes = create_test_project(scratch / "ontonotes")
    inventories = (data / "ontonotes" / f"{entry}.xml" for entry in entries)
    ontonotes.import_files("ontonotes", filter(Path.exists, inventories))
    paper = create_test_project(scratch / "paper", wordnet="1.7")
    paper.import_files("sensemap", data / "senseval2" / "sensemap")
    paper.migrate(wordnet="3.0")
    return {ONTONOTES: read_finals(ontonotes), PAPER: read_finals(paper)}


def find_common_verbs(lexicons):
    """Each verb that all the lexicons have, as their partitions of the senses that all place."""
    for entry in sorted(set.intersection(*map(set, lexicons.values()))):
        shared = filter_shared_senses({name: lexicon[entry] for name, lexicon in lexicons.items()})
        yield {name: list(filter(None, blocks)) for name, blocks in shared.items()}


def group_by_lexicographer_file(keys):
    files = defaultdict(list)
    for key in keys:
        files[key.split(":")[1]].append(key)
    return list(files.values())


def shuffle_blocks(blocks, generator):
    keys = [key for block in blocks for key in block]
    pack = iter(generator.sample(keys, len(keys)))
    return [list(islice(pack, len(block))) for block in blocks]


def build_baselines(verb, generator):
    """Each way to group a verb, as the partitions over which its figures are averaged."""
    keys = [key for block in verb[STARTER] for key in block]
    return {name: [blocks] for name, blocks in verb.items()} | {
        "lexicographer file": [group_by_lexicographer_file(keys)],
        "random, in the starter's sizes": [
            shuffle_blocks(verb[STARTER], generator) for _ in range(DEALS)
        ],
        "one group": [[keys]],
        "no grouping": [[[key] for key in keys]],
    }


def format_agreement(agreements):
    aris, mean = [item.ari for item in agreements], average_agreements(agreements)
    error = stdev(aris) / sqrt(len(aris))
    return f"ARI {mean.ari:.2f} ± {error:.2f}, pairwise F1 {mean.pairwise_f1:.2f}"


def compare_lexicons(lexicons):
    verbs, generator = list(find_common_verbs(lexicons)), random.Random(2027)
    senses = sum(len(block) for verb in verbs for block in verb[STARTER])
    print(f"{len(verbs)} verbs and {senses} senses are grouped by all of {', '.join(lexicons)}")
    ways = [build_baselines(verb, generator) for verb in verbs]
    for name in ways[0]:
        print(f"  {name}: {fmean(len(way[name][0]) for way in ways):.1f} groups a verb")
        for other in (lexicon for lexicon in lexicons if lexicon not in (STARTER, name)):
            agreements = [
                average_agreements(compute_agreement(w[other][0], p) for p in w[name]) for w in ways
            ]
            print(f"    against {other}: {format_agreement(agreements)}")


def compare_passes(project):
    rounds = [project.workspace.get_entry_files(entry).round for entry in project.entries()]
    pairs = [
        [list_grouped_blocks(round_files.read_pass(name).value) for name in round_files.groupers]
        for round_files in rounds
        if len(round_files.groupers) == 2
    ]
    agreements = [compute_agreement(*pair) for pair in pairs]
    same = sum(item.ari == 1 for item in agreements)
    print(
        f"The two passes, on {len(agreements)} verbs: {format_agreement(agreements)}; the same on "
        f"{same}"
    )


def main():
    starter, data = Project(Path(__file__).parents[2]), Path(os.environ["LEXGROUP_TEST_DATA"])
    starter_finals = read_finals(starter)
    with tempfile.TemporaryDirectory() as scratch:
        compare_lexicons(
            {STARTER: starter_finals} | import_published_groups(data, starter_finals, Path(scratch))
        )
    compare_passes(starter)


if __name__ == "__main__":
    main()
