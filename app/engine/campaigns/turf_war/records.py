"""What a Turf War campaign stores. Supply lines, legal streets and points are computed."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from app.engine.campaigns.records import NOWHERE
from app.engine.city.records import Special
from app.engine.state import NOBODY, Record, UnderWarbandId, Value


class Phase(StrEnum):
    """The values of `Calendar.phase`."""

    SET_UP = ""
    ORDERS = "Orders"
    FIGHTS = "Fights"
    TRADING = "Trading"
    OVER = "Over"


class Participation(StrEnum):
    PLAYING = "playing"
    ELIMINATED = "eliminated"
    LEFT = "left"


class TurfWarband(UnderWarbandId, frozen=True, kw_only=True, tag="turf-band"):
    """A warband's part in the war, under the warband's id.

    Always `given + kept == supply + lost + its pins on the map`.
    """

    presence: Participation = Participation.PLAYING
    camp: str = NOWHERE
    """Empty from the loss of a camp until the next is named."""
    given: int
    supply: int
    lost: int = 0
    kept: int = 0
    """Enemy pins that became its own, where the winner keeps them."""
    taken: int = 0
    """The tally of enemy pins that it has beaten off the map."""
    astray: int = 0
    """The turn that it spends lost in the sewers."""


class Pin(Record, frozen=True, kw_only=True, tag="turf-pin"):
    warband: str
    street: str
    holds: bool
    """False while it has still to win its fight."""
    since: int
    """The turn in which it took the street."""


class Order(UnderWarbandId, frozen=True, kw_only=True, tag="turf-order"):
    """This turn's order, under the warband's id. With nothing in it, it is a pass."""

    place: str = NOWHERE
    lift: str = NOWHERE
    raze: str = NOWHERE
    sewer_exit: str = NOWHERE
    sealed: bool = False
    """Given in secret. It stays so even if the group turns to open orders."""
    lapsed: str = ""
    """Why the order that came by chat cannot be followed, so that this is a pass."""


class Income(UnderWarbandId, frozen=True, kw_only=True, tag="turf-income"):
    """What the streets last paid a warband, under its id."""

    turn: int
    gold: int


class Razed(Record, frozen=True, kw_only=True, tag="turf-razed"):
    """A street burnt to the ground, under the street's id."""

    turn: int


class Reward(Record, frozen=True, kw_only=True, tag="turf-reward"):
    """What a special street owes a warband. It stays once rolled, so that none is paid twice."""

    street: str
    special: Special
    warband: str
    rolled: bool = False


class SewerTunnel(UnderWarbandId, frozen=True, kw_only=True, tag="turf-tunnel"):
    """A way through the sewers, under the id of the warband that found it."""

    pumphouse: str
    exits: tuple[str, ...]
    """One, or several while Spelunkers have still to choose."""
    turn: int
    """The one turn in which an exit may be pinned from below."""
    open: bool = False
    """Whether the warband has held the exit, which makes the way its own for good."""


class Goal(StrEnum):
    ASSASSINATE = "assassinate"
    TAKE_PINS = "take-pins"
    PLANT_FLAG = "plant-flag"
    DELIVER = "deliver"
    RAZE = "raze"
    HOLD = "hold"
    FEAT = "feat"


class MissionCard(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One entry of decks/missions.toml, which explains the fields."""

    id: str
    name: str
    goal: Goal
    text: str
    vp: int = 0
    count: Annotated[int, Meta(ge=1, le=99)] = 1
    shards: Annotated[int, Meta(ge=0, le=99)] = 0
    times: Annotated[int, Meta(ge=1, le=99)] = 1
    streets: tuple[Special, ...] = ()


class Mission(UnderWarbandId, frozen=True, kw_only=True, tag="turf-mission"):
    """A warband's secret mission, under the warband's id."""

    card: MissionCard
    first_turn: int
    """The first turn whose fights and end count towards it."""
    rival: str = NOBODY
    streets: tuple[str, ...] = ()
    progress: int = 0


class BankedPoints(Record, frozen=True, kw_only=True, tag="turf-honour"):
    """Victory points in the bank, from a mission or from the organiser."""

    warband: str
    turn: int
    vp: int
    reason: str


class PlantedFlag(Record, frozen=True, kw_only=True, tag="turf-flag"):
    """A street that counts double if the warband holds it when the campaign ends."""

    warband: str
    street: str


class PastMap(Record, frozen=True, kw_only=True, tag="turf-past-map"):
    """What the map showed besides the standings as a turn ended, under its `TurnEnd`'s id."""

    tunnels: tuple[SewerTunnel, ...] = ()
    flags: tuple[PlantedFlag, ...] = ()
