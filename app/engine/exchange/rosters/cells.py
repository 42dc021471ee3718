"""A warrior's or a group's cells in a spreadsheet, read once it is known what each holds."""

import re
from collections.abc import Mapping

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS
from app.engine.exchange.rosters import phrases, words
from app.engine.exchange.rosters.draft import DraftWarrior
from app.engine.exchange.rosters.limits import MOST_IN_A_FILE, MOST_XP
from app.engine.exchange.rosters.phrases import folded_key, is_blank, plain, quoted
from app.engine.warbands.paying import MOST_GOLD

_BRACKETED = re.compile(r"(?P<before>.+?) ?\((?P<inside>[^()]+)\)")
_PROMOTED = re.compile(r"^promoted | ?\(promoted\)$", re.I)


def _typed(text: str) -> tuple[str, str]:
    """A type, and the rank in "Captain (Leader)" or "Promoted Warrior"."""
    text, promoted = _PROMOTED.subn("", phrases.as_name(text))
    if (match := _BRACKETED.fullmatch(text)) and phrases.rank_named(match["inside"]):
        return match["before"], match["inside"]
    return text, "hero" if promoted else ""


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


def warrior_from(
    values: Mapping[str, str], section: Rank | None, ticks_heroes: bool
) -> DraftWarrior:
    def cell(column: str) -> str:
        return values.get(column, "")

    figures = phrases.stat_line(cell("profile")) | {
        n: values[n] for n in CHARACTERISTICS if n in values
    }
    profile, brackets = phrases.read_profile(figures)
    save, bonus = phrases.read_save(cell("save") or figures.get("Sv", ""))
    name, (type_name, standing) = phrases.as_name(cell("name")), _typed(cell("type"))
    both = _BRACKETED.fullmatch(name)
    if both and not type_name and words.is_type(both["inside"]):
        name, type_name = both["before"], both["inside"]
    heads = cell("count")
    if not heads:
        name, type_name, heads = phrases.headed(name, type_name)
    count = phrases.whole_number(heads, "the count", MOST_IN_A_FILE, least=1) or 1
    leads = "leader" in (folded_key(cell("rank")), folded_key(cell("hero")), folded_key(standing))
    nicknames = [phrases.as_name(name) for name in re.split("[,;\n]", cell("nicknames"))]
    return DraftWarrior(
        name=name,
        type_name="" if phrases.rank_named(type_name) else type_name,
        rank=_rank(values, phrases.rank_named(standing) or section),
        likely_rank=Rank.HENCHMAN if ticks_heroes else None,
        leader=leads or phrases.ticked(cell("leader"), "leader"),
        count=count,
        nicknames=tuple(nicknames) if any(nicknames) else (),
        xp=phrases.whole_number(cell("xp"), "XP", MOST_XP),
        profile=profile,
        save=save,
        rating=phrases.whole_number(cell("baserating"), "the base rating", MOST_XP, least=-MOST_XP),
        large=phrases.ticked(cell("large"), "large"),
        price=phrases.whole_number(cell("cost"), "the cost", MOST_GOLD),
        whole_price=phrases.whole_number(cell("total"), "the total cost", MOST_GOLD),
        misses=phrases.whole_number(cell("misses"), "games to miss", 99) or 0,
        gear=phrases.carried(cell("equipment")),
        rules=phrases.entries_in(cell("rules")),
        skills=phrases.entries_in(cell("skills")),
        spells=phrases.entries_in(cell("spells")),
        injuries=phrases.entries_in(cell("injuries")),
        skill_lists=phrases.entries_in(cell("skilllists")),
        notes=(*brackets, *bonus, *filter(None, map(plain, cell("notes").split("\n")))),
    )
