import pytest

from app.engine.aftermath.short_form import BattleReport
from app.engine.battle.handover import BattleSetup, Takedown
from app.engine.campaigns.fights.settling import report_battle
from app.engine.campaigns.league.mode import MODE
from app.engine.campaigns.league.standings import LeaguePoints, close_round, league_table
from app.engine.errors import Refusal
from tests.engine.aftermath.field import Band


@pytest.fixture
def bands(game):
    return [Band(game, "reikland", "champion") for _ in range(3)]


def play(game, *sides, scenario="", replies=(), **report):
    setup = BattleSetup(title="", sides=tuple(band.id for band in sides), scenario=scenario)
    return game.do(report_battle, BattleReport(setup=setup, **report), replies=replies)


def points(game):
    return [(row.warband, row.points) for row in league_table(game.state)]


def test_a_win_is_three_points_and_a_draw_one_unless_the_warband_routed(game, bands):
    a, b, c = bands
    play(game, a, b, winners=(b.id,))
    play(game, a, b, c, routed=(a.id,))
    assert points(game) == [(b.id, 4), (c.id, 1), (a.id, 0)]
    game.put(LeaguePoints(win=2, draw=0, loss=1))
    assert points(game) == [(b.id, 2), (a.id, 2), (c.id, 0)]


def test_enemies_felled_break_a_tie(game, bands):
    a, b, _ = bands
    play(game, a, b, takedowns=(Takedown(victim=a.model("leader"), by=b.model("leader")),))
    assert points(game)[0] == (b.id, 1)


def test_an_untracked_battle_serves_a_missed_game_and_asks_for_the_scenarios_awards(game, bands):
    a, b, _ = bands
    a.change("champion", misses=2)
    held = [(a["leader"].id,), 2, ()]
    result = play(game, a, b, scenario="wyrdstone-hunt", replies=held)
    assert [model.name for model in result.side(a.id).fielded] == ["leader"]
    assert (a["champion"].misses, a.shards, result.side(a.id).rating) == (1, 2, 25 + 13)


def test_an_impossible_report_is_refused(game, bands):
    a, b, c = bands
    out = Takedown(victim=a.model("leader"))
    for sides, report, reason in [
        ((a,), {}, "two different warbands"),
        ((a, b), {"winners": (c.id,)}, "Only a warband that fought"),
        ((a, b), {"winners": (a.id,), "routed": (a.id,)}, "cannot win"),
        ((a, b), {"takedowns": (out, out)}, "only once"),
        ((b, c), {"takedowns": (out,)}, "took no part"),
    ]:
        with pytest.raises(Refusal, match=reason):
            play(game, *sides, **report)


def test_a_round_needs_a_battle(game, bands):
    with pytest.raises(Refusal, match="No battle"):
        game.do(close_round)


def test_the_check_finds_a_winner_who_never_fought(game, bands):
    result = play(game, *bands[:2])
    assert not list(MODE.problems(game.state))
    game.put(result.but(winners=(bands[2].id,)))
    assert "did not fight" in next(MODE.problems(game.state))
