"""What a model has used up in this battle: its frenzy, a lucky charm, a relic's one test."""

from app.engine.battle.records import BattleRecord, Fighter
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warrior

LUCKY_CHARM = "lucky-charm"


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


def still_has(state: State, fighter: Fighter, thing: str) -> bool:
    """Whether the model has an item or a skill, and has not used it up."""
    warrior = state.find(Warrior, fighter.warrior)
    has = warrior is not None and (warrior.carries(thing) or warrior.has_skill(thing))
    return has and not is_spent(state, fighter, thing)


def use_once(play: Play, fighter: Fighter, thing: str) -> bool:
    """Spend something that works once a battle, if the model still has it."""
    if had := still_has(play, fighter, thing):
        spend(play, fighter, thing)
    return had
