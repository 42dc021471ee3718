"""The league table, on parchment."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.campaigns.league.honours import Honour
from app.engine.campaigns.league.table import Placing, Verdict
from app.engine.service.roster.icons import warrior_icon
from app.engine.state import State
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable

_COLUMNS = (("Played", 58), ("Won", 46), ("Drew", 46), ("Lost", 46), ("Rating", 62), ("Gold", 54))
_FORM, _POINTS, _RECENT = 126, 76, 5
_FORM_INK = {
    Verdict.WON: theme.WYRDSTONE_ON_CARD,
    Verdict.DREW: theme.CARD_MUTED,
    Verdict.LOST: theme.BLOOD,
}


def _cells(box: QRectF) -> list[QRectF]:
    """The columns of figures, then the recent form, then the points."""
    widths = [*(width for _, width in _COLUMNS), _FORM, _POINTS]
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
        names = [*(name for name, _ in _COLUMNS), "Latest", "Points"]
        with brush.painting(self) as painter:
            for name, cell in zip(names, _cells(QRectF(self.rect())), strict=True):
                brush.draw_text(painter, cell, name, theme.bold(14), theme.MUTED, brush.CENTRE)


class StandingRow(Pressable):
    def __init__(
        self, state: State, place: int, placing: Placing, height: int, run: Callable[[], object]
    ) -> None:
        band, form = state.get(Warband, placing.warband), placing.form
        super().__init__(band.name, run)
        self._band, self._place, self._placing = band, place, placing
        counts = (form.count(verdict) for verdict in Verdict)
        self._figures = (len(form), *counts, rating(state, band.id), gold(state, band.id))
        told = (f"{name} {n}" for (name, _), n in zip(_COLUMNS, self._figures, strict=True))
        self.setAccessibleDescription(f"Place {place}, {placing.points} points, {', '.join(told)}")
        self.setFixedHeight(height)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        band, placing, middle = self._band, self._placing, box.center().y()
        brush.draw_parchment(painter, box)
        if self._place == 1 and placing.points:
            draw_icon(painter, "laurels", QRectF(6, middle - 21, 42, 42), theme.WYRDSTONE_ON_CARD)
        number = QRectF(6, 0, 42, box.height())
        font = theme.figures(21)
        brush.draw_text(painter, number, str(self._place), font, theme.CARD_MUTED, brush.CENTRE)
        brush.draw_shield(painter, QRectF(52, 6, 48, box.height() - 12), band.colour, band.emblem)
        *cells, recent, points = _cells(box)
        words = QRectF(108, middle - 23, cells[0].left() - 112, 28)
        brush.draw_text(painter, words, band.name, theme.names(25), theme.CARD_TEXT, smallest=16)
        about = " · ".join(filter(None, (band.list_name, band.player))) or "A list of names"
        brush.draw_text(painter, words.translated(0, 22), about, theme.body(15), theme.CARD_MUTED)
        for figure, cell in zip(self._figures, cells, strict=True):
            ink = theme.CARD_TEXT if figure else theme.CARD_MUTED
            brush.draw_text(painter, cell, str(figure), theme.bold(19), ink, brush.CENTRE)
        for place, verdict in enumerate(placing.form[-_RECENT:]):
            disc = QRectF(recent.x() + 6 + place * 23, middle - 10, 21, 21)
            brush.draw_box(painter, disc, _FORM_INK[verdict], radius=10.5)
            letter = verdict.name[0]
            brush.draw_text(painter, disc, letter, theme.bold(13), theme.CARD, brush.CENTRE)
        plate = QRectF(points.x() + 6, middle - 19, points.width() - 12, 38)
        brush.draw_box(painter, plate, theme.CARD_TEXT)
        total = str(placing.points)
        brush.draw_text(painter, plate, total, theme.figures(27), theme.GILT, brush.CENTRE)


class HonourCard(Pressable):
    def __init__(self, state: State, honour: Honour, run: Callable[[], object]) -> None:
        super().__init__(f"{honour.title}: {honour.hero.name}", run)
        self._honour, self._band = honour, state.get(Warband, honour.hero.warband)
        self._face = warrior_icon(state, honour.hero)
        self.setAccessibleDescription(honour.feat)
        self.setFixedHeight(96)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        (title, hero, feat), band = self._honour, self._band
        brush.draw_box(painter, box, theme.tint(band.colour, 0.16), theme.tint(band.colour, 0.7))
        brush.draw_medallion(painter, QRectF(12, 16, 64, 64), band.colour, self._face)
        words = QRectF(88, 10, box.width() - 96, 20)
        brush.draw_text(painter, words, title, theme.capitals(), theme.GOLD)
        brush.draw_text(painter, words.translated(0, 24), hero.name, theme.names(23), smallest=15)
        brush.draw_text(painter, words.translated(0, 52), feat, theme.bold(17), theme.MUTED)
