"""A typed look-up of records. It knows no game.

A state never changes: `State.changed` makes a new one that shares every untouched table.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import msgspec

from app.engine.errors import FileError, Refusal
from app.engine.lanes import CAMPAIGN_LANE, Lane, battle_lane, warband_lane

NOBODY = ""
"""In place of a warband's or a model's id, such as the holder of an empty street."""


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, cache_hash=True):
    """Frozen, checked data. Subclasses repeat `frozen=True, kw_only=True`."""

    def but(self, **fields: object) -> Self:
        """A copy with some fields changed."""
        return msgspec.structs.replace(self, **fields)


@cache
def tag_of(kind: type[msgspec.Struct]) -> str:
    """The name under which a kind of record or event is stored."""
    tag = kind.__struct_config__.tag
    if not isinstance(tag, str):
        raise TypeError(f"{kind.__name__} needs an explicit tag")
    return tag


class Record(Value, frozen=True, kw_only=True, tag_field="_"):
    """One stored fact. Each kind names its own `tag`, which is part of the file format."""

    id: str

    lasting: ClassVar[bool] = False
    """Undo never takes it back, and it puts a step in no lane: a password, or a used id."""

    @property
    def lane(self) -> Lane | None:
        """Its `warband`'s, if it names one, or else the campaign's. None follows its step."""
        warband = getattr(self, "warband", NOBODY)
        return warband_lane(warband) if warband else CAMPAIGN_LANE


class UnderWarbandId(Record, frozen=True, kw_only=True):
    """A kind of which each warband has at most one, under the warband's id."""

    @property
    def lane(self) -> Lane:
        return warband_lane(self.id)


class UnderBattleId(Record, frozen=True, kw_only=True):
    """A kind of which each battle has at most one, under the battle's id."""

    @property
    def lane(self) -> Lane:
        return battle_lane(self.id)


class Single(Record, frozen=True, kw_only=True):
    """A kind of which a campaign has at most one. Give every field a default."""

    id: str = ""


T = TypeVar("T")
R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Single)

Key = tuple[str, str]
"""A record's tag and id."""

Changes = Mapping[Key, Record | bytes | None]
"""New versions of records: decoded, still encoded, or None for a deletion."""


def key_of(record: Record) -> Key:
    return tag_of(type(record)), record.id


def in_order(id_: str) -> tuple[int, str]:
    """A sort key that puts id 9 before id 10."""
    return len(id_), id_


_LONG = 32
"""Rows for each one that changes."""


class _Table(Generic[R]):
    """The records of one kind. Each is decoded when first read, so opening a file is cheap."""

    def __init__(self, rows: dict[str, R | bytes]) -> None:
        self.rows = rows
        self._indexes: dict[str, dict[object, tuple[R, ...]]] = {}
        self._all: tuple[R, ...] | None = None

    @cached_property
    def ids(self) -> list[str]:
        return sorted(self.rows, key=in_order)

    def decoded(self, kind: type[R], id_: str) -> R:
        row = self.rows[id_]
        if isinstance(row, bytes):
            try:
                row = self.rows[id_] = msgspec.json.decode(row, type=kind)
            except msgspec.DecodeError as error:
                raise FileError(f"The stored {tag_of(kind)} {id_!r} is damaged: {error}") from error
        return row

    def all(self, kind: type[R]) -> tuple[R, ...]:
        if self._all is None:
            for id_ in [id_ for id_ in self.ids if isinstance(self.rows[id_], bytes)]:
                self.decoded(kind, id_)
            self._all = cast("tuple[R, ...]", tuple(map(self.rows.__getitem__, self.ids)))
        return self._all

    def index(self, kind: type[R], field: str) -> dict[object, tuple[R, ...]]:
        if field not in self._indexes:
            groups: dict[object, list[R]] = {}
            for record in self.all(kind):
                groups.setdefault(getattr(record, field), []).append(record)
            self._indexes[field] = {value: tuple(group) for value, group in groups.items()}
        return self._indexes[field]

    def changed(self, versions: Mapping[str, R | bytes | None]) -> "_Table[R]":
        """A long table hands its indexes on, or each purchase would sort the whole ledger."""
        if not self.rows:
            return _Table({id_: row for id_, row in versions.items() if row is not None})
        table, indexes = _Table(self.rows.copy()), self._indexes
        if len(self.rows) >= _LONG * len(versions) and bytes not in map(type, versions.values()):
            table._indexes = {field: groups.copy() for field, groups in list(indexes.items())}
        for id_, version in versions.items():
            old = table.rows.get(id_)
            if version is None:
                table.rows.pop(id_, None)
            else:
                table.rows[id_] = version
            for field, groups in table._indexes.items():
                if isinstance(old, Record):
                    group = groups[value := getattr(old, field)]
                    groups[value] = tuple(each for each in group if each.id != id_)
                if isinstance(version, Record):
                    group = groups.get(value := getattr(version, field), ())
                    at = bisect(group, in_order(id_), key=lambda each: in_order(each.id))
                    groups[value] = (*group[:at], version, *group[at:])
        return table


_EMPTY = _Table[Any]({})


class State:
    """Everything that is true of a campaign at one step."""

    def __init__(self, tables: Mapping[str, _Table[Any]] | None = None) -> None:
        self._tables = dict(tables or {})
        self._worked_out: dict[Hashable, Any] = {}

    def once(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(self, *args)`, worked out the first time that this state is asked."""
        if (key := (work, args)) not in self._worked_out:
            self._worked_out[key] = work(self, *args)
        found: T = self._worked_out[key]
        return found

    def find(self, kind: type[R], id_: str) -> R | None:
        table = self._tables.get(tag_of(kind))
        if table is None:
            return None
        row: R | bytes | None = table.rows.get(id_)
        return table.decoded(kind, id_) if isinstance(row, bytes) else row

    def get(self, kind: type[R], id_: str) -> R:
        record = self.find(kind, id_)
        if record is None:
            raise Refusal(f"This campaign has no {tag_of(kind).replace('-', ' ')} {id_!r}.")
        return record

    def stored(self, kind: type[S]) -> S | None:
        """The campaign's only record of this kind, if it has one."""
        return self.find(kind, "")

    def one(self, kind: type[S]) -> S:
        """The campaign's only record of this kind, or its defaults."""
        return self.stored(kind) or kind()

    def all(self, kind: type[R]) -> tuple[R, ...]:
        """Every record of a kind, by id. Generated ids sort oldest first.

        The same tuple comes back until a record of that kind changes, so `is` detects change.
        """
        table = self._tables.get(tag_of(kind))
        return table.all(kind) if table else ()

    def where(self, kind: type[R], **wanted: object) -> tuple[R, ...]:
        """The records whose fields have these values. The first field is indexed."""
        table = self._tables.get(tag_of(kind))
        if table is None:
            return ()
        (field, value), *others = wanted.items()
        found = table.index(kind, field).get(value, ())
        for field, value in others:
            found = tuple(record for record in found if getattr(record, field) == value)
        return found

    def version(self, *ignored: type[Record]) -> tuple[object, ...]:
        """A key for caches: it stays equal until a record of any other kind changes."""
        tags = {tag_of(kind) for kind in ignored}
        return tuple([table for tag, table in self._tables.items() if tag not in tags])

    def changed(self, changes: Changes) -> "State":
        return State(self._tables | self._touched(changes))

    def _touched(self, changes: Changes) -> dict[str, _Table[Any]]:
        touched: dict[str, dict[str, Any]] = {}
        for (tag, id_), version in changes.items():
            touched.setdefault(tag, {})[id_] = version
        return {tag: self._tables.get(tag, _EMPTY).changed(new) for tag, new in touched.items()}

    def having(self, records: Iterable[Record]) -> "State":
        """This state with some records added or replaced: a "what if"."""
        return self.changed({key_of(record): record for record in records})

    def encoded(self) -> Iterator[tuple[Key, bytes]]:
        """Every record as JSON."""
        for tag, table in self._tables.items():
            for id_, row in table.rows.items():
                yield (tag, id_), row if isinstance(row, bytes) else msgspec.json.encode(row)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._plain() == other._plain()

    def _plain(self) -> dict[Key, object]:
        return {key: msgspec.json.decode(body) for key, body in self.encoded()}
