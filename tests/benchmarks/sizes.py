"""The two campaigns that are measured, played through the engine."""

from typing import NamedTuple

from app.engine.battle.beginning import start_battle
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Battle
from app.engine.battle.rounds import advance
from app.engine.campaigns.turf_war.records import Phase
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.generator import generate_city
from app.engine.content.lists import list_index
from app.engine.exchange.rosters.typed import enlist_text
from app.engine.play import Calendar
from app.engine.warbands.founding import choose_list
from app.engine.warbands.ledger import book
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count
from app.engine.warbands.starters import muster_starter
from tests.engine.campaigns.turf_war.random_player import RandomPlayer

TURNS = 6
MODELS_A_SIDE = 20


class Size(NamedTuple):
    name: str
    streets: int
    warbands: int
    cards: int
    steps: int


USUAL = Size("usual", 32, 8, 40, 10_000)
TENFOLD = Size("tenfold", 320, 64, 400, 100_000)


def play(size, session):
    """Six turns of Turf War, full rosters, and one battle whose cards make up the steps."""
    player = RandomPlayer(session, 1, comings_and_goings=False)
    city = None if size is USUAL else generate_city(size.streets, 1)
    player.begin(size.warbands, city, TurfWarRules(last_turn=99, secret_orders=False))
    while session.state.one(Calendar) != Calendar(turn=TURNS + 1, phase=Phase.ORDERS):
        assert player.step()
    lists = list_index()
    for index, warband in enumerate(session.state.all(Warband)):
        player.do(choose_list, warband.id, lists[index % len(lists)].id)
        player.do(book, warband.id, "A patron", gold=500)
        player.do(muster_starter, warband.id)
    sides = tuple(w.id for w in session.state.all(Warband)[: size.cards // MODELS_A_SIDE])
    for warband in sides:
        if short := MODELS_A_SIDE - model_count(session.state, warband):
            player.do(enlist_text, warband, f"Henchmen\n{short}x Stragglers")
    player.do(start_battle, BattleSetup(title="The long fight", sides=sides))
    (battle,) = session.state.all(Battle)
    while session.steps < size.steps:
        player.do(advance, battle.id)
