"""A pin in hand on the canvas."""

from collections.abc import Callable

import msgspec

from app.engine.service.campaign.overlay import PinStyle
from app.engine.service.offers import Badge


class Placing(msgspec.Struct, frozen=True):
    """A pin in hand, and where it may go."""

    badge: Badge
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
    refusal: str = "You can’t pin"
    """Heads the reason, before the place's name."""
    purpose: str = ""
    """For the screen's own use, to tell one kind of placing from another."""
