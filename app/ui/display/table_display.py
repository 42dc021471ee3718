"""The table display. It draws only the public's pages, so it cannot show a secret."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
)
from PySide6.QtWidgets import QStackedLayout, QWidget

from app.engine.service.display.room import RoomPage, room_page, tables_page
from app.engine.service.offers import ScreenId
from app.ui import theme
from app.ui.desk import Desk
from app.ui.display.tables import Tables
from app.ui.frame import Frame
from app.ui.kit import brushwork as brush
from app.ui.kit.keys import FULL_SCREEN
from app.ui.kit.layouts import row
from app.ui.map.view import MapView, ZoomButtons

if TYPE_CHECKING:
    from app.phones.host import Invitation

_MOST_LINES = 16
_MOST_FIGHTS = 7
_AFTER_THE_LAPTOP_MS = 30


class StandingsBoard(QWidget):
    """Painted to a height of 700, whatever the window's."""

    def __init__(self) -> None:
        super().__init__()
        self.page = RoomPage(points="", placings=(), fights=(), notes={}, city=None)

    def show_page(self, page: RoomPage) -> None:
        self.page = page
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom = self.height() / 700
        width = min(640, self.width() / zoom - 40)
        with brush.painting(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.CHARCOAL))
            painter.scale(zoom, zoom)
            painter.translate((self.width() / zoom - width) / 2, 0)
            brush.draw_line_or_two(
                painter, QRectF(0, 20, width, 48), self.page.title, theme.names(38), smallest=20
            )
            brush.draw_text(
                painter, QRectF(0, 66, width, 26), self.page.note, theme.body(20), theme.MUTED
            )
            fights = self.page.fights[:_MOST_FIGHTS]
            foot = 680 - (34 + 31 * len(fights) if fights else 0)
            self._paint_placings(painter, QRectF(0, 108, width, foot - 116))
            if fights:
                head = QRectF(0, foot, width, 26)
                brush.draw_text(painter, head, "Fights to play", theme.capitals(14), theme.GOLD)
            for index, fight in enumerate(fights):
                line = QRectF(0, foot + 30 + 31 * index, width, 31)
                brush.draw_line_or_two(painter, line, fight, theme.body(19), smallest=14)

    def _paint_placings(self, painter: QPainter, box: QRectF) -> None:
        head = QRectF(0, box.y(), box.width(), 24)
        brush.draw_text(painter, head, self.page.points, theme.capitals(14), theme.GOLD)
        placings = self.page.placings[:_MOST_LINES]
        pitch = min(62, (box.height() - 30) / max(1, len(placings)))
        for index, (warband, points) in enumerate(placings):
            line = QRectF(0, box.y() + 30 + index * pitch, box.width(), pitch - 5)
            height = line.height()
            brush.draw_box(painter, line, theme.PANEL, theme.RULE)
            arms = QRectF(8, line.y() + height * 0.12, height * 0.7, height * 0.76)
            brush.draw_shield(painter, arms, warband.colour, warband.emblem)
            name, size = line.adjusted(arms.right() + 10, 0, -56, 0), round(min(28, height * 0.7))
            note = self.page.notes.get(warband.id)
            if note and height < 36:
                name.setRight(line.right() - 10 if points is None else name.right())
                beside = QRectF(name.right() - 92, line.y(), 92, height)
                font, ink = theme.body(14), theme.WARNING
                brush.draw_text(painter, beside, note, font, ink, brush.RIGHT, smallest=11)
                name.setRight(beside.left() - 4)
            elif note:
                below = name.adjusted(0, height * 0.55, 0, -2)
                brush.draw_text(painter, below, note, theme.body(15), theme.MUTED, smallest=11)
                name.setHeight(height * 0.62)
                size = round(min(24, height * 0.5))
            brush.draw_text(painter, name, warband.name, theme.names(size), smallest=14)
            if points is not None:
                figure, font = line.adjusted(0, 0, -12, 0), theme.figures(size + 4)
                brush.draw_text(painter, figure, str(points), font, theme.GOLD, brush.RIGHT)


class CityPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.map, self.standings = MapView(), StandingsBoard()
        for button in self.map.findChildren(ZoomButtons):
            button.hide()
        self.setLayout(row((self.map, 72), (self.standings, 28), gap=0))

    def show_page(self, page: RoomPage) -> None:
        self.map.setVisible(page.city is not None)
        if page.city:
            self.map.show_city(page.city.city, page.city.picture)
            self.map.draw_overlay(page.city.overlay)
        self.standings.show_page(page)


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


class TableDisplay(QWidget):
    """Shows every battle under way, and otherwise the city.

    At a lone table with no phones it follows the laptop, and turns to the city when that does.
    """

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame, Qt.WindowType.Window)
        self._frame, self._on_the_map, self._followed = frame, False, ""
        self.tables, self.city_page, self.invitation = Tables(), CityPage(), InvitationBoard()
        self._pages = QStackedLayout()
        self.setLayout(row((self._pages, 86), (self.invitation, 14), gap=0))
        for page in (self.tables, self.city_page):
            page.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._pages.addWidget(page)
        self.setWindowTitle("Wyrdtable: table display")
        self.setAccessibleName("Table display")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(640, 360)
        self.resize(1024, 576)
        # The laptop paints first, so that a card is drawn as quickly with a television as without.
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_THE_LAPTOP_MS)
        self._soon.timeout.connect(self.refresh)
        for signal in (frame.desk.changed, frame.desk.going, frame.desk.invitation_changed):
            signal.connect(self._refresh_soon)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._unplugged)
        self.refresh()

    def _refresh_soon(self) -> None:
        # Starting it afresh at every move would keep it waiting while several tables play.
        if not self._soon.isActive():
            self._soon.start()

    def refresh(self) -> None:
        desk, showing = self._frame.desk, self._frame.showing
        if showing in (ScreenId.BATTLE, ScreenId.CAMPAIGN):
            self._on_the_map = showing == ScreenId.CAMPAIGN
            self._followed = "" if self._on_the_map else self._frame.screen_shown.subject
        self.invitation.show_invitation(desk.invitation)
        page = desk.page(tables_page(self._followed))
        tables = page.tables
        follows_laptop = len(tables) == 1 and desk.invitation is None
        if tables and not (follows_laptop and self._on_the_map):
            self.tables.show_tables(tables, page.others)
            self._pages.setCurrentWidget(self.tables)
        else:
            self.city_page.show_page(desk.page(room_page()))
            self._pages.setCurrentWidget(self.city_page)

    def _unplugged(self, screen: QScreen) -> None:
        """Some systems have moved the window to the laptop by now, and others are about to."""
        if self.screen() in (screen, self._frame.screen()) and self.isFullScreen():
            self.close()
            self._frame.desk.say("The table display was closed, because its screen is gone.")

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()
        self._frame.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif QKeySequence(event.keyCombination()) == QKeySequence(FULL_SCREEN):
            self._toggle_full_screen()
        else:
            self._frame.activateWindow()


def open_display(desk: Desk) -> None:
    """Fill the other screen, or open a window to drag there. A second call closes it."""
    frame = desk.parent()
    assert isinstance(frame, Frame)
    if shown := [each for each in frame.findChildren(TableDisplay) if each.isVisible()]:
        shown[0].close()
        return
    display = TableDisplay(frame)
    if others := [screen for screen in QGuiApplication.screens() if screen != frame.screen()]:
        display.setScreen(others[0])
        display.setGeometry(others[0].geometry())
        display.showFullScreen()
    else:
        display.show()
        desk.say(
            "Drag the table display to the television, then double-click it to fill the screen."
        )
