"""The game's own words, by which a typed list's names are told from types, gear and a title."""

import re
from functools import cache

from app.engine.content.lists import list_index
from app.folders import bundled

_ENDINGS = {
    "man": "men",
    "wolf": "wolves",
    "Wolf": "Wolves",
    "Shaman": "Shamans",
    "Son of the Guns": "Sons of the Guns",
    "Man-at-Arms": "Men-at-Arms",
    " of Chaos": "s of Chaos",
}
_ALREADY_MANY = ("Brethren", "Kin", "kin", "Crew", "Streltsi", "Gang", "scum", "guard", "s")


def plural(name: str) -> str:
    for ending in sorted(_ENDINGS, key=len, reverse=True):
        if name.endswith(ending):
            return name.removesuffix(ending) + _ENDINGS[ending]
    return name if name.endswith(_ALREADY_MANY) else f"{name}s"


@cache
def _last_words(folder: str, pattern: str, before: str) -> frozenset[str]:
    """Read by pattern, as parsing every list would hold up the typing."""
    texts = (path.read_text(encoding="utf-8") for path in bundled(folder).glob(pattern))
    names = [n for text in texts for n in re.findall(rf'^name = "(.+)"\n{before}', text, re.M)]
    return frozenset(name.split()[-1].casefold() for name in (*names, *map(plural, names)))


def _ends_in(words: str, known: frozenset[str]) -> bool:
    return words.casefold().rpartition(" ")[2] in known


@cache
def _type_words() -> frozenset[str]:
    hirelings = _last_words("tables", "hirelings.toml", 'rank = "hired')
    return _last_words("warbands", "*.toml", "rank") | hirelings


def is_type(words: str) -> bool:
    return _ends_in(words, _type_words())


@cache
def singular(name: str) -> str:
    """One of "Swordsmen" or "Giant Rats". A name of the players' own making stays as it is."""
    start, space, last = name.rpartition(" ")
    ones = (word for word in _type_words() if word != plural(word) == last.casefold())
    one = min(ones, default="")
    return f"{start}{space}{last[0]}{one[1:]}" if one and not name.startswith("The ") else name


def is_gear(words: str) -> bool:
    return _ends_in(words, _last_words("tables", "items.toml", "kind"))


def is_skill(words: str) -> bool:
    return _ends_in(words, _last_words("tables", "skills.toml", "list"))


def names_a_warband(line: str) -> bool:
    """Whether it says "warband" or the like, or ends in a list's name."""
    lists = "|".join(re.escape(entry.name) for entry in list_index())
    return bool(re.search(rf"\b(?:warband|roster|mercenaries|{lists})\W*(?:\d.*)?$", line, re.I))
