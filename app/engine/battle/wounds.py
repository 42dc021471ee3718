"""The effects that harm or heal one model on the table."""

from dataclasses import replace

from app.engine.battle.combat.blows import Attack, BlowOutcome
from app.engine.battle.combat.charts import melee_need, shooting_need
from app.engine.battle.combat.combatants import combatant
from app.engine.battle.combat.harm import (
    MOST_HITS,
    MOST_STRENGTH,
    apply_harm,
    fall,
    roll_against,
    suffer_hits,
)
from app.engine.battle.combat.matchup import plain_hits
from app.engine.battle.events import Noted
from app.engine.battle.fighters import add_damage, credit_takedown, mark_fighter
from app.engine.battle.records import Condition, Fighter
from app.engine.battle.rollers import roller_of
from app.engine.content import effects as fx
from app.engine.content.conditions import Fact
from app.engine.content.flags import Flag
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE, Modifier, RollKind
from app.engine.play import Play
from app.engine.warbands.records import Warrior


def harm(
    play: Play, effect: fx.Harming, victim: Fighter, causer: Fighter | None, *, spell: bool
) -> bool:
    """Carry it out, and say whether it wounded. Without a causer, the victim's figures serve."""
    dealer, wounded = causer or victim, False
    match effect:
        case fx.Hits():
            wounded = _hits(play, effect, victim, dealer, spell)
        case fx.Wound():
            wounded = _wound(play, effect, victim, dealer)
        case fx.Fall():
            prompt = f"How many inches does {victim.name} fall?"
            inches = effect.inches or play.number(prompt, 1, 99, suggested=3, by=dealer.warband)
            wounded = fall(play, victim.id, inches) is not BlowOutcome.UNHARMED
        case fx.InjuryRoll():
            _injury_roll(play, effect, victim, dealer)
        case fx.Fell():
            _fell(play, Condition(effect.condition), victim)
    if dealer.id != victim.id and play.get(Fighter, victim.id).condition is Condition.OUT:
        credit_takedown(play, victim.id, dealer.id)
    return wounded


def heal(play: Play, effect: fx.Heal, fighter: Fighter) -> None:
    add_damage(play, fighter.id, -(fighter.damage if effect.wounds == "all" else effect.wounds))
    if effect.stands:
        mark_fighter(play, fighter.id, Condition.STANDING)


def _figure(play: Play, fighter: Fighter, name: str) -> int:
    return roller_of(play, fighter).profile.figure(name)


def _experience(play: Play, fighter: Fighter) -> int:
    warrior = play.find(Warrior, fighter.warrior)
    return warrior.xp if warrior else 0


def _hits(play: Play, effect: fx.Hits, victim: Fighter, dealer: Fighter, spell: bool) -> bool:
    match effect.strength:
        case "own":
            strength = max(1, _figure(play, victim, "S"))
        case "causers":
            strength = _figure(play, dealer, "S")
        case "causers-toughness":
            strength = _figure(play, dealer, "T")
        case "experience":
            gap = _experience(play, dealer) - _experience(play, victim)
            strength, victim = abs(gap), victim if gap >= 0 else dealer
        case _:
            strength = effect.strength
    hits = play.roll(effect.count, f"Hits on {victim.name}", by=dealer.warband).total
    hits = min(MOST_HITS, hits * (_figure(play, dealer, "A") if effect.per_attack else 1))
    if effect.aimed and hits > 0:
        large = not roller_of(play, victim).kinds.isdisjoint({Flag.LARGE, Fact.MOUNT})
        hits = _aimed(play, dealer, hits, shooting_need(_figure(play, dealer, "BS"), large))
    elif effect.ws and hits > 0:
        hits = _aimed(play, dealer, hits, melee_need(effect.ws, _figure(play, victim, "WS")))
    if hits < 1 or strength < 1:
        play.report(Noted(text=f"{victim.name} is not hit."))
        return False
    outcome = suffer_hits(
        play,
        victim.id,
        hits,
        min(MOST_STRENGTH, strength),
        armour_saves=effect.saves,
        thrower=dealer.warband,
        own=Modifier(
            rolls=(RollKind.ATTACK,),
            injury=effect.injury,
            stuns_from=effect.stuns_from,
            save=effect.save,
            wounds_on=effect.wounds_on,
        ),
        spell=spell,
    )
    return outcome is not BlowOutcome.UNHARMED


def _aimed(play: Play, dealer: Fighter, attacks: int, need: int) -> int:
    if need in (AUTOMATIC, IMPOSSIBLE):
        return attacks * (need == AUTOMATIC)
    roll = play.roll(f"{attacks}D6", f"{dealer.name} to hit, {need}+", by=dealer.warband)
    return sum(face >= need for face in roll.faces)


def _sure_wound(play: Play, victim: Fighter, name: str) -> Attack:
    """It is no hit, so no charm turns it."""
    ((blow,), guard), _ = plain_hits(combatant(play, victim), 1, 1, saves=False)
    blow = replace(blow, name=name, to_wound=AUTOMATIC)
    return Attack((blow,), replace(guard, charm=IMPOSSIBLE))


def _wound(play: Play, effect: fx.Wound, victim: Fighter, dealer: Fighter) -> bool:
    need = melee_need(_figure(play, dealer, "WS"), _figure(play, victim, "WS"))
    standing = victim.condition is Condition.STANDING
    if effect.aimed and standing and not _aimed(play, dealer, 1, need):
        play.report(Noted(text=f"{victim.name} is not hit."))
        return False
    blows, guard = _sure_wound(play, victim, "Wound")
    attack = Attack(blows, guard if effect.wards else replace(guard, wards=()))
    done = roll_against(play, victim, attack, (), dealer.warband).harm
    apply_harm(play, victim.id, done)
    return done.outcome is not BlowOutcome.UNHARMED


def _stun_of(attack: Attack) -> BlowOutcome:
    """A model that feels no pain is only knocked down."""
    can_be = BlowOutcome.STUNNED in attack.blows[0].injuries and attack.guard.stun_save > AUTOMATIC
    return BlowOutcome.STUNNED if can_be else BlowOutcome.KNOCKED_DOWN


def _injury_roll(play: Play, effect: fx.InjuryRoll, victim: Fighter, dealer: Fighter) -> None:
    attack = _sure_wound(play, victim, "Injury")
    worst = _stun_of(attack) if effect.at_worst_stunned else BlowOutcome.OUT_OF_ACTION
    chart = tuple(worst if o is BlowOutcome.OUT_OF_ACTION else o for o in attack.blows[0].injuries)
    blow = replace(attack.blows[0], injuries=chart, injury_bonus=effect.modifier)
    guard = replace(attack.guard, wounds=1, wards=())
    done = roll_against(play, victim, Attack((blow,), guard), (), dealer.warband).harm
    apply_harm(play, victim.id, done._replace(wounds=victim.wounds_left))


def _fell(play: Play, condition: Condition, victim: Fighter) -> None:
    if (
        condition is Condition.STUNNED
        and _stun_of(_sure_wound(play, victim, "Stun")) < BlowOutcome.STUNNED
    ):
        condition = Condition.KNOCKED_DOWN
    severity = list(Condition).index
    if severity(condition) > severity(victim.condition):
        mark_fighter(play, victim.id, condition)
