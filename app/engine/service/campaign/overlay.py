"""What a campaign mode shows on its city: plain data, made from one viewer's knowledge."""

import math
from enum import Enum, StrEnum, auto
from functools import cache, lru_cache
from itertools import product
from typing import Self

import msgspec

from app.engine.city.berths import berthed
from app.engine.city.geometry import between, heading, stepped
from app.engine.city.records import City, Place, Point
from app.engine.service.offers import Badge
from app.engine.state import in_order
from app.engine.wording import listed

__all__ = ["City", "Place", "Point", "berthed", "between", "heading", "in_order", "stepped"]
Bow = tuple[float, float]
"""How far each control point of a curve lies to one side, as a part of its length."""
STRAIGHT = (0.0, 0.0)
_Box = tuple[float, float, float, float]
_LEANS = [step / 16 for step in range(-10, 11)]
_STRIDE = 9
"""Map units between the points at which a curve is tried."""
_SHOWN = 2
"""So many of those points must be clear of its own ends' names."""
_DISC, _ONE_LINE = 22, 104
"""Half a marker, and the widest name that takes one line."""
_LETTERS = dict.fromkeys(" 'fijl", 4.1) | dict.fromkeys("rstIS", 5.6) | dict.fromkeys("mwMW", 12.0)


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

    def icon_and_name(self, place: Place) -> tuple[str, str]:
        """Of its label. Either may be empty."""
        icon = "flame" if self.razed else place.icon or ("camping-tent" if self.camp else "")
        return icon, place.name or ("Razed" if self.razed else "Camp" if self.camp else "")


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
    bow: Bow = STRAIGHT
    faded: bool = False

    def curve(self, places: dict[str, Place]) -> tuple[Point, ...]:
        """Its four points and then its middle, for the template `city.svg`."""
        start, end = (places[each].at for each in self.ends)
        return start, *pulls(start, end, self.bow), end, along(start, end, self.bow, 0.5)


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


def pulls(start: Point, end: Point, bow: Bow) -> tuple[Point, Point]:
    """The control points of a curve."""
    way, length = heading(start, end), math.dist(start, end)
    first = stepped(start, way, length / 3, bow[0] * length)
    return first, stepped(end, way, -length / 3, bow[1] * length)


def along(start: Point, end: Point, bow: Bow, part: float) -> Point:
    """A point of the curve. `part` runs from 0 to 1."""
    aside = 3 * part * (1 - part) * (bow[0] * (1 - part) + bow[1] * part) * math.dist(start, end)
    return stepped(between(start, end, part), heading(start, end), 0, aside)


def bowed(city: City, routes: tuple[DrawnRoute, ...]) -> tuple[DrawnRoute, ...]:
    """Each goes round other places and their names. An arrow follows the route beneath it."""
    labels = tuple((place.at, place.name) for place in city.places)

    def bow(route: DrawnRoute) -> Bow:
        if not all(end in city.by_id for end in route.ends):
            return STRAIGHT
        start, end = (city.place(each).at for each in route.ends)
        if start < end:
            return _clearest(labels, start, end)
        last, first = _clearest(labels, end, start)
        return -first, -last

    return tuple(route.but(bow=bow(route)) for route in routes)


def _width(name: str) -> float:
    """A guess, since only a front end can measure type."""
    return sum(_LETTERS.get(letter, 10.5 if letter.isupper() else 7.1) for letter in name)


@lru_cache(maxsize=1024)
def _boxes(at: Point, name: str) -> tuple[_Box, _Box]:
    """About what a marker and the name under it cover, with a little air."""
    x, y = at
    words, width, foot = name.split(), _width(name), 42
    if width > _ONE_LINE and len(words) > 1:
        cuts = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))
        width, foot = min(max(map(_width, lines)) for lines in cuts), 52
    half = width / 2 + 23
    return (x - _DISC, y - _DISC, x + _DISC, y + _DISC), (x - half, y + 14, x + half, y + foot)


def _covered(x: float, y: float, boxes: list[_Box]) -> bool:
    return any(left < x < right and top < y < bottom for left, top, right, bottom in boxes)


@cache
def _gentlest_first() -> list[Bow]:
    return sorted(product(_LEANS, _LEANS), key=lambda b: math.hypot(*b) + abs(b[0] - b[1]) / 2)


@lru_cache(maxsize=2048)
def _clearest(labels: tuple[tuple[Point, str], ...], start: Point, end: Point) -> Bow:
    """The gentlest curve that touches no other place, or else the one that touches least."""
    length, middle = math.dist(start, end), between(start, end)
    near = [
        box
        for at, name in labels
        if at not in (start, end) and math.dist(at, middle) < length * 0.7 + 100
        for box in _boxes(at, name)
    ]
    steps = min(60, int(length / _STRIDE))
    parts = [step / steps for step in range(1, steps)]
    (x0, y0), (x1, y1), (dx, dy) = start, end, stepped((0, 0), heading(start, end), 0, length)
    own = [box for at, name in labels if at in (start, end) for box in _boxes(at, name)]
    best, fewest = STRAIGHT, steps + _SHOWN
    for first, last in _gentlest_first():
        touches, hidden = 0, _SHOWN
        for index, part in enumerate(parts):
            aside = 3 * part * (1 - part) * (first + (last - first) * part)
            x, y = x0 + (x1 - x0) * part + dx * aside, y0 + (y1 - y0) * part + dy * aside
            if _covered(x, y, near):
                touches += 1
                # The next curve is likeliest to be stopped here too.
                parts.insert(0, parts.pop(index))
                if touches >= fewest:
                    break
            elif hidden and not _covered(x, y, own):
                hidden -= 1
        if touches + hidden < fewest:
            best, fewest = (first, last), touches + hidden
        if not fewest:
            break
    return best
