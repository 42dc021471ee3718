"""The mission deck: which cards can be dealt to a warband, and with what target."""

import random

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.records import (
    Goal,
    Mission,
    MissionCard,
    Phase,
    PlantedFlag,
    TurfWarband,
)
from app.engine.campaigns.turf_war.rules import LostPins, TurfWarRules
from app.engine.campaigns.turf_war.streets import (
    bands_playing,
    held_by,
    is_playing,
    is_razed,
    phase_of,
    phrase_of,
    pins_owned,
    standing_streets,
)
from app.engine.city.records import City
from app.engine.content.library import RuleFile
from app.engine.play import Calendar
from app.engine.state import State, Value
from app.engine.wording import listed

AT_A_RIVAL = (Goal.ASSASSINATE, Goal.TAKE_PINS)
AT_A_STREET = (Goal.DELIVER, Goal.RAZE)


class MissionDeck(Value, frozen=True, kw_only=True):
    missions: tuple[MissionCard, ...]


DECK = RuleFile("decks/missions", MissionDeck)


def next_open_turn(state: State) -> int:
    """The first turn whose fights are not yet over."""
    return state.one(Calendar).turn + (phase_of(state) is Phase.TRADING)


def targets(state: State, warband: str, card: MissionCard, progress: int = 0) -> list[Mission]:
    """Every mission that this card could be for the warband now."""
    blank = Mission(id=warband, card=card, first_turn=next_open_turn(state), progress=progress)
    if card.goal in AT_A_RIVAL:
        found = [blank.but(rival=band.id) for band in bands_playing(state) if band.id != warband]
    elif card.goal in AT_A_STREET:
        camps = {band.camp for band in state.all(TurfWarband)} if card.goal is Goal.RAZE else set()
        found = [blank.but(streets=(s,)) for s in standing_streets(state) if s not in camps]
    elif card.goal is Goal.PLANT_FLAG:
        spent = {
            *held_by(state, warband),
            *(f.street for f in state.where(PlantedFlag, warband=warband)),
        }
        named = (p.id for p in state.one(City).places if p.name and p.id not in spent)
        found = [blank.but(streets=tuple(named))]
    elif card.goal is Goal.HOLD:
        places = [state.one(City).with_special(special) for special in card.streets]
        found = [blank.but(streets=tuple(p[0].id for p in places))] if all(places) else []
    else:
        found = [blank]
    return [mission for mission in found if is_possible(state, mission)]


def draw_mission(
    state: State, warband: str, chance: random.Random, *, but_not: str
) -> Mission | None:
    """A card at random with its target. Every warband draws from the whole deck."""
    cards = list(DECK.read(state).missions)
    chance.shuffle(cards)
    for card in sorted(cards, key=lambda card: card.id == but_not):
        if found := targets(state, warband, card):
            return chance.choice(found)
    return None


def is_possible(state: State, mission: Mission) -> bool:
    card, rules = mission.card, state.one(TurfWarRules)
    needed = card.count - mission.progress
    standing = [street for street in mission.streets if not is_razed(state, street)]
    if card.goal in AT_A_RIVAL:
        if not is_playing(state, mission.rival):
            return False
        limited = card.goal is Goal.TAKE_PINS and rules.lost_pins is LostPins.GONE_FOR_GOOD
        return not limited or pins_owned(state, mission.rival) >= needed
    if card.goal is Goal.HOLD:
        turns_left = rules.last_turn - next_open_turn(state) + 1
        return 0 < len(standing) == len(mission.streets) and needed <= turns_left
    if card.goal is Goal.PLANT_FLAG and _earliest_camp(state, mission) > rules.last_turn:
        return False
    return card.goal is Goal.FEAT or bool(standing)


def _earliest_camp(state: State, mission: Mission) -> int:
    """The first turn in which a camp could be named in one of the mission's streets."""
    if state.get(TurfWarband, mission.id).camp or not set(mission.streets) & set(
        held_by(state, mission.id)
    ):
        return next_open_turn(state) + 1
    return state.one(Calendar).turn + (phase_of(state) is not Phase.ORDERS)


def task_of(state: State, mission: Mission) -> str:
    """The card's text with its target filled in."""
    card = mission.card
    streets = [phrase_of(state, s) for s in mission.streets if not is_razed(state, s)]
    blanks = {
        "{count}": str(card.count),
        "{shards}": str(card.shards),
        "{streets}": listed(streets, "or" if card.goal is Goal.PLANT_FLAG else "and"),
        "{rival}": name_of(state, mission.rival) if mission.rival else "",
    }
    text = card.text
    for blank, filling in blanks.items():
        text = text.replace(blank, filling)
    return text
