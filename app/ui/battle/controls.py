"""Small controls that take a key as readily as a click."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable


def bind(sheet: QWidget, keys: str, run: Callable[[], object]) -> None:
    """A key that works wherever the focus is on a sheet, even in a drop-down."""
    shortcut = QShortcut(QKeySequence(keys), sheet)
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.activated.connect(run)


def offer(box: QComboBox, options: Sequence[tuple[str, str]], current: str) -> None:
    """Give a drop-down these (id, label) pairs, without its signals."""
    box.blockSignals(True)
    if [(box.itemData(n), box.itemText(n)) for n in range(box.count())] != list(options):
        box.clear()
        for id_, label in options:
            box.addItem(label, id_)
    box.setCurrentIndex(max(0, box.findData(current)))
    box.blockSignals(False)


class TickChip(Pressable):
    """A tick box, with the key that toggles it."""

    def __init__(self, text: str, run: Callable[[], object]) -> None:
        super().__init__(text, run)
        self.key = ""
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(26)
        self.setMaximumHeight(48)

    def sizeHint(self) -> QSize:
        return QSize(180, 26)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        on = self.isChecked()
        fill, edge = (theme.CHOSEN, theme.WYRDSTONE) if on else (theme.RAISED, theme.RULE)
        brush.draw_box(painter, box, fill, edge)
        mark = QRectF(7, box.center().y() - 8, 16, 16)
        brush.draw_box(painter, mark, theme.WYRDSTONE if on else theme.INK, theme.FAINT, radius=4)
        if on:
            brush.draw_tick(painter, mark.adjusted(3.5, 3.5, -3.5, -3.5), theme.INK)
        words = box.adjusted(30, 0, -28 if self.key else -6, 0)
        brush.draw_text(painter, words, self.caption, theme.bold(15), theme.TEXT, smallest=13)
        if self.key:
            cap = QRectF(box.right() - 25, box.center().y() - 9, 20, 18)
            brush.draw_keycap(painter, cap, self.key, theme.MUTED)


class Stepper(QWidget):
    """A small number between − and +. The arrow keys change it too."""

    changed = Signal()
    _END = 26

    def __init__(self, caption: str, least: int, most: int, value: int = 0) -> None:
        super().__init__()
        self._caption, self._least, self._most, self.value = caption, least, most, value
        self.setAccessibleName(caption)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(round(brush.text_width(self._caption, theme.bold(15))) + 96, 28)

    def set_value(self, value: int) -> None:
        self.value = min(self._most, max(self._least, value))
        self.setAccessibleDescription(str(self.value))
        self.update()

    def _step(self, by: int) -> None:
        if self._least <= self.value + by <= self._most:
            self.set_value(self.value + by)
            self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Plus):
            self._step(1)
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Minus):
            self._step(-1)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._step(1 if event.position().x() > self.width() / 2 else -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        is_modifier = self._least < 0
        figure = f"{self.value:+}".replace("-", "−") if is_modifier else str(self.value)
        idle = is_modifier and not self.value
        with brush.painting(self) as painter:
            edge = theme.TEXT if self.hasFocus() else theme.RULE
            brush.draw_box(painter, box, theme.INK, edge)
            for sign, left in (("−", 0.0), ("+", box.width() - self._END)):
                end = QRectF(left, 0, self._END, box.height())
                brush.draw_box(painter, end.adjusted(3, 3, -3, -3), theme.RAISED, radius=4)
                brush.draw_text(painter, end, sign, theme.figures(17), theme.TEXT, brush.CENTRE)
            middle = box.adjusted(self._END + 5, 0, -self._END - 5, 0)
            words = middle.adjusted(0, 0, -22, 0)
            brush.draw_text(painter, words, self._caption, theme.bold(15), theme.MUTED, smallest=12)
            ink = theme.FAINT if idle else theme.WYRDSTONE
            brush.draw_text(painter, middle, figure, theme.figures(17), ink, brush.RIGHT)
