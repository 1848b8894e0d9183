"""Iterate over the XML files of a resource, some of which may be malformed.

NLTK's readers stop at a malformed file, look for a roleset only in the file of its own lemma, and
reject data that is symlinked or group-writable.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from lexgroup.resources.file_tree import FileTree
from lexgroup.resources.records import Defect
from lexgroup.util.errors import FileError
from lexgroup.util.text import collapse_whitespace
from lexgroup.util.xml_parser import Element, parse_xml


def parse_with_recovery(data: bytes, name: str) -> Element:
    return parse_xml(data, name, recover=True)


def iter_xml_documents(
    source: Path,
    directories: list[str],
    defects: list[Defect],
    recover: Callable[[bytes, str], Element] = parse_with_recovery,
) -> Iterator[tuple[str, Element]]:
    """Yield the name and root of each XML file in the first of `directories` that has any.

    If none has, yield every XML file. A malformed file is added to `defects` and passed to
    `recover`.
    """
    tree = FileTree(source)
    all_paths = tree.find("*.[xX][mM][lL]")
    paths_by_directory = (
        [name for name in all_paths if f"/{name}".rpartition("/")[0].endswith(f"/{directory}")]
        for directory in directories
    )
    for path in next(filter(None, paths_by_directory), all_paths):
        name, data = path.rpartition("/")[2], tree.read(path)
        try:
            root = parse_xml(data, name)
        except FileError as error:
            defects.append(Defect(name, error.line, error.reason))
            with suppress(FileError):
                yield name, recover(data, name)
        else:
            yield name, root


def get_element_text(element: Element) -> str:
    return collapse_whitespace(element.text or "")


def get_source_line(element: Element) -> int:
    return element.sourceline or 0
