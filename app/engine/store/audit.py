"""Checks that a campaign file agrees with itself, through its whole history."""

from collections.abc import Iterator

import msgspec
from sqlalchemy import Connection, select

from app.engine.events import Event
from app.engine.state import Key, Record, Value
from app.engine.store.journal import Journal
from app.engine.store.kinds import kind_named
from app.engine.store.snapshot import checksum
from app.engine.store.tables import current, events, head, steps, versions


def storage_problems(journal: Journal) -> list[str]:
    with journal.reading() as database:
        verdicts = database.exec_driver_sql("PRAGMA integrity_check(10)").scalars().all()
        if verdicts != ["ok"]:
            return [f"The database is damaged: {verdict}" for verdict in verdicts]
        last = database.execute(select(head.c.step)).scalar_one()
        return [*_step_problems(database, last), *_version_problems(database, last)]


def _step_problems(database: Connection, last: int) -> Iterator[str]:
    numbers = database.execute(select(steps.c.id).order_by(steps.c.id)).scalars().all()
    if list(numbers) != list(range(1, len(numbers) + 1)) or not 1 <= last <= len(numbers):
        yield "Steps are missing from the history."
    for step, kind, body in database.execute(select(events.c.step, events.c.kind, events.c.body)):
        if fault := _unreadable(Event, kind, body):
            yield f"An event of step {step} cannot be read: {fault}."


def _version_problems(database: Connection, last: int) -> Iterator[str]:
    latest: dict[Key, int | None] = {}
    in_force: dict[Key, int | None] = {}
    for row in database.execute(select(versions).order_by(versions.c.id)):
        key, name = (row.kind, row.record), f"The {row.kind} {row.record!r} of step {row.step}"
        if not isinstance(row.body, bytes | None) or row.checksum != checksum(key, row.body):
            yield f"{name} has been altered."
        elif row.body and (fault := _unreadable(Record, row.kind, row.body)):
            yield f"{name} cannot be read: {fault}."
        if row.previous != latest.get(key):
            yield f"{name} does not follow its earlier version."
        latest[key] = row.id if row.body else None
        if row.step <= last:
            in_force[key] = latest[key]
    pointed = {(kind, record): v for kind, record, v in database.execute(select(current))}
    for key in sorted(in_force.keys() | pointed.keys()):
        if in_force.get(key) != pointed.get(key):
            yield f"The {key[0]} {key[1]!r} in force is not the one that the history leads to."


def _unreadable(base: type[Value], tag: str, body: bytes) -> str:
    kind = kind_named(base, tag)
    if kind is None:
        return f"{tag!r} is of no known kind"
    try:
        msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
        return str(error)
    return ""
