"""Parts of pages that are built again only when something that they rest on has changed."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from app.engine.content.library import RuleCopy
from app.engine.content.packs import Shelf, installed
from app.engine.house_rules import HouseRules
from app.engine.state import State
from app.engine.warbands.experience import without_experience
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.ledger import gold
from app.engine.warbands.legality import Problem, roster_problems
from app.engine.warbands.records import Warband, Warrior

T = TypeVar("T")

_MOST_KEPT = 1024


def _campaign_rules(state: State) -> Hashable:
    return state.all(RuleCopy), state.one(HouseRules), state.one(RosterSettings)


@lru_cache(maxsize=4)
def _parts_under(rules: Hashable, shelf: Shelf) -> dict[Hashable, Any]:
    return {}


def kept(state: State, basis: Hashable, build: Callable[[], T]) -> T:
    """`basis` names the part and holds all that it depends on, besides the campaign's rules."""
    parts = _parts_under(state.once(_campaign_rules), installed())
    built: T | None = parts.get(basis)
    if built is None:
        if len(parts) >= _MOST_KEPT:
            parts.clear()
        built = parts[basis] = build()
    return built


def kept_problems(state: State, band: Warband) -> tuple[Problem, ...]:
    """A warband with no warriors yet has none."""
    warriors = state.where(Warrior, warband=band.id)
    basis = "problems", band, *map(without_experience, warriors), min(gold(state, band.id), 0)
    return kept(state, basis, lambda: roster_problems(state, band.id)) if warriors else ()
