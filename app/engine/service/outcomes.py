"""What comes of sending a command, besides a question."""

from typing import Generic, TypeVar

import msgspec

from app.engine.errors import FileError, Refusal, WyrdtableError
from app.engine.service.offers import Offer, Told

__all__ = ["FileError", "Refusal", "WyrdtableError"]

T = TypeVar("T")


class Done(msgspec.Struct, Generic[T], frozen=True):
    """It is saved. An action that returns a `Go` or an `Address` says what to show next."""

    result: T
    told: tuple[Told, ...] = ()


class Refused(msgspec.Struct, frozen=True):
    """Nothing has changed."""

    reason: str
    rule: str = ""
    overrides: tuple[str, ...] = ()
    """Send the same again with these to set the rule aside. Empty if this seat cannot."""
    stale: bool = False
    """It was sent from a page that is out of date, as a second tap is."""
    offer: Offer | None = None
    """Something that may help."""


STALE = Refused("The game has moved on since that page was drawn.", stale=True)


def refused(refusal: Refusal) -> Refused:
    return Refused(refusal.reason, refusal.rule)
