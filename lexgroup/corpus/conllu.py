"""Read CoNLL-U, keeping its parse. NLTK's reader rejects comments and multiword tokens."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from lexgroup.corpus.pos_tags import normalize_tags
from lexgroup.corpus.records import Sentence, Token
from lexgroup.util.errors import FileError
from lexgroup.util.streams import read_lines

MAX_SENTENCE_WORD_COUNT = 10_000
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")


def read_conllu(path: Path, name: str) -> Iterator[Sentence]:
    """Yield the sentences of `path`. `name` prefixes the id of one with no `sent_id`."""
    rows: list[tuple[int, list[str]]] = []
    id, document_count, sentence_count = "", 0, 0
    for line_number, line in enumerate(chain(read_lines(path), [""]), 1):
        if line.startswith("#"):
            field, _, value = line[1:].partition("=")
            if field.strip() == "sent_id":
                id = "_".join(value.split())
            document_count += field.strip().startswith("newdoc")
        elif line := line.strip():
            rows.append((line_number, line.split("\t") if "\t" in line else line.split()))
            if len(rows) > MAX_SENTENCE_WORD_COUNT:
                advice = "End each sentence with an empty line."
                reason = f"over {MAX_SENTENCE_WORD_COUNT:,} words. {advice}"
                raise FileError(path, reason, line_number)
        elif rows:
            sentence_count += 1
            id = id or f"{name}.{sentence_count}"
            yield Sentence(id, f"{name}.{document_count}", *_parse_rows(rows, path))
            rows, id = [], ""


def _parse_rows(rows: list[tuple[int, list[str]]], path: Path) -> tuple[str, tuple[Token, ...]]:
    text, tokens = "", list[Token]()
    multiword_end_id, multiword_misc = "", ""
    word_count = sum(columns[0].isdecimal() for _, columns in rows)
    for line, columns in rows:
        if len(columns) != 10:
            raise FileError(path, f"a word needs 10 columns, and this has {len(columns)}.", line)
        id, form, *rest = columns
        lemma, pos, tag, features, head, relation, _, misc = (
            "" if cell == "_" else cell for cell in rest
        )
        if not id.isdecimal():
            if not _RANGE_OR_EMPTY_NODE.fullmatch(id):
                raise FileError(path, "this word's first column, its id, is not a number.", line)
            if "-" in id:
                multiword_end_id, multiword_misc = id.partition("-")[2], misc
            continue
        if id != str(len(tokens) + 1):
            raise FileError(path, f"expected word {len(tokens) + 1}, or an empty line.", line)
        if not form:
            raise FileError(path, "this word's second column, its form, is empty.", line)
        if head and not (head.isdecimal() and len(head) < 9 and int(head) <= word_count):
            raise FileError(path, f"the head, {head}, is not a word of this sentence.", line)
        pos, tag = normalize_tags(pos, tag, relation=relation)
        span = len(text), len(text) + len(form)
        tokens.append(Token(*span, lemma, pos, tag, int(head or 0) - 1, relation, features))
        if id == multiword_end_id:
            multiword_end_id, misc = "", multiword_misc
        text += form if multiword_end_id or "SpaceAfter=No" in misc else f"{form} "
    return text.rstrip(), tuple(tokens)
