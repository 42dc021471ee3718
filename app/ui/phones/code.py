"""An invitation's QR code, for the laptop and the table display."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.phones.host import Invitation
from app.ui import theme

_MARGIN = 4
"""In modules. A camera needs that much blank around a code."""


def draw_code(painter: QPainter, box: QRect, invitation: Invitation) -> None:
    rows = invitation.code.matrix
    module = max(1, min(box.width(), box.height()) // (len(rows) + 2 * _MARGIN))
    left, top = ((side - module * len(rows)) // 2 for side in (box.width(), box.height()))
    painter.fillRect(box, QColor("white"))
    for down, line in enumerate(rows):
        for across, dark in enumerate(line):
            if dark:
                x, y = box.x() + left + across * module, box.y() + top + down * module
                painter.fillRect(x, y, module, module, QColor(theme.NIGHT))


class Code(QWidget):
    def __init__(self, invitation: Invitation, side: int) -> None:
        super().__init__()
        self.invitation = invitation
        self.setFixedSize(side, side)
        self.setAccessibleName("The code that phones scan")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_code(painter, self.rect(), self.invitation)
