"""Ways over a map: the shortest between places, and whether a straight one would cross another.
or leave out its barricades: `linked_to([*city.links, tunnel], camp, within=held)`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from app.engine.city.records import City, Link, PlaceKind, River, link
from app.engine.state import in_order

if TYPE_CHECKING:
    import networkx as nx
if TYPE_CHECKING:
    from shapely import Polygon


def _usable(links: Iterable[Link], within: Collection[str] | None) -> list[Link]:
    """In a fixed order, so that ties between paths always fall alike."""
    if within is None:
        return sorted(links)
    allowed = set(within)
    return sorted((a, b) for a, b in links if a in allowed and b in allowed)


def graph(links: Iterable[Link], within: Collection[str] | None = None) -> "nx.Graph[str]":
    import networkx as nx

    ways: nx.Graph[str] = nx.Graph()
    ways.add_nodes_from(sorted(set[str](within or ()), key=in_order))
    ways.add_edges_from(_usable(links, within))
    return ways


def distances(
    links: Iterable[Link], start: str, within: Collection[str] | None = None
) -> dict[str, int]:
    """How many links away each reachable place is. Empty if `start` is not `within`."""
    # Every map asks this for its supply lines, and networkx takes longer to load than a map.
    if within is not None and start not in within:
        return {}
    beside = defaultdict[str, list[str]](list)
    for a, b in _usable(links, within):
        beside[a].append(b)
        beside[b].append(a)
    away, reached = {start: 0}, [start]
    for place in reached:
        for other in beside[place]:
            if other not in away:
                away[other] = away[place] + 1
                reached.append(other)
    return away


def linked_to(
    links: Iterable[Link], start: str, within: Collection[str] | None = None
) -> frozenset[str]:
    """`start`, and every place that a chain of places `within` joins to it."""
    return frozenset(distances(links, start, within))


def shortest_path(
    links: Iterable[Link], start: str, goal: str, within: Collection[str] | None = None
) -> tuple[str, ...] | None:
    """The places passed, with both ends, or None if there is no way."""
    import networkx as nx

    if start == goal:
        return (start,)
    try:
        return tuple(nx.shortest_path(graph(links, within), start, goal))
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return None


def bordering(city: City, places: Collection[str]) -> frozenset[str]:
    """The places next to any of these, and not among them."""
    return frozenset(other for id_ in places for other in city.neighbours(id_)) - set(places)


def quarters(city: City) -> list[frozenset[str]]:
    """The groups of places that can reach one another, largest first."""
    groups: list[frozenset[str]] = []
    for place in sorted(city.by_id, key=in_order):
        if not any(place in group for group in groups):
            groups.append(linked_to(city.links, place, city.by_id))
    return sorted(groups, key=len, reverse=True)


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
def water_of(river: River) -> "Polygon":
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
    water, ends = water_of(city.river), (city.place(one).at, city.place(other).at)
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
