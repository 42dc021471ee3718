"""The ruined city under its comet: the backdrop of the welcome pages."""

import random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPolygonF,
    QRadialGradient,
)
from PySide6.QtWidgets import QWidget

from app.ui import theme
from app.ui.kit import brushwork as brush

# From far to near: colour, height as a share of the window, and width of a house.
_SHADES = ("#C9CDA8", "#B2B98F", "#939E70") if theme.LIGHT else ("#27331A", "#182010", "#0B0D08")
_ROWS = tuple(zip(_SHADES, (0.25, 0.18, 0.10), (30, 44, 66), strict=True))
_SKY = ("#F6F1E4", "#E6E4C4") if theme.LIGHT else ("#0D0D0C", "#1E2414")


class Skyline(QWidget):
    def __init__(self, *, comet: bool) -> None:
        super().__init__()
        self._comet = comet
        self._picture = QPixmap()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._picture.size() != self.size() * ratio:
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            with brush.painting(self._picture) as painter:
                _draw_night(painter, QRectF(self.rect()), self._comet)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)


def _glow(painter: QPainter, centre: QPointF, radius: float, strength: float) -> None:
    glow = QRadialGradient(centre, radius)
    for at, share in ((0, 1), (0.35, 0.4), (0.7, 0.1), (1, 0)):
        glow.setColorAt(at, theme.tint(theme.GLOW, strength * share))
    painter.setBrush(glow)
    painter.drawEllipse(centre, radius, radius)


def _draw_night(painter: QPainter, box: QRectF, comet: bool) -> None:
    chance, width, height = random.Random(1999), box.width(), box.height()
    painter.fillRect(box, brush.fading(box, *_SKY))
    painter.setPen(Qt.PenStyle.NoPen)
    for _ in range(130):
        painter.setBrush(theme.tint(theme.CARD, chance.uniform(0.08, 0.5)))
        star, size = (
            QPointF(chance.random() * width, chance.random() * height * 0.7),
            chance.random(),
        )
        painter.drawEllipse(star, 0.4 + size * 0.7, 0.4 + size * 0.7)
    _glow(painter, QPointF(width * 0.42, height * 0.95), height * 0.8, 0.36)
    if comet:
        _draw_comet(painter, QPointF(width * 0.5, height * 0.16), height)
    for colour, share, house in _ROWS:
        left = -20.0
        while left < width:
            across = house * chance.uniform(0.7, 1.5)
            tall = height * share * chance.uniform(0.55, 1)
            _draw_house(painter, QRectF(left, height - tall, across, tall), colour, chance)
            left += across * chance.uniform(0.75, 0.98)


def _draw_comet(painter: QPainter, head: QPointF, reach: float) -> None:
    for tip in (QPointF(0.36, -0.25), QPointF(0.47, -0.15)):
        end = head + tip * reach
        fade = QLinearGradient(head, end)
        fade.setColorAt(0, theme.tint(theme.GLOW, 0.6))
        fade.setColorAt(0.85, theme.tint(theme.GLOW, 0))
        painter.setBrush(fade)
        narrow, wide = QPointF(1.5, 3), QPointF(6, 12)
        painter.drawPolygon(QPolygonF([head - narrow, end - wide, end + wide, head + narrow]))
    _glow(painter, head, 60, 0.7)
    painter.setBrush(QColor("#F1FFC9"))
    painter.drawEllipse(head, 5, 5)


def _draw_house(painter: QPainter, box: QRectF, colour: str, chance: random.Random) -> None:
    """A gable, a leaning spire, or a broken wall. Roof heights are in house widths."""
    kind, lean = chance.random(), chance.uniform(-0.12, 0.12)
    if kind < 0.5:
        roof = [(-0.08, 0), (0.2, 0.3), (0.2, 0.62), (0.3, 0.62), (0.3, 0.42), (0.5 + lean, 0.7)]
        roof.append((1.08, 0))
    elif kind < 0.68:
        roof = [(0.2, 0.1), (0.2, 0.9), (0.1, 0.9), (0.5 + lean, 2.3), (0.9, 0.9), (0.8, 0.9)]
        roof.append((0.8, 0.1))
    else:
        roof = [(step / 7, chance.uniform(-0.2, 0.5)) for step in range(8)]
    points = [box.topLeft() + QPointF(x, -y) * box.width() for x, y in ((0, 0), *roof, (1, 0))]
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([box.bottomLeft(), *points, box.bottomRight()]))
    if chance.random() < 0.3:
        pane = box.width() / 11
        painter.setBrush(theme.tint(chance.choice((theme.GLOW, theme.AMBER)), 0.7))
        left, top = box.x() + box.width() * chance.uniform(0.25, 0.65), box.y() + pane * 2
        painter.drawRoundedRect(QRectF(left, top, pane, pane * 1.7), 1, 1)
