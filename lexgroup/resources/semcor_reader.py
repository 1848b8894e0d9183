"""Read SemCor's tag files. NLTK's reader drops the key of any tag that it cannot look up."""

import sqlite3
from collections import Counter
from pathlib import Path, PurePosixPath

from lexgroup.resources.file_tree import FileTree
from lexgroup.resources.records import Defect
from lexgroup.resources.wordnet_source import ADJECTIVE_POSITION
from lexgroup.util.errors import FileError
from lexgroup.util.names import POS_NAMES, get_key_entry
from lexgroup.util.xml_parser import Element, parse_xml

_TaggedSpan = tuple[int, int, list[str]]
_STALE_KEY_MESSAGE = "{} tags left out because WordNet 3.0 lacks their keys: {:,}"
_MULTIPLE_SENSES_MESSAGE = "{} tokens tagged with two or more senses: {:,}"


def fill_tables(db: sqlite3.Connection, source: Path) -> list[Defect]:
    tree = FileTree(source)
    defect_counts: Counter[tuple[str, str]] = Counter()
    id = 0
    for name in tree.find("*.xml"):
        document = PurePosixPath(name).stem
        sentences, tags = [], []
        for number, element in enumerate(parse_xml(tree.read(name), tree.path / name).iter("s"), 1):
            id += 1
            tokens, pos_tags, tagged = _read_sentence(element, defect_counts)
            sentences.append((id, document, number, " ".join(tokens), " ".join(pos_tags)))
            tags += [
                (id, start, end, key, get_key_entry(key), " ".join(keys))
                for start, end, keys in tagged
                for key in keys
            ]
        db.executemany("INSERT INTO sentence VALUES (?, ?, ?, ?, ?)", sentences)
        db.executemany("INSERT OR IGNORE INTO tag VALUES (?, ?, ?, ?, ?, ?)", tags)
    if not id:
        raise FileError(source, "no SemCor here: there is no XML file of tagged sentences.")
    return [
        Defect("", 0, template.format(name, defect_counts[template, pos]))
        for pos, name in POS_NAMES.items()
        for template in (_STALE_KEY_MESSAGE, _MULTIPLE_SENSES_MESSAGE)
        if defect_counts[template, pos]
    ]


def _read_sentence(
    sentence: Element, defect_counts: Counter[tuple[str, str]]
) -> tuple[list[str], list[str], list[_TaggedSpan]]:
    tokens: list[str] = []
    pos_tags: list[str] = []
    tagged = []
    for word in sentence:
        start = len(tokens)
        parts = (word.text or "").replace("_", " ").split() or ["_"]
        tokens += parts
        pos_tags += [word.get("pos") or parts[0]] * len(parts)
        if senses := word.get("lexsn"):
            keys = []
            # SemCor was mapped from WordNet 1.6, and a sense that 3.0 lacks has the number 0.
            numbers = word.get("wnsn", "").split(";")
            for position, sense in enumerate(ADJECTIVE_POSITION.sub("", senses).split(";")):
                key = f"{word.get('lemma', '').lower()}%{sense}"
                if numbers[position : position + 1] == ["0"]:
                    defect_counts[_STALE_KEY_MESSAGE, get_key_entry(key)[-1]] += 1
                else:
                    keys.append(key)
            if len(numbers) > 1:
                defect_counts[_MULTIPLE_SENSES_MESSAGE, get_key_entry(key)[-1]] += 1
            tagged.append((start, len(tokens), keys))
    return tokens, pos_tags, tagged
