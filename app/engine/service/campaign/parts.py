"""What the campaign's page is made of, in any mode."""

from enum import StrEnum
from typing import Any, Protocol

from msgspec import field

from app.engine.service.campaign.overlay import CityView, MapTone, PinStyle
from app.engine.service.campaign.standings import Standings
from app.engine.service.forms import Form
from app.engine.service.offers import Address, Badge, Call, Offer
from app.engine.service.pages import Look
from app.engine.state import Value


class Card(Value, frozen=True, kw_only=True):
    """A fight, or anything else that waits at a place."""

    id: str
    place: str
    """The number on its disc."""
    title: str
    sides: tuple[Badge, ...]
    headline: str
    detail: str = ""
    tone: MapTone = MapTone.DANGER
    done: bool = False
    """Nothing can be done about it now."""
    settled: bool = False
    offer: Offer | None = None


class Cards(Value, frozen=True, kw_only=True):
    title: str
    note: str = ""
    cards: tuple[Card, ...] = ()


class Tray(Value, frozen=True, kw_only=True):
    """A warband, and how its turn stands."""

    badge: Badge
    status: str
    pins: int | None = None
    """None in a campaign without pins."""
    done: bool | None = None
    """A tick, an empty ring, or with None neither."""
    active: bool = False
    out: bool = False
    waiting: tuple[Offer, ...] = ()
    """What waits for it, as far as this seat may know of it and take it up."""
    offer: Offer | None = None
    """What a click on it does."""
    drag: str = ""
    """The subject of the placement that can be dragged out of it."""
    no_drag: str = ""
    """Why none can be."""

    @property
    def id(self) -> str:
        return self.badge.id


class OrderOfPlay(Value, frozen=True, kw_only=True):
    """What the campaign is waiting for, as one seat knows it."""

    offers: tuple[Offer, ...] = ()
    """What this seat can do about it. The first is the green button."""
    warbands: tuple[Tray, ...] = ()
    fights: tuple[Card, ...] = ()
    """Those that wait come first."""


class Placement(Value, frozen=True, kw_only=True):
    """A pin in hand, and what putting it down would do."""

    subject: str
    """The screen's subject while it is in hand."""
    badge: Badge
    offers: dict[str, Offer]
    """For each legal place."""
    chosen: str = ""
    """The place that the order already names."""
    attempt: Call[Any] | None = None
    """With a place as its `argument`. Its refusal carries the override."""
    argument: str = "place"
    style: PinStyle = PinStyle.PIN
    origin: str = ""
    tethered: bool = False
    removal: Offer | None = None
    """For a pin that is dropped outside the city."""
    refusal: str = "You can’t pin"
    """Heads the reason, before the place's name."""
    then: str = ""
    """The screen's subject once it is placed."""
    put_down: str = ""
    """The screen's subject if the player thinks again."""
    sealed: str = ""
    """What to say of an order that goes out of sight at once."""


class PlaceCard(Value, frozen=True, kw_only=True):
    """One place: what it is worth and does, and what this seat can do there."""

    id: str
    name: str
    state: str
    lines: tuple[str, ...]
    objection: str = ""
    offers: tuple[Offer, ...] = ()
    annotate: Offer | None = None


class Figure(Value, frozen=True):
    value: str
    title: str
    meaning: str = ""


class Viewer(Value, frozen=True, kw_only=True):
    """Whose eyes the map is for."""

    name: str
    line: str
    icon: str
    colour: str = ""
    """With a colour, the icon is a warband's emblem."""
    tone: MapTone = MapTone.PLAIN
    figures: tuple[Figure, ...] = ()
    offer: Offer | None = None
    id: str = "viewer"


class Plan(Value, frozen=True, kw_only=True):
    """What a player has in hand in private."""

    title: str
    price: str = ""
    words: str
    hint: str = ""
    tools: tuple[Offer, ...] = ()
    tool: int = 0
    errands: tuple[Offer, ...] = ()


class MissionBrief(Value, frozen=True, kw_only=True):
    name: str
    icon: str
    prize: str
    task: str
    wait: str
    """When it may be swapped."""
    offers: tuple[Offer, ...]
    offer: Offer
    """Leads to its own sheet."""


class LogLine(Value, frozen=True):
    text: str
    icon: str = "scroll-quill"
    setback: bool = False


class SetUp(Value, frozen=True, kw_only=True):
    add_warband: Offer
    settings: Form | None = None
    """Those that matter most. The green button sends it."""
    offers: tuple[Offer, ...] = ()
    house_rules: str = ""


class MapPart(Value, frozen=True, kw_only=True):
    """A map campaign: the city, and the panel beside it from top to bottom."""

    view: CityView
    home: str = ""
    """Where the seat's own warband is, for a small screen to start from."""
    placement: Placement | None = None
    pick_ups: dict[str, str] = field(default_factory=dict)
    """The subject of the placement that a drag from each place's movable pin begins."""
    clicks: dict[str, Offer] = field(default_factory=dict)
    """What a click on a place does, with no pin in hand."""
    correction: Address[Any] | None = None
    annotation: Address[Any] | None = None
    """The player's own note. Like the correction, it takes a place as its `subject`."""
    viewer: Viewer | None = None
    plan: Plan | None = None
    cards: tuple[Cards, ...] = ()
    heading: str = ""
    count: str = ""
    trays: tuple[Tray, ...] = ()
    lesser: tuple[Offer, ...] = ()
    advice: str = ""
    set_up: SetUp | None = None
    mission: MissionBrief | None = None
    lately: tuple[LogLine, ...] = ()
    skip: Offer | None = None
    """Go on without waiting."""
    standings: Standings = Standings()
    scorecards: dict[str, Offer] = field(default_factory=dict)
    """For each row of the standings."""
    menus: tuple[Offer, ...] = ()
    finale: Offer | None = None
    """Once the campaign is over."""


class Tool(StrEnum):
    """What a warband is doing on the map."""

    NONE = ""
    REST = "rest"
    PIN = "pin"
    SEAL = "seal"
    LIFT = "lift"
    MOVE = "move"
    SHIFT = "shift"
    OPEN = "open"
    CLOSE = "close"


class Focus(Value, frozen=True):
    """The screen's subject, taken apart."""

    tool: Tool = Tool.NONE
    warband: str = ""
    origin: str = ""


class MapMode(Protocol):
    """The module `screen` of each map mode's package."""

    def order_of_play(self, look: Look, focus: Focus) -> OrderOfPlay: ...

    def map_part(self, look: Look, focus: Focus, play: OrderOfPlay) -> MapPart: ...

    def placement(self, look: Look, focus: Focus) -> Placement | None: ...

    def objection(self, look: Look, focus: Focus, place: str) -> str:
        """Why the pin in hand cannot go there."""

    def offers_at(self, look: Look, place: str) -> list[Offer]:
        """All that the seat's own warband can do at a place."""
