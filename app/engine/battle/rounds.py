"""The one step that moves a battle on, whatever its turn system."""

from importlib import import_module
from typing import Protocol, cast

from app.engine.battle.records import Battle, in_play, sides_fighting
from app.engine.battle.rules import TurnSystem
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State


class _TurnSystem(Protocol):
    def advance(self, play: Play, battle: Battle) -> None: ...

    def next_move(self, state: State, battle: Battle) -> str: ...


def _system(battle: Battle) -> _TurnSystem:
    return cast(_TurnSystem, import_module(f"{__package__}.turns.{battle.rules.turn_system}"))


def advance(play: Play, battle_id: str) -> None:
    """Draw a card, pass the turn or activate the next fighter."""
    battle = play.get(Battle, battle_id)
    if not sides_fighting(play, battle_id):
        raise Refusal("Every warband has routed. End the battle.")
    if battle.rules.turn_system is not TurnSystem.CLASSIC_TURNS and not any(
        fighter.warband for fighter in in_play(play, battle_id)
    ):
        raise Refusal("No warband has a model on the table. Add warriors, or end the battle.")
    with play.scope(battle=battle_id):
        _system(battle).advance(play, battle)


def next_move(state: State, battle_id: str) -> str:
    """What `advance` would do, as a button's label."""
    battle = state.get(Battle, battle_id)
    return _system(battle).next_move(state, battle)
