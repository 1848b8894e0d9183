"""Read the default corpora from NLTK's data. NLTK's own readers need its Punkt model."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from lexgroup.corpus.plain_text import split_lines
from lexgroup.corpus.records import Sentence, Token
from lexgroup.resources.file_tree import FileTree

_FILE_PATTERNS = {"brown": "c[a-r][0-9][0-9]", "reuters": "t*/[0-9]*"}
_BROWN_POS_BY_PREFIX = {"nn": "NOUN", "jj": "ADJ", "rb": "ADV"}
_BROWN_POS_BY_PREFIX |= dict.fromkeys(["vb", "be", "hv", "do"], "VERB")
_BROWN_QUOTES = {"``": "“", "''": "”"}
_CLOSING_PUNCTUATION, _OPENING_PUNCTUATION = frozenset(".,;:?!)]”"), frozenset("([“")
# The line break after a Reuters headline, or before an indented paragraph.
_REUTERS_PARAGRAPH_BREAK = re.compile(r"\A.*\n|\n(?= {4})")


def read_nltk_text(name: str, path: Path) -> Iterator[Sentence]:
    """Yield the sentences of NLTK's corpus `name`, from its directory or zip at `path`."""
    tree = FileTree(path)
    for file_name in tree.find(_FILE_PATTERNS.get(name, "*.txt")):
        stem = PurePosixPath(file_name).stem
        # The encodings are those that NLTK's readers declare.
        text = tree.read(file_name).decode("utf-8" if stem == "rural" else "latin-1", "replace")
        document = f"{name}/{stem}"
        if name == "brown":
            for number, line in enumerate(filter(str.strip, text.splitlines()), 1):
                yield Sentence(f"{document}.{number}", document, *_parse_brown_line(line))
            continue
        if name == "reuters":
            text = _REUTERS_PARAGRAPH_BREAK.sub("\\g<0>\n", text.replace("&lt;", "<"))
        else:
            text = text.replace("\n", "\n\n")
        yield from split_lines(text.splitlines(keepends=True), document)


def _parse_brown_line(line: str) -> tuple[str, tuple[Token, ...]]:
    """Return the detokenized text of a line of `word/tag` pairs, and its tokens."""
    text, previous, tokens = "", "", []
    for pair in line.split():
        word, _, tag = pair.rpartition("/")
        word = _BROWN_QUOTES.get(word, word)
        is_closing = word in _CLOSING_PUNCTUATION
        # Brown doubles a sentence-final semicolon, question mark or exclamation mark.
        if is_closing and word == previous and word in ";?!":
            continue
        if text and not is_closing and previous not in _OPENING_PUNCTUATION:
            text += " "
        tokens.append(Token(len(text), len(text) + len(word), "", *_convert_brown_tag(tag)))
        text += word
        previous = word
    return text, tuple(tokens)


@cache
def _convert_brown_tag(tag: str) -> tuple[str, str]:
    """Return the universal tag for Brown's `tag` and, for a lexical verb, the Penn tag."""
    base_tag = re.split(r"[-+*]", tag)[0]
    penn_tag = base_tag.upper() if base_tag.startswith("vb") else ""
    return _BROWN_POS_BY_PREFIX.get(base_tag[:2], "X"), penn_tag
