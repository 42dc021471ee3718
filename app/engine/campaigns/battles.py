"""Ending a battle, and handing its result to the campaign."""

from app.engine.battle.ending import conclude
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.modes import mode_of
from app.engine.play import Play


def end_battle(
    play: Play, battle: str, winners: tuple[str, ...], *, truce: bool = False
) -> BattleResult:
    """No winners is a draw."""
    result = conclude(play, battle, winners, truce=truce)
    mode_of(play).battle_ended(play, result)
    return result
