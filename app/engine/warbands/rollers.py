"""Whoever makes a roll, with every rule that he has, and the one look-up of what bears on it.

`roller_for` gives a roster's warrior, and `battle.rollers.roller_of` a model in a battle.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from app.engine.content.conditions import TICKS, Fact, Tick, asking, having, serving
from app.engine.content.flags import Bonus
from app.engine.content.items import Item, ItemKind
from app.engine.content.library import RuleCopy
from app.engine.content.modifiers import Helps, Modifier, RollKind, RuleEntry, Support, kinds_of
from app.engine.content.packs import installed
from app.engine.content.profile import Changes, Profile, total_changes
from app.engine.content.skills import SPECIAL_RULES
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.profiles import (
    flags_of,
    is_wizard,
    item_of,
    items_of,
    list_of,
    profile_of,
    skill_table,
    type_of,
)
from app.engine.warbands.records import Gear, Warband, Warrior
from app.engine.warbands.roster import variant_of

ORDINARY = Profile(M=4, WS=3, BS=3, S=3, T=3, W=1, I=3, A=1, Ld=7)
"""Stands in for a model that is only a name."""
MOST_LEADERSHIP = 10

_MOST_REMEMBERED = 2000
_UNCHANGED = Changes()
_FIGHTING = (RollKind.ATTACK, RollKind.DEFENCE)
_OF_THE_FIGHT = RuleEntry(support=Support.SHOWN, bears_on=_FIGHTING)


@dataclass(frozen=True)
class Source:
    """One rule that a model has: an item, a skill, a spell in force, the weather."""

    id: str
    name: str
    rules: RuleEntry
    detail: str = ""
    """Follows its name where it is not counted."""
    bonus: Bonus = field(default_factory=Bonus)
    in_hand: bool = False
    """In a fight it counts only while it is held."""
    stacks: bool = False
    """A second one counts again."""
    lender: str = ""
    """The comrade whose rule it is."""
    of_the_list: bool = False
    changed: Changes = field(default_factory=Changes)
    """What it has already written on the model's profile."""


def counting(id_: str, name: str, *modifiers: Modifier) -> Source:
    """A rule that is nothing but these modifiers."""
    return Source(id_, name, RuleEntry(support=Support.APPLIED, modifiers=modifiers))


class Box(NamedTuple):
    """A tick box."""

    id: str
    label: str


def _spend_nothing(play: Play, source: Source) -> None:
    """Between battles nothing is used up."""


@dataclass(frozen=True, kw_only=True)
class Roller:
    name: str
    warband: str = ""
    profile: Profile = ORDINARY
    has_profile: bool = True
    kinds: frozenset[str] = frozenset()
    """All that a condition may single out: his rules, race, type, list and traits."""
    sources: tuple[Source, ...] = ()
    hates: tuple[str, ...] = ()
    ticks: frozenset[str] = frozenset()
    changes: tuple[tuple[str, Changes], ...] = ()
    """What `profile` includes of the modifiers in force, by their names."""
    granted: frozenset[str] = frozenset()
    boxes: tuple[Box, ...] = ()
    """Those that would change the model itself."""
    spend: Callable[[Play, Source], None] = _spend_nothing

    @cached_property
    def shared(self) -> list[Source]:
        """His rules that help others too."""
        sources = self.sources
        return [s for s in sources if any(m.helps is not Helps.BEARER for m in s.rules.modifiers)]


class Held(NamedTuple):
    source: Source
    modifier: Modifier

    @property
    def name(self) -> str:
        return self.modifier.says or self.source.name

    @property
    def box(self) -> Box | None:
        """What the players must confirm for it to hold."""
        source, modifier = self
        if modifier.asks:
            asked = list(dict.fromkeys(m.asks for m in source.rules.modifiers if m.asks))
            place = asked.index(modifier.asks) + 1
            return Box(asking(source.id) + f"-{place}" * (place > 1), modifier.asks)
        if modifier.within and source.lender:
            return Box(f"near-{source.id}", f'{source.name} within {modifier.within}"')
        return None


@dataclass(frozen=True)
class Tally:
    """All that bears on one roll."""

    held: tuple[Held, ...] = ()
    not_counted: tuple[str, ...] = ()
    boxes: tuple[Box, ...] = ()
    """Those that could make a difference."""
    unticked: tuple[Held, ...] = ()
    """What would hold too, were its own box ticked."""
    ignored: frozenset[str] = frozenset()

    @property
    def modifiers(self) -> list[Modifier]:
        return [held.modifier for held in self.held]

    @property
    def counted(self) -> tuple[str, ...]:
        """Such as "Sorcery +1"."""
        names = (
            f"{held.name} {signed(held.modifier.bonus)}" if held.modifier.bonus else held.name
            for held in self.held
        )
        return tuple(name for name in dict.fromkeys(names) if name)

    @property
    def bonus(self) -> int:
        return sum(modifier.bonus for modifier in self.modifiers)

    @property
    def extra_dice(self) -> int:
        return sum(modifier.extra_dice for modifier in self.modifiers)

    @property
    def rerolls(self) -> int:
        return sum(modifier.reroll for modifier in self.modifiers)

    @property
    def shifts(self) -> int:
        return sum(modifier.shifts for modifier in self.modifiers)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def tally(
    roller: Roller,
    roll: RollKind,
    facts: Iterable[str] = (),
    foe: Set[str] = frozenset(),
    sources: Iterable[Source] | None = None,
) -> Tally:
    """`facts` are the roll's circumstances, and `foe` the kinds of whoever it is against."""
    sources = roller.sources if sources is None else tuple(sources)
    rolls = kinds_of(roll)
    found = _weighed(
        (Held(s, m) for s in sources for m in s.rules.modifiers if not rolls.isdisjoint(m.rolls)),
        {*roller.kinds, *roller.ticks, *facts},
        foe,
    )
    named = [
        (source.name, source.detail)
        for source in sources
        if source.rules.is_named_at(roll) and not source.lender and source.id not in found.ignored
    ]
    named += [(held.name, held.modifier.left_out) for held in found.held if held.modifier.left_out]
    lines = (
        f"{name} ({detail.rstrip('.')})" if name and detail else name or detail.rstrip(".")
        for name, detail in named
    )
    return replace(
        found,
        held=tuple(h for h in found.held if not h.modifier.left_out or len(h.modifier.figures) > 1),
        not_counted=tuple(line for line in dict.fromkeys(lines) if line),
    )


def _weighed(candidates: Iterable[Held], facts: Set[str], foe: Set[str]) -> Tally:
    holding: list[Held] = []
    unticked: list[Held] = []
    boxes: list[tuple[str, Box]] = []
    for held in candidates:
        source, modifier = held
        if not _could_hold(held, facts, foe):
            continue
        ticks = [Tick(fact) for fact in (*modifier.when, *modifier.unless) if fact in TICKS]
        boxes += [(source.id, Box(tick, tick.label)) for tick in ticks]
        if not (facts >= set(modifier.when) and facts.isdisjoint(modifier.unless)):
            continue
        box = held.box
        boxes += [(source.id, box)] if box else []
        if box and box.id not in facts:
            unticked.append(held)
        elif source.stacks or not any((s.id, m) == (source.id, modifier) for s, m in holding):
            holding.append(held)
    ignored = frozenset(
        id_ for held in holding if not held.modifier.limb for id_ in held.modifier.ignores
    )
    if ignored:
        present = {held.source.id for held in holding}
        holding = [
            held
            for held in holding
            if held.source.id not in ignored
            and (held.modifier.figures != ("ignores",) or present & set(held.modifier.ignores))
        ]
    return Tally(
        held=tuple(holding),
        boxes=tuple(dict.fromkeys(box for id_, box in boxes if id_ not in ignored)),
        unticked=tuple(unticked),
        ignored=ignored,
    )


def _could_hold(held: Held, facts: Set[str], foe: Set[str]) -> bool:
    """Whether it holds with the right boxes ticked."""
    source, modifier = held
    return (
        all(fact in facts or fact in TICKS for fact in modifier.when)
        and all(fact not in facts or fact in TICKS for fact in modifier.unless)
        and not (modifier.using and facts.isdisjoint(modifier.using))
        and not (modifier.against and foe.isdisjoint(modifier.against))
        and foe.isdisjoint(modifier.not_against)
        and (bool(source.lender) or facts >= set(modifier.bearer))
    )


def lent(source: Source, lender: str, kinds: Set[str], *, present: bool = True) -> Source | None:
    """What a comrade's rule does for the rest of the warband."""
    shared = tuple(
        modifier
        for modifier in source.rules.modifiers
        if modifier.helps is Helps.WARBAND or (present and modifier.helps is Helps.FRIENDS)
        if kinds >= set(modifier.bearer)
    )
    rules = RuleEntry(support=Support.APPLIED, modifiers=shared)
    return Source(source.id, source.name, rules, lender=lender) if shared else None


def settled(state: State, roller: Roller) -> Roller:
    """With the changes to his profile, special rules and hatreds that hold now."""
    standing = [Held(s, m) for s in roller.sources for m in s.rules.modifiers if m.is_standing]
    written = tuple((s.name, s.changed) for s in roller.sources if s.changed != _UNCHANGED)
    if not standing:
        return replace(roller, changes=written) if written else roller
    found = _weighed(standing, roller.kinds | roller.ticks, frozenset())
    changes = tuple((h.name, h.modifier.changes) for h in found.held)
    granted = frozenset(str(flag) for modifier in found.modifiers for flag in modifier.grants)
    profile = roller.profile.changed(total_changes(change for _, change in changes))
    return replace(
        roller,
        profile=profile.but(Ld=min(profile.Ld, max(MOST_LEADERSHIP, roller.profile.Ld))),
        kinds=roller.kinds | granted,
        sources=(*roller.sources, *special_rules(state, granted - roller.kinds)),
        hates=(*roller.hates, *(kind for modifier in found.modifiers for kind in modifier.hates)),
        changes=(*written, *(each for each in changes if each[1] != _UNCHANGED)),
        granted=granted,
        boxes=found.boxes,
    )


def boxes_changing(roller: Roller, characteristic: str) -> tuple[Box, ...]:
    changing = (
        Held(source, modifier)
        for source in roller.sources
        for modifier in source.rules.modifiers
        if modifier.changes.of(characteristic)
    )
    return _weighed(changing, roller.kinds | roller.ticks, frozenset()).boxes


def special_rules(state: State, flags: Collection[str]) -> list[Source]:
    table = {str(rule.id): rule for rule in SPECIAL_RULES.read(state).rules} if flags else {}
    return [
        Source(str(flag), rule.name, rule)
        if (rule := table.get(flag))
        else Source(flag, flag.replace("-", " ").capitalize(), RuleEntry())
        for flag in sorted(flags)
    ]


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


_REMEMBERED: dict[object, tuple[object, Roller]] = {}


def own_roller(state: State, warrior: Warrior) -> Roller:
    """With his own rules alone, and none of them settled."""
    return next(own_rollers(state, warrior.warband, [warrior]))


def own_rollers(state: State, warband: str, warriors: Iterable[Warrior]) -> Iterator[Roller]:
    """Every card draw asks for these, so they are kept for as long as the rules are the same."""
    band, shelf = state.get(Warband, warband), installed()
    rules = band.list_id, band.variant, state.all(RuleCopy), id(shelf)
    for warrior in warriors:
        if (known := _REMEMBERED.get((warrior, rules))) is None:
            if len(_REMEMBERED) >= _MOST_REMEMBERED:
                _REMEMBERED.clear()
            # Holding the shelf keeps its id from being used again.
            known = _REMEMBERED[warrior, rules] = shelf, _own_roller(state, warrior)
        yield known[1]


def _own_roller(state: State, warrior: Warrior) -> Roller:
    sources = (
        *special_rules(state, flags_of(state, warrior)),
        *_learnt(state, warrior),
        *_carried(state, warrior),
        *_by_birth(state, warrior),
    )
    band, kind = list_of(state, warrior.warband), type_of(state, warrior)
    people = (band.id, *band.traits) if band else ()
    kinds = {source.id for source in sources if not (source.in_hand or source.of_the_list)}
    kinds |= {warrior.race, warrior.type_id, warrior.rank.value, warrior.id, warrior.warband}
    kinds |= {*map(serving, people), *(() if warrior.is_hireling else people)}
    items = items_of(state, warrior)
    for item in items:
        kinds.update(map(having, (item.id, item.kind, *item.tags)))
    facts = {
        Fact.LEADER: warrior.leader,
        Fact.WIZARD: is_wizard(state, warrior),
        Fact.BORN_CASTER: bool(kind and kind.lore),
        Fact.MOUNT: any(item.kind is ItemKind.MOUNT for item in items),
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
