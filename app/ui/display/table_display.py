"""The table display. It draws only the public's pages, so it cannot show a secret."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QScreen
from PySide6.QtWidgets import QStackedLayout, QWidget

from app.engine.service.display.room import room_page, tables_page
from app.engine.service.offers import ScreenId
from app.ui.desk import Desk
from app.ui.display.city_page import CityPage
from app.ui.display.invitation import InvitationBoard
from app.ui.display.tables import Tables
from app.ui.frame import Frame
from app.ui.kit.keys import FULL_SCREEN
from app.ui.kit.layouts import row

_AFTER_THE_LAPTOP_MS = 30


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
