"""The three levels of alliance, and the table that gives each pair of warbands its level."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta

from app.engine.content.library import RuleFile
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State, UnderWarbandId, Value
from app.engine.warbands.records import Warband


class Level(StrEnum):
    """From best to worst."""

    FRIENDLY = "almost-friendly"
    WARY = "watch-your-back"
    NEVER = "not-in-a-thousand-years"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()

    @property
    def mark(self) -> str:
        return _MARKS[list(Level).index(self)]


_MARKS = "./X"


def worst(levels: Iterable[Level]) -> Level:
    return max(levels, key=list(Level).index, default=Level.FRIENDLY)


class Term(NamedTuple):
    """One thing that an alliance changes."""

    subject: str
    at_level: dict[Level, str]


def _term(subject: str, *answers: str) -> Term:
    return Term(subject, dict(zip(Level, answers, strict=True)))


TERMS = (
    _term("Count as enemies", "No", "No", "Yes"),
    _term('Run within 8"', "Yes", "Yes", "No"),
    _term("Forced to charge them", "No", "Yes", "Yes"),
    _term("Close combat between them", "Breaks off", "Breaks off", "Goes on"),
    _term("Animosity", "Greenskins only", 'Within 8" of an ally', "Every henchman"),
    _term("Attacking an ally", "Ends it", "Ends it", "Allowed, if both agree"),
    _term("Afterwards", "Nothing", "Ld test, or a hero sulks", "Ld −2 test, or a revolt"),
)


class Column(Value, frozen=True, kw_only=True):
    id: str
    name: str
    row: str
    """A mark for each column, in order."""


class AllianceTable(Value, frozen=True, kw_only=True):
    columns: Annotated[tuple[Column, ...], Meta(min_length=1)]
    lists: dict[str, str]

    def __post_init__(self) -> None:
        rows = [column.row.split() for column in self.columns]
        for column, row in zip(self.columns, rows, strict=True):
            if len(row) != len(rows) or not set(row) <= set(_MARKS):
                raise ValueError(f"The row of {column.name} needs {len(rows)} marks: . / or X")
        if rows != [list(across) for across in zip(*rows, strict=True)]:
            raise ValueError("Each pair must have the same mark both ways round")
        if unknown := set(self.lists.values()) - {column.id for column in self.columns}:
            raise ValueError(f"There is no column {min(unknown)!r}")

    def place(self, column: str) -> int:
        for place, known in enumerate(self.columns):
            if known.id == column:
                return place
        raise Refusal(f"The alliance table has no column {column!r}.")

    def level(self, one: str, other: str) -> Level:
        mark = self.columns[self.place(one)].row.split()[self.place(other)]
        return list(Level)[_MARKS.index(mark)]

    def column_for(self, list_id: str) -> str:
        return self.lists.get(list_id, self.columns[0].id)


ALLIANCES = RuleFile("tables/alliances", AllianceTable)


class OwnColumn(UnderWarbandId, frozen=True, kw_only=True, tag="alliance-column"):
    """The column of a warband that has no list. Its id is the warband's."""

    column: str


def alliance_column(state: State, warband: str) -> str:
    table, list_id = ALLIANCES.read(state), state.get(Warband, warband).list_id
    own = None if list_id else state.find(OwnColumn, warband)
    if own and any(column.id == own.column for column in table.columns):
        return own.column
    return table.column_for(list_id)


def set_pair(play: Play, one: str, other: str, level: Level) -> None:
    """Change a cell of the campaign's table, both ways round."""
    table = ALLIANCES.use(play)
    if table.level(one, other) is level:
        return
    a, b = table.place(one), table.place(other)
    rows = [column.row.split() for column in table.columns]
    rows[a][b] = rows[b][a] = level.mark
    columns = (c.but(row=" ".join(row)) for c, row in zip(table.columns, rows, strict=True))
    ALLIANCES.replace(play, table.but(columns=tuple(columns)))
    names = f"{table.columns[a].name} and {table.columns[b].name}"
    play.report(Edited(text=f"{names} now ally as “{level.label}”."))


def set_list_column(play: Play, list_id: str, column: str) -> None:
    table = ALLIANCES.use(play)
    name = table.columns[table.place(column)].name
    if table.column_for(list_id) != column:
        ALLIANCES.replace(play, table.but(lists=table.lists | {list_id: column}))
        play.report(Edited(text=f"A warband list now allies as {name}."))


def set_column(play: Play, warband: str, column: str) -> None:
    """Move a warband to another column, and with it the others of its list."""
    table, band = ALLIANCES.use(play), play.get(Warband, warband)
    if band.list_id:
        set_list_column(play, band.list_id, column)
    elif alliance_column(play, warband) != column:
        play.put(OwnColumn(id=warband, column=column))
        name = table.columns[table.place(column)].name
        play.report(Edited(text=f"{band.name} now allies as {name}."))
