"""The files that have come back from home, each with all that accepting it would do."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from app.engine.service.home.returns import HomecomingsPage, Return
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, row, scrolling
from app.ui.kit.panels import Panel, Shield
from app.ui.sheets import PageSheet


@opens(HomecomingsPage)
class HomecomingsSheet(PageSheet[HomecomingsPage]):
    def __init__(
        self, desk: Desk, address: Address[HomecomingsPage], page: HomecomingsPage
    ) -> None:
        super().__init__(desk, address, page, width=980 if page.returns else 620)
        self._list = column(gap=10, margin=(0, 0, 6, 0))
        pane = scrolling(self._list)
        pane.setAccessibleName("Files")
        tallest = min(640, desk.sheets.window().height() - 270)
        pane.setFixedHeight(max(180, tallest) if page.returns else 180)
        self.body.addWidget(pane)
        self._buttons: list[QWidget] = []
        self.show_page()

    def show_page(self) -> None:
        page = self.page
        if not (page.returns or page.refusals):
            self.dismiss()
            return
        clear(self._list)
        add(self._list, *map(warning, page.refusals), *map(self._panel, page.returns), None)
        for button in self._buttons:
            button.hide()
            button.deleteLater()
        self._buttons = [
            self.add_button(offer.label, partial(self.take, offer), emphasis)
            for offer, emphasis in reversed(
                list(zip(page.offers, (Emphasis.GREEN, Emphasis.PLAIN), strict=False))
            )
        ]

    def _panel(self, back: Return) -> QWidget:
        badge = back.badge
        buttons = (
            Button(
                o.label, partial(self.desk.take, o), Emphasis.DANGER if o.danger else Emphasis.PLAIN
            )
            for o in back.offers
        )
        name = Label(badge.name, theme.bold(20), wrap=True)
        inside = column(gap=8, margin=12)
        add(inside, row(Shield(badge.colour, badge.emblem, 40), (name, 1), *buttons, gap=10))
        add(inside, *map(warning, filter(None, (back.trouble, *back.clashes))))
        if not back.trouble:
            add(inside, row((_ledger(back), 2), (_changes(back), 3), gap=24))
        return Panel(inside)


def _ledger(back: Return) -> QLayout:
    lines = column(Heading("Ledger"), gap=4)
    for each in back.ledger:
        figure = Label(each.figure, theme.bold(15), theme.WYRDSTONE if each.gain else theme.GOLD)
        add(lines, row((Label(each.reason, wrap=True), 1), figure))
    if not back.ledger:
        words = back.hidden or "Nothing was gained or spent."
        add(lines, Label(words, theme.body(15), theme.MUTED, wrap=True))
    add(lines, None)
    return lines


def _changes(back: Return) -> QLayout:
    lines = column(gap=4)
    if back.overrides:
        add(lines, Heading("Overrides", str(len(back.overrides))))
        add(lines, *(Label(t, theme.bold(15), theme.WARNING, wrap=True) for t in back.overrides))
    add(lines, Heading("What changes", str(len(back.changes))))
    add(lines, *(Label(t, wrap=True) for t in back.changes or ["Nothing on the roster."]), None)
    return lines


def warning(text: str) -> QWidget:
    words = Label(text, theme.bold(15), theme.WARNING, wrap=True)
    return Panel(column(words, margin=10), edge=theme.WARNING)
