"""A warband's name and arms, with its treasury, wyrdstone, rating and strength."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import (
    head_count,
    model_count,
    places_filled,
    rating,
    rout_threshold,
    size_limit,
    variant_of,
)
from app.ui import theme
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import row
from app.ui.roster.privacy import Privacy

_HEIGHT = 78


class Counter(Pressable):
    def __init__(self, icon: str, ink: str, help_: str, run: Callable[[], object]) -> None:
        super().__init__("", run)
        self._icon, self._ink = icon, ink
        self.value = self.label = ""
        self.setToolTip(tip(help_))

    def show_figure(self, value: object, label: str) -> None:
        if (str(value), label) != (self.value, self.label):
            self.value, self.label = str(value), label
            self.set_caption(f"{label}: {value}")
            figure = brush.text_width(self.value, theme.figures(27)) + 26
            width = max(figure, brush.text_width(label, theme.body(14)))
            self.setFixedSize(round(width) + 25, _HEIGHT - 12)
            self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(QRectF(0, 8, 1, box.height() - 16), theme.tint(theme.CARD, 0.16))
        draw_icon(painter, self._icon, QRectF(12, 13, 22, 22), self._ink)
        figure = QRectF(38, 8, box.width() - 38, 32)
        brush.draw_text(painter, figure, self.value, theme.figures(27), self._ink)
        label = QRectF(13, 41, box.width() - 13, 18)
        brush.draw_text(painter, label, self.label, theme.body(14), theme.CARD)


class _Title(Pressable):
    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__("Edit the warband", run)
        self.shown = ("", "", "", "")
        self.setToolTip(tip("Edit the name, player, arms, list and notes"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(160, _HEIGHT - 8)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        name, line, colour, emblem = self.shown
        brush.draw_shield(painter, QRectF(8, 3, 56, 64), colour, emblem)
        room, font = box.width() - 76 - 26, theme.names(33)
        brush.draw_text(painter, QRectF(76, 4, room, 40), name, font, theme.CARD, smallest=19)
        quill = QRectF(82 + min(room, brush.text_width(name, font)), 16, 16, 16)
        draw_icon(painter, "quill-ink", quill, theme.tint(theme.CARD, 0.55))
        words = QRectF(76, 44, room + 22, 20)
        brush.draw_text(painter, words, line, theme.body(15), theme.CARD, smallest=13)


class Banner(QWidget):
    """Call `show_warband` after each change. Each part opens the sheet that explains it."""

    def __init__(self, desk: Desk, privacy: Privacy) -> None:
        super().__init__()
        self.desk, self._privacy = desk, privacy
        self.warband = ""
        self._title = _Title(self._edit)
        ledger, figures = self.open_ledger, partial(self._edit, 1)
        self.gold = Counter("two-coins", theme.GILT, "Open the ledger", ledger)
        self.shards = Counter("crystal-growth", theme.GLOW, "Open the ledger", ledger)
        rule = "5 for each model (20 if large), plus its experience"
        self.rating = Counter("laurels", theme.CARD, rule, figures)
        rule = "Hirelings are outside the size limit, and inside the rout count"
        self.models = Counter("three-friends", theme.CARD, rule, figures)
        counters = (self.gold, self.shards, self.rating, self.models)
        self.setLayout(row((self._title, 1), *counters, gap=0, margin=4))
        self.setFixedHeight(_HEIGHT)

    def show_warband(self, warband: str) -> None:
        state, self.warband = self.desk.state, warband
        band, variant = state.get(Warband, warband), variant_of(state, warband)
        played = f"played by {band.player}" if band.player else ""
        parts = (band.list_name or "No list", variant.name if variant else "", played)
        shown = (band.name, " · ".join(filter(None, parts)), band.colour, band.emblem)
        if shown != self._title.shown:
            self._title.shown = shown
            self.update()
        purse = "?" if self._privacy.hides(warband) else gold(state, warband)
        self.gold.show_figure(purse, "Treasury, gc")
        self.shards.show_figure(shards(state, warband), "Wyrdstone")
        self.rating.show_figure(rating(state, warband), "Rating")
        limit, rout = size_limit(state, warband), rout_threshold(state, warband)
        everyone = model_count(state, warband)
        models = str(everyone)
        if limit is not None:
            hirelings = everyone - head_count(state, warband)
            models = f"{places_filled(state, warband)}/{limit}{f' +{hirelings}' * bool(hirelings)}"
        self.models.show_figure(models, f"Models · rout at {rout}" if rout else "Models")

    def _edit(self, page: int = 0) -> None:
        from app.ui.roster.warband_sheet import WarbandSheet

        self.desk.show_sheet(WarbandSheet(self.desk, self.warband, page))

    def open_ledger(self) -> None:
        from app.ui.roster.ledger_sheet import LedgerSheet

        desk, warband = self.desk, self.warband
        self._privacy.uncover(warband, lambda: desk.show_sheet(LedgerSheet(desk, warband)))

    def paintEvent(self, event: QPaintEvent) -> None:
        _, _, colour, emblem = self._title.shown
        box, base = QRectF(self.rect()), QColor(colour or theme.PANEL)
        cloth = QLinearGradient(box.topLeft(), box.topRight())
        cloth.setColorAt(0, base.darker(118))
        cloth.setColorAt(0.5, base.darker(205))
        cloth.setColorAt(1, base.darker(340))
        with brush.painting(self) as painter:
            brush.draw_box(painter, box, cloth, theme.tint(base.lighter(130), 0.6))
            painter.setClipRect(box.adjusted(1, 1, -1, -1))
            ghost = QRectF(self.gold.x() - 124, -14, 120, 120)
            draw_icon(painter, emblem, ghost, theme.tint(theme.CARD, 0.07))
