"""The league's battles, one card each."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.engine.service.campaign.league import ResultCard
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.campaign.rows import Room, Row
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.layouts import column, row

_HEAD, _PITCH = 30, 27


class ResultRow(Row[ResultCard]):
    def __init__(self, face: ResultCard, take: Callable[[Offer | None], object]) -> None:
        super().__init__(face)
        self._amend = Button("Amend", lambda: take(self.face.amend), Emphasis.QUIET, height=24)
        self.setLayout(column(None, row(None, self._amend), margin=4))

    def show_face(self, face: ResultCard, room: Room) -> None:
        super().show_face(face, room)
        self._amend.setVisible(face.amend is not None)

    def words(self) -> Sequence[str]:
        return self.face.title, self.face.story

    def wanted_height(self) -> int:
        return _HEAD + _PITCH * len(self.face.sides) + 32

    def paint(self, painter: QPainter, box: QRectF) -> None:
        sides, when = self.face.sides, self.face.when
        brush.draw_box(painter, box, theme.PANEL, theme.RULE)
        head = QRectF(10, 4, box.width() - 20, _HEAD - 6)
        brush.draw_text(painter, head, when, theme.body(14), theme.MUTED, brush.RIGHT)
        head.setRight(head.right() - brush.text_width(when, theme.body(14)) - 10)
        brush.draw_text(painter, head, self.caption, theme.bold(15), theme.GOLD, smallest=13)
        for place, side in enumerate(sides):
            top, band, won, note = _HEAD + place * _PITCH, side.badge, side.won, side.note
            brush.draw_shield(painter, QRectF(9, top + 1, 24, 24), band.colour, band.emblem)
            line = QRectF(39, top, box.width() - 49, _PITCH)
            brush.draw_text(painter, line, note, theme.body(14), theme.MUTED, brush.RIGHT)
            line.setRight(line.right() - brush.text_width(note, theme.body(14)) - 30)
            ink = theme.TEXT if won or not sides[0].won else theme.MUTED
            brush.draw_text(painter, line, band.name, theme.names(18), ink, smallest=14)
            if won:
                left = min(line.right(), line.x() + brush.text_width(band.name, theme.names(18)))
                draw_icon(painter, "laurels", QRectF(left + 6, top + 4, 19, 19), theme.WYRDSTONE)
