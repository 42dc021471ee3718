"""Ending a battle, and handing its result to the campaign."""

from collections.abc import Mapping

from app.engine.battle.ending import conclude
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.modes import mode_of
from app.engine.play import Play


def end_battle(
    play: Play,
    battle: str,
    winners: tuple[str, ...],
    *,
    truce: bool = False,
    credits: Mapping[str, str] | None = None,
) -> BattleResult:
    """No winners is a draw. `credits` names, for models that are out, who felled them."""
    result = conclude(play, battle, winners, truce=truce, credits=credits)
    mode_of(play).battle_ended(play, result)
    return result
