"""Random maps, random changes to them, and what the rules say that warband A can see."""

from app.engine.campaigns.fog_of_war.records import (
    Band,
    Holding,
    Order,
    Pact,
    PointsEntry,
    Route,
    Ship,
    Stance,
)
from app.engine.city.atlas import shrouded_city
from app.engine.city.records import link
from app.engine.state import key_of
from tests.engine.campaigns.fog_of_war.city import Fog

CITY = shrouded_city()
LAND = [place.id for place in CITY.places if place.id != "52"]
OTHERS = "BCD"


def scattered(chance):
    """Four warbands with a few places each. A and B may be allies, sharing maps or not."""
    fog, places = Fog(), chance.sample(LAND, len(LAND))
    for name in "ABCD":
        at = places.pop()
        near = [place for place in CITY.neighbours(at) if place in places][:2]
        places = [place for place in places if place not in near]
        fog.band(name, at, *near, *(places.pop() for _ in range(3)), points=5)
    fog.put(Ship(id="52", crew="D", mooring=chance.choice(CITY.moorings)))
    if chance.random() < 0.4:
        fog.put(Pact(id="A+B", allies=("A", "B"), maps=chance.random() < 0.5))
    return fog.state


def changed(state, chance):
    who, place = chance.choice("A" + OTHERS * 2), chance.choice(LAND)
    band, ends = state.get(Band, who), link(*chance.choice(CITY.links))
    free = all(other.at != place for other in state.all(Band))
    new = link(*chance.sample(LAND, 2))
    options = [
        [Holding(id=place, warband=who)] * free,
        [band.but(at=place), Holding(id=place, warband=who)] * free,
        [Route(id="-".join(ends), ends=ends, open=False)],
        [Route(id="-".join(new), ends=new, open=True)],
        [Ship(id="52", crew="D", mooring=chance.choice(CITY.moorings))],
        [PointsEntry(id="more", warband=who, turn=1, points=3, reason="More")],
        [band.but(hatred=band.hatred + 1)],
        [band.but(stance=Stance(defend=chance.random() < 0.5))],
        [Order(id=who, move=chance.choice(CITY.neighbours(band.at)))],
    ]
    if free and chance.random() < 0.1 and (holding := state.find(Holding, place)):
        return state.changed({key_of(holding): None})
    return state.having(chance.choice(options))


def knowable(state):
    """Written from the rules, with none of the engine's queries."""
    mine = {"A", *("B" for pact in state.all(Pact) if pact.maps)}
    held = {holding.id: holding.warband for holding in state.all(Holding)}
    at = {band.id: band.at for band in state.all(Band)}
    closed = {frozenset(route.ends) for route in state.all(Route) if not route.open}
    links = {frozenset(ends) for ends in CITY.links} | {frozenset(r.ends) for r in state.all(Route)}
    links = (links - closed) | {frozenset((s.id, s.mooring)) for s in state.all(Ship)}
    ground = {place for place, holder in held.items() if holder in mine}
    known = {ends for ends in links if ends & ground}
    occupied = {
        place
        for ends in known
        for place in ends
        if (holder := held.get(place, "A")) not in mine
        and (at[holder] == place or frozenset((place, at[holder])) in links)
    }
    return (
        {name: at[name] for name in mine},
        {place: held[place] for place in ground},
        known,
        {ends for ends in closed if ends & ground},
        occupied,
        state.get(Band, "A"),
        state.where(PointsEntry, warband="A"),
        state.find(Order, "A"),
    )


def with_sealed_orders(state):
    """That a warband has given its orders is public, so the others all have."""
    return state.having(Order(id=name) for name in OTHERS)
