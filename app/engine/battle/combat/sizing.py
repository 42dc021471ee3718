"""From the modifiers that hold to the rolls that a blow needs, and the target's guard."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.battle.combat.blows import Blow, BlowOutcome, Guard, injury_chart
from app.engine.battle.combat.charts import (
    CRITICALS,
    Critical,
    melee_need,
    save_need,
    shooting_need,
    wound_need,
)
from app.engine.battle.combat.combatants import Combatant
from app.engine.battle.combat.grips import Grip, Weapon
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.records import Condition
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE, Family, Modifier
from app.engine.content.profile import Profile
from app.engine.state import State

_NOTHING = Modifier()


@dataclass(frozen=True, kw_only=True)
class Sizing:
    state: State
    striker: Profile
    target: Combatant
    melee: bool
    protection: int
    own: Modifier = _NOTHING
    """The players'."""

    def blow(self, weapon: Weapon, modifiers: Sequence[Modifier], attacks: int) -> Blow:
        held = [*modifiers, self.own]
        items = (weapon.item, *weapon.upgrades)
        fixed = max(m.fixed_strength for m in held)
        strength = fixed or weapon.item.strength or self.striker.figure("S")
        strength += sum(item.strength_bonus for item in items) + sum(m.strength for m in held)
        strength -= weapon.item.strength_bonus if any(m.tires for m in held) else 0
        strength = max(1, strength)
        easing = sum(item.save_modifier for item in items) + sum(m.save for m in held)
        protection = max(self.protection, *(IMPOSSIBLE - m.armour for m in held))
        save = min(save_need(protection, strength, easing), *(m.save_at_worst for m in held))
        harmless = any(m.harmless for m in held)
        wounds = [m.wounds_each for m in held]
        hits = [m.hits_each for m in held]
        return Blow(
            name=weapon.name,
            attacks=attacks,
            strength=strength,
            fires_on=max(m.fires_on for m in held),
            to_hit=self._to_hit(held),
            rerolls_misses=any(m.rerolls_misses for m in held),
            rerolls_failed=frozenset(roll for m in held for roll in m.rerolls_failed),
            rerolls_passed=frozenset(roll for m in held for roll in m.rerolls_passed),
            rerolls_ones=any(m.rerolls_ones == "attack" for m in held),
            fumbles=any(m.backlash and m.backlash.on == "one" for m in held),
            one_reroll=any(m.reroll for m in held),
            barrage=any(m.barrage for m in held),
            parryable=strength < 2 * self.target.profile.figure("S")
            and not any(m.unparryable or m.hits_each == "D3" for m in held),
            hits_each=max(each for each in hits if isinstance(each, int)),
            d3_hits="D3" in hits,
            averts_misfire=min(m.averts_misfire for m in held),
            venom=any(m.venom for m in held) and not harmless,
            infects_on=min(m.infects_on for m in held),
            to_wound=IMPOSSIBLE if harmless else self._to_wound(held, strength),
            wounds_twice=any(m.wounds_twice for m in held),
            slays_on=min(m.slays_on for m in held),
            floors_on=min(m.floors_on for m in held),
            wounds_each=max(each for each in wounds if isinstance(each, int)),
            d3_wounds="D3" in wounds,
            critical_from=min(m.critical_from for m in held),
            critical_always=any(m.critical_always for m in held),
            criticals=self._criticals(held),
            critical_bonus=sum(m.critical_table for m in held),
            one_critical=self.melee,
            save=IMPOSSIBLE if any(m.no_save for m in held) else save,
            injuries=_injuries(held),
            injury_bonus=sum(m.injury for m in held),
        )

    def _to_hit(self, held: list[Modifier]) -> int:
        modifier = sum(m.hit for m in held)
        if self.melee and self.target.fighter.condition is not Condition.STANDING:
            return AUTOMATIC
        if fixed := [m.hits_on for m in held if m.hits_on]:
            return max(fixed)
        if not self.melee or any(m.shot for m in held):
            return shooting_need(self.striker.BS, modifier)
        skill = max(m.fixed_ws for m in held) or self.striker.figure("WS") + sum(m.ws for m in held)
        foe_skill = self.target.profile.figure("WS") + sum(m.foe_ws for m in held)
        return melee_need(skill, foe_skill, modifier)

    def _to_wound(self, held: list[Modifier], strength: int) -> int:
        strength = max(1, strength + sum(m.wounding_strength for m in held))
        toughness = self.target.profile.figure("T") + sum(m.toughness for m in held)
        need = wound_need(strength, toughness)
        if need < IMPOSSIBLE:
            need = min(6, max(2, need - sum(m.wound for m in held)))
        return min(need, *(m.wounds_on for m in held))

    def _criticals(self, held: list[Modifier]) -> tuple[Critical, ...]:
        if any(m.no_criticals for m in held):
            return ()
        tables = CRITICALS.read(self.state)
        if not self.state.one(CombatSettings).optional_criticals:
            return tables.standard
        family = next((m.family for m in held if m.family), Family.BLADED)
        return tables.optional.get(family if self.melee else Family.MISSILE, tables.standard)


def _injuries(held: list[Modifier]) -> tuple[BlowOutcome, ...]:
    stuns_from = min(m.stuns_from for m in held)
    if stuns_from > 1:  # A blow that turns every knock-down into a stun spares nobody.
        stuns_from = max([stuns_from, *(m.stands_to + 1 for m in held)])
    # One who is hard to kill stays so, whatever strikes him.
    limits = [m.out_from for m in held]
    chart = injury_chart(
        stuns_from, max(limits) if max(limits) > _NOTHING.out_from else min(limits)
    )
    shrugged = [BlowOutcome.KNOCKED_DOWN] * any(m.jumps_up for m in held)
    shrugged += [BlowOutcome.STUNNED] * any(m.never_stunned for m in held)
    return tuple(BlowOutcome.WOUNDED if row in shrugged else row for row in chart)


def guard_of(target: Combatant, modifiers: Sequence[Modifier], grip: Grip | None) -> Guard:
    """`grip` is what the target holds, in close combat."""
    held = [*modifiers, _NOTHING]
    condition = target.fighter.condition if grip else Condition.STANDING
    parries = 0
    if grip and condition is Condition.STANDING:
        tags = {"parry", *["shield"] * any(m.shield_parries for m in held)}
        parries = sum(not tags.isdisjoint(weapon.ids) for weapon in grip.held)
        parries += sum(m.parries for m in held)
    # Two swords give no re-roll: it takes a buckler, or a weapon made for it.
    paired = parries > 1 and any(m.pairs_parries for m in held)
    return Guard(
        wounds=target.fighter.wounds_left,
        parries=parries if any(m.parries_each for m in held) else min(1, parries),
        rerolls_parries=paired or any(m.rerolls_parries for m in held),
        parries_ties=any(m.parries_ties for m in held),
        parries_under=target.profile.figure("WS")
        * (parries > 1 and any(m.parries_by_skill for m in held)),
        charm=min(m.charm for m in held),
        dodge=min(m.dodge for m in held),
        sickens_from=min(6, target.profile.figure("T") + 1),
        wards=tuple(m.ward for m in held if m.ward < IMPOSSIBLE),
        shrugs_criticals=min(m.shrugs_criticals for m in held),
        shrugs_injury=min(m.shrugs_injury for m in held),
        one_reroll=any(m.reroll for m in held),
        rerolls_ones=any(m.rerolls_ones == "defence" for m in held),
        cursed=any("defence" in m.rerolls_passed for m in held),
        rerolls_charm=any("charm" in m.rerolls_failed for m in held),
        rerolls_out=any(m.rerolls_out for m in held),
        helmet=min(m.helmet for m in held),
        stun_save=min(m.stun_save for m in held),
        floored=condition is Condition.KNOCKED_DOWN,
        helpless=condition is Condition.STUNNED,
    )
