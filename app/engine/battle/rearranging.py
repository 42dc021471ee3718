"""Changing what is on the table once a battle has begun: its rules, effects and twist."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.engine.battle.checklist import Duty
from app.engine.battle.deck import lay_deck
from app.engine.battle.effect import Showing, TableEffect, effect_named, effects_in
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import update_fighter
from app.engine.battle.handover import ROLLED
from app.engine.battle.muster import field_warband, unmustered
from app.engine.battle.records import Battle, Fighter, Presence, Progress, Stage, side_of
from app.engine.battle.rules import BattleRules
from app.engine.battle.scenarios.catalogue import scenario_named
from app.engine.battle.scenarios.choosing import roll_scenario
from app.engine.battle.twists import TWISTS, twist_named
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.warbands.mustering import Recruits, enlist

MOST_ROUNDS = 99


@contextmanager
def _rearranging(play: Play, battle_id: str) -> Iterator[None]:
    """Clear away the effects that the change inside ends, and set up those that it begins."""
    before = [effect for effect, _ in effects_in(play, battle_id)]
    with play.scope(battle=battle_id):
        yield
        for effect in before:
            if not effect.applies(play, play.get(Battle, battle_id)):
                _clear_away(play, play.get(Battle, battle_id), effect)
        for effect, battle in effects_in(play, battle_id):
            if effect not in before:
                effect.set_up(play, battle)


def _clear_away(play: Play, battle: Battle, effect: TableEffect) -> None:
    effect.switched_off(play, battle)
    for kind in (Duty, Showing):
        play.delete(*play.where(kind, battle=battle.id, effect=effect.id))
    for creature in play.where(Fighter, battle=battle.id, source=effect.id):
        if battle.round == 0:
            play.delete(creature)
        elif creature.in_play:
            update_fighter(play, creature.but(presence=Presence.LEFT))


def switch_effect(play: Play, battle_id: str, effect_id: str, on: bool) -> None:
    battle, effect = play.get(Battle, battle_id), effect_named(effect_id)
    if on != (effect_id in battle.effects):
        with _rearranging(play, battle_id):
            others = tuple(id_ for id_ in battle.effects if id_ != effect_id)
            play.put(battle.but(effects=(*others, effect_id) if on else others))
            play.report(Noted(text=f"{effect.title} is switched {'on' if on else 'off'}."))


def choose_twist(play: Play, battle_id: str, twist_id: str) -> None:
    """One twist a battle: by its id, `ROLLED`, or "" for none."""
    if twist_id == play.get(Battle, battle_id).twist:
        return
    with _rearranging(play, battle_id):
        play.put(play.get(Battle, battle_id).but(twist=""))
    with _rearranging(play, battle_id):
        if not twist_id:
            play.report(Noted(text="The battle has no twist."))
            return
        twists = TWISTS.use(play).twists
        if twist_id == ROLLED:
            twist_id = twists[play.roll(f"D{len(twists)}", "Which twist?").total - 1].id
        twist = twist_named(play, twist_id)
        play.put(play.get(Battle, battle_id).but(twist=twist.id))
        play.report(Highlight(text=f"The twist is {twist.name}."))


def require_playable(play: Play, battle: Battle) -> None:
    for effect, _ in effects_in(play, battle.id):
        if battle.setup.scenario in effect.barred_scenarios():
            name = scenario_named(play, battle.setup.scenario).name
            reason = f"{name} is never played on the {effect.title}. Choose another scenario."
            play.require(False, reason, rule=f"The {effect.title}")


def choose_scenario(play: Play, battle_id: str, scenario_id: str) -> None:
    """By its id, `ROLLED`, or "" for none. The last one's counters and reserves go with it."""
    battle = play.get(Battle, battle_id)
    if scenario_id == battle.setup.scenario:
        return
    with _rearranging(play, battle_id):
        reason = "The battle is under way. A change of scenario starts its set-up afresh."
        play.require(not battle.round, reason, rule="One scenario a battle")
        play.put(battle.but(setup=battle.setup.but(scenario="")))
    with _rearranging(play, battle_id):
        battle = play.get(Battle, battle_id)
        if scenario_id == ROLLED:
            barred = [s for e, _ in effects_in(play, battle_id) for s in e.barred_scenarios()]
            scenario_id = roll_scenario(play, battle.setup.sides, barred)
        elif scenario_id:
            play.report(Noted(text=f"The scenario is {scenario_named(play, scenario_id).name}."))
        else:
            play.report(Noted(text="The battle has no scenario."))
        require_playable(play, play.put(battle.but(setup=battle.setup.but(scenario=scenario_id))))


def change_rules(play: Play, battle_id: str, rules: BattleRules) -> None:
    """Card options take hold at the next shuffle. The campaign remembers them for next time."""
    battle = play.get(Battle, battle_id)
    if rules == battle.rules:
        return
    with _rearranging(play, battle_id):
        play.report(Noted(text="The battle's rules were changed."))
        if rules.turn_system is not battle.rules.turn_system and battle.round:
            reason = "The battle is under way. Changing its turn system ends this round."
            play.require(False, reason, rule="One turn system a battle")
            play.delete(*play.where(Duty, battle=battle_id))
            play.put(Progress(id=battle_id, stage=Stage.CLOSING))
            lay_deck(play, battle_id)
            battle = battle.but(played=battle.round, clock=battle.round)
        elif rules.rounds_a_tick != battle.rules.rounds_a_tick:
            battle = _with_clock_kept(play, battle, rules)
        play.put_all([battle.but(rules=rules), rules])


def _with_clock_kept(play: Play, battle: Battle, rules: BattleRules) -> Battle:
    """Recount the rounds played, so that the effects' clock neither jumps nor stalls."""
    closed = play.get(Progress, battle.id).stage.between_rounds
    return battle.but(played=(battle.clock - (not closed)) * rules.rounds_a_tick)


def set_last_round(play: Play, battle_id: str, limit: int) -> None:
    """0 leaves it to the scenario."""
    battle = play.get(Battle, battle_id)
    if not 0 <= limit <= MOST_ROUNDS:
        raise Refusal(f"The last round is from 1 to {MOST_ROUNDS}, or 0 for the scenario's own.")
    if limit != battle.limit:
        text = f"Round {limit} is the last." if limit else "The scenario sets the last round."
        play.report(Noted(text=text, battle=battle_id))
        play.put(battle.but(limit=limit))


def go_first(play: Play, battle_id: str, warband: str) -> None:
    """Turn the order round, so that one warband leads it."""
    battle = play.get(Battle, battle_id)
    name = side_of(play, battle_id, warband).name
    if battle.order[0] != warband:
        place = battle.order.index(warband)
        play.report(Noted(text=f"{name} will go first.", battle=battle_id))
        play.put(battle.but(order=battle.order[place:] + battle.order[:place]))


def rearrange_table(
    play: Play,
    battle_id: str,
    *,
    rules: BattleRules,
    effects: tuple[str, ...],
    twist: str,
    limit: int,
    scenario: str,
) -> None:
    """Everything that the table's options sheet holds, as one step."""
    change_rules(play, battle_id, rules)
    for effect in play.get(Battle, battle_id).effects:
        switch_effect(play, battle_id, effect, effect in effects)
    choose_scenario(play, battle_id, scenario)
    for effect in effects:
        switch_effect(play, battle_id, effect, True)
    choose_twist(play, battle_id, twist)
    set_last_round(play, battle_id, limit)


def reinforce(play: Play, battle_id: str, warband: str, recruits: Recruits | None = None) -> None:
    """Add typed names to a side's roster, and field every model that the roster has gained."""
    side = side_of(play, battle_id, warband)
    if side.routed:
        raise Refusal(f"{side.name} has routed.")
    if recruits:
        enlist(play, warband, recruits)
    joining = unmustered(play, battle_id, warband)
    if not joining:
        raise Refusal(f"Type or paste the warriors of {side.name}, one on each line.")
    with play.scope(battle=battle_id):
        models = "1 model takes" if joining == 1 else f"{joining} models take"
        play.report(Noted(text=f"{models} the field for {side.name}."))
        field_warband(play, play.get(Battle, battle_id), warband)
