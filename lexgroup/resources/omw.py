"""The Open Multilingual Wordnet: translations of WordNet 3.0's verb synsets."""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from lexgroup.resources.index import Index
from lexgroup.resources.records import Defect

# Debian's WordNet 3.0 moves one pointer, which puts two thirds of the verbs 18 bytes further on.
# Every synset's line is longer than that, so the two offsets never both name a synset.
_DEBIAN_SHIFT = 18


class OMW(Index):
    READER_REVISION = 1
    SCHEMA = "CREATE TABLE verb (offset INTEGER PRIMARY KEY, words TEXT);"

    @classmethod
    def fill(cls, db: sqlite3.Connection, source: Path, version: str) -> Iterable[Defect]:
        from lexgroup.resources.omw_reader import read_verbs

        as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        defects: list[Defect] = []
        verbs = read_verbs(source, defects)
        rows = ((offset, as_json(words)) for offset, words in sorted(verbs.items()))
        db.executemany("INSERT INTO verb VALUES (?, ?)", rows)
        return defects

    def get_translations(self, synset: str) -> dict[str, tuple[str, ...]]:
        """Return the words by language for `synset`, a WordNet 3.0 id such as `00001740-v`."""
        if synset.endswith("-v"):
            query = f"SELECT words FROM verb WHERE offset IN (?1, ?1 - {_DEBIAN_SHIFT})"
            for (packed,) in self.query_rows(query, [synset[-10:-2]]):
                return {language: tuple(words) for language, words in json.loads(packed).items()}
        return {}
