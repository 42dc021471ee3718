"""What happens in the fog, and who hears of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import ClassVar

from app.engine.campaigns.names import name_of
from app.engine.events import Event, Overridden
from app.engine.play import Play


class Deed(StrEnum):
    ARRIVED = "arrived"
    MOVED = "moved"
    STAYED = "stayed"
    TOOK = "took"
    LOST = "lost"
    ENGAGED = "engaged"
    WON = "won"
    DREW = "drew"
    TRUCE = "truce"
    GROUPED = "grouped"
    DEFENDED = "defended"
    RUSHED = "rushed"
    YIELDED = "yielded"
    RETREATED = "retreated"
    LOOTED = "looted"
    SHOPPED = "shopped"
    TURNED_AWAY = "turned away"
    OPENED = "opened"
    CLOSED = "closed"
    REFUNDED = "refunded"
    EARNED = "earned"
    ALLIED = "allied"
    PARTED = "parted"
    SAILED = "sailed"
    HUNTED = "hunted"
    GREW = "grew"
    SCATTERED = "scattered"
    RESTARTED = "restarted"
    REPLACED = "replaced"
    DESTROYED = "destroyed"
    RETIRED = "retired"
    APPRAISED = "appraised"
    CORRUPTED = "corrupted"


class News(Event, frozen=True, kw_only=True, tag="fog-news"):
    deed: Deed


class OrdersClosed(Event, frozen=True, kw_only=True, tag="fog-orders-closed"):
    reveals: ClassVar[bool] = True


def tell(play: Play, deed: Deed, text: str, *audience: str) -> None:
    """Report a secret, which these warbands and the games master know."""
    play.report(News(deed=deed, text=text, audience=audience))


def proclaim(play: Play, deed: Deed, text: str) -> None:
    """Report what the whole table knows. It must name no place."""
    play.report(News(deed=deed, text=text))


@contextmanager
def in_private(play: Play, warband: str) -> Iterator[None]:
    """Check a player's secret choice. The table hears of an override, though not what it was."""
    before = len(play.events)
    with play.scope(audience=(warband,)):
        yield
    if any(isinstance(event, Overridden) for event in play.events[before:]):
        text = f"A rule was overridden for a secret choice of {name_of(play, warband)}."
        play.report(Overridden(text=text, rule=""))
