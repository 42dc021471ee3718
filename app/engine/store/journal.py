"""The steps of one campaign file. Each change is one transaction."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, StaticPool, bindparam, create_engine, select

from app.engine.errors import FileError
from app.engine.events import Event
from app.engine.state import Key, Record, tag_of
from app.engine.store import files, tables
from app.engine.store.tables import current, events, head, marks, steps, versions

Bodies = dict[Key, bytes | None]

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
_STEP = select(steps.c.label, steps.c.turn, steps.c.reveals).where(steps.c.id == bindparam("step"))
_EVENT_KINDS = select(events.c.kind).where(events.c.step == bindparam("step"))
_older = versions.alias()
_MADE_BY = select(
    versions.c.kind, versions.c.record, versions.c.id, versions.c.body, versions.c.checksum
).where(versions.c.step == bindparam("step"))
_REPLACED_BY = (
    select(versions.c.kind, versions.c.record, _older.c.id, _older.c.body, _older.c.checksum)
    .outerjoin(_older, _older.c.id == versions.c.previous)
    .where(versions.c.step == bindparam("step"))
)


class Step(NamedTuple):
    label: str
    turn: int
    reveals: bool


class StoredEvent(NamedTuple):
    step: int
    turn: int
    kind: str
    body: bytes


class Mark(NamedTuple):
    step: int
    turn: int
    text: str


def checksum(key: Key, body: bytes | None) -> int:
    """SQLite notices a broken page, but not a changed byte inside a row."""
    return zlib.crc32(body or b"", zlib.crc32("/".join(key).encode()))


class Journal:
    def __init__(self, path: Path, *, new: bool = False) -> None:
        """Open a campaign file, or with `new` lay one out in an empty file that nobody uses yet."""
        self.path = path
        with files.explained(path):
            self.sqlite: sqlite3.Connection = files.connect(path)
        self._engine = create_engine("sqlite://", creator=lambda: self.sqlite, poolclass=StaticPool)
        try:
            with files.explained(path):
                self._database = self._engine.connect()
            if new:
                self._lay_out()
            with self.reading() as database:
                heads = database.execute(select(head)).all()
            if len(heads) != 1 or [type(cell) for cell in heads[0]] != [int, int]:
                raise files.Damaged(path, "its last step is not recorded")
        except BaseException:
            self.sqlite.close()
            raise
        self.step: int = heads[0].step
        self._serial: int = heads[0].serial
        self._pointers: dict[Key, int] = {}
        self._last_version = 0

    def _lay_out(self) -> None:
        # The file gets its name, and is flushed, only when it is whole.
        with files.explained(self.path):
            for pragma in (
                "synchronous = OFF",
                "journal_mode = MEMORY",
                f"application_id = {tables.APPLICATION_ID}",
                f"user_version = {tables.FORMAT}",
            ):
                self.sqlite.execute(f"PRAGMA {pragma}")
        with self._transaction("BEGIN") as database:
            tables.metadata.create_all(database)
            database.execute(head.insert().values(step=0, serial=0))

    def close(self) -> None:
        self._database.close()
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with files.explained(self.path), self._database.begin():
            self.sqlite.execute(begin)
            yield self._database

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as database:
            yield database

    @contextmanager
    def _writing(self, step: int) -> Iterator[Connection]:
        with files.explained(self.path):
            files.require_writable(self.path, self.path.parent)
        with self._transaction("BEGIN IMMEDIATE") as database:
            if database.execute(_ADVANCE, {"expected": self._serial, "to": step}).rowcount != 1:
                raise FileError(f"Another program has changed {self.path.name} since it opened.")
            yield database
        self.step = step
        self._serial += 1

    def records(self) -> Bodies:
        """The versions in force. Read these before writing."""
        query = select(
            current.c.kind,
            current.c.record,
            current.c.version,
            versions.c.body,
            versions.c.checksum,
        ).outerjoin(versions, versions.c.id == current.c.version)
        newest = select(versions.c.id).order_by(versions.c.id.desc()).limit(1)
        with self.reading() as database:
            pointers, bodies = self._verified(database.execute(query).all())
            self._last_version = database.execute(newest).scalar() or 0
        self._repoint(pointers)
        return bodies

    def _verified(self, rows: Sequence[Sequence[object]]) -> tuple[dict[Key, int | None], Bodies]:
        pointers: dict[Key, int | None] = {}
        bodies: Bodies = {}
        for kind, record, version, body, stored in rows:
            key = str(kind), str(record)
            if not isinstance(body, bytes | None) or (version and stored != checksum(key, body)):
                raise files.Damaged(self.path, f"the stored {kind} {record!r} has been altered")
            pointers[key] = version if body and isinstance(version, int) else None
            bodies[key] = body
        return pointers, bodies

    def append(
        self, step: Step, changes: Mapping[Key, Record | None], reported: Sequence[Event]
    ) -> None:
        """Add a step after the last one in force, discarding whatever was undone."""
        number = self.step + 1
        rows, pointers = [], dict[Key, int | None]()
        for version, (key, record) in enumerate(changes.items(), self._last_version + 1):
            body = None if record is None else _encoded(record)
            pointers[key] = version if body else None
            rows.append(
                {
                    "id": version,
                    "step": number,
                    "kind": key[0],
                    "record": key[1],
                    "body": body,
                    "checksum": checksum(key, body),
                    "previous": self._pointers.get(key),
                }
            )
        told = [
            {
                "step": number,
                "number": place,
                "kind": tag_of(type(event)),
                "minor": event.minor,
                "battle": event.battle,
                "body": _encoded(event),
            }
            for place, event in enumerate(reported)
        ]
        with self._writing(number) as database:
            if database.execute(_STEP, {"step": number}).first():
                database.execute(steps.delete().where(steps.c.id >= number))
                database.execute(versions.delete().where(versions.c.step >= number))
                database.execute(events.delete().where(events.c.step >= number))
            database.execute(_ADD_STEP, {"id": number, "at": int(time.time()), **step._asdict()})
            for statement, values in ((_ADD_VERSION, rows), (_ADD_EVENT, told)):
                if values:
                    database.execute(statement, values)
            self._point(database, pointers)
        self._last_version += len(rows)
        self._repoint(pointers)

    def undo(self, mark: Mark | None) -> tuple[Bodies, list[str]]:
        """Take the last step back. Returns the restored records and the step's kinds of event."""
        return self._travel(self.step, self.step - 1, mark)

    def redo(self) -> tuple[Bodies, list[str]]:
        return self._travel(self.step + 1, self.step + 1, None)

    def _travel(self, over: int, to: int, mark: Mark | None) -> tuple[Bodies, list[str]]:
        with self._writing(to) as database:
            rows = database.execute(_MADE_BY if to == over else _REPLACED_BY, {"step": over})
            pointers, bodies = self._verified(rows.all())
            self._point(database, pointers)
            kinds = list(database.execute(_EVENT_KINDS, {"step": over}).scalars())
            if mark:
                database.execute(marks.insert(), mark._asdict())
        self._repoint(pointers)
        return bodies, kinds

    @staticmethod
    def _point(database: Connection, pointers: Mapping[Key, int | None]) -> None:
        kept = [{"kind": k, "record": r, "version": v} for (k, r), v in pointers.items() if v]
        gone = [{"of": k, "id": r} for (k, r), v in pointers.items() if not v]
        for statement, values in ((_POINT, kept), (_UNPOINT, gone)):
            if values:
                database.execute(statement, values)

    def _repoint(self, pointers: Mapping[Key, int | None]) -> None:
        for key, version in pointers.items():
            if version:
                self._pointers[key] = version
            else:
                self._pointers.pop(key, None)

    def add_mark(self, mark: Mark) -> None:
        with self._writing(self.step) as database:
            database.execute(marks.insert(), mark._asdict())

    def step_at(self, number: int) -> Step | None:
        with self.reading() as database:
            row = database.execute(_STEP, {"step": number}).first()
        return Step(*row) if row else None

    def events(self, battle: str | None) -> list[StoredEvent]:
        """Every event of one battle, or with None the campaign's events that are not minor."""
        query = (
            select(events.c.step, steps.c.turn, events.c.kind, events.c.body)
            .join(steps, steps.c.id == events.c.step)
            .where(events.c.step <= self.step)
            .where(~events.c.minor if battle is None else events.c.battle == battle)
            .order_by(events.c.step, events.c.number)
        )
        with self.reading() as database:
            return [StoredEvent(*row) for row in database.execute(query)]

    def marks(self) -> list[Mark]:
        query = select(marks.c.step, marks.c.turn, marks.c.text).order_by(marks.c.id)
        with self.reading() as database:
            return [Mark(*row) for row in database.execute(query)]


def _encoded(value: msgspec.Struct) -> bytes:
    """As JSON. Building a record checks nothing, so prove that it can be read back."""
    body = msgspec.json.encode(value)
    msgspec.json.decode(body, type=type(value))
    return body
