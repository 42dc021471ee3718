"""Checks that a campaign file agrees with itself, through its whole history."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec
from sqlalchemy import Connection, select

from app.engine.events import Event
from app.engine.state import Key, Record, Value
from app.engine.store.journal import Journal, step_checksum
from app.engine.store.kinds import kind_named
from app.engine.store.snapshot import checksum
from app.engine.store.tables import current, events, head, marks, steps, versions


def storage_problems(journal: Journal) -> list[str]:
    with journal.in_memory() as database:
        verdicts = database.exec_driver_sql("PRAGMA integrity_check(10)").scalars().all()
        if verdicts != ["ok"]:
            lines = "\n".join(verdicts).splitlines()
            return [f"The database is damaged: {line}" for line in lines if "***" not in line]
        last = database.execute(select(head.c.step)).scalar_one()
        return [*_step_problems(database, last), *_version_problems(database, last)]


def _step_problems(database: Connection, last: int) -> Iterator[str]:
    told: defaultdict[int, list[Sequence[object]]] = defaultdict(list)
    for event in database.execute(select(events).order_by(events.c.step, events.c.number)):
        told[event.step].append(event)
        if fault := _unreadable(Event, event.kind, event.body):
            yield f"An event of step {event.step} cannot be read: {fault}."
    numbers = []
    for step in database.execute(select(steps).order_by(steps.c.id)):
        numbers.append(step.id)
        if step.checksum != step_checksum([step[:-1], *told.pop(step.id, ())]):
            yield f"Step {step.id} or its events have been altered."
    if told or numbers != list(range(1, len(numbers) + 1)) or not 1 <= last <= len(numbers):
        yield "Steps are missing from the history."
    for mark in database.execute(select(marks.c.step, marks.c.turn, marks.c.text)):
        if [type(cell) for cell in mark] != [int, int, str]:
            yield "A mark in the chronicle cannot be read."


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
        if isinstance(row.step, int) and row.step <= last:
            in_force[key] = latest[key]
    pointed = {(kind, record): v for kind, record, v in database.execute(select(current))}
    for key in sorted(in_force.keys() | pointed.keys(), key=str):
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
