"""The sorts of warband that the rules tell apart, and what each may do.

A sort is a word: a list's id, one of its traits, "green" or "red", or a group of the rule file.
"""

from collections.abc import Collection
from typing import Literal

from app.engine.content.library import RuleFile
from app.engine.state import State, Value
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warband

GREEN, RED = "green", "red"


class Welcome(Value, frozen=True, kw_only=True):
    name: str
    admits: tuple[str, ...]
    but_not: tuple[str, ...] = ()


class InnerStart(Value, frozen=True, kw_only=True):
    lists: tuple[str, ...]
    places: tuple[str, ...]


class Ban(Value, frozen=True, kw_only=True):
    sorts: tuple[str, ...]
    against: tuple[str, ...]
    """Sorts, or "has-elves", "has-dwarfs", "has-undead" and "has-caster" for the roster."""
    text: str


class Toll(Value, frozen=True, kw_only=True):
    place: str
    points: int


class FogTable(Value, frozen=True, kw_only=True):
    """Places go by name, so that a group's own map can use the rules too."""

    allowed: tuple[str, ...] = ()
    """The lists that a new campaign offers; empty for all."""
    red: tuple[str, ...]
    sailors: tuple[str, ...]
    extra_moorings: tuple[str, ...]
    no_stones: tuple[str, ...]
    miniatures: tuple[str, ...]
    pirates: str = ""
    fanatics: str = ""
    """The lists whose NPCs follow rules of their own."""
    fanatic_haunts: tuple[str, ...]
    groups: dict[str, tuple[str, ...]]
    npc_names: dict[str, tuple[str, ...]]
    settlement: tuple[Welcome, ...]
    start: tuple[InnerStart, ...]
    toll: tuple[Toll, ...]
    ban: tuple[Ban, ...]


FOG_TABLE = RuleFile("tables/fog-of-war", FogTable)


def is_npc_of(state: State, warband: str, kind: Literal["pirates", "fanatics"]) -> bool:
    """An older campaign's copy of the table names no list for either."""
    band = state.get(Warband, warband)
    list_id = getattr(FOG_TABLE.read(state), kind) or getattr(FOG_TABLE.latest(), kind)
    return band.npc and band.list_id == list_id


def sorts_of(state: State, warband: str) -> frozenset[str]:
    """Empty for a warband without a list, of which nothing is known."""
    rules = list_of(state, warband)
    if rules is None:
        return frozenset()
    table, sorts = FOG_TABLE.read(state), {rules.id, *rules.traits}
    sorts.add(GREEN if sorts.isdisjoint(table.red) else RED)
    groups = [name for name, members in table.groups.items() if not sorts.isdisjoint(members)]
    return frozenset(sorts.union(groups))


def is_of(state: State, warband: str, sorts: Collection[str]) -> bool:
    return not sorts_of(state, warband).isdisjoint(sort.casefold() for sort in sorts)
