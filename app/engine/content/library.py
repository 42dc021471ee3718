"""Rule data in TOML files: the shipped ones, with a group's packs laid over them.

A campaign copies each file on first use and reads its own copy from then on, so a changed or
missing pack never alters it.
"""

import tomllib
from functools import lru_cache
from typing import Generic, TypeVar

import msgspec

from app.engine.play import Play
from app.engine.state import Record, State
from app.folders import bundled

T = TypeVar("T")


class RuleCopy(Record, frozen=True, kw_only=True, tag="rule-copy"):
    """A campaign's own copy of a rule file, as JSON. Its id is the file's name."""

    data: str


class RuleFile(Generic[T]):
    """One file, such as `RuleFile("decks/initiative", Deck)`, declared beside its type."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self.name = name
        self.kind = kind
        self._latest: T | None = None
        self._decode = lru_cache(maxsize=4)(msgspec.json.Decoder(kind).decode)

    def latest(self) -> T:
        """The file as it is installed now."""
        if self._latest is None:
            text = bundled(f"{self.name}.toml").read_text(encoding="utf-8")
            self._latest = msgspec.convert(tomllib.loads(text), self.kind)
        return self._latest

    def read(self, state: State) -> T:
        """The campaign's copy, or the installed file if it has none yet."""
        copy = state.find(RuleCopy, self.name)
        return self._decode(copy.data) if copy else self.latest()

    def use(self, play: Play) -> T:
        """As `read`, for actions: the campaign keeps a copy from now on."""
        if play.find(RuleCopy, self.name) is None:
            self.replace(play, self.latest())
        return self.read(play)

    def replace(self, play: Play, data: T) -> None:
        """Change the campaign's copy."""
        play.put(RuleCopy(id=self.name, data=msgspec.json.encode(data).decode()))
