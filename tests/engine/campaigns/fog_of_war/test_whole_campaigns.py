import os
import random
import re
from collections import Counter

import pytest

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fog_of_war.beginning import set_up
from app.engine.campaigns.fog_of_war.invariants import problems
from app.engine.campaigns.fog_of_war.news import Deed, News
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of
from app.engine.campaigns.fog_of_war.records import (
    Cause,
    Encounter,
    FogWarband,
    Holding,
    Matter,
    PendingChoice,
    PointsEntry,
    Route,
    Ship,
)
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.sight import Sign, sight_of
from app.engine.campaigns.records import ModeId
from app.engine.city.atlas import CityMap, ruined_city, shrouded_city
from app.engine.city.settlements import with_settlements
from app.engine.events import Overridden
from app.engine.exchange.checking import game_problems
from app.engine.play import Calendar
from app.engine.samples.fog_of_war import fog as sample
from app.engine.warbands.house_rules import allowed_lists
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband
from tests.engine.campaigns.fog_of_war.random_player import next_move
from tests.game import Game

THOROUGH = os.environ.get("WYRDTABLE_THOROUGH") == "1"
CAMPAIGNS, TURNS, MOST_ACTIONS = (100 if THOROUGH else 3), 20, 1000
RARE = {
    *(Deed.GROUPED, Deed.SCATTERED, Deed.RESTARTED, Deed.DESTROYED, Deed.RETIRED),
    *(Deed.APPRAISED, Deed.CORRUPTED, Matter.GROUPING),
}
"""What three campaigns are too few to be sure of."""
ANY_PLACE = "|".join(rf"{re.escape(p.name)}(?! Fighter)" for p in shrouded_city().places)


def campaign(seed, happened, city=None, turns=TURNS):
    game, chance = Game(seed), random.Random(seed)
    game.do(begin_campaign, "Fog", ModeId.FOG_OF_WAR)
    game.put(game.state.one(FogRules).but(last_turn=turns))
    players = 4 if seed % 3 else 6
    lists = [entry.id for entry in chance.sample(allowed_lists(game.state), players)]
    if seed % 30 == 0:
        # Only one settlement takes these, and its three ways in leave three to brawl.
        lists = chance.choices(["black-orcs", "dark-elves", "forest-goblins"], k=players)
    for number, list_id in enumerate(lists):
        game.at_random(
            muster, Muster(name=f"FogWarband {number}", list_id=list_id, start=Start.STARTER)
        )
    game.do(set_up, CityMap(city or shrouded_city()), miniatures_of(game.state), 8 - players)
    for _ in range(MOST_ACTIONS):
        if game.state.one(Calendar) == Calendar(turn=turns, phase="over"):
            return game
        game.at_random(next_move(game.state, chance))
        assert not list(problems(game.state)), f"campaign {seed}"
        happened.update(each.cause for each in game.state.all(Encounter))
        happened.update(call.matter for call in game.state.all(PendingChoice))
    raise AssertionError(f"campaign {seed} is stuck")


def test_random_campaigns_run_for_twenty_turns_with_everything_happening_and_nothing_leaking():
    happened = Counter()
    for seed in range(CAMPAIGNS):
        game = campaign(seed, happened)
        assert not game_problems(game.state), f"campaign {seed}"
        assert not any(isinstance(event, Overridden) for event in game.history)
        news = [event for event in game.history if isinstance(event, News)]
        happened.update(event.deed for event in news)
        public = " ".join(event.text for event in game.history if event.audience is None)
        assert not re.search(ANY_PLACE, public), f"campaign {seed}"
    expected = {*Deed, *Cause, *Matter} - {Deed.LAPSED} - (set() if THOROUGH else RARE)
    assert sorted(expected - set(happened)) == []


def test_a_map_that_was_drawn_for_turf_war_serves_once_it_has_settlements():
    happened = Counter()
    game = campaign(1, happened, with_settlements(ruined_city()), turns=8)
    assert not game_problems(game.state) and happened[Cause.MEETING]
    assert game.state.all(Ship), "the Pirates found a mooring"


@pytest.mark.parametrize("seed", range(60 if THOROUGH else 3))
def test_the_sample_has_eight_warbands_half_of_them_npcs_after_three_turns(seed):
    game = Game(seed)
    sample(game)
    warbands = game.state.all(Warband)
    assert [warband.npc for warband in warbands] == [False] * 4 + [True] * 4
    assert game.state.one(Calendar) == Calendar(turn=4, phase="orders")
    first_seen = {marker.sign for marker in sight_of(game.state, warbands[0].id).markers}
    assert first_seen >= {Sign.PRIMARY, Sign.DEFENDABLE, Sign.OCCUPIED}


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (FogWarband(id="A", at="99"), "off the map"),
        (FogWarband(id="A", at="4"), "Primary location of 2"),
        (PointsEntry(id="1", warband="A", turn=1, points=-1, reason=""), "fewer than no points"),
        (Holding(id="17", warband="Z"), "held by nobody in the city"),
        (Route(id="1-99", ends=("1", "99"), open=True), "leads to '99'"),
        (Calendar(turn=2, phase="fights"), "phase does not match"),
    ],
)
def test_the_check_finds_planted_damage(fog, damage, complaint):
    fog.band("A", "17")
    fog.band("B", "4")
    assert not list(problems(fog.state))
    fog.put(damage)
    assert complaint in " ".join(problems(fog.state))
