"""Read SemLink 2's mapping files."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexgroup.resources.file_tree import FileTree
from lexgroup.resources.records import Defect, RolePairs
from lexgroup.resources.targets import is_placeholder, normalize_hyphens
from lexgroup.util.errors import FileError
from lexgroup.util.files import decode_utf8
from lexgroup.util.names import normalize_lemma
from lexgroup.util.xml_parser import parse_xml

_MEMBER = re.compile(r"([\d.-]*\d)-(.+)")  # 21.1-1-chip


class SemLinkFiles:
    def __init__(self, source: Path) -> None:
        self._tree = FileTree(source)
        self.defects: list[Defect] = []
        self._texts: dict[str, str] = {}
        if not self._tree.find("pb-vn2.json"):
            raise FileError(source, "there is no pb-vn2.json here, so this is not SemLink 2")

    def read_roleset_classes(self) -> Iterator[tuple[str, str, RolePairs]]:
        for roleset, classes in self._read_table("pb-vn2.json", dict):
            for number, roles in classes.items():
                if not isinstance(roles, dict):
                    self._report_key("pb-vn2.json", roleset, f"cannot read {roleset}")
                elif not is_placeholder(number):
                    pairs = tuple((f"Arg{a[3:].upper()}", str(role)) for a, role in roles.items())
                    yield roleset, number, pairs
        for name, rolesets in self._read_table("external_vn2pb.json", list):
            yield from ((str(roleset), name, ()) for roleset in rolesets)

    def read_member_frames(self) -> Iterator[tuple[str, str, str]]:
        for member, frames in self._read_table("vn-fn2.json", list):
            if not (match := _MEMBER.fullmatch(member)):
                self._report_key("vn-fn2.json", member, f"{member} is no class and verb")
                continue
            word = normalize_hyphens(f"{normalize_lemma(match[2])}-v")
            yield from ((word, match[1], f) for f in map(str, frames) if not is_placeholder(f))

    def read_frame_roles(self) -> Iterator[tuple[str, str, RolePairs]]:
        for path, data in self._read("VN-FNRoleMapping.txt"):
            for pair in parse_xml(data, path).iter("vncls"):
                roles = tuple((r.get("vnrole", ""), r.get("fnrole", "")) for r in pair.iter("role"))
                yield pair.get("fnframe", ""), pair.get("class", ""), roles

    def _report_key(self, name: str, key: str, message: str) -> None:
        """Add a defect at the line of the JSON file `name` where `key` first occurs."""
        text = self._texts[name]
        offset = text.find(json.dumps(key))
        line = text.count("\n", 0, offset) + 1 if offset >= 0 else 0
        self.defects.append(Defect(name, line, message))

    def _read(self, name: str) -> Iterator[tuple[Path, bytes]]:
        """Yield the file `name`, if present. Copies in deeper directories are older."""
        if paths := self._tree.find(name):
            shallowest = min(paths, key=lambda path: path.count("/"))
            yield self._tree.path / shallowest, self._tree.read(shallowest)
        else:
            self.defects.append(Defect(name, 0, "the file is missing"))

    def _read_table(self, name: str, value_type: type) -> Iterator[tuple[str, Any]]:
        for path, data in self._read(name):
            self._texts[name] = decode_utf8(data, path)
            try:
                table = json.loads(self._texts[name])
            except json.JSONDecodeError as error:
                raise FileError(path, f"malformed JSON: {error.msg}", error.lineno) from None
            if not isinstance(table, dict) or not all(
                isinstance(v, value_type) for v in table.values()
            ):
                raise FileError(path, "this is not laid out as in SemLink 2")
            yield from table.items()
