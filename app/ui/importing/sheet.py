"""The preview of an import: what it brings, what it asks, and every warning."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QComboBox,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from app.engine.errors import WyrdtableError
from app.engine.exchange.rosters.draft import Pointing
from app.engine.exchange.rosters.matching import Match
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.preview_page import Grid, Intake, PreviewCard, PreviewPage, Update
from app.engine.exchange.rosters.totals import Difference
from app.engine.wording import listed
from app.ui import theme
from app.ui.home.sheets import warning
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Emphasis, Segments
from app.ui.kit.forms import drop_down, field, number_box, text_box, tick_box
from app.ui.kit.labels import Heading, Label, Line, tip
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import Chip, Panel, Parchment, Shield
from app.ui.kit.sheets import Sheet
from app.ui.roster.choosers import ArmsButton

_ADVICE = "Say what each column holds, and drag down the warriors' rows."
_MOST_SHOWN = 60
_MOST_ROWS = 80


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


def list_warriors(layout: QVBoxLayout, page: PreviewPage) -> None:
    for title, warriors in page.sections.items():
        layout.addWidget(Heading(title, str(sum(warrior.count for warrior in warriors))))
        for warrior in warriors[:_MOST_SHOWN]:
            layout.addWidget(_card(warrior))
        if rest := ", ".join(warrior.name for warrior in warriors[_MOST_SHOWN:]):
            layout.addWidget(Label(f"And: {rest}", theme.body(14), theme.MUTED, wrap=True))
    if page.stash:
        layout.addWidget(Heading("Stash"))
        layout.addWidget(Label(page.stash, wrap=True))


def _card(warrior: PreviewCard) -> QWidget:
    name = Line(warrior.name, theme.names(20), theme.CARD_TEXT)
    top = row((column(name, Line(warrior.role, theme.bold(14), theme.CARD_MUTED), gap=0), 1), gap=0)
    for what, figure in warrior.figures.items():
        font = theme.figures(17 if len(figure) < 3 else 12)
        value = Label(figure, font, theme.CARD_TEXT, align=CENTRE)
        value.setFixedSize(27, 22)
        head = Label(what, theme.bold(12), theme.CARD_MUTED, align=CENTRE)
        top.addLayout(column(head, value, gap=0))
    inside = column(top, gap=1, margin=(12, 6, 8, 7))
    if warrior.details:
        text = "  ·  ".join(f"{what}: {names}" for what, names in warrior.details.items())
        inside.addWidget(Label(text, theme.body(14), theme.CARD_TEXT, wrap=True))
    return Parchment(inside)


class ImportSheet(Sheet):
    def __init__(
        self,
        page_for: Callable[[Choices, str | None], PreviewPage],
        decide: Callable[["ImportSheet", Choices, Intake], object],
        *,
        warband: str = "",
        height: int,
        at_home: Callable[["ImportSheet"], object] | None = None,
    ) -> None:
        """`warband` is the one to update. `height` is the window's.

        `at_home` opens the file as a copy that can go back to its club.
        """
        page = page_for(Choices(), warband or None)
        super().__init__("Import a roster", width=1160)
        self._page_for, self._choices, self.page = page_for, Choices(), page
        self._settles: dict[str, bool] = {}
        self._name = text_box(page.name)
        self._list = drop_down(page.lists, page.list_id)
        self._list.setEnabled(not page.list_is_fixed)
        self._target = drop_down(page.targets, page.target)
        self._arms = ArmsButton(page.colour, page.emblem, 54)
        self._kept_arms = Shield(page.colour, page.emblem, 54)
        fields = {"Name": self._name, "List": self._list, "Bring it in as": self._target}
        self._figures = row(gap=6)
        self._warriors = column(gap=6, margin=(0, 0, 6, 0))
        self._notes = column(gap=6, margin=(0, 0, 6, 0))
        self._warriors_pane, self._notes_pane = scrolling(self._warriors), scrolling(self._notes)
        for pane, name in (
            (self._warriors_pane, "Warriors"),
            (self._notes_pane, "Warnings and matches"),
        ):
            pane.setAccessibleName(name)
            pane.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pointer: GridPointer | None = None
        self._views = Segments(["Warriors", "The file's cells"])
        self._views.chosen.connect(self._show_view)
        self._left = column(*[self._views] * bool(page.grid), (self._warriors_pane, 1), gap=6)
        panes = holding(row((self._left, 11), (self._notes_pane, 9), gap=12))
        panes.setFixedHeight(max(260, min(700, height - 290)))
        add(
            self.body,
            row(
                self._arms, self._kept_arms, *((field(*each), 1) for each in fields.items()), gap=12
            ),
            panes,
        )
        self.buttons.insertLayout(0, self._figures)
        if at_home:
            self.add_button("Open at home", lambda: at_home(self))
        self._accept = self.add_button(
            "Import", lambda: decide(self, self._choices, self._arrival()), Emphasis.GREEN
        )
        self._list.activated.connect(lambda: self._choose(list_id=self._list.currentData()))
        self._target.activated.connect(lambda: self._choose())
        self._views.set_current(int(bool(page.trouble)))
        self._show()

    def _arrival(self) -> Intake:
        return Intake(
            warband=self.page.target,
            name=self._name.text(),
            colour=self._arms.colour,
            emblem=self._arms.emblem,
            settles=tuple(id_ for id_, ticked in self._settles.items() if ticked),
        )

    def _choose(self, **answers: Any) -> None:
        choices = self._choices.but(**answers)
        try:
            self.page = self._page_for(choices, self._target.currentData())
        except WyrdtableError as error:
            self.complain(str(error))
            return
        self._choices = choices
        focus = self.focusWidget()
        key = focus.objectName() if focus else ""
        self._show()
        again = (w for w in self.findChildren(QWidget, key) if w is not focus) if key else iter(())
        if (widget := next(again, None)) is not None:
            widget.show()
            widget.setFocus()

    def _show_view(self) -> None:
        grid = self.page.grid if self._views.current else None
        if self._pointer and (grid is None or grid.pointing.sheet != self._pointer.sheet):
            self._pointer.hide()
            self._pointer.deleteLater()
            self._pointer = None
        if grid and self._pointer is None:
            self._pointer = GridPointer(grid)
            self._pointer.pointed.connect(lambda pointing: self._choose(pointing=pointing))
            self._left.addWidget(self._pointer, 1)
        self._warriors_pane.setHidden(grid is not None)

    def _show(self) -> None:
        page, update = self.page, self.page.update
        shown = update or page
        self._kept_arms.show_as(shown.colour, shown.emblem)
        self._kept_arms.setHidden(update is None)
        self._arms.setHidden(update is not None)
        if update or not self._name.isEnabled() or not self._name.isModified():
            self._name.setText(shown.name)
        self._name.setEnabled(update is None)
        self._list.setCurrentIndex(self._list.findData(page.list_id))
        updating = update is not None and update.has_warriors
        self._accept.set_caption("Update" if updating else "Import")
        self._accept.setEnabled(not page.trouble)
        self.complain("")
        scrolled = self._notes_pane.verticalScrollBar().value()
        for layout in (self._figures, self._warriors, self._notes):
            clear(layout)
        add(self._figures, Chip(page.source, theme.GOLD))
        list_warriors(self._warriors, page)
        self._show_view()
        if page.trouble:
            add(self._notes, Heading("Where are the warriors?"), warning(page.trouble))
        else:
            add(self._figures, *(Chip(f"{what} {figure}") for what, figure in page.totals.items()))
            self._show_doubts()
            if update and updating:
                self._show_update(update)
            self._show_matching()
            if update and not updating:
                self._show_update(update)
        add(self._warriors, None)
        add(self._notes, None)
        QTimer.singleShot(0, self, lambda: self._notes_pane.verticalScrollBar().setValue(scrolled))

    def _show_doubts(self) -> None:
        page = self.page
        if page.differences:
            add(self._notes, Heading("The file's totals differ", str(len(page.differences))))
            add(self._notes, *map(self._difference, page.differences))
        if page.questions:
            add(self._notes, Heading("Did you mean", str(len(page.questions))))
            add(self._notes, *map(self._question, page.questions[:_MOST_ROWS]))
        if page.unread:
            add(self._notes, Heading("Not understood", str(sum(map(len, page.unread.values())))))
        for why, those in page.unread.items():
            lines = Label(
                "\n".join(f"{each.place}: {each.text}" for each in those[:_MOST_ROWS]), wrap=True
            )
            more = f" {len(those) - _MOST_ROWS:,} more are not listed." * (len(those) > _MOST_ROWS)
            reason = Label(why + more, theme.body(14), theme.MUTED, wrap=True)
            add(self._notes, Panel(column(lines, reason, gap=2, margin=(10, 6, 8, 6))))

    def _show_update(self, update: Update) -> None:
        if update.alarm:
            add(self._notes, warning(update.alarm))
        if update.sequences:
            add(self._notes, Heading("Post-battle steps"))
            advice = (
                "Tick what the file already includes, loot and all, so that nothing counts twice."
            )
            add(self._notes, Label(advice, theme.body(14), theme.MUTED, wrap=True))
        for id_, title, included in update.sequences:
            box = tick_box(title, self._settles.setdefault(id_, included))
            box.toggled.connect(partial(self._settles.__setitem__, id_))
            add(self._notes, box)
        add(self._notes, Heading("What changes", str(len(update.changes))))
        self._say(update.changes or ["Nothing: the campaign's copy is the same."])

    def _show_matching(self) -> None:
        page = self.page
        if page.findings or not (page.differences or page.unread or page.questions):
            add(self._notes, Heading("Warnings", str(len(page.findings))))
            offers = [finding for finding in page.findings if finding.fix][:_MOST_ROWS]
            for offer in offers:
                box = self._fix_box(offer.key, offer.fix, offer.text)
                words = Label(offer.text, wrap=True)
                add(self._notes, Panel(row((words, 1), box, margin=(10, 6, 8, 6))))
            rest = [finding.text for finding in page.findings if finding not in offers]
            self._say(rest if page.findings else ["None: it all agrees with our lists."])
        for title, names in (
            ("Kept as custom", page.custom),
            ("Matched to our lists", page.matched),
        ):
            if names:
                add(self._notes, Heading(title, str(len(names))))
                add(self._notes, Label(", ".join(names), theme.body(15), theme.MUTED, wrap=True))

    def _say(self, lines: Sequence[str]) -> None:
        texts = [*lines[:_MOST_ROWS], "\n".join(lines[_MOST_ROWS:])]
        add(self._notes, *(Label(text, wrap=True) for text in texts if text))

    def _difference(self, difference: Difference) -> QWidget:
        words = column(
            Label(difference.text, theme.bold(15), theme.WARNING, wrap=True),
            Label(difference.cause, wrap=True),
            gap=2,
        )
        inside = row((words, 1), margin=(10, 6, 8, 6))
        if difference.fix:
            add(inside, self._fix_box(difference.key, difference.fix, difference.text))
        return Panel(inside, edge=theme.WARNING)

    def _question(self, match: Match) -> QWidget:
        box = drop_down([("", "Keep as written"), *match.candidates], match.id)
        box.setAccessibleName(f"What is {match.written}?")
        box.setObjectName(match.key)
        box.setFixedWidth(200)
        box.activated.connect(
            lambda: self._choose(matches={**self._choices.matches, match.key: box.currentData()})
        )
        hint = (
            "" if match.id else f" may be {listed([name for _, name in match.candidates], 'or')}."
        )
        words = Label(f"“{match.written}”{hint}", wrap=True)
        return Panel(row((words, 1), box, margin=(10, 5, 6, 5)))

    def _fix_box(self, key: str, caption: str, about: str) -> QCheckBox:
        box = tick_box(caption, key in self._choices.fixes)
        box.setObjectName(key)
        box.setAccessibleDescription(about)
        box.clicked.connect(lambda: self._choose(fixes=self._choices.fixes ^ {key}))
        box.setMinimumWidth(max(124, box.sizeHint().width()))
        return box
