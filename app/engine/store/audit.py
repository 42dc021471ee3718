"""Checks that a campaign file agrees with itself, through its whole history."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from app.engine.events import Event
from app.engine.state import Record, Value
from app.engine.store.kinds import kind_named
from app.engine.store.moves import (
    EventRow,
    MoveKind,
    MoveRow,
    Pointers,
    VersionRow,
    checksum,
    lane_name,
    made_again,
    stamp_of,
    steps_over,
    taken_back,
)
from app.engine.store.snapshot import Snapshot


def storage_problems(snapshot: Snapshot) -> list[str]:
    with snapshot.in_memory() as database:
        verdicts = [verdict for (verdict,) in database.execute("PRAGMA integrity_check(10)")]
        if verdicts != ["ok"]:
            lines = "\n".join(verdicts).splitlines()
            return [f"The database is damaged: {line}" for line in lines if "***" not in line]
        history = _Replay(database)
        return list(history.alterations()) or list(history.disagreements())


class _Replay:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._moves = {row[0]: MoveRow(*row) for row in database.execute("SELECT * FROM moves")}
        self._made: defaultdict[int, list[VersionRow]] = defaultdict(list)

    def alterations(self) -> Iterator[str]:
        told: defaultdict[int, list[EventRow]] = defaultdict(list)
        for event in map(EventRow._make, self._database.execute("SELECT * FROM events")):
            told[event.move].append(event)
            if fault := _unreadable(Event, event.kind, event.body):
                yield f"An event of step {event.move} cannot be read: {fault}."
        for row in map(VersionRow._make, self._database.execute("SELECT * FROM versions")):
            if not isinstance(row.body, bytes | None) or row.checksum != checksum(
                (str(row.kind), str(row.record)), row.body
            ):
                yield f"{_name(row)} has been altered."
            elif row.body and (fault := _unreadable(Record, row.kind, row.body)):
                yield f"{_name(row)} cannot be read: {fault}."
            self._made[row.move].append(row)
        numbers, earlier = list(self._moves), 0
        strays = (told.keys() | self._made.keys()) - self._moves.keys()
        if strays or not numbers or numbers != list(range(1, len(numbers) + 1)):
            yield "Steps are missing from the history."
            return
        for move in self._moves.values():
            if move.stamp != stamp_of(move, self._made[move.id], told[move.id], earlier):
                yield f"Step {move.id} or its events have been altered."
            earlier = move.stamp if isinstance(move.stamp, int) else 0

    def disagreements(self) -> Iterator[str]:
        """Between the tables that say what is in force, and where the moves lead."""
        pointers: Pointers = {}
        lanes: dict[str, tuple[int, int]] = {}
        undone: set[int] = set()
        for move in self._moves.values():
            for row in self._made[move.id]:
                if row.previous != pointers.get(row.key):
                    yield f"{_name(row)} does not follow its earlier version."
                pointers[row.key] = row.pointer
            for step in (self._moves[number] for number in steps_over(move.over) or [move.id]):
                back = move.kind == MoveKind.UNDO
                for lane, before in step.follows.items():
                    lanes[lane_name(lane)] = before if back else step.id, move.id
                if back:
                    pointers |= taken_back(self._made[step.id], pointers)
                    undone.add(step.id)
                elif move.kind == MoveKind.REDO:
                    pointers |= made_again(self._made[step.id])
                    undone.discard(step.id)
        read = self._database.execute
        pointed = {(kind, record): v for kind, record, v in read("SELECT * FROM current")}
        for key in sorted(pointers.keys() | pointed.keys(), key=str):
            if pointers.get(key) != pointed.get(key):
                yield f"The {key[0]} {key[1]!r} in force is not the one that the history leads to."
        ends = {lane: (last, token) for lane, last, token in read("SELECT * FROM lanes")}
        if lanes != ends or undone != {step for (step,) in read("SELECT step FROM undone")}:
            yield "The steps in force are not those that the history leads to."


def _name(version: VersionRow) -> str:
    return f"The {version.kind} {version.record!r} of step {version.move}"


def _unreadable(base: type[Value], tag: str, body: bytes) -> str:
    kind = kind_named(base, tag)
    if kind is None:
        return f"{tag!r} is of no known kind"
    try:
        msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
        return str(error)
    return ""
