"""Warband lists, one to a file, and the hirelings who may join them."""

import tomllib
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated

import msgspec
from msgspec import Meta, field

from app.engine.content.flags import Bonus, Flag
from app.engine.content.items import Count, Price
from app.engine.content.library import RuleFile
from app.engine.content.profile import Profile, check_dice
from app.engine.content.skills import Skill
from app.engine.state import Value
from app.folders import bundled


class Rank(StrEnum):
    HERO = "hero"
    HENCHMAN = "henchman"
    HIRED_SWORD = "hired-sword"
    DRAMATIS_PERSONA = "dramatis-persona"


class Grade(StrEnum):
    OFFICIAL = "official"
    UNOFFICIAL = "unofficial"
    EXPERIMENTAL = "experimental"
    HOUSE = "house"


class Ratio(Value, frozen=True, kw_only=True):
    """At most `each` of a type for every model of the types in `of`."""

    of: tuple[str, ...]
    each: Count = 1


class WarriorType(Value, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    rank: Rank
    cost: Count
    starting_xp: Count = 0
    least: Count = 0
    most: Count | None = None
    profile: Profile
    race: str = ""
    save: Count = 0
    """A natural armour save: 5 is 5+."""
    skill_lists: tuple[str, ...] = ()
    """A henchman's are those he may pick from if promoted; empty for any of the heroes'."""
    equipment: tuple[str, ...] = ()
    """The equipment lists that he uses."""
    mutations: str = ""
    """The list of mutations that he buys from when hired."""
    most_mutations: Count | None = None
    gear: tuple[str, ...] = ()
    """Included in the cost. "axe+axe/flail" is two axes or a flail."""
    skills: tuple[str, ...] = ()
    lore: str = ""
    spells: Count = 1
    """How many of his lore's spells he starts with."""
    upkeep: Count = 0
    rating: Count | None = None
    """Before experience. Without it: 5, or 20 for a large creature."""
    flags: tuple[Flag, ...] = ()
    hates: tuple[str, ...] = ()
    bonus: Bonus = Bonus()
    ratio: Ratio | None = None
    handler: str = ""
    """The type without whom it neither joins nor fights."""
    takes_place_of: tuple[str, ...] = ()
    """The types, one of whose places he fills."""
    rides_after: tuple[str, ...] = ()
    """The types that must all have warhorses before he may ride."""
    refuses: tuple[str, ...] = ()
    """Hirelings or items beside which he will not serve."""
    reminders: tuple[str, ...] = ()


class Hireling(WarriorType, frozen=True, kw_only=True, omit_defaults=True):
    """A Hired Sword or a Dramatis Persona. `cost` is the hiring fee."""

    special_skills: tuple[Skill, ...] = ()
    dearer_with: str = ""
    """A race beside which his upkeep is `dearer_upkeep`."""
    dearer_upkeep: Count = 0
    accepts: str = ""
    """An item that he takes in place of his fee."""
    partner: str = ""
    """A hireling who comes and goes with him."""
    employers: tuple[str, ...] = ()
    """Lists or traits that may hire him, beside the lists that name him."""


class Hirelings(Value, frozen=True, kw_only=True, dict=True):
    hirelings: tuple[Hireling, ...]

    @cached_property
    def by_id(self) -> dict[str, Hireling]:
        return {hireling.id: hireling for hireling in self.hirelings}


class Listing(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A line of an equipment list. A bare number in the file is its price."""

    price: Count = 0
    times: Count = 1
    brace: Count | None = None
    only: tuple[str, ...] = ()
    """Warrior types, or "heroes"."""
    founding_only: bool = False
    """After the first battle, the market's price applies."""
    with_recruit: bool = False
    """A newly hired hero gets it without a search."""
    needs: str = ""
    """An item that the buyer must have."""
    name: str = ""
    """What this warband calls it."""


class Terms(Value, frozen=True, kw_only=True, omit_defaults=True):
    """How the market treats one item, or one tag, differently for a warband."""

    price: Price | None = None
    rarity: Count | None = None
    search_bonus: int = 0
    needs: str = ""
    """A warrior type that must be in the warband."""

    def __post_init__(self) -> None:
        check_dice(self.price)


class Variant(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A tribe or sect, chosen at the founding."""

    id: str
    name: str
    text: str = ""
    bonus: Bonus = Bonus()
    unlimited: tuple[str, ...] = ()
    """Warrior types whose limit it lifts."""
    equipment: dict[str, int] = field(default_factory=dict)
    """Prices added to every equipment list."""
    market: dict[str, Terms] = field(default_factory=dict)


class ListEntry(msgspec.Struct, frozen=True, kw_only=True):
    """As much of a list as a chooser shows."""

    id: str
    name: str
    grade: Grade = Grade.HOUSE
    starting_gold: int = 500
    traits: tuple[str, ...] = ()


class WarbandList(Value, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    id: str
    name: str
    grade: Grade = Grade.HOUSE
    starting_gold: Count = 500
    min_models: Count = 3
    max_models: Count = 15
    max_heroes: Count = 6
    leader: str
    heirs: tuple[str, ...] = ()
    """The types with first claim to succeed the leader."""
    traits: tuple[str, ...] = ()
    names: str = "empire"
    """The style of its name suggestions."""
    hirelings: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    bonus: Bonus = Bonus()
    barred: tuple[str, ...] = ()
    """Items, or tags of items, that it never uses."""
    reminders: tuple[str, ...] = ()
    warriors: Annotated[tuple[WarriorType, ...], Meta(min_length=1)]
    equipment: dict[str, dict[str, Count | Listing]] = field(default_factory=dict)
    market: dict[str, Terms] = field(default_factory=dict)
    skills: tuple[Skill, ...] = ()
    variants: tuple[Variant, ...] = ()

    @cached_property
    def types(self) -> dict[str, WarriorType]:
        return {kind.id: kind for kind in self.warriors}

    @cached_property
    def listings(self) -> dict[str, dict[str, Listing]]:
        """Each equipment list's lines, by item."""
        return {
            name: {item: Listing(price=v) if isinstance(v, int) else v for item, v in lines.items()}
            for name, lines in self.equipment.items()
        }


HIRELINGS = RuleFile("tables/hirelings", Hirelings)


@cache
def list_file(list_id: str) -> RuleFile[WarbandList]:
    return RuleFile(f"warbands/{list_id}", WarbandList)


@cache
def list_index() -> tuple[ListEntry, ...]:
    """Every list that players may take, by grade and name. It parses only the head of each file."""
    heads = (
        path.read_text(encoding="utf-8").partition("\nleader =")[0]
        for path in bundled("warbands").glob("*.toml")
    )
    entries = (msgspec.convert(tomllib.loads(head), ListEntry) for head in heads)
    entries = (entry for entry in entries if "npc-only" not in entry.traits)
    return tuple(sorted(entries, key=lambda entry: (list(Grade).index(entry.grade), entry.name)))
