"""Painting that all widgets share, and the notice in the top bar."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from app.engine.service.offers import Told
from app.ui.kit.brushwork import fill_ground
from app.ui.kit.labels import Label
from app.ui.kit.toast import Toast


def test_a_ground_covers_the_pixels_that_its_edge_cuts_at_150_per_cent(qapp):
    image = QImage(20, 20, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(1.5)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill_ground(painter, QRectF(1, 1, 10, 10), "#1B1917")
    touched = range(1, 17)  # The box runs from 1.5 to 16.5.
    assert {image.pixel(x, y) for x in touched for y in touched} == {QColor("#1B1917").rgb()}


def test_a_notice_shows_what_came_of_its_dice_though_much_has_followed(qtbot):
    qtbot.addWidget(window := QWidget())
    toast, incomes = Toast(window), [Told(f"Warband {n} took 6 gc.") for n in range(6)]
    toast.show_rolls([Told("Scenario", (4,)), Told("They met: Skirmish."), *incomes])
    assert "They met: Skirmish." in [label.text() for label in toast.findChildren(Label)]
