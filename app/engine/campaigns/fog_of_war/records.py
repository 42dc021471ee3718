"""What a Fog of War campaign stores. Defendable locations and point totals are computed."""

from enum import StrEnum
from typing import ClassVar

from msgspec import field

from app.engine.campaigns.records import NOWHERE
from app.engine.city.records import Link
from app.engine.lanes import EVERY_LANE, Lane, warband_lane
from app.engine.state import NOBODY, Record, Single, UnderWarbandId, Value

STAY = ""
"""In place of a location: the warband makes no move, and goes to no defence."""


class Phase(StrEnum):
    SET_UP = ""
    ORDERS = "orders"
    FIGHTS = "fights"
    TRADING = "trading"
    OVER = "over"
    """The campaign has ended, and the fog has lifted."""


class FightStage(StrEnum):
    """The parts of the fights phase. Four are turn 1's, and four a later turn's."""

    FIRST_CHOICES = "first choices"
    SECOND_CHOICES = "second choices"
    THIRD_CHOICES = "third choices"
    SETTLEMENTS = "settlements"
    SWAPS = "swaps"
    MEETINGS = "meetings"
    DEFENCES = "defences"
    RUSHES = "rushes"
    OVER = "over"
    """Everyone has retreated, and the players who fought have yet to move on to trade."""


class Resolution(Single, frozen=True, kw_only=True, tag="fog-resolution"):
    stage: FightStage = FightStage.FIRST_CHOICES

    @property
    def lane(self) -> Lane:
        """A new stage builds on every table's result."""
        return EVERY_LANE


class Status(StrEnum):
    ACTIVE = "active"
    RETIRED = "retired"
    DESTROYED = "destroyed"
    SCATTERED = "scattered"
    """Fanatics between one Prophet and the next."""


class Grouping(StrEnum):
    TOGETHER = "together"
    IN_TURN = "in turn"


class Stance(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A player's standing choices. None means "ask me"."""

    defend: bool | None = None
    rush_budget: int | None = None
    grouping: Grouping | None = None


class FogWarband(UnderWarbandId, frozen=True, kw_only=True, omit_defaults=True, tag="fog-band"):
    """A warband that has come to the city. Its id is the warband's."""

    at: str = NOWHERE
    """Its Primary location. Empty while it seeks a foothold on turn 1, and once it is gone."""
    status: Status = Status.ACTIVE
    founders: tuple[str, ...] = ()
    """The models that it came with, as "warrior/number"."""
    battles: int = 0
    wins: int = 0
    hatred: int = 0
    stance: Stance = Stance()


class Holding(Record, frozen=True, kw_only=True, tag="fog-holding"):
    """A controlled location. Its id is the place's."""

    warband: str


class Route(Record, frozen=True, kw_only=True, tag="fog-route"):
    """A route that a warband has opened or closed. The map's own links are otherwise open."""

    ends: Link
    open: bool
    barricade: bool = True
    """Whether it shows when it is closed. One that this city never had does not."""


class Ship(Record, frozen=True, kw_only=True, tag="fog-ship"):
    """Its id is that of the place that stands for it."""

    crew: str
    mooring: str
    bound_for: str = NOWHERE
    just_moored: bool = False


class PointsEntry(Record, frozen=True, kw_only=True, tag="fog-points"):
    warband: str
    turn: int
    points: int
    reason: str
    spending: bool = False
    """A cost or its refund, which does not change what the warband has earned."""


class Arrival(UnderWarbandId, frozen=True, kw_only=True, omit_defaults=True, tag="fog-arrival"):
    """Where a warband means to start. Its id is the warband's."""

    settlement: str = NOWHERE
    choices: tuple[str, ...] = ()
    """The settlement's entry points, best first; or the one place of a start inside the walls."""
    mooring: str = NOWHERE
    """For a start on board ship."""
    lapsed: str = ""
    """Why the start that came by chat cannot be made, so that this one was drawn."""


class Work(Value, frozen=True, kw_only=True):
    """Opening or closing the route from where the warband will stand to another place."""

    to: str
    open: bool
    insisted: bool = False
    """The organiser overrode a refusal, so nothing stops it."""


class Order(UnderWarbandId, frozen=True, kw_only=True, omit_defaults=True, tag="fog-order"):
    """Its id is the warband's."""

    move: str = STAY
    work: Work | None = None
    shoppers: tuple[str, ...] = ()
    market: str = NOWHERE
    lapsed: str = ""
    """Why the order that came by chat cannot be followed, so that the warband stays."""


class March(UnderWarbandId, frozen=True, kw_only=True, omit_defaults=True, tag="fog-march"):
    """How one warband's turn is going. Its id is the warband's."""

    origin: str = NOWHERE
    """Where it goes back to if it is beaten."""
    stands: bool = False
    """It is the defender where it is."""
    beaten: bool = False
    wave: int = 0
    """Its place in the queue of several attackers, from 1."""
    battles: tuple[str, ...] = ()
    """The ids of this turn's results."""
    weighed_rush: bool = False
    trading: bool = False
    """It has gone to explore and trade before the other tables finished."""


class ShoppingTrip(UnderWarbandId, frozen=True, kw_only=True, tag="fog-trip"):
    """This turn's heroes at a settlement. Its id is the warband's."""

    heroes: tuple[str, ...]
    """Empty if they were turned away."""
    path: tuple[str, ...]


class Cause(StrEnum):
    OPENING = "opening"
    MEETING = "meeting"
    BRAWL = "brawl"
    SWAP = "swap"
    DEFENCE = "defence"
    RUSH = "rush"


class Encounter(Record, frozen=True, kw_only=True, omit_defaults=True, tag="fog-encounter"):
    """How a fight came about. Its id is the fight's, whose place is empty for a pair of turn 1."""

    cause: Cause
    stage: FightStage
    outfitted: bool = False
    """Whether the NPCs' gold has been spent, or left."""

    @property
    def lane(self) -> None:
        return None


class PastMap(Record, frozen=True, kw_only=True, tag="fog-past-map"):
    """The true routes and ships as a turn ended, under its `TurnEnd`'s id."""

    routes: tuple[Route, ...] = ()
    ships: tuple[Ship, ...] = ()


class Matter(StrEnum):
    GROUPING = "grouping"
    DEFENCE = "defence"
    RUSH = "rush"
    NOTHING = "nothing"
    """Asked only so that the table cannot tell who has been attacked."""


class PendingChoice(UnderWarbandId, frozen=True, kw_only=True, tag="fog-call"):
    """A choice that waits for a player to make in private. Its id is the warband's."""

    matter: Matter


class Pact(Record, frozen=True, kw_only=True, tag="fog-pact"):
    allies: tuple[str, str]
    maps: bool
    """Whether they share their maps."""
    despite: str = ""
    """The ban that the organiser set aside for it."""

    @property
    def lane(self) -> Lane:
        """One ally's stands for both: whatever changes a pact builds on each one's lane."""
        return warband_lane(self.allies[0])


class Proposal(Record, frozen=True, kw_only=True, tag="fog-proposal"):
    """An alliance that waits for consent, under the id that its pact would have."""

    allies: tuple[str, str]
    maps: bool
    waiting: tuple[str, ...]
    """Those who have yet to agree."""

    @property
    def lane(self) -> Lane:
        return warband_lane(self.allies[0])


class ReportRead(UnderWarbandId, frozen=True, kw_only=True, tag="fog-report-read"):
    """The last turn whose report a player has opened."""

    turn: int

    lasting: ClassVar[bool] = True


class Hunt(UnderWarbandId, frozen=True, kw_only=True, tag="fog-hunt"):
    """Whom the Fanatics are after. Its id is their warband's."""

    quarry: str = NOBODY
    spared: str = NOBODY
    """The warband that they attacked last."""


class Dud(Record, frozen=True, kw_only=True, tag="fog-dud"):
    """An appraised shard without power, kept from sale until after the next battle."""

    warband: str


class Replacement(Record, frozen=True, kw_only=True, tag="fog-replacement"):
    """An NPC's loss that has been made good, or written off. Its id is the departure's."""

    @property
    def lane(self) -> None:
        return None


class DueRule(Record, frozen=True, kw_only=True, omit_defaults=True, tag="fog-windfall"):
    """A place's rule whose moment has come. Its id keeps it from coming too often."""

    warband: str
    place: str
    rule: str
    taken: bool = False


class Detour(UnderWarbandId, frozen=True, kw_only=True, omit_defaults=True, tag="fog-detour"):
    """What came of a warband's trip down the sewers, until it has had its effect."""

    astray: bool = False
    tunnels: tuple[Link, ...] = ()


class Glimpse(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A place as a warband last saw it."""

    turn: int
    occupied: bool = False


class Memory(Record, frozen=True, kw_only=True, omit_defaults=True, tag="fog-memory"):
    """All that a player's map has shown. Its id is the warband's."""

    places: dict[str, Glimpse] = field(default_factory=dict)
    routes: tuple[Link, ...] = ()
    barricades: tuple[Link, ...] = ()

    @property
    def lane(self) -> None:
        """It changes only in steps that are in every lane."""
        return None


class MapNote(Record, frozen=True, kw_only=True, tag="fog-note"):
    """A player's own words about a place."""

    warband: str
    place: str
    text: str


class Threat(Value, frozen=True, kw_only=True):
    """An enemy in one of a warband's locations. It is computed, never stored."""

    place: str
    attacker: str
    path: tuple[str, ...]
    """From the Primary. Empty if there is no way."""
    price: int
    """0 for a Defendable location."""
