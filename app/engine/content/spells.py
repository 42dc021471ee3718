"""Spells, prayers and runes, and the lores that hold them."""

from functools import cached_property
from typing import Literal

from app.engine.content import effects as fx
from app.engine.content.effect_checks import unknown_items
from app.engine.content.items import Count
from app.engine.content.library import RuleFile
from app.engine.content.modifiers import Support
from app.engine.state import Value

_WHEN = {"before-battle": "Cast before the battle.", "after-battle": "Cast as the battle ends."}


class Spell(Value, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    difficulty: Count
    """0 is cast without a roll."""
    text: str = ""
    support: Support | None = None
    range: str = ""
    targets: str = ""
    """Both are in words, for the players to measure and judge."""
    when: Literal["shooting", "before-battle", "after-battle"] = "shooting"
    once: bool = False
    """It can succeed only once in a battle."""
    unstoppable: bool = False
    """No model's own protection from spells helps."""

    who: Literal["causer", "one", "ticked", "all"] = "causer"
    among: Literal["anyone", "friends", "enemies"] = "anyone"
    only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    others: bool = False
    """These five pick the targets, as they do in a `models` effect."""
    then: fx.Effects = ()
    """Befalls each target."""
    caster: fx.Effects = ()
    """Befalls the caster, after that."""

    known_by: tuple[str, ...] = ()
    in_place_of: str = ""
    """The warrior types that learn it where the die shows another spell."""
    given: bool = False
    """Known from the start, and not on the die."""

    @property
    def effects(self) -> fx.Effects:
        reach = f" ({self.range})" if self.range else ""
        aimed = fx.OnModels(
            who=self.who,
            ask=f"{self.name}: {self.targets or 'whom does it touch?'}{reach}",
            among=self.among,
            only=self.only,
            without=self.without,
            others=self.others,
            then=self.then,
        )
        return (aimed, *self.caster) if self.then else self.caster

    @property
    def terms(self) -> str:
        """Its range, targets and timing, as a player reads them."""
        lines = (
            f"Range: {self.range}." if self.range else "",
            f"Targets: {self.targets}." if self.targets else "",
            _WHEN.get(self.when, ""),
            "Once a battle." if self.once and self.when == "shooting" else "",
        )
        return " ".join(filter(None, lines))


class Lore(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A list of spells, prayers or runes, in the order of the die."""

    id: str
    name: str
    kind: str = "spells"
    """Or "prayers" or "runes", whose users are no wizards."""
    in_armour: bool = False
    """Its spells can be cast in armour, as prayers and runes always can."""
    mishap: str = ""
    """What a casting roll of 2 does."""
    spells: tuple[Spell, ...]

    def on_the_die(self, type_id: str) -> tuple[Spell, ...]:
        """What each face teaches a warrior of this type."""
        own = {spell.in_place_of: spell for spell in self.spells if type_id in spell.known_by}
        rolled = (spell for spell in self.spells if not (spell.given or spell.in_place_of))
        return tuple(own.get(spell.id, spell) for spell in rolled)


class Lores(Value, frozen=True, kw_only=True, dict=True):
    lores: tuple[Lore, ...]

    @cached_property
    def by_id(self) -> dict[str, Lore]:
        return {lore.id: lore for lore in self.lores}


LORES = RuleFile("tables/spells", Lores, unknown_items)
