"""What the Fog of War rules need of a map that was drawn for Turf War."""

import math
from itertools import product

from app.engine.city.atlas import shrouded_city
from app.engine.city.paths import obstacle, water_of
from app.engine.city.records import MOST_PLACES, City, Place, PlaceKind, Point, link
from app.engine.errors import Refusal

_ENTRIES = 3
_ROOM = 30
"""From the middle of a settlement to the nearest street."""
_GRID = 40
_CORNERS = {
    "Sigmarhaven": (0.805, 0.075),
    "Brigandsburg": (0.905, 0.86),
    "Black Pit Settlement": (0.075, 0.845),
    "Cutthroat's Haven": (0.062, 0.185),
}


def with_settlements(city: City) -> City:
    """The map with what it lacks of the four settlements, a ship and its moorings.

    A map that has any settlement of its own is taken to have all that it wants.
    """
    places, links = list(city.places), list(city.links)
    shipped = {place.name: place for place in shrouded_city().places}
    free = (id_ for n in range(1, 2 * MOST_PLACES) if (id_ := str(n)) not in city.by_id)

    def adopt(model: Place, at: Point) -> Place:
        places.append(model.but(id=next(free), at=at))
        return places[-1]

    if not city.of_kind(PlaceKind.SETTLEMENT):
        for name, corner in _CORNERS.items():
            town = adopt(shipped[name], _site(city.but(places=tuple(places)), corner))
            nearest = sorted(city.ashore, key=lambda place: math.dist(place.at, town.at))
            so_far = city.but(places=tuple(places))
            ways_in = [
                link(town.id, place.id)
                for place in nearest[: 2 * _ENTRIES]
                if not obstacle(so_far, links, town.id, place.id)
            ]
            links += ways_in[:_ENTRIES] or [link(town.id, nearest[0].id)]
    moorings = city.moorings or tuple(
        dict.fromkeys(
            min(city.ashore, key=lambda place: math.dist(place.at, bridge.ends[0])).id
            for bridge in city.bridges[:4]
        )
    )
    if moorings and not city.of_kind(PlaceKind.SHIP):
        adopt(shrouded_city().of_kind(PlaceKind.SHIP)[0], _at(city, (0.5, 0.5)))
    if len(places) > MOST_PLACES:
        raise Refusal(
            f"With its settlements this map would pass the limit of {MOST_PLACES:,} places."
        )
    return city.but(places=tuple(places), links=tuple(links), moorings=moorings)


def _at(city: City, shares: Point) -> Point:
    return round(city.width * shares[0]), round(city.height * shares[1])


def _site(city: City, corner: Point) -> Point:
    """The open ground nearest to a corner, or on a map with none, a spot clear of the labels."""
    import shapely

    labels = [shapely.Point(place.at).buffer(2 * _ROOM, quad_segs=2) for place in city.ashore]
    ground = [shapely.Polygon(place.outline) for place in city.places if place.outline]
    if city.river:
        ground.append(water_of(city.river))
    if city.crater:
        ground.append(shapely.Polygon(city.crater.outline))
    wanted = _at(city, corner)
    shares = [step / _GRID for step in range(2, _GRID - 1)]
    grid = (_at(city, spot) for spot in product(shares, shares))
    spots = [wanted, *sorted(grid, key=lambda spot: math.dist(spot, wanted))]
    for taken, room in ((labels + ground, _ROOM), (labels + ground, 0), (labels, 0)):
        tree = shapely.STRtree(taken)
        for spot in spots:
            if not len(tree.query(shapely.Point(spot), predicate="dwithin", distance=room + 1)):
                return spot
    return wanted
