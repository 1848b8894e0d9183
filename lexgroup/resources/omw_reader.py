"""Read the verbs of the Open Multilingual Wordnet's `wn-data-LANG.tab` files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from pathlib import Path

from lexgroup.resources.file_tree import FileTree
from lexgroup.resources.records import Defect
from lexgroup.util.errors import FileError
from lexgroup.util.files import decode_utf8

_ROW = re.compile(r" *(\d{8})-([nvars]) *\t *([\w:-]+) *\t([^\x00-\x1f]*)(?:\t|$)", re.IGNORECASE)
_LEMMA_TYPE = re.compile(r"(?:\w+:)?lemma", re.IGNORECASE)
_MALFORMED_ROW = (
    "row skipped: expected an 8-digit OFFSET-POS, a type and printable text, between tabs"
)
# Markers for a lexical gap.
_PLACEHOLDERS = frozenset({"GAP!", "PSEUDOGAP!", "NOLEX"})


def read_verbs(source: Path, defects: list[Defect]) -> dict[int, dict[str, list[str]]]:
    """Return the sorted words in `source`, by synset offset and language."""
    tree = FileTree(source)
    languages: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for name in tree.find("wn-data-???.tab"):
        synsets = languages[name[-7:-4]]
        for offset, raw_word in _read_verb_rows(tree, name, defects):
            # Hebrew and Slovene put their editors' marks before some words.
            word = raw_word.strip().lstrip("!?^")
            if word and word not in _PLACEHOLDERS:
                synsets[offset].add(word.lower().replace("_", " "))
    verbs: dict[int, dict[str, list[str]]] = defaultdict(dict)
    for language, synsets in sorted(languages.items()):
        for offset, words in synsets.items():
            verbs[int(offset)][language] = sorted(words)
    if not verbs:
        reason = "no wn-data-LANG.tab here has a verb's row: OFFSET-v, lemma and word, between tabs"
        raise FileError(source, reason)
    return verbs


def _read_verb_rows(tree: FileTree, name: str, defects: list[Defect]) -> Iterator[tuple[str, str]]:
    """Yield the offset and word of each verb lemma row, and add malformed rows to `defects`."""
    text = decode_utf8(tree.read(name), tree.path / name)
    for line_number, line in enumerate(StringIO(text, None), 1):
        row = _ROW.match(line)
        if row and row[4].strip():
            if row[2] in "vV" and _LEMMA_TYPE.fullmatch(row[3]):
                yield row[1], row[4]
        elif line.strip() and not line.lstrip().startswith("#"):
            defects.append(Defect(name, line_number, _MALFORMED_ROW))
