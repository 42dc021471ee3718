"""The NPC Pirates and their ship."""

from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war.departures import leave_city
from app.engine.campaigns.fog_of_war.ground import (
    holder_of,
    is_npc,
    is_playing,
    place_name,
    stand,
    standing_at,
    take,
)
from app.engine.campaigns.fog_of_war.news import Deed, proclaim, tell
from app.engine.campaigns.fog_of_war.npcs.plans import NpcMove, step_towards, wander
from app.engine.campaigns.fog_of_war.records import STAY, FogWarband, Ship, Status
from app.engine.campaigns.fog_of_war.sorts import is_npc_of
from app.engine.campaigns.names import name_of
from app.engine.city.records import City
from app.engine.play import Play
from app.engine.state import State

FIRST_MOORING_ROLL = 3


def pirate_ship(state: State, warband: str) -> Ship | None:
    """Other crews' ships lie where they were moored."""
    if not (is_npc(state, warband) and is_npc_of(state, warband, "pirates")):
        return None
    return next(iter(state.where(Ship, crew=warband)), None)


def _crewed_ships(state: State) -> list[Ship]:
    return [s for s in state.all(Ship) if is_playing(state, s.crew) and pirate_ship(state, s.crew)]


def first_landing(play: Play) -> None:
    for ship in _crewed_ships(play):
        if not holder_of(play, ship.mooring) and not standing_at(play, ship.mooring):
            stand(play, ship.crew, ship.mooring)
            where = place_name(play, ship.mooring)
            text = f"{name_of(play, ship.crew)} went ashore at {where}, as they must on turn 1."
            tell(play, Deed.MOVED, text, ship.crew)
            take(play, ship.crew, ship.mooring)


def pirates_plan(play: Play, band: FogWarband, ship: Ship) -> NpcMove:
    if ship.just_moored:
        play.put(ship.but(just_moored=False))
        return NpcMove(ship.mooring, "the ship has just moored, and the crew goes ashore")
    if not ship.bound_for:
        moorings = play.one(City).moorings
        row = play.roll("D6", "The Pirates' ship", by=band.id).total - FIRST_MOORING_ROLL
        if not 0 <= row < len(moorings) or moorings[row] == ship.mooring:
            return wander(play, band, "the ship stays where it is, so they roam")
        ship = play.put(ship.but(bound_for=moorings[row]))
    bound = f"the ship is bound for {place_name(play, ship.bound_for)}"
    if band.at == ship.id:
        return NpcMove(STAY, f"{bound}, with the crew on board")
    return step_towards(play, band, ship.id, f"{bound}, and waits for its crew")


def sail(play: Play) -> None:
    """A ship that is bound somewhere leaves once its crew is on board."""
    for ship in _crewed_ships(play):
        if ship.bound_for and play.get(FogWarband, ship.crew).at == ship.id:
            play.put(Ship(id=ship.id, crew=ship.crew, mooring=ship.bound_for, just_moored=True))
            text = f"{name_of(play, ship.crew)} sailed to {place_name(play, ship.bound_for)}."
            tell(play, Deed.SAILED, text, ship.crew)


def sink(play: Play, fight: Fight) -> None:
    """Pirates who lose a fight for their own deck are finished."""
    for ship in _crewed_ships(play):
        if fight.place == ship.id and fight.defender == ship.crew != fight.victor:
            leave_city(play, ship.crew, Status.DESTROYED)
            text = f"{name_of(play, ship.crew)} lost their ship, and are no more."
            proclaim(play, Deed.DESTROYED, text)
