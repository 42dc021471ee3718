"""Random maps, random changes to them, and what the rules say that warband A can see."""

from typing import NamedTuple

from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war.records import (
    Cause,
    Encounter,
    FightStage,
    FogWarband,
    Holding,
    Hunt,
    Order,
    Pact,
    PointsEntry,
    Route,
    Ship,
    ShoppingTrip,
    Stance,
)
from app.engine.campaigns.records import Standing, TurnEnd
from app.engine.city.atlas import shrouded_city
from app.engine.city.records import link
from app.engine.warbands.records import LedgerEntry, Warrior
from tests.engine.campaigns.fog_of_war.city import Fog

CITY = shrouded_city()
SHIP, THE_PIT = "52", "37"
LAND = [place.id for place in CITY.places if place.id != SHIP]


def _fight(place, cause=Cause.MEETING):
    fight = Fight(id="f", turn=2, place=place, sides=("C", "D"))
    return fight, Encounter(id="f", cause=cause, stage=FightStage.MEETINGS)


def _last_turn(place, points=0):
    rows = (Standing(warband=name, base=place, holds=(place,), vp=points) for name in "BCD")
    return TurnEnd(id="1", turn=1, standings=(Standing(warband="A", vp=5), *rows))


def scattered(chance):
    """Four warbands with a few places each. A and B may be allies, sharing maps or not."""
    fog, places = Fog(), chance.sample(LAND, len(LAND))
    for name in "ABCD":
        at = places.pop()
        near = [place for place in CITY.neighbours(at) if place in places][:2]
        places = [place for place in places if place not in near]
        far = [places.pop() for _ in range(3)]
        fog.band(name, at, *near, *far, points=5, list_id="reikland" if name == "A" else "")
    fog.put(Ship(id=SHIP, crew="D", mooring=chance.choice(CITY.moorings)))
    # That a warband has given its orders is public, so they all have.
    fog.put(*_fight("3"), _last_turn("3"), *(Order(id=name) for name in "ABCD"))
    if chance.random() < 0.5:
        fog.put(Pact(id="A+B", allies=("A", "B"), maps=chance.random() < 0.6))
    return fog


def a_change(state, chance):
    """Records to put, and records to delete."""
    who, other = chance.choice("AABCD"), chance.choice("BCD")
    band, stood = state.get(FogWarband, who), {band.at for band in state.all(FogWarband)}
    mine = [holding.id for holding in state.where(Holding, warband="A")]
    near = [place for own in mine for place in CITY.neighbours(own)]
    place = chance.choice([p for p in chance.choice([LAND, near]) if p not in (*stood, SHIP)])
    ends, new = link(place, chance.choice(CITY.neighbours(place))), link(*chance.sample(LAND, 2))
    ship = state.get(Ship, SHIP)
    if chance.random() < 0.07:
        return [], [chance.choice([h for h in state.all(Holding) if h.id not in stood])]
    on_the_map = [
        [Holding(id=place, warband=who)],
        [band.but(at=place), Holding(id=place, warband=who)],
        [Route(id="-".join(ends), ends=ends, open=False)],
        [Route(id="-".join(new), ends=new, open=True)],
        [ship.but(mooring=chance.choice(CITY.moorings))],
    ]
    off_it = [
        [ship.but(bound_for=chance.choice(CITY.moorings))],
        [PointsEntry(id="more", warband=who, turn=1, points=3, reason="More")],
        [LedgerEntry(id="loot", warband=who, turn=1, reason="Looting", gold=12)],
        [band.but(hatred=band.hatred + 1)],
        [band.but(stance=Stance(defend=chance.random() < 0.5))],
        [Order(id=who, move=chance.choice(CITY.neighbours(band.at)))],
        [ShoppingTrip(id=other, heroes=(), path=(place,))],
        [Hunt(id=other, quarry="A")],
        [*_fight(place, chance.choice(list(Cause)))],
        [_last_turn(place, points=9)],
    ]
    return chance.choice(on_the_map * 2 + off_it), []


def heroes(state):
    return state.where(Warrior, warband="A")


class Known(NamedTuple):
    map: tuple
    moves: set
    own: tuple


def knowable(state):
    """Written from the rules, with none of the engine's queries."""
    mine = {"A", *("B" for pact in state.all(Pact) if pact.maps)}
    held = {holding.id: holding.warband for holding in state.all(Holding)}
    at = {band.id: band.at for band in state.all(FogWarband)}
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
    # Nobody here has the 10 CP that the Pit asks of those who do not hold it.
    barred = {at["A"]} | ({THE_PIT} if held.get(THE_PIT) != "A" else set())
    return Known(
        map=(
            {name: at[name] for name in mine},
            {place: held[place] for place in ground},
            known,
            {ends for ends in closed if ends & ground},
            occupied,
        ),
        moves={place for ends in known if at["A"] in ends for place in ends} - barred,
        own=(
            state.get(FogWarband, "A"),
            state.get(Order, "A"),
            state.where(PointsEntry, warband="A"),
            state.where(LedgerEntry, warband="A"),
        ),
    )
