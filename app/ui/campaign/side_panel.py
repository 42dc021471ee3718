"""The dark strip at the right of the map."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.ui import theme
from app.ui.kit.layouts import column, row, scrolling

WIDTH = 300


class SidePanel(QWidget):
    """`body` scrolls when it must. `pinned` and the `footer` row stay in sight below it."""

    def __init__(self) -> None:
        super().__init__()
        self.body = column(gap=5, margin=(13, 8, 11, 4))
        self.extra = column()
        """For the set-up. The mode gives it a place in `body`."""
        self.pinned = column(gap=4, margin=(13, 3, 11, 0))
        self.footer = row(gap=6, margin=(13, 6, 11, 8))
        self.area = scrolling(column(self.body, None, gap=0))
        self.setLayout(column((self.area, 1), self.pinned, self.footer, gap=0))
        self.setFixedWidth(WIDTH)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.CHARCOAL))
            painter.fillRect(QRect(0, 0, 1, self.height()), QColor(theme.RULE))
