"""A table with a row for each warrior or group, under a header that names the columns."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS
from app.engine.errors import FileError
from app.engine.exchange.rosters import phrases
from app.engine.exchange.rosters.draft import Draft, DraftWarrior
from app.engine.exchange.rosters.grids import DELIMITERS, Row, text_rows
from app.engine.exchange.rosters.limits import MOST_GOLD, MOST_MODELS, MOST_XP, check_models
from app.engine.exchange.rosters.phrases import at, is_blank, key_of, plain, quoted

_HEADER_WITHIN = 40
_WIDEST_HEADER = 100
_SPELLINGS = {
    "name": "warriorname heroname groupname modelname fighter character nom nombre",
    "type": "warriortype unittype modeltype trooptype class kind",
    "either": "warrior model unit",
    "hero": "ishero heroes heros",
    "rank": "role category herohenchman heroorhenchman",
    "leader": "isleader",
    "count": "number no num qty quantity models size groupsize amount headcount",
    "xp": "exp experience experiencepoints totalxp",
    "M": "move movement",
    "WS": "weaponskill cc",
    "BS": "ballisticskill ct",
    "S": "str strength",
    "T": "toughness",
    "W": "wounds pv",
    "I": "init initiative",
    "A": "attacks",
    "Ld": "leadership cd",
    "profile": "stats statline characteristics",
    "save": "sv armoursave armorsave",
    "equipment": "gear items item weapons weapon armour armor wargear kit equipement misc "
    "weaponsandarmour weaponsarmour meleeweapons missileweapons rangedweapons",
    "skills": "skill",
    "spells": "spell prayers magic",
    "injuries": "injury seriousinjuries",
    "rules": "specialrules abilities skillsandinjuries",
    "skilllists": "",
    "nicknames": "members",
    "large": "largecreature",
    "cost": "price hirecost",
    "baserating": "",
    "misses": "missesgames gamestomiss",
    "notes": "note comment comments remarks",
    "warband": "warbandname band",
    "list": "warbandlist warbandtype faction",
    "player": "playername",
    "gold": "treasury goldcrowns gc",
    "shards": "wyrdstone wyrdstoneshards",
    "stash": "storedequipment",
}
_COLUMNS = {
    spelling: column
    for column, others in _SPELLINGS.items()
    for spelling in (column.casefold(), *others.split())
}
_FACTS = ("warband", "list", "player", "gold", "shards", "stash")
"""About the whole warband. They may be columns, or lines above or below the table."""
_SEVERAL = re.compile(r"^(\d+) ?[x×] | [x×] ?(\d+)$")
_REPEATABLE = ("equipment", "skills", "spells", "injuries", "rules", "notes")


def _column(cell: str) -> str:
    key = key_of(re.sub(r"\(.*\)", "", cell[:80]))
    numbered = _COLUMNS.get(key.rstrip("0123456789"), "")
    return _COLUMNS.get(key) or (numbered if numbered in _REPEATABLE else "")


def _header_in(rows: Iterable[Row]) -> tuple[int, int]:
    """How many columns the first likely header names, and its index; (0, 0) without one."""
    for index, row in enumerate(islice(rows, _HEADER_WITHIN)):
        columns = set(map(_column, row.cells)) - {""}
        if len(columns - set(_FACTS)) >= 2 and columns & {"name", "type", "either"}:
            return len(columns), index
    return 0, 0


def delimited_rows(text: str) -> list[Row] | None:
    """The text's rows under the delimiter that gives the fullest header, if any gives one."""
    head = "\n".join(line[:4000] for line in text.lstrip("\n").split("\n", 200)[:200])

    def columns(delimiter: str) -> int:
        lines = (line for line in head.split("\n") if line.strip(f" {delimiter}"))
        return _header_in(Row("", tuple(line.split(delimiter)[:_WIDEST_HEADER])) for line in lines)[
            0
        ]

    best = max(DELIMITERS, key=columns)
    if not columns(best):
        return None
    rows = list(text_rows(text, best))
    if not text.endswith("\n"):
        _check_ending(rows[_header_in(rows)[1] :])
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
    tables = {title: rows for title, rows in sheets.items() if _header_in(rows)[0]}
    if not tables:
        raise FileError("No row names the columns. Add a header such as Name, Type, Count, XP.")
    table = _Table()
    for index, (title, rows) in enumerate(tables.items()):
        if index == 0 or phrases.rank_named(title):
            table.read(rows, phrases.rank_named(title))
        else:
            table.warnings.append(f"The sheet {quoted(title)} was not read: one warband at a time.")
    return table.draft(source)


class _Table:
    def __init__(self) -> None:
        self.warriors: list[DraftWarrior] = []
        self.warnings: list[str] = []
        self._facts: dict[str, tuple[str, str]] = {}
        self._header: list[tuple[str, str]] = []

    def read(self, rows: list[Row], section: Rank | None) -> None:
        start = _header_in(rows)[1]
        for row in rows[:start]:
            if not self._take_facts(row):
                section = _section(row) or section
        for row in rows[start:]:
            with at(row.place):
                if _header_in([row])[0] and (row is rows[start] or not _has_figures(row)):
                    self._take_header(row)
                elif rank := _section(row):
                    section = rank
                elif not self._is_aside(row):
                    self._take_warrior(row, section)

    def _take_header(self, row: Row) -> None:
        self._header = [(_column(cell), plain(cell)) for cell in row.cells]
        named = [column for column, _ in self._header]
        stands_for = "type" if "name" in named else "name"
        for index, (column, typed) in enumerate(self._header):
            if column == "either":
                self._header[index] = ("" if stands_for in named else stands_for), typed
            elif key_of(typed) in ("no", "num", "number") and named.count("count") > 1:
                self._header[index] = "", typed
        seen: dict[str, str] = {}
        for column, typed in self._header:
            if column in seen and column not in ("", *_REPEATABLE):
                raise ValueError(f"{quoted(seen[column])} and {quoted(typed)} are the same column")
            seen[column] = typed
        for column, typed in self._header:
            warning = f"The column {quoted(typed)} is not one of ours. It is kept in the notes."
            if typed and not column and warning not in self.warnings:
                self.warnings.append(warning)

    def _take_facts(self, row: Row) -> bool:
        """Take "Gold: 35" or "Gold", "35", and say whether the row began with such a fact."""
        cells = [cell for cell in row.cells if cell.strip()]
        took = False
        while cells:
            label, _, value = cells.pop(0).partition(":")
            if _column(label) not in _FACTS:
                break
            if not value.strip() and cells and _column(cells[0].partition(":")[0]) not in _FACTS:
                value = cells.pop(0)
            if _column(label) == "stash":
                value, cells = ", ".join([value, *cells]), []
            with at(row.place):
                self._take_fact(_column(label), value, row.place)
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
            )
        self._facts[fact] = f"{earlier}, {value}", where

    def _is_aside(self, row: Row) -> bool:
        """A fact, a total or a comment among the warriors."""
        cells = [plain(cell) for cell in row.cells if cell.strip()]
        if len(cells) <= 2 and self._take_facts(row):
            return True
        if key_of(cells[0]) in ("total", "totals", "sum", "grandtotal", "subtotal"):
            return not any(
                character.isalpha() for character in "".join(cells[1:]).replace("gc", "")
            )
        if cells[0].startswith("# ") and len(row.cells) < len(self._header):
            self.warnings.append(f"{row.place} ({quoted(cells[0])}) is a comment, and is left out.")
            return True
        return False

    def _cells(self, row: Row) -> tuple[dict[str, str], list[str]]:
        """The row's cells by column, and notes made of the rest."""
        width = len(self._header)
        cells, spill = list(row.cells[:width]), [c for c in row.cells[width:] if c.strip()]
        if spill and self._header[-1][0] not in _REPEATABLE:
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
        for fact in _FACTS:
            self._take_fact(fact, values.pop(fact, ""), row.place)
        if not values.get("name") and not values.get("type"):
            if all(is_blank(v) or key_of(v) in ("0", "false", "no") for v in values.values()):
                return
            raise ValueError("this warrior has neither a name nor a type")
        columns = [column for column, _ in self._header]
        if len(row.cells) < len(columns) and len(row.cells) == 1 and len(columns) > 3:
            raise ValueError(
                f"{quoted(plain(row.cells[0]))} is one cell under {len(columns)} columns; the "
                "file may be cut short, or this line may use another separator"
            )
        warrior = _warrior(values, section, ticks_heroes="hero" in columns)
        self.warriors.append(replace(warrior, notes=(*warrior.notes, *notes)))
        check_models(len(self.warriors))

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
            list_name=name("list"),
            player=name("player"),
            gold=number("gold", -MOST_GOLD),
            shards=number("shards", 0),
            stash=stash,
            warriors=tuple(self.warriors),
            warnings=tuple(self.warnings),
        )


def _has_figures(row: Row) -> bool:
    return any(cell.strip().isdigit() for cell in row.cells)


def _section(row: Row) -> Rank | None:
    cells = [cell for cell in row.cells if cell.strip()]
    return phrases.rank_named(cells[0]) if len(cells) == 1 else None


def _rank(values: Mapping[str, str], section: Rank | None) -> Rank | None:
    hero = values.get("hero", "")
    for said in (values.get("rank", ""), hero, values.get("type", "")):
        if rank := phrases.rank_named(said):
            return rank
    if not is_blank(values.get("rank", "")):
        wrong = quoted(plain(values["rank"]))
        raise ValueError(f"the rank must be hero, henchman or hired sword, not {wrong}")
    if not is_blank(hero):
        return Rank.HERO if phrases.ticked(hero, "hero") else Rank.HENCHMAN
    return section


def _warrior(values: Mapping[str, str], section: Rank | None, ticks_heroes: bool) -> DraftWarrior:
    def cell(column: str) -> str:
        return values.get(column, "")

    figures = phrases.stat_line(cell("profile")) | {
        n: values[n] for n in CHARACTERISTICS if n in values
    }
    profile, brackets = phrases.read_profile(figures)
    save, bonus = phrases.read_save(cell("save") or figures.get("Sv", ""))
    name, type_name, heads = (
        phrases.as_name(cell("name")),
        phrases.as_name(cell("type")),
        cell("count"),
    )
    if not heads and (several := _SEVERAL.search(type_name)):
        heads, type_name = several[1] or several[2], _SEVERAL.sub("", type_name)
    elif not heads and (several := _SEVERAL.search(name)):
        heads, name = several[1] or several[2], _SEVERAL.sub("", name)
    count = phrases.whole_number(heads, "the count", MOST_MODELS, least=1) or 1
    leads = "leader" in (key_of(cell("rank")), key_of(cell("hero")))
    nicknames = [phrases.as_name(name) for name in re.split("[,;\n]", cell("nicknames"))]
    return DraftWarrior(
        name=name,
        type_name="" if phrases.rank_named(type_name) else type_name,
        rank=_rank(values, section),
        likely_rank=Rank.HENCHMAN if ticks_heroes else None,
        leader=leads or phrases.ticked(cell("leader"), "leader"),
        count=count,
        nicknames=tuple(nicknames) if any(nicknames) else (),
        xp=phrases.whole_number(cell("xp"), "XP", MOST_XP),
        profile=profile,
        save=save,
        rating=phrases.whole_number(cell("baserating"), "the base rating", MOST_XP, least=-MOST_XP),
        large=phrases.ticked(cell("large"), "large"),
        cost=phrases.whole_number(cell("cost"), "the cost", MOST_GOLD),
        misses=phrases.whole_number(cell("misses"), "games to miss", 99) or 0,
        gear=phrases.carried(cell("equipment")),
        rules=phrases.listed(cell("rules")),
        skills=phrases.listed(cell("skills")),
        spells=phrases.listed(cell("spells")),
        injuries=phrases.listed(cell("injuries")),
        skill_lists=phrases.listed(cell("skilllists")),
        notes=(*brackets, *bonus, *filter(None, map(plain, cell("notes").split("\n")))),
    )
