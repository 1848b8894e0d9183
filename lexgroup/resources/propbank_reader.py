"""Read PropBank's frame files, in the layout of 1.0, 3.1 or 3.4."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from lexgroup.resources.records import Assertion, Defect, Role, Target
from lexgroup.resources.targets import is_placeholder
from lexgroup.resources.targets_xml import (
    get_element_text,
    get_source_line,
    iter_xml_documents,
    parse_with_recovery,
)
from lexgroup.util.names import normalize_lemma
from lexgroup.util.text import collapse_whitespace
from lexgroup.util.xml_parser import Element

# `l` and `m` mark light-verb and other multiword uses, such as take_leave.
_POS = {"v": "v", "l": "v", "m": "v", "n": "n", "j": "a", "r": "r"}
# Notes write "(from add.04-v)" or "(from call-v.08)". "Predicate notes" are of a whole file.
_ORIGIN = re.compile(r"\(from (?:former )?(\S+?)(?:(\.\d+)-([vnj])|-([vnj])(\.\d+))\)")
_FRAGMENT = re.compile(
    rb"<predicate\b[^>]*>|<roleset\b.*?(?=<roleset\b|<predicate\b|\Z)", re.DOTALL
)


class ParsedRoleset(NamedTuple):
    target: Target
    assertions: list[Assertion]
    former_ids: set[str]  # with their part of speech: add.04-v
    releases: set[str]


def read_rolesets(source: Path, defects: list[Defect]) -> Iterator[ParsedRoleset]:
    rolesets: dict[str, tuple[str, ParsedRoleset]] = {}
    for name, root in iter_xml_documents(source, ["frames"], defects, _recover_rolesets):
        for predicate in root.iterchildren("predicate"):
            for element in predicate.iterchildren("roleset"):
                roleset = _parse_roleset(element, predicate.get("lemma", ""))
                key = roleset.target.id
                if not key:
                    defects.append(Defect(name, get_source_line(element), "a roleset has no id"))
                elif key in rolesets:
                    original_file, original = rolesets[key]
                    message = f"{key} is defined again; the definition in {original_file} is used"
                    defects.append(Defect(name, get_source_line(element), message))
                    lemmas = tuple(dict.fromkeys(original.target.lemmas + roleset.target.lemmas))
                    target = original.target._replace(lemmas=lemmas)
                    rolesets[key] = original_file, original._replace(target=target)
                else:
                    rolesets[key] = name, roleset
    return (roleset for _, roleset in rolesets.values())


def _recover_rolesets(data: bytes, name: str) -> Element:
    """Parse each roleset separately, so that a malformed one does not hide those after it."""
    root = etree.Element("frameset")
    predicate = etree.SubElement(root, "predicate")
    for fragment in _FRAGMENT.findall(data):
        element = parse_with_recovery(fragment, name)
        if element.tag == "predicate":
            root.append(predicate := element)
        else:
            predicate.append(element)
    return root


def _parse_roleset(element: Element, predicate: str) -> ParsedRoleset:
    name = element.get("id", "").strip()
    lemmas = [
        f"{normalize_lemma(get_element_text(alias))}-{_POS[pos]}"
        for alias in element.iterfind("aliases/alias")
        if (pos := alias.get("pos", "")) in _POS
    ]
    if element.find("aliases") is None:
        # A few predicates of 1.0 carry a roleset's number.
        lemmas = [normalize_lemma(re.sub(r"\.\d+$", "", predicate or name)) + "-v"]
    target = Target(
        "propbank",
        name,
        collapse_whitespace(element.get("name", "")),
        tuple(dict.fromkeys(lemmas)),
        tuple(
            Role(_format_argument(role), collapse_whitespace(role.get("descr", "")))
            for role in element.iterfind("roles/role")
        ),
        tuple(filter(None, map(get_element_text, element.iterfind("example/text")))),
    )
    former_ids = {
        f"{lemma}{number or late_number}-{_POS[pos or early_pos]}"
        for note in element.iter("note")
        for lemma, number, pos, early_pos, late_number in _ORIGIN.findall(note.text or "")
    }
    releases = {
        usage.get("version", "")
        for usage in element.iter("usage")
        if usage.get("inuse") == "+" and usage.get("resource") == "PropBank"
    }
    return ParsedRoleset(target, _parse_assertions(element), former_ids, releases)


def _format_argument(role: Element) -> str:
    number = role.get("n", "").upper()
    function = role.get("f", "").upper()
    return f"ArgM-{function}" if number == "M" and function else f"Arg{number}"


def _parse_assertions(element: Element) -> list[Assertion]:
    role_pairs: dict[tuple[str, str, str], list[tuple[str, str]]] = {}

    def register_link(link: Element) -> list[tuple[str, str]]:
        resource = link.get("resource", "verbnet").lower()
        target = link.get("class") or link.get("vncls", "")
        version = link.get("version", "").removeprefix("verbnet").replace("UNK", "")
        return role_pairs.setdefault((resource, target.strip(), version), [])

    for number in element.get("vncls", "").split():
        role_pairs["verbnet", number, ""] = []
    for alias in element.iterfind("aliases/alias"):
        for resource in ("verbnet", "framenet"):
            for target in alias.get(resource, "").replace(",", " ").split():
                role_pairs.setdefault((resource, target, ""), [])
    for link in element.iter("lexlink"):
        register_link(link)
    for role in element.iterfind("roles/role"):
        for link in role.iter("rolelink", "vnrole"):
            target_role = link.get("vntheta") or get_element_text(link)
            if not is_placeholder(target_role):
                register_link(link).append((_format_argument(role), target_role))
    return [
        Assertion(*key, tuple(pairs))
        for key, pairs in role_pairs.items()
        if not is_placeholder(key[1])
    ]
