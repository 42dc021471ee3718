"""Opens the window on a Turf War that a test has set out."""

from PySide6.QtWidgets import QComboBox

from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.corrections import correct_holder, correct_mission
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import held_by
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.dice.answers import Script
from app.engine.warbands.founding import found_warband

RATS, MEN, ELVES = "1", "2", "3"
"""Camped in 2, 4 and 6."""
NAMES = ("Skaven", '<b>Men & "Co"</b>', "Elves")


def open_war(laptop, holds=None, missions=None, pins=None, **rules):
    """`holds` gives warbands more streets, and `pins` plays the turn as far as its fights."""

    def build(session):
        for name in NAMES:
            session.do(found_warband, name)
        settings = TurfWarRules(missions=bool(missions), **rules)
        session.do(begin_war, CityMap(ruined_city()), settings, ("2", "4", "6"))
        for street, warband in (holds or {}).items():
            session.do(correct_holder, street, warband, "test")
        for warband, (card, target) in (missions or {}).items():
            session.do(correct_mission, warband, card, "test", target=target)
        for warband, street in (pins or {}).items():
            session.do(give_order, warband, place=street)
        if pins is not None:
            session.attempt(Script(dice=[1, 1]), reveal_orders)

    laptop.begin(ModeId.TURF_WAR, build)
    return laptop.screen.canvas


def tray(laptop, warband):
    return laptop.screen.panel.trays.row(warband)


def holds(laptop, warband):
    return [int(street) for street in held_by(laptop.state, warband)]


def pick(laptop, caption, text):
    """Choose from the drop-down under a caption."""
    box = laptop.find(caption, kind=QComboBox)
    box.setCurrentIndex(box.findText(text))
    assert box.currentText() == text


def uncover(laptop):
    laptop.click(laptop.sheet.uncover)
