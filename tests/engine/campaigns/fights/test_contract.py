"""Every mode, against every way of settling a fight."""

import pytest

from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.records import Aftermath, Job
from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.records import Battle
from app.engine.campaigns.fights import settling, starting
from app.engine.campaigns.fights.records import Fight, FightPhase, fight_phase, unsettled_fights
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.campaigns.league.standings import league_table
from app.engine.dice.answers import Answers, Script
from app.engine.errors import Refusal
from app.engine.lanes import battle_lane, warband_lane
from app.engine.play import Play
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Warband
from tests.engine.campaigns.fights.arenas import MODES, Arena

NOBODY_FALLS = [6] * 9
"""A die for each of A's four fit models, and B's five."""


class Obliging(Answers):
    """Takes the least that it is offered: the first option, and no award."""

    def choice(self, question):
        return [option.id for option in question.options[: question.least]]

    def number(self, question):
        return question.least


def tracked(game):
    battle = game.attempt(Obliging(), starting.start_fight, game.id)
    assert fight_phase(game.state, game.state.get(Fight, game.id)) is FightPhase.UNDER_WAY
    game.attempt(Obliging(), settling.end_battle, battle, ("A",))


def short_form(game, winners=("A",), **more):
    setup = battle_setup(game.state, game.state.get(Fight, game.id))
    report = BattleReport(setup=setup, winners=winners, **more)
    game.attempt(Obliging(), settling.report_battle, report)


def carried_over(game):
    game.do(starting.carry_over, game.id)
    game.next_turn()
    assert fight_phase(game.state, game.state.get(Fight, game.id)) is FightPhase.CARRIED_OVER
    assert (game.hero("A", 1).misses, game.results) == (2, ())
    if game.mode == "fog of war":
        game.march()
    game.purses = purses(game)
    game.do(settling.name_winners, game.id, ["A"])


def by(action, *details, dice=()):
    return lambda game: game.do(action, game.id, *details, dice=dice)


WAYS = {
    "tracked": (tracked, "A", True),
    "short form": (short_form, "A", True),
    "by hand": (lambda g: g.do(settling.enter_result, g.id, ["A"], replies=["yes"]), "A", True),
    "dice": (by(settling.settle_by_dice, dice=[6, 1, *NOBODY_FALLS]), "A", True),
    "draw": (by(settling.name_winners, []), "", True),
    "shared win": (lambda g: g.attempt(Obliging(), settling.name_winners, g.id, "AB"), "AB", True),
    "carried over": (carried_over, "A", True),
    "truce": (by(settling.declare_truce), "", False),
    "awarded": (by(settling.award_fight, "A"), "A", False),
    "rolled off": (by(settling.roll_off_fight, dice=[6, 1]), "A", False),
}


def purses(game):
    return [(gold(game.state, side), shards(game.state, side)) for side in game.sides]


def alliance_tests(game, side):
    jobs = (job for sequence in unfinished(game.state, side) for job in sequence.jobs)
    return [job for job in jobs if job in (Job.MUTINY, Job.SUSPICION)]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("way", WAYS)
def test_a_fight_comes_out_the_same_in_every_mode(mode, way):
    settle, winners, played = WAYS[way]
    game = Arena(mode)
    game.put(game.hero("A", 1).but(misses=2))
    game.purses = purses(game)
    xp = {side: [game.hero(side, n).xp for n in range(3)] for side in "AB"}
    settle(game)

    (result,) = game.results
    assert (result.winners, result.truce) == (tuple(winners), way == "truce")
    assert game.state.get(Fight, game.id).result == result.id
    assert (unsettled_fights(game.state), game.state.all(Battle)) == ((), ())
    assert game.hero("A", 1).misses == 1
    assert purses(game) == game.purses
    for side in "AB":
        assert alliance_tests(game, side) == [Job.SUSPICION] * (way == "shared win")
        if played:
            (sequence,) = game.state.where(Aftermath, warband=side, battle=result.id)
            earlier = (s for s in unfinished(game.state, side) if s != sequence)
            assert not list(earlier)
            game.at_random(award_experience, side)
        # One for surviving, and one more for leading the winners. A's second hero sat it out.
        earned = [1 + (side in winners), side == "B", 1] if played else [0, 0, 0]
        assert [game.hero(side, n).xp - xp[side][n] for n in range(3)] == earned
    if mode == "league":
        points = {"A": [3, 0], "AB": [3, 3], "": [1, 1]}[winners]
        assert [row.points for row in league_table(game.state)] == points


@pytest.mark.parametrize("mode", MODES)
def test_a_scenarios_loot_is_booked_once(mode):
    game = Arena(mode)
    fight = game.state.get(Fight, game.id)

    def win_two_shards(play):
        result = settling.result_by_dice(play, fight)
        result = result.with_side(result.side("A").but(shards=2, gold=15))
        settling.take_result(play, fight, settling.Settled.REPORTED, result)
        carry_on(play) if mode == "fog of war" else None

    game.attempt(Obliging(), win_two_shards)
    assert purses(game) == [(15, 2), (0, 0)]


def test_npcs_serve_a_missed_game_and_earn_experience_against_each_other():
    game = Arena("fog of war", npcs="AB")
    game.put(game.hero("A", 1).but(misses=2))
    before = game.hero("A", 0).xp
    game.attempt(Script([6, 1, *NOBODY_FALLS]), carry_on)
    assert (game.result.winners, game.hero("A", 1).misses) == (("A",), 1)
    assert game.hero("A", 0).xp == before + 2


@pytest.mark.parametrize("mode", MODES)
def test_allies_who_lose_off_the_tracker_take_their_test(mode):
    game = Arena(mode, "ABC")
    short_form(game, ("B",), allies=(("A", "C"),))
    assert [alliance_tests(game, side) for side in "ABC"] == [[Job.MUTINY], [], [Job.MUTINY]]


@pytest.mark.parametrize("mode", MODES)
def test_naming_a_winner_asks_who_went_down_and_who_ended_allied(mode):
    game = Arena(mode, "ABC")
    victim, killer = game.model(game.hero("B", 1)), game.model(game.hero("A", 0))
    fell = {"A": [()], "B": [(f"{victim.warrior}/1",), f"{killer.warrior}/1"], "C": [()]}
    order = game.state.get(Fight, game.id).sides
    replies = [("B", "C"), "no", *(reply for side in order for reply in fell[side])]
    result = game.do(settling.enter_result, game.id, ["A"], replies=replies)
    assert [(blow.victim, blow.by) for blow in result.takedowns] == [(victim, killer)]
    assert [alliance_tests(game, side) for side in "ABC"] == [[], [Job.SUSPICION], [Job.SUSPICION]]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("way", ["short form", "by hand", "dice", "draw", "truce", "awarded"])
def test_a_tracked_battle_is_not_discarded_without_the_organiser(mode, way):
    game = Arena(mode)
    game.attempt(Obliging(), starting.start_fight, game.id)
    with pytest.raises(Refusal, match="Its battle is under way") as refused:
        WAYS[way][0](game)
    assert refused.value.overridable and game.state.all(Battle)


@pytest.mark.parametrize("mode", MODES)
def test_a_warband_may_have_two_fights_waiting_but_plays_one_at_a_time(mode):
    game = Arena(mode)
    second = game.do(starting.arrange_fight, ("B", "A"), "The return match", "skirmish")
    battle = game.attempt(Obliging(), starting.start_fight, game.id)
    for action in (starting.start_fight, settling.settle_by_dice):
        with pytest.raises(Refusal, match="must first finish the battle"):
            game.do(action, second)
    game.attempt(Obliging(), settling.end_battle, battle, ("A",))
    battle = game.attempt(Obliging(), starting.start_fight, second)
    assert game.state.get(Battle, battle).setup.title == "The return match"


@pytest.mark.parametrize("mode", MODES)
def test_only_a_friendly_can_be_called_off(mode):
    game = Arena(mode)
    game.do(starting.call_off_battle, game.attempt(Obliging(), starting.start_fight, game.id))
    if game.friendly or mode == "league":
        game.do(starting.call_off_fight, game.do(starting.arrange_fight, "AB"))
        assert not game.state.all(Fight)
    else:
        with pytest.raises(Refusal, match="needs an outcome"):
            game.do(starting.call_off_fight, game.id)
    assert {band.battles for band in game.state.all(Warband)} == {1} and not game.results


@pytest.mark.parametrize("mode", MODES)
def test_a_fight_builds_on_each_sides_lane_and_its_battles(mode):
    game, sides = Arena(mode), {warband_lane("A"), warband_lane("B")}
    play = Play(game.state, Obliging())
    battle = starting.start_fight(play, game.id)
    assert play.lanes >= {*sides, battle_lane(battle)}
    play = Play(game.state, Obliging())
    result = settling.name_winners(play, game.id, ["A"])
    assert play.lanes >= {*sides, battle_lane(result.id)}
