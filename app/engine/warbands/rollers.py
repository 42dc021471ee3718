"""Whoever makes a roll, with every rule that he has, and the one look-up of what bears on it.

`warrior_rules.roller_for` gives a roster's warrior, and `battle.rollers.roller_of` a model in a
battle.
"""

from collections.abc import Callable, Collection, Iterable, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from app.engine.content.conditions import TICKS, Tick, asking
from app.engine.content.flags import Bonus
from app.engine.content.modifiers import Helps, Modifier, RollKind, RuleEntry, Support, kinds_of
from app.engine.content.profile import Changes, Profile, total_changes
from app.engine.content.skills import SPECIAL_RULES
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.wording import signed

ORDINARY = Profile(M=4, WS=3, BS=3, S=3, T=3, W=1, I=3, A=1, Ld=7)
"""Stands in for a model that is only a name."""
MOST_LEADERSHIP = 10

_UNCHANGED = Changes()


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
    lender: str = NOBODY
    """The comrade whose rule it is."""
    of_the_list: bool = False
    changed: Changes = field(default_factory=Changes)
    """What it has already written on the model's profile."""


def counting(id_: str, name: str, *modifiers: Modifier) -> Source:
    """A rule that is nothing but these modifiers."""
    return Source(id_, name, RuleEntry(support=Support.APPLIED, modifiers=modifiers))


class TickBox(NamedTuple):
    id: str
    label: str


def _spend_nothing(play: Play, source: Source) -> None:
    """Between battles nothing is used up."""


@dataclass(frozen=True, kw_only=True)
class Roller:
    name: str
    warband: str = NOBODY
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
    boxes: tuple[TickBox, ...] = ()
    """Those that would change the model itself."""
    spend: Callable[[Play, Source], None] = _spend_nothing

    def guesses(self, *characteristics: str) -> list[str]:
        """Where these figures of his are only taken to be so."""
        if not self.has_profile:
            return ["no profile, so taken as an ordinary human"]
        rolled = (name for name in characteristics if isinstance(self.profile.of(name), str))
        return [f"{n} {self.profile.of(n)}, taken as {self.profile.figure(n)}" for n in rolled]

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
    def box(self) -> TickBox | None:
        """What the players must confirm for it to hold."""
        source, modifier = self
        if modifier.asks:
            asked = list(dict.fromkeys(m.asks for m in source.rules.modifiers if m.asks))
            place = asked.index(modifier.asks) + 1
            return TickBox(asking(source.id) + f"-{place}" * (place > 1), modifier.asks)
        if modifier.within and source.lender:
            return TickBox(f"near-{source.id}", f'{source.name} within {modifier.within}"')
        return None


@dataclass(frozen=True)
class RollTally:
    """All that bears on one roll."""

    held: tuple[Held, ...] = ()
    not_counted: tuple[str, ...] = ()
    boxes: tuple[TickBox, ...] = ()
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


def counted_words(names: Collection[str]) -> str:
    return f"Counted: {', '.join(names)}." if names else ""


def not_counted_words(names: Collection[str]) -> str:
    return f"Not counted: {'; '.join(names)}." if names else ""


def tally(
    roller: Roller,
    roll: RollKind,
    facts: Iterable[str] = (),
    foe: Set[str] = frozenset(),
    sources: Iterable[Source] | None = None,
) -> RollTally:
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


def _weighed(candidates: Iterable[Held], facts: Set[str], foe: Set[str]) -> RollTally:
    holding: list[Held] = []
    unticked: list[Held] = []
    boxes: list[tuple[str, TickBox]] = []
    for held in candidates:
        source, modifier = held
        if not _could_hold(held, facts, foe):
            continue
        ticks = [Tick(fact) for fact in (*modifier.when, *modifier.unless) if fact in TICKS]
        boxes += [(source.id, TickBox(tick, tick.label)) for tick in ticks]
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
    return RollTally(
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
        sources=(*roller.sources, *sources_of_flags(state, granted - roller.kinds)),
        hates=(*roller.hates, *(kind for modifier in found.modifiers for kind in modifier.hates)),
        changes=(*written, *(each for each in changes if each[1] != _UNCHANGED)),
        granted=granted,
        boxes=found.boxes,
    )


def boxes_changing(roller: Roller, characteristic: str) -> tuple[TickBox, ...]:
    changing = (
        Held(source, modifier)
        for source in roller.sources
        for modifier in source.rules.modifiers
        if modifier.changes.of(characteristic)
    )
    return _weighed(changing, roller.kinds | roller.ticks, frozenset()).boxes


def sources_of_flags(state: State, flags: Collection[str]) -> list[Source]:
    table = {str(rule.id): rule for rule in SPECIAL_RULES.read(state).rules} if flags else {}
    return [
        Source(str(flag), rule.name, rule)
        if (rule := table.get(flag))
        else Source(flag, flag.replace("-", " ").capitalize(), RuleEntry())
        for flag in sorted(flags)
    ]
