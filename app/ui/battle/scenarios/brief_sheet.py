"""A scenario's brief, with its counters."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout

from app.engine.service.battle.brief import BriefPage
from app.engine.service.offers import Address, Offer
from app.ui import theme
from app.ui.battle.controls import Stepper
from app.ui.battle.scenarios.diagram_view import DiagramView
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import clear, column, row
from app.ui.kit.panels import Chip, Medallion, Parchment, Shield

# Fixed, or a passing scroll bar wraps the text further and so makes itself needed.
_NARROW, _WIDE = 392, 702


@opens(BriefPage)
class BriefSheet(ToolSheet[BriefPage]):
    def __init__(self, desk: Desk, address: Address[BriefPage], page: BriefPage) -> None:
        super().__init__(desk, address, page, width=940)
        self._facts, rules = QGridLayout(), QGridLayout()
        _write(rules, page.rules, _WIDE)
        story = Label(page.story, theme.names(19, italic=True), theme.CARD_TEXT, wrap=True)
        head = row(Medallion("#7A4A2B", page.icon, 72), (story, 1), gap=14)
        top = row((column(head, self._facts, None, gap=12), 1), gap=16)
        if page.drawing:
            top.addLayout(column(DiagramView(page.drawing, 290), None))
        self._counters = column(gap=6)
        self.body.addLayout(self._counters)
        self.scores = [Stepper(self.use) for _ in page.scores]
        for stepper, score in zip(self.scores, page.scores, strict=True):
            badge, name = score.badge, Line(score.badge.name, theme.names(20))
            self.body.addLayout(row(Shield(badge.colour, badge.emblem, 30), (name, 1), stepper))
        self.body.addWidget(Parchment(column(top, rules, gap=7, margin=16)))
        self.first_focus = next(iter(self.scores), None)
        for offer in reversed(page.offers):
            emphasis = Emphasis.GREEN if offer is page.offers[0] else Emphasis.PLAIN
            self.add_button(offer.label, partial(self.use, offer), emphasis)
        self.show_page()

    def _drop(self, offer: Offer) -> None:
        self.setFocus()
        self.use(offer)

    def show_page(self) -> None:
        page = self.page
        clear(self._facts)
        _write(self._facts, page.facts, _NARROW if page.drawing else _WIDE)
        for stepper, score in zip(self.scores, page.scores, strict=False):
            stepper.show_count(score.count)
            stepper.setAccessibleName(f"{score.count.title}: {score.badge.name}")
        clear(self._counters)
        if page.loose:
            self._counters.addWidget(Heading("Wyrdstone", page.loose))
        for each in page.carriers:
            held = Chip(each.shards, theme.WYRDSTONE, icon="crystal-growth")
            drop = Button(each.drop.label, partial(self._drop, each.drop), height=28)
            drop.setAccessibleName(f"{each.drop.label}: {each.name}")
            arms = Shield(each.badge.colour, each.badge.emblem, 28)
            self._counters.addLayout(row(arms, (Line(each.name, theme.bold(18)), 1), held, drop))
        # New widgets count towards the sheet's height only once they are shown.
        for layout in (self._facts, self._counters):
            _show_all(layout)


def _write(grid: QGridLayout, lines: Iterable[tuple[str, str]], width: int) -> None:
    grid.setSpacing(7)
    grid.setColumnStretch(2, 1)
    for place, (subject, words) in enumerate(lines):
        heading = Label(subject, theme.capitals(), theme.BLOOD, wrap=True)
        heading.setContentsMargins(0, 3, 8, 0)
        heading.setFixedWidth(128)
        grid.addWidget(heading, place, 0, Qt.AlignmentFlag.AlignTop)
        text = Label(words, theme.body(17), theme.CARD_TEXT, wrap=True)
        text.setFixedWidth(width)
        grid.addWidget(text, place, 1, Qt.AlignmentFlag.AlignTop)


def _show_all(layout: QLayout) -> None:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            widget.show()
        elif inner := item.layout():
            _show_all(inner)
