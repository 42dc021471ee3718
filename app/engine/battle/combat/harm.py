"""Harm done to a model on the table: by an attack, a fall, or hits from nobody."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from app.engine.battle.combat.blows import Attack, BlowOutcome, Defence, Harm, Party
from app.engine.battle.combat.combatants import Combatant, combatant
from app.engine.battle.combat.matchup import plain_hits
from app.engine.battle.combat.rolling import AtTheTable, Stages, Struck, roll_attack
from app.engine.battle.events import Noted
from app.engine.battle.fighters import (
    MOST_HEALTH,
    add_damage,
    mark_fighter,
    on_the_table,
    update_fighter,
)
from app.engine.battle.records import Battle, Condition, Fighter
from app.engine.battle.rollers import take_trial
from app.engine.battle.spent import spend
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE, Modifier, RollKind
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY
from app.engine.warbands.rollers import Held, RollTally, tally
from app.engine.warbands.trials import Trial, trial

MOST_STRENGTH = 10
MOST_HITS = 20

_NOTHING = Modifier()
_SEVERITY = {
    Condition.STANDING: BlowOutcome.WOUNDED,
    Condition.KNOCKED_DOWN: BlowOutcome.KNOCKED_DOWN,
    Condition.STUNNED: BlowOutcome.STUNNED,
    Condition.OUT: BlowOutcome.OUT_OF_ACTION,
}
_CONDITIONS = {outcome: condition for condition, outcome in _SEVERITY.items()}


def roll_against(
    play: Play,
    target: Fighter,
    attack: Attack,
    defending: Sequence[Held],
    warband: str,
    stage: Stages = nullcontext,
) -> Struck:
    """`warband` throws the attack's dice. A lucky charm is used up whether or not it works."""
    # A re-roll that no rule here accounts for could never be used up.
    if not any(held.modifier.reroll for held in defending):
        attack = Attack(attack.blows, replace(attack.guard, one_reroll=False))
    struck = roll_attack(attack, AtTheTable(play, warband, target.warband), stage)
    if Defence.CHARM in struck.defences:
        charm = min(defending, key=lambda held: held.modifier.charm)
        spend(play, play.get(Fighter, charm.source.lender or target.id), charm.source.id)
    if Party.TARGET in struck.rerolled:
        spend_reroll(play, target, defending)
    return struck


def spend_reroll(play: Play, fighter: Fighter, held: Iterable[Held]) -> None:
    """One that works every time is used before any that works once."""
    source, modifier = min(
        (each for each in held if each.modifier.reroll), key=lambda h: bool(h.modifier.once)
    )
    if modifier.once:
        spend(play, play.get(Fighter, source.lender or fighter.id), source.id)


def apply_harm(play: Play, fighter_id: str, harm: Harm, by: str = NOBODY) -> None:
    """Take off the wounds and mark the injury. A model that is worse off already stays so."""
    fighter = play.get(Fighter, fighter_id)
    if harm.outcome > _SEVERITY[fighter.condition]:
        if harm.outcome is not BlowOutcome.OUT_OF_ACTION:
            update_fighter(play, fighter.but(damage=fighter.wounds - harm.wounds))
        mark_fighter(play, fighter_id, _CONDITIONS[harm.outcome], by)
    elif harm.wounds < fighter.wounds_left:
        add_damage(play, fighter_id, fighter.wounds_left - harm.wounds, by)
    else:
        state = "is unharmed" if harm.outcome is BlowOutcome.UNHARMED else "is no worse off"
        play.report(Noted(text=f"{fighter.name} {state}.", battle=fighter.battle))


def suffer_hits(
    play: Play,
    fighter_id: str,
    hits: int,
    strength: int,
    *,
    armour_saves: bool = True,
    only_knocks_down: bool = False,
    own: Modifier = _NOTHING,
    spell: bool = False,
    ticks: Iterable[str] | None = None,
    thrower: str = NOBODY,
) -> BlowOutcome:
    """Roll hits that no weapon dealt, and apply them. In Wyrdcry each wound is a damage point.

    The `thrower`'s player rolls to wound and injure, or else the model's own.
    """
    fighter = on_the_table(play, fighter_id)
    if not 0 < hits <= MOST_HITS or not 0 < strength <= MOST_STRENGTH:
        raise Refusal(f"Give 1 to {MOST_HITS} hits, of Strength 1 to {MOST_STRENGTH}.")
    model = combatant(play, fighter, ticks)
    attack, found = plain_hits(model, hits, strength, saves=armour_saves, spell=spell, own=own)
    damaging = play.get(Battle, fighter.battle).rules.system.counts_damage
    if damaging or only_knocks_down:
        attack = Attack(attack.blows, replace(attack.guard, wounds=MOST_HEALTH))
    with play.scope(battle=fighter.battle):
        blows = "a hit" if hits == 1 else f"{hits} hits"
        force = f" of Strength {strength}" * (own.wounds_on == IMPOSSIBLE)
        play.report(Noted(text=f"{fighter.name} takes {blows}{force}."))
        harm = roll_against(play, fighter, attack, found.held, thrower or fighter.warband).harm
        wounds = attack.guard.wounds - harm.wounds
        if wounds and damaging:
            add_damage(play, fighter_id, wounds)
            return _SEVERITY[play.get(Fighter, fighter_id).condition]
        if damaging or only_knocks_down:
            harm = Harm(
                fighter.wounds_left, BlowOutcome.KNOCKED_DOWN if wounds else BlowOutcome.UNHARMED
            )
        apply_harm(play, fighter_id, harm)
    return harm.outcome


def escapes_from(model: Combatant, inches: int) -> tuple[RollTally, Trial | None, int]:
    """What bears on a fall: an Initiative test that would land it, and a die that would."""
    found = tally(model.roller, RollKind.FALL)
    lands = any(modifier.one_test_to >= inches for modifier in found.modifiers)
    spared_on = min((modifier.spared_on for modifier in found.modifiers), default=IMPOSSIBLE)
    return found, trial(model.roller, "I") if lands else None, spared_on


def _is_spared(play: Play, model: Combatant, inches: int, jumped: bool) -> bool:
    _, landing, need = escapes_from(model, inches)
    if landing and not jumped and take_trial(play, landing, ask=False).passed:
        return True
    if not AUTOMATIC < need < IMPOSSIBLE:
        return need == AUTOMATIC
    return play.roll("D6", f"To land unhurt, {need}+", by=model.fighter.warband).total >= need


def fall(
    play: Play,
    fighter_id: str,
    inches: int,
    *,
    jumped: bool = False,
    ticks: Iterable[str] | None = None,
) -> BlowOutcome:
    """D3 hits at a Strength of the inches fallen. One who `jumped` has had his test already."""
    fighter = on_the_table(play, fighter_id)
    with play.scope(battle=fighter.battle):
        if inches < 1:
            play.report(Noted(text=f"{fighter.name} has no distance to fall."))
            return BlowOutcome.UNHARMED
        play.report(Noted(text=f'{fighter.name} falls {inches}".'))
        if _is_spared(play, combatant(play, fighter, ticks), inches, jumped):
            play.report(Noted(text=f"{fighter.name} lands unharmed."))
            return BlowOutcome.UNHARMED
        hits = play.roll("D3", f"Hits from the fall of {fighter.name}", by=fighter.warband).total
    strength = min(inches, MOST_STRENGTH)
    return suffer_hits(play, fighter_id, hits, strength, armour_saves=False, ticks=ticks)
