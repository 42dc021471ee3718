import pytest

from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.harm import fall, suffer_hits
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.records import Condition
from app.engine.battle.rules import TurnSystem
from app.engine.errors import Refusal
from tests.engine.battle.table import HUMAN, begin, fighter


@pytest.fixture
def victim(game):
    begin(game)
    return fighter(game, "Red 3")


def now(game):
    return fighter(game, "Red 3")


def test_a_fall_is_d3_hits_at_the_strength_of_its_height_and_the_worst_injury_stands(game, victim):
    # Three hits of Strength 4 wound on 3+: a stun, no wound, then a knock-down.
    assert game.do(fall, victim.id, 4, dice=[3, 3, 4, 2, 5, 1]) is BlowOutcome.STUNNED
    assert now(game).condition is Condition.STUNNED


def test_a_fall_allows_no_armour_save_and_no_critical_hit(game, victim):
    game.put(victim.but(warrior="", save=4))
    assert game.do(fall, victim.id, 3, dice=[1, 6, 5]) is BlowOutcome.OUT_OF_ACTION
    assert now(game).condition is Condition.OUT


def test_a_model_on_the_ground_floor_falls_no_distance(game, victim):
    assert game.do(fall, victim.id, 0) is BlowOutcome.UNHARMED


def test_armour_saves_against_other_hits(game, victim):
    game.put(victim.but(warrior="", save=4))
    assert game.do(suffer_hits, victim.id, 2, 1, dice=[5, 6, 4]) is BlowOutcome.UNHARMED


def test_a_model_with_wounds_to_spare_only_loses_one(game, victim):
    game.put(victim.but(profile=HUMAN.but(W=2)))
    assert game.do(suffer_hits, victim.id, 1, 3, dice=[4]) is BlowOutcome.WOUNDED
    assert (now(game).wounds_left, now(game).condition) == (1, Condition.STANDING)


def test_a_knock_down_does_not_wake_a_stunned_model(game, victim):
    game.do(mark_fighter, victim.id, Condition.STUNNED)
    game.do(suffer_hits, victim.id, 1, 3, dice=[4, 1])
    assert now(game).condition is Condition.STUNNED


def test_a_hit_that_only_knocks_down_rolls_no_injury_and_takes_no_wound(game, victim):
    game.do(suffer_hits, victim.id, 1, 2, only_knocks_down=True, dice=[5])
    assert (now(game).wounds_left, now(game).condition) == (1, Condition.KNOCKED_DOWN)


def test_in_wyrdcry_each_wound_is_a_damage_point(game):
    begin(game, rules={"turn_system": TurnSystem.WYRDCRY_ROUNDS})
    game.do(suffer_hits, now(game).id, 3, 3, dice=[4, 5, 1])
    assert (now(game).damage, now(game).condition) == (2, Condition.STANDING)


def test_a_model_that_is_out_of_action_cannot_fall(game, victim):
    game.do(mark_fighter, victim.id, Condition.OUT)
    with pytest.raises(Refusal, match="not on the table"):
        game.do(fall, victim.id, 3)
