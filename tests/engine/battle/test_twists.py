from itertools import product

import msgspec
import pytest

from app.engine.battle.effect import take_offer
from app.engine.battle.fighters import add_damage, mark_fighter
from app.engine.battle.handover import ROLLED
from app.engine.battle.initiative_dice import pool_of
from app.engine.battle.morale import morale_of, rout_by_choice
from app.engine.battle.rearranging import choose_twist
from app.engine.battle.records import Battle, Condition
from app.engine.battle.rounds import advance
from app.engine.battle.rules import TurnSystem
from app.engine.battle.turns.wyrdcry import end_round
from app.engine.battle.twists import TWISTS, Twist, Twists
from app.engine.errors import Refusal
from app.engine.events import Rolled
from tests.engine.battle.table import (
    begin,
    card_titled,
    do_first_duty,
    draw,
    due,
    fighter,
    knock_out,
    short_round,
)
from tests.game import Game

CLASSIC = {"turn_system": TurnSystem.CLASSIC_TURNS}
WYRDCRY = {"turn_system": TurnSystem.WYRDCRY_ROUNDS}
RED_LEADS = [1, 2, 3, 4, 5, 5, 2, 2, 4, 4, 6, 6]
both_forms = pytest.mark.parametrize("rules", [CLASSIC, WYRDCRY], ids=["mordheim", "wyrdcry"])


def open_next_round(game, battle, dice=()):
    """Pass the rest of this round. The dice are for the table's effects."""
    now = game.state.get(Battle, battle)
    if now.round and now.rules.system.rolls_initiative:
        game.do(end_round, battle)
    elif now.round:
        draw(game, battle)
    game.do(advance, battle, dice=dice)


def offer(game, battle, title, words):
    return next(o for o in card_titled(game, battle, title).offers if words in o.label)


@pytest.mark.parametrize(
    ("face", "name"),
    list(enumerate(["Scribbles", "Prowler", "Mists", "Pelagotheric", "Time", "Presence"], 1)),
)
def test_the_die_picks_the_twist_of_that_day(game, face, name):
    battle, *_ = begin(game, twist=ROLLED, dice=[face])
    assert name.lower() in game.state.get(Battle, battle).twist


def test_a_new_twist_replaces_the_old_one_and_what_it_had_due(game):
    battle, *_ = begin(game, twist="mad-scribbles")
    assert len(due(game, battle)) == 1
    game.do(choose_twist, battle, "the-presence")
    assert due(game, battle) == []


def test_a_twist_of_a_groups_own_is_a_reminder_and_bad_numbers_are_named(game):
    own = Twist(id="rain", name="Rain", mordheim="Powder is wet.")
    game.do(TWISTS.replace, Twists(twists=(own,)))
    battle, *_ = begin(game, twist="rain")
    assert card_titled(game, battle, "Rain").detail == "Powder is wet."
    with pytest.raises(msgspec.ValidationError, match="from_round"):
        msgspec.convert({"id": "x", "name": "X", "effect": "mists"}, Twist)


@pytest.mark.parametrize(("face", "dice"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_each_one_from_the_scribbles_deals_half_the_sets_value(game, face, dice):
    battle, *_ = begin(game, rules=WYRDCRY, twist="mad-scribbles")
    singles = [other for other in range(1, 7) if other != face][:4]
    game.do(advance, battle, dice=[face, face, *singles, *RED_LEADS[6:]])
    draw(game, battle)
    game.do(take_offer, battle, offer(game, battle, "Mad Scribbles", "Red 1"), dice=[1] * dice)
    assert fighter(game, "Red 1").damage == dice * dice


def test_wyrd_dice_from_the_scribbles_come_next_round_even_if_the_student_falls(game):
    battle, red, _ = begin(game, rules=WYRDCRY, twist="mad-scribbles")
    game.do(advance, battle, dice=RED_LEADS)
    draw(game, battle)
    game.do(add_damage, fighter(game, "Red 1").id, 7)
    study = offer(game, battle, "Mad Scribbles", "Red 1")
    game.do(take_offer, battle, study, dice=[4, 6, 1])
    assert fighter(game, "Red 1").condition is Condition.OUT
    assert (pool_of(game.state, battle, red).wyrd, pool_of(game.state, battle, red).sets) == (1, ())
    with pytest.raises(Refusal, match="no Double"):
        game.do(take_offer, battle, study)
    open_next_round(game, battle)
    assert pool_of(game.state, battle, red).wyrd == 1 + 2 + 1


def test_in_mordheim_the_scribbles_bank_a_reroll_or_deal_a_strength_three_hit(game):
    battle, *_ = begin(game, twist="mad-scribbles")
    study, who = offer(game, battle, "Mad Scribbles", "Someone"), [fighter(game, "Red 2").id]
    game.do(take_offer, battle, study, replies=who, dice=[3])
    game.do(take_offer, battle, study, replies=who, dice=[4])
    game.do(take_offer, battle, offer(game, battle, "Mad Scribbles", "Red: use a re-roll (1"))
    assert len(card_titled(game, battle, "Mad Scribbles").offers) == 1
    game.do(take_offer, battle, study, replies=who, dice=[1, 4, 3])
    assert fighter(game, "Red 2").condition is Condition.STUNNED


@pytest.mark.parametrize(
    ("damage", "die", "taken"), [(0, 5, False), (0, 6, True), (1, 4, False), (1, 5, True)]
)
def test_the_prowler_takes_on_a_six_or_a_damaged_fighter_on_five(game, damage, die, taken):
    battle, _, blue = begin(game, (2, 2), rules=WYRDCRY, twist="the-prowler")
    game.do(advance, battle, dice=RED_LEADS)
    game.do(add_damage, fighter(game, "Blue 2").id, damage)
    game.do(end_round, battle)
    assert [label[:16] for label in due(game, battle)] == [
        "The Prowler: Red",
        "The Prowler: Blu",
        "Morale check",
    ]
    do_first_duty(game, battle, replies=[fighter(game, "Blue 2").id], dice=[die])
    assert fighter(game, "Blue 2").lost == morale_of(game.state, battle, blue).wavering == taken


def test_in_mordheim_a_model_that_is_down_is_easier_prey_and_the_pick_is_optional(game):
    battle, *_ = begin(game, twist="the-prowler")
    short_round(game, battle)
    game.do(mark_fighter, fighter(game, "Blue 3").id, Condition.KNOCKED_DOWN)
    taken = do_first_duty(game, battle, replies=[fighter(game, "Blue 3").id], dice=[5])
    assert (taken, do_first_duty(game, battle, replies=[()])) == ("Blue 3 is taken", "Nobody")


@both_forms
def test_the_mists_clear_below_the_rounds_number_and_never_return(game, rules):
    battle, *_ = begin(game, rules=rules, twist="cloying-mists")
    seen = []
    for dice in ([], [2], [2], []):
        open_next_round(game, battle, dice)
        rolled = any("mists" in roll.purpose for roll in game.reported(Rolled))
        seen.append((rolled, card_titled(game, battle, "Cloying Mists").status))
    assert seen == [
        (False, "Mists hold"),
        (True, "Mists hold"),
        (True, "Mists cleared"),
        (False, "Mists cleared"),
    ]


def test_the_mists_have_cleared_by_rounds_two_to_five_as_often_as_the_dice_say(game):
    battle, *_ = begin(game, (1, 1), rules=CLASSIC, twist="cloying-mists")
    open_next_round(game, battle)
    misty, percentages = 1.0, []
    for _ in range(4):
        futures = [Game(state=game.state) for _ in range(6)]
        for face, future in enumerate(futures, 1):
            open_next_round(future, battle, [face])
        held = [
            f for f in futures if card_titled(f, battle, "Cloying Mists").status == "Mists hold"
        ]
        misty, game = misty * len(held) / 6, held[0]
        percentages.append(round(100 * (1 - misty), 1))
    assert percentages == [16.7, 44.4, 72.2, 90.7]


def test_fish_deal_two_damage_on_four_or_more_to_those_in_the_open(game):
    battle, *_ = begin(game, (2, 2), rules=WYRDCRY, twist="pelagotheric-manifestation")
    draw(game, battle)
    game.do(end_round, battle)
    do_first_duty(game, battle, replies=[fighter(game, "Red 1").id, ()], dice=[4, 3, 6])
    names = [f"{side} {n}" for side, n in product(("Red", "Blue"), (1, 2))]
    assert [fighter(game, name).damage for name in names] == [0, 2, 0, 2]


@pytest.mark.parametrize(("face", "fall", "damage"), [(1, [3], 5), (2, [], 2)])
def test_a_fighter_struck_by_a_fish_at_an_edge_falls_on_a_one(game, face, fall, damage):
    battle, *_ = begin(game, (1, 1), rules=WYRDCRY, twist="pelagotheric-manifestation")
    draw(game, battle)
    game.do(end_round, battle)
    do_first_duty(game, battle, replies=[(), fighter(game, "Red 1").id, *fall], dice=[4, 4, face])
    assert (fighter(game, "Red 1").damage, fighter(game, "Blue 1").damage) == (damage, 2)


def test_in_mordheim_a_fish_is_a_strength_two_hit_that_only_knocks_down(game):
    battle, *_ = begin(game, (1, 1), twist="pelagotheric-manifestation")
    short_round(game, battle)
    do_first_duty(game, battle, replies=[()], dice=[4, 4, 5, 4])
    assert fighter(game, "Red 1").condition is Condition.KNOCKED_DOWN
    assert fighter(game, "Blue 1").condition is Condition.STANDING


@both_forms
def test_the_range_shrinks_from_the_second_round_to_three_inches(game, rules):
    battle, *_ = begin(game, rules=rules, twist="time-is-running-out")
    ranges = []
    for _ in range(6):
        open_next_round(game, battle)
        ranges.append(card_titled(game, battle, "Time is Running Out").figure)
    assert ranges == ["", '12"', '9"', '6"', '3"', '3"']


def test_under_the_presence_all_roll_seven_dice_waver_and_may_withdraw_after_round_one(game):
    battle, red, _ = begin(game, rules=WYRDCRY, twist="the-presence")
    game.do(advance, battle, dice=[1, 2, 3, 4, 5, 6, 6, *[2] * 7])
    assert pool_of(game.state, battle, red).score == 5
    with pytest.raises(Refusal, match="between rounds"):
        game.do(rout_by_choice, battle, red)
    game.do(advance, battle, dice=[4])
    assert game.events[-1].text == "Red 1 keeps a cool head."
    game.do(end_round, battle)
    game.do(rout_by_choice, battle, red)


def test_in_mordheim_the_presence_takes_one_from_rout_tests(game):
    battle, *_ = begin(game, twist="the-presence")
    knock_out(game, "Red 4")
    draw(game, battle)
    assert due(game, battle) == ["Rout test on Ld 7: Red"]
    assert do_first_duty(game, battle, dice=[4, 4]) == "8: routs"
