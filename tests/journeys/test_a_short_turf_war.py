"""Two full rosters fight over street 14 for three turns, led by the green button alone."""

from app.engine import check
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle
from app.engine.campaigns.records import ModeId, TurnEnd
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.warbands.mustering import Muster, Start, muster
from app.engine.warbands.records import LedgerEntry
from app.ui.asking import ChoiceSheet
from tests.ui.turf_war.evening import RATS

ORDERS = ["14", "14", "15", "14", "3", "14"]
"""The Skaven's and the Reiklanders' for each turn. The Skaven win every fight."""


def make_camp(session):
    for name, list_id in (("Skaven", "skaven"), ("Reiklanders", "reikland")):
        session.do(muster, Muster(name=name, list_id=list_id, start=Start.STARTER))
    rules = TurfWarRules(last_turn=3, missions=False)
    session.do(begin_war, CityMap(ruined_city()), rules, ("2", "4"))


def take_a_step(laptop, orders):
    if hasattr(laptop.sheet, "uncover"):
        laptop.click(laptop.sheet.uncover)
    elif isinstance(laptop.sheet, ChoiceSheet) and laptop.sheet.question.least > 1:
        for option in laptop.sheet.options[: laptop.sheet.question.least]:
            laptop.click(option)
        laptop.press("Return") if laptop.sheet else None
    elif laptop.sheet:
        sheet = laptop.sheet
        for key in ("Return", "Down", "Return"):
            if laptop.sheet is sheet:
                laptop.press(key)
    elif laptop.next_step == "Pass: place no pin":
        laptop.press(*orders.pop(0), "Return")
    elif laptop.state.all(Battle):
        laptop.press("Space", "E")
        laptop.click("Skaven")
    else:
        laptop.take_next_step()


def test_the_green_button_leads_through_battles_and_trade_to_the_final_standings(laptop):
    laptop.begin(ModeId.TURF_WAR, make_camp)
    orders = list(ORDERS)
    for _ in range(300):
        if laptop.next_step == "Final standings":
            break
        take_a_step(laptop, orders)

    assert laptop.sheet.title.text() == "The city belongs to Skaven"
    assert [result.winners for result in laptop.state.all(BattleResult)] == [(RATS,)] * 3
    final = laptop.state.get(TurnEnd, "3").standings
    assert [(row.vp, row.pins_owned) for row in final] == [(5, 18), (2, 15)]
    ledger = laptop.state.where(LedgerEntry, warband=RATS)
    assert [entry.gold for entry in ledger if entry.reason.startswith("Income")] == [6, 9, 12]
    assert sum(entry.reason.startswith("Sold") for entry in ledger) == 3
    path = laptop.desk.service.session.path
    laptop.shut()
    assert not check(path)
