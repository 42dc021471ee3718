import pytest

from app.engine.aftermath.after_effects import count_the_cost
from app.engine.aftermath.records import Job, Terms
from app.engine.aftermath.sequence import begin_aftermath
from app.engine.aftermath.short_form import BattleReport, result_of
from app.engine.battle.beginning import start_battle
from app.engine.battle.checklist import still_due
from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.matchup import Engagement
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.effect import do_duty
from app.engine.battle.ending import conclude
from app.engine.battle.fighters import credit_takedown
from app.engine.battle.handover import BattleSetup
from app.engine.battle.morale import morale_of, rout_trial
from app.engine.battle.rearranging import choose_scenario
from app.engine.battle.records import Battle
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.scenarios.catalogue import scenarios
from app.engine.battle.scenarios.counters import scoreboard
from app.engine.battle.scenarios.set_up import arrival_roll
from app.engine.battle.scenarios.special_rules import apply_rule, creatures_in
from app.engine.state import State
from tests.engine.aftermath.field import Band
from tests.engine.battle.table import (
    begin,
    do_first_duty,
    due,
    fighter,
    knock_out,
    raise_warband,
    short_round,
    stack,
)
from tests.game import Game

RED = "1"


def names(game, battle):
    return [creature.name for creature in creatures_in(game.state, battle)]


@pytest.mark.parametrize(("scenario", "first"), [("breakthrough", 1), ("the-caravan", 0)])
def test_the_scenario_sends_its_side_first_with_no_roll_off(game, scenario, first):
    rules = {"turn_system": TurnSystem.CLASSIC_TURNS}
    battle, *bands = begin(game, scenario=scenario, defender=RED, rules=rules)
    assert (game.state.get(Battle, battle).order[0], due(game, battle)) == (bands[first], [])


def test_a_two_puts_a_dragon_in_the_lair_and_another_scenario_clears_it_away(game):
    battle, *_ = begin(game, scenario="monster-hunt", dice=[2])
    dragon = fighter(game, "Young Dragon")
    assert (str(dragon.profile), dragon.save) == ("6 4 0 5 5 5 6 4 7", 5)
    game.do(choose_scenario, battle, "skirmish")
    assert names(game, battle) == []


def test_each_warband_has_a_thing_whose_slayer_is_not_asked_for(game):
    battle, red, *_ = begin(game, (4, 4, 4), scenario="thing-in-the-woods")
    assert names(game, battle) == ["Thing 1", "Thing 2", "Thing 3"]
    knock_out(game, "Thing 2")
    hero = fighter(game, "Red 2")
    game.do(credit_takedown, fighter(game, "Thing 2").id, hero.id)
    result = game.do(conclude, battle, (red,), replies=[0, 0, 0])
    assert [(a.warrior, a.xp) for a in result.side(red).awards] == [(hero.warrior, 2)]


@pytest.mark.parametrize(("dice", "risen"), [([5], 0), ([6, 3], 3)])
def test_the_restless_dead_come_on_a_six_in_the_second_round(game, dice, risen):
    battle, *_ = begin(game, scenario="the-restless-dead")
    short_round(game, battle)
    assert due(game, battle) == []
    stack(game, battle)
    do_first_duty(game, battle, dice=dice)
    assert len(names(game, battle)) == risen


def test_the_caravans_escort_never_tests_and_its_attacker_tests_from_half(game):
    battle, red, blue = begin(game, (8, 8), scenario="the-caravan", defender=RED)
    escort, robbers = (morale_of(game.state, battle, band) for band in (red, blue))
    assert (escort.tests, escort.threshold, robbers.tests, robbers.threshold) == (False, 2, True, 4)


def test_latecomers_to_the_lucky_griffon_need_less_each_turn(game):
    battle, *_ = begin(game, (3, 3), scenario="lucky-griffon", dice=[1])
    game.put(scoreboard(game.state, battle).but(arrive_on=5))
    needs = []
    for clock in (2, 3, 4, 5):
        game.put(game.state.get(Battle, battle).but(clock=clock))
        needs.append(arrival_roll(game.state, battle))
    assert needs == [5, 4, 3, 1]


def sized(game, attacker, target, grip="", ticks=""):
    fight = Engagement(
        attacker=fighter(game, attacker).id,
        target=fighter(game, target).id,
        grip=grip,
        ticks=frozenset(ticks.split()),
    )
    return size_up(game.state, fight)


def test_the_dark_inn_spoils_every_shot_but_the_landlords(game):
    game.at_random(begin_at_random, "lucky-griffon")
    shot, landlords = (
        sized(game, "Red 1", "Blue 1", "Shoot: Bow"),
        sized(game, "Sam", "Blue 1", "Shoot: Pistol"),
    )
    assert [each.attack.blows[0].to_hit for each in (shot, landlords)] == [5, 4]
    assert ("Cramped and dark" in shot.counted, shot.not_counted) == (True, ())


def begin_at_random(play, scenario):
    sides = tuple(raise_warband(play, name, 3) for name in ("Red", "Blue"))
    return start_battle(play, BattleSetup(title="Test", sides=sides, scenario=scenario))


def test_a_griffon_has_a_beak_among_its_three_attacks_and_is_only_staggered(game):
    begin(game, scenario="monster-hunt", dice=[4])
    blows = sized(game, "Young Griffon", "Red 1").attack.blows
    assert [(blow.name, blow.attacks) for blow in blows] == [("Natural weapons", 2), ("Beak", 1)]
    (blow,) = sized(game, "Red 1", "Young Griffon").attack.blows
    assert blow.injuries == (*[BlowOutcome.WOUNDED] * 4, *[BlowOutcome.OUT_OF_ACTION] * 2)


def test_a_creature_fights_with_its_gear_and_only_magic_harms_a_ghost(game):
    game.at_random(begin_at_random, "lost-prince")
    assert sized(game, "Red 1", "The prince").attack.guard.parries == 1
    game = Game()
    game.at_random(begin_at_random, "haunted-treasure")
    assert exact_odds(sized(game, "Red 1", "Banshee").attack)[BlowOutcome.UNHARMED] == 1


def test_the_feud_adds_one_to_every_injury_roll(game):
    battle = game.at_random(begin_at_random, "gathering-of-the-horde")
    feud = next(duty for duty in still_due(game.state, battle) if duty.label == "The feud")
    game.do(do_duty, feud.id, dice=[6])
    assert sized(game, "Blue 2", "Red 1").attack.blows[0].injury_bonus == 1


def test_smoke_in_the_temple_grows_with_the_turns_and_clears_at_the_next_roll(game):
    battle = game.at_random(begin_at_random, "burn-the-witches")
    game.put(game.state.get(Battle, battle).but(clock=3))
    needs = []
    for dice in ([3, 3], [2, 3]):
        game.do(apply_rule, battle, 0, dice=dice)
        needs.append(sized(game, "Red 1", "Blue 1", "Shoot: Bow").attack.blows[0].to_hit)
    assert needs == [5, 4]


def test_in_the_burning_city_only_a_standing_leader_tests_for_rout_on_ten(game):
    game.at_random(begin_at_random, "mordheims-burning")
    assert [rout_trial(game.state, fighter(game, f"Red {n}")).value for n in (1, 2)] == [10, 7]


def test_no_shipped_rule_or_creature_is_merely_named():
    for scenario in scenarios(State()):
        assert not any(rule.attacks for rule in scenario.rules), scenario.id
        assert all(kind.support for kind in scenario.creatures if kind.text), scenario.id


def test_two_bounty_hunters_find_eight_bandits(game):
    ours, theirs = Band(game), Band(game)
    setup = BattleSetup(title="Bounty", sides=(ours.id, theirs.id), scenario="bounty-hunting")
    result = game.do(result_of, BattleReport(setup=setup, winners=(ours.id,)), replies=[()])
    game.do(begin_aftermath, result, Terms())
    ours.do(count_the_cost, dice=[*[1] * 6, 2, 1, 2, 1, 1])
    assert ours.gold == 100 + 8 * (5 + 1)
    assert [ours.stash.count(item) for item in ("crossbow", "sword", "dagger")] == [6, 2, 3]


def test_nobody_explores_round_the_wizards_tower(game):
    ours, theirs = Band(game), Band(game)
    setup = BattleSetup(title="Tower", sides=(ours.id, theirs.id), scenario="the-wizards-tower")
    result = game.do(result_of, BattleReport(setup=setup), replies=[0, 0])
    game.do(begin_aftermath, result, Terms())
    assert Job.EXPLORE in ours.sequence.jobs
    ours.do(count_the_cost)
    assert Job.EXPLORE not in ours.sequence.jobs


@pytest.mark.parametrize(("minotaur", "dice", "first"), [(0, [3, 3], 1), (1, [3, 3, 2, 1], 0)])
def test_ambushing_beastmen_add_one_for_the_first_turn_unless_they_have_a_minotaur(
    game, minotaur, dice, first
):
    prey, beasts = Band(game), Band(game, "beastmen-raiders")
    beasts.give(gold=500)
    beasts.add("minotaur" if minotaur else "gor")
    sides, rules = (prey.id, beasts.id), BattleRules(turn_system=TurnSystem.CLASSIC_TURNS)
    setup = BattleSetup(
        title="A", sides=sides, scenario="the-ambush", defender=prey.id, rules=rules
    )
    battle = game.do(start_battle, setup, dice=dice)
    assert game.state.get(Battle, battle).order[0] == sides[first]
