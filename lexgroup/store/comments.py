"""Preserve user comments when a file is rewritten.

A comment is attached to the value on its line or, if it is alone on a line, to the next value. It
moves with its sense or group. If the value is deleted, the comment is attached to the nearest
surviving parent, so no comment is dropped.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from lexgroup.store.positions import STRING_PATTERN, KeyPath, Positions, normalize_toml_text

HINT_PREFIX = "#:"
TOP: KeyPath = ("^",)
BOTTOM: KeyPath = ()

_STRING_OR_COMMENT = re.compile(rf"{STRING_PATTERN}|(#.*)")
# A line whose only comment is a hint, which may name a sense such as call_off#1.
_HINT_ONLY_LINE = re.compile(r'^ *\[?"[^#\n]*  #: [^#\n]*(?:(?<=\w)#\d[^#\n]*)*$', re.MULTILINE)
_MEMBERSHIP_FIELDS = ("senses", "ungrouped")
# The weight of each field that identifies a list item across edits.
_IDENTITY_WEIGHTS = {"id": 2, "target": 4, "group": 2, "value": 2, "label": 2}


class Comment(NamedTuple):
    text: str
    key_path: KeyPath
    is_trailing: bool


def can_have_comments(text: str) -> bool:
    """Return False if `text` has no user comment. This is faster than `find_comments`."""
    return "#" in _HINT_ONLY_LINE.sub("", text)


def find_comments(text: str) -> Iterator[Comment]:
    text = normalize_toml_text(text)
    starts: dict[int, KeyPath] = {}
    ends: dict[int, KeyPath] = {}
    for key_path, span in Positions(text).iter_spans():
        # A line maps to its outermost value, and to the last of several at that depth.
        for lines, line in ((starts, span.line), (ends, span.last_line)):
            other = lines.get(line)
            if other is None or len(key_path) <= len(other) or _is_header(other, key_path):
                lines[line] = key_path
    start_lines = sorted(starts)
    line, offset = 1, 0
    for match in _STRING_OR_COMMENT.finditer(text):
        if not match[1]:
            continue
        line += text.count("\n", offset, match.start())
        offset = match.start()
        comment = match[1].rstrip()
        if text[text.rfind("\n", 0, offset) + 1 : offset].strip():
            if comment.startswith(HINT_PREFIX):
                # In a hint, `#` occurs only in a sense name, so any other `#` starts a user
                # comment.
                user_comment = re.search(r"\s(#.*)|(?<=.)(#(?!\d).*)", comment)
                comment = user_comment[0].strip() if user_comment else ""
            if comment:
                yield Comment(comment, starts.get(line) or ends.get(line, BOTTOM), is_trailing=True)
        else:
            next_index = bisect_right(start_lines, line)
            key_path = starts[start_lines[next_index]] if next_index < len(start_lines) else BOTTOM
            yield Comment(comment, key_path if next_index else TOP, is_trailing=False)


def _is_header(outer: KeyPath, inner: KeyPath) -> bool:
    """Return whether `inner` is the first item of the array `outer`: one header starts both."""
    return len(outer) == 1 and inner == (*outer, 0)


def map_key_path(key_path: KeyPath, old: Any, new: Any) -> KeyPath:
    """Return the path in `new` of the value at `key_path` in `old`, or of its nearest parent."""
    if key_path == TOP:
        return TOP
    new_path: KeyPath = ()
    container = new
    for depth, step in enumerate(key_path):
        if isinstance(old, dict):
            key = next((key for key in old if key.lower() == step), None)
            if key is None:
                break
            old = old[key]
            new_step = key if isinstance(container, dict) and key in container else None
        elif isinstance(old, list) and isinstance(step, int) and step < len(old):
            old = old[step]
            new_step = _find_matching_index(old, container) if isinstance(container, list) else None
            if new_step is None and key_path[depth - 1] in _MEMBERSHIP_FIELDS:
                return _find_sense_path(old, new) or new_path
        else:
            break
        container = None if new_step is None else container[new_step]
        if new_step is not None:
            new_path = (*new_path, new_step)
    return new_path


def _find_matching_index(item: Any, candidates: list[Any]) -> int | None:
    if item in candidates:
        return candidates.index(item)
    if not isinstance(item, dict):
        return None

    def compute_similarity(other: Any) -> float:
        if not isinstance(other, dict):
            return 0
        senses = item.get("senses", ())
        overlap = (
            sum(key in other.get("senses", ()) for key in senses) / len(senses) if senses else 0
        )
        equal_keys = (key for key, value in item.items() if value and other.get(key) == value)
        return 3 * overlap + sum(_IDENTITY_WEIGHTS.get(key, 0.1) for key in equal_keys)

    scores = [compute_similarity(candidate) for candidate in candidates]
    return scores.index(max(scores)) if any(scores) else None


def _find_sense_path(sense: Any, data: dict[str, Any]) -> KeyPath | None:
    if sense in data.get("ungrouped", ()):
        return "ungrouped", data["ungrouped"].index(sense)
    for index, group in enumerate(data.get("group", ())):
        if sense in group.get("senses", ()):
            return "group", index, "senses", group["senses"].index(sense)
    return None
