"""The map editor, which fills the window as one large sheet."""

import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QButtonGroup

from app.engine.city.atlas import CityMap, ruined_city, shrouded_city
from app.engine.city.invariants import remarks
from app.engine.city.map_file import SUFFIX, map_bytes
from app.engine.city.records import City
from app.engine.errors import FileError
from app.engine.store.files import write_export
from app.folders import file_name
from app.ui import theme
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label, Line, set_ink, tip
from app.ui.kit.layouts import add, column, row
from app.ui.kit.sheets import Sheet, SheetStack
from app.ui.map_editor import sources
from app.ui.map_editor.board import ILLUSTRATING, DrawingBoard, DrawingTool
from app.ui.map_editor.draft import MapDraft, drafts, drafts_folder
from app.ui.map_editor.particulars import Particulars
from app.ui.map_editor.sources import Taker

_DRAFTS_SHOWN = 3
_WHOLE_WINDOW = 100_000
_REDO = [QKeySequence(keys) for keys in ("Ctrl+Y", "Ctrl+Shift+Z")]


class StartSheet(Sheet):
    """`take` gets the map, with its file if it is a draft that the work should go on in."""

    def __init__(
        self,
        sheets: SheetStack,
        take: Callable[[CityMap, Path | None], object],
        at_hand: tuple[str, CityMap] | None = None,
    ) -> None:
        super().__init__("Draw a map", width=720)
        self._sheets, self._take = sheets, take
        self.body.setSpacing(6)
        if kept := drafts():
            self._offer_drafts(kept)
        add(self.body, Heading("Start from"))
        self._offer_sources()
        if at_hand and at_hand[1].city not in (ruined_city(), shrouded_city()):
            words = "A copy: the campaign’s own stays as it is."
            self._offer(at_hand[0], "flying-flag", words, partial(self._start, at_hand[1]))

    def _offer(self, caption: str, icon: str, words: str, run: Callable[[], object]) -> None:
        button = Button(caption, run, icon=icon, height=34)
        button.setFixedWidth(230)
        self.first_focus = self.first_focus or button
        add(self.body, row(button, (Label(words, colour=theme.MUTED, wrap=True), 1), gap=14))

    def _offer_drafts(self, kept: list[Path]) -> None:
        add(self.body, Heading("Carry on"))
        for file in kept[:_DRAFTS_SHOWN]:
            when = time.strftime("%d %B at %H:%M", time.localtime(file.stat().st_mtime))
            words = f"As you left it on {when.lstrip('0')}."
            self._offer(file.stem, "quill-ink", words, partial(self._resume, file))
        if len(kept) > _DRAFTS_SHOWN:
            self.buttons.insertWidget(0, Button("Older maps…", self._find_older, Emphasis.QUIET))

    def _offer_sources(self) -> None:
        self._offer(
            "A picture",
            "treasure-map",
            "A scan, drawing or photograph of your map: PNG, JPEG or WebP.",
            partial(sources.ask_for_picture, self._sheets, self._start),
        )
        for city, icon, words in (
            (ruined_city(), "tower-flag", "The 32 streets of Turf War."),
            (shrouded_city(), "moon", "The places and routes of Fog of War."),
        ):
            self._offer(city.name, icon, words, partial(self._start, CityMap(city)))
        self._offer(
            "A generated city",
            "rolling-dices",
            "A new walled city, as large as you like.",
            partial(sources.ask_for_new_city, self._sheets, self._start),
        )
        blank = CityMap(City(width=1040, height=720, seed=random.randint(1, 9999)))
        words = "You draw the streets, and the houses draw themselves."
        self._offer("Bare parchment", "scroll-unfurled", words, partial(self._start, blank))
        self._offer(
            "A map file",
            "open-folder",
            "One that you saved, or were sent.",
            partial(sources.ask_for_file, self._sheets, self._start),
        )

    def _start(self, chosen: CityMap, file: Path | None = None) -> None:
        self.dismiss()
        self._take(chosen, file)

    def _resume(self, file: Path) -> None:
        own = file if file.parent == drafts_folder() else None
        sources.read(self._sheets, file, lambda chosen: self._start(chosen, own))

    def _find_older(self) -> None:
        if file := pickers.file_to_open(self, "Your maps", sources.MAP_FILES, drafts_folder()):
            self._resume(file)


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
