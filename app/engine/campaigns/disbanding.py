"""Taking a warband out of a campaign in which it has played no part."""

from app.engine.aftermath.records import Aftermath, Boon
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle
from app.engine.campaigns.fights.records import unsettled_fights
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import TurnEnd
from app.engine.campaigns.trips import HandedIn, Returned
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play, RealDice
from app.engine.warbands.records import (
    Departed,
    LedgerEntry,
    Market,
    Portrait,
    Provenance,
    UsedOnce,
    Warband,
    Warrior,
)


def disband(play: Play, warband: str) -> None:
    name = play.get(Warband, warband).name
    if mode_of(play).on_the_map(play, warband):
        raise Refusal(f"{name} is on the map. Its player can leave from the map screen.")
    battles: tuple[Battle | BattleResult, ...] = (*play.all(Battle), *play.all(BattleResult))
    if any(warband in b.setup.sides for b in battles) or play.where(Aftermath, warband=warband):
        raise Refusal(f"{name} has fought in this campaign, so it stays in the records.")
    if any(warband in fight.sides for fight in unsettled_fights(play)):
        raise Refusal(f"{name} has a game arranged. Call that off first.")
    faces = [play.find(Portrait, warrior.id) for warrior in play.where(Warrior, warband=warband)]
    play.delete(*filter(None, faces))
    for owned in (Warrior, LedgerEntry, Departed, Boon, UsedOnce, Returned):
        play.delete(*play.where(owned, warband=warband))
    for own in (Warband, Market, Provenance, HandedIn):
        play.delete(*play.where(own, id=warband))
    for end in play.all(TurnEnd):
        play.put(end.but(standings=tuple(row for row in end.standings if row.warband != warband)))
    if warband in (throwers := play.one(RealDice).throwers):
        play.put(RealDice(throwers=tuple(each for each in throwers if each != warband)))
    play.report(Happened(text=f"{name} disbanded."))
