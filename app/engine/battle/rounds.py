"""What moves a battle on, whatever its turn system."""

from collections.abc import Sequence
from typing import Protocol

from app.engine.battle.records import Battle, in_play, sides_fighting
from app.engine.battle.rules import TurnSystem
from app.engine.battle.turns import cards, classic, wyrdcry
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State


class Turns(Protocol):
    """What each module of `turns` provides."""

    NAMING: str
    """The verb on the button that names a model."""
    TRAIL: str
    """The heading over those who have acted, if a trail of them is kept."""

    def advance(self, play: Play, battle: Battle) -> None: ...

    def next_move(self, state: State, battle: Battle) -> str:
        """What `advance` would do, as a button's label."""

    def opening_words(self, state: State, battle: Battle) -> tuple[str, str]:
        """What to say as a round or a turn opens, and the warband that it is about, or `NOBODY`."""

    def nameable(self, state: State, battle: Battle) -> Sequence[str]:
        """The cards that the players may name as the next to act, in no telling order."""

    def name_next(self, play: Play, battle: Battle, card: str) -> None: ...


_SYSTEMS: dict[TurnSystem, Turns] = {
    TurnSystem.INITIATIVE_CARDS: cards,
    TurnSystem.CLASSIC_TURNS: classic,
    TurnSystem.WYRDCRY_ROUNDS: wyrdcry,
}


def turns_of(battle: Battle) -> Turns:
    return _SYSTEMS[battle.rules.turn_system]


def advance(play: Play, battle_id: str) -> None:
    """Draw a card, pass the turn or activate the next fighter."""
    battle = play.get(Battle, battle_id)
    if not sides_fighting(play, battle_id):
        raise Refusal("Every warband has routed. End the battle.")
    if not battle.rules.system.whole_turns and not any(
        fighter.warband for fighter in in_play(play, battle_id)
    ):
        raise Refusal("No warband has a model on the table. Add warriors, or end the battle.")
    with play.scope(battle=battle_id):
        turns_of(battle).advance(play, battle)


def name_next(play: Play, battle_id: str, card: str) -> None:
    """Say which real card came up, or which fighter activates."""
    battle = play.get(Battle, battle_id)
    with play.scope(battle=battle_id):
        turns_of(battle).name_next(play, battle, card)


def next_move(state: State, battle_id: str) -> str:
    battle = state.get(Battle, battle_id)
    return turns_of(battle).next_move(state, battle)
