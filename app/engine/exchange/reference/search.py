"""The reference's entries, and the search over them that forgives spelling."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property

from app.engine.content.modifiers import Support
from app.engine.state import Value
from app.engine.wording import folded

MOST_WORDS = 8

# What a word is worth in each part of an entry, and how much of that a looser match keeps.
_IN_NAME, _IN_HEADING, _IN_TEXT = 10.0, 3.0, 1.0
_BEGUN, _MISSPELT = 0.8, 0.5


class EntryKind(StrEnum):
    ITEM = "item"
    SKILL = "skill"
    RULE = "rule"
    SPELL = "spell"
    HIRELING = "hireling"
    SCENARIO = "scenario"
    TABLE = "table"
    RULING = "ruling"


class ReferenceEntry(Value, frozen=True, kw_only=True):
    kind: EntryKind
    id: str
    name: str
    text: str
    support: Support
    found_in: tuple[str, ...] = ()
    """The lores, lists, tables or topics that hold it, by name."""

    def __str__(self) -> str:
        about = "; ".join((self.kind, ", ".join(self.found_in), self.support))
        return "\n  ".join((f"{self.name} ({about})", *self.text.splitlines()))


class Reference:
    """Made from each entry and the id of the list or lore that holds it, or ""."""

    def __init__(self, held: Iterable[tuple[str, ReferenceEntry]]) -> None:
        kept: dict[tuple[EntryKind, str], ReferenceEntry] = {}
        for holder, entry in held:
            first = kept.setdefault((entry.kind, entry.id), entry)
            if first.but(found_in=entry.found_in) == entry:
                found_in = tuple(dict.fromkeys(first.found_in + entry.found_in))
                kept[entry.kind, entry.id] = first.but(found_in=found_in)
            else:
                kept[entry.kind, f"{holder}/{entry.id}"] = entry.but(id=f"{holder}/{entry.id}")
        self._by_id = kept
        order = {kind: place for place, kind in enumerate(EntryKind)}
        self.entries = tuple(sorted(kept.values(), key=lambda entry: order[entry.kind]))

    def find(self, kind: EntryKind, id_: str, holder: str = "") -> ReferenceEntry | None:
        """Two lists or lores may give one id different rules, so name the `holder` if known."""
        return self._by_id.get((kind, f"{holder}/{id_}")) or self._by_id.get((kind, id_))

    def search(self, words: str) -> list[ReferenceEntry]:
        """The entries that have all the words, the best first. With no words, every entry."""
        asked = _words(words)[:MOST_WORDS]
        if not asked:
            return [] if words.strip() else list(self.entries)
        each = [self._scores(word) for word in asked]
        shared = set(each[0]).intersection(*each[1:])
        scores = {place: sum(score[place] for score in each) for place in shared}
        # A name counts whole too, so that "long bow" finds the Longbow, and the Sword leads swords.
        for name, likeness in _near("".join(asked), self._names):
            for place in self._places_named[name]:
                scores[place] = scores.get(place, 0) + likeness * _IN_NAME * len(asked)
        ranked = sorted(scores, key=lambda p: (-scores[p], len(self.entries[p].name), p))
        return [self.entries[place] for place in ranked]

    def _scores(self, word: str) -> dict[int, float]:
        begun = self._vocabulary[
            bisect_left(self._vocabulary, word) : bisect_left(self._vocabulary, f"{word}\uffff")
        ]
        matches = [(known, 1.0 if known == word else _BEGUN) for known in begun]
        scores: dict[int, float] = {}
        for known, likeness in matches or _near(word, self._vocabulary):
            for place, worth in self._index[known].items():
                scores[place] = max(scores.get(place, 0), worth * likeness)
        return scores

    @cached_property
    def _index(self) -> dict[str, dict[int, float]]:
        index: dict[str, dict[int, float]] = {}
        for place, entry in enumerate(self.entries):
            heading = " ".join((entry.kind, *entry.found_in))
            parts = ((entry.text, _IN_TEXT), (heading, _IN_HEADING), (entry.name, _IN_NAME))
            worths = {word: worth for text, worth in parts for word in _words(text)}
            for word, worth in worths.items():
                index.setdefault(word, {})[place] = worth
        return index

    @cached_property
    def _vocabulary(self) -> list[str]:
        return sorted(self._index)

    @cached_property
    def _places_named(self) -> dict[str, list[int]]:
        named: dict[str, list[int]] = {}
        for place, entry in enumerate(self.entries):
            named.setdefault("".join(_words(entry.name)), []).append(place)
        return named

    @cached_property
    def _names(self) -> list[str]:
        return list(self._places_named)


def _words(text: str) -> list[str]:
    """Without capitals, accents or apostrophes."""
    plain = folded(text)
    return re.findall(r"\w+", plain)


def _near(word: str, known: list[str]) -> Iterator[tuple[str, float]]:
    """The word itself, or else those within a slip of the fingers for every four letters."""
    if word in known:
        yield word, 1.0
        return
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = min(3, (len(word) + 1) // 4)
    for near, distance, _ in process.extract(
        word, known, scorer=OSA.distance, score_cutoff=slips, limit=None
    ):
        yield near, _MISSPELT / distance
