"""The campaign's alliance table, and each list's column in it."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QGridLayout

from app.engine.battle.alliances.levels import ALLIANCES, Column, Level, set_list_column, set_pair
from app.engine.content.lists import list_index
from app.ui import theme
from app.ui.battle.alliances.badges import FILLS, level_ink
from app.ui.battle.controls import offer
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.forms import drop_down
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import row
from app.ui.kit.panels import Chip

_MOVES = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


def edit_alliance_table(desk: Desk) -> None:
    desk.show_sheet(AllianceTableSheet(desk))


class _Cell(Pressable):
    moved = Signal(int, int)

    def __init__(self, desk: Desk, one: Column, other: Column) -> None:
        super().__init__(f"{one.name} and {other.name}", self._cycle)
        self._desk, self._pair = desk, (one.id, other.id)
        self.level = Level.FRIENDLY
        self.setFixedHeight(34)
        self.setMinimumWidth(30)

    def _cycle(self) -> None:
        levels = list(Level)
        self._desk.act(set_pair, *self._pair, levels[(levels.index(self.level) + 1) % len(levels)])

    def refresh(self) -> None:
        self.level = ALLIANCES.read(self._desk.state).level(*self._pair)
        self.setToolTip(tip(f"{self.caption}: {self.level.label}"))
        self.setAccessibleDescription(self.level.label)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self.moved.emit(*_MOVES[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        fill = QColor(FILLS[self.level])
        brush.draw_box(painter, box, brush.fading(box, fill, fill.darker(135)))
        mark = self.level.mark.replace(".", "•")
        brush.draw_text(painter, box, mark, theme.figures(20), theme.CARD, brush.CENTRE)


class AllianceTableSheet(ToolSheet):
    def __init__(self, desk: Desk) -> None:
        note = (
            "The table is our own, since the original is lost. Press a square to change that pair."
        )
        super().__init__(desk, "", "The alliance table", width=760, note=note)
        columns = ALLIANCES.read(desk.state).columns
        self.cells = [[_Cell(desk, one, other) for other in columns] for one in columns]
        grid = QGridLayout()
        grid.setSpacing(3)
        for place, column in enumerate(columns, 1):
            grid.addWidget(
                Label(column.id, theme.capitals(), theme.GOLD, align=brush.CENTRE), 0, place
            )
            grid.addWidget(Label(f"{column.name}  ", theme.bold(16), align=brush.RIGHT), place, 0)
            grid.setColumnStretch(place, 1)
            for across, cell in enumerate(self.cells[place - 1], 1):
                grid.addWidget(cell, place, across)
                cell.moved.connect(partial(self._move_focus, cell))
        lists = sorted(((entry.id, entry.name) for entry in list_index()), key=lambda e: e[1])
        self.list, self.column = drop_down(lists), drop_down(())
        self.list.setAccessibleName("Warband list")
        self.column.setAccessibleName("Counts as")
        self.list.currentIndexChanged.connect(self.refresh)
        self.column.activated.connect(self._move_list)
        key = (
            Chip(f"{level.mark.replace('.', '•')}  {level.label}", level_ink(level))
            for level in Level
        )
        counts_as = Label("counts as", theme.names(19, italic=True), theme.MUTED)
        self.body.addLayout(grid)
        self.body.addLayout(row(None, *key))
        self.body.addWidget(Heading("Each list's column"))
        self.body.addLayout(row((self.list, 1), counts_as, (self.column, 1)))
        self.chain_tabs(self.list, self.column, *(cell for cells in self.cells for cell in cells))
        self.first_focus = self.cells[0][0]
        self.refresh()

    def _move_list(self) -> None:
        self.desk.act(set_list_column, str(self.list.currentData()), str(self.column.currentData()))

    def _move_focus(self, cell: _Cell, down: int, across: int) -> None:
        size, cells = len(self.cells), [cell for cells in self.cells for cell in cells]
        line, place = divmod(cells.index(cell), size)
        self.cells[(line + down) % size][(place + across) % size].setFocus()

    def refresh(self) -> None:
        table = ALLIANCES.read(self.desk.state)
        for cell in (cell for cells in self.cells for cell in cells):
            cell.refresh()
        columns = [(column.id, column.name) for column in table.columns]
        offer(self.column, columns, table.column_for(str(self.list.currentData())))
