"""A fight's sheet: its scenario, its sides, and every way to settle it."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from app.engine.service.campaign.fight_sheet import FightPage, SideCard
from app.engine.service.offers import Address, Call, Offer
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import add, clear, column, row
from app.ui.kit.panels import Medallion, Panel, Parchment, Shield
from app.ui.sheets import PageSheet

_ACROSS = 4


@opens(FightPage)
class FightSheet(PageSheet[FightPage]):
    def __init__(self, desk: Desk, address: Address[FightPage], page: FightPage) -> None:
        super().__init__(desk, address, page, width=700)
        self._own_buttons: list[Button] = []
        desk.going.connect(self._left)
        self.show_page()

    def _left(self) -> None:
        if not self.gone:
            self.dismiss()

    def take(self, offer: Offer) -> None:
        """It stays while the fight waits, so that a refusal or a new scenario is seen on it."""
        if isinstance(offer.to, Call):
            self.desk.take(offer)
        else:
            super().take(offer)

    def show_page(self) -> None:
        page = self.page
        clear(self.body)
        self.body.addWidget(self._scenario())
        if page.warning:
            self.body.addWidget(Label(page.warning, theme.body(16), theme.WARNING, wrap=True))
        sides = QGridLayout()
        sides.setSpacing(8)
        for index, side in enumerate(page.sides):
            sides.addWidget(self._side(side), *divmod(index, _ACROSS))
            sides.setColumnStretch(index % _ACROSS, 1)
        ways = (self._row(offers) for offers in (page.played, page.unplayed) if offers)
        add(self.body, Heading(page.heading), column(sides, *ways))
        self._show_buttons()

    def _show_buttons(self) -> None:
        page = self.page
        for button in self._own_buttons:
            button.hide()
            button.deleteLater()
        self._green, self._own_buttons = None, []
        if page.turns:
            turns = Button(
                page.turns.label, partial(self.take, page.turns), Emphasis.QUIET, height=34
            )
            self.buttons.insertWidget(0, turns)
            self._own_buttons.append(turns)
        for offer in reversed(page.offers):
            emphasis = (
                Emphasis.GREEN if page.obvious and offer is page.offers[0] else Emphasis.PLAIN
            )
            self._own_buttons.append(
                self.add_button(offer.label, partial(self.take, offer), emphasis)
            )

    def _row(self, offers: tuple[Offer, ...]) -> QHBoxLayout:
        return row(*(Button(offer.label, partial(self.take, offer)) for offer in offers))

    def _scenario(self) -> QWidget:
        card = self.page.scenario
        buttons = (
            Button(offer.label, partial(self.take, offer), Emphasis.ON_CARD, height=26)
            for offer in card.offers
        )
        words = column(row((Line(card.name, theme.names(26), theme.CARD_TEXT), 1), *buttons), gap=3)
        lines = ((card.brief, theme.CARD_TEXT), (card.rule, theme.BLOOD))
        add(words, *(Label(text, theme.body(16), ink, wrap=True) for text, ink in lines if text))
        seal = Medallion(theme.BLOOD, card.icon, 60)
        return Parchment(row(column(seal, None), (words, 1), gap=14, margin=14))

    def _side(self, side: SideCard) -> QWidget:
        lines = column(
            row(None, Shield(side.badge.colour, side.badge.emblem, 56), None),
            (Label(side.badge.name, theme.names(20), wrap=True, align=CENTRE), 1),
            Line(side.line, theme.body(14), theme.MUTED, align=CENTRE),
            gap=1,
            margin=10,
        )
        if side.won:
            button = Button("They won", partial(self.take, side.won), height=30)
            button.setAccessibleName(side.won.label)
            add(lines, 4, button)
        return Panel(lines, theme.INK)
