"""Playing Fog of War at the laptop."""

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.engine.campaigns.fog_of_war.orders import awaited, give_order
from app.engine.campaigns.fog_of_war.records import Order
from app.engine.campaigns.fog_of_war.turn import carry_out_orders, end_turn
from app.engine.campaigns.records import ModeId
from app.engine.events import Happened
from app.engine.state import Record
from app.engine.store.kinds import kind_named


def lay_out(session, fog, *, and_play=False):
    """Copy a hand-made campaign into a file, and perhaps play a turn in which all stay."""

    def copy(play):
        for (tag, _), body in fog.state.encoded():
            play.put(msgspec.json.decode(body, type=kind_named(Record, tag)))
        play.report(Happened(text="Laid out."))

    session.do(copy)
    if and_play:
        for warband in awaited(session.state):
            session.do(give_order, Order(id=warband))
        session.do(carry_out_orders)
        session.do(end_turn)


def open_on(laptop, fog):
    return laptop.begin(ModeId.FOG_OF_WAR, lambda session: lay_out(session, fog))


def view_as(laptop, name):
    laptop.click("View as")
    laptop.click(name)
    laptop.click(laptop.sheet.uncover)


def click_place(laptop, place):
    canvas = laptop.screen.canvas
    laptop.click(canvas, at=canvas.point_of(place))


def drag(laptop, start, end):
    canvas = laptop.screen.canvas
    begin, finish = canvas.point_of(start), canvas.point_of(end)
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=begin)
    for point in ((begin + finish) / 2, finish):
        QTest.mouseMove(canvas, point)
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=finish)
    laptop.settle()


def pins_shown(laptop):
    spots = laptop.screen.canvas.overlay.spots
    return {
        place: [pin.style.name for pin in spot.pins] for place, spot in spots.items() if spot.pins
    }
