"""How many verb senses are matched between WordNet versions, and how many as others match them.

It needs LEXGROUP_TEST_DATA, and WordNet 1.7 and 2.1 added with `lexgroup data add`. The published
maps are UPC's (1.7, by synset offset) and Princeton's (2.1, by key).
"""

import os
from pathlib import Path
from typing import NamedTuple

from lexgroup.compare.versions import SenseMatcher
from lexgroup.resources import Resources
from lexgroup.util.names import get_key_entry


class Quality(NamedTuple):
    senses: int
    matched: int
    doubtful: int
    # The matches for which the published map names a synset that holds the lemma.
    checked: int
    agreeing: int


def read_upc_targets(directory, old, new):
    """For each old key, the lemma's keys in the synsets that the map gives."""
    targets = {}
    for line in (directory / "wn17-30.verb").read_text().splitlines():
        source, *weighted = line.split()
        synsets = {f"{offset}-v" for offset in weighted[::2]}
        for key in old.get_synset(f"{source}-v").keys:
            targets[key] = {s.key for s in new.senses(get_key_entry(key)) if s.synset in synsets}
    return targets


def read_princeton_targets(directory, old, new):
    targets = {}
    for line in (directory / "2.1to3.0.verb.mono").read_text().splitlines():
        source, _, *rest = line.split()
        targets[source] = set(rest[::2])
    for line in (directory / "2.1to3.0.verb.poly").read_text().splitlines():
        source, *rest = (field.partition(";")[0] for field in line.split()[1:])
        targets[source] = set(rest)
    return {
        key: result & set(new.get_sense_keys(get_key_entry(key))) for key, result in targets.items()
    }


PUBLISHED = {"1.7": read_upc_targets, "2.1": read_princeton_targets}


def measure_quality(old, new, targets):
    matcher = SenseMatcher(old, new)
    senses = [
        match
        for entry in old.list_entry_summaries()
        for match in matcher.match_entry(entry.id).values()
    ]
    matched = [match for match in senses if match.new]
    checked = [match.new in targets[match.old] for match in matched if targets.get(match.old)]
    doubtful = sum(not match.certain for match in matched)
    return Quality(len(senses), len(matched), doubtful, len(checked), sum(checked))


def main():
    maps, at = Path(os.environ["LEXGROUP_TEST_DATA"], "wordnet-maps"), Resources().get_wordnet
    for source, target in (("1.7", "3.0"), ("2.1", "3.0"), ("3.0", "3.1"), ("3.0", "oewn-2021")):
        old, new = at(source), at(target)
        result = measure_quality(
            old, new, PUBLISHED[source](maps, old, new) if source in PUBLISHED else {}
        )
        line = (
            f"{source} to {target}: {result.matched / result.senses:.2%} of {result.senses:,} verb "
            f"senses matched, {result.doubtful} with doubt"
        )
        if result.checked:
            line += (
                f"; {result.agreeing / result.checked:.2%} of {result.checked:,} agree with the map"
            )
        print(line)


if __name__ == "__main__":
    main()
