"""The market: hiring and buying for one warband."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from app.engine.service.offers import Address, Go, Offer, ScreenId
from app.engine.service.roster.market import Aisle, MarketPage, MarketRow, market_page
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.icons import icon
from app.ui.kit.brushwork import CENTRE, RIGHT
from app.ui.kit.buttons import Button, Emphasis, Segments
from app.ui.kit.forms import text_box, tick_box
from app.ui.kit.labels import Label, Line, tip
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import Parchment, Picture
from app.ui.roster.menus import pop_up
from app.ui.roster.ware_list import WareList

_AISLES = list(Aisle)


class WyrdstoneCard(Parchment):
    """What the warband's wyrdstone would fetch. It shows while the sale is open."""

    def __init__(self, desk: Desk) -> None:
        self._offer: Offer | None = None
        self._price = Line("", theme.bold(15), theme.CARD_TEXT)
        words = column(Line("Sell wyrdstone", theme.names(21), theme.CARD_TEXT), self._price, gap=0)
        sell = Button("Sell…", lambda: desk.take(self._offer), Emphasis.ON_CARD, height=28)
        stone = Picture(theme.WYRDSTONE_ON_CARD, "crystal-growth", 34)
        super().__init__(row(stone, (words, 1), sell, margin=8))

    def show_sale(self, offer: Offer | None) -> None:
        self._offer = offer
        self.setVisible(offer is not None)
        self._price.setText(offer.detail if offer else "")


class MarketPanel(QWidget):
    """Call `show_warband` after each change, and `buy_for` when a player chooses a warrior."""

    free_changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.warband = self.buyer = ""
        self.page: MarketPage | None = None
        self._free: bool | None = None
        self._purse = Line("", theme.bold(15), theme.GOLD, align=RIGHT)
        self._terms = Label("", theme.bold(14), theme.WARNING, wrap=True)
        self.search = text_box(hint="Search recruits and gear")
        glass = icon("magnifying-glass", theme.MUTED)
        self.search.addAction(glass, QLineEdit.ActionPosition.LeadingPosition)
        self.search.setClearButtonEnabled(True)
        self.tabs = Segments([aisle.capitalize() for aisle in _AISLES], height=28)
        self.list = WareList()
        self.from_paper = tick_box("")
        self.from_paper.setFont(theme.body(14))
        title = row(
            Picture(theme.GOLD, "scales", 26), Label("Market", theme.names(27)), (self._purse, 1)
        )
        top = column(title, self.search, self.tabs, self._terms, gap=6, margin=(4, 0, 4, 0))
        self._way_in = Button("", lambda: desk.take(self.page.offers[0] if self.page else None))
        self._why = Label("", theme.body(15), theme.MUTED, wrap=True, align=CENTRE)
        self._pages = QStackedWidget()
        self._pages.addWidget(holding(column(top, (self.list, 1), gap=4)))
        self._pages.addWidget(holding(column(None, self._why, self._way_in, None, margin=8)))
        self.setLayout(column((self._pages, 1), row(4, self.from_paper), gap=4))
        self.search.textChanged.connect(lambda: self._refresh())
        self.search.returnPressed.connect(self.list.enter)
        self.tabs.chosen.connect(lambda: self.turn_to(_AISLES[self.tabs.current]))
        self.from_paper.clicked.connect(self._set_free)
        self.list.taken.connect(lambda ware: desk.take(ware.take))
        self.list.menu_wanted.connect(self._more_choices)
        desk.seat_changed.connect(self._forget)

    def free_for(self, warband: str) -> bool | None:
        """What the player has asked for, as the roster's page takes it."""
        return self._free if warband == self.warband else None

    def show_warband(self, warband: str, buyer: str = "") -> None:
        self.buyer = buyer
        if warband != self.warband:
            self.warband, self._free = warband, None
            self.turn_to(Aisle.RECRUITS)
        else:
            self._refresh()

    def buy_for(self, buyer: str) -> None:
        """A search stays, so that its rows do not move from under the pointer."""
        self.buyer = buyer
        if self.page and self.page.switch:
            self.tabs.set_current(_AISLES.index(Aisle.GEAR))
        self._refresh()

    def turn_to(self, aisle: Aisle) -> None:
        self.tabs.set_current(_AISLES.index(aisle))
        self.search.blockSignals(True)
        self.search.clear()
        self.search.blockSignals(False)
        self._refresh()

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _set_free(self, free: bool) -> None:
        self._free = free
        self._refresh()
        self.free_changed.emit()

    def _forget(self) -> None:
        self._free = None

    def hideEvent(self, event: QHideEvent) -> None:
        """Nobody comes back to find that all is still free."""
        if not event.spontaneous():
            self._forget()

    def _refresh(self) -> None:
        aisle, words = _AISLES[self.tabs.current], self.search.text()
        address = market_page(self.warband, self.buyer, aisle, words, self._free)
        page = self.desk.page(address) if self.desk.look().may(address) else None
        if page is None or page == self.page:
            return
        self.page = page
        self._pages.setCurrentIndex(not page.aisles)
        self._why.setText(page.note)
        self._way_in.set_caption(page.offers[0].label if page.offers else "")
        self._way_in.setVisible(bool(page.offers))
        self._purse.setText(page.purse)
        self._terms.setText(f"{page.note or page.terms} {page.not_counted}".strip())
        self._terms.setVisible(bool(self._terms.text()))
        self.from_paper.setVisible(page.switch is not None)
        self.from_paper.setChecked(page.free)
        if page.switch:
            self.from_paper.setText(page.switch.label)
            self.from_paper.setToolTip(tip(page.switch.detail))
        self.list.show_shelves(page.shelves)

    def _more_choices(self, ware: MarketRow, where: QPoint) -> None:
        take = Offer(f"{ware.take.label}: {ware.name}", ware.take.to)
        pop_up(self.desk, filter(None, (take, ware.own_price)), self, where)


@opens(MarketPage)
def open_market(desk: Desk, address: Address[MarketPage], page: MarketPage) -> None:
    """The window has the market beside the roster, and so needs no sheet for it."""

    def panels() -> list[MarketPanel]:
        every = desk.sheets.window().findChildren(MarketPanel)
        return [panel for panel in every if panel.isVisible() and panel.warband == page.warband]

    if not panels():
        desk.take(Go(ScreenId.ROSTER, address.args.get("buyer") or page.warband))
    for panel in panels():
        panel.turn_to(page.aisle)
        panel.begin_search()
