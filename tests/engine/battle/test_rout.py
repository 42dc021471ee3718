import pytest

from app.engine.battle.ending import victors
from app.engine.battle.fighters import mark_fighter, set_presence
from app.engine.battle.morale import morale_of, rout_by_choice
from app.engine.battle.muster import catch_up_with_roster
from app.engine.battle.records import Condition, Presence, in_play
from app.engine.battle.rules import TurnSystem
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.warbands.gear import make_gear
from app.engine.warbands.records import Learnt, Warrior
from tests.engine.battle.combat.duel import teach_every_skill
from tests.engine.battle.table import (
    HUMAN,
    begin,
    do_first_duty,
    draw,
    due,
    fighter,
    knock_out,
)


@pytest.mark.parametrize(("models", "losses"), [(3, 1), (4, 1), (5, 2), (12, 3), (13, 4), (20, 5)])
def test_tests_fall_due_at_a_quarter_of_the_models_fielded(game, models, losses):
    battle, red, _ = begin(game, (models, 4))
    knock_out(game, *(f"Red {n}" for n in range(2, losses + 1)))
    assert not morale_of(game.state, battle, red).test_due
    knock_out(game, "Red 1")
    assert morale_of(game.state, battle, red).test_due


def test_the_round_waits_at_a_rout_test_and_a_roll_equal_to_leadership_passes(game):
    battle, *_ = begin(game)
    knock_out(game, "Red 4")
    assert draw(game, battle).drawn == 0
    assert due(game, battle) == ["Rout test on Ld 8: Red"]
    assert do_first_duty(game, battle, dice=[4, 4]) == "8: holds"


def test_a_failed_test_takes_the_warband_off_and_decides_the_battle(game):
    battle, red, blue = begin(game)
    knock_out(game, "Red 4")
    draw(game, battle)
    assert victors(game.state, battle) is None
    assert do_first_duty(game, battle, dice=[4, 5]) == "9: routs"
    assert in_play(game.state, battle, red) == ()
    assert victors(game.state, battle) == (blue,)


def test_the_players_may_ignore_a_test_and_draw_on(game):
    battle, *_ = begin(game)
    knock_out(game, "Red 4")
    assert draw(game, battle, 2).drawn == 1


def test_a_stunned_leader_gives_way_to_the_best_leadership_that_is_not_hired(game):
    battle, red, _ = begin(game)
    game.put(fighter(game, "Red 3").but(rank=Rank.HIRED_SWORD, profile=HUMAN.but(Ld=10)))
    game.do(mark_fighter, fighter(game, "Red 1").id, Condition.KNOCKED_DOWN)
    assert morale_of(game.state, battle, red).leadership == 8
    game.do(mark_fighter, fighter(game, "Red 1").id, Condition.STUNNED)
    assert morale_of(game.state, battle, red).leadership == 7


def test_a_leader_without_a_profile_is_asked_for_his_leadership(game):
    battle, *_ = begin(game)
    game.put(fighter(game, "Red 1").but(profile=None))
    knock_out(game, "Red 4")
    draw(game, battle)
    assert do_first_duty(game, battle, replies=[9], dice=[4, 5]) == "9: holds"


def test_the_cold_blooded_keep_the_lowest_two_of_three_dice(game):
    battle, *_ = begin(game)
    game.put(fighter(game, "Red 1").but(flags=("cold-blooded",)))
    knock_out(game, "Red 4")
    draw(game, battle)
    assert do_first_duty(game, battle, dice=[6, 2, 6]) == "8: holds"


def test_a_model_that_fled_is_a_loss_and_a_goblin_is_half_of_one(game):
    battle, red, _ = begin(game, (8, 4))
    game.put(fighter(game, "Red 4").but(flags=("half-for-rout",)))
    knock_out(game, "Red 4")
    game.do(set_presence, fighter(game, "Red 3").id, Presence.FLED)
    assert morale_of(game.state, battle, red).lost == 1.5


def test_a_voluntary_rout_takes_a_quarter_unless_the_setting_allows_two_losses(game):
    battle, red, blue = begin(game, (12, 12))
    knock_out(game, "Red 3", "Red 4", "Blue 3", "Blue 4")
    with pytest.raises(Refusal, match="too few"):
        game.do(rout_by_choice, battle, blue)
    game.put(HouseRules(voluntary_rout=False))
    game.do(rout_by_choice, battle, red)
    assert in_play(game.state, battle, red) == ()


def test_five_goblins_are_a_quarter_of_ten_models(game):
    battle, red, _ = begin(game, (10, 4))
    game.put(*(fighter(game, f"Red {n}").but(flags=("half-for-rout",)) for n in range(3, 11)))
    knock_out(game, "Red 3", "Red 4", "Red 5", "Red 6")
    assert not morale_of(game.state, battle, red).test_due
    knock_out(game, "Red 7")
    assert morale_of(game.state, battle, red).test_due


@pytest.mark.parametrize(
    ("ninth", "losses"),
    [
        ({"rank": Rank.HIRED_SWORD}, 3),
        ({"presence": Presence.RESERVE}, 3),
        ({"presence": Presence.ABSENT}, 2),
        ({"flags": ("ignored-for-rout",)}, 2),
    ],
)
def test_hirelings_and_reserves_are_in_the_head_count_and_absentees_are_not(game, ninth, losses):
    battle, red, _ = begin(game, (9, 4))
    game.put(fighter(game, "Red 9").but(**ninth))
    assert morale_of(game.state, battle, red).threshold == losses


def shaken_with(game, item="dagger", skill="sprint"):
    """Classic turns, a leader with the item and the skill, and his first rout test due."""
    battle, *_ = begin(game, rules={"turn_system": TurnSystem.CLASSIC_TURNS})
    game.do(teach_every_skill)
    leader = game.state.get(Warrior, fighter(game, "Red 1").warrior)
    game.put(
        leader.but(
            gear=(make_gear(game.state, item),),
            skills=(Learnt(id=skill, name=skill),),
        )
    )
    game.do(catch_up_with_roster, battle, leader.warband)
    knock_out(game, "Red 4")
    draw(game, battle)
    return battle


def test_a_silk_cloak_rolls_the_first_failed_rout_test_again_and_no_other(game):
    battle = shaken_with(game, "cathayan-silk-cloak")
    assert do_first_duty(game, battle, dice=[6, 6, 1, 2]) == "3: holds"
    draw(game, battle, 2)
    assert do_first_duty(game, battle, dice=[6, 6]) == "12: routs"


@pytest.mark.parametrize(
    "skill", ["utter-determination", "bellowing-roar", "da-cunnin-plan", "heart-of-the-warrior"]
)
def test_a_rallying_skill_rolls_every_failed_test_again(game, skill):
    battle = shaken_with(game, skill=skill)
    assert do_first_duty(game, battle, dice=[6, 6, 1, 2]) == "3: holds"
    draw(game, battle, 2)
    assert do_first_duty(game, battle, dice=[6, 6, 5, 5]) == "10: routs"


@pytest.mark.parametrize("skill", ["blood-oath", "virtue-of-discipline"])
def test_an_oath_rolls_one_failed_test_again(game, skill):
    battle = shaken_with(game, skill=skill)
    assert do_first_duty(game, battle, dice=[6, 6, 1, 2]) == "3: holds"
    draw(game, battle, 2)
    assert do_first_duty(game, battle, dice=[6, 6]) == "12: routs"


def test_a_holy_relic_passes_its_bearers_first_test_and_no_other(game):
    battle = shaken_with(game, "holy-relic")
    assert do_first_duty(game, battle, replies=["yes"]) == "Holds, by Holy (Unholy) Relic"
    draw(game, battle, 2)
    assert do_first_duty(game, battle, dice=[6, 6]) == "12: routs"


def test_a_hireling_who_takes_command_takes_the_rout_test_too(game):
    battle, red, _ = begin(game)
    warrior = game.state.get(Warrior, fighter(game, "Red 2").warrior)
    flags, profile = (Flag.TAKES_COMMAND,), HUMAN.but(Ld=10)
    game.put(warrior.but(rank=Rank.DRAMATIS_PERSONA, flags=flags, profile=profile))
    game.do(catch_up_with_roster, battle, red)
    assert [f.name for f in in_play(game.state, battle, red) if f.leader] == ["Red 2"]
    assert morale_of(game.state, battle, red).leadership == 10
