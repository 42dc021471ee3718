"""What happens in the fog, and who hears of it."""

from enum import StrEnum
from typing import ClassVar

from app.engine.events import Event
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
    LAPSED = "lapsed"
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
    SEARCHED = "searched"
    APPRAISED = "appraised"
    CORRUPTED = "corrupted"


class News(Event, frozen=True, kw_only=True, tag="fog-news"):
    deed: Deed


class MapsShared(News, frozen=True, kw_only=True, tag="fog-maps-shared"):
    reveals: ClassVar[bool] = True


class OrdersClosed(Event, frozen=True, kw_only=True, tag="fog-orders-closed"):
    reveals: ClassVar[bool] = True


class FogLifted(Event, frozen=True, kw_only=True, tag="fog-lifted"):
    reveals: ClassVar[bool] = True


def tell(play: Play, deed: Deed, text: str, *audience: str) -> None:
    """Report a secret, which these warbands and the organiser know."""
    play.report(News(deed=deed, text=text, audience=audience))


def proclaim(play: Play, deed: Deed, text: str) -> None:
    """Report what the whole table knows. It must name no place."""
    play.report(News(deed=deed, text=text))
