"""An evening's worth of input, each timed from the event to its paint."""

import gc
import math
import time
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.engine.battle.checklist import checks_due, skip_duty
from app.engine.battle.records import Battle
from app.engine.campaigns.beginning import rename_campaign
from app.engine.campaigns.turf_war.orders import still_to_order
from app.engine.service.offers import Address
from app.engine.warbands.editing import amend_warrior
from app.engine.warbands.roster import leader_of
from tests.benchmarks.clock import FRAMES, Paints, memory, rest, settled, timed, warmed

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
IDLE_SECONDS = 2


def evening(window, canvas, paints):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    warmed(window)
    figures = _on_the_map(window, canvas, paints) | _first_openings(window)
    figures |= _in_battle(window) | _on_the_roster(window) | _on_the_chronicle(window)
    figures["memory"] = memory()
    return figures | _wear(window) | _idle()


def _circle(centre, frame, radius):
    return centre + QPoint(round(radius * math.cos(frame / 9)), round(radius * math.sin(frame / 9)))


def _on_the_map(window, canvas, paints):
    middle = canvas.rect().center()

    def wheel(notch):
        at, turn = QPointF(middle), QPoint(0, notch)
        phase, none = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
        QApplication.sendEvent(
            canvas, QWheelEvent(at, at, QPoint(), turn, none, PLAIN, phase, False)
        )

    def drag(widget, start, centre, radius):
        QTest.mousePress(widget, LEFT, pos=start)
        points = [_circle(centre, frame, radius) for frame in range(FRAMES)]
        times = [timed(paints, lambda p=point: QTest.mouseMove(widget, p)) for point in points]
        QTest.mouseRelease(widget, LEFT, pos=start)
        return times

    notches = [16 if frame // 30 % 2 == 0 else -16 for frame in range(FRAMES)]
    zoom = [timed(paints, lambda n=notch: wheel(n)) for notch in notches]
    canvas.zoom_by(2)
    canvas.settle()
    pan = drag(canvas, middle, middle, 150)
    canvas.fit()
    canvas.settle()
    tray = window.frame.screen_shown.panel.trays.row(
        still_to_order(window.frame.desk.service.session.state)[0]
    )
    pin = drag(tray, tray.rect().center(), tray.mapFromGlobal(canvas.mapToGlobal(middle)), 250)
    return {"Zoom": zoom, "Pan": pan, "Pin drag": pin}


def _pressing(window, key, modifier=PLAIN):
    def press():
        steps = window.frame.desk.service.session.steps
        QTest.keyClick(window.windowHandle(), key, modifier)
        assert window.frame.desk.service.session.steps != steps, "the key did nothing"

    return press


def unchecked(desk, cards):
    """Before each of so many cards, skip whatever check stands in its way."""
    session = desk.service.session
    for card in range(cards):
        while due := checks_due(session.state, session.state.all(Battle)[0].id):
            session.do(skip_duty, due[0].id)
        yield card


def _in_battle(window):
    desk = window.frame.desk
    desk.go("battle")
    rest(0.5)
    paints, size = Paints(window.frame.screen_shown.board), desk.service.session.path.stat().st_size
    space = _pressing(window, Qt.Key.Key_Space)
    undo = _pressing(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    cards = [timed(paints, space) for _ in unchecked(desk, 2 * FRAMES)]
    growth = (desk.service.session.path.stat().st_size - size) / len(cards) / 1024
    undos = [timed(paints, undo) for _ in range(FRAMES)]
    return {"Space to the next card": cards, "Undo": undos, "growth": growth}


def _on_the_roster(window):
    desk = window.frame.desk
    desk.go("roster")
    rest(0.5)
    screen = window.frame.screen_shown
    paints = Paints(screen.banner)

    def edit():
        leader = leader_of(desk.service.session.state, screen.subject)
        desk.service.session.do(amend_warrior, leader.but(xp=leader.xp ^ 1))

    return {"A roster edit": [timed(paints, edit) for _ in range(FRAMES // 2)]}


def _first_openings(window):
    desk, first = window.frame.desk, {}
    for name in ("roster", "battle", "aftermath", "chronicle"):
        first[f"the {name}"] = settled(window, partial(desk.go, name))
        rest(0.2)
    charts, the_map = reversed(window.frame.screen_shown.switch.buttons)
    first["the charts"] = settled(window, partial(QTest.mouseClick, charts, LEFT))
    QTest.mouseClick(the_map, LEFT)
    for what, page in (("Print", "print_page"), ("the rules reference", "reference_page")):
        first[what] = settled(window, partial(desk.open, Address(page, {})))
        window.sheets.dismiss_all()
        rest(0.2)
    return {"first": first}


def _on_the_chronicle(window):
    window.frame.desk.go("chronicle")
    rest(0.5)
    back, onward = (
        partial(QTest.keyClick, window.windowHandle(), key)
        for key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
    )
    steps = [settled(window, step) for step in [back] * 4 + [onward] * 4]
    undo = _pressing(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    desk, undos = window.frame.desk, []
    for number in range(5):
        desk.service.session.do(rename_campaign, f"The long war {number}")
        rest(0)
        undos.append(settled(window, undo))
    return {"A timeline step": steps, "Undo on the chronicle": undos}


def _wear(window):
    """Memory gained by 300 cards and 30 changes of screen, after as many to fill the caches."""
    desk, space, readings = window.frame.desk, _pressing(window, Qt.Key.Key_Space), []
    for _ in range(2):
        for name in list(window.frame.stops) * 6:
            desk.go(name)
            rest(0)
        desk.go("battle")
        for _ in unchecked(desk, 300):
            space()
            rest(0)
        gc.collect()
        readings.append(memory("VmRSS"))
    return {"wear": readings[1] - readings[0]}


def _idle():
    rest(1)
    before = time.process_time()
    rest(IDLE_SECONDS)
    return {"idle": (time.process_time() - before) * 1000 / IDLE_SECONDS}
