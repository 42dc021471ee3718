"""What a model's card says beyond its profile: gear, skills and save, from the roster."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from app.engine.battle.lasting import InForce, in_force_on
from app.engine.battle.magic.repertoire import spells_of
from app.engine.battle.records import Battle, Fighter, warrior_of
from app.engine.content.flags import Flag
from app.engine.content.items import Item, ItemKind
from app.engine.content.skills import SPECIAL_RULES
from app.engine.state import State
from app.engine.warbands.gear import gear_groups
from app.engine.warbands.profiles import item_of, save_of
from app.engine.warbands.records import Portrait, Warrior

_AT_THE_TABLE = (
    *(Flag.FEAR, Flag.FRENZY, Flag.STUPIDITY, Flag.ANIMOSITY, Flag.LARGE, Flag.NO_RUN),
    *(Flag.NO_PAIN, Flag.HARD_TO_KILL, Flag.IMMUNE_PSYCHOLOGY, Flag.AUTO_PASS_LD),
    *(Flag.COLD_BLOODED, Flag.ONE_ARMED, Flag.LOST_HEIRLOOM),
)
"""The special rules that players forget while a model acts."""


class LineKind(Enum):
    BLADE = "blade"
    DAGGER = "knife"
    BOW = "bow"
    GUN = "gun"
    ARMOUR = "armour"
    SKILLS = "skills"
    RULES = "rules"
    OTHER = "other"


class Named(NamedTuple):
    """A rule by its name, with where the reference keeps it."""

    name: str
    entry: Literal["item", "skill", "spell", "rule", ""] = ""
    id: str = ""


@dataclass(frozen=True)
class CardLine:
    kind: LineKind
    names: tuple[Named, ...]
    detail: str = ""

    @property
    def name(self) -> str:
        return ", ".join(each.name for each in self.names)

    @property
    def is_gear(self) -> bool:
        return self.kind not in (LineKind.SKILLS, LineKind.RULES)


@dataclass(frozen=True)
class ModelCard:
    lines: tuple[CardLine, ...] = ()
    save: int | None = None
    portrait: bytes = b""


def model_card(state: State, fighter: Fighter) -> ModelCard:
    warrior = warrior_of(state, fighter)
    if warrior is None:
        return ModelCard(tuple(_rules(state, fighter)), fighter.save or None)
    portrait = state.find(Portrait, warrior.id)
    lines, save = tuple(_lines(state, warrior, fighter)), save_of(state, warrior)
    if state.get(Battle, fighter.battle).rules.system.counts_damage:
        lines, save = tuple(CardLine(line.kind, line.names) for line in lines if line.is_gear), None
    return ModelCard(lines, save, portrait.picture if portrait else b"")


def rules_in_full(state: State, fighter: Fighter) -> list[tuple[Named, str]]:
    """Each special rule, skill, spell, scar and odd item of a model, with what it does."""
    special = (rule for rule in SPECIAL_RULES.read(state).rules if rule.id in fighter.flags)
    rules = [(Named(rule.name, "rule", rule.id), rule.text) for rule in special]
    rules += [(_in_force(held), held.effect.text) for held in in_force_on(state, fighter.id)]
    if warrior := warrior_of(state, fighter):
        rules += [(Named(each.name, "skill", each.id), each.text) for each in warrior.skills]
        for spell, _ in spells_of(state, fighter):
            rules.append(
                (Named(spell.name, "spell", spell.id), f"{spell.text} {spell.terms}".strip())
            )
        rules += [(Named(each.name), each.text) for each in warrior.injuries]
        rules += [(Named(g.name, "item", g.item), item_of(state, g).text) for g in warrior.gear]
        rules += [(Named(""), reminder) for reminder in warrior.reminders]
    return [rule for rule in dict.fromkeys(rules) if rule[1]]


def _in_force(held: InForce) -> Named:
    """What a spell leaves has its lore's kind and its own id as its source."""
    lore, _, spell = held.source.partition("/")
    cast = lore in ("spells", "prayers")
    return Named(held.effect.name, "spell", spell) if cast else Named(held.effect.name)


def _rules(state: State, fighter: Fighter) -> Iterator[CardLine]:
    if lasting := list(dict.fromkeys(map(_in_force, in_force_on(state, fighter.id)))):
        lasting[0] = lasting[0]._replace(name=f"In force: {lasting[0].name}")
        yield CardLine(LineKind.RULES, tuple(lasting))
    if shown := [flag for flag in _AT_THE_TABLE if flag in fighter.flags]:
        words = SPECIAL_RULES.read(state).by_id
        names = (Named(words[flag].name, "rule", str(flag)) for flag in shown if flag in words)
        yield CardLine(LineKind.RULES, tuple(names))


def _lines(state: State, warrior: Warrior, fighter: Fighter) -> Iterator[CardLine]:
    pieces = ((line, warrior.gear[index]) for line, index in gear_groups(warrior.gear))
    items = {Named(line, "item", piece.item): item_of(state, piece) for line, piece in pieces}
    weapons = [(name, item) for name, item in items.items() if item.is_weapon]
    for name, item in sorted(weapons, key=lambda weapon: weapon[1].is_first_free):
        yield CardLine(_weapon_kind(item), (name,), _weapon_detail(item, fighter))
    worn = sorted(items, key=lambda name: not items[name].save)
    if armour := tuple(name for name in worn if items[name].kind is ItemKind.ARMOUR):
        yield CardLine(LineKind.ARMOUR, armour)
    spells = (Named(spell.name, "spell", spell.id) for spell, _ in spells_of(state, fighter))
    if learnt := (*(Named(each.name, "skill", each.id) for each in warrior.skills), *spells):
        yield CardLine(LineKind.SKILLS, learnt)
    yield from _rules(state, fighter)
    carried = (ItemKind.MISC, ItemKind.MOUNT, ItemKind.MUTATION)
    if others := tuple(name for name, item in items.items() if item.kind in carried):
        yield CardLine(LineKind.OTHER, others)


def _weapon_kind(item: Item) -> LineKind:
    if item.kind is ItemKind.MISSILE:
        return LineKind.GUN if "blackpowder" in item.tags else LineKind.BOW
    return LineKind.DAGGER if item.is_first_free else LineKind.BLADE


def _weapon_detail(item: Item, fighter: Fighter) -> str:
    own = fighter.profile.S if fighter.profile else None
    strength = item.strength or (own + item.strength_bonus if isinstance(own, int) else 0)
    parts = [
        f'{item.range}"' if item.range.isdigit() else item.range,
        f"S{strength}" if strength else "",
        "parry" if "parry" in item.tags else "",
    ]
    return " · ".join(filter(None, parts))
