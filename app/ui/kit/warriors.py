"""A warrior's face and his profile, wherever they are painted."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from app.engine.service.roster.cards import Cell, Face
from app.ui import theme
from app.ui.kit import brushwork as brush

_HEAD = 0.38
"""The headings' share of a profile's height."""


@lru_cache(maxsize=64)
def _decoded(picture: bytes) -> QPixmap:
    pixmap = QPixmap()
    pixmap.loadFromData(picture)
    return pixmap


def draw_face(painter: QPainter, box: QRectF, face: Face) -> None:
    brush.draw_medallion(painter, box, face.colour, face.icon)
    if face.portrait and not (pixmap := _decoded(face.portrait)).isNull():
        inner, round_ = box.adjusted(3, 3, -3, -3), QPainterPath()
        round_.addEllipse(inner)
        painter.save()
        painter.setClipPath(round_)
        painter.drawPixmap(inner, pixmap, QRectF(pixmap.rect()))
        painter.restore()
        painter.strokePath(round_, brush.round_pen(face.colour, 1.5))


def draw_profile(
    painter: QPainter, box: QRectF, cells: Sequence[Cell], *, bold: bool = False
) -> None:
    """A table for parchment. A `bold` one has dark headings, to be read from across the table."""
    band = QRectF(box.x(), box.y(), box.width(), round(box.height() * _HEAD))
    if bold:
        brush.draw_box(painter, box, "#FBF5E4", radius=4)
        brush.draw_box(painter, band, theme.CARD_TEXT, radius=4)
        painter.fillRect(band.adjusted(0, band.height() / 2, 0, 0), QColor(theme.CARD_TEXT))
    else:
        brush.draw_box(painter, box, theme.tint("#FFFFFF", 0.32), radius=4)
        painter.fillRect(band, theme.tint(theme.CARD_MUTED, 0.16))
    width, rule = box.width() / len(cells), theme.tint(theme.CARD_MUTED, 0.4 if bold else 0.22)
    titles, pale = (theme.bold(15), theme.CARD) if bold else (theme.bold(13), theme.CARD_MUTED)
    figures = theme.figures(round(box.height() * (0.5 if bold else 0.45)))
    for index, cell in enumerate(cells):
        head = QRectF(box.x() + index * width, box.y(), width, band.height())
        body = QRectF(head.x(), head.bottom(), width, box.height() - band.height())
        if index:
            painter.fillRect(QRectF(round(head.x()), box.y(), 1, box.height()), rule)
        ink = _mark_trend(painter, body, cell.trend) if cell.trend else theme.CARD_TEXT
        body.adjust(1, 0, -4 if cell.trend else -1, 0)
        brush.draw_text(painter, head, cell.name, titles, pale, brush.CENTRE, smallest=11)
        brush.draw_text(painter, body, cell.value, figures, ink, brush.CENTRE, smallest=10)
    edge = theme.CARD_TEXT if bold else theme.tint(theme.CARD_MUTED, 0.55)
    brush.draw_box(painter, box, None, edge, radius=4)


def _mark_trend(painter: QPainter, body: QRectF, trend: int) -> str:
    """Gives the ink for the figure."""
    ink = theme.WYRDSTONE_ON_CARD if trend > 0 else theme.BLOOD
    painter.fillRect(body, theme.tint(theme.GLOW, 0.4) if trend > 0 else theme.tint(ink, 0.16))
    tip, rise = QPointF(body.right() - 6, body.center().y()), 2.5 if trend > 0 else -2.5
    corners = [tip + QPointF(-3, rise), tip + QPointF(3, rise), tip - QPointF(0, rise)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink))
    painter.drawPolygon(QPolygonF(corners))
    return ink


class ProfileStrip(QWidget):
    def __init__(self, cells: tuple[Cell, ...], height: int) -> None:
        super().__init__()
        self._cells = cells
        self.setAccessibleName(", ".join(f"{cell.name} {cell.value}" for cell in cells))
        self.setFixedHeight(height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            draw_profile(painter, QRectF(self.rect()), self._cells, bold=True)
