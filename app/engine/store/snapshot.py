"""What is in force in a campaign file: all that opening it needs.

These few queries are plain SQL, because importing SQLAlchemy takes a third of the start-up.
The journal, which uses it for everything else, is loaded after the first paint.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from app.engine.state import Key
from app.engine.store import files

Bodies = dict[Key, bytes | None]
Pointers = dict[Key, int | None]

_IN_FORCE = """
    SELECT current.kind, current.record, current.version, versions.body, versions.checksum
    FROM current LEFT JOIN versions ON versions.id = current.version
"""


class Step(NamedTuple):
    label: str
    turn: int
    reveals: bool


class Mark(NamedTuple):
    step: int
    turn: int
    text: str


def checksum(key: Key, body: bytes | None) -> int:
    """SQLite notices a broken page, but not a changed byte inside a row."""
    return zlib.crc32(body or b"", zlib.crc32("/".join(key).encode()))


class Snapshot:
    """A connection, and where the file stood when this process last read or wrote it."""

    def __init__(self, path: Path, sqlite: sqlite3.Connection | None = None) -> None:
        self.path = path
        with files.explained(path):
            self.sqlite = sqlite or files.connect(path)
        self.step = self.serial = self.last_version = 0
        self.pointers: dict[Key, int] = {}

    def read(self) -> Bodies:
        with files.explained(self.path), self.sqlite as database:
            database.execute("BEGIN")
            heads = database.execute("SELECT step, serial FROM head").fetchall()
            pointers, bodies = self.verified(database.execute(_IN_FORCE))
            (newest,) = database.execute("SELECT max(id) FROM versions").fetchone()
        if [type(cell) for head in heads for cell in head] != [int, int]:
            raise files.Damaged(self.path, "its last step is not recorded")
        (self.step, self.serial), self.last_version = heads[0], newest or 0
        self.repoint(pointers)
        return bodies

    def verified(self, rows: Iterable[Sequence[object]]) -> tuple[Pointers, Bodies]:
        """From rows of kind, record, version, body and checksum."""
        pointers: Pointers = {}
        bodies: Bodies = {}
        for kind, record, version, body, stored in rows:
            key = str(kind), str(record)
            if not isinstance(body, bytes | None) or (version and stored != checksum(key, body)):
                raise files.Damaged(self.path, f"the stored {kind} {record!r} has been altered")
            pointers[key] = version if body and isinstance(version, int) else None
            bodies[key] = body
        return pointers, bodies

    def repoint(self, pointers: Mapping[Key, int | None]) -> None:
        for key, version in pointers.items():
            if version:
                self.pointers[key] = version
            else:
                self.pointers.pop(key, None)

    def step_at(self, number: int) -> Step | None:
        query = "SELECT label, turn, reveals FROM steps WHERE id = ?"
        with files.explained(self.path):
            rows = self.sqlite.execute(query, (number,)).fetchall()
        return Step(*rows[0]) if rows else None
