"""Where warbands may camp, and naming a new camp."""

from collections.abc import Collection

from app.engine.campaigns.turf_war.missions import count_new_camp
from app.engine.campaigns.turf_war.records import Band, Phase, Pin
from app.engine.campaigns.turf_war.streets import (
    bands_playing,
    held_by,
    is_razed,
    name_of,
    phrase_of,
    playing,
    require_phase,
)
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State

_BY_THE_WALL = 0.012
"""How near the wall an edge street comes, as a share of the map's width."""


def edge_streets(city: City) -> tuple[str, ...]:
    """The map's camps, then its other streets that reach the wall or the map's outer edge."""
    from shapely import MultiPoint, Polygon

    shapes = {place.id: MultiPoint([*place.outline, place.at]) for place in city.places}
    walled = len(city.wall) >= 3 and all(place.outline for place in city.places)
    points = [point for place in city.places for point in (*place.outline, place.at)]
    hull = Polygon(city.wall) if walled else MultiPoint(points).convex_hull
    edge = hull.exterior if isinstance(hull, Polygon) else hull
    near = city.width * _BY_THE_WALL
    by_the_edge = [id_ for id_, shape in shapes.items() if edge.distance(shape) <= near]
    return tuple(dict.fromkeys([*city.camps, *by_the_edge]))


def free_edge_streets(state: State) -> tuple[str, ...]:
    streets = edge_streets(state.one(City))
    return tuple(s for s in streets if not is_razed(state, s) and not state.where(Pin, street=s))


def starting_camps(city: City, count: int, taken: Collection[str] = ()) -> list[str]:
    """The map's own camps first. If it names too few, edge streets that touch no other camp."""
    camps = [camp for camp in city.camps if camp not in taken][:count]
    if len(camps) < count:
        streets = dict.fromkeys([*edge_streets(city), *city.by_id])
        spare = [street for street in streets if street not in taken and street not in camps]
        while spare and len(camps) < count:
            used = {*taken, *camps}
            camps.append(min(spare, key=lambda s: len(used.intersection(city.neighbours(s)))))
            spare.remove(camps[-1])
    if len(camps) < count:
        raise Refusal(f"This map has only {len(city.places)} streets: too few for every camp.")
    return camps


def name_camp(play: Play, warband: str, street: str) -> None:
    require_phase(play, Phase.ORDERS)
    band = playing(play, warband)
    if street not in held_by(play, warband):
        title = play.one(City).place(street).title
        raise Refusal(f"{title} is not yours. Camp in a street that you hold.", "Camps")
    if street == band.camp:
        return
    play.require(
        not band.camp,
        "To move camp, lift the camp's pin this turn and name the new camp next turn.",
        rule="Moving camp",
    )
    play.put(band.but(camp=street))
    play.report(Happened(text=f"{name_of(play, warband)} made camp in {phrase_of(play, street)}."))
    count_new_camp(play, warband, street)


def name_obvious_camps(play: Play) -> None:
    """A warband with no camp and one street has no choice to make."""
    for warband in [band.id for band in bands_playing(play)]:
        held = held_by(play, warband)
        if len(held) == 1 and not play.get(Band, warband).camp:
            name_camp(play, warband, held[0])
