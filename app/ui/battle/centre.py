"""The middle of the table: the round, the large card with its flanks, and the trail."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from app.engine.service.battle.screen import BattlePage
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.battle.clicks import Clicks
from app.ui.battle.deck_flanks import DeckFlank, FreeActionFlank
from app.ui.battle.drawn_card import WITH_GLOW, DrawnCard
from app.ui.battle.notice_card import NoticeCard
from app.ui.battle.trail import Trail
from app.ui.battle.turn_flanks import PhasesFlank, PoolsFlank, TurnOrderFlank
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import column, holding, row


def _stack(*widgets: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    for widget in widgets:
        stack.addWidget(widget)
    return stack


class Centre(QWidget):
    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._checklist: Offer | None = None
        self._round = Label("", theme.bold(28))
        self._title = Line("", theme.names(22, italic=True), theme.MUTED)
        self._where = Line("", theme.body(15), theme.MUTED, align=brush.RIGHT)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._due = Button(
            "", lambda: clicks.offer.emit(self._checklist), Emphasis.DANGER, key="L", height=28
        )
        self._due.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._due.hide()
        self.card, self.notice, self.trail = DrawnCard(clicks), NoticeCard(clicks), Trail()
        self.deck, self._free_actions = DeckFlank(clicks), FreeActionFlank(clicks)
        self._turns, self._pools = TurnOrderFlank(clicks), [PoolsFlank(clicks, n) for n in (0, 1)]
        self._left = _stack(self.deck, self._turns, self._pools[0])
        self._right = _stack(self._free_actions, PhasesFlank(), self._pools[1])
        self._middle = _stack(self.card, self.notice)
        self._heading = Heading("")
        self._foot = holding(column(self._heading, self.trail, gap=0))
        head = holding(row(self._round, 6, (self._title, 1), self._where, self._due))
        head.setFixedHeight(34)
        for flank in (self._left, self._right):
            flank.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        table = row(self._left, (self._middle, 1), self._right, gap=3)
        self.setLayout(column(head, (table, 1), self._foot, gap=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The large card keeps its size for as long as the flanks can give way."""
        card = (self.height() - 126) * WITH_GLOW.width() / WITH_GLOW.height()
        width = round(min(210, max(96, self.width() * 0.21, (self.width() - card) / 2 - 3)))
        self._left.setFixedWidth(width)
        self._right.setFixedWidth(width)

    def show_page(self, page: BattlePage) -> None:
        self._round.setText(page.title)
        self._title.setText(page.note)
        self._where.setText(" · ".join(filter(None, (page.place, f"Table {page.table}"))))
        self._show_flanks(page)
        if page.card:
            self.card.show_card(page.card)
            self._middle.setCurrentWidget(self.card)
        elif page.notice:
            self.notice.show_notice(page.notice, page)
            self._middle.setCurrentWidget(self.notice)
        if page.passed_over != self._checklist:
            self._checklist = page.passed_over
            self._due.set_caption(page.passed_over.label if page.passed_over else "")
            self._due.setVisible(page.passed_over is not None)
        self._foot.setVisible(page.trail is not None)
        if page.trail:
            self._heading.set_text(page.trail.heading, page.trail.count)
            self.trail.show_cards(page.trail.cards)

    def _show_flanks(self, page: BattlePage) -> None:
        if page.deck:
            self.deck.show_deck(page.deck)
            self._free_actions.show_deck(page.deck)
        elif page.turn_order:
            self._turns.show_page(page)
        else:
            for flank in self._pools:
                flank.show_page(page)
        for flank_stack in (self._left, self._right):
            flank_stack.setCurrentIndex(0 if page.deck else 1 if page.turn_order else 2)
