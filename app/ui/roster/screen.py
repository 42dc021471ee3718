"""The warbands screen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QStackedLayout

from app.engine.aftermath.progress import unfinished
from app.engine.campaigns.modes import mode_of
from app.engine.warbands.hiring import hire
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warband, Warrior
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import EmptyState
from app.ui.roster.banner import Banner
from app.ui.roster.board import RosterBoard
from app.ui.roster.cards import RING
from app.ui.roster.market import MarketPanel, WyrdstoneCard
from app.ui.roster.privacy import Privacy
from app.ui.roster.sidebar import Sidebar
from app.ui.screen import NextStep, Screen

_SIDEBAR, _MARKET = 188, 282


class RosterScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._files = Button("Import and export", self._exchange)
        self._privacy = Privacy(desk)
        self.banner = Banner(desk, self._privacy)
        footer = (self._files, Button("Print roster and cards", self._print))
        self.sidebar = Sidebar(desk, self._new_warband, self.banner.open_ledger, *footer)
        self.market = MarketPanel(desk, self._privacy)
        self.board = RosterBoard(desk, lambda: self.market.free)
        self.board.import_wanted.connect(self._import)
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
        self._pages.addWidget(
            EmptyState(
                "flying-flag",
                "No warbands yet",
                "Found one from a list, or just type its warriors' names.",
                Button("Bring one from another campaign…", self._bring_warband),
                Button("Import a roster file…", self._import),
            )
        )
        self.board.selected.connect(self.market.buy_for)
        self.board.selected.connect(self._scroll_to)
        self.market.hired.connect(self._point_at)
        self._privacy.changed.connect(self.refresh)
        self.bind("Ctrl+F", "Search the market", self.market.search.setFocus)
        self.bind("Ctrl+PgDown", "Next warband", partial(self._turn, 1))
        self.bind("Ctrl+PgUp", "Previous warband", partial(self._turn, -1))
        self.describe_key("Enter", "Edit the warrior, or take the market's row")

    def refresh(self) -> None:
        state = self.desk.state
        bands = state.all(Warband)
        self._pages.setCurrentIndex(0 if bands else 1)
        if warrior := state.find(Warrior, self.subject):
            self.subject = warrior.warband
        if state.find(Warband, self.subject) is None:
            self.subject = bands[0].id if bands else ""
        if self.subject:
            if self.subject != self.board.warband:
                self._area.verticalScrollBar().setValue(0)
            self._privacy.cover_all_but(self.subject)
            self.sidebar.show_warband(self.subject, accounts=not self._privacy.hides(self.subject))
            for part in (self.banner, self.board, self.wyrdstone):
                part.show_warband(self.subject)
            self.market.show_warband(self.subject, self.board.selection)
        if warrior:
            self._point_at(warrior.id)

    def next_step(self) -> NextStep:
        desk, band = self.desk, self.desk.state.find(Warband, self.subject)
        if band is None:
            return NextStep("Found a warband", self._new_warband)
        if not desk.state.where(Warrior, warband=band.id):
            rules = list_of(desk.state, band.id)
            if rules is None:
                return NextStep("Add warriors", self._paste)
            if not band.battles or self.market.free:
                return NextStep("Hire the leader", partial(self._hire, rules.leader))
        if any(strip.problem.key == "too-few" for strip in self.board.strips):
            return NextStep("Hire more", self.market.show_recruits)
        if unfinished(desk.state, band.id):
            return NextStep("Post-battle steps", partial(desk.go, "aftermath", band.id))
        if mode_of(desk.state).has_map:
            return NextStep("To the map", partial(desk.go, "campaign"))
        if len(desk.state.all(Warband)) < 2:
            return NextStep("Add a rival", self._new_warband)
        return NextStep("To the league", partial(desk.go, "campaign"))

    def _hire(self, type_id: str) -> None:
        hiring = partial(hire, free=self.market.free)
        self.desk.act(hiring, self.subject, type_id, then=lambda hero: self._point_at(hero.id))

    def _point_at(self, warrior: str) -> None:
        self.board.select(warrior)
        self.market.show_warband(self.subject, warrior)
        self._scroll_to(warrior)

    def _scroll_to(self, owner: str) -> None:
        self.board.resize(self.board.width(), max(self.board.height(), self.board.minimumHeight()))
        self._area.ensureWidgetVisible(self.board.cards.get(owner, self.board.stash), 0, 4)

    def _show_scroll_handle(self) -> None:
        """The bar keeps its room, so that the cards never change width as a roster grows."""
        bar = self._area.verticalScrollBar()
        bar.setStyleSheet("" if bar.maximum() else "QScrollBar::handle { background: none; }")

    def hideEvent(self, event: QHideEvent) -> None:
        self._privacy.cover_all_but()

    def _turn(self, step: int) -> None:
        if ids := [band.id for band in self.desk.state.all(Warband)]:
            self.desk.go("roster", ids[(ids.index(self.subject) + step) % len(ids)])

    def _new_warband(self) -> None:
        from app.ui.roster.founding import NewWarbandSheet

        self.desk.show_sheet(NewWarbandSheet(self.desk, self._founded))

    def _founded(self, band: Warband) -> None:
        self.desk.go("roster", band.id)

    def _bring_warband(self) -> None:
        from app.ui.roster.founding import bring_from_file

        bring_from_file(self.desk, self, self._founded)

    def _exchange(self) -> None:
        from app.ui.importing.menu import roster_menu

        menu = roster_menu(self.desk, self.subject, self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self._files.mapToGlobal(self._files.rect().topRight()))

    def _import(self) -> None:
        from app.ui.importing.commands import import_file

        import_file(self.desk)

    def _print(self) -> None:
        from app.ui.printing.sheet import print_warband

        print_warband(self.desk, self.subject)

    def _paste(self) -> None:
        from app.ui.roster.pasting import paste_warriors

        paste_warriors(self.desk, self.subject)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.CHARCOAL))
            if self._pages.currentIndex() == 0:
                for x in (_SIDEBAR, self.width() - _MARKET):
                    painter.fillRect(x, 0, 1, self.height(), QColor(theme.RULE))


def create(desk: Desk) -> Screen:
    return RosterScreen(desk)
