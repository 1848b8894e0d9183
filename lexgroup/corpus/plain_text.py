"""Read plain text, wrapped or one sentence per line.

Splitting is rule-based, because NLTK's splitter needs a download.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from unicodedata import normalize

from lexgroup.corpus.records import Sentence
from lexgroup.util.streams import read_lines

MAX_SENTENCE_LENGTH = 2000  # characters; longer text is cut at a space
_MIN_WRAPPED_LINE_LENGTH = 45  # a shorter line was not wrapped: it is a heading or a list item
_SENTENCE_END = re.compile(r"""[.!?…]["'”’)\]]*(?:\s+(?=["'“‘(\[]*[A-ZÀ-Þ0-9])|\s*\n)""")
_ABBREVIATION = re.compile(
    r"\b(?:[A-HJ-Z]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt|Fig|vs|cf|pp?"
    r"|Jan|Feb|Aug|Sept|Oct|Nov|Dec|e\.g|i\.e)\.\s+\Z"
)


def read_plain_text(path: Path, name: str) -> Iterator[Sentence]:
    """Yield the sentences of `path`, with ids prefixed by `name`."""
    return split_lines(read_lines(path, split_long_lines=True), name)


def split_lines(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    """Yield the sentences of the document `name`, from `lines` with their line endings."""
    texts = (normalize("NFC", " ".join(text.split())) for text in _split_sentences(lines))
    for number, text in enumerate(filter(None, texts), 1):
        yield Sentence(f"{name}.{number}", name, text)


def has_final_abbreviation(text: str) -> bool:
    return bool(_ABBREVIATION.search(f"{text} "))


def _split_sentences(lines: Iterable[str]) -> Iterator[str]:
    buffer, was_short = "", False
    for line in chain(lines, ["\n"]):
        if line.isspace() or (was_short and line[0].isupper() and not _ABBREVIATION.search(buffer)):
            yield buffer
            buffer = ""
        was_short = len(line) < _MIN_WRAPPED_LINE_LENGTH
        text, start = buffer + line, 0
        ends = [
            match.end()
            for match in _SENTENCE_END.finditer(text, len(buffer))
            if not _ABBREVIATION.search(text, max(0, match.start() - 5), match.end())
        ]
        for index, end in enumerate([*ends, len(text)]):
            while end - start > MAX_SENTENCE_LENGTH:
                limit = start + MAX_SENTENCE_LENGTH
                cut = text.rfind(" ", start, limit) + 1 or limit
                yield text[start:cut]
                start = cut
            if index < len(ends):
                yield text[start:end]
                start = end
        buffer = text[start:]
