"""The battle screen: the board, its keys, and the model that they fall on."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout

from app.engine.service.battle.models import Mark, ModelLine
from app.engine.service.battle.screen import BattlePage, Drew, NoBattlePage, battle_page
from app.engine.service.offers import Address, Call, Offer
from app.engine.service.service import Notice
from app.ui.battle.board import Board
from app.ui.battle.clicks import Clicks
from app.ui.battle.key_bar import KeyBar, KeyCaption
from app.ui.battle.rehearsal import Rehearsal
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.layouts import clear, column, holding
from app.ui.kit.panels import EmptyState
from app.ui.screen import Screen

_ARROWS = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right
_MARKS = {
    Mark.DOWN: KeyCaption(Mark.DOWN.key, "Knocked down"),
    Mark.STUNNED: KeyCaption(Mark.STUNNED.key, "Stunned"),
    Mark.HURT: KeyCaption(Mark.HURT.key, "Damage", "Take a wound, or a damage point"),
    Mark.HEAL: KeyCaption(Mark.HEAL.key, "Heal", "Heal a wound, or a damage point"),
    Mark.OUT: KeyCaption(Mark.OUT.key, "Out of action"),
    Mark.UP: KeyCaption(Mark.UP.key, "Stand up"),
}
_MODEL = KeyCaption("M", "Model", "A model's rules, reserve and leaving")
_MEANINGS = {
    "V": "Type Health and Bravery, in Wyrdcry",
    "R": "A warband's rout, reserves and recruits",
    "A": "Make, leave or betray an alliance",
    "C": "Odds and dice for one model's attack",
    "Q": "Test Leadership, fear, a fall or a spell",
    "D": "Roll any dice, or scatter",
    "G": "The scenario's brief and counters",
    "F": "Spend a free action",
    "L": "List what is still due",
    "I": "Skip the check that is due",
    "P": "Play on when the battle seems over",
    "X": "Reshuffle the undrawn cards",
    "T": "Turn system, scenario, twist and hazards",
    "E": "End the battle",
    "N": "Open another battle, or start one",
}
"""Of the keys that the page may offer."""


def neighbour(board: Board, start: str, arrow: Qt.Key) -> str:
    """Up and down run through every model in turn; left and right jump to the next column."""
    rows = board.rows
    ids = [row.state.model.id for row in rows]
    if start not in ids:
        return ids[0] if ids else ""
    index = ids.index(start)
    if arrow in (Qt.Key.Key_Up, Qt.Key.Key_Down):
        return ids[(index + (1 if arrow == Qt.Key.Key_Down else -1)) % len(ids)]
    sign = 1 if arrow == Qt.Key.Key_Right else -1
    places = [row.mapTo(board, QPoint(0, row.height() // 2)) for row in rows]
    steps = [(place - places[index], id_) for place, id_ in zip(places, ids, strict=True)]
    ahead = [
        (step.x() * sign + 8 * abs(step.y()), id_) for step, id_ in steps if step.x() * sign > 0
    ]
    return min(ahead)[1] if ahead else start


def _bar_of(page: BattlePage) -> object:
    return page.marks, page.tools, page.table_keys


class BattleScreen(Screen):
    next_key = "Space"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._selected = self._hovered = self._last_felled = ""
        clicks = Clicks(self)
        self.board, self._key_bar = Board(clicks), KeyBar(self._press)
        self._rehearsal = Rehearsal(desk, self.board.centre)
        self._table = holding(column((self.board, 1), self._key_bar, gap=0))
        self._empty = column()
        self._no_battle = holding(self._empty)
        self._pages = QStackedLayout(self)
        for page in (self._table, self._no_battle):
            self._pages.addWidget(page)
        self.setAccessibleName("Battle")
        clicks.offer.connect(desk.take)
        clicks.next_step.connect(self._take_next_step)
        clicks.pointed.connect(self._point_at)
        clicks.picked.connect(self._pick)
        clicks.marked.connect(self._mark)
        self._bind_keys()

    def _bind_keys(self) -> None:
        self.bind("Space", "Draw a card, or take the next step", self._take_next_step)
        self.describe_key("Return", "Do what is due next")
        self.describe_key("Arrows", "Choose a model; pointing at one does too")
        meanings = {key.key: key.meaning or key.label for key in (*_MARKS.values(), _MODEL)}
        for key, meaning in (meanings | _MEANINGS).items():
            self.bind(key, meaning, partial(self._press, key))
        self.bind("B", "Say who felled the last model out", self._credit)
        self.describe_key("1 to 9", "Open a table effect's card")
        for index in range(9):
            self.bind(str(index + 1), "", partial(self._see_effect, index))

    @property
    def page(self) -> BattlePage | None:
        return self.shown if isinstance(self.shown, BattlePage) else None

    def open(self, subject: str) -> None:
        """Coming back to a table whose battle has gone, turn to one that is under way."""
        super().open(subject)
        if not subject and isinstance(self.desk.page(battle_page(self.subject)), NoBattlePage):
            self.subject = self.desk.at_table = ""
        if not self.subject and isinstance(page := self.desk.page(battle_page()), BattlePage):
            self.subject = page.battle

    def refresh(self) -> None:
        desk, was = self.desk, self.shown
        desk.at_table = self.subject
        page = desk.page(battle_page(self.subject, self._selected))
        if isinstance(page, NoBattlePage):
            self.shown = page
            if page != was:
                clear(self._empty)
                ways = (Button(each.label, partial(desk.take, each)) for each in page.offers[1:])
                self._empty.addWidget(EmptyState("crossed-swords", page.title, page.note, *ways))
            self._pages.setCurrentWidget(self._no_battle)
            return
        drawn = self.page and page.acting not in ("", self.page.acting, self._selected)
        if page.battle != self.subject or (drawn and self._selected):
            self.subject, self._selected = page.battle, ""
            self.refresh()
            return
        self.shown = page
        self._pages.setCurrentIndex(self._pages.indexOf(self._table))
        self._show_board()
        self._rehearsal.follow(page)
        if not (isinstance(was, BattlePage) and _bar_of(was) == _bar_of(page)):
            self._show_keys(page)

    def _show_keys(self, page: BattlePage) -> None:
        marks = [key for mark, key in _MARKS.items() if mark in page.marks]
        tools, last = (
            [KeyCaption(each.key, each.offer.label, _MEANINGS[each.key]) for each in keys]
            for keys in (page.tools, page.table_keys)
        )
        self._key_bar.show_keys([*marks, _MODEL, *tools], last)

    def _show_board(self) -> None:
        if self.page:
            self.board.show_page(self.page, self._hovered or self._selected)

    def noticed(self, notice: Notice) -> None:
        if not (self.desk.own_move and notice.undone and notice.about(Drew)):
            return
        if reshuffle := self._offer_on("X"):
            text = f"Undone: {notice.label} Everyone has seen that card."
            self.desk.say(text, (f"{reshuffle.label} (X)", partial(self._press, "X")))

    def _take_next_step(self) -> None:
        self.desk.take(self.shown.offers[0] if self.shown and self.shown.offers else None)

    def _look_again(self) -> None:
        self.refresh()
        self.next_step_changed.emit()

    def _model(self, *ids: str) -> ModelLine | None:
        """The first of these that is at this table."""
        models = {row.state.model.id: row.state.model for row in self.board.rows if self.page}
        return next((models[id_] for id_ in ids if id_ in models), None)

    def _offer_on(self, key: str) -> Offer | None:
        """Aimed at the model that is pointed at, if it takes one."""
        page = self.shown
        keys = page.keys if isinstance(page, NoBattlePage) else ()
        if isinstance(page, BattlePage):
            keys = (*page.tools, *page.table_keys, *page.passing_keys)
        found = next((each for each in keys if each.key == key), None)
        pointed = self._model(self._hovered, self._selected)
        if found and found.aimed and pointed and isinstance(found.offer.to, Address):
            return Offer(found.offer.label, found.offer.to.given(model=pointed.id))
        return found.offer if found else None

    def _press(self, key: str) -> None:
        mark = next((mark for mark in Mark if mark.key == key), None)
        if key == "X" and (offer := self._offer_on(key)) and isinstance(offer.to, Call):
            self.desk.send(offer.to, then=lambda _: self.desk.say("The deck is reshuffled."))
        elif key in _MEANINGS or self.page is None:
            self.desk.take(self._offer_on(key))
        elif (model := self._model(self._hovered, self._selected, self.page.acting)) is None:
            self.desk.say("Point at a model first, or choose one with the arrow keys.")
        elif mark:
            self._mark(model.id, mark)
        else:
            self.desk.take(model.sheet)

    def _point_at(self, model: str) -> None:
        self._hovered = model
        self._show_board()

    def _pick(self, model: str) -> None:
        self._selected = model
        if self.page and model in self.page.nameable:
            self.desk.take(self.page.nameable[model])
        else:
            self._look_again()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = self.page
        due = next((duty.offer for duty in page.duties if duty.offer), None) if page else None
        if page and event.key() in _ARROWS:
            start = self._model(self._hovered, self._selected, page.acting)
            arrow = Qt.Key(event.key())
            self._selected = neighbour(self.board, start.id if start else "", arrow)
            self._hovered = ""
            self._look_again()
            self.board.bring_into_sight(self._selected)
            if model := self._model(self._selected):
                words = model.status.words if model.status else "Standing"
                self.setAccessibleDescription(f"{model.name}, {words}")
        elif due and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.desk.take(due)
        elif event.key() == Qt.Key.Key_Escape:
            self._selected = ""
            self._look_again()
        else:
            super().keyPressEvent(event)

    def _mark(self, id_: str, mark: Mark) -> None:
        model = self._model(id_)
        offer = model.marks.get(mark) if model else None
        if offer and isinstance(offer.to, Call):
            self.desk.send(offer.to, then=lambda _: self._offer_credit(id_))
        elif model:
            self.desk.say(f"{model.name} is not on the table. Bring the model on first.")

    def _offer_credit(self, id_: str) -> None:
        if (model := self._model(id_)) and model.credit:
            self._last_felled = id_
            self.desk.say(model.credit.detail, (f"{model.credit.label} (B)", self._credit))

    def _credit(self) -> None:
        models = (self._model(id_) for id_ in (self._hovered, self._selected, self._last_felled))
        if offer := next((model.credit for model in models if model and model.credit), None):
            self.desk.take(offer)
        elif self.page:
            self.desk.say("Point at a model that is out of action first.")

    def _see_effect(self, index: int) -> None:
        for tile in self.page.tiles[index : index + 1] if self.page else ():
            self.desk.take(tile.offer)


def create(desk: Desk) -> Screen:
    return BattleScreen(desk)
