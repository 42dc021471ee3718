"""What a model's card says beyond its profile: gear, skills and save, from the roster."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from app.engine.battle.lasting import in_force_on
from app.engine.battle.magic.repertoire import spells_of
from app.engine.battle.records import Battle, Fighter, Side, side_of, warrior_of
from app.engine.content.flags import Flag
from app.engine.content.items import Item, ItemKind
from app.engine.content.skills import SPECIAL_RULES
from app.engine.state import State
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


@dataclass(frozen=True)
class CardLine:
    kind: LineKind
    name: str
    detail: str = ""

    @property
    def is_gear(self) -> bool:
        return self.kind not in (LineKind.SKILLS, LineKind.RULES)


@dataclass(frozen=True)
class ModelCard:
    fighter: Fighter
    side: Side | None
    lines: tuple[CardLine, ...] = ()
    save: int | None = None
    portrait: bytes = b""


def model_card(state: State, fighter: Fighter) -> ModelCard:
    side = side_of(state, fighter.battle, fighter.warband) if fighter.warband else None
    warrior = warrior_of(state, fighter)
    if warrior is None:
        return ModelCard(fighter, side, tuple(_rules(state, fighter)), fighter.save or None)
    portrait = state.find(Portrait, warrior.id)
    lines, save = tuple(_lines(state, warrior, fighter)), save_of(state, warrior)
    if state.get(Battle, fighter.battle).rules.system.counts_damage:
        lines, save = tuple(CardLine(line.kind, line.name) for line in lines if line.is_gear), None
    return ModelCard(fighter, side, lines, save, portrait.picture if portrait else b"")


def rules_in_full(state: State, fighter: Fighter) -> list[tuple[str, str]]:
    """Each special rule, skill, spell, scar and odd item of a model, with what it does."""
    special = SPECIAL_RULES.read(state).rules
    rules = [(rule.name, rule.text) for rule in special if rule.id in fighter.flags]
    rules += [(held.effect.name, held.effect.text) for held in in_force_on(state, fighter.id)]
    if warrior := warrior_of(state, fighter):
        rules += [(each.name, each.text) for each in warrior.skills]
        rules += [(s.name, f"{s.text} {s.terms}".strip()) for s, _ in spells_of(state, fighter)]
        rules += [(each.name, each.text) for each in warrior.injuries]
        rules += [(gear.name, item_of(state, gear).text) for gear in warrior.gear]
        rules += [("", reminder) for reminder in warrior.reminders]
    return [rule for rule in dict.fromkeys(rules) if rule[1]]


def _rules(state: State, fighter: Fighter) -> Iterator[CardLine]:
    if names := dict.fromkeys(held.effect.name for held in in_force_on(state, fighter.id)):
        yield CardLine(LineKind.RULES, f"In force: {', '.join(names)}")
    if shown := [flag for flag in _AT_THE_TABLE if flag in fighter.flags]:
        words = SPECIAL_RULES.read(state).by_id
        yield CardLine(LineKind.RULES, ", ".join(words[f].name for f in shown if f in words))


def _lines(state: State, warrior: Warrior, fighter: Fighter) -> Iterator[CardLine]:
    items = {gear.name: item_of(state, gear) for gear in warrior.gear}
    counts = Counter(gear.name for gear in warrior.gear)
    names = {name: f"{name} ×{count}" if count > 1 else name for name, count in counts.items()}
    weapons = [(names[name], item) for name, item in items.items() if item.is_weapon]
    for name, item in sorted(weapons, key=lambda weapon: weapon[1].is_first_free):
        yield CardLine(_weapon_kind(item), name, _weapon_detail(item, fighter))
    worn = sorted(items, key=lambda name: not items[name].save)
    if armour := [names[name] for name in worn if items[name].kind is ItemKind.ARMOUR]:
        yield CardLine(LineKind.ARMOUR, ", ".join(armour))
    spells = (spell.name for spell, _ in spells_of(state, fighter))
    if learnt := [*(skill.name for skill in warrior.skills), *spells]:
        yield CardLine(LineKind.SKILLS, ", ".join(learnt))
    yield from _rules(state, fighter)
    carried = (ItemKind.MISC, ItemKind.MOUNT, ItemKind.MUTATION)
    if others := [names[name] for name, item in items.items() if item.kind in carried]:
        yield CardLine(LineKind.OTHER, ", ".join(others))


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
