"""`tables/combat`: the modifiers that belong to no one entry, and a pack's stand-ins by id."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from msgspec import field

from app.engine.content.library import RuleFile
from app.engine.content.modifiers import Modifier, RollKind, Support
from app.engine.state import Value
from app.engine.warbands.rollers import Source, counting

_Lines = dict[str, tuple[Modifier, ...]]


class CombatRules(Value, frozen=True, kw_only=True, dict=True):
    no_bearing: tuple[str, ...] = ()
    plain_lists: tuple[str, ...] = ()
    hatreds: dict[str, tuple[str, ...]] = field(default_factory=dict)
    list_rules: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    table: _Lines
    weapon: _Lines
    attacker: _Lines = field(default_factory=dict)
    target: _Lines = field(default_factory=dict)

    @cached_property
    def for_everybody(self) -> tuple[Source, ...]:
        return tuple(counting(id_, "", *modifiers) for id_, modifiers in self.table.items())

    @cached_property
    def _mentioned(self) -> frozenset[str]:
        tables = (self.hatreds, self.list_rules, self.left_out, self.attacker, self.target)
        return frozenset(self.no_bearing).union(self.plain_lists, *tables)

    def by_tags(self, ids: tuple[str, ...], name: str) -> Iterator[Source]:
        return (counting(id_, name, *self.weapon[id_]) for id_ in ids if id_ in self.weapon)

    def overlaid(self, source: Source, *, rearmed: bool = False) -> Source:
        """As this table has it in a fight. `rearmed` is for a weapon with a line of its own."""
        id_, own = source.id, source.rules.modifiers
        if source.lender or not (rearmed or id_ in self._mentioned):
            return source
        attack = [m for m in own if RollKind.ATTACK in m.rolls]
        defence = [m for m in own if RollKind.DEFENCE in m.rolls and m not in attack]
        modifiers = [
            *self.attacker.get(id_, () if rearmed else attack),
            *self.target.get(id_, defence),
        ]
        if note := (self.list_rules if source.of_the_list else self.left_out).get(id_):
            modifiers.append(Modifier(rolls=(RollKind.ATTACK, RollKind.DEFENCE), left_out=note))
        rules = source.rules.but(modifiers=tuple(modifiers))
        if rules.support is None:
            rules = rules.but(support=Support.APPLIED, bears_on=())
        return replace(source, rules=rules)


COMBAT = RuleFile("tables/combat", CombatRules)
