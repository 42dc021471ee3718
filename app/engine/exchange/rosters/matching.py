"""Finding our name for what a file calls something."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache

from app.engine.content.library import RuleFile
from app.engine.errors import FileError
from app.engine.exchange.rosters.limits import MOST_NAMES
from app.engine.exchange.rosters.phrases import words_of
from app.engine.state import Value

OTHER_NAMES = RuleFile("tables/other-names", dict[str, dict[str, tuple[str, ...]]])
TOOL_NAMES = RuleFile("tables/roster-tools", dict[str, dict[str, str]])

_FILLERS = {"of", "the", "and", "or", "a", "de", "du", "des", "la", "le"}
_SPELLINGS = (
    *(("men$", "man"), ("feet$", "foot"), ("(?<!s)[sz]$", ""), ("e$", ""), ("(?:v|ff)$", "f")),
    *(("y$", "i"), ("rmor", "rmour"), ("^ork", "orc")),
)
"""Applied in turn, they give a word's singular, plural and other spellings the same stem."""
_ENDINGS = [(re.compile(ending), plain) for ending, plain in _SPELLINGS]
_LIKENESS = 76
_MOST_CANDIDATES = 4


class Kind(StrEnum):
    """What is being named. Each value is how the preview says it."""

    LIST = "list"
    WARRIOR = "warrior type"
    ITEM = "item"
    ABILITY = "skill or rule"


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    for ending, plain in _ENDINGS:
        word = ending.sub(plain, word)
    return word


def _stemmed(words: list[str]) -> list[str]:
    return [_stem(word) for word in words if word not in _FILLERS]


@lru_cache(maxsize=8192)
def _stems(name: str) -> frozenset[str]:
    return frozenset(_stemmed(words_of(name)))


@lru_cache(maxsize=8192)
def _keys(name: str) -> tuple[str, ...]:
    stems = _stemmed(words := words_of(name))
    keys = _stem("".join(words)), "".join(stems), "".join(sorted(stems))
    return tuple(filter(None, dict.fromkeys(keys)))


def same_name(one: str, other: str) -> bool:
    return not set(_keys(one)).isdisjoint(_keys(other))


_Pairs = tuple[tuple[str, str], ...]


@lru_cache(maxsize=16)
def _indexed(pairs: _Pairs) -> tuple[_Pairs, dict[str, str]]:
    """A preview is made again after each of the player's answers, from the same names."""
    pairs += tuple((id_, re.sub(r"\(.*?\)", "", name)) for id_, name in pairs if "(" in name)
    return pairs, {key: id_ for id_, name in reversed(pairs) for key in _keys(name)}


class Glossary:
    """Things by every name that they go by. Where two share a name, the earlier has it."""

    def __init__(self, names: Iterable[tuple[str, str]], *sections: str, first: str = "") -> None:
        """From (id, name) pairs, and sections of `tables/other-names.toml`.

        The names of the section `first` go before even our own.
        """
        pairs = list(names)
        self.names = dict(reversed(pairs))
        bare = [(id_, id_.rpartition(":")[2]) for id_, _ in pairs]

        def others(section: str) -> list[tuple[str, str]]:
            table = OTHER_NAMES.latest().get(section, {})
            return [(id_, other) for id_, own in bare for other in table.get(own, ())]

        pairs = [*others(first), *pairs, *bare, *(p for each in sections for p in others(each))]
        self._pairs, self._ids = _indexed(tuple(pairs))

    @cached_property
    def _words(self) -> list[tuple[str, frozenset[str]]]:
        return [(id_, _stems(name)) for id_, name in self._pairs]

    def backed_by(self, other: "Glossary") -> "Glossary":
        """Take on another's names, behind all of its own."""
        self.names, self._ids = other.names | self.names, other._ids | self._ids
        self._pairs += other._pairs
        return self

    def exact(self, name: str) -> str:
        return next((self._ids[key] for key in _keys(name) if key in self._ids), "")

    def containing(self, name: str) -> list[str]:
        """What it could be short for, as "Captain" is for "Mercenary Captain"."""
        words = _stems(name)
        return list(dict.fromkeys(id_ for id_, own in self._words if words and words <= own))

    def candidates(self, name: str) -> list[str]:
        """What it might be, the likeliest first."""
        from rapidfuzz import fuzz, process

        words, keys = _stems(name), _keys(name)
        if not keys:
            return []
        vague = OTHER_NAMES.latest().get("vague-items", {})
        meant = [id_ for id_, names in vague.items() if any(_keys(n) == keys for n in names)]
        if meant := [id_ for id_ in meant if id_ in self.names]:
            return meant
        near = process.extract(keys[0], list(self._ids), scorer=fuzz.ratio, score_cutoff=_LIKENESS)
        within = [(id_, own) for id_, own in self._words if own and own < words]
        within.sort(key=lambda pair: -len(pair[1]))
        ids = [*(self._ids[key] for key, _, _ in near), *(id_ for id_, _ in within)]
        return list(dict.fromkeys([*ids, *self.containing(name)]))[:_MOST_CANDIDATES]


class Match(Value, frozen=True):
    """How one name in the file was taken."""

    kind: Kind
    written: str
    id: str
    """Empty for what is kept as custom."""
    name: str
    candidates: tuple[tuple[str, str], ...] = ()
    """Ids and names to ask the player about. Empty when there is no doubt."""

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.written}"


@dataclass
class Matcher:
    """Looks each name up once, takes the player's answers, and remembers what it did."""

    answers: Mapping[str, str]
    matches: dict[str, Match] = field(default_factory=dict)
    _found: dict[tuple[Glossary, str], str] = field(default_factory=dict)

    def find(self, kind: Kind, written: str, glossary: Glossary) -> str:
        """An id, or "" for custom. A name that is only near one of ours needs an answer."""
        if (glossary, written) not in self._found:
            if len(self._found) >= MOST_NAMES:
                raise FileError(f"It has over {MOST_NAMES:,} different names, which is the limit.")
            found = glossary.exact(written)
            ids = [] if found else glossary.candidates(written)
            answer = self.answers.get(f"{kind}/{written}", "")
            found = found or (answer if answer in ids else "")
            options = tuple((id_, glossary.names[id_]) for id_ in ids)
            self.note(Match(kind, written, found, glossary.names.get(found, written), options))
            self._found[glossary, written] = found
        return self._found[glossary, written]

    def note(self, match: Match) -> None:
        self.matches.setdefault(match.key, match)
