"""Read VerbNet's class files. A subclass inherits its class's roles and frames.

A member's `grouping` is not read: it looks like a PropBank roleset, but is an OntoNotes sense.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexgroup.resources.records import Defect, Role, Target, VerbNetMember
from lexgroup.resources.targets import is_placeholder
from lexgroup.resources.targets_xml import get_element_text, get_source_line, iter_xml_documents
from lexgroup.util.names import normalize_lemma
from lexgroup.util.xml_parser import Element

_NLTK_DIRECTORIES = {"2.1": "verbnet", "3.3": "verbnet3"}
_NO_CLASS = Target("verbnet", "", "", (), (), ())


class VerbClass(NamedTuple):
    path: str
    target: Target
    members: list[tuple[int, VerbNetMember]]  # each with its line


def read_classes(source: Path, version: str, defects: list[Defect]) -> Iterator[VerbClass]:
    directories = [f"verbnet{version}", *filter(None, [_NLTK_DIRECTORIES.get(version)])]
    seen = {""}
    for path, root in iter_xml_documents(source, directories, defects):
        pending = [(root, _NO_CLASS)] if root.tag == "VNCLASS" else []
        while pending:
            element, parent = pending.pop()
            name = element.get("ID", "").strip()
            if name in seen:
                message = f"{name} is defined again" if name else "a class has no id"
                defects.append(Defect(path, get_source_line(element), message))
                continue
            seen.add(name)
            members = [
                (get_source_line(m), _parse_member(m, name))
                for m in element.iterfind("MEMBERS/MEMBER")
            ]
            target = _parse_target(element, name, parent, [member.entry for _, member in members])
            yield VerbClass(path, target, members)
            pending += [(child, target) for child in element.iterfind("SUBCLASSES/VNSUBCLASS")]


def _parse_member(element: Element, target: str) -> VerbNetMember:
    # Version 2.1 marks an uncertain member as `?climb`.
    name = element.get("name", "")
    uncertainty = {
        raw_key.lstrip("?").rstrip(":").lower() + "::": "?" in raw_key + name
        for raw_key in element.get("wn", "").split()
    }
    return VerbNetMember(
        target,
        normalize_lemma(name.lstrip("?")) + "-v",
        tuple(uncertainty),
        tuple(key for key, is_uncertain in uncertainty.items() if is_uncertain),
        tuple(name for name in element.get("fn_mapping", "").split() if not is_placeholder(name)),
    )


def _parse_target(element: Element, name: str, parent: Target, lemmas: list[str]) -> Target:
    roles = dict(parent.roles) | {
        role.get("type", "").strip(): " & ".join(map(_format_restrictions, role))
        for role in element.iterfind("THEMROLES/THEMROLE")
    }
    frames = [d.get("primary", "") for d in element.iterfind("FRAMES/FRAME/DESCRIPTION")]
    examples = map(get_element_text, element.iterfind("FRAMES/FRAME/EXAMPLES/EXAMPLE"))
    predicates = element.iterfind("FRAMES/FRAME/SEMANTICS/PRED")
    predicate_names = parent.definition.split(", ")
    predicate_names += [predicate.get("value", "").strip() for predicate in predicates]
    return Target(
        "verbnet",
        name,
        # A class has no textual definition, so use the predicates of its semantics.
        ", ".join(dict.fromkeys(filter(None, predicate_names))),
        tuple(dict.fromkeys(lemmas)),
        tuple(Role(*role) for role in roles.items()),
        (*filter(None, examples), *parent.examples),
        tuple(dict.fromkeys((*parent.frames, *filter(None, frames)))),
        parent.id,
    )


def _format_restrictions(element: Element) -> str:
    """Format the selectional restrictions in `element`: `+animate | (+location & -region)`."""
    if element.tag == "SELRESTR":
        return element.get("Value", "") + element.get("type", "")
    parts = [
        f"({_format_restrictions(part)})" if len(part) > 1 else _format_restrictions(part)
        for part in element
    ]
    return (" | " if element.get("logic") == "or" else " & ").join(parts)
