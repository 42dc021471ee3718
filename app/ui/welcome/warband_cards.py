"""The cards on which the players describe their warbands before a campaign exists."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from app.engine.content.lists import Rank, list_file
from app.engine.content.packs import installed
from app.engine.errors import Refusal
from app.engine.warbands.founding import COLOURS, EMBLEMS, next_free
from app.engine.warbands.mustering import Muster, Recruits, Start
from app.ui import theme
from app.ui.kit.buttons import Button, Look, Segments
from app.ui.kit.forms import text_box
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import Panel
from app.ui.roster.choosers import ArmsButton, ListChooser
from app.ui.roster.pasting import NamesBox

_STARTS = {
    Start.STARTER: ("Ready-made", "A legal warband is bought for you. Change it afterwards."),
    Start.EMPTY: ("Hire my own", "You get the starting gold, and hire on the Warbands screen."),
    Start.VETERAN: ("From paper", "Enter a warband as it stands, without paying again."),
}


class WarbandCard(Panel):
    removed = Signal()

    def __init__(self, colour: str, emblem: str, names_height: int) -> None:
        super().__init__(fill=theme.PANEL)
        self.arms = ArmsButton(colour, emblem, 44)
        self.name = text_box(hint="Warband name")
        self.name.setFont(theme.names(20))
        self.player = text_box(hint="Player")
        self.lists = ListChooser()
        self.names = NamesBox(names_height)
        self.start = Segments([caption for caption, _ in _STARTS.values()])
        self.remove = Button("×", self.removed.emit, Look.QUIET, height=36)
        self.remove.setAccessibleName("Remove this warband")
        self._advice = Label("", theme.body(15), theme.MUTED, wrap=True)
        self._ranks = column(gap=2)
        self._warriors = QStackedWidget()
        self._warriors.setMaximumHeight(names_height + 42)
        self._warriors.addWidget(self.names)
        self._warriors.addWidget(holding(column(self.start, self._advice, self._ranks, None)))
        self.lists.currentIndexChanged.connect(self._show_choice)
        self.start.chosen.connect(self._show_choice)
        self.setLayout(
            column(
                row(self.arms, (self.name, 1), self.remove, gap=6),
                row((self.player, 2), (self.lists, 3), gap=6),
                self._warriors,
                gap=6,
                margin=10,
            )
        )

    def _show_choice(self) -> None:
        self._warriors.setCurrentIndex(int(bool(self.lists.list_id)))
        self._advice.setText(list(_STARTS.values())[self.start.current][1])
        clear(self._ranks)
        if self.lists.list_id and (rules := list_file(self.lists.list_id).on(installed())):
            size = f"{rules.min_models} to {rules.max_models} models"
            for rank, heading in (
                (Rank.HERO, Heading("Heroes", f"{rules.starting_gold} gc · {size}")),
                (Rank.HENCHMAN, Heading("Henchmen")),
            ):
                types = ", ".join(kind.name for kind in rules.warriors if kind.rank is rank)
                add(self._ranks, heading, Label(types, theme.names(16), wrap=True))

    def plan(self) -> Muster | None:
        """None for a card that nobody has filled in."""
        typed = (self.name.text(), self.player.text(), self.lists.list_id, self.names.text)
        if not any(text.strip() for text in typed):
            return None
        return Muster(
            name=self.name.text().strip(),
            player=self.player.text(),
            colour=self.arms.colour,
            emblem=self.arms.emblem,
            list_id=self.lists.list_id,
            start=list(_STARTS)[self.start.current],
            recruits=Recruits() if self.lists.list_id else self.names.recruits(),
        )


class WarbandCards(QWidget):
    def __init__(self, count: int, *, names_height: int, most: int) -> None:
        super().__init__()
        self.cards: list[WarbandCard] = []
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

    def plans(self) -> list[Muster]:
        """A warband without a name is called after its list's title, or its place on the page.

        Raises a `Refusal` where a card's warriors cannot be read.
        """
        plans = []
        for number, card in enumerate(self.cards, 1):
            name = card.name.text().strip() or f"Warband {number}"
            try:
                plan = card.plan()
            except Refusal as refusal:
                raise Refusal(f"{name}: {refusal.reason}") from refusal
            if plan:
                plans.append(replace(plan, name=plan.name or plan.recruits.name or name))
        return plans

    def _add_card(self) -> WarbandCard:
        card = WarbandCard(
            next_free(COLOURS, [card.arms.colour for card in self.cards]),
            next_free(EMBLEMS, [card.arms.emblem for card in self.cards]),
            self._names_height,
        )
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
