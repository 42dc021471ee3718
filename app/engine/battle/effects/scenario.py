"""The battle's scenario."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from app.engine.battle.checklist import Duty
from app.engine.battle.effect import EffectCard, EffectOffer, RoutRule, TableEffect
from app.engine.battle.ending import still_holding
from app.engine.battle.fighters import recover, remind, update_fighter
from app.engine.battle.handover import BattleResult
from app.engine.battle.moments import time_is_up
from app.engine.battle.records import (
    Battle,
    Fighter,
    Presence,
    fighters_of,
    reserves,
    side_of,
)
from app.engine.battle.scenarios.awards import ask_awards
from app.engine.battle.scenarios.catalogue import find_scenario, use_scenario
from app.engine.battle.scenarios.choosing import find_defender
from app.engine.battle.scenarios.counters import (
    Scoreboard,
    drop_shards,
    fish,
    pick_up_shard,
    scenario_of,
    scoreboard,
    search_building,
)
from app.engine.battle.scenarios.scenario import Routing, RuleMoment
from app.engine.battle.scenarios.set_up import (
    roll_reinforcements,
    seat_first_side,
    take_set_up_step,
)
from app.engine.battle.scenarios.special_rules import (
    SCENARIO_EFFECT,
    apply_rule,
    bring_on,
    creatures_in,
    rules_for,
    slain_in,
)
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.rollers import Source
from app.engine.wording import listed

_RULE = "rule"


class ScenarioRules(TableEffect):
    id = SCENARIO_EFFECT
    order = 10

    def applies(self, state: State, battle: Battle) -> bool:
        return bool(battle.setup.scenario and find_scenario(state, battle.setup.scenario))

    def set_up(self, play: Play, battle: Battle) -> None:
        scenario, setup = use_scenario(play, battle.setup.scenario), battle.setup
        if not setup.defender:
            defender = find_defender(play, scenario.id, setup.sides)
            play.put(battle.but(setup=setup.but(defender=defender)))
            play.put(scoreboard(play, battle.id).but(named_defender=True))
        for step in scenario.set_up:
            take_set_up_step(step, play, play.get(Battle, battle.id))
        if scenario.names_first_side:
            defender_first = scenario.first_turn == "defender"
            seat_first_side(play, play.get(Battle, battle.id), defender=defender_first)
        for creature in scenario.creatures:
            if not creature.waits:
                bring_on(play, battle.id, creature.name)
        for place, rule in enumerate(scenario.rules):
            if rule.at is RuleMoment.SET_UP and rule.brings:
                apply_rule(play, battle.id, place)
            elif rule.at is RuleMoment.SET_UP:
                self.due(play, battle, rule.name, task=_RULE, value=place, optional=not rule.dice)

    def _remind(
        self, play: Play, battle: Battle, moment: RuleMoment, warband: str = NOBODY
    ) -> None:
        whose = f": {side_of(play, battle.id, warband).name}" if warband else ""
        for place, rule in enumerate(scenario_of(play, battle.id).rules):
            if rule.falls_due(moment, battle.clock):
                self.due(
                    play,
                    battle,
                    rule.name + whose,
                    task=_RULE,
                    warband=warband,
                    value=place,
                    optional=not (rule.dice or rule.brings),
                )

    def round_start(self, play: Play, battle: Battle) -> None:
        self._remind(play, battle, RuleMoment.ROUND_START)

    def round_end(self, play: Play, battle: Battle) -> None:
        for creature in creatures_in(play, battle.id):
            if creature.in_play:
                recover(play, creature)
        self._remind(play, battle, RuleMoment.ROUND_END)

    def switched_off(self, play: Play, battle: Battle) -> None:
        board = scoreboard(play, battle.id)
        play.delete(*play.where(Scoreboard, battle=battle.id))
        if board.named_defender:
            play.put(battle.but(setup=battle.setup.but(defender=NOBODY)))
        for id_ in board.caught_out:
            remind(play, id_, "")
        for warband in battle.setup.sides if board.arrive_on else ():
            for fighter in reserves(play, battle.id, warband):
                update_fighter(play, fighter.but(presence=Presence.ON_TABLE))

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        awaited = scoreboard(play, battle.id).arrive_on and reserves(play, battle.id, warband)
        if awaited and battle.clock > 1:
            name = side_of(play, battle.id, warband).name
            self.due(play, battle, f"Reinforcements: {name}", warband=warband)
        self._remind(play, battle, RuleMoment.TURN_START, warband)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        if duty.task == _RULE:
            return apply_rule(play, battle.id, duty.value)
        return roll_reinforcements(play, battle.id, duty.warband)

    def fighter_changed(self, play: Play, battle: Battle, was: Fighter, now: Fighter) -> None:
        if now.lost and not was.lost:
            drop_shards(play, now.id)

    def rout_rule(self, state: State, battle: Battle, warband: str, rule: RoutRule) -> RoutRule:
        defends = warband == battle.setup.defender
        return routing_rule(scenario_of(state, battle.id).rout, rule, defends=defends)

    def uncounted(self, state: State, battle: Battle) -> Iterator[str]:
        scenario = scenario_of(state, battle.id)
        yield from (f"{rule.name} ({scenario.name})" for rule in scenario.rules if rule.attacks)

    def modifiers(self, state: State, battle: Battle, fighter: Fighter) -> Iterator[Source]:
        return rules_for(state, battle, fighter)

    def turn_limit(self, state: State, battle: Battle) -> int:
        return scenario_of(state, battle.id).turn_limit

    def victors(self, state: State, battle: Battle) -> tuple[str, ...] | None:
        scenario, tally = scenario_of(state, battle.id), scoreboard(state, battle.id).tally
        if scenario.escape:
            return _escaped(state, battle, leader_only=scenario.escape == "defending-leader")
        if not (scenario.score or scenario.most_shards_wins):
            return None
        here = [f.model for f in fighters_of(state, battle.id) if f.presence is not Presence.LEFT]
        carried_off = tally.counters and not tally.loose
        carried_off = carried_off and not any(burden.model in here for burden in tally.burdens)
        if not (time_is_up(state, battle.id) or (scenario.most_shards_wins and carried_off)):
            return None
        measure = tally.held_by if scenario.most_shards_wins else tally.score_of
        scores = {band: measure(band) for band in still_holding(state, battle.id)}
        best = tuple(band for band, score in scores.items() if score == max(scores.values()))
        return best if len(best) == 1 else ()

    def battle_end(self, play: Play, battle: Battle, result: BattleResult) -> BattleResult:
        tally = scoreboard(play, battle.id).tally.but(slain=tuple(slain_in(play, battle.id)))
        sides = ask_awards(
            play, battle.setup, result.sides, result.winners, result.takedowns, tally
        )
        return result.but(sides=sides)

    def cards(self, state: State, battle: Battle) -> Iterator[EffectCard]:
        scenario, board = scenario_of(state, battle.id), scoreboard(state, battle.id)
        tally = board.tally
        card = EffectCard(
            kind="Scenario",
            title=scenario.name,
            line=scenario.goal,
            detail=f"{scenario.brief} {scenario.victory}",
            icon=scenario.icon,
            colour="#7A4A2B",
        )
        offers = []
        if tally.counters and not tally.loose:
            figure = "–".join(str(tally.held_by(band)) for band in battle.setup.sides)
            card = replace(card, figure=figure, status="shards held")
        elif tally.counters:
            where = "in the pool" if scenario.fishing else "loose"
            status = f"{tally.loose} of {tally.counters} {where}"
            card = replace(card, tokens=tally.loose, token_icon="crystal-growth", status=status)
            take = ("Fish", fish) if scenario.fishing else ("Pick up", pick_up_shard)
            offers.append(EffectOffer("take", take[0], partial(take[1], battle=battle.id)))
        elif scenario.search and tally.finder:
            card = replace(card, status="Found", hint=tally.finder.name)
        elif scenario.search:
            card = replace(card, figure=str(board.searched), status="searched")
            offers.append(
                EffectOffer("search", "Search", partial(search_building, battle=battle.id))
            )
        elif scenario.score:
            figure = "–".join(str(tally.score_of(band)) for band in battle.setup.sides)
            card = replace(card, figure=figure, status=scenario.score)
        elif away := sum(len(reserves(state, battle.id, band)) for band in battle.setup.sides):
            card = replace(card, figure=str(away), status="yet to arrive")
        elif board.caught_out and battle.clock <= 1:
            names = listed([state.get(Fighter, id_).name for id_ in board.caught_out])
            card = replace(card, figure=str(len(board.caught_out)), status="caught out", hint=names)
        elif scenario.creatures:
            alive = sum(creature.in_play for creature in creatures_in(state, battle.id))
            card = replace(card, figure=str(alive), status="on the table")
        yield replace(card, offers=tuple(offers))

    def problems(self, state: State, battle: Battle) -> Iterator[str]:
        if scoreboard(state, battle.id).tally.loose < 0:
            yield f"More shards are carried in “{battle.setup.title}” than were placed."


def _escaped(state: State, battle: Battle, *, leader_only: bool) -> tuple[str, ...] | None:
    for warband in still_holding(state, battle.id):
        models = [f for f in fighters_of(state, battle.id, warband) if not f.lost]
        if leader_only:
            models = [f for f in models if f.leader and warband == battle.setup.defender]
        if {model.presence for model in models} - {Presence.ABSENT} == {Presence.LEFT}:
            return (warband,)
    return None


def routing_rule(routing: Routing, rule: RoutRule, *, defends: bool) -> RoutRule:
    match routing, defends:
        case Routing.DEFENDER_BY_CHOICE, True:
            return replace(rule, tests=False, percent=50)
        case (Routing.NEVER, _) | (Routing.ESCORT, True):
            return replace(rule, tests=False)
        case (Routing.FROM_HALF | Routing.ESCORT, _) | (Routing.DEFENDER_FROM_HALF, True):
            return replace(rule, percent=50)
    return rule


EFFECTS = (ScenarioRules(),)
