"""SemLink: PropBank rolesets to VerbNet classes, VerbNet members to frames, and their roles.

It names classes by number, and its files date from different versions of VerbNet.
"""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from lexgroup.resources.index import Index
from lexgroup.resources.records import Defect, RolePairs
from lexgroup.resources.targets import normalize_hyphens


class SemLink(Index):
    SCHEMA = """
        CREATE TABLE roleset_class (roleset TEXT, class TEXT, roles TEXT);
        CREATE INDEX roleset_class_roleset ON roleset_class (roleset);
        CREATE TABLE member_frame (spelling TEXT, class TEXT, frame TEXT);
        CREATE INDEX member_frame_spelling ON member_frame (spelling);
        CREATE TABLE frame_roles (frame TEXT, class TEXT, roles TEXT);
        CREATE INDEX frame_roles_frame ON frame_roles (frame);
    """

    @classmethod
    def fill(cls, db: sqlite3.Connection, source: Path, version: str) -> Iterable[Defect]:
        from lexgroup.resources.semlink_reader import SemLinkFiles

        files = SemLinkFiles(source)
        db.executemany("INSERT INTO member_frame VALUES (?, ?, ?)", files.read_member_frames())
        for table, rows in (
            ("roleset_class", files.read_roleset_classes()),
            ("frame_roles", files.read_frame_roles()),
        ):
            db.executemany(
                f"INSERT INTO {table} VALUES (?, ?, ?)",
                [(name, number, json.dumps(roles)) for name, number, roles in rows],
            )
        return files.defects

    def get_roleset_classes(self, roleset: str) -> list[tuple[str, RolePairs]]:
        """Return the classes of `roleset`, by number or id, each with (argument, role) pairs."""
        query = "SELECT class, roles FROM roleset_class WHERE roleset = ?"
        return self._query_role_pairs(query, roleset)

    def get_member_frames(self, entry: str) -> list[tuple[str, str]]:
        """Return the (class number, frame) pairs of the verb `entry`."""
        query = "SELECT class, frame FROM member_frame WHERE spelling = ?"
        return self.query_rows(query, [normalize_hyphens(entry)])

    def get_frame_roles(self, frame: str) -> list[tuple[str, RolePairs]]:
        """Return the class numbers for `frame`, each with (VerbNet role, frame element) pairs."""
        return self._query_role_pairs("SELECT class, roles FROM frame_roles WHERE frame = ?", frame)

    def _query_role_pairs(self, query: str, name: str) -> list[tuple[str, RolePairs]]:
        rows = self.query_rows(query, [name])
        return [(number, tuple(map(tuple, json.loads(roles)))) for number, roles in rows]
