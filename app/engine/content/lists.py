"""Warband lists, one to a file, and the hirelings who may join them."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated

import msgspec
from msgspec import Meta, field

from app.engine.content.effects import Scar
from app.engine.content.flags import Bonus, Flag
from app.engine.content.index import shipped_index
from app.engine.content.items import ITEMS, Count, Grade, Price
from app.engine.content.library import RuleFile
from app.engine.content.modifiers import RuleEntry
from app.engine.content.packs import Shelf, installed, shipped_names
from app.engine.content.profile import Profile, check_dice
from app.engine.content.skills import RACES, SKILL_LISTS, SKILLS, Skill
from app.engine.content.spells import LORES
from app.engine.state import Value

ANYONE = "anyone"
USUAL_NAMES = "empire"


class Rank(StrEnum):
    HERO = "hero"
    HENCHMAN = "henchman"
    HIRED_SWORD = "hired-sword"
    DRAMATIS_PERSONA = "dramatis-persona"


HIRED = frozenset({Rank.HIRED_SWORD, Rank.DRAMATIS_PERSONA})


class Ratio(Value, frozen=True, kw_only=True):
    """At most `each` of a type for every model of the types in `of`."""

    of: tuple[str, ...]
    each: Count = 1


class WarriorType(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    rank: Rank
    cost: Count
    starting_xp: Count = 0
    least: Count = 0
    most: Count | None = None
    profile: Profile
    icon: str = ""
    """A file in `resources/icons`. Without it, one is chosen by his race, name and rank."""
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
    half_price: tuple[str, ...] = ()
    """Items, one of which he may buy at half price as he is hired."""
    keeps_half_price: bool = False
    """That one is never sold or handed on."""
    skills: tuple[str, ...] = ()
    first_skills: tuple[str, ...] = ()
    """He chooses one as he is hired."""
    sole_first_skills: tuple[str, ...] = ()
    """More to choose from, while no other of his type has them."""
    extra_skills: tuple[str, ...] = ()
    """Those that he may learn from outside his lists."""
    lore: str = ""
    later_lores: tuple[str, ...] = ()
    """Those from which an advance may give a spell, besides his own."""
    other_lores: tuple[str, ...] = ()
    """Those that he may choose in place of `lore`, as he is hired."""
    spells: Count = 1
    """How many of his lore's spells he starts with."""
    lost_on: Annotated[int, Meta(ge=0, le=6)] = 0
    """A fallen henchman is lost on this or less; 0 for the injury table's own figure."""
    upkeep: Count = 0
    rating: Count | None = None
    """Before experience. Without it: 5, or 20 for a large creature."""
    flags: tuple[Flag, ...] = ()
    hates: tuple[str, ...] = ()
    bonus: Bonus = Bonus()
    hired_first: bool = False
    """After the founding, nobody else is hired while there are fewer than `least`."""
    veteran_percent: Count = 100
    """How much of a recruit's experience comes out of the veteran pool."""
    ratio: Ratio | None = None
    handler: str = ""
    """The type without whom it neither joins nor fights."""
    needs: str = ""
    """An item that someone in the warband must have."""
    takes_place_of: tuple[str, ...] = ()
    """The types, one of whose places he fills."""
    rides_after: tuple[str, ...] = ()
    """The types that must all have warhorses before he may ride."""
    refuses: tuple[str, ...] = ()
    """Hirelings, items or special rules beside which he will not serve."""
    comes_on: Annotated[int, Meta(ge=1, le=6)] = 1
    """What a D6 must show for him to come. He can be asked once between battles."""
    reminders: tuple[str, ...] = ()

    @property
    def items(self) -> list[str]:
        """Every item that `gear` names."""
        return [id_ for line in self.gear for id_ in line.replace("/", "+").split("+")]


class MarketTerms(Value, frozen=True, kw_only=True, omit_defaults=True):
    """How the market treats one item, or one tag, differently for a warband."""

    price: Price | None = None
    rarity: Count | None = None
    search_bonus: int = 0
    list_price: bool = False
    """The equipment list's price holds after the founding too."""
    needs: str = ""
    """A warrior type that must be in the warband."""

    def __post_init__(self) -> None:
        check_dice(self.price)


class Hireling(WarriorType, frozen=True, kw_only=True, omit_defaults=True):
    """A Hired Sword or a Dramatis Persona. `cost` is the hiring fee."""

    grade: Grade = Grade.OFFICIAL
    special_skills: tuple[Skill, ...] = ()
    dearer_with: str = ""
    """A race beside which his upkeep is `dearer_upkeep`."""
    dearer_upkeep: Count = 0
    accepts: str = ""
    """An item that he takes in place of his fee."""
    accepts_scar: Scar | None = None
    """What a hero may suffer in place of his fee."""
    fee_for: dict[str, Count] = field(default_factory=dict)
    """Another fee for some lists, traits or groups."""
    sure_for: tuple[str, ...] = ()
    """Lists, traits or groups to whom he comes without the roll of `comes_on`."""
    takes_hero_place: bool = False
    market: dict[str, MarketTerms] = field(default_factory=dict)
    """How the market treats his employers."""
    partner: str = ""
    """A hireling who comes and goes with him."""
    comes_if_outrated_by: tuple[Count, ...] = ()
    """The enemy's leads in rating from which she comes on a 6, on 5+, and so on."""
    fee_dice: str = "0"
    """Rolled at the hiring, and added to his fee."""
    fee_shards: Count = 1
    """What one who is paid in wyrdstone takes at the hiring."""
    retinue: tuple[str, ...] = ()
    """Hirelings who join with him, and whose fees are added to his."""
    employers: tuple[str, ...] = ()
    """Lists, traits, groups or "anyone": who may hire him, beside the lists that name him."""
    not_for: tuple[str, ...] = ()
    """The exceptions to that."""

    def __post_init__(self) -> None:
        check_dice(self.fee_dice, "fee_dice")


class Hirelings(Value, frozen=True, kw_only=True, dict=True):
    hirelings: tuple[Hireling, ...]
    exclusive: tuple[str, ...] = ()
    """Lists or traits that hire only those whom they name, or who name them."""
    groups: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Names, such as "evil", for several lists or traits."""

    @cached_property
    def by_id(self) -> dict[str, Hireling]:
        return {hireling.id: hireling for hireling in self.hirelings}

    def works_for(self, kind: Hireling, rules: "WarbandList") -> bool:
        """A list and a hireling that name each other need no more."""
        if kind.id in rules.hirelings or rules.id in kind.employers:
            return True
        we_are, barred = self.names_for(rules), (*self.exclusive, *kind.not_for)
        return we_are.isdisjoint(barred) and not we_are.isdisjoint(kind.employers)

    def names_for(self, rules: "WarbandList | None") -> set[str]:
        """Every word by which a hireling's terms can mean this list."""
        own = {ANYONE, rules.id, *rules.traits} if rules else {ANYONE}
        return own | {name for name, group in self.groups.items() if not own.isdisjoint(group)}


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


class Variant(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    """A tribe or sect, chosen at the founding."""

    id: str
    name: str
    text: str = ""
    bonus: Bonus = Bonus()
    unlimited: tuple[str, ...] = ()
    """Warrior types whose limit it lifts."""
    equipment: dict[str, int] = field(default_factory=dict)
    """Prices added to every equipment list."""
    market: dict[str, MarketTerms] = field(default_factory=dict)


class ListEntry(msgspec.Struct, frozen=True, kw_only=True):
    """As much of a list as a chooser shows."""

    id: str
    name: str
    grade: Grade = Grade.HOUSE
    starting_gold: int = 500
    traits: tuple[str, ...] = ()
    emblem: str = ""
    plays: str = ""
    sources: tuple[str, ...] = ()
    disputes: tuple[str, ...] = ()


class WarbandList(RuleEntry, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    id: str
    name: str
    grade: Grade = Grade.HOUSE
    starting_gold: Count = 500
    emblem: str = ""
    """The icon on a new warband's shield."""
    plays: str = ""
    """How it plays, in a sentence or two."""
    sources: tuple[str, ...] = ()
    """Where its figures come from."""
    disputes: tuple[str, ...] = ()
    """Each figure on which those disagree, and which one is used."""
    min_models: Count = 3
    max_models: Count = 15
    max_heroes: Count = 6
    rating_percent: Count = 100
    """How much of its warriors' rating counts."""
    leader: str
    heirs: tuple[str, ...] = ()
    """The types with first claim to succeed the leader."""
    traits: tuple[str, ...] = ()
    names: str = USUAL_NAMES
    """The style of its name suggestions."""
    hirelings: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    bonus: Bonus = Bonus()
    barred: tuple[str, ...] = ()
    """Items, or tags of items, that it never uses."""
    reminders: tuple[str, ...] = ()
    warriors: Annotated[tuple[WarriorType, ...], Meta(min_length=1)]
    guests: tuple[WarriorType, ...] = ()
    """Types from outside the list that it can hire when it has what they `need`."""
    equipment: dict[str, dict[str, Count | Listing]] = field(default_factory=dict)
    market: dict[str, MarketTerms] = field(default_factory=dict)
    skills: tuple[Skill, ...] = ()
    variants: tuple[Variant, ...] = ()

    def __post_init__(self) -> None:
        if faults := list(self._loose_ends()):
            raise ValueError(" ".join(faults[:10]))

    def _loose_ends(self) -> Iterator[str]:
        types = {kind.id: kind for kind in self.warriors}
        heroes = [kind.id for kind in self.warriors if kind.rank is Rank.HERO]
        yield from _unknown("leader", [self.leader or " "], heroes, "hero")
        yield from _unknown("heirs", self.heirs, types, "warrior")
        if not all(named.strip() for named in (self.name, *(kind.name for kind in self.warriors))):
            yield "name: the list and each of its warriors need one."
        if self.min_models > self.max_models:
            yield "min_models: it is more than max_models."
        for kind in (*self.warriors, *self.guests):
            place, ratio = f"warriors.{kind.id}", kind.ratio.of if kind.ratio else ()
            if kind.rank not in (Rank.HERO, Rank.HENCHMAN):
                yield f"{place}.rank: write hero or henchman."
            others = [kind.handler, *ratio, *kind.takes_place_of, *kind.rides_after]
            yield from _unknown(place, others, types, "warrior")
            lists = [*kind.equipment, kind.mutations]
            yield from _unknown(f"{place}.equipment", lists, self.equipment, "equipment list")

    @cached_property
    def types(self) -> dict[str, WarriorType]:
        return {kind.id: kind for kind in (*self.warriors, *self.guests)}

    @cached_property
    def listings(self) -> dict[str, dict[str, Listing]]:
        """Each equipment list's lines, by item."""
        return {
            name: {item: Listing(price=v) if isinstance(v, int) else v for item, v in lines.items()}
            for name, lines in self.equipment.items()
        }

    @cached_property
    def cheapest(self) -> dict[str, Listing]:
        """Each item's cheapest line, on any of them."""
        lines = (line for listing in self.listings.values() for line in listing.items())
        return dict(sorted(lines, key=lambda line: -line[1].price))


def _unknown(place: str, names: Iterable[str], known: Collection[str], what: str) -> Iterator[str]:
    yield from (
        f"{place}: there is no {what} “{name}”." for name in names if name and name not in known
    )


def _type_faults(
    place: str, kind: WarriorType, special: Iterable[Skill], shelf: Shelf
) -> Iterator[str]:
    items, skills, lores, races = (
        ITEMS.on(shelf),
        SKILLS.on(shelf),
        LORES.on(shelf),
        RACES.on(shelf),
    )
    assert items and skills and lores and races
    known_skills = {*skills.by_id, *(skill.id for skill in special)}
    yield from _unknown(f"{place}.gear", kind.items, items.by_id, "item")
    yield from _unknown(f"{place}.half_price", kind.half_price, items.by_id, "item")
    for name in ("skills", "first_skills", "sole_first_skills", "extra_skills"):
        yield from _unknown(f"{place}.{name}", getattr(kind, name), known_skills, "skill")
    lists = {*SKILL_LISTS, *(skill.list for skill in (*skills.skills, *special))}
    yield from _unknown(f"{place}.skill_lists", kind.skill_lists, lists, "skill list")
    studied = [kind.lore, *kind.other_lores, *kind.later_lores]
    yield from _unknown(f"{place}.lore", studied, lores.by_id, "lore")
    yield from _unknown(f"{place}.race", [kind.race], races.by_id, "race")


def _hireling_faults(table: Hirelings, shelf: Shelf) -> Iterator[str]:
    # A later built-in one whose gear a pack has removed is only not offered.
    later = HIRELINGS.on(Shelf())
    assert later
    for kind in table.hirelings:
        if kind.grade is not Grade.OFFICIAL and kind == later.by_id.get(kind.id):
            continue
        place = f"hirelings.{kind.id}"
        if kind.rank not in HIRED:
            yield f"{place}.rank: write hired-sword or dramatis-persona."
        yield from _type_faults(place, kind, kind.special_skills, shelf)
        yield from _unknown(f"{place}.partner", [kind.partner], table.by_id, "hireling")
        yield from _unknown(f"{place}.retinue", kind.retinue, table.by_id, "hireling")


def _list_faults(rules: WarbandList, shelf: Shelf) -> Iterator[str]:
    items, hirelings = ITEMS.on(shelf), HIRELINGS.on(shelf)
    assert items and hirelings
    for kind in rules.types.values():
        yield from _type_faults(f"warriors.{kind.id}", kind, rules.skills, shelf)
    for name, lines in rules.equipment.items():
        yield from _unknown(f"equipment.{name}", lines, items.by_id, "item")
    families = {*items.by_id, *(tag for item in items.items for tag in item.tags)}
    yield from _unknown("market", rules.market, families, "item or tag")
    yield from _unknown("barred", rules.barred, families, "item or tag")
    borrowed = [skill.hires_as for skill in rules.skills]
    files = {*shipped_names(), *(file.target for file in shelf.files)}
    lists = {name.removeprefix("warbands/") for name in files if name.startswith("warbands/")}
    yield from _unknown("skills.hires_as", borrowed, lists, "warband list")
    yield from _unknown("hirelings", rules.hirelings, hirelings.by_id, "hireling")


HIRELINGS = RuleFile("tables/hirelings", Hirelings, _hireling_faults)


@cache
def list_file(list_id: str) -> RuleFile[WarbandList]:
    return RuleFile(f"warbands/{list_id}", WarbandList, _list_faults)


def list_index(*, npc_only: bool = False) -> tuple[ListEntry, ...]:
    """Every list that players may take, or those that they may not, by grade and name."""
    shelf, entries = installed(), dict(_shipped_heads())
    for folder, _, list_id in (file.target.partition("/") for file in shelf.files):
        if folder == "warbands" and (rules := list_file(list_id).on(shelf)):
            entries[list_id] = msgspec.convert(rules, ListEntry, from_attributes=True)
    offered = (entry for entry in entries.values() if ("npc-only" in entry.traits) == npc_only)
    return tuple(sorted(offered, key=lambda entry: (list(Grade).index(entry.grade), entry.name)))


@cache
def _shipped_heads() -> dict[str, ListEntry]:
    return {head["id"]: msgspec.convert(head, ListEntry) for head in shipped_index().lists}
