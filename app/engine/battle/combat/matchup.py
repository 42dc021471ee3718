"""From two models and the players' ticks to the rolls that an attack needs."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace

from app.engine.battle.combat.blows import Attack, Blow, Guard, Outcome, injury_chart
from app.engine.battle.combat.charts import (
    AUTOMATIC,
    CRITICALS,
    IMPOSSIBLE,
    Critical,
    Family,
    melee_need,
    save_need,
    shooting_need,
    wound_need,
)
from app.engine.battle.combat.combatants import NATURAL, Combatant, Grip, Weapon
from app.engine.battle.combat.edges import COMBAT, Edge, Tick, edges_of
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.effect import hindrances_to
from app.engine.battle.records import Condition
from app.engine.battle.spent import LUCKY_CHARM, still_has
from app.engine.state import State, Value

MOST_ATTACKS = 20

_MELEE_ONLY = frozenset({Tick.CHARGING, Tick.CHARGED, Tick.FIRST_ROUND})


class Engagement(Value, frozen=True, kw_only=True):
    """One model's attack on another, as the players describe it."""

    attacker: str
    target: str
    grip: str = ""
    """By name; empty for the likeliest."""
    target_grip: str = ""
    ticks: frozenset[Tick] = frozenset()
    to_hit: int = 0
    strength: int = 0
    attacks: int = 0
    """These three are the players' own modifiers, for what the helper does not count."""


@dataclass(frozen=True, kw_only=True)
class Matchup:
    attacker: Combatant
    target: Combatant
    grip: Grip
    target_grip: Grip
    attack: Attack
    ticks: tuple[Tick, ...]
    """The boxes that could make a difference."""
    counted: tuple[str, ...]
    not_counted: tuple[str, ...]
    """A sentence for each model that has something."""


def with_implied(ticks: Set[Tick]) -> frozenset[Tick]:
    """A diving charge is a charge, and a charge opens the first round."""
    ticks = {*ticks, Tick.CHARGING} if Tick.DIVING in ticks else ticks
    opening = not ticks.isdisjoint({Tick.CHARGING, Tick.CHARGED})
    return frozenset({*ticks, Tick.FIRST_ROUND} if opening else ticks)


class _Weighing:
    """Finds the edges that hold, and remembers which of them told."""

    def __init__(
        self, state: State, attacker: Combatant, target: Combatant, circumstances: Set[str]
    ) -> None:
        self.book = COMBAT.read(state)
        self.attacker, self.target, self.circumstances = attacker, target, circumstances
        self.counted: dict[str, None] = {}
        self.ticks: set[Tick] = set()
        self.weather = [
            ("", edge.but(says=edge.says or hindrance.name))
            for hindrance in hindrances_to(state, attacker.fighter)
            for edge in hindrance.edges
        ]

    def _holding(
        self, found: Iterable[tuple[str, Edge]], owner: Combatant, facts: Set[str], foe: Combatant
    ) -> list[Edge]:
        facts = {*facts, *self.circumstances, *owner.kinds}
        edges = []
        for id_, edge in found:
            if edge.could_hold(facts, foe.kinds):
                self.ticks.update(edge.ticks)
                if edge.holds(facts, foe.kinds):
                    edges.append(edge)
                    if name := edge.says or owner.rules.get(id_):
                        self.counted[name] = None
        return edges

    def defending(self, facts: Set[str], held: Iterable[Weapon] = ()) -> list[Edge]:
        ids = [*self.target.rules, *(weapon.item.id for weapon in held)]
        return self._holding(edges_of(self.book.target, ids), self.target, facts, self.attacker)

    def striking(self, weapon: Weapon, facts: Set[str]) -> list[Edge]:
        found = [
            *edges_of(self.book.table, self.book.table),
            *edges_of(self.book.weapon, weapon.ids),
            *edges_of(self.book.attacker, self.attacker.rules),
            *self.weather,
        ]
        # One tag shares its name with the box that it asks about.
        ids = set(weapon.ids) - {Tick.FIRST_ROUND}
        return self._holding(found, self.attacker, {*facts, *ids}, self.target)


def weigh_up(
    state: State, attacker: Combatant, target: Combatant, engagement: Engagement
) -> Matchup:
    grip, target_grip = attacker.grip(engagement.grip), target.grip(engagement.target_grip)
    melee = not grip.shooting
    pointless = frozenset() if melee else _MELEE_ONLY
    ticks = with_implied(engagement.ticks) - pointless
    weighing = _Weighing(state, attacker, target, {"melee" if melee else "shooting", *ticks})
    shielded = not melee or any("shield" in weapon.ids for weapon in target_grip.held)
    sizing = _Sizing(
        state=state,
        attacker=attacker,
        target=target,
        melee=melee,
        protection=target.protection if shielded else target.unshielded,
        own=Edge(hit=engagement.to_hit, strength=engagement.strength),
    )

    def edges_for(weapon: Weapon, *facts: str) -> list[Edge]:
        return weighing.striking(weapon, {*facts}) + weighing.defending({*facts}, target_grip.held)

    brace = any(g.main.name == grip.main.name and g.off == g.main for g in attacker.grips)
    edges = edges_for(grip.main, "main", *(["brace"] if brace else []))
    base = attacker.profile.figure("A") if melee else 1
    blows = [sizing.blow(grip.main, edges, _attacks(base, edges, engagement.attacks))]
    if grip.off and grip.off.item.is_weapon:
        second = edges_for(grip.off, *["twin"] * (grip.off.item == grip.main.item))
        blows.append(sizing.blow(grip.off, second, _attacks(1, second)))
    for edge in edges:
        if edge.limb:
            item = NATURAL.item.but(strength=edge.limb_strength, strength_bonus=edge.limb_bonus)
            limb = Weapon(edge.limb, item)
            blows.append(sizing.blow(limb, edges_for(limb), 1))
    blows = _merged(_fewer(blows, -sum(min(0, e.attacks) for e in edges)))
    optional = "blackpowder" in grip.main.ids and state.one(CombatSettings).misfires
    if blows and not melee and (optional or any(e.misfires for e in edges)):
        overcharged = sizing.blow(grip.main, [*edges, Edge(strength=1)], 0)
        blows = [replace(blows[0], misfires=CRITICALS.read(state).misfires), overcharged]
    guard = _guard(state, target, edges, target_grip if melee else None)
    offered = weighing.ticks | ({Tick.CHARGING, Tick.CHARGED, Tick.STOOD_UP} if melee else set())
    if guard.parries:
        offered.add(Tick.PARRIED)
        guard = replace(guard, parries=0) if Tick.PARRIED in ticks else guard
    uncounted = (attacker, (*attacker.unknown, *_left_out(state, grip))), (target, target.unknown)
    return Matchup(
        attacker=attacker,
        target=target,
        grip=grip,
        target_grip=target_grip,
        attack=Attack(tuple(blows), guard),
        ticks=tuple(tick for tick in Tick if tick in offered - pointless),
        counted=tuple(weighing.counted),
        not_counted=tuple(
            f"{model.name}: {'; '.join(rule.rstrip('.') for rule in rules)}."
            for model, rules in uncounted
            if rules
        ),
    )


def _attacks(base: int, edges: list[Edge], modifier: int = 0) -> int:
    """With one weapon, before the foe takes any away."""
    count = base * (2 if any(e.doubles_attacks for e in edges) else 1)
    count += sum(max(0, e.attacks) for e in edges)
    count = min([count, *(e.most_attacks for e in edges)])
    return min(MOST_ATTACKS, max(0, count + modifier))


def _fewer(blows: list[Blow], lost: int) -> list[Blow]:
    """The main weapon's attacks are lost first. One attack is always left."""
    lost, kept = max(0, min(lost, sum(blow.attacks for blow in blows) - 1)), []
    for blow in blows:
        kept.append(replace(blow, attacks=max(0, blow.attacks - lost)))
        lost = max(0, lost - blow.attacks)
    return kept


def pace(
    state: State, model: Combatant, grip: Grip, foe: Combatant, ticks: Set[Tick]
) -> tuple[int, int]:
    """Higher strikes sooner: those who strike first, the rest, then last; then by Initiative."""
    ticks = with_implied(ticks)
    edges = _Weighing(state, model, foe, {"melee", *ticks}).striking(grip.main, {"main"})
    first = Tick.CHARGING in ticks or any(e.first for e in edges)
    rank = 2 if any(e.first_of_all for e in edges) else int(first)
    last = Tick.STOOD_UP in ticks or any(e.last for e in edges)
    return -1 if last else rank, model.profile.I + sum(e.initiative for e in edges)


def plain_hits(state: State, target: Combatant, hits: int, strength: int, *, saves: bool) -> Attack:
    """Hits that no model deals: they land by themselves, and are never critical."""
    charmed = {Tick.CHARM} if still_has(state, target.fighter, LUCKY_CHARM) else set()
    edges = _Weighing(state, target, target, charmed).defending(set())
    blow = Blow(
        name=f"Strength {strength}",
        attacks=hits,
        strength=strength,
        to_hit=AUTOMATIC,
        to_wound=wound_need(strength, target.profile.figure("T")),
        save=save_need(target.protection, strength) if saves else IMPOSSIBLE,
        injuries=_injuries(edges),
    )
    return Attack((blow,), replace(_guard(state, target, edges, None), dodge=IMPOSSIBLE))


@dataclass(frozen=True, kw_only=True)
class _Sizing:
    state: State
    attacker: Combatant
    target: Combatant
    melee: bool
    protection: int
    own: Edge

    def blow(self, weapon: Weapon, edges: list[Edge], attacks: int) -> Blow:
        edges = [*edges, self.own]
        items = (weapon.item, *weapon.upgrades)
        strength = weapon.item.strength or self.attacker.profile.figure("S")
        strength += sum(item.strength_bonus for item in items) + sum(e.strength for e in edges)
        strength -= weapon.item.strength_bonus if any(e.tires for e in edges) else 0
        strength = max(1, strength)
        easing = sum(item.save_modifier for item in items) + sum(e.save for e in edges)
        no_save = any(e.no_save for e in edges)
        return Blow(
            name=weapon.name,
            attacks=attacks,
            strength=strength,
            fires_on=max(e.fires_on for e in edges),
            to_hit=self._to_hit(edges),
            rerolls_misses=any(e.rerolls_misses for e in edges),
            parryable=strength < 2 * self.target.profile.figure("S")
            and not any(e.unparryable for e in edges),
            hits_each=max(e.hits_each for e in edges),
            venom=any(e.venom for e in edges),
            to_wound=self._to_wound(edges, strength),
            critical_from=min(e.critical_from for e in edges),
            criticals=self._criticals(edges),
            critical_bonus=sum(e.critical_table for e in edges),
            one_critical=self.melee,
            save=IMPOSSIBLE if no_save else save_need(self.protection, strength, easing),
            injuries=_injuries(edges),
            injury_bonus=sum(e.injury for e in edges),
        )

    def _to_hit(self, edges: list[Edge]) -> int:
        modifier = sum(e.hit for e in edges)
        if self.melee and self.target.fighter.condition is not Condition.STANDING:
            return AUTOMATIC
        if fixed := [e.hits_on for e in edges if e.hits_on]:
            return max(fixed)
        if not self.melee or any(e.shot for e in edges):
            return shooting_need(self.attacker.profile.BS, modifier)
        skill = self.attacker.profile.figure("WS") + sum(e.ws for e in edges)
        foe_skill = self.target.profile.figure("WS") + sum(e.foe_ws for e in edges)
        return melee_need(skill, foe_skill, modifier)

    def _to_wound(self, edges: list[Edge], strength: int) -> int:
        strength = max(1, strength + sum(e.wounding_strength for e in edges))
        need = wound_need(
            strength, self.target.profile.figure("T") + sum(e.toughness for e in edges)
        )
        if need < IMPOSSIBLE:
            need = min(6, max(2, need - sum(e.wound for e in edges)))
        return min(need, *(e.wounds_on for e in edges))

    def _criticals(self, edges: list[Edge]) -> tuple[Critical, ...]:
        tables = CRITICALS.read(self.state)
        if any(e.no_criticals for e in edges):
            return ()
        if not self.state.one(CombatSettings).optional_criticals:
            return tables.standard
        family = next((e.family for e in edges if e.family), Family.BLADED)
        return tables.optional.get(family if self.melee else Family.MISSILE, tables.standard)


def _injuries(edges: list[Edge]) -> tuple[Outcome, ...]:
    stuns_from = min((e.stuns_from for e in edges), default=3)
    if stuns_from > 1:  # A blow that turns every knock-down into a stun spares nobody.
        stuns_from = max([stuns_from, *(e.stands_to + 1 for e in edges)])
    chart = injury_chart(stuns_from, max((e.out_from for e in edges), default=5))
    if any(e.jumps_up for e in edges):
        return tuple(Outcome.WOUNDED if row is Outcome.KNOCKED_DOWN else row for row in chart)
    return chart


def _guard(state: State, target: Combatant, edges: list[Edge], grip: Grip | None) -> Guard:
    """`grip` is what the target holds, in close combat."""
    edges = [*edges, Edge()]
    condition = target.fighter.condition if grip else Condition.STANDING
    held = grip.held if grip and condition is Condition.STANDING else ()
    shield_parries = any(e.shield_parries for e in edges)
    parrying = [w for w in held if "parry" in w.ids or (shield_parries and "shield" in w.ids)]
    ids = [id_ for weapon in parrying for id_ in weapon.ids]
    # Two swords give no re-roll: it takes a buckler, or a weapon made for it.
    paired = len(parrying) > 1 and not {"buckler", "spiked-gauntlet", "dwarf-axe"}.isdisjoint(ids)
    own_reroll = any(e.rerolls_parries for _, e in edges_of(COMBAT.read(state).weapon, ids))
    return Guard(
        wounds=target.fighter.wounds_left,
        parries=len(parrying) if any(e.parries_each for e in edges) else min(1, len(parrying)),
        rerolls_parries=paired or own_reroll,
        parries_ties=any(e.parries_ties for e in edges),
        charm=min(e.charm for e in edges),
        dodge=min(e.dodge for e in edges),
        wards=tuple(e.ward for e in edges if e.ward < IMPOSSIBLE),
        shrugs_criticals=min(e.shrugs_criticals for e in edges),
        helmet=min(e.helmet for e in edges),
        stun_save=min(e.stun_save for e in edges),
        floored=condition is Condition.KNOCKED_DOWN,
        helpless=condition is Condition.STUNNED,
    )


def _merged(blows: list[Blow]) -> list[Blow]:
    """Two of the same weapon are thrown as one handful."""
    merged: list[Blow] = []
    for blow in blows:
        if merged and vars(merged[-1]) == vars(blow) | {"attacks": merged[-1].attacks}:
            merged[-1] = replace(blow, attacks=merged[-1].attacks + blow.attacks)
        elif blow.attacks > 0:
            merged.append(blow)
    return merged


def _left_out(state: State, grip: Grip) -> list[str]:
    notes = COMBAT.read(state).left_out
    return [
        f"{weapon.name} ({note})"
        for weapon in grip.held
        if (note := notes.get(weapon.item.id) if weapon.item.id else weapon.item.text)
    ]
