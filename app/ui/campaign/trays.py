"""A warband's tray: its pins, and how its orders stand."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from app.engine.service.campaign.parts import Tray
from app.engine.service.wording import counted
from app.ui import theme
from app.ui.campaign.rows import PaintedRow, Room, on_chrome
from app.ui.kit import brushwork as brush


def _little_pin() -> QPainterPath:
    pin = QPainterPath(QPointF(0, 6.5))
    pin.cubicTo(-1.5, 3.5, -3.7, 1.5, -3.7, -1)
    pin.arcTo(QRectF(-3.7, -4.7, 7.4, 7.4), 180, -180)
    pin.cubicTo(3.7, 1.5, 1.5, 3.5, 0, 6.5)
    pin.addEllipse(QPointF(0, -1), 1.4, 1.4)
    return pin


_PIN = _little_pin()
_HEIGHTS = {Room.HALF: 34, Room.TIGHT: 38, Room.COMPACT: 44, Room.FULL: 65}
TRAY_GAP = 3


def height_of_trays(count: int, room: Room) -> int:
    down = -(-count // 2) if room is Room.HALF else count
    return down * (_HEIGHTS[room] + TRAY_GAP) - TRAY_GAP


class TrayRow(PaintedRow[Tray]):
    def words(self) -> Sequence[str]:
        return self.face.badge.name, self.face.status, self._count and f"{self._count} in the tray"

    @property
    def _count(self) -> str:
        return "" if self.face.pins is None else counted(self.face.pins, "pin")

    def wanted_height(self) -> int:
        return _HEIGHTS[self.room]

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face, compact = self.face, self.room < Room.FULL
        painter.setOpacity(0.55 if face.out and not face.active else 1)
        fill, edge = (theme.CHOSEN, theme.WYRDSTONE) if face.active else (theme.PANEL, theme.RULE)
        brush.draw_box(painter, box, fill, edge)
        if self.room is Room.HALF:
            self._paint_half(painter, box)
            return
        pad = (box.height() - 38) / 2
        arms = QRectF(8, 3 + pad, 28, 32) if compact else QRectF(8, 9, 41, 47)
        brush.draw_shield(painter, arms, face.badge.colour, face.badge.emblem)
        left, width = arms.right() + 7, box.width()
        count, font = self._count, theme.body(14)
        count_box = QRectF(width - 58, box.height() - (20 + pad if compact else 23), 49, 19)
        brush.draw_text(painter, count_box, count, font, theme.MUTED, brush.RIGHT, smallest=11)
        name = QRectF(left, pad - 1 if compact else 4, width - left - (29 if compact else 34), 23)
        size = 18 if compact else 20
        brush.draw_text(painter, name, face.badge.name, theme.names(size), smallest=12)
        status = QRectF(
            left, name.bottom() - 3, width - left - (58 if compact and count else 10), 18
        )
        font, ink = (theme.bold(14), theme.WYRDSTONE) if face.active else (font, theme.MUTED)
        brush.draw_text(painter, status, face.status, font, ink, smallest=12)
        if not compact:
            self._paint_pins(painter, QRectF(left, 46, count_box.left() - left, 12))
        side = 16 if compact else 21
        self._paint_state(painter, QRectF(width - side - 10, 3 + pad if compact else 8, side, side))

    def _paint_half(self, painter: QPainter, box: QRectF) -> None:
        face = self.face
        brush.draw_shield(painter, QRectF(4, 4, 22, 26), face.badge.colour, face.badge.emblem)
        name, font = face.badge.name, theme.names(16)
        line = QRectF(29, 0, box.width() - (32 if face.done is None else 44), 19)
        if brush.needs_two_lines(name, font, line.width(), 11):
            # Its mark and its tooltip say how its orders stand.
            line.setHeight(box.height())
            brush.draw_line_or_two(painter, line, name, font, smallest=14)
        else:
            brush.draw_text(painter, line, name, font, smallest=13)
            line = QRectF(29, 16, box.width() - 32, 16)
            brush.draw_text(painter, line, face.status, theme.body(13), theme.MUTED, smallest=11)
        self._paint_state(painter, QRectF(box.width() - 15, 4, 11, 11))

    def _paint_pins(self, painter: QPainter, box: QRectF) -> None:
        shown = min(self.face.pins or 0, int(box.width() // 8))
        pitch, colour = min(11, box.width() / max(1, shown)), on_chrome(self.face.badge.colour)
        for index in range(shown):
            at = QPointF(box.x() + 4 + index * pitch, box.center().y())
            painter.fillPath(_PIN.translated(at), colour)

    def _paint_state(self, painter: QPainter, disc: QRectF) -> None:
        if self.face.done:
            brush.draw_box(painter, disc, theme.tint(theme.WYRDSTONE, 0.2), radius=disc.width() / 2)
            inset = disc.width() * 0.27
            brush.draw_tick(painter, disc.adjusted(inset, inset, -inset, -inset))
        elif self.face.done is False:
            ink = QColor(theme.WYRDSTONE if self.face.active else theme.WARNING)
            painter.setPen(QPen(ink, 1.3, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(disc)
