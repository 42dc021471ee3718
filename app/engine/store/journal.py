"""Writes a campaign's moves. Each is one transaction, and none is ever deleted."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import msgspec

from app.engine.lanes import Lane
from app.engine.state import Key
from app.engine.store import files
from app.engine.store.moves import (
    Bodies,
    EventRow,
    Head,
    MoveKind,
    MoveRow,
    Pointers,
    Step,
    StoredEvent,
    VersionRow,
    checksum,
    lane_name,
    made_again,
    move_checksum,
    taken_back,
)
from app.engine.store.snapshot import LaneEnd, Snapshot
from app.engine.store.timeline import Timeline, Undone


def _adding(table: str, columns: int) -> str:
    return f"INSERT INTO {table} VALUES ({', '.join('?' * columns)})"


_ADD_MOVE = _adding("moves", len(MoveRow._fields))
_ADD_VERSION = _adding("versions", len(VersionRow._fields))
_ADD_EVENT = _adding("events", len(EventRow._fields))
_ADD_UNDONE = "INSERT INTO undone (step, move) VALUES (?, ?)"
_POINT = "INSERT OR REPLACE INTO current (kind, record, version) VALUES (?, ?, ?)"
_UNPOINT = "DELETE FROM current WHERE kind = ? AND record = ?"
_END_LANE = "INSERT OR REPLACE INTO lanes (lane, last, token) VALUES (?, ?, ?)"
_REDONE = "DELETE FROM undone WHERE step = ?"
_END_REDO = "UPDATE undone SET move = NULL WHERE step = ?"

Statement = tuple[str, Sequence[Sequence[object]]]


class Written(NamedTuple):
    """A move, as it can be written again to any copy that stands where the file stood."""

    after: Head
    move: MoveRow
    told: Sequence[StoredEvent]
    statements: list[Statement]


class Journal:
    def __init__(self, snapshot: Snapshot, timeline: Timeline | None = None) -> None:
        self._at = snapshot
        self.timeline = timeline or Timeline(snapshot)
        self.written: list[Written] | None = []
        """This process's moves, from which a ruined file is made whole. A new file needs none."""

    def lay_out(self, campaign_id: str) -> None:
        """Make a campaign of an empty file. It is flushed when it is whole and gets its name."""
        from app.engine.store.tables import layout

        with files.explained(self._at.path):
            for pragma in (
                "synchronous = OFF",
                "journal_mode = MEMORY",
                f"application_id = {files.APPLICATION_ID}",
                f"user_version = {files.FORMAT}",
            ):
                self._at.sqlite.execute(f"PRAGMA {pragma}")
            for statement in layout():
                self._at.sqlite.execute(statement)
            self._at.sqlite.execute("INSERT INTO campaign VALUES (?, '')", (campaign_id,))
        self._at.head = Head(campaign_id, 0, 0)
        self.written = None

    def append(
        self,
        step: Step,
        changes: Bodies,
        reported: Sequence[StoredEvent],
        *,
        lasting: Collection[Key] = (),
        at: int | None = None,
    ) -> None:
        """Add a step or, if it is in no lane, a move that undo passes by."""
        number, pointers = self._at.head.move + 1, self._at.pointers
        made = [
            VersionRow(
                id_, number, *key, body, checksum(key, body), pointers.get(key), key in lasting
            )
            for id_, (key, body) in enumerate(changes.items(), self._at.last_version + 1)
        ]
        ended = self.timeline.ended_by(step.lanes, changes.keys())
        self._write(
            self._row(MoveKind.STEP if step.lanes else MoveKind.LASTING, step, at=at)._replace(
                last_version=self._at.last_version + len(made),
                steps=self._at.steps + bool(step.lanes),
            ),
            {version.key: version.pointer for version in made},
            dict.fromkeys(step.lanes, number),
            (_END_REDO, [(each,) for each in ended]),
            made,
            reported,
        )
        for each in ended:
            del self.timeline.redoable[each]

    def undo(
        self,
        steps: Sequence[Step],
        turn: int,
        marks: Sequence[StoredEvent] = (),
        at: int | None = None,
    ) -> Bodies:
        """Take steps back, newest first. Returns the restored records."""
        timeline, redoable = self.timeline, self.timeline.redoable
        made = (version for step in steps for version in timeline.versions(step.number))
        pointers = taken_back(made, self._at.pointers)
        ends = {
            lane: last
            for step in steps
            for lane, last in timeline.move(step.number).follows.items()
        }
        move = self._travel(MoveKind.UNDO, steps, turn, at)
        bodies = self._bodies(pointers)
        statement = _ADD_UNDONE, [(step.number, move.id) for step in steps]
        self._write(move, pointers, ends, statement, reported=marks)
        redoable.update((step.number, Undone(step, move.id)) for step in steps)
        return bodies

    def redo(self, step: Step, turn: int) -> Bodies:
        pointers = made_again(self.timeline.versions(step.number))
        bodies = self._bodies(pointers)
        move = self._travel(MoveKind.REDO, [step], turn, None)
        ends = dict.fromkeys(step.lanes, step.number)
        self._write(move, pointers, ends, (_REDONE, [(step.number,)]))
        del self.timeline.redoable[step.number]
        return bodies

    def _bodies(self, pointers: Pointers) -> Bodies:
        query = "SELECT body, checksum FROM versions WHERE id = ?"
        with self._at.reading() as database:
            return self._at.verified(
                (*key, version, *(database.execute(query, (version,)).fetchone() or (None, None)))
                for key, version in pointers.items()
            )

    def _travel(self, kind: MoveKind, over: Sequence[Step], turn: int, at: int | None) -> MoveRow:
        return self._row(kind, Step("", turn, frozenset()), at)._replace(
            over=msgspec.json.encode([step.number for step in over]).decode(),
            steps=self._at.steps + (len(over) if kind is MoveKind.REDO else -len(over)),
        )

    def _row(self, kind: MoveKind, step: Step, at: int | None) -> MoveRow:
        ends = self._at.lanes
        follows = {lane_name(lane): ends.get(lane, LaneEnd()).last for lane in sorted(step.lanes)}
        return MoveRow(
            id=self._at.head.move + 1,
            kind=kind.value,
            over=None,
            label=step.label,
            turn=step.turn,
            at=int(time.time()) if at is None else at,
            maker=step.by,
            lanes=msgspec.json.encode(follows).decode(),
            reveals=step.reveals,
            dice=step.dice,
            secret=step.secret,
            first_version=self._at.last_version + 1,
            last_version=self._at.last_version,
            steps=self._at.steps,
        )

    def _write(
        self,
        move: MoveRow,
        pointers: Pointers,
        ends: Mapping[Lane, int],
        on_undone: Statement,
        made: Sequence[VersionRow] = (),
        reported: Sequence[StoredEvent] = (),
    ) -> None:
        at = self._at
        rows = [EventRow(move.id, place, *event) for place, event in enumerate(reported)]
        move = move._replace(stamp=move_checksum(move, made, rows, at.head.stamp))
        statements: list[Statement] = [
            (_ADD_MOVE, [move]),
            (_ADD_VERSION, made),
            (_ADD_EVENT, rows),
            (_POINT, [(*key, version) for key, version in pointers.items() if version]),
            (_UNPOINT, [key for key, version in pointers.items() if not version]),
            (_END_LANE, [(lane_name(lane), last, move.id) for lane, last in ends.items()]),
            on_undone,
        ]
        statements = [statement for statement in statements if statement[1]]
        at.write(statements)
        if self.written is not None:
            self.timeline.remember(move, made)
            self.written.append(Written(at.head, move, reported, statements))
        at.head = Head(at.head.campaign, move.id, move.stamp)
        at.steps, at.last_version = move.steps, move.last_version
        at.lanes.update((lane, LaneEnd(last, move.id)) for lane, last in ends.items())
        at.repoint(pointers)
