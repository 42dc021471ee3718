import msgspec
import pytest

from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.matchup import Engagement
from app.engine.battle.effect import effect_cards, take_offer
from app.engine.battle.ending import conclude
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.happenings.deck import HAPPENINGS, Happenings
from app.engine.battle.records import Condition, Presence, in_play
from app.engine.battle.rollers import roller_of
from app.engine.content import effects as fx
from app.engine.warbands.trials import trial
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


def opened(game, sizes=(4, 4)):
    battle, *bands = begin(game, sizes, effects=("random-happenings",))
    draw(game, battle)
    return battle, *bands


def happen(game, roll, *dice, sizes=(4, 4), replies=()):
    """The happening befalls Red in round 1."""
    battle, *bands = opened(game, sizes)
    do_first_duty(game, battle, dice=[1, *divmod(roll, 10), *dice], replies=replies)
    return battle, *bands


def press(game, battle, title, label, **known):
    offer = next(o for o in card_titled(game, battle, title).offers if o.label == label)
    game.do(take_offer, battle, offer, **known)


def test_each_player_rolls_until_a_one_brings_the_battles_only_happening(game):
    battle, *_ = opened(game, (4, 4, 4))
    assert do_first_duty(game, battle, dice=[2]) == "all quiet"
    assert do_first_duty(game, battle, dice=[1, 1, 4]) == "High Winds"
    assert due(game, battle) == []
    short_round(game, battle)
    draw(game, battle)
    assert due(game, battle) == []


def test_a_deck_with_a_gap_or_a_double_is_refused():
    entries = msgspec.to_builtins(HAPPENINGS.latest())["happenings"]
    for broken in (entries[1:], [*entries, entries[0]]):
        with pytest.raises(msgspec.ValidationError, match="roll 11"):
            msgspec.convert({"happenings": broken}, Happenings)


def test_skeletons_are_tracked_models_until_their_rounds_are_up(game):
    battle, *_ = happen(game, 24, 2, 3, 4)
    assert [skeleton.profile.WS for skeleton in in_play(game.state, battle, "")] == [2] * 7
    short_round(game, battle)
    assert len(in_play(game.state, battle, "")) == 7
    short_round(game, battle)
    assert in_play(game.state, battle, "") == ()


def test_a_creature_has_no_card_and_so_recovers_as_each_round_ends(game):
    battle, *_ = happen(game, 66)
    game.do(mark_fighter, fighter(game, "Gigantic Spider").id, Condition.STUNNED)
    for condition in (Condition.KNOCKED_DOWN, Condition.STANDING):
        short_round(game, battle)
        assert fighter(game, "Gigantic Spider").condition is condition


def test_the_ogre_joins_the_lowest_rating_and_wants_paying_afterwards(game):
    battle, red, blue = happen(game, 11, sizes=(5, 3))
    assert fighter(game, "Ogre Mercenary").warband == blue
    result = game.do(conclude, battle, (red,))
    assert [s.then for s in result.side(blue).sequels] == [
        (fx.Mercenary(hireling="ogre-bodyguard"),)
    ]


@pytest.mark.parametrize(("fallen", "shards"), [("Red 2", 1), ("Red 3", 0)])
def test_a_lucky_find_is_kept_unless_its_finder_goes_out_of_action(game, fallen, shards):
    battle, red, _ = happen(game, 16, 3)
    knock_out(game, fallen)
    assert game.do(conclude, battle, ()).side(red).shards == shards


def test_an_earthquake_spoils_every_roll_to_hit_while_it_lasts(game):
    battle, *_ = happen(game, 13, 1)
    fight = Engagement(attacker=fighter(game, "Red 1").id, target=fighter(game, "Blue 1").id)
    assert size_up(game.state, fight).attack.blows[0].to_hit == 5
    assert "Earthquake" in size_up(game.state, fight).counted
    short_round(game, battle)
    assert size_up(game.state, fight).attack.blows[0].to_hit == 4


def test_a_collapsing_building_hits_only_those_who_fail_their_initiative(game):
    battle, *_ = happen(game, 31)
    inside = (fighter(game, "Red 2").id, fighter(game, "Blue 2").id)
    press(game, battle, "Collapsing Building", "Caught", replies=[inside], dice=[3, 4, 2, 3])
    assert fighter(game, "Red 2").condition is Condition.STANDING
    assert fighter(game, "Blue 2").condition is Condition.STUNNED


@pytest.mark.parametrize(
    ("die", "condition"), [(1, Condition.OUT), (3, Condition.STANDING), (4, Condition.KNOCKED_DOWN)]
)
def test_a_sinkhole_swallows_on_a_one_and_holds_those_who_fail(game, die, condition):
    happen(game, 51, 2, die)
    assert fighter(game, "Red 2").condition is condition


def test_a_warrior_drops_into_the_catacombs_and_brings_something_back(game):
    battle, red, _ = happen(game, 56, 4, 3, 2, 3, 5)
    assert fighter(game, "Red 4").presence is Presence.FLED
    assert game.do(conclude, battle, ()).side(red).gold == 8


def test_banishing_the_spirit_earns_a_point_and_ends_the_haunting(game):
    battle, red, _ = happen(game, 21)
    priest = fighter(game, "Red 2")
    press(game, battle, "Restless Spirit", "Banished", replies=[priest.id])
    assert effect_cards(game.state, battle) == ()
    awards = game.do(conclude, battle, ()).side(red).awards
    assert [(award.warrior, award.xp) for award in awards] == [(priest.warrior, 1)]


def test_a_warrior_whom_the_dogs_dragged_off_is_lost(game):
    battle, _, blue = happen(game, 35, 1, 1)
    victim = fighter(game, "Blue 3")
    game.do(mark_fighter, victim.id, Condition.OUT, fighter(game, "Wild Dog 2").id)
    result = game.do(conclude, battle, (), replies=[victim.id])
    assert [(s.then[0].dead, s.model) for s in result.side(blue).sequels] == [(True, victim.model)]


def test_plague_victims_follow_the_warband_that_met_them_home(game):
    battle, *_ = happen(game, 53)
    result = game.do(conclude, battle, ())
    assert [[s.then for s in side.sequels] for side in result.sides] == [[(fx.Plague(),)], []]


def test_thick_fog_is_measured_afresh_each_round(game):
    battle, *_ = happen(game, 33, 2, 3)
    assert card_titled(game, battle, "Thick Fog").line == 'Sight is 5"'
    short_round(game, battle)
    draw(game, battle)
    assert do_first_duty(game, battle, dice=[6, 5]) == 'Sight is 11"'


def test_an_enemy_who_fells_the_finder_in_close_combat_takes_the_shard(game):
    battle, red, blue = happen(game, 16, 3)
    game.do(mark_fighter, fighter(game, "Red 3").id, Condition.OUT, fighter(game, "Blue 1").id)
    result = game.do(conclude, battle, (), replies=["yes"])
    assert (result.side(red).shards, result.side(blue).shards) == (0, 1)


def test_a_possessed_warrior_hits_himself_each_round_while_it_lasts(game):
    battle, *_ = happen(game, 36, 2, 3, 1)
    short_round(game, battle)
    draw(game, battle)
    do_first_duty(game, battle, dice=[4, 1])
    assert fighter(game, "Red 3").condition is Condition.KNOCKED_DOWN
    short_round(game, battle)
    assert effect_cards(game.state, battle) == ()


def test_a_warrior_whom_the_fall_into_the_catacombs_fells_finds_nothing(game):
    battle, red, _ = happen(game, 56, 4, 4, 4, 6, 2)
    assert fighter(game, "Red 4").condition is Condition.OUT
    assert game.do(conclude, battle, ()).side(red).gold == 0


def test_the_curse_on_the_wall_spoils_its_readers_tests(game):
    happen(game, 32, 3, 2)
    assert [
        trial(roller_of(game.state, fighter(game, f"Red {n}")), "Ld").value for n in (3, 4)
    ] == [6, 7]


def test_the_pool_can_show_a_warrior_his_god(game):
    happen(game, 63, 4, 3)
    assert trial(roller_of(game.state, fighter(game, "Red 4")), "Ld").chance == 1
