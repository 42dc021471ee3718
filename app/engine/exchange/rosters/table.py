"""A table with a row for each warrior or group, under a header that names the columns."""

import re
from collections.abc import Mapping
from dataclasses import replace

from app.engine.content.lists import Rank
from app.engine.errors import FileError
from app.engine.exchange.rosters import phrases
from app.engine.exchange.rosters.columns import (
    FACTS,
    REPEATABLE,
    column_of,
    columns_of,
    header_in,
    numbers_its_rows,
)
from app.engine.exchange.rosters.draft import Draft, DraftWarrior
from app.engine.exchange.rosters.grids import DELIMITERS, Row, text_rows
from app.engine.exchange.rosters.limits import MOST_GOLD, check_entries, check_models
from app.engine.exchange.rosters.phrases import at, is_blank, key_of, plain, quoted
from app.engine.exchange.rosters.warrior_row import warrior_from
from app.engine.warbands.names import LONGEST_NAME

_WIDEST_HEADER = 100
_TOTALS = ("total", "totals", "sum", "grandtotal", "subtotal")
_GONE = ("dead", "killed", "slain", "deceased", "rip", "retired", "dismissed", "mort")


def delimited_rows(text: str) -> list[Row] | None:
    """The text's rows under the delimiter that gives the fullest header, if any gives one."""
    head = "\n".join(line[:4000] for line in text.lstrip("\n").split("\n", 200)[:200])

    def columns(delimiter: str) -> int:
        lines = (line for line in head.split("\n") if line.strip(f" {delimiter}"))
        rows = (Row("", tuple(line.split(delimiter)[:_WIDEST_HEADER])) for line in lines)
        return header_in(rows)[0]

    best = max(DELIMITERS, key=columns)
    if not columns(best):
        return None
    rows = list(text_rows(text, best))
    if not text.endswith("\n"):
        _check_ending(rows[header_in(rows)[1] :])
    return rows


def _check_ending(rows: list[Row]) -> None:
    """A last line that stops before a cell which all the others fill was cut off."""
    if len(rows) > 2:
        header, *others, last = rows
        lacking = range(len(last.cells), len(header.cells))
        if any(all("".join(row.cells[i : i + 1]).strip() for row in others) for i in lacking):
            raise FileError(
                f"{last.place} stops after {len(last.cells)} of {len(header.cells)} cells, so the "
                "file seems to be cut short. If it is whole, end it with a line break."
            )


def read_table(sheets: Mapping[str, list[Row]], source: str) -> Draft:
    """The first sheet with a header, and any others that are named for heroes or henchmen."""
    tables = {title: rows for title, rows in sheets.items() if header_in(rows)[0]}
    if not tables:
        raise FileError("No row names the columns. Add a header such as Name, Type, Count, XP.")
    table = _Table()
    for index, (title, rows) in enumerate(tables.items()):
        if index == 0 or phrases.rank_named(title):
            table.read(rows, phrases.rank_named(title))
        else:
            table.warn(f"The sheet {quoted(title)} was not read: one warband at a time.")
    return table.draft(source)


class _Table:
    def __init__(self) -> None:
        self.warriors: list[DraftWarrior] = []
        self._warnings: dict[str, None] = {}
        self._facts: dict[str, tuple[str, str]] = {}
        self._header: list[tuple[str, str]] = []
        self._title = ""
        self._entries = 0

    def read(self, rows: list[Row], section: Rank | None) -> None:
        start = header_in(rows)[1]
        for row in rows[:start]:
            if rank := _section(row):
                section = rank
            elif not self._take_facts(row):
                self._title = self._title or plain(" ".join(row.cells))[:LONGEST_NAME]
        if numbered := numbers_its_rows(rows[start:]):
            self.warn(
                f"The column {quoted(plain(rows[start].cells[0]))} runs 1, 2, 3, so it is taken to "
                "number the rows. If it gives the models in each, name it Count."
            )
        for row in rows[start:]:
            with at(row.place):
                if row is rows[start] or (not _has_figures(row) and header_in([row])[0]):
                    self._take_header(row, numbered)
                elif rank := _section(row):
                    section = rank
                elif not self._is_aside(row):
                    self._take_warrior(row, section)

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def _count(self, warrior: DraftWarrior) -> DraftWarrior:
        self._entries += warrior.entries
        check_entries(self._entries)
        return warrior

    def _take_header(self, row: Row, numbered: bool) -> None:
        self._header = columns_of(row, numbered)
        for column, typed in self._header:
            if typed and not column:
                self.warn(
                    f"The column {quoted(typed)} is not one of ours. It is kept in the notes."
                )

    def _take_facts(self, row: Row) -> bool:
        """Take "Gold: 35" or "Gold", "35", and say whether the row began with such a fact."""
        cells = [cell for cell in row.cells if cell.strip()]
        took = False
        while cells:
            label, _, value = cells.pop(0).partition(":")
            if not (fact := _fact_named(label)):
                break
            if not value.strip() and cells and not _fact_named(cells[0].partition(":")[0]):
                value = cells.pop(0)
            if fact == "stash":
                value, cells = ", ".join([value, *cells]), []
            with at(row.place):
                self._take_fact(fact, value, row.place)
            took = True
        return took

    def _take_fact(self, fact: str, value: str, place: str) -> None:
        if is_blank(value):
            return
        earlier, where = self._facts.setdefault(fact, (value, place))
        if plain(earlier).casefold() == plain(value).casefold():
            return
        if fact != "stash":
            raise ValueError(
                f"the {fact} is {quoted(plain(value))} here but {quoted(plain(earlier))} on "
                f"{where[0].lower()}{where[1:]}, and a table holds one warband"
                + (". A column of prices must be named Cost" if fact == "gold" else "")
            )
        self._facts[fact] = f"{earlier}, {value}", where

    def _is_aside(self, row: Row) -> bool:
        """A fact, a total or a comment among the warriors."""
        cells = [plain(cell) for cell in row.cells if cell.strip()]
        labelled = ":" in cells[0] or not any(map(str.isalpha, "".join(cells[1::2])))
        if (len(cells) <= 2 or labelled) and self._take_facts(row):
            return True
        if key_of(cells[0]) in _TOTALS:
            return not any(
                character.isalpha() for character in "".join(cells[1:]).replace("gc", "")
            )
        if cells[0].startswith("# ") and len(row.cells) < len(self._header):
            self.warn(f"{row.place} ({quoted(cells[0])}) is a comment, and is left out.")
            return True
        return False

    def _cells(self, row: Row) -> tuple[dict[str, str], list[str]]:
        """The row's cells by column, and notes made of the rest."""
        width = len(self._header)
        cells, spill = list(row.cells[:width]), [c for c in row.cells[width:] if c.strip()]
        if spill and self._header[-1][0] not in REPEATABLE:
            raise ValueError(
                f"it has {len(row.cells)} cells under {width} columns; put quotes round a cell "
                "that holds commas"
            )
        cells[-1] = ", ".join([cells[-1], *spill])
        values: dict[str, str] = {}
        notes = []
        for (column, typed), cell in zip(self._header, cells, strict=False):
            cell = re.sub(r"^'(?='*[=+\-@])", "", cell.strip())
            if not column and typed and not is_blank(cell):
                notes.append(f"{typed}: {plain(cell)}")
            elif not column and not is_blank(cell) and not cell.isdigit():
                notes.append(plain(cell))
            elif column and cell:
                values[column] = f"{values[column]}\n{cell}" if column in values else cell
        return values, notes

    def _take_warrior(self, row: Row, section: Rank | None) -> None:
        values, notes = self._cells(row)
        for fact in FACTS:
            self._take_fact(fact, values.pop(fact, ""), row.place)
        if not values.get("name") and not values.get("type"):
            self._carry_on(values)
            return
        if values.get("type", "").isdecimal() and len(values) == 2:
            said = quoted(plain(" ".join(row.cells)))
            self.warn(f"{row.place} ({said}) is no warrior, and is left out.")
            return
        columns = [column for column, _ in self._header]
        if len(row.cells) < len(columns) and len(row.cells) == 1 and len(columns) > 3:
            raise ValueError(
                f"{quoted(plain(row.cells[0]))} is one cell under {len(columns)} columns; the "
                "file may be cut short, or this line may use another separator"
            )
        warrior = self._count(warrior_from(values, section, ticks_heroes="hero" in columns))
        self.warriors.append(replace(warrior, notes=(*warrior.notes, *notes)))
        check_models(len(self.warriors))
        if gone := next((cell for cell in row.cells[1:] if key_of(cell) in _GONE), ""):
            self.warn(
                f"{row.place} says {quoted(plain(gone))}, but {warrior.name or warrior.type_name} "
                "is imported as one of the living. Dismiss them, or delete the row."
            )

    def _carry_on(self, values: Mapping[str, str]) -> None:
        """Under a merged name cell, a warrior's gear and skills run on over several rows."""
        said = {c: v for c, v in values.items() if key_of(v) not in ("", "0", "false", "no", "na")}
        if not said:
            return
        if not self.warriors or not said.keys() <= set(REPEATABLE):
            raise ValueError("this warrior has neither a name nor a type")
        above, more = self.warriors[-1], self._count(warrior_from(said, None, ticks_heroes=False))
        self.warriors[-1] = replace(
            above,
            gear=above.gear + more.gear,
            rules=above.rules + more.rules,
            skills=above.skills + more.skills,
            spells=above.spells + more.spells,
            injuries=above.injuries + more.injuries,
            notes=above.notes + more.notes,
        )

    def draft(self, source: str) -> Draft:
        def fact(name: str) -> tuple[str, str]:
            return self._facts.get(name, ("", ""))

        def name(of: str) -> str:
            with at(fact(of)[1]):
                return phrases.as_name(fact(of)[0])

        def number(of: str, least: int) -> int:
            with at(fact(of)[1]):
                return phrases.whole_number(fact(of)[0], of, MOST_GOLD, least=least) or 0

        with at(fact("stash")[1]):
            stash = phrases.carried(fact("stash")[0])
        return Draft(
            source=source,
            name=name("warband"),
            title=self._title,
            list_name=name("list"),
            player=name("player"),
            gold=number("gold", -MOST_GOLD),
            shards=number("shards", 0),
            rating=number("rating", 0) or None,
            stash=stash,
            warriors=tuple(self.warriors),
            warnings=tuple(self._warnings),
        )


def _fact_named(label: str) -> str:
    """On a line of its own a rating is the warband's. As a column it would be each warrior's."""
    if key_of(label) in ("rating", "warbandrating", "totalrating"):
        return "rating"
    return column_of(label) if column_of(label) in FACTS else ""


def _has_figures(row: Row) -> bool:
    return any(cell.strip().isdigit() for cell in row.cells)


def _section(row: Row) -> Rank | None:
    cells = [cell for cell in row.cells if cell.strip()]
    return phrases.rank_named(cells[0]) if len(cells) == 1 else None
