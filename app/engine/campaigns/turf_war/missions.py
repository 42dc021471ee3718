"""Secret missions: dealing them, counting progress, and completing them."""

from collections.abc import Iterator

from app.engine.aftermath.progress import has_roster
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.turf_war.events import MissionCompleted, MissionSwapped
from app.engine.campaigns.turf_war.mission_deck import DECK, draw_mission, is_possible, task_of
from app.engine.campaigns.turf_war.records import (
    BankedPoints,
    Goal,
    Mission,
    Order,
    Phase,
    PlantedFlag,
)
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scoring import razing_value
from app.engine.campaigns.turf_war.streets import (
    bands_playing,
    held_by,
    is_razed,
    phase_of,
    phrase_of,
    playing,
    require_war,
)
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Calendar, Play
from app.engine.state import State
from app.engine.warbands.ledger import shards
from app.engine.warbands.records import Warrior
from app.engine.wording import counted

TICKED_BY_HAND = (Goal.FEAT, Goal.ASSASSINATE)


def mission_to(state: State, warband: str, goal: Goal) -> Mission | None:
    mission = state.find(Mission, warband)
    return mission if mission and mission.card.goal is goal else None


def prize_of(state: State, mission: Mission) -> str:
    """What it pays, in a few words."""
    if mission.card.goal is Goal.PLANT_FLAG:
        return "The street counts double"
    return f"{_worth(state, mission)} VP"


def _worth(state: State, mission: Mission) -> int:
    razing = razing_value(state, mission.streets[0]) if mission.card.goal is Goal.RAZE else 0
    return mission.card.vp + razing


def progress_of(state: State, mission: Mission) -> str:
    card = mission.card
    if card.shards and has_roster(state, mission.id):
        return f"{min(shards(state, mission.id), card.shards)} of {counted(card.shards, 'shard')}"
    unit = {Goal.TAKE_PINS: "pins taken", Goal.HOLD: "turns held"}.get(card.goal)
    return f"{mission.progress} of {card.count} {unit}" if unit else ""


def deal(play: Play, warband: str) -> None:
    """Replace the warband's mission, if it has one, with another."""
    old = play.find(Mission, warband)
    DECK.use(play)
    chance = play.chance(f"missions/{warband}")
    if mission := draw_mission(play, warband, chance, but_not=old.card.id if old else ""):
        give_mission(play, mission)
    elif old:
        play.delete(old)


def give_mission(play: Play, mission: Mission) -> None:
    """An order to raze goes with the mission that it served."""
    play.put(mission)
    if phase_of(play) is Phase.ORDERS and (order := play.find(Order, mission.id)):
        play.put(order.but(raze=NOWHERE))
    text = f"{name_of(play, mission.id)} drew {mission.card.name}: {task_of(play, mission)}"
    play.report(Happened(text=text, audience=(mission.id,)))


def review_missions(play: Play) -> None:
    """See that every warband on the map, and no other, has a mission that can still be done."""
    wanted = [band.id for band in bands_playing(play)] if play.one(TurfWarRules).missions else []
    play.delete(*(mission for mission in play.all(Mission) if mission.id not in wanted))
    for warband in wanted:
        mission = play.find(Mission, warband)
        if mission and is_possible(play, mission):
            continue
        if mission:
            text = f"{name_of(play, warband)} could no longer complete {mission.card.name}."
            play.report(Happened(text=text, audience=(warband,)))
        deal(play, warband)


def complete(play: Play, mission: Mission, deed: str = "") -> None:
    """Reveal it, bank its points and draw the next. `deed` is told in place of the card's text."""
    card, warband, vp = mission.card, mission.id, _worth(play, mission)
    prize = f" for {vp} VP" if vp else ""
    told = f": {deed}" if deed else f". Their task: “{task_of(play, mission)}”"
    text = f"{name_of(play, warband)} completed {card.name}{prize}{told}"
    play.report(MissionCompleted(text=text, warband=warband, card=card.id, goal=card.goal))
    if vp:
        play.put(
            BankedPoints(id=play.new_id(), warband=warband, turn=play.turn, vp=vp, reason=card.name)
        )
    deal(play, warband)


def _mission_of(state: State, warband: str) -> Mission:
    require_war(state)
    playing(state, warband)
    mission = state.find(Mission, warband)
    if mission is None:
        raise Refusal(f"{name_of(state, warband)} has no mission.")
    return mission


def tick_mission(play: Play, warband: str) -> None:
    """The players saw it done on the table."""
    mission = _mission_of(play, warband)
    if mission.card.goal not in TICKED_BY_HAND:
        raise Refusal("This mission is completed on the map, not ticked by hand.", "Missions")
    complete(play, mission)


def turns_until_swap(state: State, mission: Mission) -> int:
    held_for = max(0, state.one(Calendar).turn - mission.first_turn)
    return max(0, state.one(TurfWarRules).swap_after - held_for)


def swap_mission(play: Play, warband: str) -> None:
    mission = _mission_of(play, warband)
    play.report(MissionSwapped(text=f"{name_of(play, warband)} swapped their mission."))
    turn = mission.first_turn + play.one(TurfWarRules).swap_after
    play.require(
        not turns_until_swap(play, mission),
        f"This mission may be swapped from turn {turn}.",
        rule="Missions",
    )
    deal(play, warband)


def _advance(play: Play, mission: Mission) -> None:
    mission = play.put(mission.but(progress=mission.progress + 1))
    if mission.progress >= mission.card.count:
        complete(play, mission)


def count_pin_taken(play: Play, winner: str, loser: str) -> None:
    mission = mission_to(play, winner, Goal.TAKE_PINS)
    if mission and mission.rival == loser:
        _advance(play, mission)


def count_streets_held(play: Play) -> None:
    """At a turn's end, for the missions that hold several streets together."""
    for mission in play.all(Mission):
        if mission.card.goal is not Goal.HOLD or mission.first_turn > play.turn:
            continue
        if set(mission.streets) <= set(held_by(play, mission.id)):
            _advance(play, mission)
        elif play.one(TurfWarRules).consecutive:
            play.put(mission.but(progress=0))


def assassinations_in(state: State, result: BattleResult) -> Iterator[Mission]:
    """The missions that a battle's log completes. Ask before injuries can change who leads."""
    for side in result.sides:
        mission = mission_to(state, side.warband, Goal.ASSASSINATE)
        if mission is None:
            continue
        leaders = {w.id for w in state.where(Warrior, warband=mission.rival, leader=True)}
        if any(
            fall.victim.warrior in leaders and fall.by and fall.by.warband == side.warband
            for fall in result.takedowns
        ):
            yield mission


def plant_flag(play: Play, warband: str, street: str) -> None:
    if is_razed(play, street):
        raise Refusal("No flag can stand in a razed street.", "Razed streets")
    street = play.one(City).place(street).id
    if not play.where(PlantedFlag, warband=warband, street=street):
        play.put(PlantedFlag(id=play.new_id(), warband=warband, street=street))


def count_new_camp(play: Play, warband: str, street: str) -> None:
    mission = mission_to(play, warband, Goal.PLANT_FLAG)
    if mission and street in mission.streets:
        plant_flag(play, warband, street)
        deed = f"{phrase_of(play, street)} counts double if they hold it at the end."
        complete(play, mission, deed)
