"""The spells that a model can cast in this battle, and what may forbid it."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.battle.records import Battle, BattleRecord, Condition, Fighter, warrior_of
from app.engine.battle.rollers import roller_of
from app.engine.battle.spent import is_spent, was_just_spent
from app.engine.content.conditions import Fact
from app.engine.content.items import ItemKind
from app.engine.content.modifiers import RollKind
from app.engine.content.spells import Lore, Spell
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.magic import known, spell_rules
from app.engine.warbands.profiles import items_of
from app.engine.warbands.records import KnownSpell
from app.engine.warbands.rollers import tally
from app.engine.wording import listed

CASTING = "casting"
"""What a model has spent once it has tried a spell."""


class LentSpells(BattleRecord, frozen=True, kw_only=True, tag="lent-spells"):
    """What a model knows for one battle only. Its id is the fighter's."""

    spells: tuple[KnownSpell, ...]


class Castable(NamedTuple):
    """A spell with its caster's own difficulty. One that no lore holds has no effects."""

    spell: Spell
    lore: Lore

    @property
    def source(self) -> str:
        """Marks what it leaves in force."""
        return f"{self.lore.kind}/{self.spell.id}"


class Bar(NamedTuple):
    reason: str
    rule: str


def lend_spell(play: Play, fighter: Fighter, spell: Spell) -> None:
    lent = play.find(LentSpells, fighter.id)
    spells = (*(lent.spells if lent else ()), known(spell))
    play.put(LentSpells(id=fighter.id, battle=fighter.battle, spells=spells))


def spells_of(state: State, fighter: Fighter) -> tuple[Castable, ...]:
    warrior, lent = warrior_of(state, fighter), state.find(LentSpells, fighter.id)
    found: dict[str, Castable] = {}
    for each in (*(warrior.spells if warrior else ()), *(lent.spells if lent else ())):
        if rules := spell_rules(state, each, warrior.lore if warrior else ""):
            lore, spell = rules
            castable = Castable(spell.but(name=each.name, difficulty=each.difficulty), lore)
        else:
            castable = unlisted(state, fighter, each)
        found.setdefault(castable.spell.id, castable)
    return tuple(found.values())


def unlisted(state: State, fighter: Fighter, typed: KnownSpell) -> Castable:
    """A spell that the players carry out themselves. From a priest, it is a prayer."""
    warrior = warrior_of(state, fighter)
    prays = warrior and warrior.lore and Fact.WIZARD not in roller_of(state, fighter).kinds
    spell = Spell(
        id=typed.id or typed.name, name=typed.name, difficulty=typed.difficulty, text=typed.text
    )
    return Castable(spell, Lore(id="", name="", kind="prayers" if prays else "spells", spells=()))


def bars_to(state: State, fighter: Fighter, castable: Castable) -> Iterator[Bar]:
    """Each rule that forbids this cast. An organiser may set any of them aside."""
    spell, name = castable.spell, fighter.name
    begun = state.get(Battle, fighter.battle).round > 0
    if fighter.condition is not Condition.STANDING:
        yield Bar(f"{name} is {fighter.condition}, and cannot cast.", "Casting")
    if worn := _hindering_armour(state, fighter, castable.lore):
        yield Bar(f"{name} cannot cast spells with {listed(worn)}.", "Wizards and armour")
    if spell.once and is_spent(state, fighter, castable.source):
        yield Bar(f"{spell.name} can be cast only once in a battle.", spell.name)
    if spell.when == "before-battle" and begun:
        yield Bar(f"{spell.name} must be cast before the battle begins.", spell.name)
    in_turn = spell.when == ("shooting" if begun else "before-battle")
    if in_turn and was_just_spent(state, fighter, CASTING):
        moment = "in this turn" if begun else "before this battle"
        yield Bar(f"{name} has already tried to cast {moment}.", "One spell a turn")


def _hindering_armour(state: State, fighter: Fighter, lore: Lore) -> list[str]:
    warrior = warrior_of(state, fighter)
    if warrior is None or lore.kind != "spells" or lore.in_armour:
        return []
    if any(m.casts_in_armour for m in tally(roller_of(state, fighter), RollKind.CASTING).modifiers):
        return []
    armour = (item for item in items_of(state, warrior) if item.kind is ItemKind.ARMOUR)
    return [item.name.lower() for item in armour if "barding" not in item.tags]
