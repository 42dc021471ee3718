"""The strip at the left that switches between screens."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.frame import TONIGHT, FramePage, questions_page
from app.engine.service.offers import Go, Offer
from app.engine.service.trust import seats_page
from app.ui import theme
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Pressable
from app.ui.kit.keys import key_name
from app.ui.kit.labels import tip
from app.ui.kit.layouts import column, row
from app.ui.top_bar import RAIL_WIDTH


class _Tab(Pressable):
    def __init__(self, screen: Offer, run: Callable[[], object]) -> None:
        super().__init__(screen.label, run)
        self._icon = screen.icon
        self.current = False
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Maximum)
        self.setMinimumSize(RAIL_WIDTH - 1, 58)
        self.setMaximumSize(self.sizeHint())

    def sizeHint(self) -> QSize:
        return QSize(RAIL_WIDTH - 1, 70)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        if self.current:
            glow = QLinearGradient(box.topLeft(), box.topRight())
            glow.setColorAt(0, theme.tint(theme.WYRDSTONE, 0.24))
            glow.setColorAt(1, theme.tint(theme.WYRDSTONE, 0.04))
            painter.fillRect(box, glow)
            painter.fillRect(QRectF(0, 0, 3, box.height()), QColor(theme.WYRDSTONE))
        top = box.center().y() - 24
        ink = theme.WYRDSTONE if self.current else theme.MUTED
        draw_icon(painter, self._icon, QRectF(box.center().x() - 14, top, 28, 28), ink)
        font, ink = (theme.bold(13), theme.TEXT) if self.current else (theme.body(13), theme.MUTED)
        brush.draw_text(
            painter, QRectF(2, top + 33, box.width() - 2, 18), self.caption, font, ink, brush.CENTRE
        )


def _tool(
    name: str,
    icon: str,
    run: Callable[[], object],
    emphasis: Emphasis = Emphasis.QUIET,
    key: str = "",
) -> Button:
    button = Button("", run, emphasis, icon=icon, height=40)
    button.setAccessibleName(name)
    button.setToolTip(tip(f"{name} ({key_name(key)})" if key else name))
    return button


class Rail(QWidget):
    def __init__(
        self, desk: Desk, screens: Sequence[Offer], settings: Callable[[], object]
    ) -> None:
        super().__init__()
        self._desk = desk
        self.setFixedWidth(RAIL_WIDTH)
        self.tabs = {
            str(each.to.screen): _Tab(each, partial(desk.take, each))
            for each in screens
            if isinstance(each.to, Go)
        }
        for number, tab in enumerate(self.tabs.values(), 1):
            tab.setToolTip(tip(f"{tab.caption} ({key_name(f'Ctrl+{number}')})"))
        waiting = partial(desk.open, questions_page())
        self.questions = _tool("Questions that wait", "rolling-dices", waiting, Emphasis.WAITING)
        self.hide_secrets = _tool("Hide the secrets", "fog", desk.rest, Emphasis.DANGER, "Ctrl+L")
        seats = partial(desk.open, seats_page())
        self.seat = _tool("Pass the laptop", "three-friends", seats, key="Ctrl+U")
        self.phones = _tool("Invite phones", "smartphone", self._invite_phones, key="Ctrl+J")
        desk.invitation_changed.connect(self._show_hosting)
        board = partial(desk.open, TONIGHT)
        self.tonight = _tool("Tonight’s board", "lantern-flame", board, key="Ctrl+G")
        tools = [self.questions, self.hide_secrets, self.tonight, self.seat, self.phones]
        tools.append(_tool("Settings", "cog", settings))
        foot = (row(None, each, None) for each in tools)
        self.setLayout(column(*self.tabs.values(), None, *foot, gap=4, margin=(0, 9, 1, 10)))

    def refresh(self, frame: FramePage) -> None:
        self.questions.setVisible(bool(frame.questions))
        self.hide_secrets.setVisible(self._desk.in_private)
        self.seat.setVisible(not self._desk.in_private)

    def _invite_phones(self) -> None:
        from app.ui.phones.inviting import invite_phones

        invite_phones(self._desk)

    def _show_hosting(self) -> None:
        self.phones.emphasis = Emphasis.PLAIN if self._desk.invitation else Emphasis.QUIET
        self.phones.update()

    def point_at(self, name: str) -> None:
        for each, tab in self.tabs.items():
            tab.current = each == name
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.INK))
            painter.fillRect(self.width() - 1, 0, 1, self.height(), QColor(theme.RULE))
