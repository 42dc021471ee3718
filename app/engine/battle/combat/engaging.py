"""Setting an attack up: whom against, what is ticked already, and who strikes first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.engine.battle.alliances.pacts import allies_of
from app.engine.battle.combat.combatants import Combatant, combatant
from app.engine.battle.combat.matchup import (
    Engagement,
    Matchup,
    as_targets,
    attackers_own,
    pace,
    targets_own,
    weigh_up,
    with_implied,
)
from app.engine.battle.effect import effects_in
from app.engine.battle.records import Fighter, Progress, Remark, in_play
from app.engine.battle.spent import empty_weapons, spent_by, was_just_spent
from app.engine.content.conditions import Tick
from app.engine.content.modifiers import IMPOSSIBLE
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.state import NOBODY, State

_TURNED_ROUND: dict[str, str] = {Tick.CHARGING: Tick.CHARGED, Tick.CHARGED: Tick.CHARGING}
_SHARED = {Tick.FIRST_ROUND, Tick.INDOORS}
_QUARTER_COVER = "A quarter of the body hidden, even by a warrior, is cover."


def usual_ticks(state: State, attacker_id: str, target_id: str, grip: str = "") -> frozenset[str]:
    """The boxes that the rosters and the battle so far can tick without being told."""
    attacker = combatant(state, state.get(Fighter, attacker_id))
    return _usual(state, attacker, combatant(state, state.get(Fighter, target_id)), grip)


def _usual(state: State, attacker: Combatant, target: Combatant, grip: str) -> frozenset[str]:
    progress = state.get(Progress, attacker.fighter.battle)
    theirs = (m for source in target.roller.sources for m in source.rules.modifiers)
    known = {
        Tick.STOOD_UP: progress.active == attacker.fighter.id
        and progress.remark is Remark.STOOD_UP,
        Tick.HATRED: attacker.hates(target),
        Tick.CHARM: any(modifier.charm < IMPOSSIBLE for modifier in theirs),
        Tick.PARRIED: was_just_spent(state, target.fighter, Tick.PARRIED),
        Tick.TARGET_DOSED: Tick.DOSED in target.roller.ticks,
        Tick.RELOADING: _is_reloading(state, attacker, grip),
        Tick.FIRED: _has_fired(state, attacker.fighter),
    }
    return attacker.roller.ticks | {tick for tick, holds in known.items() if holds}


def _is_reloading(state: State, model: Combatant, grip: str) -> bool:
    """Of a brace, one may be loaded while the other is not."""
    empty = empty_weapons(state, model.fighter)
    if not empty or not (held := model.grip(grip)).shooting:
        return False
    id_ = held.main.item.id
    return empty.count(id_) >= sum(weapon.item.id == id_ for weapon in model.weapons)


def _has_fired(state: State, fighter: Fighter) -> bool:
    """The combat lasts while the foe at whom it fired is on the table."""
    foe = state.find(Fighter, spent_by(state, fighter).fired_at)
    return foe is not None and foe.in_play


def targets_for(state: State, attacker_id: str) -> list[Fighter]:
    """Everyone else on the table: enemies, then creatures, then allies, then comrades."""
    attacker = state.get(Fighter, attacker_id)
    allies = allies_of(state, attacker.battle, attacker.warband)
    others = (f for f in in_play(state, attacker.battle) if f.id != attacker_id)
    return sorted(
        others, key=lambda f: (f.warband == attacker.warband, f.warband in allies, not f.warband)
    )


def engage(state: State, attacker_id: str, target_id: str = NOBODY) -> Engagement:
    """Each holds what it last held. With no target named, the last one if it is still there."""
    one = state.get(Fighter, attacker_id)
    targets = sorted(targets_for(state, attacker_id), key=lambda f: f.id != one.opponent)
    other = state.get(Fighter, target_id) if target_id else targets[0]
    attacker, target, grip = combatant(state, one), combatant(state, other), one.grip
    if _has_fired(state, one):
        grips = (attacker.grip(grip), *attacker.grips)
        fresh = (g.name for g in grips if not any("pistol" in weapon.ids for weapon in g.held))
        grip = next(fresh, grip)
    return Engagement(
        attacker=one.id,
        target=other.id,
        grip=grip,
        target_grip="" if target.grip(other.grip).shooting else other.grip,
        ticks=_usual(state, attacker, target, grip),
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


def toggled(was: Engagement, box: str) -> Engagement:
    """Clearing a box clears those that imply it."""
    if box not in with_implied(was.ticks):
        return was.but(ticks=was.ticks | {box})
    return was.but(ticks=frozenset(t for t in was.ticks if box not in with_implied({t})))


def size_up(state: State, engagement: Engagement) -> Matchup:
    attacker = state.get(Fighter, engagement.attacker)
    target = state.get(Fighter, engagement.target)
    if attacker.id == target.id or attacker.battle != target.battle:
        raise Refusal("Choose two different models of the same battle.")
    matchup = weigh_up(state, attacker, target, engagement)
    if rules := "; ".join(_beyond_the_two(state, attacker.battle)):
        return replace(matchup, not_counted=(*matchup.not_counted, f"the table: {rules}."))
    return matchup


def _beyond_the_two(state: State, battle: str) -> Iterator[str]:
    for effect, now in effects_in(state, battle):
        yield from effect.uncounted(state, now)


def riposte(state: State, engagement: Engagement) -> Engagement:
    """The same fight from the other side."""
    attacker = combatant(state, state.get(Fighter, engagement.attacker))
    was_shooting = attacker.grip(engagement.grip).shooting
    return Engagement(
        attacker=engagement.target,
        target=engagement.attacker,
        grip=engagement.target_grip,
        target_grip="" if was_shooting else engagement.grip,
        ticks=usual_ticks(state, engagement.target, engagement.attacker) | _turned(engagement),
    )


def _turned(engagement: Engagement) -> set[str]:
    ticks = with_implied(engagement.ticks)
    turned = {_TURNED_ROUND[tick] for tick in ticks if tick in _TURNED_ROUND} | (ticks & _SHARED)
    return turned | targets_own(ticks) | set(map(as_targets, attackers_own(ticks)))


@dataclass(frozen=True)
class StrikeOrder:
    text: str
    together: bool = False
    roll_off: bool = False


def strike_order(state: State, engagement: Engagement, fight: Matchup | None = None) -> StrikeOrder:
    """Who strikes first in close combat. Give the `fight` if it has been sized up already."""
    fight = fight or size_up(state, engagement)
    if fight.grip.shooting:
        return StrikeOrder("")
    if fight.attack.guard.helpless:
        return StrikeOrder(f"{fight.target.name} is stunned, and goes out without a roll.")
    if fight.attack.guard.floored:
        return StrikeOrder(f"{fight.target.name} is down: any unsaved wound is the end.")
    progress = state.get(Progress, fight.target.fighter.battle)
    risen = progress.active == engagement.target and progress.remark is Remark.STOOD_UP
    own = pace(fight.attacker, fight.grip, fight.target, engagement.ticks)
    back = _turned(engagement) | {*[Tick.STOOD_UP] * risen}
    other = pace(fight.target, fight.target_grip, fight.attacker, back)
    opener = next((held.name for held in fight.striking if held.modifier.opens), "")
    shot = f"The {opener.lower()} shoots before any blow. " if opener else ""
    if own != other:
        first = fight.attacker if own > other else fight.target
        why = f", Initiative {max(own, other)[1]} to {min(own, other)[1]}" * (own[0] == other[0])
        return StrikeOrder(f"{shot}{first.name} strikes first{why}.")
    if state.one(HouseRules).simultaneous_combat:
        return StrikeOrder(
            f"{shot}Equal Initiative: both strike, even if one falls.", together=True
        )
    return StrikeOrder(f"{shot}Equal Initiative: roll off to strike first.", roll_off=True)


def advice_on(state: State, fight: Matchup, order: StrikeOrder) -> str:
    """The one line that the players most need before they roll."""
    attacker, target = fight.attacker.fighter, fight.target.fighter
    if target.warband in allies_of(state, attacker.battle, attacker.warband):
        return "This is an attack on an ally."
    if not fight.grip.shooting:
        return order.text
    lines = [_QUARTER_COVER] * state.one(HouseRules).cover
    if (printed := fight.grip.main.item.range).isdecimal():
        reach = int(printed) + sum(held.modifier.range for held in fight.striking)
        reach //= 2 if any(held.modifier.halves_range for held in fight.striking) else 1
        lines.insert(0, f'Range {reach}", long beyond {reach / 2:g}".')
    return " ".join(lines)


def edge_question(state: State) -> str:
    """What to ask when the target has been knocked down or stunned."""
    sharp = state.one(HouseRules).falling_at_edges
    return f'Down within 1" of {"a sharp" if sharp else "an"} edge?'
