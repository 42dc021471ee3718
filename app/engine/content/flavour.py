"""The lines for printed cards whose warriors have no flavour line of their own."""

from typing import Annotated

from msgspec import Meta

from app.engine.content.library import RuleFile
from app.engine.state import Value

Lines = Annotated[tuple[str, ...], Meta(min_length=1)]


class Flavour(Value, frozen=True, kw_only=True):
    leaders: Lines
    heroes: Lines
    henchmen: Lines
    hirelings: Lines
    creatures: Lines


FLAVOUR = RuleFile("tables/flavour", Flavour)
