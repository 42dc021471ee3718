"""A roster going out: as text for chat, as CSV, as JSON for scripts, and as our own file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters import descriptions as words
from app.engine.exchange.rosters.preview import Preview
from app.engine.state import State
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.profiles import mount_rating, profile_of, type_of
from app.engine.warbands.records import Gear, Warband, Warrior
from app.engine.warbands.roster import heroes_of, model_count, rating, rout_threshold, warriors_of

_WARRIOR_COLUMNS = (
    *("Name", "Type", "Hero", "Leader", "Count", "XP", *CHARACTERISTICS, "Save", "Equipment"),
    *("Skills", "Spells", "Injuries", "Rules", "Nicknames", "Base rating", "Misses", "Notes"),
)
_WARBAND_COLUMNS = ("Warband", "List", "Player", "Gold", "Wyrdstone", "Stash")

_TEMPLATE = """\
Name,Type,Hero,Count,XP,M,WS,BS,S,T,W,I,A,Ld,Equipment,Skills,Injuries,Warband,List,Gold,Wyrdstone
Ulrika Voss,Mercenary Captain,yes,1,20,4,4,4,3,3,1,4,1,8,"Dagger, Sword, Pistol x2",,,\
My warband,Reikland,35,0
Old Hesk,Champion,yes,1,11,3,4,3,3,3,1,3,1,7,"Dagger, Hammer, Shield",Step Aside,Leg Wound,,,,
The Hanged Men,Swordsman,no,3,0,,,,,,,,,,"Dagger, Sword",,,,,,
"""


def template_csv() -> bytes:
    """A table to start from. Its last row shows that a profile may be left to the list."""
    return _TEMPLATE.replace("\n", "\r\n").encode("utf-8-sig")


def roster_text(state: State, warband: str, *, treasury: bool = True) -> str:
    totals = words.totals(state, warband, treasury=treasury)
    band = state.get(Warband, warband)
    player = f", played by {band.player}" if band.player else ""
    lines = [
        f"{band.name}{f' ({band.list_name})' if band.list_name else ''}{player}",
        " · ".join(f"{what} {figure}" for what, figure in totals.items()),
    ]
    if band.stash:
        lines.append(f"Stash: {', '.join(gear_lines(band.stash))}")
    for title, warriors in words.sections(state, warband).items():
        lines += ["", title.upper()]
        for warrior in warriors:
            lines += _warrior_text(state, warrior)
    return "\n".join(lines)


def _warrior_text(state: State, warrior: Warrior) -> list[str]:
    lines = [f"{warrior.name} ({words.role_in_words(warrior)}), {warrior.xp} XP"]
    if profile := profile_of(state, warrior):
        figures = profile.labelled
        lines.append(f"  {figures} Sv{words.save_text(state, warrior)}")
    return lines + [f"  {what}: {text}" for what, text in words.details(state, warrior).items()]


def roster_csv(state: State, warband: str) -> bytes:
    """With the mark by which Excel knows UTF-8. The first row also has the warband's figures."""
    band = state.get(Warband, warband)
    purse = gold(state, warband), shards(state, warband)
    facts: Sequence[object] = (band.name, band.list_name, band.player, *purse, _gear(band.stash))
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow((*_WARRIOR_COLUMNS, *_WARBAND_COLUMNS))
    rows = [_row(state, warrior) for warrior in warriors_of(state, warband)]
    for row in rows or [[""] * len(_WARRIOR_COLUMNS)]:
        writer.writerow(map(_as_text, (*row, *facts)))
        facts = [""] * len(facts)
    return out.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    """A spreadsheet would run "=1+1" as a formula. After an apostrophe it is text."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*'*[=+\-@]", cell) else cell


def _gear(gear: Iterable[Gear]) -> str:
    counts = Counter(piece.name for piece in gear)
    return ", ".join(name if n == 1 else f"{name} x{n}" for name, n in counts.items())


def _row(state: State, warrior: Warrior) -> list[object]:
    profile, kind = profile_of(state, warrior), type_of(state, warrior)
    hero = {"hero": "yes", "henchman": "no"}.get(warrior.rank, words.RANK_NAMES[warrior.rank])
    rules = words.innate_rules(state, warrior)
    of_his_kind = words.innate_rules(
        state, warrior.but(flags=kind.flags if kind else (), hates=kind.hates if kind else ())
    )
    reminders = [line for line in warrior.reminders if not kind or line not in kind.reminders]
    nicknames = [member.nickname for member in warrior.members]
    return [
        warrior.name,
        warrior.type_name,
        hero,
        "yes" if warrior.leader else "",
        warrior.count,
        warrior.xp,
        *(profile.of(name) if profile else "" for name in CHARACTERISTICS),
        words.save_text(state, warrior).replace("–", "none"),
        _gear(warrior.gear),
        ", ".join(skill.name for skill in warrior.skills),
        ", ".join(words.spell_names(warrior)),
        ", ".join(map(words.injury_title, warrior.injuries)),
        ", ".join([*(name for name in rules if name not in of_his_kind), *reminders]),
        ", ".join(nicknames) if any(nicknames) else "",
        "" if warrior.base_rating is None else warrior.base_rating + mount_rating(state, warrior),
        warrior.misses or "",
        warrior.notes,
    ]


def summary_text(preview: Preview) -> str:
    """Any difference from the file's own totals, the roster, then the other warnings."""
    warnings = [f"  - {warning}" for warning in preview.warnings()]
    first, rest = warnings[: len(preview.differences)], warnings[len(preview.differences) :]
    lines = [*(["THE FILE'S TOTALS DIFFER", *first, ""] if first else [])]
    lines.append(roster_text(preview.state, preview.warband))
    return "\n".join([*lines, "", "WARNINGS", *rest] if rest else lines)


def summary_json(preview: Preview) -> dict[str, object]:
    state, band = preview.state, preview.roster.warband
    return {
        "name": band.name,
        "type": band.list_id or None,
        "format": preview.source,
        "models": model_count(state, band.id),
        "heroes": len(heroes_of(state, band.id)),
        "rating": rating(state, band.id),
        "gold": preview.roster.gold,
        "shards": preview.roster.shards,
        "rout_at": rout_threshold(state, band.id),
        "stash": [piece.name for piece in band.stash],
        "warnings": preview.warnings(),
        "differences": preview.differences,
        "not_understood": preview.unread,
        "warriors": [_warrior_json(state, warrior) for warrior in preview.roster.warriors],
    }


def _warrior_json(state: State, warrior: Warrior) -> dict[str, object]:
    profile = profile_of(state, warrior)
    return {
        "name": warrior.name,
        "type": warrior.type_id or warrior.type_name,
        "type_name": warrior.type_name,
        "rank": warrior.rank.value,
        "leader": warrior.leader,
        "count": warrior.count,
        "xp": warrior.xp,
        "profile": profile and {name: profile.of(name) for name in CHARACTERISTICS},
        "gear": [piece.name for piece in warrior.gear],
        "skills": [skill.name for skill in warrior.skills],
        "spells": [spell.name for spell in warrior.spells],
        "injuries": [injury.name for injury in warrior.injuries],
    }
