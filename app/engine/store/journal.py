"""The steps of one campaign file. Each change is one transaction."""

import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, StaticPool, bindparam, create_engine, select
from sqlalchemy.exc import DBAPIError

from app.engine.errors import FileError
from app.engine.events import Event
from app.engine.state import Key, Record, tag_of
from app.engine.store import files, tables
from app.engine.store.kinds import kind_named
from app.engine.store.migrations.old_step import Json
from app.engine.store.snapshot import Bodies, Mark, Snapshot, Step, checksum
from app.engine.store.tables import current, events, head, marks, steps, versions

_ADVANCE = (
    head.update()
    .where(head.c.serial == bindparam("expected"))
    .values(step=bindparam("to"), serial=head.c.serial + 1)
)
_ADD_STEP, _ADD_EVENT, _ADD_VERSION = steps.insert(), events.insert(), versions.insert()
_POINT = current.insert().prefix_with("OR REPLACE")
_UNPOINT = current.delete().where(
    current.c.kind == bindparam("of"), current.c.record == bindparam("id")
)
_EVENT_KINDS = select(events.c.kind).where(events.c.step == bindparam("step"))
_older = versions.alias()
_MADE_BY = select(
    versions.c.kind, versions.c.record, versions.c.id, versions.c.body, versions.c.checksum
).where(versions.c.step == bindparam("step"))
_REPLACED_BY = (
    select(
        versions.c.kind, versions.c.record, versions.c.previous, _older.c.body, _older.c.checksum
    )
    .outerjoin(_older, _older.c.id == versions.c.previous)
    .where(versions.c.step == bindparam("step"))
)


class StoredEvent(NamedTuple):
    step: int
    turn: int
    kind: str
    body: bytes


def step_checksum(rows: Iterable[Iterable[object]]) -> int:
    """Of a step's row and then its events' rows, each in the order of its table's columns."""
    total = 0
    for row in rows:
        for cell in row:
            plain = int(cell) if isinstance(cell, bool) else cell
            total = zlib.crc32(plain if isinstance(plain, bytes) else f"{plain}/".encode(), total)
    return total


def _through_sqlalchemy(sqlite: sqlite3.Connection) -> Connection:
    return create_engine("sqlite://", creator=lambda: sqlite, poolclass=StaticPool).connect()


class Journal:
    def __init__(self, snapshot: Snapshot) -> None:
        self._at = snapshot
        with files.explained(snapshot.path):
            self._on_disk = snapshot.sqlite.execute("PRAGMA database_list").fetchone()[2]
            self._database = _through_sqlalchemy(snapshot.sqlite)

    def lay_out(self) -> None:
        """Make a campaign of an empty file. It is flushed when it is whole and gets its name."""
        with files.explained(self._at.path):
            for pragma in (
                "synchronous = OFF",
                "journal_mode = MEMORY",
                f"application_id = {files.APPLICATION_ID}",
                f"user_version = {files.FORMAT}",
            ):
                self._at.sqlite.execute(f"PRAGMA {pragma}")
        with self._transaction("BEGIN") as database:
            tables.metadata.create_all(database)
            database.execute(head.insert().values(step=0, serial=0))

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._explained():
            try:
                with self._database.begin():
                    self._at.sqlite.execute(begin)
                    yield self._database
            finally:
                # A commit that a reader held up leaves its transaction open, and the file locked.
                self._at.sqlite.rollback()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        with files.explained(self._at.path):
            try:
                yield
            except DBAPIError as error:
                raise error.orig or error from None

    @contextmanager
    def in_memory(self) -> Iterator[Connection]:
        """A copy for long reading, which on the file itself would hold up a window's moves."""
        with self._explained(), closing(sqlite3.connect(":memory:")) as copy:
            files.copy_pages(self._at.sqlite, copy)
            with _through_sqlalchemy(copy) as database:
                yield database

    @contextmanager
    def _writing(self, step: int) -> Iterator[Connection]:
        path = self._at.path
        with files.explained(path):
            if self._on_disk:
                files.require_writable(path, path.parent)
        with self._transaction("BEGIN IMMEDIATE") as database:
            if database.execute(_ADVANCE, {"expected": self._at.serial, "to": step}).rowcount != 1:
                raise FileError(f"Another program has changed {path.name} since it opened.")
            yield database
        self._at.step = step
        self._at.serial += 1

    def append(
        self, step: Step, changes: Mapping[Key, Record | None], reported: Sequence[Event]
    ) -> None:
        """Add a step after the last one in force, discarding whatever was undone."""
        bodies = {key: None if r is None else _encoded(r) for key, r in changes.items()}
        told = [(tag_of(type(e)), e.minor, e.battle, _encoded(e)) for e in reported]
        self._append(step, bodies, told)

    def append_stored(
        self, step: Step, changes: Mapping[Key, Json | None], reported: Sequence[Json]
    ) -> None:
        encode = msgspec.json.encode
        told = [
            (e["_"], (kind_named(Event, e["_"]) or Event).minor, e.get("battle", ""), encode(e))
            for e in reported
        ]
        self._append(step, {key: encode(r) if r else None for key, r in changes.items()}, told)

    @property
    def steps(self) -> int:
        return self._at.step

    def _append(
        self, step: Step, changes: Bodies, reported: Sequence[tuple[str, bool, str, bytes]]
    ) -> None:
        number = self._at.step + 1
        rows, pointers = [], dict[Key, int | None]()
        for version, (key, body) in enumerate(changes.items(), self._at.last_version + 1):
            pointers[key] = version if body else None
            rows.append(
                {
                    "id": version,
                    "step": number,
                    "kind": key[0],
                    "record": key[1],
                    "body": body,
                    "checksum": checksum(key, body),
                    "previous": self._at.pointers.get(key),
                }
            )
        told = [
            {
                "step": number,
                "number": place,
                "kind": kind,
                "minor": minor,
                "battle": battle,
                "body": body,
            }
            for place, (kind, minor, battle, body) in enumerate(reported)
        ]
        heading = {
            "id": number,
            "label": step.label,
            "turn": step.turn,
            "at": int(time.time()),
            "reveals": step.reveals,
        }
        heading["checksum"] = step_checksum(row.values() for row in (heading, *told))
        with self._writing(number) as database:
            if self._at.step_at(number):
                database.execute(steps.delete().where(steps.c.id >= number))
                database.execute(versions.delete().where(versions.c.step >= number))
                database.execute(events.delete().where(events.c.step >= number))
            database.execute(_ADD_STEP, heading)
            for statement, values in ((_ADD_VERSION, rows), (_ADD_EVENT, told)):
                if values:
                    database.execute(statement, values)
            self._point(database, pointers)
        self._at.last_version += len(rows)
        self._at.repoint(pointers)

    def undo(self, mark: Mark | None) -> tuple[Bodies, list[str]]:
        """Take the last step back. Returns the restored records and the step's kinds of event."""
        return self._travel(self._at.step, self._at.step - 1, mark)

    def redo(self) -> tuple[Bodies, list[str]]:
        return self._travel(self._at.step + 1, self._at.step + 1, None)

    def _travel(self, over: int, to: int, mark: Mark | None) -> tuple[Bodies, list[str]]:
        with self._writing(to) as database:
            rows = database.execute(_MADE_BY if to == over else _REPLACED_BY, {"step": over})
            pointers, bodies = self._at.verified(rows.all())
            self._point(database, pointers)
            kinds = list(database.execute(_EVENT_KINDS, {"step": over}).scalars())
            if mark:
                database.execute(marks.insert(), mark._asdict())
        self._at.repoint(pointers)
        return bodies, kinds

    @staticmethod
    def _point(database: Connection, pointers: Mapping[Key, int | None]) -> None:
        kept = [{"kind": k, "record": r, "version": v} for (k, r), v in pointers.items() if v]
        gone = [{"of": k, "id": r} for (k, r), v in pointers.items() if not v]
        for statement, values in ((_POINT, kept), (_UNPOINT, gone)):
            if values:
                database.execute(statement, values)

    def add_mark(self, mark: Mark) -> None:
        with self._writing(self._at.step) as database:
            database.execute(marks.insert(), mark._asdict())

    def events(self, battle: str | None) -> list[StoredEvent]:
        """Every event of one battle, or with None the campaign's events that are not minor."""
        query = (
            select(events.c.step, steps.c.turn, events.c.kind, events.c.body)
            .join(steps, steps.c.id == events.c.step)
            .where(events.c.step <= self._at.step)
            .where(~events.c.minor if battle is None else events.c.battle == battle)
            .order_by(events.c.step, events.c.number)
        )
        with self._transaction("BEGIN") as database:
            return [StoredEvent(*row) for row in database.execute(query)]

    def marks(self) -> list[Mark]:
        query = select(marks.c.step, marks.c.turn, marks.c.text).order_by(marks.c.id)
        with self._transaction("BEGIN") as database:
            return [Mark(*row) for row in database.execute(query)]


def _encoded(value: msgspec.Struct) -> bytes:
    """As JSON. Building a record checks nothing, so prove that it can be read back."""
    body = msgspec.json.encode(value)
    msgspec.json.decode(body, type=type(value))
    return body
