"""The code and the address by which phones join, down the side of the table display."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.ui import theme
from app.ui.kit import brushwork as brush

if TYPE_CHECKING:
    from app.phones.host import Invitation


class InvitationBoard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._invitation: Invitation | None = None
        self.setAccessibleName("The code that phones scan")

    def show_invitation(self, invitation: "Invitation | None") -> None:
        self.setVisible(invitation is not None)
        if invitation != self._invitation:
            self._invitation = invitation
            self.setAccessibleDescription(invitation.short if invitation else "")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._invitation is None:
            return
        # It brings the web server with it, which is loaded only once phones are invited.
        from app.ui.phones.code import draw_code

        side = round(self.width() * 0.88)
        code = QRect((self.width() - side) // 2, (self.height() - side) // 2, side, side)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.INK))
            draw_code(painter, code, self._invitation)
            for words, top, font, ink in (
                ("Join by phone", code.top() - side / 4, theme.names(side / 6.5), theme.GOLD),
                (self._invitation.short, code.bottom(), theme.bold(side / 9), theme.TEXT),
            ):
                box = QRectF(code.x(), top, side, side / 4)
                brush.draw_text(painter, box, words, font, ink, brush.CENTRE, smallest=9)
