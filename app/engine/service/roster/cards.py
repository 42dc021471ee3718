"""A warrior as every screen, phone and printout shows him: his face, his profile and his words."""

from collections.abc import Sequence
from enum import StrEnum

from app.engine.content.profile import CHARACTERISTICS, Profile
from app.engine.content.skills import SPECIAL_RULES
from app.engine.exchange.reference.search import EntryKind
from app.engine.exchange.rosters.descriptions import RANK_NAMES, details
from app.engine.service.offers import Offer
from app.engine.service.reference.pages import rule_page
from app.engine.service.roster.icons import gear_icon, warrior_icon
from app.engine.state import State, Value
from app.engine.warbands.gear import gear_groups, gear_text
from app.engine.warbands.groups import group_size
from app.engine.warbands.profiles import flags_of, item_of, profile_of, save_of
from app.engine.warbands.records import Gear, Portrait, Warband, Warrior
from app.engine.warbands.roster import absence


class Face(Value, frozen=True, kw_only=True):
    icon: str
    colour: str
    """His warband's."""
    portrait: bytes = b""
    """A PNG or a JPEG, which takes the icon's place."""


class Cell(Value, frozen=True):
    """One column of a profile."""

    name: str
    value: str
    trend: int = 0
    """How far it is above or below his usual figure."""

    @property
    def verdict(self) -> str:
        return "better" if self.trend > 0 else "worse" if self.trend < 0 else ""


class TraitKind(StrEnum):
    GEAR = "gear"
    SKILL = "skill"
    SPELL = "spell"
    INJURY = "injury"
    ABSENCE = "absence"
    RULE = "rule"
    NOTE = "note"


class Trait(Value, frozen=True):
    """Something that a warrior has, with its rule's words."""

    kind: TraitKind
    name: str
    icon: str
    text: str = ""
    id: str = ""
    """Its entry's, if a table knows it."""

    @property
    def harmful(self) -> bool:
        return self.kind in (TraitKind.INJURY, TraitKind.ABSENCE)


class Likeness(Value, frozen=True, kw_only=True):
    id: str
    name: str
    role: str
    """Such as "Mercenary Captain · leader"."""
    count: int
    xp: int
    face: Face
    cells: tuple[Cell, ...]
    """Empty for a warrior who is only a name."""
    traits: tuple[Trait, ...]

    @property
    def name_and_number(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    @property
    def own_traits(self) -> tuple[Trait, ...]:
        """Without the special rules."""
        return tuple(trait for trait in self.traits if trait.kind is not TraitKind.RULE)


_ENTRIES = {
    TraitKind.GEAR: EntryKind.ITEM,
    TraitKind.SKILL: EntryKind.SKILL,
    TraitKind.SPELL: EntryKind.SPELL,
    TraitKind.RULE: EntryKind.RULE,
}


def rule_offer(kind: TraitKind, id_: str) -> Offer | None:
    """Its entry in the reference, if it can have one."""
    if not (id_ and kind in _ENTRIES):
        return None
    return Offer("Read its rule", rule_page(_ENTRIES[kind].value, id_), icon="book-pile")


def face_of(state: State, warrior: Warrior) -> Face:
    portrait = state.find(Portrait, warrior.id)
    return Face(
        icon=warrior_icon(state, warrior),
        colour=state.get(Warband, warrior.warband).colour,
        portrait=portrait.picture if portrait else b"",
    )


def profile_cells(now: Profile | None, usual: Profile | None = None) -> tuple[Cell, ...]:
    """The nine characteristics, each compared with the `usual` one."""
    if now is None:
        return ()
    usual = usual or now
    return tuple(Cell(n, str(now.of(n)), now.figure(n) - usual.figure(n)) for n in CHARACTERISTICS)


def save_cell(save: int | None) -> Cell:
    return Cell("Save", f"{save}+" if save else "–")


def cells_of(state: State, warrior: Warrior) -> tuple[Cell, ...]:
    """As he stands today, beside the figures that he was hired with, and then his save."""
    cells = profile_cells(profile_of(state, warrior), warrior.profile)
    return (*cells, save_cell(save_of(state, warrior))) if cells else ()


def role_of(state: State, warrior: Warrior) -> str:
    nicknames = ", ".join(member.nickname for member in warrior.members if member.nickname)
    parts = [warrior.type_name or RANK_NAMES[warrior.rank], "leader" * warrior.leader, nicknames]
    if (size := group_size(state, warrior)) > warrior.count:
        parts.insert(1, f"{warrior.count} of a group of {size}")
    parts += [f"upkeep {warrior.upkeep} gc"] if warrior.upkeep else []
    return " · ".join(filter(None, parts))


def gear_traits(state: State, gear: Sequence[Gear]) -> list[Trait]:
    """In the order of `gear_groups`."""
    pieces = ((line, gear[index]) for line, index in gear_groups(gear))
    return [
        Trait(TraitKind.GEAR, line, gear_icon(item_of(state, g)), gear_text(state, g), g.item)
        for line, g in pieces
    ]


def special_rules(state: State, warrior: Warrior) -> list[Trait]:
    flags = sorted(flags_of(state, warrior))
    table = SPECIAL_RULES.read(state).by_id if flags else {}
    rules = [(table[flag].name, table[flag].text, str(flag)) for flag in flags if flag in table]
    if warrior.hates:
        rules.append(("Hatred", f"He hates: {', '.join(warrior.hates).replace('-', ' ')}.", ""))
    rules += [("", reminder, "") for reminder in warrior.reminders]
    return [Trait(TraitKind.RULE, name, "scroll-unfurled", text, id_) for name, text, id_ in rules]


def traits_of(state: State, warrior: Warrior) -> tuple[Trait, ...]:
    """A list's reminder is a rule without a name."""
    traits = gear_traits(state, warrior.gear)
    traits += [Trait(TraitKind.SKILL, s.name, "round-star", s.text, s.id) for s in warrior.skills]
    traits += [Trait(TraitKind.SPELL, str(s), "spell-book", s.text, s.id) for s in warrior.spells]
    for injury in warrior.injuries:
        name = f"{injury.name}: {injury.changes}" if str(injury.changes) else injury.name
        traits.append(Trait(TraitKind.INJURY, name, "bandage-roll", injury.text, injury.id))
    if away := absence(state, warrior):
        traits.append(Trait(TraitKind.ABSENCE, away, "hazard-sign"))
    traits += special_rules(state, warrior)
    if warrior.notes:
        traits.append(Trait(TraitKind.NOTE, "Notes", "quill-ink", warrior.notes))
    return tuple(traits)


def likeness_of(state: State, warrior: Warrior) -> Likeness:
    return Likeness(
        id=warrior.id,
        name=warrior.name,
        role=role_of(state, warrior),
        count=warrior.count,
        xp=warrior.xp,
        face=face_of(state, warrior),
        cells=cells_of(state, warrior),
        traits=traits_of(state, warrior),
    )


def in_words(state: State, warrior: Warrior) -> tuple[tuple[str, str], ...]:
    """Lines such as ("Gear", "Sword, Helmet"), the same as in chat text and spreadsheets."""
    return tuple(details(state, warrior).items())
