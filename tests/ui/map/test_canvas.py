from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from app.engine.city.atlas import ruined_city
from app.engine.service.campaign.overlay import DrawnPin, DrawnRoute, Overlay, RouteStyle, Spot
from app.engine.service.offers import Badge
from app.ui.map.canvas import MapCanvas
from app.ui.map.hand import Hand, Placing
from tests.ui.map.pointing import LEFT, click_place, drag, drag_from_tray, drag_pin

RATS = Badge(id="1", name='<b>Rats & "Co"</b>', colour="#2F66A8", emblem="rat")
CAMPED = Overlay({"2": Spot(holder=RATS, pins=(DrawnPin(RATS, movable=True),), camp=True)})
PIN = Placing(RATS, frozenset({"14", "15"}), lambda place: f"Street {place} is too far away.")


class Table(QWidget):
    """A canvas beside a tray, with a list of all that the canvas has reported."""

    def __init__(self):
        super().__init__()
        self.canvas, self.tray, self.heard = MapCanvas(), QWidget(), []
        self.tray.setFixedWidth(100)
        row = QHBoxLayout(self)
        row.addWidget(self.canvas)
        row.addWidget(self.tray)
        self.canvas.show_city(ruined_city())
        self.canvas.show_overlay(CAMPED)
        self.canvas.attach_tray(self.tray, lambda: PIN)
        self.canvas.dropped.connect(lambda _, place: self.heard.append(("dropped", place)))
        self.canvas.refused.connect(lambda _, place: self.heard.append(("refused", place)))
        self.canvas.taken_off.connect(lambda pin: self.heard.append(("off", pin.origin)))
        self.canvas.clicked.connect(lambda place: self.heard.append(("clicked", place)))
        self.canvas.menu_wanted.connect(lambda place, _: self.heard.append(("menu", place)))


@pytest.fixture
def table(qtbot):
    made = Table()
    qtbot.addWidget(made)
    made.resize(820, 500)
    made.show()
    return made


def difference(one, other):
    """The most that any colour of any pixel differs. Clipped edges may round a little apart."""
    levels = [np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (one, other)]
    return np.abs(levels[0] - levels[1]).max()


def roll_wheel(canvas, position, notches):
    event = QWheelEvent(
        position,
        canvas.mapToGlobal(position),
        QPoint(),
        QPoint(0, 120 * notches),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(canvas, event)


def pinch(canvas, position, amount):
    gesture = Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    event = QNativeGestureEvent(gesture, device, 2, position, position, position, amount, QPointF())
    QApplication.sendEvent(canvas, event)


def spread_two_fingers(canvas, position, gap):
    screen, window = QTest.createTouchDevice(), canvas.window().windowHandle()
    middle = canvas.mapTo(canvas.window(), position.toPoint())

    def touch(how, apart):
        fingers = QTest.touchEvent(window, screen, False)
        for finger, side in enumerate((-apart, apart)):
            getattr(fingers, how)(finger, middle + QPoint(side, 0), window)
        fingers.commit()

    touch("press", 20)
    for apart in range(21, gap, 4):
        touch("move", apart)
    touch("release", gap)


def press_plus(canvas, position, times):
    QTest.mouseMove(canvas, position.toPoint())
    QTest.mouseClick(canvas, LEFT, pos=position.toPoint())
    QTest.keyClicks(canvas, "+" * times)


def test_a_pin_dragged_from_the_tray_lands_on_a_legal_street(table):
    drag_from_tray(table.tray, table.canvas, "14")
    assert table.heard == [("dropped", "14")]


def test_an_illegal_drop_gives_its_reason_and_slides_back(table, qtbot):
    drag_from_tray(table.tray, table.canvas, "30", release=False)
    assert "Street 30 is too far away." in table.canvas.card.text
    over = table.canvas.mapToGlobal(table.canvas.point_of("30"))
    QTest.mouseRelease(table.tray, LEFT, pos=table.tray.mapFromGlobal(over))
    assert table.heard == [("refused", "30")]
    assert "Street 30 is too far away." in table.canvas.card.text
    hand = table.findChild(Hand)
    dropped_at = hand.x()
    qtbot.waitUntil(lambda: table.findChild(Hand) is None or hand.x() > dropped_at)
    qtbot.waitUntil(lambda: table.findChild(Hand) is None)


def test_escape_calls_off_a_drag(table):
    drag_from_tray(table.tray, table.canvas, "14", release=False)
    QTest.keyClick(table.canvas, Qt.Key.Key_Escape)
    over = table.canvas.mapToGlobal(table.canvas.point_of("14"))
    QTest.mouseRelease(table.tray, LEFT, pos=table.tray.mapFromGlobal(over))
    assert table.heard == []


def test_a_click_on_the_tray_and_a_click_on_a_street_place_a_pin(table):
    QTest.mouseClick(table.tray, LEFT)
    for place in ("30", "15", "15"):
        click_place(table.canvas, place)
    assert table.heard == [("refused", "30"), ("dropped", "15"), ("clicked", "15")]


def test_typing_a_number_and_enter_place_a_pin(table):
    table.canvas.set_placing(PIN)
    for number in ("1", "14"):
        QTest.keyClicks(table.canvas, number)
        QTest.keyClick(table.canvas, Qt.Key.Key_Return)
    assert table.heard == [("refused", "1"), ("dropped", "14")]


def test_the_arrow_keys_reach_every_street(table):
    canvas, reached, waiting = table.canvas, {"2"}, ["2"]
    while waiting:
        start = waiting.pop()
        for key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down):
            canvas.point_at(start)
            QTest.keyClick(canvas, key)
            if canvas.current not in reached:
                reached.add(canvas.current)
                waiting.append(canvas.current)
    assert len(reached) == 32


def test_a_pin_on_the_map_is_dragged_to_another_street_or_off_the_city(table):
    table.canvas.pick_up = lambda place, _: replace(PIN, origin=place, removable=True)
    drag_pin(table.canvas, "2", "15")
    drag_pin(table.canvas, "2", "")
    assert table.heard == [("dropped", "15"), ("off", "2")]


def test_route_work_is_dragged_from_its_origin(table):
    canvas = table.canvas
    canvas.set_placing(replace(PIN, origin="3", tethered=True))
    drag(canvas, canvas.point_of("3"), canvas.point_of("14"))
    assert table.heard == [("dropped", "14")]


def test_hovering_shows_the_rule_and_the_holder_as_plain_text(table):
    table.canvas.show_overlay(Overlay({"11": Spot(holder=RATS, cut_off=True)}))
    QTest.mouseMove(table.windowHandle(), table.canvas.mapTo(table, table.canvas.point_of("11")))
    assert table.canvas.card.text.startswith('11 Graveyard\nHeld by <b>Rats & "Co"</b>, cut off')
    assert "D6 Zombies" in table.canvas.card.text
    assert "Next to 7, 10 and 22" in table.canvas.card.text


def test_the_outline_of_a_hovered_street_passes_behind_its_ribbon(table):
    canvas = table.canvas
    on_ribbon = canvas.point_of("17") + QPoint(20, 11)
    beside = canvas.point_of("17") + QPoint(24, -12)
    before = canvas.grab().toImage()
    canvas.point_at("17")
    after = canvas.grab().toImage()
    assert after.pixel(beside) != before.pixel(beside)
    assert all(
        after.pixel(p) == before.pixel(p) for p in (on_ribbon + QPoint(n, 0) for n in range(25))
    )


def test_a_right_click_asks_for_the_street_s_menu(table):
    at = table.canvas.point_of("7")
    QApplication.sendEvent(table.canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    assert table.heard == [("menu", "7")]


@pytest.mark.parametrize(
    ("zoom_in", "amount"),
    [(roll_wheel, 4), (pinch, 1.2), (spread_two_fingers, 60), (press_plus, 3)],
)
def test_zooming_keeps_the_street_under_the_pointer(table, zoom_in, amount):
    canvas = table.canvas
    before, fitted = canvas.point_of("22"), canvas.zoom
    zoom_in(canvas, QPointF(before), amount)
    assert canvas.zoom > 2 * fitted
    assert (canvas.point_of("22") - before).manhattanLength() <= 4
    QTest.keyClick(canvas, Qt.Key.Key_F)
    assert (canvas.zoom, canvas.point_of("22")) == (fitted, before)


def test_dragging_pans_and_clicks_nothing(table):
    canvas = table.canvas
    canvas.zoom_by(2)
    before = canvas.point_of("19")
    drag(canvas, before, before + QPoint(80, -40))
    assert canvas.point_of("19") == before + QPoint(80, -40)
    assert table.heard == []


def test_the_view_sharpens_after_a_zoom_and_then_rests(table, qtbot):
    canvas = table.canvas
    canvas.settle()
    canvas.zoom_by(4)
    stretched = canvas.grab().toImage()
    qtbot.waitUntil(lambda: canvas.settled, timeout=20_000)

    def contrast(image):
        greys = [image.pixelColor(x, y).lightness() for y in (90, 150, 400) for x in range(600)]
        return sum((a - b) ** 2 for a, b in pairwise(greys))

    assert contrast(canvas.grab().toImage()) > 2 * contrast(stretched)


def test_changing_the_overlay_leaves_no_trace_of_the_last_one(table):
    canvas = table.canvas
    before = canvas.grab().toImage()
    crowd = Spot(pins=(DrawnPin(RATS),) * 8, contested=True, camp=True, cut_off=True)
    tunnel = DrawnRoute(("32", "14"), RouteStyle.TUNNEL, label="A long way round")
    busy = Overlay({"29": crowd, "8": Spot(razed=True)}, (tunnel,), frozenset({"5"}), (), "Turn 9")
    canvas.show_overlay(busy)
    assert difference(canvas.grab().toImage(), before) > 100
    canvas.show_overlay(CAMPED)
    assert difference(canvas.grab().toImage(), before) < 3


@pytest.mark.parametrize("size", [(500, 350), (1300, 900)])
def test_a_second_map_shows_nothing_of_what_the_first_one_was_showing(qtbot, size):
    def second_beside(secret):
        first, second = MapCanvas(), MapCanvas()
        for canvas, overlay, box in ((first, secret, (900, 620)), (second, Overlay(), size)):
            qtbot.addWidget(canvas)
            canvas.resize(*box)
            canvas.show_city(ruined_city())
            canvas.show_overlay(overlay)
        first.grab()
        first.settle()
        image = second.grab().toImage()
        return np.frombuffer(image.constBits(), np.uint8).astype(int)

    # Lines that are painted afresh differ a little from scaled ones, but the pin is blue.
    bare, cleaned = (second_beside(each).reshape(-1, 4) for each in (Overlay(), CAMPED))
    blue = [(each[:, 0] - each[:, 2] > 40).sum() for each in (bare, cleaned)]
    assert blue[1] <= blue[0] + 3
