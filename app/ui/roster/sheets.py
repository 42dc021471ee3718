"""Every sheet of the Warbands screen. A warband's particulars and its ledger are here."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLayout, QTreeWidget, QTreeWidgetItem

from app.engine.service.forms import Entered
from app.engine.service.offers import Address
from app.engine.service.roster.ledger import LedgerPage
from app.engine.service.roster.warbands import FALLEN, FIGURES, IDENTITY, NOTES, WarbandForm
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.brushwork import RIGHT
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.fields import Fields
from app.ui.kit.labels import Advice, Heading, Label, Line
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Picture
from app.ui.roster import founding, lists, market, warrior_sheet
from app.ui.roster.choosers import IdentityBox
from app.ui.roster.form_sheet import FieldsSheet
from app.ui.sheets import PageSheet

_KEPT = "A change of rating or size is kept as a difference, so both go on following the roster."
_COLUMNS = ("Turn", "What for", "Gold", "Treasury", "Wyrdstone", "Held")
__all__ = ["founding", "lists", "market", "warrior_sheet"]


@opens(WarbandForm)
class WarbandSheet(FieldsSheet[WarbandForm]):
    def __init__(self, desk: Desk, address: Address[WarbandForm], page: WarbandForm) -> None:
        super().__init__(desk, address, page, width=660)
        self._identity = IdentityBox(page.fields, "identity")
        pages = {
            IDENTITY: lambda: column(self._identity, None),
            FIGURES: lambda: column(self.controls(self.section(FIGURES), 2), Advice(_KEPT), None),
            NOTES: lambda: column(self.controls(self.section(NOTES)), None),
            FALLEN: self._fallen,
        }
        self.add_tabs(pages, page.tab, 270)

    def _fallen(self) -> QLayout:
        lines = column(gap=6)
        if not self.page.fallen:
            lines.addWidget(Advice("Nobody has died or left."))
        for one in self.page.fallen:
            mark, name = Picture(theme.MUTED, one.icon, 24), Line(one.name, theme.names(19))
            fate = Label(one.fate, theme.body(14), theme.MUTED, wrap=True)
            back = Button(one.bring_back.label, partial(self.take, one.bring_back), height=26)
            lines.addLayout(row(mark, (name, 1), (fate, 1), back))
        lines.addStretch()
        return lines

    def entered(self) -> dict[str, Entered]:
        return super().entered() | self._identity.entered()


@opens(LedgerPage)
class LedgerSheet(PageSheet[LedgerPage]):
    def __init__(self, desk: Desk, address: Address[LedgerPage], page: LedgerPage) -> None:
        super().__init__(desk, address, page, width=620 if page.note else 780)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setAccessibleName("Ledger")
        self.table.setHeaderLabels(_COLUMNS)
        self.table.setFixedHeight(330)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.body.addWidget(self.table)
        self.add_offers(page.offers, green=False)
        if form := page.form:
            fields = Fields(form.fields, across=len(form.fields))
            self.body.addWidget(Heading(form.title))
            self.body.addWidget(fields)
            self.add_button(
                form.submit, lambda: self.submit(form.filled(fields.entered())), Emphasis.GREEN
            )
        self.show_page()

    def show_page(self) -> None:
        self.table.clear()
        self.table.setVisible(not self.page.note)
        for each in self.page.lines:
            figures = [each.gold, str(each.treasury), each.shards, str(each.held)]
            line = QTreeWidgetItem(self.table, [str(each.turn), each.reason, *figures])
            inks = [theme.WYRDSTONE if gain else theme.TEXT for gain in each.gains]
            for place, ink in enumerate((inks[0], theme.GOLD, inks[1], theme.MUTED), start=2):
                line.setTextAlignment(place, RIGHT)
                line.setForeground(place, QColor(ink))
                line.setFont(place, theme.bold())
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.setTextElideMode(Qt.TextElideMode.ElideRight)
