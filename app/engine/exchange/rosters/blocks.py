"""A sheet like the printed roster: a block of labelled cells round each warrior's profile."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters import phrases, words
from app.engine.exchange.rosters.cells import warrior_from
from app.engine.exchange.rosters.columns import FACTS, REPEATABLE, column_of, profile_runs
from app.engine.exchange.rosters.draft import DraftWarrior, SheetRow
from app.engine.exchange.rosters.facts import Facts, fact_in, fact_named
from app.engine.exchange.rosters.headers import cell_at
from app.engine.exchange.rosters.limits import check_models
from app.engine.exchange.rosters.phrases import at, is_blank, plain

_NAMING = ("name", "type", "either")


def profiles_in(rows: Sequence[SheetRow]) -> list[tuple[int, list[int]]]:
    """The row and columns of each run of characteristic headings with figures right under it."""
    return [
        (index, run)
        for index, (row, below) in enumerate(pairwise(rows))
        for run in profile_runs(row.cells)
        if not any(cell_at(below, column)[:2].isalpha() for column in run)
    ]


def read_blocks(rows: Sequence[SheetRow], section: Rank | None, facts: Facts) -> list[DraftWarrior]:
    """Blocks may stand side by side, each in its own band of columns."""
    profiles = profiles_in(rows)
    check_models(len(profiles))
    starts: list[int] = []
    for first in sorted({run[0] for _, run in profiles}):
        if not starts or first >= starts[-1] + len(CHARACTERISTICS):
            starts.append(first)
    near = [row for index, _ in profiles for row in rows[max(0, index - 1) : index + 2]]
    margin = starts[0] - min(i for row in near for i, cell in enumerate(row.cells) if cell.strip())
    edges = [0, *(start - margin for start in starts[1:]), None]
    warriors: list[DraftWarrior] = []
    for left, right in pairwise(edges):
        band = [row.but(cells=row.cells[left:right]) for row in rows]
        band = [row for row in band if row.filled]
        warriors += _band(band, section, facts)
    return warriors


def _label(cell: str) -> str:
    column = column_of(cell.partition(":")[0])
    plain_word = column in ("either", "hero", "leader", "large") and ":" not in cell
    return "" if plain_word or column in (*FACTS, *CHARACTERISTICS) else column


def _heading(row: SheetRow) -> Rank | None:
    cells = [cell for cell in row.cells if cell.strip()]
    many = cells[0].strip(": ").casefold().endswith(("s", "men"))
    return phrases.rank_named(cells[0]) if len(cells) == 1 or (many and len(cells) < 4) else None


def _is_about_the_warband(row: SheetRow) -> bool:
    first = plain(next(filter(str.strip, row.cells))).rstrip(":")
    fact = (fact_in(first) or (fact_named(first), ""))[0]
    return fact in (*FACTS, "budget") or (bool(fact) and "warband" in first.casefold())


def _top(rows: Sequence[SheetRow], profile: int, column: int, floor: int) -> int:
    """The row where the block round a profile begins."""
    above = []
    for index in range(profile, floor - 1, -1):
        if index < profile and (_heading(rows[index]) or _is_about_the_warband(rows[index])):
            break
        above.append(index)
    for wanted in (("name",), _NAMING):
        if labelled := [i for i in above if any(_label(c) in wanted for c in rows[i].cells)]:
            typed = [
                i for i in above if i == labelled[0] - 1 and _label(rows[i].cells[0]) == "type"
            ]
            return (typed or labelled)[0]
    beside = (cell for row in rows[profile : profile + 2] for cell in row.cells[:column])
    if any(cell.strip() and not _label(cell) for cell in beside) or len(above) == 1:
        return profile
    two_lines = len(above) > 2 and rows[profile - 2].number == rows[profile].number - 2
    apart = two_lines and (
        profile - 2 == 0 or rows[profile - 3].number < rows[profile - 2].number - 1
    )
    return (
        profile - 2
        if apart and words.is_type(plain(" ".join(rows[profile - 1].cells)))
        else profile - 1
    )


def _band(rows: Sequence[SheetRow], section: Rank | None, facts: Facts) -> Iterator[DraftWarrior]:
    tops, floor = {}, 0
    for index, run in profiles_in(rows):
        tops[_top(rows, index, run[0], floor)] = index, run
        floor = index + 2
    index = 0
    while index < len(rows):
        row, end = rows[index], index + 1
        if index in tops:
            profile, run = tops[index]
            end = profile + 2
            while end < len(rows) and end not in tops and not _ends_a_block(rows, end):
                end += 1
            block = [
                *rows[index : profile + 2],
                *(each for each in rows[profile + 2 : end] if not profile_runs(each.cells)),
            ]
            values = _Block(block, facts).read(profile - index, run)
            if values.get("name") or values.get("type"):
                with at(row.place):
                    yield warrior_from(values, section, ticks_heroes=False)
            elif any(value.strip("0") for value in values.values()):
                facts.leave(row.place, values.values(), "It has no warrior's name or type.")
        elif rank := _heading(row):
            section = rank
            facts.leave(
                row.place, [c for c in row.cells if c.strip()][1:], "It is beside a heading."
            )
        elif not _is_unfilled(row) and not facts.take_cells(row.cells, row.place):
            if index == 0 and not facts.title:
                facts.title = plain(" ".join(row.cells))[:200]
            else:
                facts.leave(row.place, row.cells, "It is outside the warriors' blocks.")
        index = end


def _is_unfilled(row: SheetRow) -> bool:
    """A form's labels, with nothing written in."""
    return bool(profile_runs(row.cells)) or all(
        _label(cell) and not cell.partition(":")[2].strip() for cell in row.cells if cell.strip()
    )


def _ends_a_block(rows: Sequence[SheetRow], index: int) -> bool:
    row = rows[index]
    after_a_gap = row.number > rows[index - 1].number + 1
    first = next(filter(str.strip, row.cells))
    detail = _label(first) in (*REPEATABLE, "xp") and "cost" not in map(_label, row.cells)
    return bool(_heading(row)) or _is_about_the_warband(row) or (after_a_gap and not detail)


class _Block:
    def __init__(self, rows: Sequence[SheetRow], facts: Facts) -> None:
        self._rows, self._facts = rows, facts
        self._cells = {
            (down, across): cell.strip()
            for down, row in enumerate(rows)
            for across, cell in enumerate(row.cells)
            if cell.strip()
        }
        self._values: dict[str, str] = {}

    def read(self, down: int, run: list[int]) -> dict[str, str]:
        for name, across in zip(CHARACTERISTICS, run, strict=True):
            del self._cells[down, across]
            self._values[name] = self._cells.pop((down + 1, across), "")
        labels = {place: label for place, cell in self._cells.items() if (label := _label(cell))}
        inline = {place: self._cells.pop(place).partition(":")[2].strip() for place in labels}
        for place, label in labels.items():
            said = [inline[place]] if inline[place] else []
            if not said or label in REPEATABLE:
                said += self._labelled(place, label, labels, in_header=place[0] == down)
            for cell in said:
                self._put("name" if label == "either" else label, cell, place[0])
        for (row, _), cell in self._cells.items():
            self._put(self._guess(cell, early=row <= down + 1), cell, row)
        return self._values

    def _labelled(
        self,
        place: tuple[int, int],
        label: str,
        labels: dict[tuple[int, int], str],
        in_header: bool,
    ) -> list[str]:
        """The cells that a label stands for: those to its right, or else those under it."""
        down, across = place
        width = len(self._rows[down].cells)
        stop = next((a for a in range(across + 1, width) if (down, a) in labels), width)
        right = [(down, a) for a in range(across + 1, stop) if (down, a) in self._cells]
        if label == "xp":
            # A track of boxes is no figure: the total stands after it, or not at all.
            right = [p for p in right if re.fullmatch(r"(?i)[\d.]+(?: ?e?xp)?", self._cells[p])]
            right = right if len(right) == 1 else []
        column = (
            right[0][1]
            if right and not (in_header and (down + 1, across) in self._cells)
            else across
        )
        right = right if column != across else []
        below = []
        for row in range(down + 1, len(self._rows)):
            if any((row, a) in labels for a in range(across, column + 1)):
                break
            below += [(row, column)] * ((row, column) in self._cells)
        if label not in REPEATABLE:
            return [
                self._cells.pop(p) for p in (right or [b for b in below if b[0] == down + 1])[:1]
            ]
        wordy = [p for p in (*right, *below) if not self._cells[p].isdecimal()]
        return [self._cells.pop(p) for p in wordy]

    def _guess(self, cell: str, *, early: bool) -> str:
        """What a cell without a label holds."""
        first = re.split(r"[,;\n]", cell)[0]
        if re.fullmatch(r"(?i)\d+ ?e?xp", cell):
            return "xp"
        if re.fullmatch(r"(?i)\d+ ?gc", cell):
            return "cost"
        if phrases.rank_named(cell):
            return "rank"
        if words.is_type(cell) and "type" not in self._values and "(" not in cell:
            return "type"
        if words.is_gear(first):
            return "equipment"
        if words.is_ability(first):
            return "rules"
        if early and any(map(str.isalpha, cell)):
            return "type" if "name" in self._values else "name"
        return ""

    def _put(self, column: str, cell: str, row: int) -> None:
        if column in REPEATABLE:
            self._values[column] = f"{self._values.get(column, '')}\n{cell}".strip()
        elif column and column not in self._values:
            self._values[column] = cell
        elif not is_blank(cell):
            why = "It is in a warrior's block, but nothing says what it is."
            self._facts.leave(self._rows[row].place, [cell], why)
