import pytest

from app.engine.battle.beginning import start_battle
from app.engine.battle.deck import Deck
from app.engine.battle.ending import abandon_battle, conclude
from app.engine.battle.fighters import credit_takedown, likely_culprit, mark_fighter
from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.battle.invariants import problems
from app.engine.battle.morale import rout_by_choice
from app.engine.battle.muster import catch_up_with_roster
from app.engine.battle.rearranging import reinforce
from app.engine.battle.records import Battle, Condition, Fighter, Presence, fighters_of
from app.engine.battle.report import battle_report, write_story
from app.engine.content.flags import Flag
from app.engine.errors import Refusal
from app.engine.warbands.records import Member, Warrior
from tests.engine.battle.table import (
    begin,
    draw,
    fighter,
    knock_out,
    raise_warband,
    short_round,
    stack,
)
from tests.typed import typed


def meeting(game, **first_warrior):
    """Red and Blue, not yet fighting, with Red's leader changed."""
    bands = game.do(raise_warband, "Red"), game.do(raise_warband, "Blue")
    game.put(game.state.all(Warrior)[0].but(**first_warrior))
    return BattleSetup(title="", sides=bands)


def test_a_battle_needs_two_different_warbands(game):
    red = game.do(raise_warband, "Red")
    with pytest.raises(Refusal, match="two different warbands"):
        game.do(start_battle, BattleSetup(title="", sides=(red, red)))


def test_each_henchman_keeps_his_number_and_nickname(game):
    setup = meeting(game)
    members = (Member(number=1), Member(number=3, nickname="Red hat"))
    group = game.state.all(Warrior)[3].but(name="Bows", type_name="Marksman", members=members)
    game.put(group)
    game.do(start_battle, setup)
    assert fighter(game, "Bows 1").caption == "Marksman"
    assert fighter(game, "Red hat").caption == "Marksman 3"


def test_a_missed_game_keeps_a_warrior_away_and_is_served_when_the_battle_ends(game):
    battle = game.do(start_battle, meeting(game, misses=2))
    assert fighter(game, "Red 1").note == "Misses this game and 1 more"
    draw(game, battle)
    assert fighter(game, "Red 1").id not in game.state.get(Deck, battle).order
    result = game.do(conclude, battle, ())
    assert len(result.sides[0].fielded) == 3
    assert game.state.all(Warrior)[0].misses == 1


def test_a_battle_that_is_called_off_leaves_no_result_and_serves_no_game(game):
    game.do(abandon_battle, game.do(start_battle, meeting(game, misses=1)))
    assert game.state.all(Warrior)[0].misses == 1
    assert game.state.all(BattleResult) == game.state.all(Fighter) == ()


@pytest.mark.parametrize(("die", "presence"), [(1, Presence.ABSENT), (2, Presence.ON_TABLE)])
def test_an_old_battle_wound_keeps_a_warrior_away_on_a_one(game, die, presence):
    game.do(start_battle, meeting(game, flags=(Flag.OLD_BATTLE_WOUND,)), dice=[die])
    assert fighter(game, "Red 1").presence is presence


def test_a_warband_without_warriors_can_add_them_at_the_table(game):
    battle, red, _ = begin(game, (0, 0))
    with pytest.raises(Refusal, match="Add warriors"):
        draw(game, battle)
    game.do(reinforce, battle, red, typed("Ulrika\nDieter"))
    assert [f.name for f in fighters_of(game.state, battle, red)] == ["Ulrika", "Dieter"]
    assert draw(game, battle).drawn == 1


def test_a_side_catches_up_with_a_rename_and_a_death_on_its_roster(game):
    battle, red, _ = begin(game)
    stack(game, battle, "Red 2")
    leader, second = game.state.all(Warrior)[:2]
    game.put(leader.but(name="Ulrika", profile=leader.profile.but(Ld=9)))
    game.do(lambda play: play.delete(second))
    game.do(catch_up_with_roster, battle, red)
    assert fighter(game, "Ulrika").profile.Ld == 9
    assert fighter(game, "Red 2").id not in game.state.get(Deck, battle).order


def test_only_an_enemy_who_is_acting_is_the_likely_culprit(game):
    battle, *_ = begin(game)
    stack(game, battle, "Red 1")
    draw(game, battle)
    assert likely_culprit(game.state, fighter(game, "Blue 3")) == fighter(game, "Red 1").id
    assert likely_culprit(game.state, fighter(game, "Red 3")) == ""


def test_the_result_says_who_felled_whom_and_leaves_other_battles_alone(game):
    battle, red, blue = begin(game, effects=("graveyard",), dice=[1])
    knock_out(game, "Blue 1")
    game.do(credit_takedown, fighter(game, "Blue 1").id, fighter(game, "Red 2").id)
    game.do(mark_fighter, fighter(game, "Red 3").id, Condition.OUT, fighter(game, "Zombie").id)
    other = game.do(start_battle, BattleSetup(title="Other", sides=(red, blue)))
    result = game.do(conclude, battle, (red,))
    assert {(t.victim.name, t.by.name, t.by.warband) for t in result.takedowns} == {
        ("Blue 1", "Red 2", red),
        ("Red 3", "Zombie", ""),
    }
    assert [each.id for each in game.state.all(Battle)] == [other]
    assert len(game.state.all(Fighter)) == 8
    assert list(problems(game.state)) == []


def test_a_routed_warband_cannot_win_and_neither_can_anyone_in_a_truce(game):
    battle, red, blue = begin(game)
    game.override(rout_by_choice, battle, red)
    with pytest.raises(Refusal, match="Red routed"):
        game.do(conclude, battle, (red,))
    with pytest.raises(Refusal, match="no winner"):
        game.do(conclude, battle, (blue,), truce=True)
    assert game.do(conclude, battle, (), truce=True).truce


def test_the_report_retells_the_battle_round_by_round_and_keeps_the_story(game):
    battle, red, blue = begin(game, effects=("graveyard",), place="the Graveyard", dice=[3])
    short_round(game, battle)
    short_round(game, battle)
    for victim in ("Blue 3", "Blue 4"):
        game.do(mark_fighter, fighter(game, victim).id, Condition.OUT, fighter(game, "Red 1").id)
    short_round(game, battle)
    game.do(rout_by_choice, battle, blue)
    game.do(conclude, battle, (red,))
    game.do(write_story, battle, " It rained. ")
    report = battle_report(game.state, game.state.get(BattleResult, battle), game.history)
    assert {passage.heading: passage.text for passage in report} == {
        "The field": "Red (4 strong) and Blue (4 strong) met at the Graveyard. "
        "3 Zombies rose from the graves.",
        "Round 2": "For Red, Red 1 felled Blue 3 and Blue 4.",
        "Round 3": "Blue chose to leave the field.",
        "The reckoning": "After 3 rounds, Red held the field. Blue lost 2 of 4 "
        "and routed. None was deadlier than Red 1, with 2 out of action.",
    }
    assert game.state.get(BattleResult, battle).story == "It rained."
