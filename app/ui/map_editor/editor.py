"""The map editor, which fills the window as one large sheet."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QButtonGroup

from app.engine.city.atlas import CityMap
from app.engine.city.invariants import remarks
from app.engine.city.map_file import SUFFIX, map_bytes
from app.engine.errors import FileError
from app.engine.store.files import write_export
from app.folders import file_name
from app.ui import theme
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Label, Line, set_ink, tip
from app.ui.kit.layouts import add, column, row
from app.ui.kit.sheets import Sheet, SheetStack
from app.ui.map_editor import sources
from app.ui.map_editor.board import ILLUSTRATING, DrawingBoard, DrawingTool
from app.ui.map_editor.draft import MapDraft
from app.ui.map_editor.particulars import Particulars
from app.ui.map_editor.sources import Taker
from app.ui.map_editor.starting import StartSheet

_WHOLE_WINDOW = 100_000
_REDO = [QKeySequence(keys) for keys in ("Ctrl+Y", "Ctrl+Shift+Z")]


def start_editing(
    sheets: SheetStack, at_hand: CityMap | None, caption: str, use: Taker | None = None
) -> None:
    """Ask what to start from, then edit it. With `use`, the editor offers to hand the map over."""

    def edit(start: CityMap, file: Path | None) -> None:
        sheets.push(MapEditor(sheets, start, use, file))

    sheets.push(StartSheet(sheets, edit, (caption, at_hand) if at_hand else None))


class MapEditor(Sheet):
    def __init__(
        self, sheets: SheetStack, start: CityMap, use: Taker | None, file: Path | None = None
    ) -> None:
        super().__init__("Map editor", width=_WHOLE_WINDOW, cancel="")
        self.draft = MapDraft(self, start, file)
        self._sheets = sheets
        self.board = self.first_focus = DrawingBoard(self.draft)
        self._use = use
        self._status = Line("", theme.body(15))
        self._tools: dict[DrawingTool, Button] = {}
        group = QButtonGroup(self)
        for tool in DrawingTool:
            caption, icon, advice = tool.value
            button = self._tools[tool] = Button(caption, partial(self._take_up, tool), icon=icon)
            button.setCheckable(True)
            button.setToolTip(tip(advice))
            group.addButton(button)
        self._undo = Button("Undo", partial(self._after_typing, self.draft.undo))
        self._redo = Button("Redo", partial(self._after_typing, self.draft.redo))
        again = Button("Start from…", partial(self._after_typing, self._start_again))
        self.title.hide()
        title = Label("Map editor", theme.names(25))
        tools = column(
            title, *self._tools.values(), None, row(self._undo, self._redo, gap=4), again, gap=4
        )
        particulars = Particulars(self.draft, sheets, self._show_place)
        add(self.body, (row(tools, (self.board, 1), particulars, gap=12), 1))
        self.buttons.takeAt(0)
        self.buttons.addWidget(self._status, 1)
        self.add_button("Close", self.dismiss)
        self.add_button("Save as a file…", self._save, Emphasis.PLAIN if use else Emphasis.GREEN)
        if use:
            self.add_button("Use this map", self._hand_over, Emphasis.GREEN)
        self.draft.changed.connect(self._refresh)
        self.draft.said.connect(self._say)
        self._take_up(DrawingTool.SELECT if start.city.places else DrawingTool.STREET)

    def wanted_height(self, width: int) -> int:
        return _WHOLE_WINDOW

    def _take_up(self, tool: DrawingTool) -> None:
        self._tools[tool].setChecked(True)
        self.board.take_up(tool)
        self.board.setFocus()
        self._say("", False)
        self._refresh()

    def _refresh(self) -> None:
        self._undo.setEnabled(bool(self.draft.past))
        self._redo.setEnabled(bool(self.draft.future))
        for tool in ILLUSTRATING:
            self._tools[tool].setHidden(bool(self.draft.map.picture))
        if self._tools[self.board.tool].isHidden():
            self._take_up(DrawingTool.SELECT)

    def _start_again(self) -> None:
        self.draft.flush()
        self._sheets.push(StartSheet(self._sheets, self.draft.start_from))

    def _say(self, text: str, complaint: bool) -> None:
        self._status.setText(text or self.board.tool.value.advice)
        ink = theme.BLOOD_ON_DARK if complaint else theme.GOLD if text else theme.MUTED
        set_ink(self._status, ink)

    def _show_place(self, place: str) -> None:
        self.draft.select(place)
        self.board.bring_into_view(place)

    def _finished_map(self) -> CityMap:
        """Taking the focus ends any typing in the side panel, which counts as an edit."""
        self.board.setFocus()
        return self.draft.map

    def _after_typing(self, run: Callable[[], object]) -> None:
        self._finished_map()
        run()

    def _save(self) -> None:
        drawn = self._finished_map()
        suggestion = file_name(drawn.city.name or "Map") + SUFFIX
        if path := pickers.file_to_save(self, "Save the map", sources.MAP_FILES, suggestion):
            try:
                write_export(path, map_bytes(drawn))
            except FileError as error:
                self._say(str(error), True)
            else:
                advice = "To play on it, choose Open a map… as you set up a campaign."
                self._say(f"Saved as “{path.name}”. {advice}", False)

    def _hand_over(self) -> None:
        drawn = self._finished_map()
        if grave := [remark.text for remark in remarks(drawn.city) if remark.grave]:
            self._say(grave[0], True)
        elif self._use:
            self.dismiss()
            self._use(drawn)

    def hideEvent(self, event: QHideEvent) -> None:
        self.draft.flush()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Escape belong to drawing here, so neither closes the editor."""
        if event.matches(QKeySequence.StandardKey.Undo):
            self.draft.undo()
        elif QKeySequence(event.keyCombination()) in _REDO:
            self.draft.redo()
        elif event.matches(QKeySequence.StandardKey.Save):
            self._save()
        elif event.key() == Qt.Key.Key_Escape:
            self._take_up(DrawingTool.SELECT)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.board.setFocus()
