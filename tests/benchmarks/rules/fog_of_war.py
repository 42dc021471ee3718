"""The one click that moves the NPCs and settles their fights, with two players' orders in."""

import random

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war.beginning import set_up
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of
from app.engine.campaigns.fog_of_war.turn import carry_out_orders
from app.engine.campaigns.records import ModeId
from app.engine.city.atlas import CityMap, shrouded_city
from app.engine.warbands.mustering import Muster, Start, muster
from tests.benchmarks.clock import now
from tests.engine.campaigns.fog_of_war.random_player import next_move
from tests.game import Game

TURNS, GAMES = 9, 5


def _settled(game: Game) -> int:
    return sum(bool(fight.settled) for fight in game.state.all(Fight))


def _npc_turns(warbands: int, seed: int) -> list[tuple[float, int]]:
    """Each turn's time, and how many fights it settled."""
    game, chance, times = Game(), random.Random(warbands + seed), []
    game.do(begin_campaign, "Fog", ModeId.FOG_OF_WAR)
    for name in ("reikland", "skaven"):
        game.do(muster, Muster(name=name, list_id=name, start=Start.STARTER))
    game.do(set_up, CityMap(shrouded_city()), miniatures_of(game.state), warbands - 2)
    while len(times) < TURNS:
        move, before, began = next_move(game.state, chance), _settled(game), now()
        game.at_random(move)
        if move is carry_out_orders:
            times.append((now() - began, _settled(game) - before))
    return times


def figures() -> dict[str, list[float]]:
    """One game may have twice the fights of another, so several are pooled."""
    found = {}
    for warbands in (8, 16):
        turns = [turn for seed in range(GAMES) for turn in _npc_turns(warbands, seed)]
        times, fights = zip(*turns, strict=True)
        found[f"NPC turn, {warbands} warbands"] = list(times)
        found[f"The same {warbands}, for each fight settled"] = [sum(times) / sum(fights)]
    return found
