"""The events of the steps in force. Each is read from the file once."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import msgspec

from app.engine.events import Event, Marked
from app.engine.store import files
from app.engine.store.kinds import kind_named
from app.engine.store.moves import MoveKind, steps_over
from app.engine.store.snapshot import Snapshot

_EVENTS = """
    SELECT events.move, moves.turn, events.kind, events.body
    FROM events {} JOIN moves ON moves.id = events.move
    WHERE events.move > :after AND events.move <= :last AND {} ORDER BY events.move, events.number
"""
_OF_CHRONICLE = _EVENTS.format("INDEXED BY of_chronicle", "NOT minor")
_OF_BATTLE = _EVENTS.format("INDEXED BY of_battle", "battle = :battle")
_OF_STEP = _EVENTS.format("", "TRUE")
_TRAVELS = 'SELECT id, kind, "over" FROM moves WHERE id > ? AND id <= ? AND "over" IS NOT NULL'


class RollTakenBack(Marked, frozen=True, kw_only=True, tag="roll-taken-back"):
    """The chronicle tells a run of these in one line."""

    times: int = 1


@dataclass(frozen=True)
class Entry:
    """An event with its place in the campaign."""

    step: int
    turn: int
    event: Event


def _place(entry: Entry) -> tuple[int, int]:
    return entry.turn, entry.step


@dataclass
class _Telling:
    """The chronicle, or one battle."""

    read_to: int = 0
    stored: list[Entry] = field(default_factory=list)
    shown: list[Entry] = field(default_factory=list)
    runs: dict[object, int] = field(default_factory=dict)
    """Where each audience's latest run of rolls taken back is shown."""

    def show(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            event = entry.event
            if isinstance(event, RollTakenBack):
                run = self.runs.setdefault((entry.turn, event.audience), len(self.shown))
                if run < len(self.shown):
                    self.shown[run] = _once_more(self.shown[run])
                    continue
            elif event.audience is None:
                # If a secret ended a run, the public would learn that there had been one.
                self.runs.clear()
            self.shown.append(entry)


def _once_more(entry: Entry) -> Entry:
    times = getattr(entry.event, "times", 1) + 1
    text = f"Rolls were taken back {times} times, after they had been seen."
    return replace(entry, event=entry.event.but(text=text, times=times))


class History:
    def __init__(self, snapshot: Snapshot) -> None:
        self._at = snapshot
        self._tellings: dict[str | None, _Telling] = {}
        self._undone: set[int] = set()
        self._read_to = self._last_travel = 0

    def entries(self, battle: str | None, since_turn: int) -> list[Entry]:
        telling = self._tellings.setdefault(battle, _Telling())
        if telling.read_to < (last := self._at.head.move):
            self._follow_undo()
            query = _OF_CHRONICLE if battle is None else _OF_BATTLE
            new = self._read(query, after=telling.read_to, last=last, battle=battle)
            places = [_place(entry) for entry in (*telling.stored[-1:], *new)]
            telling.stored += new
            if self._last_travel > telling.read_to or places != sorted(places):
                telling.stored.sort(key=_place)
                new, telling.shown, telling.runs = telling.stored, [], {}
            telling.show(entry for entry in new if entry.step not in self._undone)
            telling.read_to = last
        return telling.shown[bisect_left(telling.shown, since_turn, key=lambda e: e.turn) :]

    def of_step(self, number: int) -> list[Event]:
        return [entry.event for entry in self._read(_OF_STEP, after=number - 1, last=number)]

    def _follow_undo(self) -> None:
        with self._at.reading() as database:
            travels = database.execute(_TRAVELS, (self._read_to, self._at.head.move)).fetchall()
        for number, kind, over in travels:
            self._last_travel = number
            if kind == MoveKind.UNDO:
                self._undone.update(steps_over(over))
            else:
                self._undone.difference_update(steps_over(over))
        self._read_to = self._at.head.move

    def _read(self, query: str, **values: object) -> list[Entry]:
        with self._at.reading() as database:
            rows = database.execute(query, values).fetchall()
        entries = []
        for step, turn, tag, body in rows:
            try:
                event = msgspec.json.decode(body, type=kind_named(Event, tag) or Event)
            except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
                raise files.Damaged(self._at.path, f"step {step} cannot be read") from error
            entries.append(Entry(step, turn, event))
        return entries
