"""A warband in the margin of the roster and post-battle screens."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSizePolicy

from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip


class WarbandTab(Pressable):
    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__("", run)
        self._shown = ("", "", "", "", False, False)
        self.setMinimumHeight(39)
        self.setMaximumHeight(56)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def show_warband(self, band: Badge, line: str, *, chosen: bool, done: bool) -> None:
        """`done` says that it has been through its post-battle steps."""
        shown = (band.name, band.colour, band.emblem, line, chosen, done)
        if shown != self._shown:
            self._shown = shown
            self.set_caption(band.name)
            self.setAccessibleDescription(f"{line} {'Done' * done}".strip())
            self.setToolTip(tip(band.name))
            self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        name, colour, emblem, line, chosen, done = self._shown
        if chosen:
            brush.draw_box(painter, box, theme.tint(colour, 0.3), QColor(colour).lighter(150))
        middle = box.center().y()
        brush.draw_shield(painter, QRectF(4, middle - 16, 28, 32), colour, emblem)
        words = QRectF(36, middle - 20, box.width() - 38, 22)
        font = theme.names(18)
        if box.height() > 50 and brush.needs_two_lines(name, font, words.width(), 14):
            brush.draw_line_or_two(painter, words.translated(0, -1), name, font, smallest=14)
            words.translate(0, 4)
            middle += 4
        else:
            brush.draw_text(painter, words, name, font, smallest=12)
        words.translate(0, 19)
        brush.draw_text(painter, words, line, theme.body(14), theme.TEXT if chosen else theme.MUTED)
        if done:
            words.setLeft(words.right() - 47 if line else words.left() + 1)
            brush.draw_tick(painter, QRectF(words.left(), middle + 6, 10, 9))
            words.adjust(14, 0, 4, 0)
            brush.draw_text(painter, words, "Done", theme.bold(14), theme.WYRDSTONE)
