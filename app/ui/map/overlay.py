"""What a campaign mode shows on its city: plain data, made from one viewer's knowledge."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from app.engine.city.records import City
from app.engine.warbands.records import Warband


@dataclass(frozen=True)
class Banner:
    """How a warband is shown."""

    id: str
    name: str
    colour: str
    emblem: str

    @classmethod
    def of(cls, warband: Warband) -> "Banner":
        return cls(warband.id, warband.name, warband.colour, warband.emblem)


class PinStyle(Enum):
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


@dataclass(frozen=True)
class Pin:
    banner: Banner | None
    style: PinStyle = PinStyle.PIN
    movable: bool = False
    """Whether a drag on it asks the canvas's `pick_up` for a `Placing`."""


@dataclass(frozen=True)
class Mark:
    """A small badge beside a place's label, such as a mission's target or a moored ship."""

    icon: str
    colour: str = "#2E2217"


@dataclass(frozen=True)
class Spot:
    """Everything shown at one place."""

    holder: Banner | None = None
    """Washes the district in the holder's colour. The emblem comes from `pins`."""
    pins: tuple[Pin, ...] = ()
    camp: bool = False
    cut_off: bool = False
    contested: bool = False
    razed: bool = False
    fogged: bool = False
    """Beyond what the viewer knows: drawn under mist."""
    marks: tuple[Mark, ...] = ()
    notes: tuple[str, ...] = ()
    """Lines for the hover card, which itself adds the name, the holder and the reminder."""


class RouteStyle(Enum):
    KNOWN = auto()
    TUNNEL = auto()
    CLOSED = auto()
    PLANNED = auto()
    """Dashed: a route that is ordered and not yet open."""
    MOVE = auto()
    """An arrow from the first end to the second."""


@dataclass(frozen=True)
class Route:
    ends: tuple[str, str]
    style: RouteStyle = RouteStyle.KNOWN
    colour: str = ""
    """Empty for the style's own colour."""
    label: str = ""


def marker_routes(city: City) -> tuple[Route, ...]:
    """The links that no border can show, because a marker stands at an end."""
    return tuple(Route(ends) for ends in city.links if not all(city.place(e).outline for e in ends))


class Key(Enum):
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


@dataclass(frozen=True)
class Overlay:
    spots: Mapping[str, Spot] = field(default_factory=dict)
    """By place id. A place that is left out is shown bare."""
    routes: tuple[Route, ...] = ()
    glowing: frozenset[str] = frozenset()
    """Lit in green. While a pin is in hand, its legal places glow instead."""
    legend: tuple[Key, ...] = ()
    caption: str = ""
    """A line under the map's title, such as "End of turn 3"."""
    ships: Mapping[str, str] = field(default_factory=dict)
    """The mooring of each ship that is shown. Other ships, and routes to them, are left out."""

    def spot(self, place: str) -> Spot:
        return self.spots.get(place, _BARE)


_BARE = Spot()


@dataclass(frozen=True)
class Placing:
    """A pin in hand, and where it may go."""

    banner: Banner
    legal: frozenset[str]
    why_not: Callable[[str], str]
    """The reason that a place is not legal, as a sentence for the player."""
    style: PinStyle = PinStyle.PIN
    origin: str = ""
    """The place it comes from, if any. Dragging from that place carries it too."""
    tethered: bool = False
    """Draw a line back to the origin, as for a move or for route work."""
    removable: bool = False
    """Whether dropping it outside the city means something: the canvas emits `taken_off`."""
    deed: str = "pin"
    """For the heading of a refusal: "You can’t camp in street 4"."""
    purpose: str = ""
    """For the screen's own use, to tell one kind of placing from another."""
