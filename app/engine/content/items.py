"""Weapons, armour, equipment and mutations."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from app.engine.content.flags import Bonus, Flag
from app.engine.content.library import RuleFile
from app.engine.content.modifiers import Characteristic, RuleEntry
from app.engine.content.profile import Changes, Profile, check_dice
from app.engine.state import Value

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Price = Count | str
"""Gold crowns, or dice such as "25+2D6"."""


class Grade(StrEnum):
    """How far a list, a hireling or an item is from the publisher's own rules."""

    OFFICIAL = "official"
    UNOFFICIAL = "unofficial"
    EXPERIMENTAL = "experimental"
    HOUSE = "house"


class ItemKind(StrEnum):
    MELEE = "melee"
    MISSILE = "missile"
    ARMOUR = "armour"
    MISC = "misc"
    MOUNT = "mount"
    MUTATION = "mutation"


class Item(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    kind: ItemKind = ItemKind.MISC
    grade: Grade = Grade.OFFICIAL
    usual: bool = True
    """False keeps an official item off the market until a campaign allows it."""
    text: str = ""
    price: Price = 0
    """For an upgrade, what it adds to the weapon's price."""
    times: Count = 1
    """For an upgrade, what it multiplies the weapon's price by."""
    brace_price: Price | None = None
    rarity: Count = 0
    """The 2D6 roll that finds it; 0 is common."""
    brace_rarity: Count = 0
    """Where a brace is rarer than one."""
    traded: bool = True
    """False for what only a warband's own list offers."""
    won_by: Characteristic | None = None
    """After the founding, its buyer pays and gets it only by passing this test."""
    tags: tuple[str, ...] = ()
    """Its families and habits, such as "bow", "parry" or "one-battle"; see docs/packs.md."""

    range: str = ""
    strength: int = 0
    """0 is the user's own."""
    strength_bonus: int = 0
    save_modifier: int = 0
    """To the target's save, on top of Strength's. +1 helps the target."""
    hands: Count = 0
    save: Count = 0
    """The armour save that it gives: 5 is 5+."""
    save_bonus: int = 0

    changes: Changes = Changes()
    flags: tuple[Flag, ...] = ()
    bonus: Bonus = Bonus()
    rating: int = 0
    profile: Profile | None = None
    """A mount's, or that of an animal (tagged "follower") which joins the roster."""

    warbands: tuple[str, ...] = ()
    """The lists that may buy it; empty for all."""
    users: tuple[str, ...] = ()
    """The warrior types or races that may use it; empty for all."""
    second_for: tuple[str, ...] = ()
    """The only types that may carry two; empty for all."""
    counts_as: tuple[str, ...] = ()
    """Whoever has one of these on his equipment list may use it."""
    lore: str = ""
    """The spells that a mark gives a seer, or a tome its reader."""
    familiar: str = ""
    """The warrior type of which it makes one model a familiar, who gains experience."""
    needs: tuple[str, ...] = ()
    """Items or skills that its user must have."""
    most: Count = 0
    """How many a warband may own; 0 for any number."""
    fits: tuple[str, ...] = ()
    """The weapons that an upgrade fits; empty for every melee weapon."""
    contains: tuple[str, ...] = ()
    """A bundle's parts. "sword+sword/spear" is two swords or a spear."""

    def __post_init__(self) -> None:
        check_dice(self.price)
        check_dice(self.brace_price, "brace_price")

    @property
    def is_weapon(self) -> bool:
        return self.kind in (ItemKind.MELEE, ItemKind.MISSILE)

    @property
    def is_held(self) -> bool:
        """Whether it takes a hand in a fight."""
        guard = self.kind is ItemKind.ARMOUR and self.hands > 0
        return self.is_weapon or guard or "wielded" in self.tags

    @property
    def is_first_free(self) -> bool:
        """As a dagger is."""
        return "first-free" in self.tags

    @property
    def adds_up(self) -> bool:
        """Whether a second counts again, as a mutation does."""
        return self.kind is ItemKind.MUTATION and "mark" not in self.tags

    @property
    def adjective(self) -> str:
        """What an upgrade puts before its weapon's name: "Gromril"."""
        return self.name.removesuffix(" Weapon").removesuffix(" Blade")

    @property
    def is_upgrade(self) -> bool:
        return "upgrade" in self.tags


class Items(Value, frozen=True, kw_only=True, dict=True):
    items: tuple[Item, ...]

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {item.id: item for item in self.items}


ITEMS = RuleFile("tables/items", Items)
