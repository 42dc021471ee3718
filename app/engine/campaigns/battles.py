"""A battle within its campaign: what it inherits as it begins, and hands back as it ends."""

from collections.abc import Mapping

from app.engine.aftermath.sequence import battle_notes, injuries_pending
from app.engine.battle.beginning import start_battle
from app.engine.battle.ending import conclude
from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.campaigns.modes import mode_of
from app.engine.play import Play
from app.engine.warbands.records import Warband


def begin_battle(play: Play, setup: BattleSetup) -> str:
    """Start a battle with the reminders that its sides bring from earlier ones."""
    for warband in setup.sides:
        play.require(
            not injuries_pending(play, warband),
            f"{play.get(Warband, warband).name} must first roll the injuries of its last battle.",
            rule="Injuries take effect at once",
        )
    return start_battle(play, setup.but(notes=setup.notes + battle_notes(play, setup.sides)))


def begin_friendly(play: Play, setup: BattleSetup) -> str:
    """A battle that the players arrange themselves. The campaign remembers its rules."""
    if setup.rules:
        play.put(setup.rules)
    return begin_battle(play, setup)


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
