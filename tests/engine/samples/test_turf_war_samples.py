import pytest

from app.engine.battle.records import Battle
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.records import TurnEnd
from app.engine.campaigns.turf_war.mode import MODE
from app.engine.campaigns.turf_war.records import BankedPoints
from app.engine.campaigns.turf_war.scenarios import TABLES, table_for
from app.engine.campaigns.turf_war.streets import held_by
from app.engine.samples.catalogue import SAMPLES
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.records import Departed, Warband
from tests.game import Game


@pytest.fixture(scope="module")
def state():
    game = Game()
    SAMPLES["turf-war"](game)
    return game.state


def ids(state):
    return {warband.name: warband.id for warband in state.all(Warband)}


def test_the_rules_own_log_replays_to_its_table(state):
    (end,) = state.where(TurnEnd, turn=1)
    table = {
        state.get(Warband, row.warband).name: (row.holds, row.vp, row.gold, row.pins_owned)
        for row in end.standings
    }
    assert table == {
        "Undead": (("8", "10"), 3, 6, 18),
        "Shadow Warriors": (("6", "7"), 3, 6, 18),
        "Skaven": (("2",), 2, 3, 17),
        "Reiklanders": (("4", "14"), 5, 6, 18),
    }
    assert [(honour.reason, honour.vp) for honour in state.all(BankedPoints)] == [
        ("Assassination", 2)
    ]


def test_turn_two_has_the_logs_two_fights_and_one_unopposed_pin(state):
    band, tables = ids(state), TABLES.read(state)
    graveyard, street = open_fights(state)
    assert (graveyard.place, graveyard.defender) == ("11", "")
    assert graveyard.sides == (band["Undead"], band["Shadow Warriors"])
    assert (street.place, street.defender) == ("14", band["Reiklanders"])
    assert street.sides == (band["Skaven"], band["Reiklanders"])
    assert (table_for(state, graveyard), table_for(state, street)) == (
        tables.empty_two,
        tables.held_two,
    )
    assert held_by(state, band["Reiklanders"]) == ("4", "14", "18")


def test_the_logs_four_dead_are_gone_and_the_rosters_are_legal(state):
    assert len(state.all(Departed)) == 4
    assert not [p for warband in state.all(Warband) for p in roster_problems(state, warband.id)]
    assert not list(MODE.problems(state))


def test_the_battle_sample_is_under_way_in_the_graveyard(game):
    SAMPLES["battle"](game)
    (battle,) = game.state.all(Battle)
    assert "graveyard" in battle.effects
    assert battle.setup.fight == open_fights(game.state)[0].id
