"""What a table's header says that each column holds."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, islice, pairwise

from app.engine.exchange.rosters.grids import Row
from app.engine.exchange.rosters.phrases import key_of, plain, quoted

_HEADER_WITHIN = 40
_SPELLINGS = {
    "name": "warriorname heroname groupname modelname fighter character nom nombre",
    "type": "warriortype unittype modeltype trooptype class kind typ tipo",
    "either": "warrior model unit",
    "hero": "ishero heroes heros",
    "rank": "role category herohenchman heroorhenchman",
    "leader": "isleader",
    "count": "number no nr num qty quantity models size groupsize amount headcount noofmodels "
    "numberofmodels quantite anzahl cantidad",
    "xp": "exp experience experiencepoints totalxp totalexperience groupxp groupexp "
    "groupexperience currentxp erfahrung experiencia",
    "M": "move movement",
    "WS": "weaponskill cc",
    "BS": "ballisticskill ct",
    "S": "str strength f",
    "T": "toughness e",
    "W": "wounds pv",
    "I": "init initiative",
    "A": "attacks",
    "Ld": "leadership cd",
    "profile": "stats statline characteristics",
    "save": "sv armoursave armorsave",
    "equipment": "gear items item weapons weapon armour armor wargear kit equipement misc "
    "weaponsandarmour weaponsarmour meleeweapons missileweapons rangedweapons armes armure "
    "ausrustung equipo",
    "skills": "skill competences advances",
    "spells": "spell prayers magic",
    "injuries": "injury seriousinjuries blessures",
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
    "gold": "treasury goldcrowns gc goldintreasury goldleft goldremaining remaininggold",
    "shards": "wyrdstone wyrdstoneshards",
    "stash": "storedequipment",
}
_COLUMNS = {
    spelling: column
    for column, others in _SPELLINGS.items()
    for spelling in (column.casefold(), *others.split())
}
FACTS = ("warband", "list", "player", "gold", "shards", "stash")
"""About the whole warband. They may be columns, or lines above or below the table."""
_NUMBER = ("", "no", "nr", "num", "number")
REPEATABLE = ("equipment", "skills", "spells", "injuries", "rules", "notes")


def column_of(cell: str) -> str:
    if (sign := cell.strip()) in ("", "#"):
        return "count" if sign else ""
    key = key_of(re.sub(r"\(.*\)", "", cell[:80]))
    numbered = _COLUMNS.get(key.rstrip("0123456789"), "")
    return _COLUMNS.get(key) or (numbered if numbered in REPEATABLE else "")


def header_in(rows: Iterable[Row]) -> tuple[int, int]:
    """How many columns the first likely header names, and its index; (0, 0) without one."""
    for index, row in enumerate(islice(rows, _HEADER_WITHIN)):
        columns = set(map(column_of, row.cells)) - {""}
        if len(columns - set(FACTS)) >= 2 and columns & {"name", "type", "either"}:
            return len(columns), index
    return 0, 0


def columns_of(header: Row, numbers_rows: bool) -> list[tuple[str, str]]:
    """Each column, or "" where it is not one of ours, and its heading as typed."""
    typed = [plain(cell) for cell in header.cells]
    named = [column_of(cell) for cell in typed]
    if numbers_rows:
        named[0] = typed[0] = ""
    if named.count("name") > 1:
        # "Nombre" is a name in Spanish, and a number in French.
        named = ["count" if key_of(t) == "nombre" else n for n, t in zip(named, typed, strict=True)]
    stands_for = "type" if "name" in named else "name"
    seen: dict[str, str] = {}
    columns = []
    for column, heading in zip(named, typed, strict=True):
        if column == "either":
            column = "" if stands_for in named else stands_for
        elif key_of(heading) in _NUMBER and column == "count" and named.count("count") > 1:
            column = ""
        if column in seen and column not in ("", *REPEATABLE):
            raise ValueError(f"{quoted(seen[column])} and {quoted(heading)} are the same column")
        seen[column] = heading
        columns.append((column, heading))
    return columns


def numbers_its_rows(rows: Sequence[Row]) -> bool:
    """Whether a first column such as "No." runs 1, 2, 3 and so is no head count."""
    heading, *cells = (row.cells[0].strip().rstrip(".")[:9] for row in rows)
    if column_of(heading) != "count" or key_of(heading) not in _NUMBER:
        return False
    runs = [list(map(int, run)) for figures, run in groupby(cells, str.isdecimal) if figures]
    steps = [later - earlier for run in runs for earlier, later in pairwise(run)]
    # The dead leave gaps in the numbering, but five rising head counts are unlikely.
    return (
        bool(steps) and runs[0][0] == 1 and min(steps) > 0 and (max(steps) == 1 or len(steps) > 3)
    )
