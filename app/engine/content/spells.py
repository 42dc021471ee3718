"""Spells, prayers and runes, and the lores that hold them."""

from functools import cached_property

from app.engine.content.items import Count
from app.engine.content.library import RuleFile
from app.engine.state import Value


class Spell(Value, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    difficulty: Count
    """0 is cast without a roll."""
    text: str = ""


class Lore(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A list of spells, prayers or runes, in the order of the die."""

    id: str
    name: str
    kind: str = "spells"
    """Or "prayers" or "runes", whose users are no wizards."""
    spells: tuple[Spell, ...]


class Lores(Value, frozen=True, kw_only=True, dict=True):
    lores: tuple[Lore, ...]

    @cached_property
    def by_id(self) -> dict[str, Lore]:
        return {lore.id: lore for lore in self.lores}


LORES = RuleFile("tables/spells", Lores)
