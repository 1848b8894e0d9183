"""FrameNet: frames, their elements, and the lexical units that evoke them."""

import sqlite3
from pathlib import Path

from lexgroup.resources.records import Defect
from lexgroup.resources.targets import TargetIndex


class FrameNet(TargetIndex):
    RESOURCE = "framenet"
    SCHEMA = f"""{TargetIndex.SCHEMA}
        CREATE TABLE frame (id TEXT PRIMARY KEY, core_elements INTEGER) WITHOUT ROWID;
    """

    @classmethod
    def read(
        cls, db: sqlite3.Connection, source: Path, version: str, defects: list[Defect]
    ) -> None:
        from lexgroup.resources.framenet_reader import read_frames

        for target, glosses, core_elements in read_frames(source, version, defects):
            cls.store(db, target, glosses)
            db.execute("INSERT INTO frame VALUES (?, ?)", (target.id, core_elements))

    def count_core_elements(self, frame: str) -> int:
        """Count the core elements of `frame`, which come first among its roles."""
        rows = self.query_rows("SELECT core_elements FROM frame WHERE id = ?", [frame])
        return sum(count for (count,) in rows)
