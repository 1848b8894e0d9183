"""A dependency parse, as columns with one value for each word."""

from bisect import bisect_right
from typing import NamedTuple

ROOT = -1


class Parse(NamedTuple):
    """Relations keep their source's names: spaCy's English ones, or Universal Dependencies'."""

    starts: tuple[int, ...]  # each word's offset in the parsed text
    words: tuple[str, ...]
    lemmas: tuple[str, ...]  # in lower case
    pos_tags: tuple[str, ...]  # universal parts of speech: VERB
    tags: tuple[str, ...]  # Penn tags: VBD
    heads: tuple[int, ...]  # indexes from 0, or ROOT
    relations: tuple[str, ...]
    entities: tuple[str, ...]  # PERSON, ORG, DATE and so on, or ""

    def find_word_index(self, offset: int) -> int:
        """Return the index of the word that contains the character at `offset`."""
        return max(bisect_right(self.starts, offset) - 1, 0)

    def list_children(self, head: int, *relations: str) -> list[int]:
        """Return the indexes of the dependents of `head`, filtered by `relations` if any."""
        return [
            index
            for index, parent in enumerate(self.heads)
            if parent == head and (not relations or self.relations[index] in relations)
        ]
