"""The search index. It is a script, because a page opened from disk may not fetch data."""

import json
from collections.abc import Iterable

from lexgroup.compiler.site.rendering import get_local_id
from lexgroup.compiler.site.urls import get_entry_url
from lexgroup.hierarchy.records import Entry, Sense
from lexgroup.resources.wordnet import WordNet, list_suffix_rules
from lexgroup.util.names import POS_NAMES, get_key_lemma, split_entry


def build_index_script(entries: Iterable[Entry], wordnet: WordNet) -> str:
    """Serialize `entries`, with the suffix rules and irregular forms of `wordnet`."""
    index = {
        "rows": [_serialize_entry(entry, wordnet) for entry in entries],
        "suffixRules": {pos: list_suffix_rules(pos) for pos in POS_NAMES},
    }
    # Browsers parse a long string of JSON much faster than the same data as code.
    data = json.dumps(index, separators=(",", ":"))
    return f"lexgroupIndex(JSON.parse({json.dumps(data)}));"


def _serialize_entry(entry: Entry, wordnet: WordNet) -> list[object]:
    """Return the fields of `entry` in the order that matching.js expects."""
    groups = []
    for group in entry.groups:
        senses, targets = _serialize_senses(group.senses), [link.target for link in group.links]
        groups.append([get_local_id(group.id, entry.id), group.label, senses, targets])
    retired = [[get_local_id(group.id, entry.id), group.label] for group in entry.retired]
    forms = _list_irregular_forms(entry, wordnet)
    ungrouped = _serialize_senses(entry.ungrouped)
    return [entry.id, get_entry_url(entry.id), groups, ungrouped, retired, forms]


def _serialize_senses(senses: Iterable[Sense]) -> list[str]:
    return [f"{sense.key}#{sense.number}" for sense in senses]


def _list_irregular_forms(entry: Entry, wordnet: WordNet) -> list[tuple[str, str]]:
    """List (form, lemma) pairs for the lemma of `entry`, its phrases and their first words."""
    headword, pos = split_entry(entry.id)
    lemmas = {headword, *(get_key_lemma(sense.key) for sense in entry.senses)}
    lemmas |= {lemma.partition("_")[0] for lemma in lemmas}
    return [
        (form, lemma)
        for lemma in sorted(lemmas)
        for form in wordnet.get_irregular_forms(lemma, pos)
    ]
