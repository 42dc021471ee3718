from fractions import Fraction

import pytest

from app.engine.battle.combat.quick_tests import Quick, outlook, take_test
from app.engine.battle.combat.situation import Situation
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.records import Condition, Fighter
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.service.battle.rolls import roll_in_tray, roll_scatter
from tests.engine.battle.combat.duel import duel, model
from tests.engine.battle.table import begin, fighter


def alone(game, *args, **kwargs):
    return Situation(fighter=duel(game, model(*args, **kwargs), model()).attacker)


def take(game, test, situation, *dice):
    game.do(take_test, test, situation, dice=dice)
    return game.events[-1].text


def test_leadership_passes_at_or_under_the_value(game):
    ann = alone(game)
    assert outlook(game.state, Quick.LEADERSHIP, ann).chance == Fraction(21, 36)
    assert "passes" in take(game, Quick.LEADERSHIP, ann, 3, 4)
    assert "fails" in take(game, Quick.LEADERSHIP, ann, 4, 4)


def test_a_leader_lends_his_leadership_only_while_standing(game):
    begin(game)
    near = Situation(fighter=fighter(game, "Red 3").id, leader_near=True)
    assert "passes" in take(game, Quick.LEADERSHIP, near, 4, 4)
    game.do(mark_fighter, fighter(game, "Red 1").id, Condition.KNOCKED_DOWN)
    assert "fails" in take(game, Quick.LEADERSHIP, near, 4, 4)


def test_the_cold_blooded_keep_the_lowest_two_of_three_dice(game):
    assert "passes" in take(game, Quick.LEADERSHIP, alone(game, flags="cold-blooded"), 6, 3, 4)


def test_a_model_that_causes_fear_feels_none(game):
    assert "needs no Fear test" in take(game, Quick.FEAR, alone(game, flags="fear"))


def test_absolute_faith_re_rolls_fear(game):
    sister = alone(game, skills="absolute-faith")
    assert outlook(game.state, Quick.FEAR, sister).chance == 1 - Fraction(15, 36) ** 2
    assert "only on a 6" in take(game, Quick.FEAR, sister, 6, 6, 5, 5)


def test_a_model_all_alone_that_fails_flees_2d6(game):
    assert 'flees 9"' in take(game, Quick.ALL_ALONE, alone(game), 6, 6, 4, 5)


@pytest.mark.parametrize(("die", "deed"), [(3, "half pace"), (4, "drools")])
def test_a_stupid_model_that_fails_wanders_or_stands(game, die, deed):
    assert deed in take(game, Quick.STUPIDITY, alone(game), 6, 6, die)


def test_a_six_fails_at_an_edge_whatever_the_initiative(game):
    ann = alone(game, I=9)
    assert outlook(game.state, Quick.EDGE, ann).chance == Fraction(5, 6)
    take(game, Quick.EDGE, ann, 6, 1, 4, 3)
    assert game.state.get(Fighter, ann.fighter).condition is Condition.STUNNED


def test_by_house_rule_a_window_is_no_edge(game):
    ann = alone(game).but(by_window=True)
    assert "passes" in take(game, Quick.EDGE, ann, 1)
    game.put(HouseRules(falling_at_edges=True))
    assert "stays put" in take(game, Quick.EDGE, ann)


def test_a_jump_takes_a_test_for_each_full_two_inches_and_is_six_at_most(game):
    ann = alone(game).but(inches=5)
    assert outlook(game.state, Quick.JUMP, ann).chance == Fraction(1, 4)
    assert "lands safely" in take(game, Quick.JUMP, ann, 3, 3)
    with pytest.raises(Refusal, match='6" at most'):
        take(game, Quick.JUMP, ann.but(inches=7))


def test_the_chance_of_walking_away_from_a_three_inch_fall(game):
    chance = (Fraction(1, 2) + Fraction(1, 4) + Fraction(1, 8)) / 3
    ann = alone(game)
    assert outlook(game.state, Quick.FALL, ann).chance == chance


def test_a_spell_is_cast_on_its_difficulty_or_more(game):
    ann = alone(game).but(difficulty=9)
    assert outlook(game.state, Quick.CASTING, ann).chance == Fraction(10, 36)
    assert take(game, Quick.CASTING, ann, 4, 5) == "Ann casts a spell."
    assert take(game, Quick.CASTING, ann, 4, 4) == "Ann fails to cast a spell."


def test_the_tray_rolls_any_dice_and_refuses_the_rest(game):
    battle, *_ = begin(game)
    assert game.do(roll_in_tray, battle, "2d6 + 3", dice=[1, 5]).total == 9
    assert game.do(roll_scatter, battle, dice=[11]).total == 11
    for nonsense in ("", "7", "six", "9999D6"):
        with pytest.raises(Refusal):
            game.do(roll_in_tray, battle, nonsense)


def test_a_failed_climb_is_a_fall_only_on_the_way_down_and_a_rope_tries_again(game):
    ann = alone(game, "rope-and-hook")
    assert outlook(game.state, Quick.CLIMB, ann).chance == Fraction(3, 4)
    assert "fails" in take(game, Quick.CLIMB, ann.but(upwards=True), 4, 5)
    assert take(game, Quick.CLIMB, ann, 4, 5, 1, 4, 1) == "Ann is knocked down."


@pytest.mark.parametrize("skill", ["scale-sheer-surfaces", "wall-runner"])
def test_a_born_climber_takes_no_test(game, skill):
    assert "without a test" in take(game, Quick.CLIMB, alone(game, skills=skill))


@pytest.mark.parametrize(
    ("who", "climb", "edge", "leadership"),
    [
        ({"flags": "blessed-sight"}, 27, 27, 21),
        ({"flags": "blessed-sight", "gear": "rope-and-hook"}, 27, 27, 21),
        ({"skills": "sea-legs"}, 18, 27, 21),
        ({"gear": "fighting-claws"}, 24, 18, 21),
        ({"flags": "lost-heirloom"}, 12, 12, 15),
    ],
)
def test_a_models_own_rules_change_its_chances_in_36(game, who, climb, edge, leadership):
    ann, tests = alone(game, **who), (Quick.CLIMB, Quick.EDGE, Quick.LEADERSHIP)
    chances = [36 * outlook(game.state, test, ann).chance for test in tests]
    assert chances == [climb, edge, leadership]


def test_a_lucky_charm_turns_the_first_hit_of_a_battle_even_if_nobody_dealt_it(game):
    ann = alone(game, "lucky-charm")
    assert "unharmed" in take(game, Quick.HITS, ann, 4)
    assert "knocked down" in take(game, Quick.HITS, ann, 4, 1)
