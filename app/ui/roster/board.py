"""A warband's cards under their headings, with its problems above them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.progress import is_being_copied
from app.engine.content.library import RuleCopy
from app.engine.warbands.gear import move_gear
from app.engine.warbands.groups import group_key, group_size
from app.engine.warbands.hiring import recruit
from app.engine.warbands.legality import Problem, allow_problem, roster_problems
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Portrait, Rank, Warband, Warrior
from app.engine.warbands.roster import absence, hero_limit, variant_of, warriors_of
from app.engine.warbands.starters import muster_starter
from app.engine.wording import counted
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import holding, row
from app.ui.roster import commands
from app.ui.roster.card_facts import card_facts, gear_tags
from app.ui.roster.cards import RING, Card, StashCard, WarriorCard
from app.ui.roster.tags import ADD, TagButton

_NARROWEST_CARD = 330
_WIDEST_CARD = 520
_GAP = 4


class ProblemStrip(QWidget):
    def __init__(self, desk: Desk, warband: str, problem: Problem) -> None:
        super().__init__()
        self.problem = problem
        self.setAccessibleName(f"{problem.text} {problem.rule}")
        self.setToolTip(tip(self.accessibleName()))
        allow = partial(desk.act, allow_problem, warband, problem.key)
        self._buttons = [Button("Allow", allow, Look.QUIET, height=24)]
        self._buttons[0].setToolTip(tip("The organiser's leave. The chronicle marks it."))
        if problem.gear is not None:
            name = desk.state.get(Warrior, problem.warrior).gear[problem.gear].name
            stash = partial(desk.act, move_gear, warband, problem.warrior, problem.gear, "")
            caption = f"Stash the {name}" if len(name) < 12 else "Stash it"
            self._buttons.insert(0, Button(caption, stash, height=24))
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
    """Put it in a scroll area, and call `show_warband` after each change."""

    selected = Signal(str)
    """A player chose a warrior, or with "" the stash."""
    import_wanted = Signal()

    def __init__(self, desk: Desk, from_paper: Callable[[], bool]) -> None:
        super().__init__()
        self.desk, self._from_paper = desk, from_paper
        self.warband = ""
        self.selection = ""
        self.cards: dict[str, WarriorCard] = {}
        self._bases: dict[str, object] = {}
        self.strips: list[ProblemStrip] = []
        self.stash = StashCard()
        self._wire(self.stash)
        self._headings = {
            title: Heading(title)
            for title in ("Heroes", "Hirelings", "Henchmen", "Stash", "Reminders")
        }
        self._reminders = Label("", theme.body(15), theme.MUTED, wrap=True)
        self._advice = Label("", theme.body(17), theme.MUTED, wrap=True, align=brush.CENTRE)
        self._starter = Button(
            "Take a ready-made one", lambda: desk.act(muster_starter, self.warband)
        )
        fetch = Button("Import its roster…", self.import_wanted.emit)
        self._short_cuts = holding(row(None, self._starter, fetch, None))
        for part in (*self._headings.values(), self._reminders, self._advice, self._short_cuts):
            part.setParent(self)
        self._sections: dict[str, list[Card]] = {}

    def show_warband(self, warband: str) -> None:
        state = self.desk.state
        band, warriors = state.get(Warband, warband), warriors_of(state, warband)
        problems = roster_problems(state, warband) if warriors else ()
        if warband != self.warband or self.selection not in ("", *(w.id for w in warriors)):
            self.selection = warriors[0].id if warriors else ""
        self._show_problems(warband, problems)
        self.warband = warband
        for gone in self.cards.keys() - {warrior.id for warrior in warriors}:
            _discard(self.cards.pop(gone))
        self._sections = {"Heroes": [], "Hirelings": [], "Henchmen": []}
        for warrior in sorted(warriors, key=_precedence):
            self._show_warrior(warrior, [p.gear for p in problems if p.warrior == warrior.id])
            section = {Rank.HERO: "Heroes", Rank.HENCHMAN: "Henchmen"}.get(
                warrior.rank, "Hirelings"
            )
            self._sections[section].append(self.cards[warrior.id])
        self.stash.show_tags([*gear_tags(state, band.stash), ADD])
        self._sections["Stash"] = [self.stash] if band.stash or (band.list_id and warriors) else []
        self._show_words(band, bool(warriors))
        self.select(self.selection)
        self._arrange()

    def _show_warrior(self, warrior: Warrior, troubled: list[int | None]) -> None:
        state = self.desk.state
        band = state.get(Warband, warrior.warband).but(stash=())
        portrait, rules = state.find(Portrait, warrior.id), state.all(RuleCopy)
        basis = (
            warrior,
            troubled,
            band,
            portrait,
            rules,
            absence(state, warrior),
            group_size(state, warrior),
        )
        if warrior.id not in self.cards:
            card = WarriorCard(warrior.id, card_facts(state, warrior, troubled))
            self.cards[warrior.id] = self._warrior_card(card)
        elif basis != self._bases[warrior.id]:
            self.cards[warrior.id].show_facts(card_facts(state, warrior, troubled))
        self._bases[warrior.id] = basis

    def _show_problems(self, warband: str, problems: tuple[Problem, ...]) -> None:
        if warband != self.warband or problems != tuple(strip.problem for strip in self.strips):
            for strip in self.strips:
                _discard(strip)
            self.strips = [ProblemStrip(self.desk, warband, problem) for problem in problems]
            for strip in self.strips:
                strip.setParent(self)
                strip.show()

    def _show_words(self, band: Warband, manned: bool) -> None:
        state = self.desk.state
        rules, variant = list_of(state, band.id), variant_of(state, band.id)
        heroes = len(self._sections["Heroes"])
        groups = len(set(map(group_key, state.where(Warrior, warband=band.id, rank=Rank.HENCHMAN))))
        limit = f" of {hero_limit(state, band.id)}" if rules else ""
        self._headings["Heroes"].set_text("Heroes", f"{heroes}{limit}")
        self._headings["Henchmen"].set_text("Henchmen", counted(groups, "group"))
        self._headings["Stash"].set_text("Stash", "" if band.stash else "empty")
        lines = [*(rules.reminders if rules else ()), variant.text if variant else "", band.notes]
        self._reminders.setText("\n".join(filter(None, lines)))
        advice = "Type or paste the warriors' names, or choose a list for full rosters."
        if rules:
            leader = rules.types[rules.leader].name
            advice = f"Begin with the {leader}, and hire the rest from the market."
        if rules and is_being_copied(state, band.id):
            advice = (
                "Add each warrior from the market, or paste them as “A list of names”.\n"
                "The quill on a card takes experience, skills and injuries. Set the treasury last."
            )
        self._short_cuts.setVisible(not manned)
        self._starter.setVisible(bool(rules) and not band.battles)
        self._advice.setText("" if manned else f"Nobody has joined yet.\n{advice}")

    def select(self, owner: str) -> None:
        self.selection = owner
        for card in (*self.cards.values(), self.stash):
            card.select(card.owner == owner)

    def _wire(self, card: Card) -> None:
        card.setParent(self)
        card.chosen.connect(lambda: self._choose(card.owner))
        card.tag_pressed.connect(lambda button: self._tag_pressed(card, button))

    def _warrior_card(self, card: WarriorCard) -> WarriorCard:
        desk, owner = self.desk, card.owner
        self._wire(card)
        card.opened.connect(lambda: commands.edit_warrior(desk, owner))
        card.menu_wanted.connect(lambda: commands.warrior_menu(desk, owner, card.edit_button))
        card.more.connect(lambda: desk.act(partial(recruit, free=self._from_paper()), owner))
        card.fewer.connect(lambda: desk.act(commands.dismiss_one, owner))
        card.advance.connect(lambda: desk.act(roll_advance, owner))
        card.show()
        return card

    def _choose(self, owner: str) -> None:
        self.select(owner)
        self.selected.emit(owner)

    def _tag_pressed(self, card: Card, button: TagButton) -> None:
        if button.tag.gear is not None:
            commands.gear_menu(self.desk, self.warband, card.owner, button.tag.gear, button)
        elif button.tag is ADD:
            self._choose(card.owner)
        elif button.tag.help:
            self.desk.say(button.tag.help)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _arrange(self) -> None:
        width, inner, y = self.width(), self.width() - 2 * RING, 0
        for strip in self.strips:
            strip.setGeometry(RING, y, inner, strip.height_at(inner))
            y += strip.height() + _GAP
        self._advice.setVisible(bool(self._advice.text()))
        if self._advice.text():
            self._advice.setGeometry(RING, y, inner, 220)
            self._short_cuts.setGeometry(RING, y + 154, inner, 34)
            y += 220
        across = max(1, min(width // _NARROWEST_CARD, -(-width // _WIDEST_CARD)))
        for title, heading in self._headings.items():
            cards = self._sections.get(title, [])
            shown = bool(self._reminders.text() if title == "Reminders" else cards)
            heading.setVisible(shown)
            if shown:
                heading.setGeometry(RING, y, inner, 22)
                y = _place(cards, y + 22, width, 1 if title == "Stash" else across)
        self.stash.setVisible(bool(self._sections.get("Stash")))
        height = self._reminders.heightForWidth(inner) if self._reminders.text() else 0
        self._reminders.setGeometry(RING, y, inner, height)
        self.setMinimumHeight(y + height + 8)


def _precedence(warrior: Warrior) -> tuple[bool, int, int, str]:
    """Heroes stand by seniority; groups, with their parts, in the order of their hiring."""
    key = group_key(warrior)
    return not warrior.leader, -warrior.cost if warrior.rank is Rank.HERO else 0, len(key), key


def _place(cards: list[Card], top: int, width: int, across: int) -> int:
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
