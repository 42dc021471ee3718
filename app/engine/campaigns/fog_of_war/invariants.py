"""What must be true of every Fog of War campaign."""

from collections import Counter
from collections.abc import Iterator

from app.engine.campaigns.fights.records import fights_due
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    frozen_places,
    is_fighting,
    is_first_turn,
    is_playing,
)
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import (
    FogWarband,
    Holding,
    Pact,
    PendingChoice,
    Route,
    Ship,
)
from app.engine.city.records import City
from app.engine.state import State
from app.engine.warbands.records import Warband


def problems(state: State) -> Iterator[str]:
    places = state.one(City).by_id
    fighting = is_fighting(state)
    for band in state.all(FogWarband):
        warband = state.find(Warband, band.id)
        if warband is None:
            yield f"The map has a warband {band.id!r} that the campaign does not."
            continue
        seeking = fighting and is_first_turn(state) and not band.at
        if is_playing(state, band.id) and band.at not in places and not seeking:
            yield f"{warband.name} is off the map."
        if band.at and not is_playing(state, band.id):
            yield f"{warband.name} has left the campaign, but is still on the map."
        if points_of(state, band.id) < 0 or band.hatred < 0:
            yield f"{warband.name} has fewer than no points."
    for holding in state.all(Holding):
        if holding.id not in places or not is_playing(state, holding.warband):
            yield f"Location {holding.id} is not on the map, or is held by nobody in the city."
    ends = [end for route in state.all(Route) for end in route.ends]
    ends += [end for ship in state.all(Ship) for end in (ship.id, ship.mooring)]
    yield from (f"A route leads to {end!r}, off the map." for end in ends if end not in places)
    for pact in state.all(Pact):
        if not all(is_playing(state, ally) for ally in pact.allies):
            yield "An alliance has a member that is not in the city."
    if bool(fights_due(state) or state.all(PendingChoice)) != fighting:
        yield "The turn's phase does not match the fights and choices that are waiting."
    crowds = Counter(band.at for band in bands_playing(state))
    for place, bands in crowds.items():
        if bands > 1 and not fighting and place not in frozen_places(state):
            yield f"Location {place} is the Primary location of {bands} warbands."
