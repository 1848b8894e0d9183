"""Parse XML with network access and external entities disabled."""

from pathlib import Path
from typing import Any

from lxml import etree

from lexgroup.util.errors import FileError

Element = etree._Element

# Streaming readers pass these to `iterparse`. libxml2 itself limits entity expansion.
SAFE_OPTIONS: dict[str, Any] = {
    "no_network": True,
    "load_dtd": False,
    "resolve_entities": "internal",
    "remove_comments": True,
    "remove_pis": True,
}


def convert_syntax_error(error: etree.XMLSyntaxError, path: str | Path) -> FileError:
    line, column = error.position
    reason = error.msg.rsplit(", line ", 1)[0]
    return FileError(path, f"malformed XML: {reason}", line, column)


def parse_xml(data: bytes, path: str | Path, *, recover: bool = False) -> Element:
    """Return the root element of `data`. With `recover`, skip malformed parts."""
    try:
        parser = etree.XMLParser(recover=recover, **SAFE_OPTIONS)
        root: Element | None = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise convert_syntax_error(error, path) from None
    if root is None:
        raise FileError(path, "this is not XML", 1)
    return root
