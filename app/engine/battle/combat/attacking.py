"""Rolling an attack for real, and remembering what it used up."""

from functools import partial

from app.engine.battle.alliances.pacts import allies_of, attack_ally
from app.engine.battle.combat.backlash import lash_back
from app.engine.battle.combat.blows import BlowOutcome, Defence, Party
from app.engine.battle.combat.charts import CRITICALS
from app.engine.battle.combat.common_rules import COMBAT
from app.engine.battle.combat.engaging import size_up, strike_order
from app.engine.battle.combat.harm import (
    apply_harm,
    roll_against,
    spend_reroll,
)
from app.engine.battle.combat.matchup import Engagement, Matchup
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.events import Noted
from app.engine.battle.fighters import remind
from app.engine.battle.records import Battle, Condition, Fighter, Presence
from app.engine.battle.rollers import take_trial
from app.engine.battle.spent import spend, spent_by
from app.engine.content.conditions import Tick
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.settings import change_settings
from app.engine.state import NOBODY
from app.engine.warbands.trials import trial


def roll_to_strike_first(play: Play, one_id: str, other_id: str) -> str:
    """The fighter who wins the roll-off."""
    pair = play.get(Fighter, one_id), play.get(Fighter, other_id)
    with play.scope(battle=pair[0].battle):
        rolls = [0, 0]
        while rolls[0] == rolls[1]:
            rolls = [play.roll("D6", f"Roll-off: {f.name}", by=f.warband).total for f in pair]
        first = pair[rolls[1] > rolls[0]]
        play.report(Noted(text=f"{first.name} strikes first."))
    return first.id


def use_optional_criticals(play: Play, optional: bool) -> None:
    change_settings(play, play.one(CombatSettings).but(optional_criticals=optional))


def make_attack(play: Play, engagement: Engagement) -> BlowOutcome:
    """Roll every die of an attack, and apply the result to the target."""
    COMBAT.use(play)
    CRITICALS.use(play)
    fight = size_up(play, engagement)
    attacker, target = fight.attacker.fighter, fight.target.fighter
    if not target.in_play or attacker.presence is not Presence.ON_TABLE:
        raise Refusal(f"{(attacker if target.in_play else target).name} is not on the table.")
    with play.scope(battle=attacker.battle):
        verb = "shoots at" if fight.grip.shooting else "attacks"
        play.report(Noted(text=f"{attacker.name} {verb} {target.name}."))
        play.require(
            attacker.condition is Condition.STANDING
            or strike_order(play, engagement, fight).together,
            f"{attacker.name} is {attacker.condition}, and cannot attack.",
            rule="Warriors who are down",
        )
        if fight.grip.shooting and Tick.RELOADING in engagement.ticks:
            weapon, box = fight.grip.main.name.lower(), Tick.RELOADING.label
            raise Refusal(f"The {weapon} cannot shoot yet. Clear “{box}” if it can.", "Reloading")
        if target.warband in allies_of(play, attacker.battle, attacker.warband):
            attack_ally(play, attacker.battle, attacker.warband, target.warband)
        play.put(attacker.but(opponent=target.id, grip=fight.grip.name))
        if not fight.grip.shooting:
            play.put(target.but(opponent=attacker.id, grip=fight.target_grip.name))
        lash_back(play, fight, engagement, None)
        if play.get(Fighter, attacker.id).condition is not attacker.condition:
            return BlowOutcome.UNHARMED
        stage = partial(play.rolling_for, "attack", attacker.id)
        rolled = roll_against(play, target, fight.attack, fight.defending, attacker.warband, stage)
        if Defence.PARRY in rolled.defences:
            spend(play, target, Tick.PARRIED)
        if rolled.defences.get(Defence.PARRY) or rolled.defences.get(Defence.SECOND_PARRY):
            _break_weapon(play, fight)
        if Party.ATTACKER in rolled.rerolled:
            spend_reroll(play, attacker, fight.striking)
        _use_up(play, fight, engagement)
        apply_harm(play, target.id, rolled.harm, attacker.id)
        if rolled.hits and play.get(Fighter, target.id).in_play:
            _afflict(play, fight)
        lash_back(play, fight, engagement, rolled)
    return rolled.harm.outcome


def _use_up(play: Play, fight: Matchup, engagement: Engagement) -> None:
    attacker, target, grip = fight.attacker, fight.target, fight.grip
    for model, held, dosed in (
        (attacker, fight.striking, Tick.DOSED),
        (target, fight.defending, Tick.TARGET_DOSED),
    ):
        for source, modifier in held:
            if modifier.once and modifier.charm == IMPOSSIBLE and not modifier.reroll:
                model.roller.spend(play, source)
        if dosed in engagement.ticks and any(box.id == dosed for box in fight.boxes):
            spend(play, model.fighter, Tick.DOSED)
    spent = was = spent_by(play, attacker.fighter)
    if grip.shooting:
        now, id_ = play.get(Battle, spent.battle).round, grip.main.item.id
        carried = sum(weapon.item.id == id_ for weapon in attacker.weapons)
        shot = min(carried, sum(blow.attacks for blow in fight.attack.blows))
        empty = [each for each in spent.empty if each[1] >= now]
        empty += [(id_, now + fight.reloads)] * (shot if fight.reloads else 0)
        spent = spent.but(empty=tuple(empty), fired_at=NOBODY)
    elif any("pistol" in weapon.ids for weapon in grip.held):
        spent = spent.but(fired_at=target.fighter.id)
    if spent != was:
        play.put(spent)


def _break_weapon(play: Play, fight: Matchup) -> None:
    need = min((held.modifier.breaks_on for held in fight.defending), default=IMPOSSIBLE)
    purpose, by = f"To break the weapon, {need}+", fight.target.fighter.warband
    if need < IMPOSSIBLE and play.roll("D6", purpose, by=by).total >= need:
        remind(play, fight.attacker.fighter.id, "The parried weapon is broken")
        play.report(Noted(text=f"The parried weapon of {fight.attacker.name} is broken."))


def _afflict(play: Play, fight: Matchup) -> None:
    target = fight.target
    for modifier in dict.fromkeys(h.modifier for h in fight.striking if h.modifier.afflicts):
        by, need = modifier.resisted_by, modifier.afflicts_on
        purpose, side = f"{modifier.afflicts}? {need}+", fight.attacker.fighter.warband
        if need > AUTOMATIC and play.roll("D6", purpose, by=side).total < need:
            continue
        if not (by and take_trial(play, trial(target.roller, by)).passed):
            remind(play, target.fighter.id, modifier.afflicts)
            play.report(Noted(text=f"{target.name}. {modifier.afflicts}."))
