"""The league table, on parchment."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.campaign.league import COLUMNS, HonourRow, LeagueRow, Verdict
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.campaign.rows import Room, Row
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable

_WIDTHS = (58, 46, 46, 46, 62, 54)
_FORM, _POINTS = 126, 76
_FORM_INK = {
    Verdict.WON: theme.WYRDSTONE_ON_CARD,
    Verdict.DREW: theme.CARD_MUTED,
    Verdict.LOST: theme.BLOOD,
}


def _cells(box: QRectF) -> list[QRectF]:
    """The columns of figures, then the recent form, then the points."""
    widths = [*_WIDTHS, _FORM, _POINTS]
    left, cells = box.right() - sum(widths) - 6, []
    for width in widths:
        cells.append(QRectF(left, box.y(), width, box.height()))
        left += width
    return cells


class ColumnHeads(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(20)

    def paintEvent(self, event: QPaintEvent) -> None:
        names = [*COLUMNS, "Latest", "Points"]
        with brush.painting(self) as painter:
            for name, cell in zip(names, _cells(QRectF(self.rect())), strict=True):
                brush.draw_text(painter, cell, name, theme.bold(14), theme.MUTED, brush.CENTRE)


class TableRow(Row[LeagueRow]):
    def words(self) -> Sequence[str]:
        face = self.face
        told = (f"{name} {n}" for name, n in zip(COLUMNS, face.figures, strict=True))
        return face.badge.name, f"Place {face.place}, {face.points} points, {', '.join(told)}"

    def wanted_height(self) -> int:
        return 76 if self.room is Room.FULL else 54

    def paint(self, painter: QPainter, box: QRectF) -> None:
        band, placing, middle = self.face.badge, self.face, box.center().y()
        brush.draw_parchment(painter, box)
        if placing.place == 1 and placing.points:
            draw_icon(painter, "laurels", QRectF(6, middle - 21, 42, 42), theme.WYRDSTONE_ON_CARD)
        number = QRectF(6, 0, 42, box.height())
        font = theme.figures(21)
        brush.draw_text(painter, number, str(placing.place), font, theme.CARD_MUTED, brush.CENTRE)
        brush.draw_shield(painter, QRectF(52, 6, 48, box.height() - 12), band.colour, band.emblem)
        *cells, recent, points = _cells(box)
        words = QRectF(108, middle - 23, cells[0].left() - 112, 28)
        brush.draw_text(painter, words, band.name, theme.names(25), theme.CARD_TEXT, smallest=16)
        about = " · ".join(filter(None, (band.kind, band.player))) or "A list of names"
        brush.draw_text(painter, words.translated(0, 22), about, theme.body(15), theme.CARD_MUTED)
        for figure, cell in zip(placing.figures, cells, strict=True):
            ink = theme.CARD_TEXT if figure else theme.CARD_MUTED
            brush.draw_text(painter, cell, str(figure), theme.bold(19), ink, brush.CENTRE)
        for place, verdict in enumerate(placing.recent):
            disc = QRectF(recent.x() + 6 + place * 23, middle - 10, 21, 21)
            brush.draw_box(painter, disc, _FORM_INK[verdict], radius=10.5)
            letter = verdict.name[0]
            brush.draw_text(painter, disc, letter, theme.bold(13), theme.CARD, brush.CENTRE)
        plate = QRectF(points.x() + 6, middle - 19, points.width() - 12, 38)
        brush.draw_box(painter, plate, theme.CARD_TEXT)
        total = str(placing.points)
        brush.draw_text(painter, plate, total, theme.figures(27), theme.GILT, brush.CENTRE)


class HonourCard(Pressable):
    def __init__(self, honour: HonourRow, take: Callable[[Offer], object]) -> None:
        super().__init__(honour.offer.label, lambda: take(honour.offer))
        self._honour = honour
        self.setAccessibleDescription(honour.feat)
        self.setFixedHeight(96)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        hero, colour = self._honour, self._honour.colour
        brush.draw_box(painter, box, theme.tint(colour, 0.16), theme.tint(colour, 0.7))
        brush.draw_medallion(painter, QRectF(12, 16, 64, 64), colour, hero.icon)
        words = QRectF(88, 10, box.width() - 96, 20)
        brush.draw_text(painter, words, hero.title, theme.capitals(), theme.GOLD)
        brush.draw_text(painter, words.translated(0, 24), hero.name, theme.names(23), smallest=15)
        brush.draw_text(painter, words.translated(0, 52), hero.feat, theme.bold(17), theme.MUTED)
