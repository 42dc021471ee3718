"""The map editor, which fills the window as one large sheet."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QButtonGroup

from app.engine.city.atlas import CityMap, ruined_city, shrouded_city
from app.engine.city.map_file import SUFFIX, map_bytes
from app.engine.city.records import City, CityPicture
from app.engine.city.survey import remarks
from app.engine.errors import FileError
from app.engine.store.files import write_export
from app.folders import file_name
from app.ui import theme
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Label, Line, set_ink, tip
from app.ui.kit.layouts import add, column, row
from app.ui.kit.sheets import Sheet, SheetStack
from app.ui.kit.work import work_behind_sheet
from app.ui.map_editor import sources
from app.ui.map_editor.board import Board, Tool
from app.ui.map_editor.draft import Draft, draft_file
from app.ui.map_editor.particulars import Particulars
from app.ui.map_editor.sources import Taker

if TYPE_CHECKING:
    from app.ui.window import MainWindow

_WHOLE_WINDOW = 100_000
_REDO = [QKeySequence(keys) for keys in ("Ctrl+Y", "Ctrl+Shift+Z")]


def open_editor(window: "MainWindow") -> None:
    """The menu's command."""
    state = window.table.desk.state if window.table else None
    city = state.find(City, "") if state else None
    in_play = CityMap(city, state.one(CityPicture).data) if state and city else None
    start_editing(window.sheets, in_play, "This campaign’s map")


def start_editing(
    sheets: SheetStack, at_hand: CityMap | None, caption: str, use: Taker | None = None
) -> None:
    """Ask what to start from, then edit it. With `use`, the editor offers to hand the map over."""

    def edit(start: CityMap) -> None:
        sheets.push(MapEditor(sheets, start, use))

    sheets.push(StartSheet(sheets, edit, (caption, at_hand) if at_hand else None))


class StartSheet(Sheet):
    def __init__(
        self, sheets: SheetStack, take: Taker, at_hand: tuple[str, CityMap] | None = None
    ) -> None:
        super().__init__("Draw a map", "What will you start from?", width=680)

        def start(chosen: CityMap) -> None:
            self.dismiss()
            take(chosen)

        def offer(caption: str, icon: str, words: str, run: Callable[[], object]) -> None:
            button = Button(caption, run, icon=icon, height=35)
            button.setFixedWidth(230)
            self.first_focus = self.first_focus or button
            add(self.body, row(button, (Label(words, colour=theme.MUTED, wrap=True), 1), gap=14))

        if draft_file().is_file():
            read = partial(sources.map_from_file, draft_file())
            resume = partial(work_behind_sheet, sheets, "Reading the map…", read, start)
            offer("Where I left off", "quill-ink", "The map that you edited last.", resume)
        offer(
            "A picture",
            "treasure-map",
            "A scan, drawing or photograph of your own map: PNG, JPEG or WebP.",
            lambda: sources.ask_for_picture(sheets, start),
        )
        for city, icon, words in (
            (ruined_city(), "tower-flag", "The 32 streets of Turf War."),
            (shrouded_city(), "moon", "The places and routes of Fog of War."),
        ):
            offer(city.name, icon, words, partial(start, CityMap(city)))
        offer(
            "A generated city",
            "rolling-dices",
            "A new walled city, as large as you like.",
            lambda: sources.ask_for_new_city(sheets, start),
        )
        offer(
            "A map file",
            "open-folder",
            "One that you saved, or were sent.",
            lambda: sources.ask_for_file(sheets, start),
        )
        if at_hand and at_hand[1].city not in (ruined_city(), shrouded_city()):
            words = "A copy: the campaign’s own stays as it is."
            offer(at_hand[0], "flying-flag", words, partial(start, at_hand[1]))


class MapEditor(Sheet):
    def __init__(self, sheets: SheetStack, start: CityMap, use: Taker | None = None) -> None:
        super().__init__("Map editor", width=_WHOLE_WINDOW, cancel="")
        self.draft = Draft(self, start)
        self.board = self.first_focus = Board(self.draft)
        self._use = use
        self._status = Line("", theme.body(15))
        self._tools: dict[Tool, Button] = {}
        group = QButtonGroup(self)
        for tool in Tool:
            caption, icon, advice = tool.value
            button = self._tools[tool] = Button(caption, partial(self._take_up, tool), icon=icon)
            button.setCheckable(True)
            button.setToolTip(tip(advice))
            group.addButton(button)
        self._undo, self._redo = Button("Undo", self.draft.undo), Button("Redo", self.draft.redo)
        again = Button("Start from…", lambda: sheets.push(StartSheet(sheets, self.draft.take)))
        self.title.hide()
        title = Label("Map editor", theme.names(25))
        add(
            self.body,
            row(title, 14, *self._tools.values(), None, self._undo, self._redo, 10, again, gap=5),
            (row((column(self.board), 1), Particulars(self.draft, self._show_place), gap=14), 1),
        )
        self.buttons.takeAt(0)
        self.buttons.addWidget(self._status, 1)
        self.add_button("Close", self.dismiss)
        self.add_button("Save as a file…", self._save, Look.PLAIN if use else Look.GREEN)
        if use:
            self.add_button("Use this map", self._hand_over, Look.GREEN)
        self.draft.changed.connect(self._refresh)
        self.draft.said.connect(self._say)
        self._take_up(Tool.SELECT if start.city.places else Tool.STREET)
        self._refresh()

    def wanted_height(self, width: int) -> int:
        return _WHOLE_WINDOW

    def _take_up(self, tool: Tool) -> None:
        self._tools[tool].setChecked(True)
        self.board.take_up(tool)
        self.board.setFocus()
        self._say("", False)

    def _refresh(self) -> None:
        self._undo.setEnabled(bool(self.draft.past))
        self._redo.setEnabled(bool(self.draft.future))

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

    def _save(self) -> None:
        drawn = self._finished_map()
        suggestion = file_name(drawn.city.name or "Map") + SUFFIX
        if path := pickers.file_to_save(self, "Save the map", sources.MAP_FILES, suggestion):
            try:
                write_export(path, map_bytes(drawn))
            except FileError as error:
                self._say(str(error), True)
            else:
                self._say(f"Saved as “{path.name}”. Anyone with Wyrdtable can open it.", False)

    def _hand_over(self) -> None:
        drawn = self._finished_map()
        if grave := [remark.text for remark in remarks(drawn.city) if remark.grave]:
            self._say(grave[0], True)
        elif self._use:
            self.dismiss()
            self._use(drawn)

    def dismiss(self) -> None:
        self._finished_map()
        super().dismiss()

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
            self._take_up(Tool.SELECT)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.board.setFocus()
