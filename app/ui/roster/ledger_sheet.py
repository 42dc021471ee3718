"""Every crown and shard that a warband has gained or spent."""

from itertools import accumulate

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from app.engine.campaigns.modes import mode_of
from app.engine.warbands.editing import set_treasury
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.records import LedgerEntry, Warband
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.brushwork import RIGHT
from app.ui.kit.buttons import Look
from app.ui.kit.forms import field, number_box, text_box
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import row
from app.ui.kit.sheets import Sheet

_COLUMNS = ("Turn", "What for", "Gold", "Treasury", "Wyrdstone", "Held")


def _signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else ""


class LedgerSheet(Sheet):
    def __init__(self, desk: Desk, warband: str) -> None:
        state = desk.state
        super().__init__(
            f"The ledger of {state.get(Warband, warband).name}", width=780, cancel="Close"
        )
        self._desk, self._warband = desk, warband
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setAccessibleName("Ledger")
        self.table.setHeaderLabels(_COLUMNS)
        self.table.setFixedHeight(330)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self._fill(state.where(LedgerEntry, warband=warband))
        self._gold = number_box(gold(state, warband), -MOST_GOLD, MOST_GOLD)
        self._shards = number_box(shards(state, warband), 0, MOST_GOLD)
        self._reason = text_box(hint="Shown in the ledger and the chronicle")
        figures = (field("Treasury, gc", self._gold), field("Wyrdstone", self._shards))
        self.body.addWidget(self.table)
        self.body.addWidget(Heading("Set by hand"))
        self.body.addLayout(row(*figures, (field("Reason", self._reason), 1)))
        self.add_button("Enter it", self._enter, Look.GREEN)

    def _fill(self, entries: tuple[LedgerEntry, ...]) -> None:
        purses, hoards = accumulate(e.gold for e in entries), accumulate(e.shards for e in entries)
        lines = []
        for entry, purse, hoard in zip(entries, purses, hoards, strict=True):
            figures = [_signed(entry.gold), str(purse), _signed(entry.shards), str(hoard)]
            line = QTreeWidgetItem([str(entry.turn), entry.reason, *figures])
            inks = [theme.WYRDSTONE if n > 0 else theme.TEXT for n in (entry.gold, entry.shards)]
            for place, ink in enumerate((inks[0], theme.GOLD, inks[1], theme.MUTED), start=2):
                line.setTextAlignment(place, RIGHT)
                line.setForeground(place, QColor(ink))
                line.setFont(place, theme.bold())
            lines.append(line)
        self.table.addTopLevelItems(lines[::-1])
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.setTextElideMode(Qt.TextElideMode.ElideRight)

    def _enter(self) -> None:
        figures = (self._gold.value(), self._shards.value(), self._reason.text())
        secret = not mode_of(self._desk.state).open_treasuries
        self._desk.act(set_treasury, self._warband, *figures, secret, then=lambda _: self.dismiss())
