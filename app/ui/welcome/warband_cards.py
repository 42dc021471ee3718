"""The cards on which the players describe their warbands before a campaign exists."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.service.roster.founding import (
    NO_CAMPAIGN,
    Start,
    WarbandPlan,
    before_beginning,
    first_free_arms,
)
from app.engine.service.roster.lists import STARTS, ListSection, list_page
from app.ui import theme
from app.ui.kit.buttons import Button, Emphasis, Segments
from app.ui.kit.forms import text_box
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import column, holding, row, scrolling
from app.ui.kit.panels import Panel
from app.ui.roster.choosers import ArmsButton
from app.ui.roster.lists import ListChooser, ListFacts
from app.ui.roster.pasting import NamesBox

_STARTS = (Start.STARTER, Start.EMPTY, Start.VETERAN)


class WarbandCard(Panel):
    removed = Signal()

    def __init__(self, colour: str, emblem: str, names_height: int) -> None:
        super().__init__(fill=theme.PANEL)
        self.arms = ArmsButton(colour, emblem, 44)
        self.name = text_box(hint="Warband name")
        self.name.setFont(theme.names(20))
        self.player = text_box(hint="Player")
        self.lists = ListChooser(NO_CAMPAIGN)
        self.names = NamesBox(names_height, NO_CAMPAIGN)
        self.start = Segments([STARTS[start][0] for start in _STARTS])
        self.remove = Button("×", self.removed.emit, Emphasis.QUIET, height=36)
        self.remove.setAccessibleName("Remove this warband")
        self._advice = Label("", theme.body(15), theme.MUTED, wrap=True)
        self._facts = ListFacts()
        self._listed = holding(column(self.start, self._advice, self._facts, gap=4))
        self._listed.hide()
        self.lists.currentIndexChanged.connect(self._show_choice)
        self.start.chosen.connect(self._show_choice)
        self.setLayout(
            column(
                row(self.arms, (self.name, 1), self.remove, gap=6),
                row((self.player, 2), (self.lists, 3), gap=6),
                self.names,
                self._listed,
                None,
                gap=6,
                margin=10,
            )
        )
        # Straight after the name, the space in a player's name would press it.
        self.setTabOrder(self.arms, self.remove)

    def _show_choice(self) -> None:
        self.names.setVisible(not self.lists.list_id)
        self._listed.setVisible(bool(self.lists.list_id))
        if chosen := self.lists.rows.get(self.lists.list_id):
            _, advice = STARTS[_STARTS[self.start.current]]
            self._advice.setText(advice.format(gold=f"{chosen.gold} gc"))
            self.arms.suggest(chosen.emblem)
            page = NO_CAMPAIGN.page(list_page(chosen.id))
            self._facts.show_list(page, (ListSection.HEROES, ListSection.HENCHMEN))

    def plan(self) -> WarbandPlan | None:
        """None for a card that nobody has filled in."""
        typed = (self.name.text(), self.player.text(), self.lists.list_id, self.names.text)
        if not any(text.strip() for text in typed):
            return None
        return WarbandPlan(
            name=self.name.text().strip(),
            player=self.player.text(),
            colour=self.arms.colour,
            emblem=self.arms.emblem,
            list_id=self.lists.list_id,
            start=_STARTS[self.start.current],
            warriors=self.names.text,
        )


class WarbandCards(QWidget):
    def __init__(self, count: int, *, names_height: int, most: int) -> None:
        super().__init__()
        self.cards: list[WarbandCard] = []
        self._look = NO_CAMPAIGN
        self._names_height, self._most = names_height, most
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 1)
        self._scroll = scrolling(column(self._grid, None))
        self._add = Button("Add a warband", self._add_and_focus, height=28)
        heading = row((Heading("The warbands"), 1), self._add, gap=12)
        self.setLayout(column(heading, (self._scroll, 1)))
        for _ in range(count):
            self._add_card()

    def plans(self) -> list[WarbandPlan]:
        """One with no name takes its list's, if nobody shares it, or else its place on the page."""
        lists = [card.lists.currentText() if card.lists.list_id else "" for card in self.cards]
        names = [
            name if name and lists.count(name) == 1 else f"Warband {n}"
            for n, name in enumerate(lists, 1)
        ]
        plans = zip((card.plan() for card in self.cards), names, strict=True)
        return [plan.but(name=plan.name or name) for plan, name in plans if plan]

    def offer_lists_of(self, mode: str) -> None:
        self._look = before_beginning(mode)
        for card in self.cards:
            card.lists.offer_from(self._look)

    def _add_card(self) -> WarbandCard:
        arms = [card.arms for card in self.cards]
        card = WarbandCard(
            *first_free_arms([each.colour for each in arms], [each.emblem for each in arms]),
            self._names_height,
        )
        if self._look is not NO_CAMPAIGN:
            card.lists.offer_from(self._look)
        card.removed.connect(lambda: self._remove(card))
        self.cards.append(card)
        self._arrange()
        return card

    def _add_and_focus(self) -> None:
        card = self._add_card()
        card.name.setFocus()
        bar = self._scroll.verticalScrollBar()
        # The scroll area learns its new height only after the next layout.
        bar.rangeChanged.connect(
            lambda _, most: bar.setValue(most), Qt.ConnectionType.SingleShotConnection
        )

    def _remove(self, card: WarbandCard) -> None:
        self.cards.remove(card)
        self._grid.removeWidget(card)
        card.hide()
        card.deleteLater()
        self._arrange()

    def _arrange(self) -> None:
        for index, card in enumerate(self.cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(index, 2))
            card.remove.setVisible(len(self.cards) > 2)
        self._add.setEnabled(len(self.cards) < self._most)
