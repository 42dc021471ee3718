"""The whole truth of the map: who stands where, who holds what, and which routes are open."""

from collections.abc import Iterable

from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.records import (
    Detour,
    FightStage,
    FogWarband,
    Holding,
    March,
    Pact,
    Phase,
    Resolution,
    Route,
    Ship,
    Status,
)
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.sorts import is_of
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import ModeId, require_mode
from app.engine.city.records import City, Link, link
from app.engine.errors import Refusal
from app.engine.play import Calendar, Play
from app.engine.state import NOBODY, State, in_order
from app.engine.warbands.records import Warband


def phase_of(state: State) -> Phase:
    require_mode(state, ModeId.FOG_OF_WAR)
    return Phase(state.one(Calendar).phase)


def fights_are_over(state: State) -> bool:
    return phase_of(state) is Phase.FIGHTS and state.one(Resolution).stage is FightStage.OVER


def is_first_turn(state: State) -> bool:
    return state.one(Calendar).turn == 1


def is_last_turn(state: State) -> bool:
    return 0 < state.one(FogRules).last_turn <= state.one(Calendar).turn


def fog_has_lifted(state: State) -> bool:
    return state.one(Calendar).phase == Phase.OVER


def is_npc(state: State, warband: str) -> bool:
    return state.get(Warband, warband).npc


def place_name(state: State, place: str) -> str:
    found = state.one(City).place(place)
    return found.name or found.phrase


def places_named(state: State, names: Iterable[str]) -> tuple[str, ...]:
    """Those of these places that the map has."""
    by_name = {place.name: place.id for place in state.one(City).places}
    return tuple(by_name[name] for name in names if name in by_name)


def on_land(state: State) -> tuple[str, ...]:
    return tuple(place.id for place in state.one(City).ashore)


def bands_playing(state: State) -> tuple[FogWarband, ...]:
    return state.where(FogWarband, status=Status.ACTIVE)


def is_playing(state: State, warband: str) -> bool:
    band = state.find(FogWarband, warband)
    return band is not None and band.status is Status.ACTIVE


def playing_band(state: State, warband: str) -> FogWarband:
    if not is_playing(state, warband):
        raise Refusal(f"{name_of(state, warband)} is not in the city.")
    return state.get(FogWarband, warband)


def march_of(state: State, warband: str) -> March:
    return state.find(March, warband) or March(id=warband)


def standing_at(state: State, place: str) -> tuple[str, ...]:
    """The warbands in a place, but for those that are beaten and wait to retreat."""
    bands = state.where(FogWarband, at=place)
    return tuple(band.id for band in bands if not march_of(state, band.id).beaten)


def frozen_places(state: State) -> set[str]:
    """Where a fight that is carried over will be, and where its warbands stand."""
    carried = [fight for fight in open_fights(state) if fight.carried]
    bands = (state.get(FogWarband, side) for fight in carried for side in fight.sides)
    return {*(fight.place for fight in carried), *(band.at for band in bands)}


def is_attacking(state: State, warband: str) -> bool:
    """Whether it has entered a place this turn, or before a carried fight, and not yet won it."""
    band, march = state.get(FogWarband, warband), state.find(March, warband)
    if march is None or march.stands or holder_of(state, band.at) == warband:
        return False
    return is_fighting(state) or band.at in frozen_places(state)


def detour_of(state: State, warband: str) -> Detour:
    return state.find(Detour, warband) or Detour(id=warband)


def is_engaged(state: State, warband: str) -> bool:
    return any(warband in fight.sides for fight in open_fights(state))


def has_battle(state: State, warband: str) -> bool:
    """Whether it has fought this turn, or has a fight waiting."""
    return bool(march_of(state, warband).battles) or is_engaged(state, warband)


def holder_of(state: State, place: str) -> str:
    holding = state.find(Holding, place)
    return holding.warband if holding else NOBODY


def held_by(state: State, warband: str) -> tuple[str, ...]:
    return tuple(holding.id for holding in state.where(Holding, warband=warband))


def pact_between(state: State, one: str, other: str) -> Pact | None:
    return state.find(Pact, "+".join(link(one, other)))


def are_friends(state: State, one: str, other: str) -> bool:
    """The same warband, or allies."""
    return one == other or pact_between(state, one, other) is not None


def open_links(state: State) -> frozenset[Link]:
    links = state.one(City).pairs | {link(ship.id, ship.mooring) for ship in state.all(Ship)}
    links |= {route.ends for route in state.where(Route, open=True)}
    return links.difference(route.ends for route in state.where(Route, open=False))


def closed_links(state: State) -> frozenset[Link]:
    """The barricades."""
    return frozenset(route.ends for route in state.where(Route, open=False, barricade=True))


def beside(links: Iterable[Link], place: str) -> tuple[str, ...]:
    ends = [b if a == place else a for a, b in links if a == place or b == place]
    return tuple(sorted(ends, key=in_order))


def defendable(state: State, warband: str, links: Iterable[Link]) -> tuple[str, ...]:
    """The warband's own locations that one of these links joins to its Primary."""
    near = beside(links, state.get(FogWarband, warband).at)
    return tuple(place for place in near if holder_of(state, place) == warband)


def occupied_by(state: State, warband: str) -> tuple[str, ...]:
    """Its Primary, unless it is a guest there, and its Defendable locations."""
    at = state.get(FogWarband, warband).at
    primary = (at,) if holder_of(state, at) == warband else ()
    return primary + defendable(state, warband, open_links(state))


def worth(state: State, place: str, warband: str) -> int:
    """A location's campaign point value to one warband."""
    found = state.one(City).place(place)
    prized = found.prized
    return prized.value if prized and is_of(state, warband, prized.by) else found.value


def dearest(state: State, places: Iterable[str], warband: str) -> str:
    """The place that is worth most to a warband, and of equals the first."""
    return max(sorted(places, key=in_order), key=lambda place: worth(state, place, warband))


def stand(play: Play, warband: str, place: str) -> None:
    play.put(play.get(FogWarband, warband).but(at=place))


def take(play: Play, warband: str, place: str) -> None:
    """Make a location the warband's, unless it is its own or an ally's already."""
    holder = holder_of(play, place)
    if holder and are_friends(play, holder, warband):
        return
    play.put(Holding(id=place, warband=warband))
    taker, where = name_of(play, warband), place_name(play, place)
    tell(play, Deed.TOOK, f"{taker} took {where}.", warband)
    if holder:
        tell(play, Deed.LOST, f"{name_of(play, holder)} lost {where} to {taker}.", holder)


def is_fighting(state: State) -> bool:
    """Whether the turn has fights, defences or retreats still to come."""
    return phase_of(state) is Phase.FIGHTS and not fights_are_over(state)
