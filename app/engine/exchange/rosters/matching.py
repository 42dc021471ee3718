"""Finding our name for what a file calls something."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from app.engine.content.library import RuleFile
from app.engine.errors import FileError
from app.engine.exchange.rosters.limits import MOST_NAMES
from app.engine.exchange.rosters.phrases import words_of

OTHER_NAMES = RuleFile("tables/other-names", dict[str, dict[str, tuple[str, ...]]])

_FILLERS = {"of", "the", "and", "or", "a", "de", "du", "des", "la", "le"}
_ENDINGS = (("men$", "man"), ("ves$", "f"), ("ies$", "y"), ("(?<!s)e?s$|e$", ""), ("rmor", "rmour"))
_SAFE_FOR_A_SLIP = 7
"""In a shorter word, one changed letter is often another word."""
_LIKENESS = 76
_MOST_CANDIDATES = 4


class Kind(StrEnum):
    """What is being named. Each value is how the preview says it."""

    LIST = "list"
    WARRIOR = "warrior type"
    ITEM = "item"
    ABILITY = "skill or rule"


def _stem(word: str) -> str:
    for ending, plain in _ENDINGS:
        word = re.sub(ending, plain, word)
    return word


@lru_cache(maxsize=4096)
def _stems(name: str) -> tuple[str, ...]:
    return tuple(_stem(word) for word in words_of(name) if word not in _FILLERS)


@lru_cache(maxsize=4096)
def _keys(name: str) -> tuple[str, ...]:
    keys = (_stem("".join(words_of(name))), "".join(_stems(name)), "".join(sorted(_stems(name))))
    return tuple(filter(None, dict.fromkeys(keys)))


class Glossary:
    """Things by every name that they go by. Where two share a name, the earlier has it."""

    def __init__(
        self, names: Iterable[tuple[str, str]], section: str = "", first: str = ""
    ) -> None:
        """From (id, name) pairs, and a section of `tables/other-names.toml`.

        The names of the section `first` go before even our own.
        """
        pairs = list(names)
        self.names = dict(reversed(pairs))
        others = OTHER_NAMES.latest().get(section, {})
        bare = [(id_, id_.rpartition(":")[2]) for id_, _ in pairs]
        pairs += [(id_, other) for id_, own in bare for other in (own, *others.get(own, ()))]
        foremost = OTHER_NAMES.latest().get(first, {})
        pairs[:0] = [(id_, other) for id_, own in bare for other in foremost.get(own, ())]
        pairs += [(id_, re.sub(r"\(.*?\)", "", name)) for id_, name in pairs if "(" in name]
        self._ids = {key: id_ for id_, name in reversed(pairs) for key in _keys(name)}
        self._words = [(id_, frozenset(_stems(name))) for id_, name in pairs]

    def exact(self, name: str) -> str:
        return next((self._ids[key] for key in _keys(name) if key in self._ids), "")

    def sure(self, name: str) -> str:
        """The id of what it names, allowing one slip of the pen; or ""."""
        found, keys = self.exact(name), _keys(name)
        if found or not keys or len(keys[0]) < _SAFE_FOR_A_SLIP:
            return found
        near = process.extract(keys[0], list(self._ids), scorer=OSA.distance, score_cutoff=1)
        ids = {self._ids[key] for key, _, _ in near}
        return ids.pop() if len(ids) == 1 else ""

    def containing(self, name: str) -> list[str]:
        """What it could be short for, as "Captain" is for "Mercenary Captain"."""
        words = frozenset(_stems(name))
        return list(dict.fromkeys(id_ for id_, own in self._words if words and words <= own))

    def candidates(self, name: str) -> list[str]:
        """What it might be, the likeliest first."""
        words, keys = frozenset(_stems(name)), _keys(name)
        if not keys:
            return []
        near = process.extract(keys[0], list(self._ids), scorer=fuzz.ratio, score_cutoff=_LIKENESS)
        within = [(id_, own) for id_, own in self._words if own and own < words]
        within.sort(key=lambda pair: -len(pair[1]))
        ids = [*(self._ids[key] for key, _, _ in near), *(id_ for id_, _ in within)]
        return list(dict.fromkeys([*ids, *self.containing(name)]))[:_MOST_CANDIDATES]


@dataclass(frozen=True)
class Match:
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

    def find(self, kind: Kind, written: str, glossary: Glossary, *, short: bool = False) -> str:
        """An id, or "" for custom. With `short`, a part of just one name is enough."""
        if (glossary, written) not in self._found:
            if len(self._found) >= MOST_NAMES:
                raise FileError(f"It has over {MOST_NAMES:,} different names, which is the limit.")
            found = glossary.sure(written)
            if short and not found and len(longer := glossary.containing(written)) == 1:
                found = longer[0]
            ids = [] if found else glossary.candidates(written)
            answer = self.answers.get(f"{kind}/{written}", "")
            found = found or (answer if answer in ids else "")
            options = tuple((id_, glossary.names[id_]) for id_ in ids)
            self.note(Match(kind, written, found, glossary.names.get(found, written), options))
            self._found[glossary, written] = found
        return self._found[glossary, written]

    def note(self, match: Match) -> None:
        self.matches.setdefault(match.key, match)
