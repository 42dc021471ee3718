"""What is in force in a campaign file: all that opening it needs."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from types import NoneType
from typing import Any, NamedTuple

from app.engine.errors import FileError
from app.engine.lanes import Lane
from app.engine.state import Key
from app.engine.store import files
from app.engine.store.moves import Bodies, Head, MoveRow, checksum, lane_named

_IN_FORCE = """
    SELECT current.kind, current.record, current.version, versions.body, versions.checksum
    FROM current LEFT JOIN versions ON versions.id = current.version
"""
_HEAD = """
    SELECT (SELECT id FROM campaign), id, stamp FROM moves WHERE id = (SELECT max(id) FROM moves)
"""

_BODY = bytes, NoneType


class LaneEnd(NamedTuple):
    last: int = 0
    token: int = 0


def head_of(database: sqlite3.Connection) -> Head | None:
    rows = database.execute(_HEAD).fetchall()
    return Head(*rows[0]) if rows else None


def has_passed(database: sqlite3.Connection, head: Head) -> bool:
    """Whether its history holds all of the history that led to this head."""
    stamps = database.execute("SELECT stamp FROM moves WHERE id = ?", (head.move,)).fetchall()
    return stamps == [(head.stamp,)]


class Snapshot:
    """A connection, and where the file stood when this process last read or wrote it."""

    def __init__(self, path: Path, in_memory: sqlite3.Connection | None = None) -> None:
        self.path = path
        self.on_disk = in_memory is None
        with files.explained(path):
            self._seen = files.fingerprint(path) if self.on_disk else None
            self.sqlite = in_memory or files.connect(path)
        self.head = Head("", 0, 0)
        self.copy = ""
        self.steps = self.last_version = 0
        self.pointers: dict[Key, int] = {}
        self.lanes: dict[Lane, LaneEnd] = {}

    def close(self) -> None:
        self.sqlite.close()

    def read(self) -> Bodies:
        with files.explained(self.path), self.sqlite as database:
            database.execute("BEGIN")
            rows = database.execute(_IN_FORCE).fetchall()
            about = database.execute("SELECT id, copy FROM campaign").fetchall()
            last = database.execute("SELECT * FROM moves ORDER BY id DESC LIMIT 1").fetchall()
            lanes = database.execute("SELECT lane, last, token FROM lanes").fetchall()
        try:
            ((campaign, self.copy),), (move,) = about, [MoveRow(*row) for row in last]
            self.head = Head(campaign, move.id, int(move.stamp))
            self.steps, self.last_version = int(move.steps), int(move.last_version)
            self.lanes = {lane_named(str(name)): LaneEnd(int(a), int(b)) for name, a, b in lanes}
        except (ValueError, TypeError) as error:
            raise files.Damaged(self.path, "its last step is not recorded") from error
        bodies = self.verified(rows)
        self.pointers = {row[:2]: row[2] for row in rows}
        return bodies

    def verified(self, rows: Iterable[Sequence[Any]]) -> Bodies:
        """From rows of kind, record, version, body and checksum."""
        bodies: dict[Any, Any] = {}
        for kind, record, version, body, stored in rows:
            bodies[key := (kind, record)] = body
            if type(body) not in _BODY or (version and stored != checksum(key, body)):
                raise files.Damaged(self.path, f"the stored {kind} {record!r} has been altered")
        return bodies

    def repoint(self, pointers: Mapping[Key, int | None]) -> None:
        for key, version in pointers.items():
            if version:
                self.pointers[key] = version
            else:
                self.pointers.pop(key, None)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Never answers from another game's history."""
        with files.explained(self.path), self.sqlite as database:
            database.execute("BEGIN")
            if self.head.move and not has_passed(database, self.head):
                raise files.Replaced(self.path)
            yield database

    @contextmanager
    def in_memory(self) -> Iterator[sqlite3.Connection]:
        """A copy for long reading, which on the file itself would hold up a window's moves."""
        with files.explained(self.path), closing(files.in_memory(self.sqlite)) as copy:
            yield copy

    def write(self, statements: Iterable[tuple[str, Sequence[Sequence[object]]]]) -> None:
        """One transaction, and only on top of this process's last."""
        with files.explained(self.path):
            if self.on_disk:
                if self.head.move and files.fingerprint(self.path) != self._seen:
                    self.reconnect()
                files.require_writable(self.path, self.path.parent)
            try:
                self._commit(statements)
            except sqlite3.OperationalError as error:
                # On Windows, SQLite opens a file that another program is reading as read-only,
                # and that connection stays so.
                if not error.sqlite_errorname.startswith("SQLITE_READONLY"):
                    raise
                self.reconnect()
                self._commit(statements)
        if self.on_disk:
            self._seen = files.fingerprint(self.path)

    def _commit(self, statements: Iterable[tuple[str, Sequence[Sequence[object]]]]) -> None:
        database = self.sqlite
        # SQLite trusts its cache while a counter in the file is unchanged, and a copy that has
        # made as many moves has the same count.
        database.execute("PRAGMA shrink_memory")
        try:
            database.execute("BEGIN IMMEDIATE")
            if self.head.move and head_of(database) != self.head:
                raise files.Replaced(self.path)
            for statement, rows in statements:
                database.executemany(statement, rows)
            database.commit()
        finally:
            # A commit that a reader held up leaves its transaction open, and the file locked.
            database.rollback()

    def reconnect(self) -> None:
        """If the same game has taken the file's place, go on in that. Refuse anything else.

        A refusal keeps the old connection, which can still read a file that was deleted.
        """
        seen = files.fingerprint(self.path)
        with files.explained(self.path):
            fresh = self._connect_again()
            try:
                if head_of(fresh) != self.head:
                    raise files.Replaced(self.path)
                self.sqlite, fresh, self._seen = fresh, self.sqlite, seen
            finally:
                fresh.close()

    def _connect_again(self) -> sqlite3.Connection:
        if files.fingerprint(self.path) is None:
            raise files.Lost(f"{self.path.name} has been moved or deleted.")
        if (found := files.format_of(self.path)) is None:
            raise files.Damaged(self.path)
        if found != files.FORMAT:
            raise files.Replaced(self.path)
        return files.connect(self.path)

    def is_in_file(self) -> bool:
        """Whether whatever now has the file's name holds every move that this process knows."""
        try:
            with files.explained(self.path), closing(self._connect_again()) as fresh:
                return has_passed(fresh, self.head)
        except files.Busy:
            return files.fingerprint(self.path) == self._seen
        except FileError:
            return False
