"""Warbands and heroes leaving the campaign."""

from app.engine.aftermath.progress import heirs, unfinished
from app.engine.aftermath.records import Job
from app.engine.battle.ending import abandon_battle
from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import drop_fight, open_fights
from app.engine.campaigns.fog_of_war.ground import is_engaged, phase_of, playing_band
from app.engine.campaigns.fog_of_war.news import Deed, proclaim
from app.engine.campaigns.fog_of_war.records import (
    FogWarband,
    Holding,
    Order,
    Pact,
    PendingChoice,
    Phase,
    Proposal,
    ShoppingTrip,
    Status,
)
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.departures import remove_warrior
from app.engine.warbands.hiring import appoint_leader
from app.engine.warbands.profiles import profile_of
from app.engine.warbands.records import Departed, Warrior
from app.engine.warbands.roster import heroes_of
from app.engine.warbands.trade import receive

BATTLES_TO_RETIRE = 5
FULL_CHART = 90


def leave_city(play: Play, warband: str, status: Status) -> None:
    """Its ground goes neutral, and whatever was waiting for it is called off."""
    play.put(play.get(FogWarband, warband).but(at=NOWHERE, status=status))
    play.delete(*play.where(Holding, warband=warband))
    play.delete(*(pact for pact in play.all(Pact) if warband in pact.allies))
    play.delete(*(each for each in play.all(Proposal) if warband in each.allies))
    for kind in (PendingChoice, Order, ShoppingTrip):
        play.delete(*play.where(kind, id=warband))
    for fight in open_fights(play):
        if warband in fight.sides:
            if battle := battle_for(play, fight.id):
                abandon_battle(play, battle.id)
            drop_fight(play, fight)


def founders_dead(state: State, warband: str) -> int:
    dead = (gone.warrior for gone in state.where(Departed, warband=warband, dead=True))
    models = {f"{warrior.id}/{member.number}" for warrior in dead for member in warrior.members}
    return len(models.intersection(state.get(FogWarband, warband).founders))


def bar_to_retiring(state: State, warband: str) -> str:
    """Why a warband must play on, or ""."""
    band, dead = state.get(FogWarband, warband), founders_dead(state, warband)
    founders = len(band.founders)
    if band.battles >= BATTLES_TO_RETIRE or 0 < founders <= 2 * dead:
        return ""
    return (
        f"A warband retires after {BATTLES_TO_RETIRE} battles, or with half its founders dead. "
        f"{name_of(state, warband)} has fought {band.battles}, and lost {dead} of {founders}."
    )


def retire_warband(play: Play, warband: str) -> None:
    playing_band(play, warband)
    if phase_of(play) is Phase.FIGHTS:
        raise Refusal("A warband retires between fights. Finish this turn's first.")
    if is_engaged(play, warband):
        raise Refusal("A warband retires between fights. It has one carried over.")
    if any(Job.EXPLORE in sequence.jobs for sequence in unfinished(play, warband)):
        raise Refusal(f"{name_of(play, warband)} must finish exploring before it retires.")
    proclaim(play, Deed.RETIRED, f"{name_of(play, warband)} retired, and left its ground empty.")
    reason = bar_to_retiring(play, warband)
    play.require(not reason, reason, rule="Retirement")
    leave_city(play, warband, Status.RETIRED)


def retire_heroes(play: Play, warband: str) -> None:
    """A hero with a full experience chart goes, and leaves his kit in the stash."""
    for hero in heroes_of(play, warband):
        if hero.xp >= FULL_CHART:
            receive(play, warband, *(gear for gear in hero.gear if not gear.fixed))
            play.put(hero.but(gear=tuple(gear for gear in hero.gear if gear.fixed)))
            remove_warrior(play, hero.id, "Retired with a full experience chart", dead=False)
            text = f"{hero.name} of {name_of(play, warband)} retired with {hero.xp} experience."
            proclaim(play, Deed.RETIRED, text)
            if hero.leader and (successors := heirs(play, warband)):
                appoint_leader(play, max(successors, key=lambda heir: _claim(play, heir)).id)


def _claim(state: State, heir: Warrior) -> tuple[int, int]:
    profile = profile_of(state, heir)
    return profile.Ld if profile else 0, heir.xp
