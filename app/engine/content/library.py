"""Rule data in TOML files: the shipped ones, with a group's packs laid over them.

A campaign copies each file on first use and reads its own copy from then on, so a changed or
missing pack never alters it.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Any, Generic, TypeVar

import msgspec

from app.engine.content.packs import (
    Document,
    PackError,
    Shelf,
    installed,
    laid_over,
    shipped_document,
    shipped_names,
)
from app.engine.content.release_1 import brought_up_to_date
from app.engine.content.validation import check_conditions, converted
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import Record, State

T = TypeVar("T")

PackCheck = Callable[[T, Shelf], Iterable[str]]
"""Names each of a pack's references to what other files do not have."""

RULE_FILES: dict[str, "RuleFile[Any]"] = {}
"""Those declared by the modules imported so far."""


class RuleCopy(Record, frozen=True, kw_only=True, tag="rule-copy"):
    """A campaign's own copy of a rule file, as JSON. Its id is the file's name."""

    data: str


class RuleFile(Generic[T]):
    """One file, such as `RuleFile("decks/initiative", Deck)`, declared beside its type."""

    def __init__(self, name: str, kind: type[T], check: PackCheck[T] | None = None) -> None:
        self.name = name
        self.kind = kind
        self._check = check
        self._decode = lru_cache(maxsize=4)(partial(msgspec.json.decode, type=kind))
        self._last: tuple[RuleCopy, T] | None = None
        RULE_FILES.setdefault(name, self)

    @cached_property
    def _shipped(self) -> T | None:
        known = self.name in shipped_names()
        return msgspec.convert(shipped_document(self.name), self.kind) if known else None

    def on(self, shelf: Shelf) -> T | None:
        """The file with a shelf's packs laid over it. A faulty one is noted and left out."""
        layers = shelf.layers(self.name)
        if not layers:
            return self._shipped
        if self.name not in shelf.built:
            data = self._shipped
            document = {} if data is None else shipped_document(self.name)
            for file in layers:
                try:
                    check_conditions(file.document, shelf)
                    changes = brought_up_to_date(self.name, file.document)
                    merged = laid_over(document, replace(file, document=changes))
                    data, document = self._checked(merged, shelf), merged
                except PackError as error:
                    shelf.faults[file.path] = str(error)
            shelf.built[self.name] = data
        built: T | None = shelf.built[self.name]
        return built

    def _checked(self, document: Document, shelf: Shelf) -> T:
        data = converted(document, self.kind)
        if faults := list(islice(self._check(data, shelf), 10)) if self._check else []:
            raise PackError(" ".join(faults))
        return data

    def latest(self) -> T:
        """The file as it is installed now."""
        data = self.on(installed())
        if data is None:
            raise Refusal(f"{self.name}.toml is not installed, or its pack has a fault.")
        return data

    def read(self, state: State) -> T:
        """The campaign's copy, or the installed file if it has none yet."""
        copy = state.find(RuleCopy, self.name)
        if copy is None:
            return self.latest()
        # Comparing two equal copies takes longer than most of the rules that read one.
        if (last := self._last) is None or last[0] is not copy:
            last = self._last = copy, self._decode(copy.data)
        return last[1]

    def use(self, play: Play) -> T:
        """As `read`, for actions: the campaign keeps a copy from now on."""
        if play.find(RuleCopy, self.name) is None:
            if (last := self._last) is None or last[1] is not self.latest():
                last = self._last = self._copy(self.latest()), self.latest()
            play.keep(last[0])
        return self.read(play)

    def up_to_date(self, data: T) -> T:
        """A copy that came from elsewhere, perhaps from a release that knew no modifiers."""
        document = msgspec.json.decode(msgspec.json.encode(data))
        return msgspec.convert(brought_up_to_date(self.name, document, stored=True), self.kind)

    def replace(self, play: Play, data: T) -> None:
        """Change the campaign's copy."""
        play.put(self._copy(data))

    def _copy(self, data: T) -> RuleCopy:
        return RuleCopy(id=self.name, data=msgspec.json.encode(data).decode())
