"""Real mouse events for the map, shared with the campaign screens' tests."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

LEFT = Qt.MouseButton.LeftButton


def drag(widget, start, end, *, release=True):
    """Press at `start` and move to `end` in a few steps. Both are in the widget's pixels."""
    QTest.mousePress(widget, LEFT, pos=start)
    for step in range(1, 5):
        QTest.mouseMove(widget, start + (end - start) * (step / 4))
    if release:
        QTest.mouseRelease(widget, LEFT, pos=end)


def drag_from_tray(tray, canvas, place, *, start=None, release=True):
    end = tray.mapFromGlobal(canvas.mapToGlobal(canvas.point_of(place)))
    drag(tray, start or tray.rect().center(), end, release=release)


def drag_pin(canvas, origin, place):
    """Drag the first pin of `origin` to a place, or with "" out of the city."""
    drag(canvas, canvas.pin_point(origin), canvas.point_of(place) if place else QPoint(4, 4))


def click_place(canvas, place):
    QTest.mouseClick(canvas, LEFT, pos=canvas.point_of(place))
