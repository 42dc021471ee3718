"""The one click that moves the NPCs and settles their fights, with two players' orders in."""

import random

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fog_of_war.beginning import set_up
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of
from app.engine.campaigns.fog_of_war.turn import carry_out_orders
from app.engine.campaigns.records import ModeId
from app.engine.city.atlas import CityMap, shrouded_city
from app.engine.warbands.mustering import Muster, Start, muster
from tests.benchmarks.clock import now
from tests.engine.campaigns.fog_of_war.random_player import next_move
from tests.game import Game

TURNS = 9


def _npc_turns(warbands: int) -> list[float]:
    game, chance, times = Game(), random.Random(warbands), []
    game.do(begin_campaign, "Fog", ModeId.FOG_OF_WAR)
    for name in ("reikland", "skaven"):
        game.do(muster, Muster(name=name, list_id=name, start=Start.STARTER))
    game.do(set_up, CityMap(shrouded_city()), miniatures_of(game.state), warbands - 2)
    while len(times) < TURNS:
        move, began = next_move(game.state, chance), now()
        game.at_random(move)
        if move is carry_out_orders:
            times.append(now() - began)
    return times


def figures() -> dict[str, list[float]]:
    return {f"NPC turn, {warbands} warbands": _npc_turns(warbands) for warbands in (8, 16)}
