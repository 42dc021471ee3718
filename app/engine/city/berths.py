"""Where ships lie. A ship has no fixed spot: it is shown in the river beside its mooring."""

import math
from collections.abc import Mapping

from app.engine.city.geometry import stations
from app.engine.city.records import City, PlaceKind, Point
from app.engine.state import in_order

_ROOM_BESIDE, _ROOM_ABOVE = 120, 60


def _apart(one: Point, other: Point) -> bool:
    """Whether two labels, which are wider than they are tall, keep clear of each other."""
    return abs(one[0] - other[0]) > _ROOM_BESIDE or abs(one[1] - other[1]) > _ROOM_ABOVE


def berthed(city: City, moorings: Mapping[str, str]) -> City:
    """The city with each listed ship beside its mooring, and with no other ships."""
    if not city.of_kind(PlaceKind.SHIP):
        return city
    places = list(city.ashore)
    water = [spot for spot, _ in stations(city.river.course, 8)] if city.river else []
    for ship in sorted(moorings, key=in_order):
        x, y = city.place(moorings[ship]).at
        berth: Point = next(
            (
                spot
                for spot in sorted(water, key=lambda spot: math.dist(spot, (x, y)))
                if all(_apart(spot, place.at) for place in places)
            ),
            (x, y - _ROOM_ABOVE),
        )
        places.append(city.place(ship).but(at=berth))
    return city.but(places=tuple(places))
