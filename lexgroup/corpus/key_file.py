"""Read and write Senseval's answer and key files.

A line is `item instance tag[/weight]... [!! comment]`. The all-words format has no item.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexgroup.util.errors import FileError
from lexgroup.util.streams import read_lines

_ALL_WORDS_ID = re.compile(r"(^|\.)d\d+\.s\d+\.t\d+$")
_POS_IN_ITEM = re.compile(r"[-.][vnar]$")
_WEIGHTED_TAG = re.compile(r"(.+)/(\d+\.?\d*(?:[eE][-+]?\d{1,3})?|\.\d+)")


class KeyLine(NamedTuple):
    line: int
    item: str  # empty in the all-words format
    instance: str
    tags: tuple[str, ...]
    weights: tuple[float | None, ...]  # one for each tag


def read_key_lines(path: Path, all_words: bool | None = None) -> Iterator[KeyLine]:
    """Yield the lines of `path`. If `all_words` is None, the first line determines the format."""
    return parse_key_lines(read_lines(path), path, all_words)


def parse_key_lines(lines: Iterable[str], path: Path, all_words: bool | None) -> Iterator[KeyLine]:
    for line_number, line in enumerate(lines, 1):
        fields = line.partition("!!")[0].split()
        if not fields or fields[0].startswith("#"):
            continue
        if all_words is None:
            all_words = bool(_ALL_WORDS_ID.search(fields[0])) or "%" in "".join(fields[1:2])
        if all_words:
            fields.insert(0, "")
        if len(fields) < 2:
            raise FileError(path, "expected an item, an instance and then its tags.", line_number)
        tags = fields[2:]
        weights: list[float | None] = [None] * len(tags)
        if "/" in line:
            for index, tag in enumerate(tags):
                if match := _WEIGHTED_TAG.fullmatch(tag):
                    tags[index], weights[index] = match[1], float(match[2])
        yield KeyLine(line_number, fields[0], fields[1], tuple(tags), tuple(weights))


def format_key_line(item: str, instance: str, tags: Iterable[str], comment: str = "") -> str:
    """Return a line with its newline, in the all-words format if `item` is empty."""
    comment_fields = ["!!", *comment.split()] if comment.strip() else []
    return " ".join([*filter(None, [item]), instance, *tags, *comment_fields]) + "\n"


def normalize_item(item: str) -> str:
    """Lowercase `item` and strip its part of speech, so that `call.v` equals `call`."""
    return _POS_IN_ITEM.sub("", item.lower())


def normalize_apostrophes(key: str) -> str:
    """Replace each apostrophe in `key` with `-`, as Senseval does, for comparison."""
    return key.replace("'", "-")
