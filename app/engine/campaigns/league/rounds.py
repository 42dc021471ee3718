"""A league's rounds."""

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fights.records import clear_settled_fights
from app.engine.campaigns.league.table import standings
from app.engine.campaigns.records import TurnEnd
from app.engine.events import Happened
from app.engine.play import Calendar, Play


def close_round(play: Play) -> None:
    """Record the standings, which the chronicle's charts are drawn from, and begin the next."""
    turn = play.turn
    play.report(Happened(text=f"Round {turn} of the league ended."))
    fought = play.where(BattleResult, turn=turn)
    play.require(fought, f"No battle has been fought in round {turn}.", rule="League rounds")
    clear_settled_fights(play)
    play.put(TurnEnd(id=str(turn), turn=turn, standings=standings(play)))
    play.put(play.one(Calendar).but(turn=turn + 1))
