"""The row of keys under the board. Each can be clicked too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import add, clear, row


class KeyCaption(NamedTuple):
    key: str
    label: str
    meaning: str = ""
    """For Help and the tooltip, where the label is too short to explain."""


class _KeyButton(Pressable):
    def __init__(self, key: KeyCaption, press: Callable[[str], object]) -> None:
        super().__init__(key.label, lambda: press(key.key))
        self._key = key.key
        self.setToolTip(tip(key.meaning) if key.meaning else "")

    def sizeHint(self) -> QSize:
        width = brush.keycap_width(self._key) + brush.text_width(self.caption, theme.body(15))
        return QSize(round(width) + 18, 28)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width() * 3 // 4, 28)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        cap = QRectF(4, box.center().y() - 10, brush.keycap_width(self._key), 20)
        brush.draw_keycap(painter, cap, self._key)
        words = box.adjusted(cap.right() + 6, 0, 0, 0)
        brush.draw_text(painter, words, self.caption, theme.body(15), theme.MUTED, smallest=12)


class KeyBar(QWidget):
    def __init__(self, press: Callable[[str], object]) -> None:
        super().__init__()
        self._press = press
        self._shown: object = None
        self._line = row(gap=4, margin=(8, 2, 8, 1))
        self.setLayout(self._line)
        self.setFixedHeight(32)

    def show_keys(self, left: Sequence[KeyCaption], right: Sequence[KeyCaption]) -> None:
        shown = left, right
        if shown != self._shown:
            self._shown = shown
            clear(self._line)
            first, last = ([_KeyButton(key, self._press) for key in keys] for keys in shown)
            add(self._line, *first, None, *last)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.CHARCOAL))
            painter.fillRect(0, 0, self.width(), 1, QColor(theme.RULE))
