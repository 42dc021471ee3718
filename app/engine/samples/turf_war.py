"""The campaign whose log the Turf War rules record, as far as its second turn's fights."""

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.battles import start_fight
from app.engine.campaigns.turf_war.corrections import award_points
from app.engine.campaigns.turf_war.fights import settle_fight
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.streets import open_fights
from app.engine.campaigns.turf_war.turn import begin_trading, end_turn
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.dice.answers import Answers, Script
from app.engine.samples.table import Table
from app.engine.warbands.founding import found_warband


def turf_war(table: Table) -> None:
    table.attempt(Answers(), begin_campaign, "Turf War II", ModeId.TURF_WAR)
    undead, elves, skaven, men = (
        table.attempt(Answers(), found_warband, name, colour=colour, emblem=emblem).id
        for name, colour, emblem in (
            ("Undead", "#77409A", "bat"),
            ("Shadow Warriors", "#16796F", "moon"),
            ("Skaven", "#BC5F14", "rat"),
            ("Reiklanders", "#2F66A8", "eagle-emblem"),
        )
    )
    table.attempt(Answers(), begin_war, CityMap(ruined_city()), camps=("8", "6", "2", "4"))
    _pin(table, {undead: "10", elves: "7", skaven: "14", men: "14"}, dice=[1])
    table.attempt(Answers(), settle_fight, open_fights(table.state)[0].id, [men])
    table.attempt(Answers(), award_points, men, 2, "Assassination")
    table.attempt(Answers(), begin_trading)
    table.attempt(Answers(), end_turn)
    _pin(table, {undead: "11", elves: "11", skaven: "14", men: "18"}, dice=[2, 3])


def _pin(table: Table, streets: dict[str, str], dice: list[int]) -> None:
    for warband, street in streets.items():
        table.attempt(Answers(), give_order, warband, place=street)
    table.attempt(Script(dice), reveal_orders)


def graveyard_battle(table: Table) -> None:
    turf_war(table)
    table.attempt(Answers(), start_fight, open_fights(table.state)[0].id)
