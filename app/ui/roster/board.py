"""A warband's cards under their headings, with its problems above them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.roster.screen import Caution, Roster
from app.engine.service.wording import counted
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import add, clear, holding, row
from app.ui.roster.cards import RING, Leaf, StashCard, WarriorCard
from app.ui.roster.menus import drop_menu
from app.ui.roster.tags import ADD, TagButton

_UNFOLDED = 2
"""More warnings than this are folded behind the first."""
_NARROWEST_CARD = 330
_WIDEST_CARD = 520
_GAP = 4


class ProblemStrip(QWidget):
    def __init__(self, desk: Desk, problem: Caution, *more: Button) -> None:
        super().__init__()
        self.problem = problem
        self.setAccessibleName(f"{problem.text} {problem.rule}")
        self.setToolTip(tip(self.accessibleName()))
        self._buttons = []
        for offer in problem.offers:
            emphasis = Emphasis.QUIET if offer is problem.offers[-1] else Emphasis.PLAIN
            self._buttons.append(
                Button(offer.label, partial(desk.take, offer), emphasis, height=24)
            )
            self._buttons[-1].setToolTip(tip(offer.detail))
        self._buttons += more
        self.setLayout(row(None, *self._buttons, gap=4, margin=(0, 0, 6, 0)))
        self._texts = brush.text_width(problem.text, theme.bold(15)) + 8

    def _room(self, width: int) -> float:
        return width - 52 - sum(button.sizeHint().width() + 4 for button in self._buttons)

    def height_at(self, width: int) -> int:
        wanted = self._texts + brush.text_width(self.problem.rule, theme.body(15))
        return 32 if wanted <= self._room(width) else 46

    def paintEvent(self, event: QPaintEvent) -> None:
        box, problem = QRectF(self.rect()), self.problem
        with brush.painting(self) as painter:
            edge = theme.tint(theme.WARNING, 0.6)
            brush.draw_box(painter, box, theme.tint(theme.WARNING, 0.16), edge)
            mark = QRectF(10, box.center().y() - 9, 18, 18)
            brush.draw_box(painter, mark, theme.WARNING, radius=9)
            brush.draw_text(painter, mark, "!", theme.figures(15), theme.INK, brush.CENTRE)
            text = QRectF(36, 0, self._room(self.width()), box.height())
            rule = text.adjusted(self._texts, 0, 0, 0)
            if box.height() > 32:
                text, rule = text.adjusted(0, 4, 0, -22), text.adjusted(0, 22, 0, -4)
            brush.draw_text(painter, text, problem.text, theme.bold(15), theme.WARNING)
            brush.draw_text(painter, rule, problem.rule, theme.body(15), smallest=13)


class RosterBoard(QWidget):
    """Put it in a scroll area, and call `show_roster` after each change."""

    selected = Signal(str)
    """A player chose a warrior, or with "" the stash."""
    joined = Signal(str)
    """A warrior who was hired at this laptop has become the chosen one."""

    def __init__(self, desk: Desk, *short_cuts: Button) -> None:
        """`short_cuts` stand beside the page's own, on an empty roster."""
        super().__init__()
        self.desk = desk
        self.warband = self.selection = ""
        self.cards: dict[str, WarriorCard] = {}
        self.strips: list[ProblemStrip] = []
        self.stash = StashCard()
        self._roster: Roster | None = None
        self._unfolded = False
        self._wire(self.stash)
        self._headings: dict[str, Heading] = {}
        self._sections: dict[str, list[Leaf]] = {}
        self._reminders = Label("", theme.body(15), theme.MUTED, wrap=True)
        self._advice = Label("", theme.body(17), theme.MUTED, wrap=True, align=brush.CENTRE)
        self._offers = row()
        self._short_cuts = holding(row(None, self._offers, *short_cuts, None))
        for part in (self._reminders, self._advice, self._short_cuts):
            part.setParent(self)

    def show_roster(self, roster: Roster) -> None:
        before, self._roster = self._roster, roster
        if roster == before:
            return
        facts = {card.likeness.id: card for section in roster.sections for card in section.cards}
        turned, self.warband = roster.warband != self.warband, roster.warband
        new = [id_ for id_ in facts if id_ not in self.cards]
        for gone in self.cards.keys() - facts.keys():
            _discard(self.cards.pop(gone))
        resized = [self.cards[id_].show_facts(facts[id_]) for id_ in self.cards]
        if before and not any(resized) and _outline(before) == _outline(roster):
            return
        self.cards |= {id_: self._warrior_card(WarriorCard(facts[id_])) for id_ in new}
        self._unfolded &= not turned
        if before is None or turned or roster.cautions != before.cautions:
            self._show_cautions(roster.cautions)
        if before is None or roster.short_cuts != before.short_cuts:
            clear(self._offers)
            add(
                self._offers,
                *(Button(o.label, partial(self.desk.take, o)) for o in roster.short_cuts),
            )
        self._show_sections(roster)
        hired = len(new) == 1 and self.desk.own_move and not turned
        if hired or turned or self.selection not in ("", *facts):
            self.selection = new[0] if hired else next(iter(facts), "")
        self.select(self.selection)
        self._arrange()
        if hired:
            self.joined.emit(self.selection)

    def _show_sections(self, roster: Roster) -> None:
        notes = {section.title: section.note for section in roster.sections}
        self._sections = {
            section.title: [self.cards[card.likeness.id] for card in section.cards]
            for section in roster.sections
        }
        self.stash.setVisible(roster.stash is not None)
        if roster.stash is not None:
            self.stash.show_tags(roster.stash, adds=roster.stocks)
            self._sections["Stash"], notes["Stash"] = [self.stash], "" if roster.stash else "empty"
        if roster.reminders:
            self._sections["Reminders"], notes["Reminders"] = [], ""
        for title in notes.keys() - self._headings.keys():
            self._headings[title] = Heading(title)
            self._headings[title].setParent(self)
        for title, heading in self._headings.items():
            heading.set_text(title, notes.get(title, ""))
            heading.setVisible(title in notes)
        self._reminders.setText(roster.reminders)
        self._advice.setText(roster.advice)
        self._advice.setVisible(bool(roster.advice))
        self._short_cuts.setVisible(bool(roster.short_cuts))

    def _show_cautions(self, cautions: Sequence[Caution]) -> None:
        for strip in self.strips:
            _discard(strip)
        self.strips = []
        if len(cautions) > _UNFOLDED:
            more = counted(len(cautions) - 1, "more warning")
            fold = Button("Fold them away" if self._unfolded else more, self._fold, height=24)
            self.strips.append(ProblemStrip(self.desk, cautions[0], fold))
            cautions = cautions[1:] if self._unfolded else ()
        self.strips += [ProblemStrip(self.desk, caution) for caution in cautions]
        for strip in self.strips:
            strip.setParent(self)
            strip.show()

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        self._show_cautions(self._roster.cautions if self._roster else ())
        self._arrange()

    def select(self, owner: str) -> None:
        self.selection = owner
        for card in (*self.cards.values(), self.stash):
            card.select(card.owner == owner)

    def _wire(self, card: Leaf) -> None:
        card.setParent(self)
        card.chosen.connect(lambda: self._choose(card.owner))
        card.tag_pressed.connect(lambda button: self._tag_pressed(card, button))

    def _warrior_card(self, card: WarriorCard) -> WarriorCard:
        desk = self.desk
        self._wire(card)
        card.opened.connect(lambda: desk.take(card.facts.edit or card.facts.read))
        card.menu_wanted.connect(
            lambda: drop_menu(desk, card.facts.menu or card.facts.read, card.edit_button)
        )
        card.more.connect(lambda: desk.take(card.facts.more))
        card.fewer.connect(lambda: desk.take(card.facts.fewer))
        card.advance.connect(lambda: desk.take(card.facts.advance))
        card.show()
        return card

    def _choose(self, owner: str) -> None:
        self.select(owner)
        self.selected.emit(owner)

    def _tag_pressed(self, card: Leaf, button: TagButton) -> None:
        if button.pill.offer:
            drop_menu(self.desk, button.pill.offer, button)
        elif button.pill is ADD:
            self._choose(card.owner)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _arrange(self) -> None:
        width, inner, y = self.width(), self.width() - 2 * RING, 0
        for strip in self.strips:
            strip.setGeometry(RING, y, inner, strip.height_at(inner))
            y += strip.height() + _GAP
        if self._advice.text():
            self._advice.setGeometry(RING, y, inner, 220)
            self._short_cuts.setGeometry(RING, y + 154, inner, 34)
            y += 220
        across = max(1, min(width // _NARROWEST_CARD, -(-width // _WIDEST_CARD)))
        for title, cards in self._sections.items():
            self._headings[title].setGeometry(RING, y, inner, 22)
            y = _place(cards, y + 22, width, 1 if cards == [self.stash] else across)
        height = self._reminders.heightForWidth(inner) if self._reminders.text() else 0
        self._reminders.setGeometry(RING, y, inner, height)
        self.setMinimumHeight(y + height + 8)


def _outline(roster: Roster) -> object:
    """All of it but what the cards say."""
    sections = [(s.title, s.note, [card.likeness.id for card in s.cards]) for s in roster.sections]
    return roster.but(sections=()), sections


def _place(cards: list[Leaf], top: int, width: int, across: int) -> int:
    each = (width - _GAP * (across - 1)) // across
    for start in range(0, len(cards), across):
        line = cards[start : start + across]
        height = max(card.height_at(each) for card in line)
        for index, card in enumerate(line):
            card.setGeometry(index * (each + _GAP), top, each, height)
        top += height + _GAP
    return top


def _discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()
