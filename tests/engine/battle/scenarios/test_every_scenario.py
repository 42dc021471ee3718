"""Each shipped scenario, played to its awards by a seeded player."""

import random

import pytest

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.records import Outcome, Terms
from app.engine.aftermath.sequence import begin_aftermath
from app.engine.aftermath.short_form import BattleReport, result_of
from app.engine.battle.beginning import start_battle
from app.engine.battle.checklist import still_due
from app.engine.battle.effect import do_duty, effect_cards
from app.engine.battle.ending import conclude
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Battle
from app.engine.battle.rounds import advance
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.scenarios.briefing import briefing, particulars, setting_up
from app.engine.battle.scenarios.catalogue import SCENARIOS, scenario_named, scenarios
from app.engine.battle.scenarios.diagram import drawing_of
from app.engine.battle.scenarios.scenario import RewardAward
from app.engine.campaigns.turf_war.scenarios import TABLES
from app.engine.content.flags import Flag
from app.engine.content.modifiers import Support
from app.engine.content.packs import shipped_parts
from app.engine.dice.answers import AtRandom
from app.engine.state import State
from app.folders import bundled
from tests.engine.aftermath.field import Band
from tests.game import Game

IDS = list(shipped_parts("tables/scenarios"))


class Generous(AtRandom):
    """Says yes to every claim, so that each reward is earned."""

    def choice(self, question):
        yes = [option.id for option in question.options if option.id == "yes"]
        return tuple(yes) or super().choice(question)

    def number(self, question):
        return min(question.most, question.least + 1)


@pytest.fixture(scope="module")
def club():
    game = Game()
    lists = (("reikland", "champion", "warrior"), ("undead", "dreg", "zombie"), ("skaven",))
    sides = [Band(game, *each).id for each in lists]
    return game.state, sides


def set_out(club, id_, **more):
    game = Game(state=club[0])
    scenario = scenario_named(game.state, id_)
    sides = tuple(club[1][: 3 if scenario.many_sided else 2])
    return game, scenario, BattleSetup(title="A test", sides=sides, scenario=id_, **more)


def settle(game, result):
    """Play each side's sequence, and give the titles in its account."""
    game.at_random(begin_aftermath, result, Terms())
    for side in result.sides:
        game.at_random(play_out, side.warband)
    return {outcome.title for outcome in game.state.all(Outcome)}


def check_rewards(game, scenario, result):
    earned = {sequel.title for side in result.sides for sequel in side.sequels}
    rewards = [prize for prize in scenario.awards if isinstance(prize, RewardAward)]
    defended = result.setup.defender in result.winners
    unearned = "winning-attackers" if defended else "winning-defender"
    assert earned == {reward.name for reward in rewards if reward.to != unearned}
    assert earned <= settle(game, result)


@pytest.mark.parametrize("id_", IDS)
def test_it_is_tracked_to_its_awards_and_each_timed_rule_comes_up(club, id_):
    rules = BattleRules(turn_system=TurnSystem.CLASSIC_TURNS)
    game, scenario, setup = set_out(club, id_, rules=rules)
    battle = game.at_random(start_battle, setup)
    while game.state.get(Battle, battle).round <= max([1, *(r.since for r in scenario.rules)]):
        for duty in still_due(game.state, battle):
            game.at_random(do_duty, duty.id)
        game.at_random(advance, battle)
    told = " ".join(event.text for event in game.history)
    assert [rule.name for rule in scenario.rules if rule.at and rule.text not in told] == []
    assert effect_cards(game.state, battle)[0].title == scenario.name
    assert dict(briefing(game.state, battle))["To win"] == scenario.victory
    result = game.attempt(Generous(random.Random(id_)), conclude, battle, setup.sides[:1])
    check_rewards(game, scenario, result)


@pytest.mark.parametrize("id_", IDS)
def test_it_is_reported_by_the_short_form_to_its_awards(club, id_):
    game, scenario, setup = set_out(club, id_)
    report = BattleReport(setup=setup.but(defender=setup.sides[0]), winners=setup.sides[1:2])
    result = game.attempt(Generous(random.Random(id_)), result_of, report)
    check_rewards(game, scenario, result)


def test_each_is_complete_and_its_diagram_stays_on_the_table():
    everything = scenarios(State())
    assert len({scenario.name for scenario in everything}) == len(IDS) >= 60
    for scenario in everything:
        lines = dict((*setting_up(scenario), *particulars(scenario)))
        assert {"Terrain", "Deployment", "First turn", "Awards", "Source"} <= set(lines)
        assert scenario.id in IDS
        assert bundled(f"icons/{scenario.icon}.svg").is_file()
        assert {flag for each in scenario.creatures for flag in each.flags} <= set(Flag)
        assert scenario.support is Support.SHOWN or not (scenario.rules or scenario.creatures)
        drawing = drawing_of(scenario.diagram)
        points = [point for polygon in drawing.polygons for point in polygon.points]
        points += [caption.centre for caption in drawing.captions]
        assert all(0 <= x <= drawing.width and 0 <= y <= drawing.depth for x, y in points), (
            scenario.id
        )


def test_every_table_rolls_only_scenarios_that_have_rules():
    book, turf = SCENARIOS.latest(), TABLES.latest()
    rolled = {*book.two_sided.values(), *book.many_sided.values()} - {"choose"}
    rolled |= {*turf.empty_two, *turf.empty_more, *turf.held_two, *turf.held_more}
    assert not any(scenario_named(State(), id_).name_only for id_ in rolled)
