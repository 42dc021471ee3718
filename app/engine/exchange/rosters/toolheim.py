"""Toolheim's YAML rosters, which people type by hand."""

import re
from dataclasses import replace
from difflib import get_close_matches

from yaml import MappingNode, Node, SequenceNode

from app.engine.content.lists import Rank
from app.engine.errors import FileError
from app.engine.exchange.rosters import phrases
from app.engine.exchange.rosters.draft import Carried, Draft, DraftWarrior, Totals
from app.engine.exchange.rosters.limits import MOST_IN_A_FILE, MOST_XP, check_entries, check_models
from app.engine.exchange.rosters.loose_yaml import flat, line_of, pairs_of
from app.engine.exchange.rosters.phrases import at, folded_key, quoted
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.profiles import LARGE_RATING, ORDINARY_RATING

_BEAST_RATING = 10
_TOP_KEYS = {
    "warband": ("name",),
    "gc": ("gold", "goldcrowns", "treasury"),
    "shards": ("wyrdstone", "wyrdstones", "shard"),
    "equipment": ("stash",),
    "heros": ("heroes",),
    "henchmen": ("henchman", "groups"),
    "hiredswords": (),
    "rating": ("warbandrating",),
    **dict.fromkeys(("player", "notes", "campaign", "objective", "alignment", "active"), ()),
    "achievements": (),
}
_SECTIONS = {"heros": Rank.HERO, "hiredswords": Rank.HIRED_SWORD, "henchmen": Rank.HENCHMAN}
_WARRIOR_KEYS = {
    "hero": ("group", "name", "henchman"),
    "count": ("number", "qty", "models"),
    "xp": ("exp", "experience"),
    "stats": ("profile", "stat"),
    "weapons": ("weapon",),
    "armour": ("armor",),
    "equipment": ("gear", "items"),
    "rules": ("specialrules", "rule"),
    "dramatispersonae": ("dramatispersona",),
    **dict.fromkeys(("skills", "spells", "skilllists", "injuries", "notes", "hiredsword"), ()),
    **dict.fromkeys(("large", "mount", "attackanimal", "slowwitted", "warbandaddition"), ()),
}
_LISTS = ("weapons", "armour", "equipment", "rules", "skills", "spells", "injuries", "notes")
_XP = re.compile(r"\[([^\[\]]*)\]$")


class _Fields:
    """A mapping's values under our keys. Misspelt keys are understood, and unknown ones kept."""

    def __init__(self, node: Node, keys: dict[str, tuple[str, ...]], warnings: list[str]) -> None:
        spellings = {other: key for key, others in keys.items() for other in (key, *others)}
        self.known: dict[str, Node] = {}
        self.others: list[tuple[str, Node]] = []
        pairs = pairs_of(node)
        if len(pairs) > 100:
            line = line_of(node)
            raise FileError(f"Line {line}: there are over 100 keys here, which is the limit.")
        for typed, value in pairs:
            key = folded_key(typed)
            near = [key] if key in spellings else get_close_matches(key, spellings, 1, 0.85)
            if near:
                self._take(spellings[near[0]], typed, value, warnings)
            else:
                self.others.append((typed, value))
                warnings.append(
                    f"The key {quoted(typed)} is not part of the format. Its value is kept in "
                    "the notes."
                )

    def _take(self, key: str, typed: str, value: Node, warnings: list[str]) -> None:
        first = self.known.setdefault(key, value)
        if first is value or flat(first) == flat(value):
            return
        again = (
            f"Line {line_of(value)}: {quoted(typed)} was already given on line {line_of(first)}."
        )
        if key not in (*_LISTS, "skilllists", *_SECTIONS):
            raise FileError(f"{again} Remove one, or begin a new warrior with a dash.")
        warnings.append(f"{again} Both are kept.")
        both = [
            n for o in (first, value) for n in (o.value if isinstance(o, SequenceNode) else [o])
        ]
        self.known[key] = SequenceNode("", both, first.start_mark, value.end_mark)

    def text(self, key: str, between: str = ", ") -> str:
        return flat(self.known[key], between) if key in self.known else ""

    def place(self, key: str) -> str:
        return f"Line {line_of(self.known[key])}" if key in self.known else ""

    def number(self, key: str, most: int, least: int = 0) -> int:
        with at(self.place(key)):
            return phrases.whole_number(self.text(key), key, most, least=least) or 0

    def ticked(self, key: str) -> bool:
        with at(self.place(key)):
            return phrases.ticked(self.text(key), key)

    def listed(self, key: str) -> tuple[str, ...]:
        with at(self.place(key)):
            return phrases.entries_in(self.text(key))

    def carried(self, key: str) -> tuple[Carried, ...]:
        with at(self.place(key)):
            return phrases.carried(self.text(key))

    def notes(self, *keys: str) -> list[str]:
        kept = [(key, self.known[key]) for key in keys if key in self.known] + self.others
        notes = [f"{key.capitalize()}: {flat(node)}" for key, node in kept if _says(flat(node))]
        return [*notes, *filter(_says, [self.text("notes", "\n")])]


def _says(text: str) -> bool:
    return not phrases.is_blank(text) and text != "0"


def read_toolheim(root: Node) -> Draft:
    warnings: list[str] = []
    top = _Fields(root, _TOP_KEYS, warnings)
    if top.known.keys().isdisjoint(_SECTIONS):
        raise FileError("It has no “heros” or “henchmen”, so it is cut short or is not a roster.")
    entries = [(node, rank) for key, rank in _SECTIONS.items() for node in _entries(top, key)]
    check_models(len(entries))
    last = max((line_of(node) for node, _ in entries), default=0)
    bare = len(entries) > 1 and not any("stat" in flat(node) for node, _ in entries)
    warriors, listed = [], 0
    for node, rank in entries:
        warriors.append(_warrior(node, rank, line_of(node) == last and not bare, warnings))
        check_entries(listed := listed + warriors[-1].entries)
    with at(top.place("warband")):
        name, list_name = map(phrases.as_name, _bracketed(phrases.plain(top.text("warband"))))
    return Draft(
        source="Toolheim",
        name=name,
        list_name=list_name,
        player=phrases.plain(top.text("player")),
        gold=top.number("gc", MOST_GOLD, -MOST_GOLD),
        shards=top.number("shards", MOST_GOLD),
        stated=Totals(rating=top.number("rating", MOST_GOLD) or None),
        stash=top.carried("equipment"),
        warriors=tuple(warriors),
        notes=tuple(top.notes("campaign", "objective", "alignment", "achievements", "active")),
        warnings=tuple(warnings),
    )


def _entries(top: _Fields, key: str) -> list[Node]:
    section = top.known.get(key)
    if section is None or phrases.is_blank(flat(section)):
        return []
    entries = list(section.value) if isinstance(section, SequenceNode) else [section]
    if stray := next((node for node in entries if not isinstance(node, MappingNode)), None):
        raise FileError(
            f"Line {line_of(stray)}: a warrior begins “- hero:” or “- group:”, "
            f"not {quoted(flat(stray))}. The file may be cut short."
        )
    return entries


def _warrior(node: Node, rank: Rank, last: bool, warnings: list[str]) -> DraftWarrior:
    own = _Fields(node, _WARRIOR_KEYS, warnings)
    with at(own.place("hero") or f"Line {line_of(node)}"):
        warrior = _heading(own.text("hero"), own.text("count"), own.text("xp"))
        if last and not own.text("stats"):
            raise ValueError("the last warrior has no stats, so the file seems to be cut short")
    with at(own.place("stats")):
        values = phrases.stat_line(own.text("stats"))
        profile, brackets = phrases.read_profile(values)
        save, bonus = phrases.read_save(values.get("Sv", ""))
    if own.ticked("hiredsword"):
        rank = Rank.HIRED_SWORD
    if own.ticked("dramatispersonae"):
        rank = Rank.DRAMATIS_PERSONA
    rating = LARGE_RATING if own.ticked("large") else ORDINARY_RATING
    if own.ticked("mount") or own.ticked("attackanimal"):
        # The format rates a beast at a flat 10, whatever its experience.
        rating = _BEAST_RATING - (warrior.xp or 0)
    marks = {"attackanimal": "Animal", "slowwitted": "Slow-witted"}
    return replace(
        warrior,
        rank=rank,
        profile=profile,
        save=save,
        rating=rating + own.number("warbandaddition", MOST_XP, -MOST_XP),
        large=own.ticked("large"),
        mount=own.ticked("mount"),
        gear=(*own.carried("weapons"), *own.carried("armour"), *own.carried("equipment")),
        rules=(*own.listed("rules"), *(word for key, word in marks.items() if own.ticked(key))),
        skills=own.listed("skills"),
        spells=own.listed("spells"),
        injuries=own.listed("injuries"),
        skill_lists=own.listed("skilllists"),
        notes=(*brackets, *bonus, *own.notes()),
    )


def _heading(text: str, count_line: str, xp_line: str) -> DraftWarrior:
    """From "Name (Type) [8XP]" or "Name (3 Type) [0XP]"."""
    text, cost = phrases.without_price(phrases.plain(text))
    xp = ""
    if match := _XP.search(text):
        xp, text = re.sub(r"(?i)^e?xp:?", "", match[1]), text[: match.start()].strip()
    if text.count("(") != text.count(")") or re.search(r"\[[^\]]*$|\d ?xp\b", text, re.I):
        raise ValueError(f"{quoted(text)} should read like “Name (Type) [8XP]”")
    name, type_name = map(phrases.as_name, _bracketed(text))
    if type_name.isdecimal():
        type_name, heads = "", type_name
    else:
        name, type_name, heads = phrases.headed(name, type_name)
        name, type_name = ("", name) if heads and not type_name else (name, type_name)
    if not name and not type_name:
        raise ValueError("this warrior has no “hero:” or “group:” line with a name")
    return DraftWarrior(
        name=name,
        type_name=type_name,
        count=_agreed("the head count", heads, count_line, MOST_IN_A_FILE, least=1) or 1,
        xp=_agreed("experience", xp, xp_line, MOST_XP),
        price=cost,
    )


def _agreed(what: str, in_heading: str, on_its_line: str, most: int, least: int = 0) -> int | None:
    first, second = (
        phrases.whole_number(text, what, most, least=least) for text in (in_heading, on_its_line)
    )
    if first is not None and second is not None and first != second:
        raise ValueError(f"{what} is {first} here, but {second} on a line below")
    return second if first is None else first


def _bracketed(text: str) -> tuple[str, str]:
    """What comes before the last brackets, and what is in them."""
    depth = 0
    for index in range(len(text) - 1, -1, -1) if text.endswith(")") else ():
        depth += {")": 1, "(": -1}.get(text[index], 0)
        if depth == 0:
            return text[:index].strip(), text[index + 1 : -1].strip()
    return text, ""
