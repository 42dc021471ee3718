"""Who is allied with whom in a battle."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.service.battle.alliances import AlliancesPage, AllyLine
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.battle.alliances.badges import LevelTerms, level_ink
from app.ui.battle.controls import PickBox, UseOffer
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Label, Line, set_ink
from app.ui.kit.layouts import row
from app.ui.kit.panels import Panel, Shield


class _SideLine:
    """One warband's widgets."""

    def __init__(self, line: AllyLine, use: UseOffer) -> None:
        self._line, badge = line, line.badge
        self.column, self.status = PickBox(use), Line("", theme.bold(16))
        self.leave = Button(line.leave.label, lambda: use(self._line.leave))
        self.attack = Button(line.betray.label, lambda: use(self._line.betray), Emphasis.DANGER)
        for button in (self.leave, self.attack):
            button.setAccessibleName(f"{button.caption}: {badge.name}")
        self.widgets: tuple[QWidget, ...] = (
            Shield(badge.colour, badge.emblem, 32),
            Line(badge.name, theme.names(20)),
            *(self.column, self.status, self.leave, self.attack),
        )

    def show_line(self, line: AllyLine) -> None:
        self._line = line
        self.column.show_pick(line.column)
        self.status.setText(line.status)
        set_ink(self.status, level_ink(line.level) if line.level else theme.MUTED)
        self.leave.setEnabled(line.leave.open)
        self.attack.setEnabled(line.betray.open)


@opens(AlliancesPage)
class PactsSheet(ToolSheet[AlliancesPage]):
    def __init__(self, desk: Desk, address: Address[AlliancesPage], page: AlliancesPage) -> None:
        super().__init__(desk, address, page, width=1040)
        self.lines = [_SideLine(line, self.use) for line in page.lines]
        grid = QGridLayout()
        grid.setSpacing(6)
        for number, line in enumerate(self.lines):
            for place, widget in enumerate(line.widgets):
                grid.addWidget(widget, number, place)
        for place, stretch in ((1, 5), (2, 4), (3, 8)):
            grid.setColumnStretch(place, stretch)
        self.one, self.other = PickBox(self.use), PickBox(self.use)
        self.prospect = Line("", theme.bold(17))
        for box in (self.one, self.other):
            box.setFont(theme.bold(17))
        joins = Label("allies with", theme.names(19, italic=True), theme.MUTED)
        proposal = row((self.one, 1), joins, (self.other, 1), 6, (self.prospect, 1), margin=10)
        self.terms = LevelTerms()
        self.body.addLayout(grid)
        self.body.addWidget(Panel(proposal))
        self.body.addWidget(self.terms)
        make, *others = page.offers
        for offer in others:
            self.buttons.insertWidget(0, Button(offer.label, partial(self.use, offer), height=34))
        self.make = self.add_button(
            make.label, lambda: self.use(self.page.offers[0]), Emphasis.GREEN
        )
        self.make.key = "Enter"
        controls = (w for line in self.lines for w in (line.leave, line.attack, line.column))
        self.chain_tabs(self.one, self.other, *controls)
        self.first_focus = self.one
        self.show_page()

    def show_page(self) -> None:
        page = self.page
        for widgets, line in zip(self.lines, page.lines, strict=True):
            widgets.show_line(line)
        self.one.show_pick(page.one)
        self.other.show_pick(page.other)
        self.make.setEnabled(page.offers[0].open)
        self.prospect.setText(page.prospect)
        set_ink(self.prospect, level_ink(page.level) if page.level else theme.MUTED)
        self.terms.light(page.lit)
