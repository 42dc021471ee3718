"""The warbands screen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QStackedLayout

from app.engine.service.offers import Address
from app.engine.service.roster.screen import RosterPage, roster_page
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import EmptyState
from app.ui.roster.banner import BannerStrip
from app.ui.roster.board import RosterBoard
from app.ui.roster.cards import RING
from app.ui.roster.founding import bring_from_file
from app.ui.roster.market import MarketPanel, WyrdstoneCard
from app.ui.roster.sidebar import Sidebar
from app.ui.screen import Screen

_SIDEBAR, _MARKET = 188, 282


class RosterScreen(Screen):
    shown: RosterPage

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._files = Button("Import and export", self._exchange)
        self.banner = BannerStrip(desk)
        self.sidebar = Sidebar(desk, self._files, Button("Print roster and cards", self._print))
        self.market = MarketPanel(desk)
        self.board = RosterBoard(desk, Button("Import its roster…", self._import))
        self.wyrdstone = WyrdstoneCard(desk)
        self.sidebar.setFixedWidth(_SIDEBAR)
        self.market.setFixedWidth(_MARKET - 14)
        self.wyrdstone.setFixedWidth(_MARKET - 14)
        self._area = QScrollArea(widgetResizable=True)
        self.board.setObjectName("scrolled")
        self._area.setWidget(self.board)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._area.verticalScrollBar().rangeChanged.connect(self._show_scroll_handle)
        self._show_scroll_handle()
        banner = row(self.banner, margin=(RING, 0, RING + 10, 0))
        middle = column(banner, (self._area, 1), margin=(9, 12, 0, 0), gap=6)
        market = column((self.market, 1), self.wyrdstone, margin=(8, 10, 6, 8))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(holding(row(self.sidebar, (middle, 1), market, gap=0)))
        self.board.selected.connect(self.market.buy_for)
        self.board.selected.connect(self._scroll_to)
        self.board.joined.connect(self._scroll_to)
        self.market.free_changed.connect(self.refresh)
        self.market.free_changed.connect(self.next_step_changed)
        self.bind("Ctrl+F", "Search the market", self.market.begin_search)
        self.bind("Ctrl+PgDown", "Next warband", partial(self._turn, 1))
        self.bind("Ctrl+PgUp", "Previous warband", partial(self._turn, -1))
        self.describe_key("Enter", "Edit the warrior, or take the market's row")

    def refresh(self) -> None:
        page = self.desk.page(roster_page(self.subject, self.market.free_for(self.subject)))
        self.shown = page
        if page.banner is None or page.roster is None:
            self._show_nobody()
            return
        self._pages.setCurrentIndex(0)
        self.subject = page.roster.warband
        if self.subject != self.board.warband:
            self._area.verticalScrollBar().setValue(0)
        self.sidebar.show_page(page)
        self.banner.show_banner(page.banner)
        self.board.show_roster(page.roster)
        self.wyrdstone.show_sale(page.sale)
        if page.pointed_at:
            self.board.select(page.pointed_at)
            self._scroll_to(page.pointed_at)
        self.market.show_warband(self.subject, self.board.selection)

    def _show_nobody(self) -> None:
        self.subject = ""
        if self._pages.count() == 1:
            bring = Button("Bring one from another campaign…", lambda: bring_from_file(self.desk))
            ways = bring, Button("Import a roster file…", self._import)
            self._pages.addWidget(
                EmptyState("flying-flag", self.shown.title, self.shown.note, *ways)
            )
        self._pages.setCurrentIndex(1)

    def _scroll_to(self, owner: str) -> None:
        self.board.resize(self.board.width(), max(self.board.height(), self.board.minimumHeight()))
        self._area.ensureWidgetVisible(self.board.cards.get(owner, self.board.stash), 0, 4)

    def _show_scroll_handle(self) -> None:
        """The bar keeps its room, so that the cards never change width as a roster grows."""
        bar = self._area.verticalScrollBar()
        bar.setStyleSheet("" if bar.maximum() else "QScrollBar::handle { background: none; }")

    def _turn(self, step: int) -> None:
        tabs = self.shown.tabs
        for place, tab in enumerate(tabs):
            if tab.chosen:
                self.desk.take(tabs[(place + step) % len(tabs)].offer)

    # The readers and the printer are slow to load, and most visits need neither.

    def _exchange(self) -> None:
        from app.ui.importing.menu import roster_menu

        menu = roster_menu(self.desk, self.subject, self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self._files.mapToGlobal(self._files.rect().topRight()))

    def _import(self) -> None:
        from app.ui.importing.commands import import_file

        import_file(self.desk)

    def _print(self) -> None:
        self.desk.open(Address("print_page", {"warband": self.subject}))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.CHARCOAL))
            if self._pages.currentIndex() == 0:
                for x in (_SIDEBAR, self.width() - _MARKET):
                    painter.fillRect(x, 0, 1, self.height(), QColor(theme.RULE))


def create(desk: Desk) -> Screen:
    return RosterScreen(desk)
