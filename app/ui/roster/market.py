"""The market: hiring and buying for one warband."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QLineEdit, QStackedLayout, QWidget

from app.engine.aftermath.progress import is_being_copied
from app.engine.aftermath.rare_items import can_search, search, seek_character
from app.engine.aftermath.wyrdstone import open_sale, sale_price
from app.engine.content.library import RuleCopy
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.warbands.hirelings import hire_hireling
from app.engine.warbands.hiring import hire
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import heroes_of, market_of
from app.engine.warbands.trade import buy
from app.engine.wording import counted
from app.ui import theme
from app.ui.desk import Desk
from app.ui.icons import icon
from app.ui.kit.brushwork import CENTRE, RIGHT
from app.ui.kit.buttons import Button, Look, Segments
from app.ui.kit.forms import text_box, tick_box
from app.ui.kit.labels import Label, Line, tip
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import Parchment, Picture
from app.ui.kit.sheets import Sheet
from app.ui.roster import wares
from app.ui.roster.commands import add_command, new_menu
from app.ui.roster.privacy import Privacy
from app.ui.roster.ware_list import WareList
from app.ui.roster.wares import Deal, Ware

RECRUITS, GEAR = 0, 1


class WyrdstoneCard(Parchment):
    """What the warband's wyrdstone would fetch. It shows while the sale is open."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._warband = desk, ""
        self._offer = Line("", theme.bold(15), theme.CARD_TEXT)
        words = column(Line("Sell wyrdstone", theme.names(21), theme.CARD_TEXT), self._offer, gap=0)
        sell = Button("Sell…", lambda: desk.go("aftermath", self._warband), Look.ON_CARD, height=28)
        stone = Picture(theme.WYRDSTONE_ON_CARD, "crystal-growth", 34)
        super().__init__(row(stone, (words, 1), sell, margin=8))

    def show_warband(self, warband: str) -> None:
        state, self._warband = self._desk.state, warband
        held = shards(state, warband) if open_sale(state, warband) else 0
        self.setVisible(held > 0)
        if held > 0:
            self._offer.setText(
                f"{counted(held, 'shard')} for {sale_price(state, warband, held)} gc"
            )


class MarketPanel(QWidget):
    """Call `show_warband` after each change, and `buy_for` when a player chooses a warrior."""

    hired = Signal(str)

    def __init__(self, desk: Desk, privacy: Privacy) -> None:
        super().__init__()
        self.desk, self._privacy = desk, privacy
        self.warband = ""
        self.buyer = ""
        self._battles = 0
        self._for_hire: tuple[object, list[Ware]] = None, []
        self._offers = wares.Offers()
        self._purse = Line("", theme.bold(15), theme.GOLD, align=RIGHT)
        self._terms = Label("", theme.bold(14), theme.WARNING, wrap=True)
        self.search = text_box(hint="Search recruits and gear")
        glass = icon("magnifying-glass", theme.MUTED)
        self.search.addAction(glass, QLineEdit.ActionPosition.LeadingPosition)
        self.search.setClearButtonEnabled(True)
        self.tabs = Segments(["Recruits", "Gear"], height=28)
        self.list = WareList()
        self.from_paper = tick_box("Copying from paper: all is free")
        self.from_paper.setFont(theme.body(14))
        self.from_paper.setToolTip(tip("For a veteran warband: nothing is paid, found or rolled."))
        title = row(
            Picture(theme.GOLD, "scales", 26), Label("Market", theme.names(27)), (self._purse, 1)
        )
        top = column(title, self.search, self.tabs, self._terms, gap=6, margin=(4, 0, 4, 0))
        show = Button("Show the treasury and market", lambda: privacy.uncover(self.warband))
        why = "In this campaign, only a warband's own player sees its gold."
        secret = Label(why, theme.body(15), theme.MUTED, wrap=True, align=CENTRE)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(holding(column(top, (self.list, 1), row(4, self.from_paper), gap=4)))
        self._pages.addWidget(holding(column(None, secret, show, None, margin=8)))
        self.search.textChanged.connect(lambda: self._list_wares())
        self.search.returnPressed.connect(self.list.enter)
        self.tabs.chosen.connect(lambda: self._turn_to(self.tabs.current))
        self.from_paper.toggled.connect(lambda: self._list_wares())
        self.list.taken.connect(self._take)
        self.list.menu_wanted.connect(self._more_choices)

    @property
    def free(self) -> bool:
        """A warband without a list keeps no accounts."""
        return self.from_paper.isChecked() or not self.desk.state.get(Warband, self.warband).list_id

    def show_warband(self, warband: str, buyer: str = "") -> None:
        state, before = self.desk.state, (self.warband, self._battles)
        band, market = state.get(Warband, warband), market_of(state, warband)
        self.warband, self.buyer, self._battles = warband, buyer, band.battles
        if before != (warband, band.battles):
            self.from_paper.setChecked(is_being_copied(state, warband))
            self.tabs.set_current(RECRUITS)
        self._pages.setCurrentIndex(self._privacy.hides(warband))
        self.from_paper.setVisible(bool(band.list_id))
        self._purse.setText(f"{gold(state, warband)} gc to spend" if band.list_id else "")
        pool = f"Veteran pool: {market.veteran_xp} XP" if market.veteran_xp else ""
        self._terms.setText(market.closed or market.hiring_closed or pool)
        self._terms.setVisible(bool(self._terms.text()))
        self._list_wares()

    def buy_for(self, buyer: str) -> None:
        self.buyer = buyer
        listed = self.desk.state.get(Warband, self.warband).list_id
        self._turn_to(GEAR if listed else self.tabs.current)

    def show_recruits(self) -> None:
        self._turn_to(RECRUITS)
        self.search.setFocus()

    def _turn_to(self, tab: int) -> None:
        self.tabs.set_current(tab)
        self.search.clear()
        self._list_wares()

    def _list_wares(self) -> None:
        state, words = self.desk.state, self.search.text().strip()
        if state.find(Warband, self.warband) is None:
            return
        rows = []
        if words or self.tabs.current == GEAR:
            buyer = state.find(Warrior, self.buyer)
            rows += wares.gear(state, self.warband, buyer, self._offers, free=self.free)
        if words or self.tabs.current == RECRUITS:
            rows += self._recruits()
        self.list.show_wares(wares.matching(rows, words) if words else rows)

    def _recruits(self) -> list[Ware]:
        state, warband = self.desk.state, self.warband
        basis = (
            (state.all(RuleCopy), state.get(Warband, warband), market_of(state, warband)),
            [(w.type_id, w.count, w.gear) for w in state.where(Warrior, warband=warband)],
            (gold(state, warband), self.free),
        )
        if basis != self._for_hire[0]:
            self._for_hire = basis, wares.recruits(state, warband, free=self.free)
        return self._for_hire[1]

    def _take(self, ware: Ware) -> None:
        if ware.rare:
            self.desk.act(self._look_for, ware)
            return
        if ware.price:
            self.desk.act(self._deal, ware, False, then=self._dealt)
            return
        from app.ui.roster import custom_sheets, pasting, warband_sheet

        desk, warband = self.desk, self.warband
        sheets: dict[Deal, Callable[[], Sheet]] = {
            Deal.PASTE: lambda: pasting.PasteSheet(desk, warband, free=self.free),
            Deal.CHOOSE_LIST: lambda: warband_sheet.WarbandSheet(desk, warband),
            Deal.CUSTOM_WARRIOR: lambda: custom_sheets.CustomWarriorSheet(desk, warband),
            Deal.CUSTOM_ITEM: lambda: custom_sheets.CustomItemSheet(desk, warband, self.buyer),
        }
        desk.show_sheet(sheets[ware.deal]())

    def _deal(self, play: Play, ware: Ware, haggling: bool) -> Warrior | None:
        warband, free, price = self.warband, self.free and not haggling, None
        if haggling:
            prompt = f"What does {ware.name} cost, in gc?"
            price = play.number(prompt, 0, MOST_GOLD, suggested=ware.least)
        if ware.deal is Deal.HIRE:
            return hire(play, warband, ware.id, price=price, free=free)
        if ware.deal is Deal.HIRELING:
            return hire_hireling(play, warband, ware.id, price=price, free=free)
        buy(play, warband, ware.id, self.buyer, brace=ware.brace, price=price, free=free)
        return None

    def _look_for(self, play: Play, ware: Ware) -> None:
        """With nobody free to search, buying outright gives the refusal and its override."""
        heroes = [hero for hero in heroes_of(play, self.warband) if can_search(play, hero)]
        if not heroes:
            self._deal(play, ware, False)
            return
        options = [Option(hero.id, hero.name, hero.type_name) for hero in heroes]
        hero = play.choose(f"Who looks for {ware.name}?", options, by=self.warband)
        if ware.deal is Deal.HIRELING:
            seek_character(play, self.warband, hero, ware.id)
        else:
            search(play, self.warband, hero, ware.id, ware.brace)

    def _dealt(self, hired: Warrior | None) -> None:
        if hired:
            self.hired.emit(hired.id)

    def _more_choices(self, ware: Ware, where: QPoint) -> None:
        menu = new_menu(self)
        add_command(menu, f"{ware.verb}: {ware.name}", partial(self._take, ware))
        haggle = partial(self.desk.act, self._deal, ware, True, then=self._dealt)
        add_command(menu, "At another price…", haggle)
        menu.popup(where)
