from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from app.engine.battle.checklist import still_due
from app.engine.battle.deck import Deck
from app.engine.battle.effect import do_duty, effect_cards, take_offer
from app.engine.battle.effects.derelict_houses import pairs
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.rearranging import switch_effect
from app.engine.battle.records import Condition, in_play
from app.engine.battle.rules import TurnSystem
from app.engine.dice.answers import Script
from app.engine.events import Rolled
from app.engine.play import Play
from app.engine.service.battle.moves import use_table_effect
from tests.engine.battle.table import (
    begin,
    card_titled,
    do_first_duty,
    draw,
    due,
    fighter,
    knock_out,
    short_round,
    stack,
)

CLASSIC = {"turn_system": TurnSystem.CLASSIC_TURNS}


def ids(game, *names):
    return tuple(fighter(game, name).id for name in names)


def test_a_die_of_zombies_rises_as_tracked_models_without_cards(game):
    battle, *_ = begin(game, effects=("graveyard",), dice=[4])
    assert str(fighter(game, "Zombie 4").profile) == "4 2 0 3 3 1 1 1 5"
    draw(game, battle)
    assert len(game.state.get(Deck, battle).order) == 8 + 3
    knock_out(game, "Zombie 2")
    assert card_titled(game, battle, "Graveyard").status == "3 Zombies"


def test_zombies_move_after_the_last_players_turn_and_scatter_if_they_see_nobody(game):
    battle, *_ = begin(game, effects=("graveyard",), rules=CLASSIC, dice=[2])
    game.do(mark_fighter, fighter(game, "Zombie 2").id, Condition.KNOCKED_DOWN)
    draw(game, battle, 2)
    assert due(game, battle) == []
    draw(game, battle)
    moved = do_first_duty(game, battle, replies=[ids(game, "Zombie 2")], dice=[9, 3])
    assert moved == "Zombie 2: 3\" towards 9 o'clock"


def test_any_battle_can_switch_the_graveyard_on_and_off(game):
    battle, *_ = begin(game)
    short_round(game, battle)
    game.do(switch_effect, battle, "graveyard", True, dice=[5])
    assert len(in_play(game.state, battle, "")) == 5
    game.do(switch_effect, battle, "graveyard", False)
    assert in_play(game.state, battle, "") == ()


def test_vermin_are_rolled_for_those_deployed_inside_and_attack_on_a_one(game):
    battle, *_ = begin(game, effects=("infested",))
    hits, to_wound, injury = [2], [5, 6], [5]
    dice = [2, 1, *hits, *to_wound, *injury]
    outcome = do_first_duty(game, battle, replies=[ids(game, "Red 1", "Red 2")], dice=dice)
    assert (outcome, fighter(game, "Red 2").condition) == ("Attacked: Red 2", Condition.OUT)


def test_the_acting_model_can_enter_an_infested_building_in_one_step(game):
    battle, *_ = begin(game, effects=("infested",))
    stack(game, battle, "Blue 3")
    draw(game, battle)
    game.do(take_offer, battle, card_titled(game, battle, "Infested").offers[0], dice=[2])
    assert game.events[-1].text == "The vermin leave Blue 3 alone."


def test_a_pair_collapses_a_building_and_those_upstairs_fall(game):
    battle, *_ = begin(game, effects=("derelict-houses",), rules=CLASSIC)
    draw(game, battle)
    assert due(game, battle) == ["Collapse tests: Red"]
    replies = [ids(game, "Red 1", "Red 2", "Blue 1"), ids(game, "Blue 1"), 4]
    replies += [ids(game, "Red 3", "Blue 2"), ()]
    one_hit_that_wounds_and_stuns = [1, 3, 4]
    dice = [2, 5, 2, *one_hit_that_wounds_and_stuns, 3, 4]
    assert do_first_duty(game, battle, replies=replies, dice=dice) == "1 of 2 fell"
    assert fighter(game, "Blue 1").condition is Condition.STUNNED
    assert fighter(game, "Red 1").condition is Condition.STANDING
    assert card_titled(game, battle, "Derelict Houses").dice == (3, 4)


def test_a_lone_model_or_a_building_of_enemies_is_not_tested(game):
    battle, *_ = begin(game, effects=("derelict-houses",), rules=CLASSIC)
    draw(game, battle)
    do_first_duty(game, battle, replies=[ids(game, "Red 1"), ids(game, "Blue 1", "Blue 2"), ()])
    assert card_titled(game, battle, "Derelict Houses").dice == ()


@pytest.mark.parametrize(
    ("models", "percent"), [(2, 16.7), (3, 44.4), (4, 72.2), (5, 90.7), (6, 98.5), (7, 100)]
)
def test_the_odds_of_a_collapse(models, percent):
    falling = sum(
        factorial(models) // prod(factorial(faces.count(face)) for face in set(faces))
        for faces in combinations_with_replacement(range(1, 7), models)
        if pairs(faces)
    )
    assert round(100 * falling / 6**models, 1) == percent


@pytest.mark.parametrize("street", ["infested", "derelict-houses"])
def test_a_street_rolls_the_same_dice_from_its_tile_as_from_the_checklist(game, street):
    battle, *_ = begin(game, effects=(street,), rules=CLASSIC)
    if street == "derelict-houses":
        draw(game, battle)
    duty = next(duty for duty in still_due(game.state, battle) if duty.effect == street)
    inside = tuple(model.id for model in in_play(game.state, battle, duty.warband or None))
    (card,) = effect_cards(game.state, battle, street)

    def dice_of(action, *args):
        play = Play(game.state, Script(replies=[inside, (), ()]))
        action(play, *args)
        return [event.faces for event in play.events if isinstance(event, Rolled)]

    from_the_checklist = dice_of(do_duty, duty.id)
    assert from_the_checklist
    assert dice_of(use_table_effect, battle, street, card.offers[-1].id) == from_the_checklist
