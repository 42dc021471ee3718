"""Eight warbands, half of them NPCs, after three turns in the fog.

The players' orders are fixed, on the printed routes, and they win their fights with NPCs, so that
whatever the dice do each has a map with something on it.
"""

import random

from app.engine.aftermath.guide import play_out
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.settling import name_winners
from app.engine.campaigns.fog_of_war.alliances import form_alliance
from app.engine.campaigns.fog_of_war.arrivals import choose_arrival
from app.engine.campaigns.fog_of_war.beginning import set_up
from app.engine.campaigns.fog_of_war.choices import answer_attack, group_attackers
from app.engine.campaigns.fog_of_war.defences import defences_open
from app.engine.campaigns.fog_of_war.ground import phase_of
from app.engine.campaigns.fog_of_war.meetings import attackers_of
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of
from app.engine.campaigns.fog_of_war.orders import give_order
from app.engine.campaigns.fog_of_war.place_rules import take_windfall, windfalls_for
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    Matter,
    Order,
    PendingChoice,
    Phase,
    Work,
)
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.spoils import begin_trading
from app.engine.campaigns.fog_of_war.turn import carry_out_orders, end_turn
from app.engine.campaigns.records import ModeId
from app.engine.city.atlas import CityMap, shrouded_city
from app.engine.dice.answers import Answers, AtRandom
from app.engine.play import Play
from app.engine.samples.rosters import sample_warbands
from app.engine.samples.runner import ActionRunner
from app.engine.settings import change_settings
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import Warband


def fog(table: ActionRunner) -> None:
    answers = AtRandom(random.Random("fog"))
    table.attempt(answers, begin_campaign, "The Long Dusk", ModeId.FOG_OF_WAR)
    table.attempt(answers, change_settings, table.state.one(FogRules).but(varied_routes=False))
    founders = sample_warbands().players
    for name, list_id, emblem in founders:
        plan = Muster(name=name, list_id=list_id, emblem=emblem, start=Start.STARTER)
        table.attempt(answers, muster, plan)
    ravens, vigil, stags, kings = (warband.id for warband in table.state.all(Warband))
    players = [ravens, stags, kings, vigil]
    city = CityMap(shrouded_city())
    table.attempt(answers, set_up, city, miniatures_of(table.state), len(founders))

    for arrival in (
        Arrival(id=ravens, settlement="2", choices=("42",)),
        Arrival(id=stags, settlement="30", choices=("42", "41")),
        Arrival(id=kings, settlement="1", choices=("45",)),
        Arrival(id=vigil, choices=("3",)),
    ):
        table.attempt(answers, choose_arrival, arrival)
    _play_the_turn(table, answers, players)

    table.attempt(answers, form_alliance, kings, vigil, maps=True)
    barricade = {(vigil, "10"): Work(to="33", open=False)}
    for moves in (("11", "18", "29", "33"), ("4", "17", "35", "10")):
        for warband, move in zip(players, moves, strict=True):
            order = Order(id=warband, move=move, work=barricade.get((warband, move)))
            table.attempt(answers, give_order, order)
        _play_the_turn(table, answers, players)


def _play_the_turn(table: ActionRunner, answers: Answers, players: list[str]) -> None:
    table.attempt(answers, carry_out_orders)
    while phase_of(table.state) is Phase.FIGHTS:
        table.attempt(answers, _fight_on, players)
    for warband in players:
        table.attempt(answers, play_out, warband)
        for windfall in windfalls_for(table.state, warband):
            table.attempt(answers, take_windfall, warband, windfall.id)
    table.attempt(answers, end_turn)


def _fight_on(play: Play, players: list[str]) -> None:
    """Each of the players beats those after it."""
    call, fight = next(iter(play.all(PendingChoice)), None), next(iter(open_fights(play)), None)
    if call and call.matter is Matter.GROUPING:
        group_attackers(play, call.id, [attackers_of(play, call.id)])
    elif call:
        free = call.matter is Matter.DEFENCE
        answer_attack(play, call.id, defences_open(play, call.id)[0].place if free else "")
    elif fight:
        name_winners(play, fight.id, [next(each for each in players if each in fight.sides)])
    else:
        begin_trading(play)
