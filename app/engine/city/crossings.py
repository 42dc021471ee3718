"""Whether a straight route between two places would cross another route, or the river."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from app.engine.city.records import City, Link, PlaceKind, River, link

if TYPE_CHECKING:
    from shapely import Polygon


def crossed_routes(city: City, links: Iterable[Link], one: str, other: str) -> list[Link]:
    """The links that a route would cross. Sharing an end is no crossing, and ships have none."""
    import shapely

    ships = {ship.id for ship in city.of_kind(PlaceKind.SHIP)}
    apart = [pair for pair in links if {one, other, *ships}.isdisjoint(pair)]
    if not apart:
        return []
    lines = shapely.linestrings([[city.place(a).at, city.place(b).at] for a, b in apart])
    route = shapely.LineString([city.place(one).at, city.place(other).at])
    hits = zip(apart, shapely.intersects(lines, route), strict=True)
    return sorted(link(*pair) for pair, hit in hits if hit)


@lru_cache(maxsize=4)
def _water(river: River) -> "Polygon":
    from shapely import LineString

    return LineString(river.course).buffer(river.width / 2)


def crosses_river(city: City, one: str, other: str) -> bool:
    """Whether a route would run through water.

    The map's own links have their bridges and ferries, so they never do. From a place that stands
    in the river, such as a bridge or an island, a route may step straight to either bank.
    """
    from shapely import LineString, Point

    if city.river is None or city.touches(one, other):
        return False
    water, ends = _water(city.river), (city.place(one).at, city.place(other).at)
    wet = LineString(ends) & water
    for end in map(Point, ends):
        if water.contains(end):
            wet -= end.buffer(city.river.width)
    return not wet.is_empty


def obstacle(city: City, links: Iterable[Link], one: str, other: str) -> str:
    """What bars a new route, in words that follow "would cross", or "" if nothing does.

    Where two of the map's own links cross, one passes under the other, and neither bars the other.
    """
    if city.touches(one, other):
        links = [pair for pair in links if not city.touches(*pair)]
    if crosses_river(city, one, other):
        return "the river"
    for start, end in crossed_routes(city, links, one, other):
        return f"the route from {city.place(start).phrase} to {city.place(end).phrase}"
    return ""
