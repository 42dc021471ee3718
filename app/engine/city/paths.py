"""Ways through a city. Each function takes the links to use, so that a mode can add its tunnels
or leave out its barricades: `linked_to([*city.links, tunnel], camp, within=held)`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from app.engine.city.records import City, Link, in_order

if TYPE_CHECKING:
    import networkx as nx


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


def quarters(city: City) -> list[set[str]]:
    """The groups of places that can reach one another, largest first."""
    import networkx as nx

    return sorted(nx.connected_components(graph(city.links, city.by_id)), key=len, reverse=True)
