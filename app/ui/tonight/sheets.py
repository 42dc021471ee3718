"""Tonight's board: the players on the left, and the tables on the right."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from app.engine.service.offers import Address, Call, Offer
from app.engine.service.tonight.page import Attendee, TableLine, TonightPage
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button
from app.ui.kit.forms import tick_box
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, row
from app.ui.sheets import OfferRow, PageSheet

_NO_FIGHTS = "No fight is waiting. Tick Here for each player who has come, to pair them."


@opens(TonightPage)
class BoardSheet(PageSheet[TonightPage]):
    """It stays open while things are arranged, and closes on the way to a fight or a screen."""

    live = True

    def __init__(self, desk: Desk, address: Address[TonightPage], page: TonightPage) -> None:
        super().__init__(desk, address, page, width=1180)
        self._players, self._tables = column(gap=4), column(gap=4)
        self.body.addLayout(row((self._players, 1), (self._tables, 1), gap=24))
        self._print = Button("Print the fight sheets", self._print_sheets, height=34)
        self.buttons.insertWidget(0, self._print)
        self.show_page()

    def show_page(self) -> None:
        page = self.page
        self.title.setText(f"Tonight: {page.title}")
        self._print.setVisible(page.sheets is not None)
        clear(self._players)
        add(self._players, Heading("Players", page.attendance))
        add(self._players, *map(self._player, page.players), None)
        clear(self._tables)
        tables = (*page.own, *page.tables)
        if tables or not page.friendlies:
            add(self._tables, Heading("Tables"), *map(self._table, tables))
        if page.friendlies:
            add(self._tables, 6, Heading("No fight yet"), *map(self._row, page.friendlies))
        elif not tables:
            add(self._tables, Label(_NO_FIGHTS, theme.body(16), theme.MUTED, wrap=True))
        if page.waiting:
            add(self._tables, 6, Heading("Waiting"), *map(self._row, page.waiting))
        add(self._tables, None)

    def _print_sheets(self) -> None:
        self.desk.take(self.page.sheets)

    def _row(self, offer: Offer) -> QWidget:
        line = OfferRow(offer)
        take = self.desk.take if isinstance(offer.to, Call) else self.take
        line.clicked.connect(lambda: take(offer))
        return line

    def _button(self, caption: str, offer: Offer, width: int) -> Button:
        button = Button(caption, partial(self.desk.take, offer), height=34)
        button.setAccessibleName(offer.label)
        button.setFixedWidth(width)
        return button

    def _player(self, player: Attendee) -> QLayout:
        badge, detail = player.badge, player.debts or player.status
        shown = Offer(badge.name, player.offer.to, detail, badge.emblem, badge.colour)
        line = row((self._row(shown), 1), gap=6)
        if player.carry_over:
            line.addWidget(self._button("Carry over", player.carry_over, 96))
        if player.tick:
            line.addWidget(self._tick(player, player.tick))
        return line

    def _tick(self, player: Attendee, offer: Offer) -> QWidget:
        def clicked() -> None:
            """It shows the state, which a cover or a refusal may leave as it was."""
            box.setChecked(player.here)
            self.desk.take(offer)

        box = tick_box("Here", player.here)
        box.setAccessibleName(f"{player.badge.name}: here")
        box.clicked.connect(clicked)
        return box

    def _table(self, table: TableLine) -> QLayout:
        line = row((self._row(table.offer), 1), gap=6)
        if table.move:
            line.addWidget(self._button("Move", table.move, 72))
        return line
