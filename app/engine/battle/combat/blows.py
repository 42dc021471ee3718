"""How an attack is resolved, from the roll to hit to the injury.

This is the only statement of those rules. Each step takes its dice from an `AttackDice`: `rolling`
gives it thrown ones, and `odds` walks it down every path.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from app.engine.battle.combat.charts import Critical
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE

T = TypeVar("T", bound=Hashable)
Ts = TypeVarTuple("Ts")


class BlowOutcome(IntEnum):
    UNHARMED = 0
    WOUNDED = 1
    KNOCKED_DOWN = 2
    STUNNED = 3
    OUT_OF_ACTION = 4

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


def injury_chart(stuns_from: int = 3, out_from: int = 5) -> tuple[BlowOutcome, ...]:
    """What each roll from 1 to 6 does."""
    return tuple(
        BlowOutcome(
            BlowOutcome.KNOCKED_DOWN + (roll >= min(stuns_from, out_from)) + (roll >= out_from)
        )
        for roll in range(1, 7)
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Blow:
    """The attacks made with one weapon, with every modifier already in the rolls needed."""

    name: str
    attacks: int = 1
    strength: int = 3
    fires_on: int = AUTOMATIC
    """Rolled before each shot."""
    to_hit: int
    rerolls_misses: bool = False
    rerolls_failed: frozenset[str] = frozenset()
    rerolls_passed: frozenset[str] = frozenset()
    rerolls_ones: bool = False
    fumbles: bool = False
    """A 1 to hit has a price."""
    one_reroll: bool = False
    """Of the first roll to hit or to wound that fails in the whole attack."""
    barrage: bool = False
    parryable: bool = False
    hits_each: int = 1
    d3_hits: bool = False
    misfires: tuple[str, ...] = ()
    """The table for a 1 to hit. Its last row hits with the next blow, which makes no attacks."""
    averts_misfire: int = IMPOSSIBLE
    venom: bool = False
    """A 6 to hit wounds without a roll."""
    infects_on: int = IMPOSSIBLE
    to_wound: int
    wounds_twice: bool = False
    slays_on: int = IMPOSSIBLE
    contest: int | None = None
    """For a hug, which two hits become: the attacker's lead in Strength."""
    floors_on: int = IMPOSSIBLE
    wounds_each: int = 1
    d3_wounds: bool = False
    critical_from: int = 6
    critical_always: bool = False
    criticals: tuple[Critical, ...] = ()
    critical_bonus: int = 0
    one_critical: bool = True
    """The limit of a round of close combat."""
    save: int = IMPOSSIBLE
    injuries: tuple[BlowOutcome, ...] = injury_chart()
    injury_bonus: int = 0

    def injuries_with(self, bonus: int = 0) -> list[BlowOutcome]:
        """What each face of the injury die does, with its own bonus and this one."""
        bonus += self.injury_bonus
        return [self.injuries[min(6, max(1, face + bonus)) - 1] for face in _FACES]

    @property
    def heeds_sixes(self) -> bool:
        return self.venom or self.infects_on == 6 or self.slays_on < IMPOSSIBLE


@dataclass(frozen=True, kw_only=True, eq=False)
class Guard:
    """What the target has against any blow, besides armour."""

    wounds: int = 1
    parries: int = 0
    rerolls_parries: bool = False
    parries_ties: bool = False
    parries_under: int = 0
    """In place of beating the die that hit."""
    charm: int = IMPOSSIBLE
    """Cancels the first hit."""
    dodge: int = IMPOSSIBLE
    sickens_from: int = 4
    """The least die that fails its Toughness test."""
    wards: tuple[int, ...] = ()
    """Saves that nothing modifies, taken after armour."""
    one_reroll: bool = False
    """Of the first parry, dodge or save that fails in the whole attack."""
    rerolls_ones: bool = False
    rerolls_charm: bool = False
    cursed: bool = False
    """Each of its rolls that succeeds is made again."""
    shrugs_criticals: int = IMPOSSIBLE
    shrugs_injury: int = IMPOSSIBLE
    rerolls_out: bool = False
    helmet: int = IMPOSSIBLE
    stun_save: int = IMPOSSIBLE
    """What is left against being stunned when the helmet is bypassed."""
    floored: bool = False
    """Knocked down in close combat: any unsaved wound takes it out of action."""
    helpless: bool = False
    """Stunned in close combat: out of action without a roll."""


class Party(Enum):
    ATTACKER = "attacker"
    TARGET = "target"


class Attack(NamedTuple):
    blows: tuple[Blow, ...]
    guard: Guard

    @property
    def rerolls(self) -> frozenset[Party]:
        """Those who have one re-roll to use in it."""
        attacker = any(blow.one_reroll for blow in self.blows)
        return frozenset([*[Party.ATTACKER] * attacker, *[Party.TARGET] * self.guard.one_reroll])


class Defence(Enum):
    """The rolls that the target's player throws."""

    PARRY = "Parry"
    SECOND_PARRY = "Parry again"
    DODGE = "Dodge"
    CHARM = "Lucky charm"
    SICKNESS = "Toughness test: fails"
    HUG = "Strength against the hug"
    SHRUG = "Shrug it off"
    ARMOUR = "Armour save"
    WARD = "Special save"
    STUN = "Save against the stun"


class AttackDice(Protocol):
    def d6(self, purpose: str, meanings: Sequence[T], defence: Defence | None = None, /) -> T:
        """Throw a die, and give what its face means."""

    def step(self, rule: Callable[["AttackDice", *Ts], T], /, *given: *Ts) -> T:
        """Follow a rule whose result depends on nothing but its arguments and its own dice."""

    def reroll(self, side: Party, /) -> bool:
        """Use up the side's one re-roll, if it still has it."""

    def unrolled(self, defence: Defence, /) -> None:
        """Note a defence that came off without a die."""

    def say(self, text: str, /) -> None:
        """Tell the players what the last die did."""


class Hit(NamedTuple):
    blow: int
    """Its place in the attack."""
    six: bool
    """Only for a blow to which a 6 to hit matters."""


class Volley(NamedTuple):
    """The hits so far."""

    hits: tuple[Hit, ...] = ()
    best: tuple[tuple[int, Hit], ...] = ()
    """The highest dice among those that may be parried, one for each parry."""
    ones: int = 0
    """The 1s to hit, of blows to which they matter."""


class Harm(NamedTuple):
    wounds: int
    """Those that the target has left."""
    outcome: BlowOutcome = BlowOutcome.UNHARMED
    critical_used: bool = False


class _Damage(NamedTuple):
    wounds: int = 0
    critical: bool = False
    injury: int = 0
    no_helmet: bool = False
    knocks_down: bool = False
    slays: bool = False
    extra_attack: bool = False
    glanced: bool = False
    """The roll to wound failed."""


LONGEST_BARRAGE = 6
SLAIN = Harm(0, BlowOutcome.OUT_OF_ACTION, True)
_ORDINARY = Critical(up_to=6, text="")
_ONE = -1
_SLAYS = 3
_FACES = range(1, 7)
_D3 = (1, 1, 2, 2, 3, 3)
_WORTH_A_REROLL = frozenset({Defence.DODGE, Defence.ARMOUR, Defence.WARD, Defence.STUN})
_AT_LEAST = {need: tuple(face >= need for face in _FACES) for need in range(2, 7)}


def _throw(
    dice: AttackDice, purpose: str, meanings: Sequence[T], ones: bool, roll: Defence | None = None
) -> tuple[T, bool]:
    """With `ones`, a 1 is thrown again. Also says if it was, since no die is thrown thrice."""
    first = dice.d6(purpose, (None, *meanings[1:]) if ones else meanings, roll)
    if first is None:
        return dice.d6(f"{purpose}, a 1 again", meanings, roll), True
    return first, False


def _passes(
    dice: AttackDice,
    roll: str | Defence,
    need: int,
    success: str,
    failure: str,
    *again_if: bool,
    guard: Guard | None = None,
) -> bool:
    """It is rolled once more if the result is among `again_if`, or as the `guard`'s luck has it."""
    purpose, defence = (roll.value, roll) if isinstance(roll, Defence) else (roll, None)
    if not AUTOMATIC < need < IMPOSSIBLE:
        if defence and need <= AUTOMATIC:
            dice.unrolled(defence)
        return need <= AUTOMATIC
    ones, cursed = (guard.rerolls_ones, guard.cursed) if guard else (False, False)
    passed, final = _throw(dice, f"{purpose}, {need}+", _AT_LEAST[need], ones, defence)
    if not final and (
        passed in again_if
        or (passed and cursed)
        or (not passed and defence in _WORTH_A_REROLL and dice.reroll(Party.TARGET))
    ):
        passed = dice.d6(f"{purpose}, {need}+, again", _AT_LEAST[need], defence)
    dice.say(success if passed else failure)
    return passed


def unhurt(guard: Guard) -> Harm:
    return SLAIN if guard.helpless else Harm(guard.wounds)


def to_hit_purpose(blow: Blow) -> str:
    return f"{blow.name} to hit, {blow.to_hit}+"


def _to_hit(dice: AttackDice, blow: Blow, exact: bool) -> int:
    """The die that hit, or 0. Unless it must be `exact`, any hit but a telling 6 reads as 1."""
    if not AUTOMATIC < blow.to_hit < IMPOSSIBLE:
        return int(blow.to_hit <= AUTOMATIC)
    meanings = [
        0 if face < blow.to_hit else face if exact or (blow.heeds_sixes and face == 6) else 1
        for face in _FACES
    ]
    meanings[0] = _ONE if blow.misfires or blow.fumbles else 0
    face, final = _throw(dice, to_hit_purpose(blow), meanings, blow.rerolls_ones)
    if final:
        return face
    missed = not face or (face == _ONE and not blow.misfires)
    if missed and (blow.rerolls_misses or (blow.one_reroll and dice.reroll(Party.ATTACKER))):
        face = dice.d6(f"{blow.name}: re-roll a miss, {blow.to_hit}+", meanings)
    elif face > 0 and "hit" in blow.rerolls_passed:
        face = dice.d6(f"{blow.name}: re-roll a hit, {blow.to_hit}+", meanings)
    return face


def may_parry(blow: Blow, guard: Guard) -> bool:
    return blow.parryable and guard.parries > 0 and blow.to_hit > AUTOMATIC


def strike(dice: AttackDice, attack: Attack, place: int, volley: Volley) -> Volley:
    """Roll one attack to hit."""
    blow, parries = attack.blows[place], attack.guard.parries
    if blow.fires_on > AUTOMATIC and not _passes(
        dice, f"{blow.name} to fire", blow.fires_on, "It fires.", "It does not fire."
    ):
        return volley
    parryable = may_parry(blow, attack.guard)
    face = dice.step(_to_hit, blow, parryable)
    if face == _ONE and blow.fumbles:
        return volley._replace(ones=volley.ones + 1)
    if face == _ONE:
        if _passes(dice, "Avert the misfire", blow.averts_misfire, "Only a miss.", "It misfires."):
            return volley
        face = dice.d6("Misfire", _FACES)
        dice.say(blow.misfires[face - 1])
        face, place = int(face == 6), place + 1
    if not face:
        return volley
    hit = Hit(place, blow.heeds_sixes and face == 6)
    best = volley.best
    if parryable:
        # Between equal dice the stable sort keeps the earlier blow, which is the main weapon's.
        best = tuple(sorted((*best, (face, hit)), key=lambda die: -die[0])[:parries])
    hits = _throw(dice, "Hits, a D3", _D3, blow.rerolls_ones)[0] if blow.d3_hits else blow.hits_each
    return Volley(tuple(sorted(volley.hits + (hit,) * hits)), best, volley.ones)


def _parried(dice: AttackDice, guard: Guard, face: int) -> bool:
    need = face if guard.parries_ties else face + 1
    if need > 6 and not guard.parries_under:
        dice.say("A 6 is too good to parry.")
        return False

    under = guard.parries_under
    meanings = [die < under if under else die >= need for die in _FACES]
    if not under and need <= AUTOMATIC:
        dice.unrolled(Defence.PARRY)
        return True

    def parries(roll: Defence, *, ones: bool = False) -> tuple[bool, bool]:
        purpose = f"{roll.value}, under {under}" if under else f"{roll.value}, {need}+"
        thrown = _throw(dice, purpose, meanings, ones, roll)
        dice.say("Parried." if thrown[0] else "Not parried.")
        return thrown

    parried, final = parries(Defence.PARRY, ones=guard.rerolls_ones and not meanings[0])
    if not final and (
        guard.cursed if parried else guard.rerolls_parries or dice.reroll(Party.TARGET)
    ):
        parried, _ = parries(Defence.SECOND_PARRY)
    return parried


def _undodged(dice: AttackDice, guard: Guard, hits: tuple[Hit, ...]) -> tuple[Hit, ...]:
    if not hits or guard.dodge == IMPOSSIBLE:
        return hits
    dodged = _passes(dice, Defence.DODGE, guard.dodge, "Dodged.", "Not dodged.", guard=guard)
    return hits[:1] * (not dodged) + dice.step(_undodged, guard, hits[1:])


def fend_off(dice: AttackDice, attack: Attack, volley: Volley) -> tuple[Hit, ...]:
    """The hits that are left after parries, then dodges, then a lucky charm."""
    hits, guard = list(volley.hits), attack.guard
    for face, hit in volley.best:
        if dice.step(_parried, guard, face):
            for _ in range(attack.blows[hit.blow].hits_each):
                hits.remove(hit)
    left = dice.step(_undodged, guard, tuple(hits))
    lucky = [False] * guard.rerolls_charm
    if left and _passes(
        dice, Defence.CHARM, guard.charm, "The charm turns it.", "No luck.", *lucky, guard=guard
    ):
        left = left[1:]
    hug = next((n for n, blow in enumerate(attack.blows) if blow.contest is not None), None)
    return left if hug is None or len(left) < 2 else (Hit(hug, False), *left[2:])


def _to_wound(dice: AttackDice, blow: Blow, six: bool, may_crit: bool) -> int:
    """0 for no wound, 1 for a wound, 2 for a critical hit, 3 for a mortal one."""
    if blow.contest is not None:
        score = dice.d6(f"{blow.name}, {blow.contest:+} for Strength", _FACES) + blow.contest
        return int(not _passes(dice, Defence.HUG, score + 1, "It breaks free.", "A wound."))
    # A face that was needed to wound at all is never a critical hit.
    least = blow.to_wound + (not blow.critical_always)
    critical_from = max(blow.critical_from, least) if may_crit else IMPOSSIBLE
    need = AUTOMATIC if six and blow.venom else blow.to_wound
    meanings = [
        _SLAYS if six and face >= blow.slays_on else (face >= need) + (face >= critical_from)
        for face in _FACES
    ]
    if meanings[0] == meanings[-1]:
        result = meanings[0]
    else:
        purpose = f"to wound, {need}+" if need > AUTOMATIC else "has wounded; a critical hit?"
        ones = blow.rerolls_ones
        result, final = _throw(dice, f"{blow.name} {purpose}", meanings, ones)
        if blow.wounds_twice:
            result = max(result, dice.d6(f"{blow.name} {purpose}, second die", meanings))
        again = "wound" in (blow.rerolls_passed if result else blow.rerolls_failed)
        if not final and (
            again or (not result and blow.one_reroll and dice.reroll(Party.ATTACKER))
        ):
            result = dice.d6(f"{blow.name} {purpose}, again", meanings)
    dice.say(("No wound.", "A wound.", "A critical hit!", "A mortal wound!")[result])
    return result


def _critical(dice: AttackDice, blow: Blow) -> Critical:
    rows = blow.criticals
    places = [
        next((n for n, row in enumerate(rows) if face + blow.critical_bonus <= row.up_to), -1)
        for face in _FACES
    ]
    bonus = f", {blow.critical_bonus:+}" if blow.critical_bonus else ""
    row = rows[_throw(dice, f"Critical hit{bonus}", places, blow.rerolls_ones)[0]]
    dice.say(f"{row.text[:1].upper()}{row.text[1:]}.")
    return row


def _saved(dice: AttackDice, blow: Blow, guard: Guard, armour: int) -> bool:
    lucky = [False] * ("save" in blow.rerolls_failed)
    cursed = [True] * ("armour" in blow.rerolls_passed)
    return _passes(
        dice, Defence.ARMOUR, armour, "Saved.", "Not saved.", *lucky, *cursed, guard=guard
    ) or any(
        _passes(dice, Defence.WARD, ward, "Saved.", "Not saved.", *lucky, guard=guard)
        for ward in guard.wards
    )


def _damage(dice: AttackDice, blow: Blow, guard: Guard, six: bool, may_crit: bool) -> _Damage:
    """One hit, as far as the wounds that get through."""
    result = _to_wound(dice, blow, six, may_crit and bool(blow.criticals))
    if result == _SLAYS:
        return _Damage(wounds=1, slays=True)
    if not result:
        floors = _passes(dice, "To knock down", blow.floors_on, "Knocked down.", "Still standing.")
        return _Damage(knocks_down=floors, glanced=True)
    critical, row = result == 2, _ORDINARY
    if critical and not _passes(
        dice, Defence.SHRUG, guard.shrugs_criticals, "A wound.", "No.", guard=guard
    ):
        row = _critical(dice, blow)
    armour = IMPOSSIBLE if row.no_save else blow.save
    if row.saved_separately:
        wounds = sum(not dice.step(_saved, blow, guard, armour) for _ in range(row.wounds))
    else:
        wounds = 0 if dice.step(_saved, blow, guard, armour) else row.wounds
    if wounds:
        most = _throw(dice, "Wounds, a D3", _D3, blow.rerolls_ones)[0] if blow.d3_wounds else 1
        wounds = max(wounds * blow.wounds_each, most)
    return _Damage(
        wounds, critical, row.injury, row.no_helmet, row.knocks_down, row.slays, row.extra_attack
    )


def _injury(dice: AttackDice, blow: Blow, guard: Guard, bonus: int, no_helmet: bool) -> BlowOutcome:
    if _passes(dice, Defence.SHRUG, guard.shrugs_injury, "No injury.", "An injury.", guard=guard):
        return BlowOutcome.WOUNDED
    meanings, bonus = blow.injuries_with(bonus), bonus + blow.injury_bonus
    purpose = f"Injury, {bonus:+}" if bonus else "Injury"
    outcome, _ = _throw(dice, purpose, meanings, blow.rerolls_ones)
    if outcome is BlowOutcome.OUT_OF_ACTION and guard.rerolls_out:
        outcome = dice.d6("Injury, again", meanings)
    dice.say(
        "Still standing." if outcome is BlowOutcome.WOUNDED else f"{outcome.words.capitalize()}."
    )
    need = guard.stun_save if no_helmet else min(guard.helmet, guard.stun_save)
    if outcome is BlowOutcome.STUNNED and _passes(
        dice, Defence.STUN, need, "Only knocked down.", "Still stunned.", guard=guard
    ):
        return BlowOutcome.KNOCKED_DOWN
    return outcome


def wound(dice: AttackDice, blow: Blow, guard: Guard, six: bool, harm: Harm) -> Harm:
    """Carry one hit through wounding, saves and injuries. The worst injury stands."""
    return _wound(dice, blow, guard, six, harm, 0)


def _wound(dice: AttackDice, blow: Blow, guard: Guard, six: bool, harm: Harm, barrage: int) -> Harm:
    if harm == SLAIN:
        return harm
    damage = dice.step(_damage, blow, guard, six, not harm.critical_used)
    if (6 if six else 1) >= blow.infects_on and _passes(
        dice,
        Defence.SICKNESS,
        guard.sickens_from,
        "One more wound.",
        "It is resisted.",
        *[False] * guard.cursed,
    ):
        damage = damage._replace(wounds=damage.wounds + 1)
    if damage.wounds and (damage.slays or guard.floored):
        return SLAIN
    left, outcome = harm.wounds, harm.outcome
    if damage.knocks_down:
        outcome = max(outcome, BlowOutcome.KNOCKED_DOWN)
    for _ in range(damage.wounds):
        left, outcome = max(0, left - 1), max(outcome, BlowOutcome.WOUNDED)
        if not left:
            outcome = max(outcome, dice.step(_injury, blow, guard, damage.injury, damage.no_helmet))
        if outcome is BlowOutcome.OUT_OF_ACTION:
            return SLAIN
    harm = Harm(left, outcome, harm.critical_used or (damage.critical and blow.one_critical))
    face = 0
    if damage.extra_attack:
        face = dice.step(_to_hit, blow, False)
    elif damage.glanced and blow.barrage and barrage < LONGEST_BARRAGE:
        barrage += 1
        need = min(6, blow.to_hit + barrage)
        meanings = [0 if n < need else 6 if n == 6 and blow.heeds_sixes else 1 for n in _FACES]
        face = dice.d6(f"{blow.name} strikes again, {need}+", meanings)
    if face > 0 and dice.step(_undodged, guard, (Hit(0, False),)):
        return dice.step(_wound, blow, guard, blow.heeds_sixes and face == 6, harm, barrage)
    return harm
