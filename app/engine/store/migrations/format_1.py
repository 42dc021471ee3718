"""Reads the tables of a format 1 file, and refuses one whose history has been altered."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from app.engine.state import Key
from app.engine.store.files import Damaged
from app.engine.store.moves import checksum


class StoredStep(NamedTuple):
    number: int
    label: str
    turn: int
    at: int
    reveals: bool
    changes: dict[Key, bytes | None]
    events: list[bytes]


def campaign_id(database: sqlite3.Connection) -> str:
    """Format 1 has none. Every copy of one campaign must come by the same."""
    query = "SELECT body, at FROM versions, steps WHERE step = 1 AND steps.id = 1 AND kind = 'seed'"
    return hashlib.sha256(repr(database.execute(query).fetchall()).encode()).hexdigest()[:16]


def position(database: sqlite3.Connection) -> int:
    """It differs between two copies that stand at different points."""
    query = "SELECT head.*, steps.checksum FROM head JOIN steps ON steps.id = head.step"
    return _rows_checksum(database.execute(query))


def steps_in_force(database: sqlite3.Connection, path: Path) -> int:
    """The steps after these were undone, and can be redone."""
    match database.execute("SELECT step, (SELECT count(*) FROM steps) FROM head").fetchall():
        case [(int(last), stored)] if 1 <= last <= stored:
            return last
    raise Damaged(path, "its last step is not recorded")


def stored_marks(database: sqlite3.Connection, path: Path) -> list[tuple[int, int, str]]:
    """The step, turn and text of each."""
    marks = database.execute("SELECT step, turn, text FROM marks ORDER BY id").fetchall()
    if any([type(cell) for cell in mark] != [int, int, str] for mark in marks):
        raise Damaged(path, "a mark in the chronicle cannot be read")
    return marks


def stored_steps(database: sqlite3.Connection, path: Path) -> Iterator[StoredStep]:
    last, latest = steps_in_force(database, path), dict[Key, int]()
    for number, row in enumerate(database.execute("SELECT * FROM steps ORDER BY id"), 1):
        query = "SELECT * FROM events WHERE step = ? ORDER BY number"
        events = database.execute(query, (number,)).fetchall()
        if row[0] != number or row[-1] != _rows_checksum([row[:-1], *events]):
            raise Damaged(path, f"step {number} is missing or has been altered")
        changes: dict[Key, bytes | None] = {}
        query = "SELECT id, kind, record, body, checksum, previous FROM versions WHERE step = ?"
        for version, kind, record, body, stored, previous in database.execute(query, (number,)):
            key = str(kind), str(record)
            whole = isinstance(body, bytes | None) and stored == checksum(key, body)
            if not whole or previous != latest.pop(key, None):
                raise Damaged(path, f"the stored {kind} {record!r} has been altered")
            changes[key] = body
            if body:
                latest[key] = version
        if number == last and latest != _pointers(database):
            raise Damaged(path, "its records are not those that its history leads to")
        yield StoredStep(
            number, row[1], row[2], row[3], bool(row[4]), changes, [event[-1] for event in events]
        )


def _pointers(database: sqlite3.Connection) -> dict[Key, int]:
    rows = database.execute("SELECT kind, record, version FROM current")
    return {(kind, record): version for kind, record, version in rows}


def _rows_checksum(rows: Iterable[Iterable[object]]) -> int:
    total = 0
    for row in rows:
        for cell in row:
            total = zlib.crc32(cell if isinstance(cell, bytes) else f"{cell}/".encode(), total)
    return total
