"""Handing the campaign the result of a battle that was played without the tracker."""

from app.engine.aftermath.short_form import BattleReport, result_of
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.modes import mode_of
from app.engine.play import Play


def report_battle(play: Play, report: BattleReport) -> BattleResult:
    result = result_of(play, report)
    mode_of(play).battle_ended(play, result)
    return result
