"""From two models and the players' ticks to an attack: which blows, and what bears on each."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace

from app.engine.battle.combat.blows import Attack, Blow
from app.engine.battle.combat.charts import CRITICALS
from app.engine.battle.combat.combatants import Combatant, combatant
from app.engine.battle.combat.common_rules import COMBAT
from app.engine.battle.combat.grips import NATURAL, Grip, Weapon, limb_of
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.combat.sizing import Sizing, guard_of
from app.engine.battle.records import Fighter
from app.engine.content.conditions import TICKS, Fact, Tick
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE, Modifier, RollKind
from app.engine.state import State, Value
from app.engine.warbands.rollers import Held, RollTally, Source, TickBox, tally

MOST_ATTACKS = 20

_MELEE_ONLY = frozenset({Tick.CHARGING, Tick.CHARGED, Tick.FIRST_ROUND})
_NOTHING = Modifier()
_TARGETS = "target-"
_ATTACKING = (RollKind.ATTACK,)
_IN_A_FIGHT = ("WS", "BS", "S", "T", "I", "A")
_OF_HOLDING = frozenset({"family", "off_hand", "arms", "any_off_hand", "pairs_parries"})


class Engagement(Value, frozen=True, kw_only=True):
    """One model's attack on another, as the players describe it."""

    attacker: str
    target: str
    grip: str = ""
    """By name; empty for the likeliest."""
    target_grip: str = ""
    ticks: frozenset[str] = frozenset()
    """The ids of the boxes that are ticked."""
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
    boxes: tuple[TickBox, ...]
    """Those that could make a difference."""
    counted: tuple[str, ...]
    not_counted: tuple[str, ...]
    """A sentence for each model that has something."""
    striking: tuple[Held, ...]
    defending: tuple[Held, ...]
    """The attacker's modifiers that hold, and the target's."""

    @property
    def reloads(self) -> int:
        """For how many turns the weapon cannot shoot again."""
        return max(0, sum(held.modifier.reloads for held in self.striking)) * self.grip.shooting


def with_implied(ticks: Set[str]) -> frozenset[str]:
    """A diving charge is a charge, and a charge opens the first round."""
    ticks = {*ticks, Tick.CHARGING} if Tick.DIVING in ticks else ticks
    opening = not ticks.isdisjoint({Tick.CHARGING, Tick.CHARGED})
    return frozenset({*ticks, Tick.FIRST_ROUND} if opening else ticks)


def _is_personal(tick: str) -> bool:
    """Each model has its own of these. The rest describe the fight."""
    return tick == Tick.DOSED or (tick not in TICKS and not tick.startswith(_TARGETS))


def attackers_own(ticks: Iterable[str]) -> set[str]:
    return {tick for tick in ticks if _is_personal(tick)}


def targets_own(ticks: Iterable[str]) -> set[str]:
    """As the target would have them, were it attacking."""
    return {tick.removeprefix(_TARGETS) for tick in ticks if tick.startswith(_TARGETS)}


def as_targets(tick: str) -> str:
    return f"{_TARGETS}{tick}" if _is_personal(tick) else tick


class _Weighing:
    """Finds the modifiers that hold, and remembers all that it met."""

    def __init__(
        self, attacker: Combatant, target: Combatant, manner: Fact, ticks: Set[str]
    ) -> None:
        self.book = COMBAT.read(attacker.state)
        self.attacker, self.target = attacker, target
        self.circumstances = {manner, *ticks} - attackers_own(ticks)
        self.attacks: list[RollTally] = []
        self.defences: list[RollTally] = []

    def _kinds(self, model: Combatant, other: Combatant) -> frozenset[str]:
        stronger = model.profile.figure("S") > other.profile.figure("S")
        return model.roller.kinds | {Fact.STRONGER} if stronger else model.roller.kinds

    def _facts(self, weapon: Weapon, facts: Iterable[str]) -> set[str]:
        # One tag shares its name with the box that it asks about.
        return {*self.circumstances, *facts, *(set(weapon.ids) - {Tick.FIRST_ROUND})}

    def striking(
        self, weapon: Weapon, *facts: str, own: Iterable[Source] | None = None
    ) -> RollTally:
        roller = self.attacker.roller
        own = (source for source in roller.sources if not source.in_hand) if own is None else own
        sources = [*self.book.for_everybody, *weapon.sources(self.book), *own]
        foe = self._kinds(self.target, self.attacker)
        found = tally(roller, RollKind.ATTACK, self._facts(weapon, facts), foe, sources)
        self.attacks.append(found)
        return found

    def defending(self, weapon: Weapon, held: Iterable[Weapon], *facts: str) -> RollTally:
        roller = self.target.roller
        sources = [*self.book.for_everybody, *(s for s in roller.sources if not s.in_hand)]
        sources += (source for each in held for source in each.sources(self.book))
        overcome = {id_ for m in self.attacks[-1].modifiers for id_ in m.overcomes}
        sources = [source for source in sources if source.id not in overcome]
        foe = self._kinds(self.attacker, self.target)
        found = tally(roller, RollKind.DEFENCE, self._facts(weapon, facts), foe, sources)
        self.defences.append(found)
        return found


def _figures(attack: RollTally, defence: RollTally) -> list[Modifier]:
    """Of both models, on one blow. The target's re-roll is for its guard alone."""
    theirs = (m.but(reroll=False) if m.reroll else m for m in defence.modifiers)
    return [m for m in (*attack.modifiers, *theirs) if not m.limb]


def _limbs(found: RollTally) -> list[Held]:
    return [held for held in found.held if held.modifier.limb and not held.modifier.arms]


def weigh_up(state: State, one: Fighter, other: Fighter, engagement: Engagement) -> Matchup:
    attacker = combatant(state, one, attackers_own(engagement.ticks))
    target = combatant(state, other, targets_own(engagement.ticks))
    grip, target_grip = attacker.grip(engagement.grip), target.grip(engagement.target_grip)
    melee = not grip.shooting
    pointless = frozenset({Tick.RELOADING}) if melee else _MELEE_ONLY
    ticks = with_implied(engagement.ticks) - pointless
    weighing = _Weighing(attacker, target, Fact.MELEE if melee else Fact.SHOOTING, ticks)
    shielded = not melee or any("shield" in weapon.ids for weapon in target_grip.held)
    sizing = Sizing(
        state=state,
        striker=attacker.profile,
        target=target,
        melee=melee,
        protection=target.protection(shielded=shielded),
        own=Modifier(rolls=_ATTACKING, hit=engagement.to_hit, strength=engagement.strength),
    )
    brace = not melee and attacker.weapons.count(grip.main) > 1
    facts = [Fact.MAIN, *[Fact.BRACE] * brace]
    main = weighing.striking(grip.main, *facts)
    defence = weighing.defending(grip.main, target_grip.held, *facts)
    held = _figures(main, defence)
    if melee:
        blows = _close_combat(weighing, sizing, grip, target_grip, engagement.attacks)
    else:
        held += [Modifier(rolls=_ATTACKING, hits_on=IMPOSSIBLE)] * (Tick.RELOADING in ticks)
        blows = _shots(sizing, grip.main, held, engagement.attacks)
    guard = guard_of(target, defence.modifiers, target_grip if melee else None)
    offered = {Tick.CHARGING, Tick.CHARGED, Tick.STOOD_UP} if melee else set()
    if guard.parries:
        offered.add(Tick.PARRIED)
        guard = replace(guard, parries=0) if Tick.PARRIED in ticks else guard
    if sum(modifier.reloads for modifier in held) > 0 or Tick.RELOADING in ticks:
        offered.add(Tick.RELOADING)
    striking, defending = (
        tuple(h for found in tallies for h in found.held if melee or not h.modifier.limb)
        for tallies in (weighing.attacks, weighing.defences)
    )
    changed = (
        name
        for model in (attacker, target)
        for name, changes in model.roller.changes
        if any(map(changes.of, _IN_A_FIGHT))
    )
    told = (
        h.name for h in (*striking, *defending) if not _OF_HOLDING.issuperset(h.modifier.figures)
    )
    return Matchup(
        attacker=attacker,
        target=target,
        grip=grip,
        target_grip=target_grip,
        attack=Attack(tuple(blows), guard),
        boxes=_boxes(weighing, offered, pointless),
        counted=tuple(name for name in dict.fromkeys((*changed, *told)) if name),
        not_counted=(
            *_not_counted(attacker, weighing.attacks),
            *_not_counted(target, weighing.defences),
        ),
        striking=striking,
        defending=defending,
    )


def _shots(sizing: Sizing, weapon: Weapon, held: list[Modifier], more: int) -> list[Blow]:
    blows = _merged([sizing.blow(weapon, held, _attacks(1, held, more))])
    optional = "blackpowder" in weapon.ids and sizing.state.one(CombatSettings).misfires
    if blows and (optional or any(modifier.misfires for modifier in held)):
        overcharged = sizing.blow(weapon, [*held, Modifier(rolls=_ATTACKING, strength=1)], 0)
        return [replace(blows[0], misfires=CRITICALS.read(sizing.state).misfires), overcharged]
    return blows


def _close_combat(
    weighing: _Weighing, sizing: Sizing, grip: Grip, target_grip: Grip, more: int
) -> list[Blow]:
    attacker, (main,), (defence,) = weighing.attacker, weighing.attacks, weighing.defences

    def blow(weapon: Weapon, *facts: str, base: int = 1) -> Blow:
        found = weighing.striking(weapon, *facts)
        held = _figures(found, weighing.defending(weapon, target_grip.held, *facts))
        return sizing.blow(weapon, held, _attacks(base, held))

    base, limbs = attacker.profile.figure("A"), _limbs(main)
    if only := next((limb for limb in limbs if limb.modifier.instead), None):
        blows = [blow(limb_of(only), base=base if only.modifier.all_attacks else 1)]
    else:
        held = _figures(main, defence)
        blows = [sizing.blow(grip.main, held, _attacks(base, held, more))]
        for second in (weapon for weapon in grip.held[1:] if weapon.strikes):
            blows.append(blow(second, *[Fact.TWIN] * (second.item == grip.main.item)))
        blows += [blow(limb_of(limb)) for limb in limbs]
    blows = _fewer(blows, -sum(min(0, m.attacks) for m in _figures(main, defence)))
    openers = [blow(weapon) for weapon in _openers(weighing)]
    blows = _merged([*openers, *blows, *_steed(weighing, sizing, target_grip)])
    if blows and any(modifier.hugs for modifier in main.modifiers):
        lead = attacker.profile.figure("S") - weighing.target.profile.figure("S")
        blows.append(replace(blows[0], name="Hug", attacks=0, contest=lead, save=IMPOSSIBLE))
    return blows


def _openers(weighing: _Weighing) -> Iterator[Weapon]:
    for weapon in weighing.attacker.weapons:
        if weapon.has(weighing.book, "opens"):
            found = weighing.striking(weapon)
            if any(modifier.opens for modifier in found.modifiers):
                yield weapon
            else:
                weighing.attacks[-1] = RollTally(boxes=found.boxes)


def _steed(weighing: _Weighing, sizing: Sizing, target_grip: Grip) -> Iterator[Blow]:
    """A mount fights on its own profile, and none of its rider's rules help it."""
    mount = weighing.attacker.mount
    if mount and mount.profile and mount.profile.figure("A"):
        steed = replace(NATURAL, name=mount.name)
        own = [source for source in weighing.attacker.roller.sources if source.id == mount.id]
        limbs = map(limb_of, _limbs(weighing.striking(steed, Fact.STEED, own=own)))
        for weapon, base in (*((limb, 1) for limb in limbs), (steed, mount.profile.figure("A"))):
            facts = [Fact.STEED] * (weapon is steed)
            found = weighing.striking(weapon, *facts, own=own)
            held = _figures(found, weighing.defending(weapon, target_grip.held, *facts))
            yield replace(sizing, striker=mount.profile).blow(weapon, held, _attacks(base, held))


def _attacks(base: int, held: list[Modifier], more: int = 0) -> int:
    """With one weapon, before any are taken away."""
    count = base * (2 if any(m.doubles_attacks for m in held) else 1)
    count += sum(max(0, m.attacks) for m in held)
    count = min([count, *(m.most_attacks for m in held)])
    return min(MOST_ATTACKS, max(0, count + more))


def _fewer(blows: list[Blow], lost: int) -> list[Blow]:
    """The main weapon's attacks are lost first. One attack is always left."""
    lost, kept = max(0, min(lost, sum(blow.attacks for blow in blows) - 1)), []
    for blow in blows:
        kept.append(replace(blow, attacks=max(0, blow.attacks - lost)))
        lost = max(0, lost - blow.attacks)
    return kept


def _merged(blows: list[Blow]) -> list[Blow]:
    """Two of the same weapon are thrown as one handful."""
    merged: list[Blow] = []
    for blow in blows:
        if merged and vars(merged[-1]) == vars(blow) | {"attacks": merged[-1].attacks}:
            merged[-1] = replace(blow, attacks=merged[-1].attacks + blow.attacks)
        elif blow.attacks > 0:
            merged.append(blow)
    return merged


def _boxes(weighing: _Weighing, offered: Set[Tick], pointless: Set[str]) -> tuple[TickBox, ...]:
    own = [*weighing.attacker.roller.boxes, *(b for found in weighing.attacks for b in found.boxes)]
    theirs = [TickBox(id_, f"Target: {label}") for id_, label in weighing.target.roller.boxes]
    theirs += (box for found in weighing.defences for box in found.boxes)
    labels = dict(own)
    both = {label for id_, label in own if id_ not in TICKS}
    labels |= {as_targets(id_): "Target: " * (label in both) + label for id_, label in theirs}
    common = [
        TickBox(t, t.label) for t in Tick if (t in labels or t in offered) and t not in pointless
    ]
    return (*common, *(TickBox(id_, label) for id_, label in labels.items() if id_ not in TICKS))


def _not_counted(model: Combatant, tallies: list[RollTally]) -> Iterator[str]:
    rules = dict.fromkeys([*model.guesses, *(n for found in tallies for n in found.not_counted)])
    if rules:
        yield f"{model.name}: {'; '.join(rules)}."


def pace(model: Combatant, grip: Grip, foe: Combatant, ticks: Set[str]) -> tuple[int, int]:
    """Higher strikes sooner: those who strike first, the rest, the slow, then those just risen.

    Within each of these it goes by Initiative.
    """
    ticks = with_implied(ticks)
    found = _Weighing(model, foe, Fact.MELEE, ticks).striking(grip.main, Fact.MAIN)
    held = [m for m in found.modifiers if m.instead or not m.limb]
    first = Tick.CHARGING in ticks or any(m.first for m in held)
    rank = 2 if any(m.first_of_all for m in held) else int(first)
    rank = -2 if Tick.STOOD_UP in ticks else -1 if any(m.last for m in held) else rank
    times = 1 + any(m.doubles_initiative for m in held)
    return rank, model.profile.I * times + sum(m.initiative for m in held)


def plain_hits(
    target: Combatant,
    hits: int,
    strength: int,
    *,
    saves: bool,
    spell: bool = False,
    own: Modifier = _NOTHING,
) -> tuple[Attack, RollTally]:
    """Hits that no model deals: they land by themselves, and are never critical."""
    worn = (source for source in target.roller.sources if not source.in_hand)
    found = tally(
        target.roller, RollKind.DEFENCE, [Tick.CHARM, *[Fact.SPELL] * spell], sources=worn
    )
    sure = Modifier(rolls=_ATTACKING, hits_on=AUTOMATIC, no_criticals=True, no_save=not saves)
    sizing = Sizing(
        state=target.state,
        striker=target.profile.but(S=strength),
        target=target,
        melee=False,
        protection=target.protection(),
        own=own,
    )
    blow = sizing.blow(
        replace(NATURAL, name=f"Strength {strength}"), [*_figures(RollTally(), found), sure], hits
    )
    guard = replace(guard_of(target, found.modifiers, None), dodge=IMPOSSIBLE)
    return Attack((blow,), guard), found
