"""What a mode tells one player in private, in words."""

from collections.abc import Sequence

import msgspec


class PrivateSection(msgspec.Struct, frozen=True):
    heading: str
    lines: Sequence[str]
    lists_orders: bool = False
    """A sealed briefing leaves it out, since it lists the orders with their codes."""


class Briefing(msgspec.Struct, frozen=True):
    warband: str
    sections: Sequence[PrivateSection]
