"""The strip of turns along the foot of the chronicle."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider

from app.ui import theme
from app.ui.kit import brushwork as brush

_MARGIN = 30


class Timeline(QAbstractSlider):
    """Its value is an index into the turns. Drag, click, scroll or use the arrow keys."""

    def __init__(self) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal, pageStep=5)
        self._turns: Sequence[int] = (1,)
        self.setFixedHeight(50)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Timeline")

    def show_turns(self, turns: Sequence[int]) -> None:
        self._turns = turns
        self.setRange(0, len(turns) - 1)
        self.update()

    def _pitch(self) -> float:
        return min(110, (self.width() - 2 * _MARGIN) / max(1, self.maximum()))

    def point_of(self, index: int) -> QPointF:
        return QPointF(self.width() / 2 + (index - self.maximum() / 2) * self._pitch(), 25)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(round((event.position().x() - self.point_of(0).x()) / self._pitch()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            edge = theme.EDGE if self.hasFocus() else theme.RULE
            brush.draw_box(painter, QRectF(self.rect()), theme.INK, edge)
            for colour, last in ((theme.RULE, self.maximum()), (theme.GOLD, self.value())):
                painter.setPen(brush.round_pen(colour, 3))
                painter.drawLine(self.point_of(0), self.point_of(last))
            every = int(34 // self._pitch()) + 1
            for index in (*range(0, len(self._turns), every), self.value()):
                chosen = index == self.value()
                disc = QRectF(0, 0, *[36 if chosen else 26] * 2)
                disc.moveCenter(self.point_of(index))
                ring = theme.GOLD if index < self.value() else theme.EDGE
                fill = QColor(theme.WYRDSTONE if chosen else theme.PANEL)
                brush.draw_box(painter, disc, fill, fill if chosen else ring, radius=18)
                font, ink = (
                    (theme.figures(19), theme.INK) if chosen else (theme.bold(14), theme.TEXT)
                )
                brush.draw_text(painter, disc, str(self._turns[index]), font, ink, brush.CENTRE)
