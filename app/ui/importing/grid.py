"""A spreadsheet's cells, on which the player points at the warriors' rows and columns."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QTableWidget, QTableWidgetItem, QWidget

from app.engine.exchange.rosters.draft import Pointing
from app.engine.exchange.rosters.preview_page import Grid
from app.ui import theme
from app.ui.kit.forms import drop_down, number_box
from app.ui.kit.labels import Label, tip
from app.ui.kit.layouts import column, row

_ADVICE = "Say what each column holds, and drag down the warriors' rows."


class GridPointer(QWidget):
    pointed = Signal(object)

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid, self._pointing = grid, grid.pointing
        sheets = drop_down(
            ((str(i), name) for i, name in enumerate(grid.sheets)), str(grid.pointing.sheet)
        )
        sheets.setAccessibleName("Sheet")
        sheets.activated.connect(lambda index: self.pointed.emit(Pointing(sheet=index)))
        self._first, self._last = (
            number_box(number, 1, max(number, grid.last_row))
            for number in (grid.pointing.first_row, grid.pointing.last_row)
        )
        for box, name in ((self._first, "First row"), (self._last, "Last row")):
            box.setAccessibleName(name)
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._point)
        self.cells = QTableWidget(len(grid.rows) + 1, len(grid.letters))
        self._kinds = [self._kind_box(index) for index in range(len(grid.letters))]
        self._fill()
        self.cells.itemSelectionChanged.connect(self._take_selection)
        rows = (Label("Rows"), self._first, Label("to"), self._last)
        top = row(*[sheets] * bool(grid.sheets[1:]), *rows, None)
        advice = Label(_ADVICE, theme.body(14), theme.MUTED, wrap=True)
        self.setLayout(column(advice, top, (self.cells, 1), gap=6))
        self._shade()

    @property
    def sheet(self) -> int:
        return self._pointing.sheet

    def _kind_box(self, index: int) -> QComboBox:
        box = drop_down(self._grid.kinds, self._pointing.columns[index])
        box.setAccessibleName(f"Column {self._grid.letters[index]}")
        box.view().setMinimumWidth(180)
        box.activated.connect(self._point)
        return box

    def _fill(self) -> None:
        cells, grid = self.cells, self._grid
        cells.setAccessibleName("Cells")
        cells.setFont(theme.body(14))
        cells.setWordWrap(False)
        cells.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        cells.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        cells.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        cells.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        cells.setTabKeyNavigation(False)
        cells.setHorizontalHeaderLabels(list(grid.letters))
        cells.setVerticalHeaderLabels(["", *(str(each.number) for each in grid.rows)])
        cells.horizontalHeader().setDefaultSectionSize(122)
        cells.setRowHeight(0, 36)
        for index, box in enumerate(self._kinds):
            cells.setCellWidget(0, index, box)
        for down, each in enumerate(grid.rows, start=1):
            for across, text in enumerate(each.cells):
                item = QTableWidgetItem(" ".join(text[:200].split()))
                item.setToolTip(tip(text[:600]) if len(text) > 14 else "")
                cells.setItem(down, across, item)

    def _take_selection(self) -> None:
        chosen = [index.row() - 1 for index in self.cells.selectionModel().selectedRows()]
        if numbers := [self._grid.rows[index].number for index in chosen if index >= 0]:
            for box, number in ((self._first, min(numbers)), (self._last, max(numbers))):
                box.blockSignals(True)
                box.setValue(number)
                box.blockSignals(False)
            self._point()

    def _point(self) -> None:
        self._pointing = self._pointing.but(
            first_row=self._first.value(),
            last_row=self._last.value(),
            columns=tuple(box.currentData() for box in self._kinds),
        )
        self._shade()
        self.pointed.emit(self._pointing)

    def _shade(self) -> None:
        pointing = self._pointing
        for down, each in enumerate(self._grid.rows, start=1):
            taken = pointing.first_row <= each.number <= pointing.last_row
            for across, kind in enumerate(pointing.columns):
                if item := self.cells.item(down, across):
                    lit = taken and bool(kind)
                    item.setForeground(QColor(theme.CARD_TEXT if lit else theme.MUTED))
                    item.setBackground(QColor(theme.CARD) if lit else Qt.GlobalColor.transparent)
