"""What a campaign's history is made of. A move is one transaction, and most moves are steps."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec

from app.engine.events import Event
from app.engine.lanes import Lane, LaneKind
from app.engine.state import Key, tag_of

Row = tuple[Any, ...]
Bodies = dict[Key, bytes | None]
Pointers = dict[Key, int | None]
"""The version of each record that is in force."""


class MoveKind(StrEnum):
    STEP = "step"
    UNDO = "undo"
    REDO = "redo"
    LASTING = "lasting"
    """A mark, or a change to lasting records alone."""


class Step(NamedTuple):
    """An action that undo can take back."""

    label: str
    turn: int
    lanes: frozenset[Lane]
    by: str = ""
    reveals: bool = False
    dice: bool = False
    """It showed a roll."""
    secret: bool = False
    """Something that it reported is not for everyone."""
    number: int = 0
    """Its move's, once it is saved. Later steps have higher numbers, with gaps."""


class Head(NamedTuple):
    """Where a file stands. Files with equal heads hold the same history."""

    campaign: str
    move: int
    stamp: int


class MoveRow(NamedTuple):
    id: int
    kind: str
    over: str | None
    label: str
    turn: int
    at: int
    maker: str
    lanes: str
    reveals: bool
    dice: bool
    secret: bool
    first_version: int
    last_version: int
    steps: int
    stamp: int = 0

    @property
    def follows(self) -> dict[Lane, int]:
        """Each of its lanes, with that lane's last step before it."""
        stored = msgspec.json.decode(self.lanes, type=dict[str, int])
        return {lane_named(name): step for name, step in stored.items()}

    @property
    def step(self) -> Step:
        facts = bool(self.reveals), bool(self.dice), bool(self.secret)
        return Step(self.label, self.turn, frozenset(self.follows), self.maker, *facts, self.id)


class VersionRow(NamedTuple):
    id: int
    move: int
    kind: str
    record: str
    body: bytes | None
    checksum: int
    previous: int | None
    lasting: bool

    @property
    def key(self) -> Key:
        return self.kind, self.record

    @property
    def pointer(self) -> int | None:
        return self.id if self.body else None


class EventRow(NamedTuple):
    move: int
    number: int
    kind: str
    minor: bool
    battle: str
    body: bytes


class StoredEvent(NamedTuple):
    """An event, ready to be stored."""

    kind: str
    minor: bool
    battle: str
    body: bytes


def encoded(value: msgspec.Struct) -> bytes:
    """As JSON. Building a record checks nothing, so prove that it can be read back."""
    body = msgspec.json.encode(value)
    msgspec.json.decode(body, type=type(value))
    return body


def stored_events(reported: Sequence[Event]) -> list[StoredEvent]:
    return [StoredEvent(tag_of(type(e)), e.minor, e.battle, encoded(e)) for e in reported]


def lane_name(lane: Lane) -> str:
    return f"{lane.kind}/{lane.id}"


def lane_named(name: str) -> Lane:
    kind, _, id_ = name.partition("/")
    return Lane(LaneKind(kind), id_)


def steps_over(stored: str | None) -> list[int]:
    return msgspec.json.decode(stored or "[]", type=list[int])


def taken_back(versions: Iterable[VersionRow], pointers: Mapping[Key, int | None]) -> Pointers:
    """What undoing these versions, newest first, puts in force. Lasting ones stay."""
    back: Pointers = {}
    for version in versions:
        key = version.key
        if not version.lasting and back.get(key, pointers.get(key)) == version.pointer:
            back[key] = version.previous
    return back


def made_again(versions: Iterable[VersionRow]) -> Pointers:
    return {version.key: version.pointer for version in versions if not version.lasting}


def checksum(key: Key, body: bytes | None) -> int:
    """SQLite notices a broken page, but not a changed byte inside a row."""
    return zlib.crc32(body or b"", zlib.crc32(f"{key[0]}/{key[1]}".encode()))


def move_checksum(move: Row, versions: Iterable[Row], events: Iterable[Row], earlier: int) -> int:
    """It takes plain rows too. A plus spells True as SQLite stores it."""
    id_, kind, over, label, turn, at, maker, lanes, shows, dice, secret, first, last, steps, _ = (
        move
    )
    words = (
        f"{id_}/{kind}/{over}/{label}/{turn}/{at}/{maker}/{lanes}/"
        f"{+shows}/{+dice}/{+secret}/{first}/{last}/{steps}/"
    )
    for _, _, _, _, _, summed, _, lasting in versions:
        words += f"{summed}/{+lasting}/"
    total = zlib.crc32(words.encode(), earlier)
    for step, number, kind, minor, battle, body in events:
        total = zlib.crc32(f"{step}/{number}/{kind}/{+minor}/{battle}/".encode() + body, total)
    return total
