"""The tables of the post-battle sequence, as they are read from their files."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta

from app.engine.content.effect_checks import faults_after_battle
from app.engine.content.effects import Amount, Effects, Gain, Scar, Span, covers
from app.engine.content.library import RuleFile
from app.engine.content.modifiers import Characteristic
from app.engine.content.profile import Changes, check_dice
from app.engine.state import Value


def _require_rows(spans: list[str], rolls: Iterable[int]) -> None:
    for roll in rolls:
        if not any(covers(span, roll) for span in spans):
            raise ValueError(f"no row covers a roll of {roll}")


class InjuryRow(Value, frozen=True, kw_only=True):
    on: Span
    id: str
    name: str
    text: str = ""
    then: Effects = ()

    @property
    def harmless(self) -> bool:
        return all(isinstance(e, Gain) or (isinstance(e, Scar) and e.welcome) for e in self.then)


class InjuryTable(Value, frozen=True, kw_only=True):
    henchman_lost_on: int
    heroes: tuple[InjuryRow, ...]

    def __post_init__(self) -> None:
        d66 = (10 * tens + units for tens, units in product(range(1, 7), repeat=2))
        _require_rows([row.on for row in self.heroes], d66)

    def row(self, roll: int) -> InjuryRow:
        return next(row for row in self.heroes if covers(row.on, roll))


class AdvanceRow(Value, frozen=True, kw_only=True):
    on: Span
    gain: Literal["skill", "talent", "choose", "roll"]
    of: Annotated[tuple[Characteristic, ...], Meta(max_length=2)] = ()


class AdvanceTable(Value, frozen=True, kw_only=True):
    survived: int
    winning_leader: int
    enemy_felled: int
    underdog: tuple[int, ...]
    heroes: tuple[AdvanceRow, ...]
    henchmen: tuple[AdvanceRow, ...]

    def __post_init__(self) -> None:
        for rows in (self.heroes, self.henchmen):
            _require_rows([row.on for row in rows], range(2, 13))

    def row(self, roll: int, *, group: bool) -> AdvanceRow:
        return next(
            row for row in (self.henchmen if group else self.heroes) if covers(row.on, roll)
        )

    def underdog_bonus(self, gap: int) -> int:
        return bisect_right(self.underdog, gap)


class Artefact(Value, frozen=True, kw_only=True):
    """An item, by its id. The other fields make one that `items.toml` does not have."""

    id: str
    name: str = ""
    text: str = ""
    base: str = ""
    changes: Changes = Changes()


class ExploredPlace(Value, frozen=True, kw_only=True):
    dice: Annotated[str, Meta(pattern=r"^([1-6])\1+$")]
    name: str
    text: str = ""
    then: Effects = ()


class ExplorationTable(Value, frozen=True, kw_only=True):
    most_dice: Annotated[int, Meta(ge=1, le=20)]
    shards: tuple[int, ...]
    artefacts: tuple[Artefact, ...]
    places: tuple[ExploredPlace, ...]

    def shards_for(self, total: int) -> int:
        return bisect_right(self.shards, total)

    def place_at(self, dice: str) -> ExploredPlace | None:
        return next((place for place in self.places if place.dice == dice), None)


class TradeTable(Value, frozen=True, kw_only=True):
    sizes: tuple[int, ...]
    wyrdstone: Annotated[tuple[tuple[int, ...], ...], Meta(min_length=1)]
    veterans: Amount

    def __post_init__(self) -> None:
        check_dice(self.veterans, "veterans")
        if any(len(row) != len(self.sizes) + 1 for row in self.wyrdstone):
            raise ValueError(f"each row of wyrdstone needs {len(self.sizes) + 1} prices")

    def column(self, warriors: int) -> int:
        return bisect_left(self.sizes, warriors)

    def price(self, shards: int, column: int) -> int:
        return self.wyrdstone[min(shards, len(self.wyrdstone)) - 1][column] if shards > 0 else 0


INJURIES = RuleFile("tables/injuries", InjuryTable, faults_after_battle)
ADVANCES = RuleFile("tables/advances", AdvanceTable)
EXPLORATION = RuleFile("tables/exploration", ExplorationTable, faults_after_battle)
TRADE = RuleFile("tables/trade", TradeTable)
