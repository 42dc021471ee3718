"""Which step undo or redo would take in a lane, and what stands in its way."""

from collections.abc import Callable, Collection, Sequence, Set
from functools import cached_property, lru_cache
from typing import NamedTuple

from app.engine.lanes import EVERY_LANE, Lane, overlap
from app.engine.state import Key
from app.engine.store import files
from app.engine.store.moves import MoveKind, MoveRow, Step, VersionRow
from app.engine.store.snapshot import LaneEnd, Snapshot

FOUNDING = 1
"""The first step, which is never undone."""

_KEPT = 256
_KEPT_LINKS = 4096
_STANDS = "NOT EXISTS (SELECT 1 FROM undone WHERE step = {})"
_STEPS_AFTER = f"""
    SELECT * FROM moves WHERE id > ? AND id <= ? AND kind = '{MoveKind.STEP}'
    AND {_STANDS.format("moves.id")} ORDER BY id DESC LIMIT ?
"""
_CHANGED_BY = "SELECT move FROM versions WHERE id = ? AND NOT lasting"
_DELETED_BY = f"""
    SELECT max(move) FROM versions WHERE kind = ? AND record = ? AND body IS NULL AND NOT lasting
    AND {_STANDS.format("versions.move")}
"""
_REDOABLE = """
    SELECT moves.*, undone.move FROM undone JOIN moves ON moves.id = undone.step
    WHERE undone.move > 0 ORDER BY undone.move, undone.step DESC
"""


Hidden = Callable[[Step], bool]
"""Whether to look past a step, as if it had not been made."""


class Undone(NamedTuple):
    step: Step
    move: int
    """The undo that took it back."""


class Timeline:
    def __init__(self, snapshot: Snapshot) -> None:
        self._at = snapshot
        self._written: dict[int, tuple[MoveRow, Sequence[VersionRow]]] = {}
        self.move = lru_cache(maxsize=_KEPT)(self._move)
        self._numbered = lru_cache(maxsize=_KEPT)(lambda number: self._step(self.move(number)))
        self._linked = lru_cache(maxsize=_KEPT_LINKS)(self._with_follows)
        self._records = lru_cache(maxsize=_KEPT)(self._records_of)

    def remember(self, move: MoveRow, made: Sequence[VersionRow]) -> None:
        """A step just written is the one that undo will ask for, so it need not be read back."""
        self._written[move.id] = move, made
        if len(self._written) > _KEPT:
            del self._written[next(iter(self._written))]

    def _move(self, number: int) -> MoveRow:
        if number in self._written:
            return self._written[number][0]
        with self._at.reading() as database:
            rows = database.execute("SELECT * FROM moves WHERE id = ?", (number,)).fetchall()
        if not rows:
            raise files.Damaged(self._at.path, f"step {number} is missing")
        return MoveRow(*rows[0])

    def versions(self, number: int) -> Sequence[VersionRow]:
        if number in self._written:
            return self._written[number][1]
        move = self.move(number)
        query = "SELECT * FROM versions WHERE id BETWEEN ? AND ?"
        with self._at.reading() as database:
            rows = database.execute(query, (move.first_version, move.last_version)).fetchall()
        if len(rows) != move.last_version - move.first_version + 1:
            raise files.Damaged(self._at.path, f"part of step {number} is missing")
        return [VersionRow(*row) for row in rows]

    def _records_of(self, number: int) -> frozenset[Key]:
        return frozenset(version.key for version in self.versions(number) if not version.lasting)

    @cached_property
    def redoable(self) -> dict[int, Undone]:
        """By number, in the order in which they were undone."""
        with self._at.reading() as database:
            rows = database.execute(_REDOABLE).fetchall()
        return {row[0]: Undone(self._step(MoveRow(*row[:-1])), row[-1]) for row in rows}

    def _step(self, move: MoveRow) -> Step:
        try:
            return move.step
        except (ValueError, TypeError) as error:
            raise files.Damaged(self._at.path, f"step {move.id} cannot be read") from error

    def _ends(self, lanes: Collection[Lane]) -> list[LaneEnd]:
        """Of every lane that overlaps these."""
        if EVERY_LANE in lanes:
            return [LaneEnd(), *self._at.lanes.values()]
        return [self._at.lanes.get(lane, LaneEnd()) for lane in (*lanes, EVERY_LANE)]

    def token(self, lane: Lane) -> int:
        return max(end.token for end in self._ends([lane]))

    def _last(self, lanes: Collection[Lane]) -> int:
        return max(end.last for end in self._ends(lanes))

    def _with_follows(self, number: int) -> tuple[Step, dict[Lane, int]]:
        return self._numbered(number), self.move(number).follows

    def _last_shown(self, lane: Lane, hidden: Hidden, after: int = FOUNDING) -> int:
        number = self._at.lanes.get(lane, LaneEnd()).last
        while number > after and hidden(self._linked(number)[0]):
            number = self._linked(number)[1][lane]
        return max(number, after)

    def last_step(self, lane: Lane, hidden: Hidden | None = None) -> Step | None:
        number = self._last([lane])
        if hidden and number > FOUNDING and hidden(self._numbered(number)):
            number = self._last_shown(EVERY_LANE, hidden)
            for each in self._at.lanes if lane == EVERY_LANE else (lane,):
                number = self._last_shown(each, hidden, number)
        return self._numbered(number) if number > FOUNDING else None

    def next_step(self, lane: Lane, hidden: Hidden | None = None) -> Step | None:
        lanes = frozenset([lane])
        for step, undo in reversed(self.redoable.values()):
            if hidden and hidden(step):
                continue
            if lane == EVERY_LANE:
                return step if undo > self._last([lane]) else None
            if overlap(step.lanes, lanes):
                return step
        return None

    def in_the_way(self, step: Step) -> Step | None:
        if step.number in self.redoable:
            return self._before_redo(step)
        later = [self._last(step.lanes)]
        made, pointers = self.versions(step.number), self._at.pointers
        # Only a record that has moved on, or is deleted, needs the file to say by which step.
        if keys := [v.key for v in made if not v.lasting and pointers.get(v.key) != v.id]:
            with self._at.reading() as database:
                for key in keys:
                    version = pointers.get(key)
                    query = (_CHANGED_BY, (version,)) if version else (_DELETED_BY, key)
                    later += [number or 0 for (number,) in database.execute(*query)]
        return self._numbered(max(later)) if max(later) > step.number else None

    def _before_redo(self, step: Step) -> Step | None:
        for other, _ in reversed(self.redoable.values()):
            if other.number == step.number:
                break
            if other.number < step.number and self._meets(
                other, step.lanes, self._records(step.number)
            ):
                return other
        return None

    def _meets(self, step: Step, lanes: frozenset[Lane], records: Set[Key]) -> bool:
        return overlap(step.lanes, lanes) or not records.isdisjoint(self._records(step.number))

    def ended_by(self, lanes: frozenset[Lane], records: Set[Key]) -> list[int]:
        """The undone steps that a new one shuts out, and those that were built on them."""
        ended = []
        for number in sorted(self.redoable):
            step = self.redoable[number].step
            if self._meets(step, lanes, records):
                ended.append(number)
                lanes |= step.lanes
                if EVERY_LANE not in lanes:
                    records = records | self._records(number)
        return ended

    def steps_after(self, number: int, most: int = -1) -> list[Step]:
        """Those in force, newest first."""
        span = max(number, FOUNDING), self._at.head.move
        with self._at.reading() as database:
            rows = database.execute(_STEPS_AFTER, (*span, most)).fetchall()
        return [self._step(MoveRow(*row)) for row in rows]
