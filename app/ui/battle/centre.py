"""The middle of the table: the round, the large card with its flanks, and the trail."""

from typing import Protocol

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from app.engine.battle.rules import TurnSystem
from app.engine.battle.view import BattleView
from app.ui import theme
from app.ui.battle.deck_flanks import DeckFlank, FreeActionFlank
from app.ui.battle.drawn_card import WITH_GLOW, DrawnCard
from app.ui.battle.notice_card import NoticeCard
from app.ui.battle.trail import Trail
from app.ui.battle.turn_flanks import PhasesFlank, PoolsFlank, TurnOrderFlank
from app.ui.battle.wishes import Wishes
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import column, holding, row


class _Flank(Protocol):
    def show_view(self, view: BattleView) -> None: ...


def _stack(*widgets: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    for widget in widgets:
        stack.addWidget(widget)
    return stack


class Centre(QWidget):
    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._round = Label("", theme.bold(28))
        self._title = Line("", theme.names(22, italic=True), theme.MUTED)
        self._where = Line("", theme.body(15), theme.MUTED, align=brush.RIGHT)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._due = Button("", wishes.see_checklist.emit, Look.DANGER, key="L", height=28)
        self._due.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._due.hide()
        self.card, self.notice, self.trail = DrawnCard(), NoticeCard(wishes), Trail()
        self.deck = DeckFlank(wishes)
        lefts = self.deck, TurnOrderFlank(wishes), PoolsFlank(wishes, 0)
        rights = FreeActionFlank(wishes), PhasesFlank(), PoolsFlank(wishes, 1)
        self._flanks: list[tuple[_Flank, _Flank]] = list(zip(lefts, rights, strict=True))
        self._left, self._right = _stack(*lefts), _stack(*rights)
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

    def show_view(self, view: BattleView, over: bool) -> None:
        battle, rules = view.battle, view.battle.rules
        limit = f" of {view.last_round}" if view.last_round >= battle.round else ""
        self._round.setText(f"Round {battle.round}{limit}" if battle.round else "Set-up")
        self._title.setText(battle.setup.title)
        self._where.setText("" if battle.setup.place in battle.setup.title else battle.setup.place)
        system = list(TurnSystem).index(rules.turn_system)
        self._left.setCurrentIndex(system)
        self._right.setCurrentIndex(system)
        for flank in self._flanks[system]:
            flank.show_view(view)
        if view.card and not over:
            self.card.show_view(view)
            self._middle.setCurrentWidget(self.card)
        else:
            self.notice.show_view(view, over)
            self._middle.setCurrentWidget(self.notice)
        passed_over = len(view.due) if view.card or not self.notice.lists_duties else 0
        self._due.set_caption(f"{passed_over} due")
        self._due.setVisible(bool(passed_over))
        self._where.setVisible(not passed_over)
        self._foot.setVisible(rules.turn_system is not TurnSystem.CLASSIC_TURNS)
        drawn = view.progress.drawn
        if rules.system.deals_cards:
            count = f"{drawn} of {drawn + view.cards_left}" if battle.round else ""
            self._heading.set_text("Drawn this round", count)
        else:
            self._heading.set_text("Activated this round", str(drawn or ""))
        self.trail.show_view(view)
