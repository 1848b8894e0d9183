"""Stream an XML corpus, and look up each instance's tags in its key file."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from html.entities import html5
from itertools import chain, groupby
from pathlib import Path

from lxml import etree

from lexgroup.corpus.key_file import KeyLine, normalize_item, read_key_lines
from lexgroup.util.errors import FileError
from lexgroup.util.files import wrap_os_errors
from lexgroup.util.streams import open_bytes
from lexgroup.util.xml_parser import SAFE_OPTIONS, Element, convert_syntax_error

_CHUNK_BYTES = 1 << 16
_MAX_ENTITY_BYTES = 1000
_ENTITY = re.compile(rb"&([A-Za-z]\w{0,30});")
_UNFINISHED_ENTITY = re.compile(rb"&#?\w{0,31}\Z")
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")
_FIRST_TAG = re.compile(rb"<!--.*?(?:-->|\Z)|<([A-Za-z]\w*)", re.DOTALL)
_ROOTLESS_TAGS = (b"lexelt", b"text", b"document", b"sentence")
_DECLARATION = re.compile(rb"""<!ENTITY\s+(\w+)\s+(["'])([^<]*?)\2""")
_BNC_CHARACTERS = {"bquo;": "“", "equo;": "”", "rehy;": "-"}


def iter_elements(path: Path, *tags: str) -> Iterator[Element]:
    """Yield each element named in `tags`. Earlier elements are freed as parsing advances."""
    parser = etree.XMLPullParser(events=("end",), tag=tags, collect_ids=False, **SAFE_OPTIONS)
    try:
        for chunk in _ensure_root(_expand_entities(path)):
            parser.feed(chunk)
            for _, element in parser.read_events():
                assert isinstance(element, Element)
                yield element
                for node in (element, *element.iterancestors()):
                    while (
                        node.getprevious() is not None and (parent := node.getparent()) is not None
                    ):
                        del parent[0]
        parser.close()
    except etree.XMLSyntaxError as error:
        raise convert_syntax_error(error, path) from None


def get_required_attribute(element: Element, name: str, path: Path) -> str:
    if value := element.get(name, "").strip():
        return value
    raise FileError(path, f"<{element.tag!s}> has no {name}.", element.sourceline or 0)


def _ensure_root(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Wrap `chunks` in a root element if they have none, as in Senseval-3. Line numbers stay."""
    first_chunk = next(chunks).removeprefix(BOM_UTF8)
    if first_chunk.lstrip().startswith(b"<?xml"):
        first_chunk = first_chunk.lstrip()
    first_tag = next((match for match in _FIRST_TAG.finditer(first_chunk) if match[1]), None)
    if first_tag and first_tag[1] in _ROOTLESS_TAGS:
        prolog, content = first_chunk[: first_tag.start()], first_chunk[first_tag.start() :]
        return chain([prolog, b"<corpus>", content], chunks, [b"</corpus>"])
    return chain([first_chunk], chunks)


def _expand_entities(path: Path) -> Iterator[bytes]:
    """Yield the bytes of `path` with entities expanded, since Senseval leaves them undeclared.

    A DTD beside the file declares them, mostly as placeholders such as `[mdash]`. The character
    itself is used if it is known, and the placeholder otherwise.
    """
    declared: dict[bytes, bytes] = {}

    def add_declarations(source: bytes) -> None:
        declared.update((name, value) for name, _, value in _DECLARATION.findall(source))

    def expand_entity(match: re.Match[bytes]) -> bytes:
        placeholder, name = b"[%s]" % match[1], match[0][1:].decode()
        value = declared.get(match[1], placeholder)
        if len(value) > _MAX_ENTITY_BYTES:
            raise FileError(path, f"&{name} expands to over {_MAX_ENTITY_BYTES:,} bytes.")
        characters = _BNC_CHARACTERS.get(name) or html5.get(name)
        if characters and value == placeholder:
            return b"".join(b"&#%d;" % ord(character) for character in characters)
        return value

    for dtd in sorted(path.parent.glob("*.dtd")):
        with wrap_os_errors(dtd, "read"):
            add_declarations(dtd.read_bytes())
    with open_bytes(path) as stream:
        remainder = b""
        while chunk := stream.read(_CHUNK_BYTES):
            add_declarations(chunk)
            chunk = remainder + chunk
            unfinished = _UNFINISHED_ENTITY.search(chunk, max(0, len(chunk) - 33))
            cut = unfinished.start() if unfinished else len(chunk)
            remainder = chunk[cut:]
            yield _ENTITY.sub(expand_entity, _BARE_AMPERSAND.sub(b"&amp;", chunk[:cut]))
        yield remainder


class KeyReader:
    """Reads a key file in step with its corpus, buffering only out-of-order lines."""

    def __init__(self, path: Path | None, *, all_words: bool) -> None:
        lines = read_key_lines(path, all_words) if path else ()
        self._instances = groupby(map(_drop_document_column, lines), _get_instance_name)
        self._buffered_tags: dict[tuple[str, str], tuple[str, ...]] = {}

    def read_tags(self, instance: str, item: str = "") -> tuple[str, ...]:
        expected_names = ("", instance), (normalize_item(item), instance)
        for name in expected_names:
            if name in self._buffered_tags:
                return self._buffered_tags.pop(name)
        for line_name, lines in self._instances:
            tags = tuple([tag for line in lines for tag in line.tags])
            if line_name in expected_names:
                return tags
            self._buffered_tags[line_name] = tags
        return ()


def _drop_document_column(line: KeyLine) -> KeyLine:
    """Senseval's all-words keys begin with the document: `d00 d00.s00.t01 art%1:09:00::`."""
    if not line.item and line.tags and line.tags[0].startswith(f"{line.instance}."):
        return line._replace(instance=line.tags[0], tags=line.tags[1:], weights=line.weights[1:])
    return line


def _get_instance_name(line: KeyLine) -> tuple[str, str]:
    """Return the item and instance id of `line`. The item is "" if the id already includes it.

    Each item may restart its numbering. Senseval-2's key has `colorless` and `colorless.40001`
    where its corpus has `colourless.a`.
    """
    item = normalize_item(line.item)
    return "" if line.instance.lower().startswith(item) else item, line.instance


def find_adjacent_key(path: Path) -> Path | None:
    """Return the key beside `path`, or None: `a.key` or `a.gold.key.txt` for `a.data.xml.gz`."""
    stem = path.name.removesuffix(".gz").removesuffix(".xml").removesuffix(".data")
    suffixes = (".key", ".key.gz", ".gold.key.txt", ".gold.key.txt.gz")
    return next(filter(Path.is_file, (path.with_name(stem + suffix) for suffix in suffixes)), None)
