"""The pages that begin a campaign or a quick battle."""

from datetime import date
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QLayout

from app.engine.service.outcomes import Refusal
from app.engine.service.questions import Reply
from app.engine.service.roster.founding import (
    FILTER,
    MODES,
    MOST_WARBANDS,
    SUFFIX,
    Asked,
    Beginning,
    campaigns_folder,
)
from app.folders import file_name
from app.ui import theme
from app.ui.asking import OptionButton, question_sheet
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.forms import field, text_box
from app.ui.kit.labels import Heading, Label, Line, tip
from app.ui.kit.layouts import column, holding, row
from app.ui.welcome.opening import create_and_open
from app.ui.welcome.skyline import Skyline
from app.ui.welcome.warband_cards import WarbandCards
from app.ui.window import Window

_SIDE_WIDTH = 330


class _MusterPage(Skyline):
    def __init__(self, window: Window, title: str, begin: str, cards: WarbandCards) -> None:
        super().__init__(comet=False)
        self._window = window
        self.cards = cards
        back = Button("Back", window.show_welcome, height=38)
        go = Button(begin, self.begin, Emphasis.GREEN, height=38)
        go.setMinimumWidth(200)
        self._body = row((cards, 1), gap=24)
        header = row(Label(title, theme.names(36)), None, back, go)
        self.setLayout(column(header, (self._body, 1), gap=10, margin=(28, 12, 28, 16)))
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.begin)

    def add_side(self, side: QLayout) -> None:
        panel = holding(side)
        panel.setFixedWidth(_SIDE_WIDTH)
        self._body.insertWidget(0, panel)

    def begin(self) -> None:
        raise NotImplementedError

    def found(self, beginning: Beginning, path: Path | None = None) -> None:
        window = self._window

        def attempt() -> None:
            try:
                create_and_open(window, beginning.name, beginning.build, path=path)
            except Asked as asked:
                window.sheets.push(question_sheet(asked.question, "", (), go_on))
            except Refusal as refusal:
                window.toast.refuse(refusal)

        def go_on(reply: Reply) -> None:
            beginning.answer(reply)
            attempt()

        attempt()


class NewCampaignPage(_MusterPage):
    def __init__(self, window: Window) -> None:
        cards = WarbandCards(4, names_height=160, most=MOST_WARBANDS)
        super().__init__(window, "A new campaign", "Begin the campaign", cards)
        self._path: Path | None = None
        self.name = text_box(hint=f"The campaign of {date.today():%B %Y}")
        self.name.setFont(theme.names(20))
        self._modes = QButtonGroup(self)
        for index, option in enumerate(MODES):
            button = OptionButton(option, width=_SIDE_WIDTH)
            button.setCheckable(True)
            button.setChecked(index == 0)
            self._modes.addButton(button, index)
        self._modes.idClicked.connect(lambda index: cards.offer_lists_of(MODES[index].id))
        self._place = Line("In Wyrdtable's own folder", theme.body(15), theme.MUTED)
        self._place.setToolTip(tip(str(campaigns_folder())))
        advice = (
            "Only names are needed now. Warriors and more warbands can be added at any time.\n\n"
            "Have a roster file? Name its warband here, and drop the file on the window once the "
            "campaign has begun."
        )
        self.add_side(
            column(
                field("Campaign name", self.name),
                8,
                Heading("How it is played"),
                *self._modes.buttons(),
                8,
                Heading("Where it is saved"),
                row((self._place, 1), Button("Change…", self._choose_place, height=28)),
                8,
                Label(advice, theme.body(15), theme.MUTED, wrap=True),
                None,
                gap=6,
            )
        )
        self.setFocusProxy(self.name)

    def _title(self) -> str:
        return self.name.text().strip() or self.name.placeholderText()

    def _choose_place(self) -> None:
        suggestion = file_name(self._title()) + SUFFIX
        if path := pickers.file_to_save(self, "Save the campaign as", FILTER, suggestion):
            self._path = path
            self._place.setText(path.name)
            self._place.setToolTip(tip(str(path)))

    def begin(self) -> None:
        mode = MODES[self._modes.checkedId()].id
        self.found(Beginning(self._title(), self.cards.plans(), mode), self._path)


class QuickBattlePage(_MusterPage):
    def __init__(self, window: Window) -> None:
        cards = WarbandCards(2, names_height=300, most=MOST_WARBANDS)
        super().__init__(window, "A quick battle", "Shuffle the deck", cards)
        self.setFocusProxy(cards.cards[0].names.editor)

    def begin(self) -> None:
        plans = self.cards.plans()
        if len(plans) < 2:
            self._window.toast.say("Type a few warriors for each side, or choose their lists.")
            return
        self.found(Beginning(f"Quick battle {date.today()}", plans, None))


def new_campaign(window: Window) -> None:
    window.show_page(NewCampaignPage(window))


def quick_battle(window: Window) -> None:
    window.show_page(QuickBattlePage(window))
