"""The table display. It draws only the engine's public views, so it cannot show a secret."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QStackedLayout, QWidget

from app.engine.battle.records import Battle
from app.engine.service.battle.screen import BattlePage, battle_page
from app.engine.service.display.room import room_page
from app.engine.service.seats import Public
from app.ui import theme
from app.ui.battle.board import Board
from app.ui.battle.clicks import Clicks
from app.ui.battle.screen import BattleScreen
from app.ui.desk import Desk
from app.ui.display.city_page import CityPage
from app.ui.table import Table

_BOARD_HEIGHT = 700
_AFTER_THE_LAPTOP_MS = 30


class _Enlarged(QGraphicsView):
    """The battle's board, laid out as on a laptop and drawn as large as the window."""

    def __init__(self) -> None:
        super().__init__()
        self.board = Board(Clicks(self))
        self.board.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self._stage = QGraphicsScene(self)
        self._stage.addWidget(self.board)
        self.setScene(self._stage)
        self.setInteractive(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundBrush(QColor(theme.CHARCOAL))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = min(self.height() / _BOARD_HEIGHT, self.width() / 1200)
        self.board.resize(int(self.width() / zoom), int(self.height() / zoom))
        self.setSceneRect(self.board.rect())
        self.resetTransform()
        self.scale(zoom, zoom)


class Television(QWidget):
    """Follows the laptop: its battle until it turns to the campaign, and then the city."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, Qt.WindowType.Window)
        self._table = table
        self._battle = ""
        self.battle_page, self.city_page = _Enlarged(), CityPage()
        self._pages = QStackedLayout(self)
        for page in (self.battle_page, self.city_page):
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
        table.desk.changed.connect(self._refresh_soon)
        table.desk.going.connect(self._refresh_soon)
        self.refresh()

    def _refresh_soon(self) -> None:
        self._soon.start()

    def refresh(self) -> None:
        state, screen = self._table.desk.state, self._table.screen_shown
        if isinstance(screen, BattleScreen):
            self._battle = screen.subject
        elif self._table.showing == "campaign":
            self._battle = ""
        if state.find(Battle, self._battle):
            page = self._table.desk.service.page(Public(), battle_page(self._battle))
            assert isinstance(page, BattlePage)
            self.battle_page.board.show_page(page)
            self._pages.setCurrentWidget(self.battle_page)
        else:
            self.city_page.show_page(self._table.desk.page(room_page()))
            self._pages.setCurrentWidget(self.city_page)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()
        self._table.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() == Qt.Key.Key_F11:
            self._toggle_full_screen()
        else:
            self._table.activateWindow()


def open_display(desk: Desk) -> None:
    """Fill the other screen, or open a window to drag there. A second call closes it."""
    table = desk.parent()
    assert isinstance(table, Table)
    if shown := [each for each in table.findChildren(Television) if each.isVisible()]:
        shown[0].close()
        return
    television = Television(table)
    if others := [screen for screen in QGuiApplication.screens() if screen != table.screen()]:
        television.setScreen(others[0])
        television.setGeometry(others[0].geometry())
        television.showFullScreen()
    else:
        television.show()
        desk.say(
            "Drag the table display to the television, then double-click it to fill the screen."
        )
