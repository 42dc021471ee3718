"""A city as data. A campaign keeps its own copy, and reads it with `state.one(City)`.

Points are in map units, with y growing southwards. A place with an outline is drawn as a
district, and one without as a marker; the rules care only for the links between places.
"""

import hashlib
from enum import StrEnum
from functools import cached_property

from app.engine.errors import Refusal
from app.engine.state import Single, Value, in_order

MOST_PLACES = 2000
MOST_CORNERS = 2000
"""Of one outline."""
MOST_VALUE = 99
FEWEST_STREETS = 4
"""Of a generated city."""

Point = tuple[float, float]
Line = tuple[Point, ...]
Link = tuple[str, str]


class PlaceKind(StrEnum):
    STREET = "street"
    ENTRY = "entry"
    """A gate or a breach in the wall."""
    SETTLEMENT = "settlement"
    SHIP = "ship"


class Special(StrEnum):
    """The special streets of the Turf War rules."""

    GRAVEYARD = "graveyard"
    INFESTED = "infested"
    DERELICT_HOUSES = "derelict-houses"
    CLOCK_TOWER = "clock-tower"
    COMMONS = "commons"
    BARRACKS = "barracks"
    PUMPHOUSE = "pumphouse"
    TAVERN = "tavern"
    MANSION = "mansion"


class Prized(Value, frozen=True, kw_only=True):
    """A higher value that a place has for some sorts of warband, such as "Undead"."""

    by: tuple[str, ...]
    value: int


class Place(Value, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    at: Point
    """Where its label stands, and where routes meet."""
    name: str = ""
    """Empty for a street that is known by its number alone."""
    value: int = 1
    kind: PlaceKind = PlaceKind.STREET
    special: Special | None = None
    icon: str = ""
    reminder: str = ""
    prized: Prized | None = None
    outline: Line = ()

    @property
    def title(self) -> str:
        """For headings and lists: "11 Graveyard" or "Street 14"."""
        return f"{self.id} {self.name}" if self.name else f"Street {self.id}"

    @property
    def phrase(self) -> str:
        """For the middle of a sentence: "11 Graveyard" or "street 14"."""
        return f"{self.id} {self.name}" if self.name else f"street {self.id}"


class River(Value, frozen=True, kw_only=True):
    course: Line
    """The middle of the stream."""
    width: float = 44
    name: str = ""


class Bridge(Value, frozen=True, kw_only=True):
    ends: tuple[Point, Point]


class Crater(Value, frozen=True, kw_only=True):
    outline: Line
    name: str = ""


class City(Single, frozen=True, kw_only=True, tag="city", dict=True):
    name: str = ""
    width: float = 1000
    height: float = 720
    places: tuple[Place, ...] = ()
    links: tuple[Link, ...] = ()
    """Each pair of adjacent places, once."""
    camps: tuple[str, ...] = ()
    """Starting camps, in order of use: four warbands take the first four."""
    sewers: tuple[str, ...] = ()
    """Where the northern, eastern and western sewers surface."""
    moorings: tuple[str, ...] = ()
    """Where a ship may tie up."""
    wall: Line = ()
    gates: Line = ()
    breaches: Line = ()
    river: River | None = None
    bridges: tuple[Bridge, ...] = ()
    crater: Crater | None = None
    seed: int = 1
    """Fixes the roofs and trees of the artwork."""
    picture: str = ""
    """The digest of the `CityPicture` that stands in for the artwork, if there is one."""
    credit: str = ""

    @cached_property
    def by_id(self) -> dict[str, Place]:
        return {place.id: place for place in self.places}

    @cached_property
    def pairs(self) -> frozenset[Link]:
        """Its links, each with its ends in order."""
        return frozenset(link(*ends) for ends in self.links)

    @cached_property
    def _adjacent(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, set[str]] = {}
        for one, other in self.links:
            found.setdefault(one, set()).add(other)
            found.setdefault(other, set()).add(one)
        return {id_: tuple(sorted(others, key=in_order)) for id_, others in found.items()}

    def place(self, id_: str) -> Place:
        if id_ not in self.by_id:
            raise Refusal(f"The map has no place “{id_}”.")
        return self.by_id[id_]

    def neighbours(self, id_: str) -> tuple[str, ...]:
        return self._adjacent.get(id_, ())

    def touches(self, one: str, other: str) -> bool:
        return other in self.neighbours(one)

    def with_special(self, special: Special) -> tuple[Place, ...]:
        """The places with a special rule. A group's own map may have none, or several."""
        return tuple(place for place in self.places if place.special == special)

    @property
    def ashore(self) -> tuple[Place, ...]:
        """Every place but the ships."""
        return tuple(place for place in self.places if place.kind != PlaceKind.SHIP)

    def of_kind(self, kind: PlaceKind) -> tuple[Place, ...]:
        return tuple(place for place in self.places if place.kind == kind)


class CityPicture(Single, frozen=True, kw_only=True, tag="city-picture"):
    """A group's own picture of its city, upright. It is apart from `City` for its size."""

    data: bytes = b""


def picture_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20] if data else ""


def link(one: str, other: str) -> Link:
    """The same pair whichever end comes first."""
    return (one, other) if in_order(one) <= in_order(other) else (other, one)
