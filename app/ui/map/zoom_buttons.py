"""The three buttons in the map's corner."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from app.ui import theme
from app.ui.map.art.inks import pen

_SIDE = 30
_MINUS = [QLineF(10, 15, 20, 15)]
_PLUS = [*_MINUS, QLineF(15, 10, 15, 20)]
_CORNERS = [
    QLineF(15 + 6 * x, 15 + 6 * y, 15 + reach_x * x, 15 + reach_y * y)
    for x in (-1, 1)
    for y in (-1, 1)
    for reach_x, reach_y in ((3, 6), (6, 3))
]


class _Button(QAbstractButton):
    def __init__(self, parent: QWidget, index: int, name: str, lines: list[QLineF]) -> None:
        super().__init__(parent)
        self._lines = lines
        self.setGeometry(index * _SIDE, 0, _SIDE, _SIDE)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.underMouse():
                painter.fillRect(3, 3, 24, 24, QColor(theme.RAISED))
            painter.setPen(pen(theme.TEXT, 2))
            for line in self._lines:
                painter.drawLine(line)


class ZoomButtons(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFixedSize(3 * _SIDE, _SIDE)
        self.closer = _Button(self, 1, "Zoom in (+)", _PLUS)
        self.further = _Button(self, 0, "Zoom out (−)", _MINUS)
        self.whole = _Button(self, 2, "Fit the city (F)", _CORNERS)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.EDGE))
            painter.setBrush(QColor(theme.CHARCOAL))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
