"""Every crown and shard that a warband has gained or spent."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from app.engine.service.offers import Address
from app.engine.service.roster.ledger import LedgerPage
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.brushwork import RIGHT
from app.ui.kit.buttons import Emphasis
from app.ui.kit.fields import Fields
from app.ui.kit.labels import Heading
from app.ui.sheets import PageSheet

_COLUMNS = ("Turn", "What for", "Gold", "Treasury", "Wyrdstone", "Held")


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
