"""One model attacks another: what to tick, who strikes first, and rolling it for real."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.engine.battle.alliances.pacts import allies_of, attack_ally
from app.engine.battle.combat.blows import Outcome
from app.engine.battle.combat.charts import CRITICALS
from app.engine.battle.combat.combatants import combatant, spells_of
from app.engine.battle.combat.edges import COMBAT, Tick
from app.engine.battle.combat.harm import apply_harm, roll_against
from app.engine.battle.combat.matchup import Engagement, Matchup, pace, weigh_up, with_implied
from app.engine.battle.effect import effects_in
from app.engine.battle.events import Noted
from app.engine.battle.records import Condition, Fighter, Presence, Progress, Remark, in_play
from app.engine.battle.spent import LUCKY_CHARM, is_spent, still_has
from app.engine.content.flags import Flag
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.play import Play
from app.engine.state import State
from app.engine.wording import listed

_TURNED_ROUND = {Tick.CHARGING: Tick.CHARGED, Tick.CHARGED: Tick.CHARGING}
_SHARED = {Tick.FIRST_ROUND, Tick.INDOORS}


def usual_ticks(state: State, attacker_id: str, target_id: str) -> frozenset[Tick]:
    """The boxes that the rosters and the battle so far can tick without being told."""
    attacker = combatant(state, state.get(Fighter, attacker_id))
    target = combatant(state, state.get(Fighter, target_id))
    progress = state.get(Progress, attacker.fighter.battle)
    known = {
        Tick.STOOD_UP: progress.active == attacker_id and progress.remark is Remark.STOOD_UP,
        Tick.HATRED: not target.kinds.isdisjoint(attacker.hates),
        Tick.FRENZIED: Flag.FRENZY in attacker.rules
        and not is_spent(state, attacker.fighter, Flag.FRENZY),
        Tick.CHARM: still_has(state, target.fighter, LUCKY_CHARM),
    }
    return frozenset(tick for tick, holds in known.items() if holds)


def targets_for(state: State, attacker_id: str) -> list[Fighter]:
    """Everyone else on the table: enemies, then creatures, then allies, then comrades."""
    attacker = state.get(Fighter, attacker_id)
    allies = allies_of(state, attacker.battle, attacker.warband)
    others = (f for f in in_play(state, attacker.battle) if f.id != attacker_id)
    return sorted(
        others, key=lambda f: (f.warband == attacker.warband, f.warband in allies, not f.warband)
    )


def engage(state: State, attacker_id: str, target_id: str = "") -> Engagement:
    """Each holds what it last held. With no target named, the last one if it is still there."""
    attacker = state.get(Fighter, attacker_id)
    targets = sorted(targets_for(state, attacker_id), key=lambda f: f.id != attacker.opponent)
    target = state.get(Fighter, target_id) if target_id else targets[0]
    shot_last = combatant(state, target).grip(target.grip).shooting
    return Engagement(
        attacker=attacker.id,
        target=target.id,
        grip=attacker.grip,
        target_grip="" if shot_last else target.grip,
        ticks=usual_ticks(state, attacker.id, target.id),
    )


def opening_engagement(state: State, battle: str, selected: str) -> Engagement | None:
    """The model that is acting attacks the selected one; or else the selected one attacks."""
    here = {fighter.id: fighter for fighter in in_play(state, battle)}
    if len(here) < 2:
        return None
    progress = state.get(Progress, battle)
    active, chosen = here.get(progress.active), here.get(selected)
    if active and chosen and active.warband != chosen.warband:
        return engage(state, active.id, chosen.id)
    to_move = max(here.values(), key=lambda f: bool(f.warband) and f.warband == progress.side)
    return engage(state, (chosen or active or to_move).id)


def size_up(state: State, engagement: Engagement) -> Matchup:
    attacker = state.get(Fighter, engagement.attacker)
    target = state.get(Fighter, engagement.target)
    if attacker.id == target.id or attacker.battle != target.battle:
        raise Refusal("Choose two different models of the same battle.")
    matchup = weigh_up(state, combatant(state, attacker), combatant(state, target), engagement)
    if rules := "; ".join(_beyond_the_two(state, attacker.battle)):
        return replace(matchup, not_counted=(*matchup.not_counted, f"the table: {rules}."))
    return matchup


def _beyond_the_two(state: State, battle: str) -> Iterator[str]:
    """What else on the table may bear on an attack, unknown to the helper."""
    if casters := [f.name for f in in_play(state, battle) if spells_of(state, f)]:
        yield f"any spell or prayer in play, from {listed(casters, 'or')}"
    for effect, now in effects_in(state, battle):
        yield from effect.uncounted(state, now)


def riposte(state: State, engagement: Engagement) -> Engagement:
    """The same fight from the other side."""
    ticks = with_implied(engagement.ticks)
    turned = {_TURNED_ROUND[tick] for tick in ticks if tick in _TURNED_ROUND} | (ticks & _SHARED)
    was_shooting = size_up(state, engagement).grip.shooting
    return Engagement(
        attacker=engagement.target,
        target=engagement.attacker,
        grip=engagement.target_grip,
        target_grip="" if was_shooting else engagement.grip,
        ticks=usual_ticks(state, engagement.target, engagement.attacker) | turned,
    )


@dataclass(frozen=True)
class StrikeOrder:
    text: str
    together: bool = False
    roll_off: bool = False


def strike_order(state: State, engagement: Engagement) -> StrikeOrder:
    """Who strikes first in close combat."""
    fight = size_up(state, engagement)
    if fight.grip.shooting:
        return StrikeOrder("")
    if fight.attack.guard.helpless:
        return StrikeOrder(f"{fight.target.name} is stunned, and goes out without a roll.")
    if fight.attack.guard.floored:
        return StrikeOrder(f"{fight.target.name} is down: any unsaved wound is the end.")
    own = pace(state, fight.attacker, fight.grip, fight.target, engagement.ticks)
    back = riposte(state, engagement).ticks
    other = pace(state, fight.target, fight.target_grip, fight.attacker, back)
    if own != other:
        first = fight.attacker if own > other else fight.target
        why = f", Initiative {max(own, other)[1]} to {min(own, other)[1]}" * (own[0] == other[0])
        return StrikeOrder(f"{first.name} strikes first{why}.")
    if state.one(HouseRules).simultaneous_combat:
        return StrikeOrder("Equal Initiative: both strike, even if one falls.", together=True)
    return StrikeOrder("Equal Initiative: roll off to strike first.", roll_off=True)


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


def make_attack(play: Play, engagement: Engagement) -> Outcome:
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
            attacker.condition is Condition.STANDING or strike_order(play, engagement).together,
            f"{attacker.name} is {attacker.condition}, and cannot attack.",
            rule="Warriors who are down",
        )
        if target.warband in allies_of(play, attacker.battle, attacker.warband):
            attack_ally(play, attacker.battle, attacker.warband, target.warband)
        play.put(attacker.but(opponent=target.id, grip=fight.grip.name))
        if not fight.grip.shooting:
            play.put(target.but(opponent=attacker.id, grip=fight.target_grip.name))
        harm = roll_against(play, target, fight.attack, attacker.warband)
        apply_harm(play, target.id, harm, attacker.id)
    return harm.outcome
