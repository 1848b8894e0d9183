"""The base class of the SQLite index of one version of one resource."""

import os
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, ClassVar
from urllib.parse import quote

from lexgroup.resources.records import Defect
from lexgroup.util.errors import FileError
from lexgroup.util.files import replace_atomically

_COMMON_SCHEMA = "CREATE TABLE defect (path TEXT, line INTEGER, message TEXT);"
# The errors raised by reading a missing, corrupt or outdated index.
CORRUPT_INDEX_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError)


def format_sqlite_uri(path: PurePath) -> str:
    """Return the URI of the absolute `path`. SQLite accepts a UNC host only as part of the path."""
    location = path.as_posix()
    return f"file://{'' if location.startswith('/') else '/'}{quote(os.fsencode(location), '/:')}"


class Index:
    """A subclass declares its tables in `SCHEMA`, populates them in `fill`, and adds queries.

    `fill` imports its reader when called, so that queries never import a parser.
    """

    SCHEMA: ClassVar[str]
    # Raise this when the tables' content changes in a way that earlier releases cannot read.
    REVISION: ClassVar[int] = 1
    # Raise this after any other reader change. An index with a lower value is rebuilt and one with
    # a higher value is accepted, so releases that share a data directory rebuild only once.
    READER_REVISION: ClassVar[int] = 0

    def __init__(self, path: Path, version: str, rebuild: Callable[[], None] | None = None) -> None:
        """Raises `sqlite3.DatabaseError` if the file is missing, corrupt or outdated.

        A later query that detects corruption calls `rebuild`.
        """
        self.path = path
        self.version = version
        self._rebuild = rebuild
        # Python's cache of prepared statements is not safe for two threads at once.
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = self._connect()

    def _connect(self) -> sqlite3.Connection:
        # An index is replaced, never modified, so readers need no file locks.
        uri = f"{format_sqlite_uri(self.path.absolute())}?mode=ro&immutable=1"
        db = sqlite3.connect(uri, uri=True, check_same_thread=False)
        weakref.finalize(self, db.close)
        if (
            db.execute("PRAGMA user_version").fetchone()[0] != self.compute_schema_hash()
            or db.execute("PRAGMA application_id").fetchone()[0] < self.READER_REVISION
        ):
            db.close()
            raise sqlite3.DatabaseError("the index is from another version of lexgroup")
        return db

    @classmethod
    def compute_schema_hash(cls) -> int:
        return zlib.crc32(f"{cls.REVISION}{_COMMON_SCHEMA}{cls.SCHEMA}".encode()) >> 1

    @classmethod
    def is_current(cls, path: Path) -> bool:
        """Whether the index at `path` opens without a rebuild."""
        try:
            cls(path, "")
        except CORRUPT_INDEX_ERRORS:
            return False
        return True

    @classmethod
    def is_intact(cls, path: Path) -> bool:
        """Return whether `path` is a current index that passes SQLite's integrity check."""
        try:
            return cls(path, "").query_rows("PRAGMA quick_check") == [("ok",)]
        except CORRUPT_INDEX_ERRORS:
            return False

    @classmethod
    def fill(cls, db: sqlite3.Connection, source: Path, version: str) -> Iterable[Defect]:
        """Read the file, directory or archive `source` into the tables, and return its defects."""
        raise NotImplementedError

    @classmethod
    def build(cls, path: Path, source: Path, version: str) -> None:
        with cls.create_database(path) as db:
            defects = list(cls.fill(db, source, version))
            db.executemany("INSERT INTO defect VALUES (?, ?, ?)", defects)

    @classmethod
    @contextmanager
    def create_database(cls, path: Path) -> Iterator[sqlite3.Connection]:
        """Yield a database with empty tables, which replaces `path` if the block succeeds."""
        try:
            with replace_atomically(path) as temp_path, closing(sqlite3.connect(temp_path)) as db:
                db.executescript(f"PRAGMA journal_mode = OFF; {_COMMON_SCHEMA} {cls.SCHEMA}")
                yield db
                db.execute(f"PRAGMA user_version = {cls.compute_schema_hash()}")
                db.execute(f"PRAGMA application_id = {cls.READER_REVISION}")
                db.commit()
        except sqlite3.OperationalError as error:
            raise FileError(path, f"cannot write the index: {error}") from None

    def query_rows(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            try:
                self._db = self._db or self._connect()
                return self._db.execute(query, parameters).fetchall()
            except UnicodeEncodeError:
                return []  # Undecodable bytes from the command line name nothing in a resource.
            except CORRUPT_INDEX_ERRORS as error:
                if self._rebuild is None or isinstance(error, sqlite3.ProgrammingError):
                    raise
            if self._db:
                self._db.close()
                self._db = None
            self._rebuild()
            self._db = self._connect()
            return self._db.execute(query, parameters).fetchall()

    def list_defects(self) -> list[Defect]:
        return [Defect(*row) for row in self.query_rows("SELECT * FROM defect")]
