"""A warband's name and arms, with its treasury, wyrdstone, rating and strength."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.roster.screen import Banner, Counter, Measure
from app.ui import theme
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import row

_HEIGHT = 78
_INKS = {Measure.GOLD: theme.GILT, Measure.SHARDS: theme.GLOW}


class _Counter(Pressable):
    def __init__(self, desk: Desk, measure: Measure) -> None:
        super().__init__("", lambda: desk.take(self._counter.offer))
        self._counter = Counter(measure, "", "", "", "", None)
        self._ink = _INKS.get(measure, theme.CARD)

    @property
    def value(self) -> str:
        return self._counter.value

    def show_counter(self, counter: Counter) -> None:
        if counter != self._counter:
            self._counter = counter
            self.set_caption(f"{counter.label}: {counter.value}")
            self.setToolTip(tip(counter.help))
            figure = brush.text_width(counter.value, theme.figures(27)) + 26
            width = max(figure, brush.text_width(counter.label, theme.body(14)))
            self.setFixedSize(round(width) + 25, _HEIGHT - 12)
            self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(QRectF(0, 8, 1, box.height() - 16), theme.tint(theme.CARD, 0.16))
        draw_icon(painter, self._counter.icon, QRectF(12, 13, 22, 22), self._ink)
        figure = QRectF(38, 8, box.width() - 38, 32)
        brush.draw_text(painter, figure, self.value, theme.figures(27), self._ink)
        label = QRectF(13, 41, box.width() - 13, 18)
        brush.draw_text(painter, label, self._counter.label, theme.body(14), theme.CARD)


class _Title(Pressable):
    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__("Edit the warband", run)
        self.shown = ("", "", "", "")
        self.editable = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(160, _HEIGHT - 8)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        name, line, colour, emblem = self.shown
        brush.draw_shield(painter, QRectF(8, 3, 56, 64), colour, emblem)
        room, font = box.width() - 76 - 26, theme.names(33)
        title = QRectF(76, 4, room, 40)
        brush.draw_line_or_two(painter, title, name, font, theme.CARD, smallest=19)
        quill = QRectF(82 + min(room, brush.text_width(name, font)), 16, 16, 16)
        if self.editable:
            draw_icon(painter, "quill-ink", quill, theme.tint(theme.CARD, 0.55))
        words = QRectF(76, 44, room + 22, 20)
        brush.draw_text(painter, words, line, theme.body(15), theme.CARD, smallest=13)


class BannerStrip(QWidget):
    """Each part opens the sheet that explains it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._banner: Banner | None = None
        self._title = _Title(lambda: desk.take(self._banner.edit if self._banner else None))
        self._counters = {measure: _Counter(desk, measure) for measure in Measure}
        self.gold, self.shards, self.rating, self.models = self._counters.values()
        self.setLayout(row((self._title, 1), *self._counters.values(), gap=0, margin=4))
        self.setFixedHeight(_HEIGHT)

    def show_banner(self, banner: Banner) -> None:
        self._banner, badge, title = banner, banner.badge, self._title
        shown = (badge.name, banner.line, badge.colour, badge.emblem), banner.edit is not None
        if shown != (title.shown, title.editable):
            title.shown, title.editable = shown
            title.setToolTip(tip("Edit the name, player, arms, list and notes" * title.editable))
            self.update()
        for counter in banner.counters:
            self._counters[counter.measure].show_counter(counter)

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
