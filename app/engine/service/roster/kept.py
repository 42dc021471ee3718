"""Parts of pages that are built again only when something that they rest on has changed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from app.engine.content.library import RuleCopy
from app.engine.content.packs import Shelf, installed
from app.engine.house_rules import HouseRules
from app.engine.state import State
from app.engine.warbands.house_rules import RosterSettings

T = TypeVar("T")


@dataclass(frozen=True)
class _Part:
    basis: Hashable
    build: Callable[[], Any] = field(compare=False)
    shelf: Shelf = field(compare=False)
    """Held so that no other can take its id."""


@lru_cache(maxsize=512)
def _built(part: _Part) -> Any:
    return part.build()


def kept(state: State, basis: Hashable, build: Callable[[], T]) -> T:
    """`basis` names the part and holds all that it depends on, besides the campaign's rules."""
    shelf = installed()
    rules = state.all(RuleCopy), state.one(HouseRules), state.one(RosterSettings), id(shelf)
    built: T = _built(_Part((basis, rules), build, shelf))
    return built
