"""Derived and repaired links, against those that OntoNotes' lexicographers made.

It needs LEXGROUP_TEST_DATA. With `--sample`, it prints 100 random repairs to read instead.
"""

import os
import random
import sys
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from lexgroup.formats.ontonotes_xml import read_inventory
from lexgroup.links import find_successor, refresh_links
from lexgroup.model import Final, Group
from lexgroup.model.links import LINK_RESOURCES
from lexgroup.resources import DEFAULT_PINS, Resources
from lexgroup.util.names import normalize_lemma
from tests.resource_fixtures import NEWEST_PINS


class LinkedGroup(NamedTuple):
    entry: str
    label: str
    keys: list[str]
    words: list[str]
    targets: dict[str, list[str]]


def read_linked_groups(directory, wordnet):
    """The links exactly as the files write them, which an import would already have repaired."""
    for path in sorted(directory.glob("*-v.xml")):
        lemma = path.name.removesuffix("-v.xml").removesuffix("-vpc")
        for sense in read_inventory(path).senses:
            keys, words = [], []
            for cited in sense.citations:
                word = normalize_lemma(cited.lemma or lemma) + "-v"
                words += [word] * bool(cited.parse_numbers())
                if cited.version == "3.0":
                    keys += [
                        k
                        for n, k in enumerate(wordnet.get_sense_keys(word), 1)
                        if n in cited.parse_numbers()
                    ]
            targets = {r: [name for of, name in sense.targets if of == r] for r in LINK_RESOURCES}
            yield LinkedGroup(f"{lemma}-v", sense.name, keys, words, targets)


def find_stale_links(groups, resources):
    """Each stale link as its resource, group, old id and successor."""
    return [
        (resource, group, old, find_successor(index, old, group.entry, group.words))
        for resource in LINK_RESOURCES
        for index in [resources.get_target_index(resource)]
        for group in groups
        for old in group.targets[resource]
        if old not in index
    ]


def count_agreeing_links(groups, resources):
    """By resource, how many derived links OntoNotes also has, of those it can judge."""
    # The rules were chosen on the other half of the verbs.
    held_out = defaultdict(list)
    for group in groups:
        if zlib.crc32(group.entry.encode()) % 2:
            held_out[group.entry].append(group)
    right, judged = Counter(), Counter()
    for entry, own in held_out.items():
        made = [Group(id=str(n), senses=g.keys) for n, g in enumerate(own)]
        links = refresh_links(None, Final(entry=entry, wordnet="3.0", groups=made), resources).links
        for link in (link for link in links if link.source == "derived"):
            group, index = own[int(link.group)], resources.get_target_index(link.resource)
            reference = {
                index.get_lineage(current)[-1]
                for old in group.targets[link.resource]
                if (current := find_successor(index, old, entry, group.words).target)
            }
            judged[link.resource] += bool(reference)
            right[link.resource] += index.get_lineage(link.target)[-1] in reference
    return {kind: (right[kind], total) for kind, total in sorted(judged.items())}


def print_sample(stale, resources):
    repairs = [link for link in stale if link[3].target]
    for resource, group, old, result in random.Random(2027).sample(repairs, 100):
        definition = resources.get_target_index(resource).get(result.target).definition
        print(f"{group.entry} “{group.label}”: {old} > {result.target} ({definition[:80]})")


def main():
    newest = Resources(NEWEST_PINS)
    directory = Path(os.environ["LEXGROUP_TEST_DATA"], "ontonotes")
    groups = list(read_linked_groups(directory, newest.wordnet))
    if "--sample" in sys.argv:
        print_sample(find_stale_links(groups, newest), newest)
        return
    for resources in (newest, Resources(DEFAULT_PINS)):
        print(dict(resources.pins))
        stale = find_stale_links(groups, resources)
        for resource in LINK_RESOURCES:
            repaired = [bool(link[3].target) for link in stale if link[0] == resource]
            print(f"  {resource}: {sum(repaired)} of {len(repaired)} stale links repaired")
        for resource, (right, total) in count_agreeing_links(groups, resources).items():
            print(f"  {resource}: {right / total:.0%} of {total} derived links agree")


if __name__ == "__main__":
    main()
