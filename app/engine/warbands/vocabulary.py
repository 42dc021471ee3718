"""Warrior types in the singular and the plural."""

import re
from functools import cache

from app.engine.content.index import shipped_index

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
def _type_words() -> frozenset[str]:
    names = [name for _, name in shipped_index().types if not re.search(",| the ", name)]
    return frozenset(name.split()[-1].casefold() for name in (*names, *map(plural, names)))


def ends_in_a_type(words: str) -> bool:
    return words.casefold().rpartition(" ")[2] in _type_words()


@cache
def singular(name: str) -> str:
    """One of "Swordsmen" or "Giant Rats". A name of the players' own making stays as it is."""
    start, space, last = name.rpartition(" ")
    ones = (word for word in _type_words() if word != plural(word) == last.casefold())
    one = min(ones, default="")
    return f"{start}{space}{last[0]}{one[1:]}" if one and not name.startswith("The ") else name
