import pytest

from app.engine.battle.beginning import start_battle
from app.engine.battle.ending import conclude
from app.engine.battle.fighters import add_damage, mark_fighter, set_health_and_bravery
from app.engine.battle.initiative_dice import pool_of, sort_dice, spend_set, use_wyrd_die
from app.engine.battle.moments import last_round, time_is_up
from app.engine.battle.morale import morale_of, rout_by_choice
from app.engine.battle.rearranging import change_rules, go_first
from app.engine.battle.records import Battle, Condition, Fighter, Progress, Stage
from app.engine.battle.rounds import advance, name_next
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.turns.wyrdcry import end_round
from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from tests.engine.battle.table import begin, do_first_duty, draw, due, fighter, knock_out

CLASSIC = {"turn_system": TurnSystem.CLASSIC_TURNS}
WYRDCRY = {"turn_system": TurnSystem.WYRDCRY_ROUNDS}
TWO_SINGLES = [1, 2, 3, 3, 5, 5]
THREE_SINGLES = [1, 2, 3, 6, 6, 6]


def test_classic_turns_go_round_the_table_and_pass_over_a_routed_side(game):
    battle, red, blue, green = begin(game, (4, 4, 4), rules=CLASSIC)
    game.do(go_first, battle, blue)
    assert [draw(game, battle).side for _ in range(3)] == [blue, green, red]
    game.override(rout_by_choice, battle, green)
    assert [draw(game, battle).side for _ in range(2)] == [blue, red]
    assert game.state.get(Battle, battle).round == 2


def test_the_first_turn_is_rolled_off(game):
    battle, _, blue = begin(game, rules=CLASSIC)
    assert do_first_duty(game, battle, dice=[3, 3, 2, 5]) == "Blue"
    assert draw(game, battle).side == blue


def test_a_chance_encounter_needs_no_second_roll_for_the_first_turn(game):
    battle, *_ = begin(game, rules=CLASSIC, scenario="chance-encounter", dice=[1, 1, 6, 1])
    assert due(game, battle) == []


def test_in_classic_turns_the_rout_test_comes_before_the_leader_recovers(game):
    battle, *_ = begin(game, rules=CLASSIC)
    knock_out(game, "Blue 4")
    game.do(mark_fighter, fighter(game, "Blue 1").id, Condition.STUNNED)
    draw(game, battle)
    assert (due(game, battle), fighter(game, "Blue 1").condition) == ([], Condition.STUNNED)
    draw(game, battle)
    assert fighter(game, "Blue 1").condition is Condition.KNOCKED_DOWN
    assert do_first_duty(game, battle, dice=[4, 4]) == "8: routs"


def test_the_campaign_remembers_the_rules_and_a_change_mid_battle_needs_the_organiser(game):
    battle, *_ = begin(game)
    game.do(change_rules, battle, BattleRules(**CLASSIC))
    assert game.state.one(BattleRules).turn_system is TurnSystem.CLASSIC_TURNS
    draw(game, battle)
    game.override(change_rules, battle, BattleRules(real_cards=True))
    assert draw(game, battle).stage is Stage.OPENING
    assert game.state.get(Battle, battle).round == 2


def test_dice_sort_into_singles_and_sets_and_five_alike_are_one_quad():
    singles, sets = sort_dice([4, 2, 4, 4, 4, 2, 4, 1])
    assert (singles, [str(each) for each in sets]) == ((1,), ["Double 2", "Quad 4"])


def test_most_singles_has_the_initiative_and_ties_roll_off_until_settled(game):
    battle, red, blue = begin(game, rules=WYRDCRY)
    game.do(advance, battle, dice=TWO_SINGLES + THREE_SINGLES)
    assert game.state.get(Battle, battle).order == (blue, red)
    game.do(end_round, battle)
    game.do(advance, battle, dice=[*TWO_SINGLES, *TWO_SINGLES, 3, 3, 6, 1])
    assert game.state.get(Battle, battle).order == (red, blue)


def test_wyrd_dice_are_saved_and_an_added_single_can_seize_the_initiative(game):
    battle, red, _ = begin(game, rules=WYRDCRY)
    draw(game, battle)
    game.do(end_round, battle)
    game.do(advance, battle, dice=TWO_SINGLES + THREE_SINGLES)
    game.do(use_wyrd_die, battle, red, replies=["Add a single"], dice=[1, 2])
    assert game.state.get(Battle, battle).order[0] != red
    game.do(use_wyrd_die, battle, red, replies=["Add a single"])
    assert game.state.get(Battle, battle).order[0] == red
    with pytest.raises(Refusal, match="no wyrd die"):
        game.do(use_wyrd_die, battle, red)


def test_a_set_is_raised_once_and_spent_whole(game):
    battle, red, _ = begin(game, rules=WYRDCRY)
    game.do(advance, battle, dice=TWO_SINGLES + THREE_SINGLES)
    game.put(pool_of(game.state, battle, red).but(wyrd=2))
    game.do(use_wyrd_die, battle, red, replies=["Make the Double 5 a Triple"])
    with pytest.raises(Refusal, match="not one of the choices"):
        game.do(use_wyrd_die, battle, red, replies=["Make the Triple 5 a Quad"])
    assert game.do(spend_set, battle, red, replies=["Triple 5"]) == 5
    assert [str(each) for each in pool_of(game.state, battle, red).sets] == ["Double 3"]


def test_activations_alternate_until_one_side_has_none_left(game):
    battle, red, blue = begin(game, (3, 1), rules=WYRDCRY)
    game.do(advance, battle, dice=THREE_SINGLES + TWO_SINGLES)
    with pytest.raises(Refusal, match="It is for Red"):
        game.do(name_next, battle, fighter(game, "Blue 1").id)
    assert [draw(game, battle).side for _ in range(4)] == [red, blue, red, red]
    assert draw(game, battle).stage is Stage.CLOSING


def test_a_fighter_is_out_when_damage_reaches_its_health(game):
    begin(game, rules=WYRDCRY)
    game.do(set_health_and_bravery, {fighter(game, "Red 2").id: (12, 4)})
    for name in ("Red 1", "Red 2"):
        game.do(add_damage, fighter(game, name).id, 10)
    assert [fighter(game, name).in_play for name in ("Red 1", "Red 2")] == [False, True]


def test_a_band_wavers_from_the_morale_check_after_half_are_out_and_then_tests_bravery(game):
    battle, red, _ = begin(game, (5, 4), rules=WYRDCRY)
    game.put(fighter(game, "Red 2").but(rank=Rank.HIRED_SWORD))
    draw(game, battle)
    knock_out(game, "Red 2", "Red 3", "Red 4")
    game.do(end_round, battle)
    assert not morale_of(game.state, battle, red).wavering
    draw(game, battle)
    knock_out(game, "Red 5")
    assert not morale_of(game.state, battle, red).wavering
    game.do(end_round, battle)
    assert do_first_duty(game, battle) == "Wavering: Red"
    game.do(advance, battle, dice=THREE_SINGLES + TWO_SINGLES)
    game.do(advance, battle, dice=[3])
    assert game.state.get(Fighter, game.state.get(Progress, battle).active).reminder.startswith(
        "Panics"
    )


@pytest.mark.parametrize(("die", "rounds"), [(2, 4), (3, 5)])
def test_a_wyrdcry_battle_has_a_fifth_round_on_three_or_more(game, die, rounds):
    battle, *_ = begin(game, rules=WYRDCRY)
    for _ in range(4):
        draw(game, battle)
        game.do(end_round, battle)
    do_first_duty(game, battle)
    do_first_duty(game, battle, dice=[die])
    assert (last_round(game.state, battle), time_is_up(game.state, battle)) == (rounds, rounds == 4)


def test_the_winner_of_a_roll_off_chooses_the_defender(game):
    battle, red, _ = begin(game, rules=WYRDCRY)
    assert do_first_duty(game, battle, dice=[2, 5], replies=[red]) == "Red defends"
    assert game.state.get(Battle, battle).setup.defender == red


def test_typed_health_and_bravery_come_back_in_the_next_battle(game):
    battle, *_ = begin(game, rules=WYRDCRY)
    setup = game.state.get(Battle, battle).setup
    game.do(add_damage, fighter(game, "Red 1").id, 8)
    with pytest.raises(Refusal, match="from 9 to 99"):
        game.do(set_health_and_bravery, {fighter(game, "Red 1").id: (8, 3)})
    game.do(set_health_and_bravery, {fighter(game, "Red 1").id: (18, 3)})
    game.do(conclude, battle, ())
    game.do(start_battle, setup)
    models = fighter(game, "Red 1"), fighter(game, "Red 2")
    assert [(f.health, f.bravery, f.damage) for f in models] == [(18, 3, 0), (10, 4, 0)]
