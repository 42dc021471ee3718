"""The lines for printed cards whose warriors have no flavour line of their own."""

from typing import Annotated

from msgspec import Meta

from app.engine.content.library import RuleFile
from app.engine.state import Value

_Lines = Annotated[tuple[str, ...], Meta(min_length=1)]


class Flavour(Value, frozen=True, kw_only=True):
    leaders: _Lines
    heroes: _Lines
    henchmen: _Lines
    hirelings: _Lines
    creatures: _Lines


FLAVOUR = RuleFile("tables/flavour", Flavour)
