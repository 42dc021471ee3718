"""What every page is made of. One `Offer` is everything that can be pressed."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Generic, TypeVar

import msgspec

from app.engine.events import Event, Rolled
from app.engine.lanes import CAMPAIGN_LANE, Lane
from app.engine.service.commands import Call
from app.engine.service.seats import Seat
from app.engine.state import State, Value
from app.engine.warbands.records import Warband

__all__ = ["CAMPAIGN_LANE", "Call", "Lane"]

Shown = TypeVar("Shown", covariant=True)


class ScreenId(StrEnum):
    CAMPAIGN = "campaign"
    ROSTER = "roster"
    BATTLE = "battle"
    AFTERMATH = "aftermath"
    CHRONICLE = "chronicle"


class Go(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="go"):
    """Show one of the main screens."""

    screen: ScreenId
    subject: str = ""

    @property
    def address(self) -> "Address[Page]":
        """Each screen's page is registered under this name, and takes the subject alone."""
        return Address(f"{self.screen}_page", {"subject": self.subject})


class Address(msgspec.Struct, Generic[Shown], frozen=True, forbid_unknown_fields=True, tag="page"):
    """A page with its arguments. As an offer, it opens over the screen."""

    page: str
    args: dict[str, Any]

    def given(self, **args: object) -> "Address[Shown]":
        return Address(self.page, self.args | args)


class Handover(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="handover"):
    """Pass a shared device to another seat, behind a cover."""

    seat: Seat
    caption: str = ""
    """On the button that opens the cover."""
    then: Call[Any] | Address[Any] | Go | None = None


Target = Call[Any] | Address[Any] | Go | Handover


class Offer(msgspec.Struct, frozen=True):
    label: str
    to: Target | None = None
    detail: str = ""
    icon: str = ""
    colour: str = ""
    """With a colour, the icon is a warband's emblem on its shield."""
    why_not: str = ""
    """Why it cannot be taken just now."""
    danger: bool = False

    @property
    def open(self) -> bool:
        return self.to is not None and not self.why_not


class Page(Value, frozen=True, kw_only=True):
    """All that one seat may see and do in one place. Each screen and sheet has its own type."""

    title: str = ""
    note: str = ""
    offers: tuple[Offer, ...] = ()
    """What to do next. The first is the green button."""
    lane: Lane = CAMPAIGN_LANE
    """Where undo and redo work while it is on screen."""


class Menu(Page, frozen=True, kw_only=True):
    """A list of things to do."""


class Search(Page, frozen=True, kw_only=True):
    """A list to search. Its address takes the `words`."""

    words: str
    found: tuple[Offer, ...]
    summary: str


class Note(Page, frozen=True, kw_only=True):
    """Something to read, with its offers as buttons."""

    text: str


class Badge(Value, frozen=True, kw_only=True):
    """How a warband is shown wherever it is named."""

    id: str
    name: str
    colour: str
    emblem: str
    player: str = ""
    kind: str = ""
    """Its list's name."""
    npc: bool = False


def safe_colour(value: object) -> str:
    """Users choose colours, and these go into styles."""
    return value if isinstance(value, str) and re.fullmatch(r"#\w{3,8}", value) else "#574E41"


def badge_of(state: State, warband: str) -> Badge:
    band = state.get(Warband, warband)
    return Badge(
        id=band.id,
        name=band.name,
        colour=band.colour,
        emblem=band.emblem,
        player=band.player,
        kind=band.list_name,
        npc=band.npc,
    )


class Told(msgspec.Struct, frozen=True):
    """A sentence of what happened, or with `faces` a roll and what it was for."""

    text: str
    faces: tuple[int, ...] = ()
    sides: int = 6


def told(events: Iterable[Event], viewer: str | None) -> tuple[Told, ...]:
    return tuple(_told(event) for event in events if event.known_to(viewer))


def from_first_roll(lines: tuple[Told, ...]) -> tuple[Told, ...]:
    """The dice and what came of them."""
    return lines[next((i for i, line in enumerate(lines) if line.faces), len(lines)) :]


def _told(event: Event) -> Told:
    if not isinstance(event, Rolled):
        return Told(event.text)
    plain = event.total == sum(event.faces) and len(event.faces) not in (2, 3)
    words = event.purpose if plain else f"{event.purpose}  ({event.total})"
    return Told(words, event.faces, event.sides)
