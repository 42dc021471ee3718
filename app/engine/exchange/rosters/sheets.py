"""A spreadsheet as a player keeps it: which sheet holds the warband, and how it is laid out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from app.engine.content.profile import CHARACTERISTICS
from app.engine.errors import FileError
from app.engine.exchange.rosters import phrases, words
from app.engine.exchange.rosters.blocks import profiles_in, read_blocks
from app.engine.exchange.rosters.columns import CAPTIONS, REPEATABLE, columns_of, profile_runs
from app.engine.exchange.rosters.draft import Draft, DraftWarrior, Pointing, SheetRow, Worksheet
from app.engine.exchange.rosters.facts import Facts, with_values_beside
from app.engine.exchange.rosters.grids import column_letter
from app.engine.exchange.rosters.headers import BESIDE, Header, cell_at, headers_in
from app.engine.exchange.rosters.phrases import quoted
from app.engine.exchange.rosters.warrior_table import WarriorTable
from app.engine.wording import listed

_REFERENCE = re.compile(r"price|data|ref|rules|lookup|template|example|equip|weapon|dead", re.I)
_NO_HEADER = "No row names the columns. Add a header such as Name, Type, Count, XP."
_BLOCKS_WEIGHT = 4


@dataclass(frozen=True)
class _Layout:
    index: int
    sheet: Worksheet
    headers: dict[int, Header]
    in_blocks: bool = False
    turned: bool = False
    """Each warrior has a column."""

    @property
    def weight(self) -> tuple[bool, bool, int]:
        own = (header.weight for header in self.headers.values())
        weight = _BLOCKS_WEIGHT if self.in_blocks else max(own)
        return weight > 0, not _REFERENCE.search(self.sheet.name), weight


def read_sheets(sheets: Sequence[Worksheet], source: str, pointing: Pointing | None) -> Draft:
    """Where no warriors can be read, the draft has the cells to point at, and says why."""
    draft, facts = Draft(source=source, sheets=tuple(sheets)), Facts()
    try:
        if pointing is None or not pointing.columns:
            # Pointing at a sheet alone leaves the rest to be found.
            among = [i for i in range(len(sheets)) if pointing is None or i == pointing.sheet]
            layouts = _chosen(sheets, among)
            draft = replace(draft, pointing=_first_guess(sheets, layouts, among or [0]))
            warriors, pointing = _read(layouts, draft.pointing, facts)
            read = {layout.index for layout in layouts}
        else:
            draft = replace(draft, pointing=pointing)
            warriors, read = _read_pointed(sheets, pointing, facts), {pointing.sheet}
        for sheet in (sheet for index, sheet in enumerate(sheets) if index not in read):
            _take_other_sheet(sheet, facts)
        if not warriors:
            raise FileError("It holds no warriors.")
        return facts.added_to(replace(draft, warriors=tuple(warriors), pointing=pointing))
    except FileError as error:
        return replace(draft, trouble=str(error))


def _layout(index: int, sheet: Worksheet) -> _Layout | None:
    sheet = sheet.but(rows=tuple(with_values_beside(sheet.rows)))
    headers, profiles = headers_in(sheet.rows), profiles_in(sheet.rows)
    tabled = {row for row, header in headers.items() if "M" in header.columns}
    if any(row not in tabled for row, _ in profiles) and len(profiles) > 2 * len(tabled):
        return _Layout(index, sheet, {}, in_blocks=True)
    if not tabled and sum(set(CHARACTERISTICS) <= set(columns_of(r.cells)) for r in sheet.rows) > 1:
        return None  # Blocks whose characteristics are out of order: the player must point.
    downwards = profile_runs([cell_at(row, 0) for row in sheet.rows[:200]])
    if any(header.columns for header in headers.values()) and not downwards:
        return _Layout(index, sheet, headers)
    columns = zip_longest(*(row.cells for row in sheet.rows[:200]), fillvalue="")
    rows = [SheetRow(n, f"Column {column_letter(n)}", cells) for n, cells in enumerate(columns)]
    turned = sheet.but(rows=tuple(row for row in rows if row.filled))
    headers = headers_in(turned.rows)
    if len(sheet.rows) <= 200 and any(header.weight > 1 for header in headers.values()):
        return _Layout(index, turned, headers, turned=True)
    return None


def _chosen(sheets: Sequence[Worksheet], among: list[int]) -> list[_Layout]:
    """The likeliest sheet, with any that hold the rest of the same warband."""
    layouts = [layout for index in among if (layout := _layout(index, sheets[index]))]
    if not layouts:
        return []
    best = max(layouts, key=lambda layout: layout.weight)
    # Among sheets that are all plainly rosters, the player's own comes first.
    best = next(layout for layout in layouts if layout.weight[:2] == best.weight[:2])
    ranked = [layout for layout in layouts if phrases.rank_named(layout.sheet.name)]
    single = [one for one in layouts if one.in_blocks and len(profiles_in(one.sheet.rows)) == 1]
    if ranked:
        return ranked if len(ranked) > 1 or best in ranked else [best, *ranked]
    return single if best in single else [best]


def _first_guess(sheets: Sequence[Worksheet], layouts: list[_Layout], among: list[int]) -> Pointing:
    """Where the player's pointing starts from."""
    index = layouts[0].index if layouts else max(among, key=lambda i: len(sheets[i].rows))
    rows = sheets[index].rows
    headers = layouts[0].headers if layouts and not layouts[0].turned else {}
    top = max(headers, key=lambda row: headers[row].weight, default=None)
    if top is None:
        titles = max(range(min(len(rows), 5)), key=lambda i: len(set(columns_of(rows[i].cells))))
        named = [c if c in CAPTIONS else "" for c in columns_of(rows[titles].cells)]
        first = rows[titles].number + 1 if any(named) else rows[0].number
        typed = [
            (row, i)
            for row in rows[:50]
            for i, c in enumerate(row.cells)
            if words.is_listed_type(c)
        ]
        if typed and "type" not in named:
            first, column = typed[0][0].number, typed[0][1]
            named += [""] * (column + 1 - len(named))
            named[column] = "type"
    else:
        named = ["" if column == BESIDE else column for column in headers[top].columns]
        first = layouts[0].sheet.rows[top].number + 1
    last = max(first, rows[-1].number)
    return Pointing(sheet=index, first_row=first, last_row=last, columns=tuple(named))


def _read(
    layouts: list[_Layout], guess: Pointing, facts: Facts
) -> tuple[list[DraftWarrior], Pointing]:
    if not layouts:
        raise FileError(_NO_HEADER)
    warriors = []
    for layout in layouts:
        rank = phrases.rank_named(layout.sheet.name)
        if layout.in_blocks:
            warriors += read_blocks(layout.sheet.rows, rank, facts)
            continue
        table = WarriorTable(facts)
        table.read(layout.sheet.rows, layout.headers, rank)
        warriors += table.warriors()
        if layout is layouts[0] and table.rows_read and not layout.turned:
            guess = guess.but(first_row=table.rows_read[0], last_row=table.rows_read[-1])
    return warriors, guess


def _read_pointed(
    sheets: Sequence[Worksheet], pointing: Pointing, facts: Facts
) -> list[DraftWarrior]:
    columns = pointing.columns
    if not 0 <= pointing.sheet < len(sheets) or not set(columns) <= {"", *CAPTIONS}:
        raise FileError("The file has no such sheet or column.")
    if "name" not in columns and "type" not in columns:
        raise FileError("Say which column holds the warriors' names or types.")
    if twice := [c for c in columns if c and c not in REPEATABLE and columns.count(c) > 1]:
        raise FileError(f"Two columns are marked “{CAPTIONS[twice[0]]}”. Leave one out.")
    table = WarriorTable(facts)
    table.point(sheets[pointing.sheet].rows, pointing.first_row, pointing.last_row, columns)
    return table.warriors()


def _take_other_sheet(sheet: Worksheet, facts: Facts) -> None:
    """A cover or a treasury gives its facts. Any other sheet is named as left out."""
    rows = with_values_beside(sheet.rows)
    if len(rows) <= 20 and not headers_in(rows) and not profiles_in(rows):
        rows = [row for row in rows if not facts.take_cells(row.cells, row.place)]
    if rows:
        first = listed([quoted(cell) for i in range(3) if (cell := cell_at(rows[0], i))] or ["…"])
        size = f"{len(rows)} rows, from {first}" if rows[1:] else first
        facts.leave(
            f"The sheet {quoted(sheet.name)}", [size], "Only one warband's sheets are read."
        )
