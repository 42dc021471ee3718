"""The Hidden Treasure chest, which is also the Mansion's strongroom."""

from app.engine.battle.scenarios.catalogue import SCENARIOS
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import Value
from app.engine.warbands.records import Warband


class ChestLoot(Value, frozen=True, kw_only=True):
    gold: int = 0
    shards: int = 0
    items: tuple[str, ...] = ()


def open_chest(play: Play, warband: str) -> ChestLoot:
    """Roll and report what is inside. The caller hands it to the warband; gems come as gold."""
    gold = shards = 0
    items: list[str] = []
    found = []
    for line in SCENARIOS.use(play).chest:
        search = f"The chest: {line.name} on {line.need}+"
        if line.need > 1 and play.roll("D6", search, by=warband).total < line.need:
            continue
        amount = play.roll(line.amount, f"The chest: {line.amount} {line.name}", by=warband).total
        gold += amount * line.gold
        shards += amount * line.shards
        items += [line.item] * amount if line.item else []
        if line.gold > 1:
            found.append(f"{line.name} worth {amount * line.gold} gc")
        else:
            found.append(line.name if line.amount == "1" else f"{amount} {line.name}")
    name = play.get(Warband, warband).name
    play.report(Happened(text=f"{name} opened the chest: {', '.join(found) or 'nothing'}."))
    return ChestLoot(gold=gold, shards=shards, items=tuple(items))
