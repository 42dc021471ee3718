"""Small controls that take a key as readily as a click."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from app.engine.service.battle.parts import Pick, StepperFigure
from app.engine.service.offers import Offer, Target
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable


def bind(sheet: QWidget, keys: str, run: Callable[[], object]) -> None:
    """A key that works wherever the focus is on a sheet, even in a drop-down."""
    shortcut = QShortcut(QKeySequence(keys), sheet)
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.activated.connect(run)


UseOffer = Callable[[Offer | Target | None], object]


class PickBox(QComboBox):
    def __init__(self, use: UseOffer) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=8)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._pick: Pick | None = None
        self.currentIndexChanged.connect(
            lambda _: use(self._pick.taking(self.currentData()) if self._pick else None)
        )

    def show_pick(self, pick: Pick) -> None:
        self.blockSignals(True)
        if self._pick is None or pick.options != self._pick.options:
            self.clear()
            for option in pick.options:
                self.addItem(option.label, option.id)
        self._pick = pick
        self.setCurrentIndex(max(0, self.findData(pick.value)))
        self.blockSignals(False)
        self.setAccessibleName(pick.title)
        self.setEnabled(pick.to is not None)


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

    _END = 26

    def __init__(self, use: UseOffer) -> None:
        super().__init__()
        self._use = use
        self.count = StepperFigure(title="", figure="", less=None, more=None)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(round(brush.text_width(self.count.title, theme.bold(15))) + 96, 28)

    def show_count(self, count: StepperFigure) -> None:
        self.count = count
        self.setAccessibleName(count.title)
        self.setAccessibleDescription(count.figure)
        self.updateGeometry()
        self.update()

    def _step(self, by: int) -> None:
        self._use(self.count.more if by > 0 else self.count.less)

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
        figure, idle = self.count.figure, self.count.idle
        with brush.painting(self) as painter:
            edge = theme.TEXT if self.hasFocus() else theme.RULE
            brush.draw_box(painter, box, theme.INK, edge)
            for sign, left in (("−", 0.0), ("+", box.width() - self._END)):
                end = QRectF(left, 0, self._END, box.height())
                brush.draw_box(painter, end.adjusted(3, 3, -3, -3), theme.RAISED, radius=4)
                brush.draw_text(painter, end, sign, theme.figures(17), theme.TEXT, brush.CENTRE)
            middle = box.adjusted(self._END + 5, 0, -self._END - 5, 0)
            words = middle.adjusted(0, 0, -22, 0)
            brush.draw_text(
                painter, words, self.count.title, theme.bold(15), theme.MUTED, smallest=12
            )
            ink = theme.FAINT if idle else theme.WYRDSTONE
            brush.draw_text(painter, middle, figure, theme.figures(17), ink, brush.RIGHT)
