"""PropBank: rolesets, with their numbered arguments and links to the other resources."""

import json
import sqlite3
from pathlib import Path

from lexgroup.resources.records import Assertion, Defect
from lexgroup.resources.targets import TargetIndex


class PropBank(TargetIndex):
    RESOURCE = "propbank"
    READER_REVISION = 1
    SCHEMA = f"""{TargetIndex.SCHEMA}
        CREATE TABLE assertion (roleset TEXT, resource TEXT, target TEXT, version TEXT, roles TEXT);
        CREATE INDEX assertion_roleset ON assertion (roleset);
        CREATE TABLE former (old TEXT, roleset TEXT, PRIMARY KEY (old, roleset)) WITHOUT ROWID;
        CREATE TABLE usage (roleset TEXT, version TEXT);
        CREATE INDEX usage_roleset ON usage (roleset);
    """

    @classmethod
    def read(
        cls, db: sqlite3.Connection, source: Path, version: str, defects: list[Defect]
    ) -> None:
        from lexgroup.resources.propbank_reader import read_rolesets

        for target, assertions, former_ids, releases in read_rolesets(source, defects):
            cls.store(db, target)
            rows = [(target.id, *link[:3], json.dumps(link.roles)) for link in assertions]
            db.executemany("INSERT INTO assertion VALUES (?, ?, ?, ?, ?)", rows)
            db.executemany("INSERT INTO former VALUES (?, ?)", [(f, target.id) for f in former_ids])
            db.executemany("INSERT INTO usage VALUES (?, ?)", [(target.id, r) for r in releases])

    def get_assertions(self, roleset: str) -> tuple[Assertion, ...]:
        query = "SELECT resource, target, version, roles FROM assertion WHERE roleset = ?"
        return tuple(
            Assertion(resource, target, version, tuple(map(tuple, json.loads(roles))))
            for resource, target, version, roles in self.query_rows(query, [roleset])
        )

    def find_renamed_rolesets(self, former_id: str, pos: str = "v") -> tuple[str, ...]:
        """Return the rolesets whose notes say that they derive from `former_id`."""
        rows = self.query_rows("SELECT roleset FROM former WHERE old = ?", [f"{former_id}-{pos}"])
        return tuple(roleset for (roleset,) in rows)

    def get_releases(self, roleset: str) -> frozenset[str]:
        """Return the releases that had the id `roleset`. PropBank 1.0 records none."""
        rows = self.query_rows("SELECT version FROM usage WHERE roleset = ?", [roleset])
        return frozenset(version for (version,) in rows)

    @property
    def has_frame_links(self) -> bool:
        return bool(self.query_rows("SELECT 1 FROM assertion WHERE resource = 'framenet' LIMIT 1"))
