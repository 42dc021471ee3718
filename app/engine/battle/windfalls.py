"""What effects leave to a warband during a battle, kept until the battle has a result."""

from app.engine.battle.handover import Award, BattleResult, ModelRef, Sequel
from app.engine.battle.records import BattleRecord
from app.engine.play import Play
from app.engine.state import NOBODY, Value


class Windfall(Value, frozen=True, kw_only=True, omit_defaults=True):
    warband: str
    gold: int = 0
    items: tuple[str, ...] = ()
    shards: int = 0
    bearer: ModelRef | None = None
    """Who loses the shards by going out of action."""
    awards: tuple[Award, ...] = ()
    sequels: tuple[Sequel, ...] = ()


class Windfalls(BattleRecord, frozen=True, kw_only=True, tag="windfalls"):
    """Its id is the battle's."""

    kept: tuple[Windfall, ...] = ()


def keep_windfall(play: Play, battle: str, windfall: Windfall) -> None:
    so_far = play.find(Windfalls, battle) or Windfalls(id=battle, battle=battle)
    play.put(so_far.but(kept=(*so_far.kept, windfall)))


def add_windfalls(play: Play, result: BattleResult) -> BattleResult:
    """Add the battle's windfalls to its result."""
    for windfall in play.get(Windfalls, result.id).kept:
        side = result.side(windfall.warband)
        result = result.with_side(
            side.but(
                gold=side.gold + windfall.gold,
                items=side.items + windfall.items,
                awards=side.awards + windfall.awards,
                sequels=side.sequels + windfall.sequels,
            )
        )
        if windfall.shards and (holder := _holder(play, windfall, result)):
            side = result.side(holder)
            result = result.with_side(side.but(shards=side.shards + windfall.shards))
    return result


def _holder(play: Play, windfall: Windfall, result: BattleResult) -> str:
    """Whoever fells the bearer of wyrdstone in close combat takes it."""
    blow = next((blow for blow in result.takedowns if blow.victim == windfall.bearer), None)
    if blow is None:
        return windfall.warband
    if blow.by is None or not blow.by.warband:
        return NOBODY
    prompt = f"{blow.victim.name} carried wyrdstone. Did {blow.by.name} fell him in close combat?"
    return blow.by.warband if play.confirm(prompt, "Yes, and took it", "No, it is lost") else NOBODY
