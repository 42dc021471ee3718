"""Finding a roster's header among titles, price lists and whatever else shares its sheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters import words
from app.engine.exchange.rosters.columns import FACTS, REPEATABLE, column_of, columns_of
from app.engine.exchange.rosters.draft import SheetRow
from app.engine.exchange.rosters.phrases import folded_key, is_a_tick, plain, quoted, rank_named

BESIDE = "beside"
"""A column that is no part of the roster."""
_NAMING = {"name", "type", "either"}
_TICKS = {"hero", "leader", "large"}
_PERSONAL = {"count", "xp", "equipment", "skills", "injuries", "hero", "rank", "leader"}
"""What a roster has, and a list of the types for hire does not."""
_NUMBER = ("", "no", "nr", "num", "number")
_SAMPLE = 30


@dataclass(frozen=True)
class Header:
    columns: tuple[str, ...]
    """Empty for the header of a price list. A column that is not one of ours is ""."""
    typed: tuple[str, ...] = ()
    rank: Rank | None = None
    numbers_rows: str = ""
    """The heading of a first column that runs 1, 2, 3, and so is no head count."""

    @property
    def weight(self) -> int:
        """How plainly it heads somebody's own warriors."""
        named = {"name", "type"} <= set(self.columns)
        return len(_PERSONAL & set(self.columns)) + named + (self.rank is not None)

    def check(self) -> None:
        seen: dict[str, str] = {}
        for column, heading in zip(self.columns, self.typed, strict=True):
            if column in seen and column not in ("", BESIDE, *REPEATABLE):
                both = f"{quoted(seen[column])} and {quoted(heading)}"
                raise ValueError(f"{both} are the same column")
            seen[column] = heading


def cell_at(row: SheetRow, index: int) -> str:
    return row.cells[index].strip() if index < len(row.cells) else ""


def _is_wordy(row: SheetRow) -> bool:
    """Whether it could be a header: two different headings, and few figures."""
    known = set(columns_of(row.cells)) - {"", *FACTS}
    figures = sum(cell.strip().isdigit() for cell in row.cells)
    if len(known) < 2 + 2 * figures:
        return False
    return len(known) > 3 or not any(
        words.is_listed_type(c) and not column_of(c) for c in row.cells
    )


def headers_in(rows: Sequence[SheetRow]) -> dict[int, Header]:
    """By the index of each one's row."""
    wordy = {index for index, row in enumerate(rows) if _is_wordy(row)}
    found = {}
    for index in sorted(wordy):
        below = range(index + 1, min(len(rows), index + 1 + _SAMPLE))
        body = [rows[i] for i in takewhile(lambda i: i not in wordy, below)]
        if header := _header(rows[index], body):
            found[index] = header
    return found


def _mostly(test: Callable[[str], object], body: Sequence[SheetRow], index: int) -> bool:
    cells = [cell for row in body if (cell := cell_at(row, index))]
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _header(row: SheetRow, body: Sequence[SheetRow]) -> Header | None:
    width = max(len(each.cells) for each in (row, *body))
    typed = [plain(cell_at(row, index)) for index in range(width)]
    used = [i for i in range(width) if typed[i] or any(cell_at(each, i) for each in body)]
    # An empty column parts one table from the next.
    parts = [
        [index for _, index in run]
        for _, run in groupby(enumerate(used), lambda pair: pair[1] - pair[0])
    ]
    named = columns_of(typed)
    prices = [part for part in parts if _lists_prices(part, named, body)]
    for part in (part for part in parts if part not in prices):
        others = [other for other in parts if other[0] > part[0] and other not in prices]
        own = _joined(part, others, named)
        columns = [named[index] if index in own else BESIDE for index in range(width)]
        if header := _settled(columns, typed, body):
            return header
    return Header(()) if prices else None


def _lists_prices(part: list[int], named: list[str], body: Sequence[SheetRow]) -> bool:
    kinds = {named[index] for index in part}
    if kinds & {"xp", "WS", "skills"} or not (kinds & {"cost", "gold"} or "S" in kinds):
        return False
    first = next((i for i in part if any(cell_at(row, i) for row in body)), None)
    if first is None or any(_mostly(words.is_listed_type, body, index) for index in part):
        return False
    return named[first] == "equipment" or _mostly(words.is_gear, body, first)


def _joined(part: list[int], others: list[list[int]], named: list[str]) -> set[int]:
    """A table with those further right that carry it on past a narrow spacer column."""
    own = set(part)
    for other in others:
        kinds = [named[index] for index in other if named[index] not in ("", *FACTS)]
        repeats = set(kinds).difference(REPEATABLE) & {named[index] for index in own}
        if 2 * len(kinds) >= len(other) and not repeats:
            own |= set(other)
    return own


def _settled(columns: list[str], typed: list[str], body: Sequence[SheetRow]) -> Header | None:
    """With the cells below deciding what the headings leave open."""
    if len(set(columns) - {"", BESIDE, *FACTS, *(() if "name" in columns else _TICKS)}) < 2:
        return None
    if columns.count("name") > 1:
        # "Nombre" is a name in Spanish, and a number in French.
        columns = [
            "count" if folded_key(t) == "nombre" else c for c, t in zip(columns, typed, strict=True)
        ]
    rank = None
    for index, column in enumerate(columns):
        if column not in ("", "hero", "warband", "list"):
            continue
        if column in ("", "hero") and rank_named(typed[index]) and not _ticks(body, index):
            if "name" not in columns:
                columns[index], rank = "either", rank_named(typed[index])
        elif not column and "rank" not in columns and _mostly(rank_named, body, index):
            columns[index] = "rank"
        elif (not _NAMING & set(columns) and _mostly(words.is_type, body, index)) or (
            not column and "type" not in columns and _mostly(words.is_listed_type, body, index)
        ):
            columns[index] = "type"
    if "name" not in columns and "M" in columns:
        before = columns.index("M") - 1
        while before > 0 and columns[before] in ("count", "type", "cost", "xp"):
            before -= 1
        if before >= 0 and not typed[before] and _mostly(_is_words, body, before):
            columns[before] = "either"
    if not _NAMING & set(columns):
        return None
    for index in (index for index, column in enumerate(columns) if column == "either"):
        free = [kind for kind in ("name", "type") if kind not in columns]
        columns[index] = (
            free[-1 if _mostly(words.is_listed_type, body, index) else 0] if free else ""
        )
    numbering = ""
    if columns[0] == "count" and folded_key(typed[0]) in _NUMBER and _runs_1_2_3(body):
        numbering, columns[0], typed = typed[0], "", ["", *typed[1:]]
    if columns.count("count") > 1:
        columns = [
            "" if c == "count" and folded_key(t) in _NUMBER else c
            for c, t in zip(columns, typed, strict=True)
        ]
    if len(set(columns) & set(CHARACTERISTICS)) < 3:
        columns = ["" if column in CHARACTERISTICS else column for column in columns]
    return Header(tuple(columns), tuple(typed), rank, numbering)


def _is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _ticks(body: Sequence[SheetRow], index: int) -> bool:
    cells = (cell_at(row, index) for row in body)
    return all(is_a_tick(cell) or rank_named(cell) for cell in cells)


def _runs_1_2_3(body: Sequence[SheetRow]) -> bool:
    cells = (cell_at(row, 0).rstrip(".")[:9] for row in body)
    runs = [list(map(int, run)) for figures, run in groupby(cells, str.isdecimal) if figures]
    steps = [later - earlier for run in runs for earlier, later in pairwise(run)]
    # The dead leave gaps in the numbering, but five rising head counts are unlikely.
    return (
        bool(steps) and runs[0][0] == 1 and min(steps) > 0 and (max(steps) == 1 or len(steps) > 3)
    )
