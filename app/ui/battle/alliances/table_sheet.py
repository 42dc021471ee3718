"""The campaign's alliance table, and each list's column in it."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QGridLayout

from app.engine.service.battle.alliances import AllianceTablePage, Level, Square
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.battle.alliances.badges import FILLS, level_ink
from app.ui.battle.controls import PickBox, UseOffer
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk, opens
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import row
from app.ui.kit.panels import Chip

_MOVES = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class _Cell(Pressable):
    moved = Signal(int, int)

    def __init__(self, square: Square, use: UseOffer) -> None:
        super().__init__(square.offer.label, lambda: use(self._square.offer))
        self._square = square
        self.setFixedHeight(34)
        self.setMinimumWidth(30)

    def show_square(self, square: Square) -> None:
        self._square = square
        self.setToolTip(tip(f"{self.caption}: {square.offer.detail}"))
        self.setAccessibleDescription(square.offer.detail)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self.moved.emit(*_MOVES[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        fill = QColor(FILLS[self._square.level])
        brush.draw_box(painter, box, brush.fading(box, fill, fill.darker(135)))
        mark = self._square.level.mark.replace(".", "•")
        brush.draw_text(painter, box, mark, theme.figures(20), theme.CARD, brush.CENTRE)


@opens(AllianceTablePage)
class AllianceTableSheet(ToolSheet[AllianceTablePage]):
    live = False

    def __init__(
        self, desk: Desk, address: Address[AllianceTablePage], page: AllianceTablePage
    ) -> None:
        super().__init__(desk, address, page, width=760)
        self.cells = [[_Cell(square, self.use) for square in line] for line in page.squares]
        grid = QGridLayout()
        grid.setSpacing(3)
        for place, column in enumerate(page.columns, 1):
            grid.addWidget(
                Label(column.id, theme.capitals(), theme.GOLD, align=brush.CENTRE), 0, place
            )
            grid.addWidget(Label(f"{column.label}  ", theme.bold(16), align=brush.RIGHT), place, 0)
            grid.setColumnStretch(place, 1)
            for across, cell in enumerate(self.cells[place - 1], 1):
                grid.addWidget(cell, place, across)
                cell.moved.connect(partial(self._move_focus, cell))
        self.list, self.column = PickBox(self.use), PickBox(self.use)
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
        self.show_page()

    def _move_focus(self, cell: _Cell, down: int, across: int) -> None:
        size, cells = len(self.cells), [cell for cells in self.cells for cell in cells]
        line, place = divmod(cells.index(cell), size)
        self.cells[(line + down) % size][(place + across) % size].setFocus()

    def show_page(self) -> None:
        for cells, squares in zip(self.cells, self.page.squares, strict=True):
            for cell, square in zip(cells, squares, strict=True):
                cell.show_square(square)
        self.list.show_pick(self.page.warband_list)
        self.column.show_pick(self.page.column)
