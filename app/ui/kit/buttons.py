"""Buttons. A click leaves the keyboard focus where it was; Tab reaches them."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QHBoxLayout, QSizePolicy, QWidget

from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import literal


class _Paint(NamedTuple):
    fill: str | None
    edge: str | None
    ink: str


class Emphasis(Enum):
    PLAIN = _Paint(theme.RAISED, theme.EDGE, theme.TEXT)
    GREEN = _Paint(theme.GLOW, theme.WYRDSTONE if theme.LIGHT else "#D3F27F", "#16200A")
    """The one obvious button of a screen or a sheet."""
    QUIET = _Paint(None, None, theme.MUTED)
    WAITING = _Paint(theme.AMBER, theme.GILT, theme.NIGHT)
    DANGER = _Paint("#5A1A17", theme.BLOOD, "#FFE3DC")
    ON_CARD = _Paint("#FBF5E4", theme.CARD_MUTED, theme.CARD_TEXT)
    """On parchment."""


class Pressable(QAbstractButton):
    """The base of anything clickable that paints itself, in `paint`."""

    def __init__(self, text: str = "", run: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.caption = ""
        self.set_caption(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        if run:
            self.clicked.connect(lambda: run())

    def set_caption(self, text: str) -> None:
        if text != self.caption:
            self.caption = text
            self.setText(literal(text))
            self.setAccessibleName(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with brush.painting(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            self.paint(painter, box)
            if self.isEnabled() and self.underMouse():
                wash = theme.tint("#000000" if self.isDown() else "#FFFFFF", 0.08)
                brush.draw_box(painter, box, wash)
            if self.hasFocus():
                brush.draw_box(painter, box, None, theme.TEXT, width=1.5)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError


class Button(Pressable):
    """`key` only shows a key cap. A checkable button turns green when checked."""

    def __init__(
        self,
        text: str,
        run: Callable[[], object] | None = None,
        emphasis: Emphasis = Emphasis.PLAIN,
        *,
        icon: str = "",
        key: str = "",
        height: int = 32,
    ) -> None:
        super().__init__(text, run)
        self.emphasis, self.icon_name, self.key = emphasis, icon, key
        self._height = height
        self._font = theme.bold(19 if height >= 36 else 15 if height >= 28 else 14)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def _icon_width(self) -> float:
        return (self._font.pixelSize() + (9 if self.caption else 3)) if self.icon_name else 0

    def sizeHint(self) -> QSize:
        width = brush.text_width(self.caption, self._font) + self._icon_width()
        width += brush.keycap_width(self.key) + 10 if self.key else 0
        return QSize(round(width + self._height * (0.85 if self.caption else 0.44)), self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), 64), self._height)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        fill, edge, ink = self.emphasis.value
        if self.isChecked():
            fill, edge, ink = theme.CHOSEN, theme.WYRDSTONE, theme.TEXT
        if fill:
            base = QColor(fill)
            brush.draw_box(
                painter, box, brush.fading(box, base.lighter(108), base.darker(112)), edge
            )
        margin = 10 if self._height >= 36 and self.emphasis is Emphasis.GREEN else 6
        inner = box.adjusted(margin, 0, -margin, 0)
        if self.key:
            width = brush.keycap_width(self.key)
            cap = QRectF(inner.right() - width - 2, box.center().y() - 10, width, 20)
            brush.draw_keycap(painter, cap, self.key, ink)
            inner.setRight(cap.left() - 4)
        if self.icon_name:
            wanted = brush.text_width(self.caption, self._font) + self._icon_width()
            inner.setLeft(inner.left() + max(0, (inner.width() - wanted) / 2 - 0.5))
            side = self._font.pixelSize() + 3
            place = QRectF(inner.left(), box.center().y() - side / 2, side, side)
            draw_icon(painter, self.icon_name, place, ink)
            inner.setLeft(inner.left() + self._icon_width())
        draw = brush.draw_line_or_two if self._height >= 28 else brush.draw_text
        align = brush.LEFT if self.icon_name else brush.CENTRE
        smallest = 15 if self._height >= 36 else 13
        draw(painter, inner, self.caption, self._font, ink, align, smallest=smallest)


class Segments(QWidget):
    """A row of buttons of which one is on. `chosen` carries its index when a player changes it."""

    chosen = Signal(int)

    def __init__(self, captions: Sequence[str], current: int = 0, *, height: int = 30) -> None:
        super().__init__()
        self.buttons = [Button(caption, height=height) for caption in captions]
        self._group = QButtonGroup(self)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for index, button in enumerate(self.buttons):
            button.setCheckable(True)
            self._group.addButton(button, index)
            layout.addWidget(button)
        self.set_current(current)
        self._group.idClicked.connect(self.chosen)

    @property
    def current(self) -> int:
        return self._group.checkedId()

    def set_current(self, index: int) -> None:
        self.buttons[index].setChecked(True)
