"""A table with a row for each warrior or group, under a header that names the columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters import phrases, words
from app.engine.exchange.rosters.cells import warrior_from
from app.engine.exchange.rosters.columns import FACTS, REPEATABLE, column_of
from app.engine.exchange.rosters.draft import DraftWarrior, SheetRow
from app.engine.exchange.rosters.facts import Facts, fact_in, fact_named
from app.engine.exchange.rosters.headers import BESIDE, Header
from app.engine.exchange.rosters.limits import check_entries, check_models
from app.engine.exchange.rosters.phrases import at, folded_key, is_blank, plain, quoted
from app.engine.wording import LONGEST_NAME

_GONE = ("dead", "killed", "slain", "deceased", "rip", "retired", "dismissed", "mort")
_DETAILS = (*REPEATABLE, "xp", "skilllists", "nicknames", "cost", "save", "profile")
_OUTSIDE = "It is outside the table of warriors."


@dataclass
class _Entry:
    """A warrior's cells by column, from his row and from those that carry it on."""

    place: str
    values: dict[str, list[str]] = field(default_factory=dict)
    section: Rank | None = None
    ticks_heroes: bool = False

    def add(self, values: Mapping[str, str]) -> None:
        for column, cell in values.items():
            self.values.setdefault(column, []).append(cell)

    def has_room_for(self, values: Mapping[str, str]) -> bool:
        return all(column in REPEATABLE or column not in self.values for column in values)


class WarriorTable:
    def __init__(self, facts: Facts) -> None:
        self.rows_read: list[int] = []
        self._facts = facts
        self._entries: list[_Entry] = []
        self._header = Header(())
        self._section: Rank | None = None
        self._above: _Entry | None = None
        self._in_stash = False
        self._sparse = True
        self._header_width = 0

    def read(
        self, rows: Sequence[SheetRow], headers: Mapping[int, Header], rank: Rank | None
    ) -> None:
        """`headers` are by the index of their rows, and `rank` is what the sheet is named for."""
        self._section, self._header = rank, Header(())
        best = max((header.weight for header in headers.values()), default=0)
        for index, row in enumerate(rows):
            if index and row.number > rows[index - 1].number + 1:
                self._above = None
            with at(row.place):
                if (header := headers.get(index)) is None:
                    self._take(row)
                elif header.columns and (header.weight or not best or self._is_like(header)):
                    self._take_header(header, row)
                else:
                    self._header, self._above = Header(()), None
                    self._facts.leave(row.place, row.cells, _OUTSIDE)

    def _is_like(self, header: Header) -> bool:
        """Whether a header with nothing but types and profiles heads the roster even so."""
        return (self._section is not None and not self._entries) or header == self._header

    def point(
        self, rows: Sequence[SheetRow], first: int, last: int, columns: Sequence[str]
    ) -> None:
        """Read the rows and columns that the player has pointed at."""
        columns = [*columns, ""]
        pointed = Header(tuple(column or BESIDE for column in columns), ("",) * len(columns))
        for row in rows:
            self._header = pointed if first <= row.number <= last else Header(())
            with at(row.place):
                self._take(row)

    def warriors(self) -> list[DraftWarrior]:
        check_models(len(self._entries))
        warriors, entries = [], 0
        for entry in self._entries:
            values = {column: "\n".join(cells) for column, cells in entry.values.items()}
            with at(entry.place):
                warriors.append(warrior_from(values, entry.section, entry.ticks_heroes))
            check_entries(entries := entries + warriors[-1].entries)
        return warriors

    def _take_header(self, header: Header, row: SheetRow) -> None:
        header.check()
        self._header, self._above, self._in_stash = header, None, False
        self._section, self._header_width = header.rank or self._section, len(row.cells)
        self._take_beside(row)
        if header.numbers_rows:
            self._facts.warn(
                f"The column {quoted(header.numbers_rows)} runs 1, 2, 3, so it is taken to "
                "number the rows. If it gives the models in each, name it Count."
            )
        for column, typed in zip(header.columns, header.typed, strict=True):
            if typed and not column:
                self._facts.warn(
                    f"The column {quoted(typed)} is not one of ours. It is kept in the notes."
                )

    def _take_beside(self, row: SheetRow) -> list[str]:
        """Deal with the cells beside the table, and give the row with those blanked."""
        columns = (*self._header.columns, *self._header.columns[-1:] * len(row.cells))
        pairs = list(zip(columns, row.cells, strict=False))
        beside = [cell for column, cell in pairs if column == BESIDE and cell.strip()]
        if beside and not self._facts.take_cells(beside, row.place):
            self._facts.leave(row.place, beside, _OUTSIDE)
        return ["" if column == BESIDE else cell for column, cell in pairs]

    def _take(self, row: SheetRow) -> None:
        inside = bool(self._header.columns)
        own = self._take_beside(row) if inside else list(row.cells)
        cells = [cell.strip() for cell in own if cell.strip()]
        if not cells:
            return
        if rank := _section(cells):
            self._section, self._above, self._in_stash = rank, None, False
        elif len(cells) == 1 and fact_named(cells[0].rstrip(":")) == "stash":
            self._in_stash, self._above = True, None
        elif (
            self._take_aside(row, own, cells)
            if inside
            else self._facts.take_cells(cells, row.place)
        ):
            return
        elif self._in_stash and words.is_gear(cells[0]) and len(cells) == 1:
            self._facts.take("stash", cells[0], row.place)
        elif inside:
            self._take_warrior(row, own, cells)
        elif not self._facts.title and not self._entries and len(cells) <= 2:
            self._facts.title = plain(" ".join(cells))[:LONGEST_NAME]
        else:
            self._facts.leave(row.place, cells, _OUTSIDE)

    def _take_aside(self, row: SheetRow, own: list[str], cells: list[str]) -> bool:
        """A fact, a total, a labelled detail or a comment among the warriors."""
        label, colon, value = cells[0].partition(":")
        figures = not any(map(str.isalpha, re.sub(r"(?i)gc", "", "".join(cells[1:]))))
        if fact_named(label) == "cost" and figures and not value.strip():
            sums = dict(zip(self._header.columns, own, strict=False))
            cost = sums.get("total") or sums.get("cost", "")
            totals = {"models": sums.get("count", ""), "cost": cost}
            if len(cells) == 2 and cells[1] not in (cell.strip() for cell in sums.values()):
                totals = {"cost": cells[1]}
            for fact, figure in totals.items():
                self._facts.take(fact, figure if figure.strip() != cells[0] else "", row.place)
            return True
        labelled = colon or not any(map(str.isalpha, "".join(cells[1::2])))
        named = fact_named(label) or fact_in(cells[0])
        if named and (len(cells) <= 2 or labelled) and self._facts.take_cells(cells, row.place):
            return True
        detail = column_of(label)
        filled = (column for column, cell in zip(self._header.columns, own, strict=False) if cell)
        under = next(filled, "")
        if detail in _DETAILS and (colon or under not in REPEATABLE) and not words.is_type(label):
            said = {detail: "\n".join([value, *cells[1:]]).strip()}
            self._carry_on(row, said, self._entries[-1] if self._entries else None)
            return True
        if cells[0].startswith("# ") and len(row.cells) < len(self._header.columns):
            self._facts.leave(row.place, cells, "It is a comment.")
            return True
        return False

    def _values(self, own: list[str]) -> dict[str, str]:
        """The row's cells by column, with notes made of the rest."""
        columns, typed = self._header.columns, self._header.typed
        width = max((i + 1 for i, column in enumerate(columns) if column or typed[i]), default=1)
        spill = [cell for cell in own[width:] if cell.strip()]
        # In a sheet every row is as wide as its header, so a far cell has not slipped there.
        slipped = len(own) > self._header_width and columns[width - 1] not in (*REPEATABLE, BESIDE)
        if spill and slipped:
            raise ValueError(
                f"it has {len(own)} cells under {width} columns; put quotes round a cell "
                "that holds commas"
            )
        values: dict[str, list[str]] = {}
        for index, cell in enumerate(own):
            spilt = index >= width and columns[width - 1] in REPEATABLE
            column = columns[width - 1] if spilt else columns[index] if index < width else ""
            cell = re.sub(r"^'(?='*[=+\-@])", "", cell.strip())
            if column and cell:
                values.setdefault(column, []).append(cell)
            elif not is_blank(cell) and (index or not cell.rstrip(".").isdigit() or typed[0]):
                heading = f"{typed[index]}: " if index < width and typed[index] else ""
                values.setdefault("notes", []).append(heading + plain(cell))
        return {column: "\n".join(cells) for column, cells in values.items()}

    def _take_warrior(self, row: SheetRow, own: list[str], cells: list[str]) -> None:
        values, columns = self._values(own), self._header.columns
        for fact in FACTS:
            self._facts.take(fact, values.pop(fact, ""), row.place)
        name, kind = values.get("name", ""), values.get("type", "")
        if not name and not kind:
            self._carry_on(row, values, self._above or next(reversed(self._entries), None))
        elif self._is_gear_row(name, kind) and values.keys().isdisjoint(("xp", "WS")):
            gear = f"{kind or name} x{values['count']}" if "count" in values else kind or name
            price = f" {{{values['cost']}}}" if values.get("cost", "").isdecimal() else ""
            if self._in_stash:
                self._facts.take("stash", gear + price, row.place)
            else:
                self._carry_on(row, {"equipment": gear + price}, self._above)
        elif not name and self._above and self._is_his_type(values, self._above):
            self._above.add(values)
        elif values.get("count", "").strip("0.,") == "" and "count" in values:
            self._facts.leave(row.place, cells, "Its count is 0.")
            self._above = None
        elif self._is_remark(values, cells):
            self._facts.leave(row.place, cells, "It is in the table, but is no warrior.")
        else:
            self._above = _Entry(row.place, {}, self._section, "hero" in columns)
            self._above.add(values)
            self._entries.append(self._above)
            self._sparse = self._sparse and len(cells) == 1
            self.rows_read.append(row.number)
            if gone := next((cell for cell in cells[1:] if folded_key(cell) in _GONE), ""):
                self._facts.warn(
                    f"{row.place} says {quoted(plain(gone))}, but {plain(name or kind)} is "
                    "imported as one of the living. Dismiss them, or delete the row."
                )

    @staticmethod
    def _is_gear_row(name: str, kind: str) -> bool:
        first = name or kind
        return words.is_gear(first) and not words.is_listed_type(first) and not words.is_type(kind)

    @staticmethod
    def _is_his_type(values: Mapping[str, str], above: _Entry) -> bool:
        """Under a name there may be its type, in a row of its own."""
        alone = above.values.keys() <= {"name", *REPEATABLE}
        return alone and above.has_room_for(values) and not words.is_type(above.values["name"][0])

    def _is_remark(self, values: Mapping[str, str], cells: list[str]) -> bool:
        name = values.get("name") or values["type"]
        if re.fullmatch(r"(?:racial)?max(?:im\w+|stats|profile)", folded_key(name)) or (
            folded_key(name) == "max" and "name" not in values
        ):
            return True
        if values.get("type", "").isdecimal() and len(values) <= 2:
            return True
        lone = len(cells) == 1 and not words.is_type(name) and not self._sparse
        return lone and (
            self._above is None or len(name.split()) > 3 or bool(re.search("[;\t|]", name))
        )

    def _carry_on(self, row: SheetRow, values: Mapping[str, str], above: _Entry | None) -> None:
        """A warrior's profile, gear and skills may run on over several rows."""
        nothing = ("", "0", "false", "no", "na")
        stats = not values.keys().isdisjoint(CHARACTERISTICS)
        said = {
            c: v for c, v in values.items() if c in CHARACTERISTICS or folded_key(v) not in nothing
        }
        if all(folded_key(value) in nothing for value in said.values()):
            return
        if above and "equipment" in said and not stats:
            price = said.pop("cost", "")
            said.pop("total", "")
            if price.isdecimal() and len(phrases.entries_in(said["equipment"])) == 1:
                said["equipment"] += f" {{{price}}}"
        if above and above.has_room_for(said) and ("count" not in said or stats):
            above.add(said)
            self.rows_read.append(row.number)
        else:
            self._facts.leave(row.place, row.cells, "It has no warrior's name or type.")


def _section(cells: list[str]) -> Rank | None:
    """A heading such as "Heroes (4)", perhaps with its subtotals."""
    heading = re.sub(r"\(.*\)", "", cells[0])
    plural = folded_key(heading).endswith(("s", "en", "ae", "main"))
    alone = len(cells) == 1 or (plural and all(map(str.isdecimal, cells[1:])) and len(cells) < 4)
    return phrases.rank_named(heading) if alone else None
