"""The small things that people type in any roster: figures, ticks, profiles and lists of gear.

What cannot be understood raises ValueError, and the reader adds the line with `at`.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS, Profile
from app.engine.errors import FileError
from app.engine.exchange.rosters.draft import Carried
from app.engine.exchange.rosters.limits import MOST_OF_AN_ITEM, check_entries
from app.engine.warbands.profiles import profile_from
from app.engine.wording import LONGEST_NAME, unaccented

_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null", "nil", "~"}
_NOTHING |= {"nothing", "empty", "(none)", "(empty)", "--", "/", "keine", "aucun", "rien", "nada"}
_YES = {"yes", "y", "true", "1", "1.0", "x", "on", "✓", "✔", "oui", "ja", "si", "vrai", "wahr"}
_YES |= {"sí", "sì", "tak"}
_NO = {"no", "n", "false", "0", "0.0", "off", "non", "nein", "faux", "falsch", "nie"}
_RANKS = {
    r"hero(?:e?s|ines?)?|held(?:en)?|leader|ero[ei]|bohater(?:owie)?": Rank.HERO,
    r"hench(?:m[ae]n|wom[ae]n)?(?:groups?)?|groups?|hommes?demain|gefolgsleute"
    r"|gefolge|secuaces|truppa|stronnicy": Rank.HENCHMAN,
    r"hiredswords?|hirelings?|francs?tireurs?": Rank.HIRED_SWORD,
    r"dramatispersonae?|specialcharacters?": Rank.DRAMATIS_PERSONA,
}
_UNITS = re.compile(
    r"^[x×+] ?| ?(?:x|×|xp|exp|gcs?|gold(?: crowns?)?|crowns?|pts|points|shards?|models?)?"
    r"(?: each)?$"
)
_STAT = re.compile(
    r"(WS|BS|Ld|Sv|Save|M|S|T|W|I|A) ?[:=]? ?"
    r"((?:\d?D\d(?:[+-]\d)?|\+?\d+|[-–—])[+\"”*]?(?: ?\([^()]*\))?)[ ,;/|]*",
    re.I,
)
_NUMBERED = (
    re.compile(r"(?P<number>\d+)(?: ?× ?| ?[xX] |x(?=[A-Z])| (?![Hh]anded|[Hh]\b))(?P<name>\D.*)"),
    re.compile(r"(?P<name>.+?)(?: [xX]| ?×) ?(?P<number>\d+)"),
    re.compile(r"(?P<name>.+?) ?\([x×]?(?P<number>\d+)[x×]?\)"),
)
_TWO = re.compile(r"^two (?!hand)", re.I)
_PRICE = re.compile(
    r"\{ ?(\d{1,6}) ?(?:gcs?)? ?\}|[(\[] ?(\d{1,6}) ?(?:gcs?|g|pts) ?[)\]]"
    r"|(?: [-–—@=]|:)? (\d{1,6}) ?(?:gcs?|g|pts)$",
    re.I,
)
_INCREASE = re.compile(
    r"\+ ?(\d) ?([^\W\d]+(?: skill)?)"
    r"|([^\W\d]+) ?\+ ?(\d)|(\d) ?\+ ?([^\W\d]+)",
    re.I,
)
_RAISED = {name.casefold(): name for name in CHARACTERISTICS} | {
    "cc": "WS",
    "ct": "BS",
    "f": "S",
    "e": "T",
    "pv": "W",
    "cd": "Ld",
    "movement": "M",
    "weaponskill": "WS",
    "ballisticskill": "BS",
    "strength": "S",
    "toughness": "T",
    "wound": "W",
    "wounds": "W",
    "initiative": "I",
    "attack": "A",
    "attacks": "A",
    "leadership": "Ld",
}
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u2060\ufeff\ud800-\udfff]")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Turn a ValueError into a message that begins with the place, such as "Line 4"."""
    try:
        yield
    except ValueError as error:
        raise FileError(f"{place}: {error}.") from error


def plain(text: str) -> str:
    """On one line, without stray spaces or invisible characters."""
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text).split()))


def as_name(text: str) -> str:
    name = plain(text)
    if len(name) > LONGEST_NAME:
        raise ValueError(f"{quoted(name)} is over {LONGEST_NAME} characters, the limit for a name")
    return name


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 48 else f"“{text[:48]}…”"


_LETTERS = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    """Lower case, without accents or punctuation."""
    letters = unaccented(text.casefold().replace("œ", "oe").replace("&", " and "))
    return _LETTERS.findall(letters.replace("'", "").replace("’", "").replace("`", ""))


@lru_cache(maxsize=4096)
def folded_key(text: str) -> str:
    """A header or a key, whatever its case, spaces and punctuation."""
    return "".join(words_of(text[:LONGEST_NAME]))


def is_blank(text: str) -> bool:
    return plain(text).casefold() in _NOTHING


def whole_number(text: str, what: str, most: int, *, least: int = 0) -> int | None:
    """None for an empty value."""
    if is_blank(text):
        return None
    figure = _digits(as_name(text)).casefold().replace("−", "-")
    figure = _UNITS.sub("", figure.lstrip("'"))
    if most >= 1000 and re.fullmatch(r"-?[1-9]\d{0,2}(?:[ ,.'’]\d{3})+(?:[.,]0{1,2})?", figure):
        figure = re.sub(r"[.,]0{1,2}$|[ ,.'’]", "", figure)
    match = re.fullmatch(r"(-?\d+)(?:[.,]0*)?", written_out(figure))
    if not match:
        raise ValueError(f"{what} must be a whole number, not {quoted(plain(text))}")
    if not least <= int(match[1]) <= most:
        raise ValueError(f"{what} must be from {least:,} to {most:,}, not {quoted(plain(text))}")
    return int(match[1])


def _digits(text: str) -> str:
    """With wide digits made plain. A raised one is a power or a footnote, and stays as it is."""
    return "".join(c if c in "⁰¹²³⁴⁵⁶⁷⁸⁹" else unicodedata.normalize("NFKC", c) for c in text)


def written_out(text: str) -> str:
    """A column in scientific format turns 24 into "2.4E+01"."""
    return re.sub(
        r"(?<![\w.])\d(?:\.\d+|,\d+(?=[eE][+-]))?[eE][+-]?\d\d?\b",
        lambda figure: f"{Decimal(figure[0].replace(',', '.')).normalize():f}",
        text,
    )


def increase(text: str) -> tuple[str, ...]:
    """The characteristic in "+2 WS", once for each point; else nothing."""
    match = _INCREASE.fullmatch(text)
    name = match and _RAISED.get(folded_key(match[2] or match[3] or match[6]))
    return (name,) * int(match[1] or match[4] or match[5]) if match and name else ()


def is_a_tick(text: str) -> bool:
    return plain(text).casefold() in _YES | _NO | _NOTHING


def ticked(text: str, what: str) -> bool:
    word = plain(text).casefold()
    if not is_a_tick(word):
        raise ValueError(f"{what} must be yes or no, not {quoted(plain(text))}")
    return word in _YES


def rank_named(text: str) -> Rank | None:
    key = "" if re.search(r" \w$", text) else folded_key(text)
    return next((rank for form, rank in _RANKS.items() if re.fullmatch(form, key)), None)


def entries_in(text: str) -> tuple[str, ...]:
    """The entries of "Sword, Wizard (Doom, Life); Bow". Commas inside brackets stay."""
    entries, depth, start = [], 0, 0
    for count, mark in enumerate(re.finditer(r"[(\[{]|[)\]}]|[,;|\n、，]| \+ ", text)):
        check_entries(count)
        if mark[0] in "([{":
            depth += 1
        elif mark[0] in ")]}":
            depth = max(0, depth - 1)
        elif depth == 0 or mark[0] == "\n":
            entries.append(text[start : mark.start()])
            depth, start = 0, mark.end()
    if depth:
        raise ValueError(f"a bracket is never closed in {quoted(plain(text[start:]))}")
    return tuple(as_name(entry) for entry in (*entries, text[start:]) if not is_blank(entry))


def carried(text: str) -> tuple[Carried, ...]:
    """Gear such as "2x Dagger, Sword {10gc}, Pistol x2"."""
    return tuple(map(_carried, entries_in(text)))


def _carried(entry: str) -> Carried:
    entry, paid = without_price(entry)
    name, figure = numbered(re.sub(r" (?:each|ea)$", "", _TWO.sub("2 ", entry)))
    number = whole_number(figure or "1", f"the number of {quoted(name)}", MOST_OF_AN_ITEM) or 0
    return Carried(name, number, paid, bracketed=entry.endswith(f"({figure})"))


def numbered(text: str) -> tuple[str, str]:
    """The name and the figure in "3 Swords", "Swords x3" or "Swords (3)"; else no figure."""
    match = next(filter(None, (form.fullmatch(text) for form in _NUMBERED)), None)
    return (match["name"], match["number"]) if match else (text, "")


def headed(name: str, type_name: str) -> tuple[str, str, str]:
    """A name and a type without the head count that one of them gives, and that count.

    Beside a type, only "x3" counts in a name: "7 Samurai" and "Lads (2)" may be just names.
    """
    bare, heads = numbered(type_name)
    if heads:
        return name, bare, heads
    bare, heads = numbered(name)
    if heads and (not type_name or re.search(r"\d ?[x×] |[ (][x×] ?\d|×", name)):
        return bare, type_name, heads
    return name, type_name, ""


def without_price(name: str) -> tuple[str, int | None]:
    price = _PRICE.search(name)
    rest = plain(_PRICE.sub(" ", name))
    return (rest, int(price[1] or price[2] or price[3])) if price and rest else (name, None)


def stat_line(text: str) -> dict[str, str]:
    """The values in "M4, WS4, ... Sv5+" or "4 4 4 3 3 1 4 1 8", by characteristic and "Sv"."""
    line = unicodedata.normalize("NFKC", as_name(text))
    names = {name.casefold(): name for name in (*CHARACTERISTICS, "Sv")} | {"save": "Sv"}
    bare = re.split(r"[ ,;/|]+", line.strip(" ,;/|"))
    if len(bare) in (9, 10) and not any(_STAT.match(value) for value in bare):
        return dict(zip(names.values(), bare, strict=False))
    values: dict[str, str] = {}
    position = 0
    while position < len(line):
        match = _STAT.match(line, position)
        if match is None and re.fullmatch(r"sv[ ,]*", line[position:], re.I):
            break
        if match is None:
            raise ValueError(f"the profile cannot be read from {quoted(line[position:])} on")
        name = names[match[1].casefold()]
        if name in values:
            raise ValueError(f"the profile gives {name} twice")
        values[name], position = match[2], match.end()
    return values


def read_profile(values: Mapping[str, str]) -> tuple[Profile | None, tuple[str, ...]]:
    """The profile, and a note of each figure with more to it, such as "S 3(4)"."""
    given = {name: as_name(values.get(name, "")) for name in CHARACTERISTICS}
    if all(map(is_blank, given.values())):
        return None, ()
    if missing := [name for name, value in given.items() if not value]:
        raise ValueError(f"the profile lacks {', '.join(missing)}")
    figures, notes = [], []
    for name, value in given.items():
        figure = re.sub(r" ?\(.*\)$|\*+$|(?<=\d)/\d$", "", _digits(value))
        if figure != value and not value.isdigit():
            notes.append(f"{name} {value}")
        figure = written_out(figure)
        figure = re.sub(r"^'|[.,]0+$| ?(?:\"|”|″|′′|''|in)$", "", figure).replace("—", "-")
        figures.append(str(int(figure)) if figure.isdecimal() else figure)
    return profile_from(figures), tuple(notes)


def read_save(text: str) -> tuple[int | None, tuple[str, ...]]:
    """The roll needed (0 for none), or None with a note where the text is only a bonus."""
    value = as_name(text)
    if not value:
        return None, ()
    if is_blank(value) or value in ("0", "7", "7+"):
        return 0, ()
    if re.fullmatch(r"\+\d", value):
        return None, (f"Save {value}",)
    match = re.fullmatch(r"([1-6])(?:\.0)?\+?( ?\(.*\)|\*)?", value)
    if match is None:
        raise ValueError(f"the save must be 1+ to 6+ or a dash, not {quoted(value)}")
    return int(match[1]), ((f"Save {value}",) if match[2] else ())
