"""Gathering a warrior's rules from the roster: his type, list, skills, injuries and gear."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.engine.content.conditions import Fact, having, serving
from app.engine.content.items import Item
from app.engine.content.library import RuleCopy
from app.engine.content.modifiers import RollKind, RuleEntry, Support
from app.engine.content.packs import installed
from app.engine.content.profile import Changes
from app.engine.content.rulings import CLUB_RULES
from app.engine.state import State
from app.engine.warbands.experience import without_experience
from app.engine.warbands.profiles import (
    flags_of,
    is_mounted,
    is_wizard,
    item_of,
    items_of,
    list_of,
    profile_of,
    skill_table,
    type_of,
)
from app.engine.warbands.records import Gear, Warband, Warrior
from app.engine.warbands.rollers import ORDINARY, Roller, Source, lent, settled, sources_of_flags
from app.engine.warbands.roster import variant_of

_MOST_REMEMBERED = 2000
_OF_THE_FIGHT = RuleEntry(support=Support.SHOWN, bears_on=(RollKind.ATTACK, RollKind.DEFENCE))


def item_source(item: Item, name: str = "") -> Source:
    in_hand = item.is_held or item.is_upgrade
    plain = item.support is None and in_hand and not (item.text or item.bears_on)
    return Source(
        item.id or item.name,
        name or item.name,
        item.but(bears_on=(RollKind.ATTACK,)) if plain else item,
        detail=item.text if in_hand or item.support else "",
        bonus=item.bonus,
        in_hand=in_hand,
        stacks=item.adds_up,
    )


def roller_for(state: State, warrior: Warrior) -> Roller:
    """A roster's warrior between battles, when nothing is ticked or used up."""
    own = own_roller(state, warrior)
    sources = list(own.sources)
    for comrade in state.where(Warrior, warband=warrior.warband):
        if comrade.id != warrior.id:
            other = own_roller(state, comrade)
            sources += filter(None, (lent(s, comrade.id, other.kinds) for s in other.shared))
    return settled(state, replace(own, sources=tuple(map(_between_battles, sources))))


def _between_battles(source: Source) -> Source:
    kept = tuple(m for m in source.rules.modifiers if not (m.once or m.within))
    same = len(kept) == len(source.rules.modifiers)
    return source if same else replace(source, rules=source.rules.but(modifiers=kept))


_REMEMBERED: dict[object, Roller] = {}


def own_roller(state: State, warrior: Warrior) -> Roller:
    """With his own rules alone, and none of them settled."""
    return next(own_rollers(state, warrior.warband, [warrior]))


def own_rollers(state: State, warband: str, warriors: Iterable[Warrior]) -> Iterator[Roller]:
    """Every card draw asks for these, so they are kept for as long as the rules are the same."""
    band = state.find(Warband, warband)
    rules = band and (band.list_id, band.variant), state.all(RuleCopy), installed()
    for warrior in warriors:
        if (known := _REMEMBERED.get((warrior, rules))) is None:
            if len(_REMEMBERED) >= _MOST_REMEMBERED:
                _REMEMBERED.clear()
            green = without_experience(warrior)
            known = _REMEMBERED.get((green, rules)) or _own_roller(state, green)
            _REMEMBERED[warrior, rules] = _REMEMBERED[green, rules] = known
        yield known


def _own_roller(state: State, warrior: Warrior) -> Roller:
    sources = (
        *sources_of_flags(state, flags_of(state, warrior)),
        *_learnt(state, warrior),
        *_carried(state, warrior),
        *_by_birth(state, warrior),
        *_of_the_club(state),
    )
    band, kind = list_of(state, warrior.warband), type_of(state, warrior)
    people = (band.id, *band.traits) if band else ()
    kinds = {source.id for source in sources if not (source.in_hand or source.of_the_list)}
    kinds |= {warrior.race, warrior.type_id, warrior.rank.value, warrior.id, warrior.warband}
    kinds |= {*map(serving, people), *(() if warrior.is_hireling else people)}
    for item in items_of(state, warrior):
        kinds.update(map(having, (item.id, item.kind, *item.tags)))
    facts = {
        Fact.LEADER: warrior.leader,
        Fact.WIZARD: is_wizard(state, warrior),
        Fact.BORN_CASTER: bool(kind and kind.lore),
        Fact.MOUNT: is_mounted(state, warrior),
    }
    profile = profile_of(state, warrior)
    return Roller(
        name=warrior.name,
        warband=warrior.warband,
        profile=profile or ORDINARY,
        has_profile=profile is not None,
        kinds=frozenset({*kinds, *(fact for fact, holds in facts.items() if holds)} - {""}),
        sources=sources,
        hates=warrior.hates,
    )


def _of_the_club(state: State) -> Iterator[Source]:
    for rule in CLUB_RULES.read(state).club_rules:
        named = RuleEntry(support=Support.SHOWN, bears_on=rule.bears_on)
        yield Source(rule.id, rule.name, named, rule.text, of_the_list=True)


def _learnt(state: State, warrior: Warrior) -> Iterator[Source]:
    table = skill_table(state, warrior) if warrior.skills else {}
    for known in warrior.skills:
        if skill := table.get(known.id):
            detail = skill.text if skill.support else ""
            yield Source(skill.id, known.name, skill, detail, skill.bonus)
        else:
            yield Source(known.id or known.name, known.name, RuleEntry())
    for injury in warrior.injuries:
        if injury.support or injury.modifiers:
            yield Source(injury.id or injury.name, injury.name, injury, injury.text)
        elif injury.text and not injury.flags and injury.changes == Changes():
            rules = _OF_THE_FIGHT if injury.id else RuleEntry()
            yield Source(f"scar-{injury.id or injury.name}", injury.name, rules, injury.text)


def _carried(state: State, warrior: Warrior) -> Iterator[Source]:
    for gear, item in zip(warrior.gear, items_of(state, warrior), strict=True):
        yield item_source(item, gear.name)
        if gear.note and gear.note != item.text and not gear.upgrades:
            yield Source(f"note-{gear.name}", gear.name, _OF_THE_FIGHT, gear.note)
        for upgrade in gear.upgrades:
            yield item_source(item_of(state, Gear(item=upgrade, name=upgrade)))


def _by_birth(state: State, warrior: Warrior) -> Iterator[Source]:
    """The rules of his type, his list and its variant."""
    kind = type_of(state, warrior)
    declared = kind.reminders if kind and kind.support else ()
    if kind and (kind.support or kind.modifiers):
        yield Source(kind.id, kind.name, kind, " ".join(kind.reminders), warrior.bonus)
    else:
        plain = RuleEntry(support=Support.TEXT)
        yield Source(warrior.type_id, warrior.type_name or warrior.name, plain, bonus=warrior.bonus)
    for reminder in () if declared else warrior.reminders:
        yield Source("", "", RuleEntry(bears_on=kind.bears_on if kind else ()), reminder)
    if not warrior.is_hireling:
        yield from list_sources(state, warrior.warband)


def list_sources(state: State, warband: str) -> Iterator[Source]:
    """A list that declares nothing is named by its reminders, if it has any."""
    if band := list_of(state, warband):
        name = band.name if band.reminders or band.support or band.modifiers else ""
        yield Source(band.id, name, band, " ".join(band.reminders), band.bonus, of_the_list=True)
    if variant := variant_of(state, warband):
        yield Source(
            variant.id, variant.name, variant, variant.text, variant.bonus, of_the_list=True
        )
