"""Bends a route so that it passes clear of the places between its ends."""

import math
from functools import lru_cache

from app.engine.city.geometry import between, heading, stepped
from app.engine.city.records import Point
from app.engine.service.campaign.overlay import City, DrawnRoute

_BOWS = (0, 0.12, -0.12, 0.24, -0.24, 0.36, -0.36, 0.5, -0.5)
_STEPS = 16
_DISC = 25
_RIBBON_DROP, _RIBBON_WIDTH, _RIBBON_HEIGHT = 26, 56, 17
"""Where a marker's name hangs, and half its size."""


def along(start: Point, end: Point, bow: float, part: float) -> Point:
    """A point of the curve. `part` runs from 0 to 1."""
    aside = 2 * part * (1 - part) * bow * math.dist(start, end)
    return stepped(between(start, end, part), heading(start, end), 0, aside)


def bowed(city: City, routes: tuple[DrawnRoute, ...]) -> tuple[DrawnRoute, ...]:
    """An arrow takes the same way as the route beneath it, whichever end it starts from."""
    points = tuple(place.at for place in city.places)

    def bow(route: DrawnRoute) -> float:
        if not all(end in city.by_id for end in route.ends):
            return 0
        start, end = (city.place(each).at for each in route.ends)
        return _clearest(points, start, end) if start < end else -_clearest(points, end, start)

    return tuple(route.but(bow=bow(route)) for route in routes)


@lru_cache(maxsize=2048)
def _clearest(points: tuple[Point, ...], start: Point, end: Point) -> float:
    length, middle = math.dist(start, end), between(start, end)
    near = [p for p in points if p not in (start, end) and math.dist(p, middle) < length / 2 + 70]

    def cost(bow: float) -> float:
        curve = [along(start, end, bow, step / _STEPS) for step in range(2, _STEPS - 1)]
        discs = sum(math.dist(point, at) < _DISC for point in curve for at in near)
        ribbons = sum(
            abs(x - at[0]) < _RIBBON_WIDTH and abs(y - at[1] - _RIBBON_DROP) < _RIBBON_HEIGHT
            for x, y in curve
            for at in (*near, start, end)
        )
        return 3 * discs + ribbons + 3 * abs(bow)

    return min(_BOWS, key=cost) if length else 0
