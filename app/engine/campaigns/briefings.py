"""What a mode tells one player in private, in words."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Section:
    heading: str
    lines: Sequence[str]
    lists_orders: bool = False
    """A sealed briefing leaves it out, since it lists the orders with their codes."""


@dataclass(frozen=True)
class Briefing:
    warband: str
    sections: Sequence[Section]
