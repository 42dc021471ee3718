"""What a campaign mode shows on its city: plain data, made from one viewer's knowledge."""

import math
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import Self

import msgspec

from app.engine.city.berths import berthed
from app.engine.city.geometry import between, heading, stepped
from app.engine.city.records import City, Place, Point, in_order
from app.engine.service.offers import Badge
from app.engine.wording import listed

__all__ = ["City", "Place", "Point", "berthed", "between", "heading", "in_order", "stepped"]
_BOWS = (0, 0.12, -0.12, 0.24, -0.24, 0.36, -0.36, 0.5, -0.5)
_STEPS = 16
_DISC = 25
_RIBBON_DROP, _RIBBON_WIDTH, _RIBBON_HEIGHT = 26, 56, 17
"""Where a marker's name hangs, and half its size."""


class _Data(msgspec.Struct, frozen=True):
    def but(self, **fields: object) -> Self:
        return msgspec.structs.replace(self, **fields)


class MapTone(StrEnum):
    """The colour of something that is no warband's."""

    PLAIN = auto()
    DANGER = auto()
    PRIZE = auto()
    PLAN = auto()
    GOOD = auto()


class PinStyle(StrEnum):
    PIN = auto()
    ORDERED = auto()
    """A pin that is promised to a place and not yet there."""
    LIFTED = auto()
    """A pin that is about to leave."""
    PRIMARY = auto()
    """The emblem in a square."""
    DEFENDABLE = auto()
    """The emblem in a large circle."""
    CONTROLLED = auto()
    """A small circle of the warband's colour."""
    OCCUPIED = auto()
    """A large red circle: some enemy. It needs no banner."""


class DrawnPin(_Data, frozen=True):
    badge: Badge | None
    style: PinStyle = PinStyle.PIN
    movable: bool = False
    """Whether it can be picked up."""
    faded: bool = False
    """It was seen once, and may be there no longer."""


class PlaceMark(_Data, frozen=True):
    """A small badge beside a place's label, such as a mission's target or a moored ship."""

    icon: str
    colour: str = ""
    tone: MapTone = MapTone.PLAIN
    text: str = ""
    """A few characters in place of the icon."""


class Spot(_Data, frozen=True):
    """Everything shown at one place."""

    holder: Badge | None = None
    """Washes the district in the holder's colour. The emblem comes from `pins`."""
    pins: tuple[DrawnPin, ...] = ()
    camp: bool = False
    cut_off: bool = False
    contested: bool = False
    razed: bool = False
    fogged: bool = False
    """Beyond what the viewer knows: drawn under mist."""
    marks: tuple[PlaceMark, ...] = ()
    notes: tuple[str, ...] = ()
    """Lines for the hover card, which itself adds the name, the holder and the reminder."""


class RouteStyle(StrEnum):
    KNOWN = auto()
    TUNNEL = auto()
    CLOSED = auto()
    PLANNED = auto()
    """Dashed: a route that is ordered and not yet open."""
    MOVE = auto()
    """An arrow from the first end to the second."""


class DrawnRoute(_Data, frozen=True):
    ends: tuple[str, str]
    style: RouteStyle = RouteStyle.KNOWN
    colour: str = ""
    """A warband's. With neither this nor a tone, it has its style's own colour."""
    label: str = ""
    tone: MapTone = MapTone.PLAIN
    bow: float = 0
    """How far its curve's control point lies to one side, as a part of its length."""
    faded: bool = False

    def curve(self, places: dict[str, Place]) -> tuple[Point, Point, Point]:
        """Its start, its control point and its end, for the template `city.svg`."""
        start, end = (places[each].at for each in self.ends)
        aside = math.dist(start, end) * self.bow
        return start, stepped(between(start, end), heading(start, end), 0, aside), end


@lru_cache(maxsize=2)
def marker_routes(city: City) -> tuple[DrawnRoute, ...]:
    """The links that no border can show, because a marker stands at an end."""
    return tuple(
        DrawnRoute(ends) for ends in city.links if not all(city.place(e).outline for e in ends)
    )


class LegendKey(Enum):
    """An entry of the legend, with its usual wording."""

    LEGAL = "Can pin"
    REACHABLE = "Can go"
    HELD = "Held"
    CUT_OFF = "Cut off"
    CONTESTED = "Contested"
    RAZED = "Razed"
    FREE = "Free"
    TUNNEL = "Sewer"
    PRIMARY = "Primary"
    DEFENDABLE = "Defendable"
    CONTROLLED = "Controlled"
    OCCUPIED = "Enemy"
    KNOWN = "Known route"
    CLOSED = "Closed"
    REMEMBERED = "Last seen"


class Overlay(_Data, frozen=True):
    spots: dict[str, Spot] = {}
    """By place id. A place that is left out is shown bare."""
    routes: tuple[DrawnRoute, ...] = ()
    glowing: frozenset[str] = frozenset()
    """Lit in green. While a pin is in hand, its legal places glow instead."""
    legend: tuple[LegendKey, ...] = ()
    caption: str = ""
    """A line under the map's title, such as "End of turn 3"."""
    ships: dict[str, str] = {}
    """The mooring of each ship that is shown. Other ships, and routes to them, are left out."""

    def spot(self, place: str) -> Spot:
        return self.spots.get(place, _BARE)


_BARE = Spot()


class CityView(_Data, frozen=True):
    """A city as one seat knows it. Where the routes are secret, the city has no links."""

    city: City
    picture: bytes
    """The group's own, if it has one."""
    overlay: Overlay

    @property
    def places(self) -> dict[str, Place]:
        """Those that are shown, with each ship at its mooring."""
        return berthed(self.city, self.overlay.ships).by_id


def date_mark(turn: int) -> PlaceMark:
    return PlaceMark("", "#7D7361", text=f"T{turn}")


def place_in_words(city: City, place: Place, spot: Spot) -> list[str]:
    """Who has it, if anyone is known to, and then what it is worth and does."""
    state = ""
    if spot.razed:
        state = "Razed to the ground"
    elif spot.contested:
        sides = dict.fromkeys(pin.badge.name for pin in spot.pins if pin.badge)
        state = " against ".join(sides) if len(sides) > 1 else "Contested"
    elif spot.holder:
        held = f"Camp of {spot.holder.name}" if spot.camp else f"Held by {spot.holder.name}"
        state = held + ", cut off from camp" * spot.cut_off
    lines = [state, *spot.notes]
    if place.reminder and not spot.razed:
        lines.append(place.reminder)
    if place.outline and (neighbours := city.neighbours(place.id)):
        lines.append(f"Next to {listed(neighbours)}")
    return lines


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
