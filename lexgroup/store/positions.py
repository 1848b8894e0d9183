"""Find the line and column of each value in a TOML file."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import toml_rs

# Keys, in lower case, and list indexes: ("group", 0, "senses", 2).
KeyPath = tuple[str | int, ...]

# A pattern for any of TOML's four kinds of string.
STRING_PATTERN = (
    r'"""(?:[^"\\]++|\\[\s\S]|""?+(?!"))*+"{3,5}'
    r"|'''(?:[^']++|''?+(?!'))*+'{3,5}"
    r'|"(?!"")(?:[^"\\\n]++|\\.)*+"'
    r"|'(?!'')[^'\n]*+'"
)
_UNICODE_SPACE = "[\u00a0\u2000-\u200b\u202f\u3000\ufeff]"
_HAS_CAPITAL_HEADER = re.compile(r"\[\[[ \t]*+[a-z]*+[A-Z]")
_HAS_UNICODE_SPACE = re.compile(_UNICODE_SPACE)
_NORMALIZATION_TOKEN = re.compile(
    rf"{STRING_PATTERN}|#.*|[\"'][\s\S]*|(?P<space>{_UNICODE_SPACE})"
    r"|(?P<header>^[ \t]*+\[\[[ \t]*+[A-Za-z]++[ \t]*+\]\])",
    re.MULTILINE,
)

_Node = dict[str, Any]


class Span(NamedTuple):
    """Lines and columns count from 1, and columns count characters."""

    line: int
    column: int
    width: int
    last_line: int


def normalize_toml_text(text: str) -> str:
    """Normalize line endings and, outside strings, spaces. Lines and columns do not change.

    `[[Group]]` also becomes `[[group]]`, since the parser would lose the order between the two.
    """
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _HAS_CAPITAL_HEADER.search(text) or (not text.isascii() and _HAS_UNICODE_SPACE.search(text)):
        return _NORMALIZATION_TOKEN.sub(_normalize_token, text)
    return text


def _normalize_token(match: re.Match[str]) -> str:
    return " " if match["space"] else match[0].lower() if match["header"] else match[0]


class Positions:
    """An index of the value positions in a valid TOML text."""

    def __init__(self, text: str) -> None:
        text = normalize_toml_text(text)
        self.lines = text.split("\n")
        document = toml_rs.load_with_metadata(text, toml_version="1.0.0")
        self._root: _Node = document.meta["nodes"]
        self._children: dict[int, dict[str | int, _Node]] = {}

    def find_span(self, key_path: KeyPath, *, key: bool = False) -> Span:
        """Return the span of the value (or `key`) at `key_path`, or else of its nearest parent."""
        node, positioned = self._root, None
        for step in key_path:
            if id(node) not in self._children:
                self._children[id(node)] = _get_children(node)
            name = _normalize_key(step) if isinstance(step, str) else step
            child = self._children[id(node)].get(name)
            if child is None:
                break
            node = child
            positioned = node if _has_position(node) else positioned
        else:
            # A table has no position, so use that of its first key.
            while not _has_position(node) and (inner := _get_children(node)):
                node, key = next(iter(inner.values())), True
            positioned = node if _has_position(node) else positioned
        return self._get_span(positioned, key) if positioned else Span(1, 1, 1, 1)

    def iter_spans(self) -> Iterator[tuple[KeyPath, Span]]:
        """Yield the key path and span of every value, parents first."""
        return self._walk_node(self._root, ())

    def _walk_node(self, node: _Node, key_path: KeyPath) -> Iterator[tuple[KeyPath, Span]]:
        if _has_position(node):
            yield key_path, self._get_span(node, key=False)
        for step, child in _get_children(node).items():
            yield from self._walk_node(child, (*key_path, step))

    def _get_span(self, node: _Node, key: bool) -> Span:
        part = "key" if "value_line" not in node or (key and "key_line" in node) else "value"
        lines, columns = node[f"{part}_line"], node[f"{part}_col"]
        line, last_line = lines if isinstance(lines, tuple) else (lines, lines)
        column = columns[0] if isinstance(columns, tuple) else columns
        if not (text := self.lines[line - 1]).isascii():
            # toml-rs counts columns in bytes.
            column = len(text.encode()[: column - 1].decode(errors="ignore")) + 1
        width = len(node.get(f"{part}_raw", "").partition("\n")[0].rstrip())
        return Span(line, column, max(1, width), last_line)


def _normalize_key(key: str) -> str:
    return key.strip().lower()


def _has_position(node: _Node) -> bool:
    """Return False for a table made by a `[header]` or dotted key, which has only children."""
    return isinstance(node.get("key_line", node.get("value_line")), int | tuple)


def _get_children(node: _Node) -> dict[str | int, _Node]:
    inner = node.get("value") if _has_position(node) else node
    if isinstance(inner, list):
        return dict(enumerate(inner))
    if isinstance(inner, dict):
        return {_normalize_key(k): child for k, child in inner.items() if isinstance(child, dict)}
    return {}
