"""What a model has used up in this battle: its frenzy, a lucky charm, a relic's one test."""

from app.engine.battle.records import BattleRecord, Fighter
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warrior


class Spent(BattleRecord, frozen=True, kw_only=True, tag="spent"):
    """Its id is the fighter's."""

    things: tuple[str, ...] = ()
    """Items and special rules, by id."""


def is_spent(state: State, fighter: Fighter, thing: str) -> bool:
    spent = state.find(Spent, fighter.id)
    return spent is not None and thing in spent.things


def spend(play: Play, fighter: Fighter, thing: str) -> None:
    spent = play.find(Spent, fighter.id) or Spent(id=fighter.id, battle=fighter.battle)
    if thing not in spent.things:
        play.put(spent.but(things=(*spent.things, str(thing))))


def use_once(play: Play, fighter: Fighter, item: str) -> bool:
    """Spend an item that works once a battle, if the model carries one that has not."""
    warrior = play.find(Warrior, fighter.warrior)
    if warrior is None or not warrior.carries(item) or is_spent(play, fighter, item):
        return False
    spend(play, fighter, item)
    return True
