"""One warrior or group on the roster sheet."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.engine.service.printing.rosters import PrintedWarrior
from app.ui import theme
from app.ui.kit.brushwork import draw_box
from app.ui.printing import engraving, typefaces
from app.ui.printing.engraving import legible, wash
from app.ui.printing.lettering import HAIR, INK, SOFT, Text, write
from app.ui.printing.pages import INCH

_PAD = 11
_LEFT = 3 * INCH
_LEAST_HEIGHT = 130
_BOXES_IN_A_ROW = 45


class WarriorBlock:
    def __init__(self, warrior: PrintedWarrior, width: float, tallest: float) -> None:
        self._warrior, self._width, self._colour = warrior, width, legible(warrior.face.colour)
        self._right = width - _LEFT - 3 * _PAD - 6
        self._track = warrior.track
        self._rows = -(-max(self._track, default=0) // _BOXES_IN_A_ROW)
        track = max(self._rows * 13, 20) + 6
        for size in range(17, 3, -1):
            self._details = [
                (each, Text(each.text, typefaces.body, size, self._right, lead=f"{each.heading}:"))
                for each in warrior.details
            ]
            wanted = sum(text.height + 2 for _, text in self._details) + track + 2 * _PAD
            if wanted <= tallest:
                break
        self.height = min(tallest, max(_LEAST_HEIGHT, wanted))

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        warrior, colour = self._warrior, self._colour
        box = QRectF(x, y, self._width, self.height)
        draw_box(painter, box, None, HAIR, radius=7, width=0.9)
        disc = QRectF(x + _PAD, y + _PAD - 1, 54, 54)
        engraving.medallion(painter, disc, colour, warrior.face.icon, warrior.face.portrait)
        left = disc.right() + 10
        width = x + _PAD + _LEFT - left
        write(painter, QRectF(left, y + 6, width, 39), warrior.name, typefaces.names, 30)
        write(painter, QRectF(left, y + 43, width, 21), warrior.role, typefaces.bold, 17, colour)
        engraving.profile_table(painter, QRectF(x + _PAD, y + 71, _LEFT, 49), warrior.cells, colour)
        left, top = box.right() - _PAD - self._right, y + _PAD
        for detail, text in self._details:
            text.draw(painter, left, top, theme.BLOOD if detail.hurts else INK)
            top += text.height + 2
        self._paint_track(painter, left, box.bottom() - _PAD + 1)

    def _paint_track(self, painter: QPainter, x: float, bottom: float) -> None:
        """A box for each point. Those that earn an advance have a heavy edge."""
        warrior, pitch = self._warrior, min(13, (self._right - 58) / _BOXES_IN_A_ROW)
        height = max(self._rows * 13, 20)
        label = QRectF(x, bottom - height, 56, height)
        write(painter, label, f"{warrior.xp} XP", typefaces.bold, 17)
        top = label.center().y() - self._rows * 13 / 2 + 1
        for point in range(1, max(self._track, default=0) + 1):
            down, across = divmod(point - 1, _BOXES_IN_A_ROW)
            cell = QRectF(x + 58 + across * pitch, top + down * 13, pitch - 1.6, pitch - 1.6)
            earned, advance = point <= warrior.xp, point in self._track
            edge = INK if advance else self._colour if earned else HAIR
            fill = wash(self._colour, 0.16) if earned else None
            draw_box(painter, cell, fill, edge, radius=1, width=1.5 if advance else 0.6)
            if earned:
                engraving.diamond(painter, cell.center(), 2.8, self._colour)
        if not self._track:
            note = QRectF(label.right() + 2, label.y(), 300, height)
            write(painter, note, "Gains no experience.", typefaces.italic, 15, SOFT)
