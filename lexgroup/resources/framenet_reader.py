"""Read FrameNet's frame files, which contain everything but the annotated sentences."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import NamedTuple

from lexgroup.resources.records import Defect, Role, Target
from lexgroup.resources.targets_xml import get_source_line, iter_xml_documents
from lexgroup.util.names import POS_NAMES, normalize_lemma
from lexgroup.util.text import collapse_whitespace
from lexgroup.util.xml_parser import Element

_NS = "{http://framenet.icsi.berkeley.edu}"
# Definitions contain escaped markup, which is not always well formed.
_EXAMPLE = re.compile(r"<ex>(.*?)</ex>", re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")
# `take [picture].v` is qualified; `take (off).v` has a part that may be left out.
_QUALIFIER = re.compile(r"\[.*?\]")
_OPTIONAL = re.compile(r"\(.*?\)")
_DICTIONARY = re.compile(r"^(COD|FN)\b\W*")


class ParsedFrame(NamedTuple):
    target: Target
    glosses: list[str]  # one for each of the target's lemmas
    core_elements: int


def read_frames(source: Path, version: str, defects: list[Defect]) -> Iterator[ParsedFrame]:
    directories = [f"framenet_v{version.replace('.', '')}/frame", "frame"]
    seen = {""}
    for path, root in iter_xml_documents(source, directories, defects):
        if root.tag != f"{_NS}frame":
            continue
        name = root.get("name", "")
        if name in seen:
            message = f"{name} is defined again" if name else "a frame has no name"
            defects.append(Defect(path, get_source_line(root), message))
        else:
            seen.add(name)
            yield _parse_frame(root, name)


def _parse_frame(root: Element, name: str) -> ParsedFrame:
    glosses: dict[str, str] = {}
    for unit in root.iterchildren(f"{_NS}lexUnit"):
        # The status "Problem" marks an erroneous lexical unit.
        if unit.get("status") != "Problem":
            for entry in _parse_lexical_unit(unit.get("name", "")):
                glosses.setdefault(entry, _DICTIONARY.sub("", _extract_definition(unit)))
    core_roles: list[Role] = []
    other_roles: list[Role] = []
    for element in root.iterchildren(f"{_NS}FE"):
        roles = core_roles if element.get("coreType", "").startswith("Core") else other_roles
        roles.append(Role(element.get("name", ""), _extract_definition(element)))
    examples = map(_strip_markup, _EXAMPLE.findall(root.findtext(f"{_NS}definition", "")))
    definition, roles = _extract_definition(root), core_roles + other_roles
    target = Target(
        "framenet", name, definition, tuple(glosses), tuple(roles), tuple(filter(None, examples))
    )
    return ParsedFrame(target, list(glosses.values()), len(core_roles))


def _parse_lexical_unit(unit: str) -> list[str]:
    words, _, pos = _QUALIFIER.sub("", unit).rpartition(".")
    pos = "r" if pos == "adv" else pos
    if pos not in POS_NAMES:
        return []
    forms = (_OPTIONAL.sub("", words), words.replace("(", "").replace(")", ""))
    return [f"{normalize_lemma(form.replace('_', ' '))}-{pos}" for form in forms]


def _extract_definition(element: Element) -> str:
    return _strip_markup(_EXAMPLE.sub(" ", element.findtext(f"{_NS}definition", "")))


def _strip_markup(markup: str) -> str:
    return collapse_whitespace(unescape(_TAG.sub("", markup)))
