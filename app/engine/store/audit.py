"""Checks that a campaign file agrees with itself, through its whole history."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

import msgspec

from app.engine.events import Event
from app.engine.state import Record, Value
from app.engine.store.kinds import kind_named
from app.engine.store.moves import (
    MoveKind,
    MoveRow,
    Pointers,
    Row,
    VersionRow,
    checksum,
    made_again,
    move_checksum,
    steps_over,
    taken_back,
)
from app.engine.store.snapshot import Snapshot

_KIND, _OVER, _LANES = map(MoveRow._fields.index, ("kind", "over", "lanes"))
_lanes_in = msgspec.json.Decoder(dict[str, int]).decode


def storage_problems(snapshot: Snapshot) -> list[str]:
    with snapshot.in_memory() as database:
        verdicts = [verdict for (verdict,) in database.execute("PRAGMA integrity_check(10)")]
        if verdicts != ["ok"]:
            lines = "\n".join(verdicts).splitlines()
            return [f"The database is damaged: {line}" for line in lines if "***" not in line]
        history = _Replay(database)
        return list(history.alterations()) or list(history.disagreements())


class _Replay:
    """It reads plain rows: naming the fields of each would double the time of a check."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._read = database.execute
        self._moves: list[Row] = self._read("SELECT * FROM moves ORDER BY id").fetchall()
        self._made: defaultdict[int, list[Row]] = defaultdict(list)

    def alterations(self) -> Iterator[str]:
        told: defaultdict[int, list[Row]] = defaultdict(list)
        event_fault, record_fault = cache(_fault_finder(Event)), _fault_finder(Record)
        for row in self._read("SELECT * FROM events"):
            step, _, kind, _, _, body = row
            told[step].append(row)
            if fault := event_fault(kind, body):
                yield f"An event of step {step} cannot be read: {fault}."
        for row in self._read("SELECT * FROM versions"):
            _, step, kind, record, body, summed, _, _ = row
            if not (body is None or type(body) is bytes) or summed != checksum(
                (kind, record), body
            ):
                yield f"{_name(row)} has been altered."
            elif body and (fault := record_fault(kind, body)):
                yield f"{_name(row)} cannot be read: {fault}."
            self._made[step].append(row)
        numbers, earlier = [move[0] for move in self._moves], 0
        strays = {*told, *self._made}.difference(numbers)
        if strays or not numbers or numbers != list(range(1, len(numbers) + 1)):
            yield "Steps are missing from the history."
            return
        for number, move in enumerate(self._moves, 1):
            try:
                sound = move[-1] == move_checksum(move, self._made[number], told[number], earlier)
            except TypeError:
                sound = False
            if not sound:
                yield f"Step {number} or its events have been altered."
            earlier = move[-1] if type(move[-1]) is int else 0

    def disagreements(self) -> Iterator[str]:
        """Between the tables that say what is in force, and where the moves lead."""
        pointers: Pointers = {}
        lanes: dict[str, tuple[int, int]] = {}
        undone: set[int] = set()
        for number, move in enumerate(self._moves, 1):
            for row in self._made[number]:
                version, _, kind, record, body, _, previous, _ = row
                if previous != pointers.get((kind, record)):
                    yield f"{_name(row)} does not follow its earlier version."
                pointers[kind, record] = version if body else None
            if move[_OVER] is None:
                for lane in _lanes_in(move[_LANES]):
                    lanes[lane] = number, number
                continue
            back = move[_KIND] == MoveKind.UNDO
            for step in steps_over(move[_OVER]):
                for lane, before in _lanes_in(self._moves[step - 1][_LANES]).items():
                    lanes[lane] = before if back else step, number
                made = map(VersionRow._make, self._made[step])
                pointers |= taken_back(made, pointers) if back else made_again(made)
                (undone.add if back else undone.discard)(step)
        read = self._read
        pointed = {(kind, record): v for kind, record, v in read("SELECT * FROM current")}
        astray = (key for key in {*pointers, *pointed} if pointers.get(key) != pointed.get(key))
        for kind, record in sorted(astray, key=str):
            yield f"The {kind} {record!r} in force is not the one that the history leads to."
        ends = {lane: (last, token) for lane, last, token in read("SELECT * FROM lanes")}
        if lanes != ends or undone != {step for (step,) in read("SELECT step FROM undone")}:
            yield "The steps in force are not those that the history leads to."


def _name(row: Row) -> str:
    version = VersionRow(*row)
    return f"The {version.kind} {version.record!r} of step {version.move}"


def _fault_finder(base: type[Value]) -> Callable[[str, bytes], str]:
    @cache
    def decoder(tag: str) -> Callable[[bytes], object] | None:
        kind = kind_named(base, tag)
        return msgspec.json.Decoder(kind).decode if kind else None

    def fault(tag: str, body: bytes) -> str:
        decode = decoder(tag)
        if decode is None:
            return f"{tag!r} is of no known kind"
        try:
            decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
            return str(error)
        return ""

    return fault
