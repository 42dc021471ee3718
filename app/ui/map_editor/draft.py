"""The map being edited, with its own undo. It is kept on disk as it changes, so closing the
editor, or the laptop, loses nothing.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVarTuple

from PySide6.QtCore import QObject, QTimer, Signal

from app.engine.city.atlas import CityMap
from app.engine.city.drafting import Edit
from app.engine.city.map_file import SUFFIX, map_bytes
from app.engine.city.records import City
from app.engine.errors import FileError, Refusal
from app.engine.store.files import write_export
from app.folders import user_folder

Ts = TypeVarTuple("Ts")


def draft_file() -> Path:
    return user_folder("maps") / f"Last edited{SUFFIX}"


class Draft(QObject):
    changed = Signal()
    said = Signal(str, bool)
    """A sentence for the mapmaker, and whether it is a complaint."""

    def __init__(self, parent: QObject, start: CityMap) -> None:
        super().__init__(parent)
        self.map = start
        self.selected = ""
        self.past: list[tuple[CityMap, str]] = []
        self.future: list[tuple[CityMap, str]] = []
        self._keeping = QTimer(self, singleShot=True, interval=700)
        self._keeping.timeout.connect(self._keep)

    @property
    def city(self) -> City:
        return self.map.city

    def select(self, place: str) -> None:
        if place != self.selected:
            self.selected = place
            self.changed.emit()

    def edit(self, change: Callable[[City, *Ts], Edit], *args: *Ts) -> bool:
        """Apply one of the drafting functions, and say whether it was allowed."""
        try:
            edit = change(self.city, *args)
        except Refusal as refusal:
            self.said.emit(refusal.reason, True)
            self.changed.emit()
            return False
        self.take(replace(self.map, city=edit.city), edit.place)
        self.said.emit(edit.remark, False)
        return True

    def take(self, new: CityMap, selected: str = "") -> None:
        """Go on with another map, as one step that can be undone."""
        if new != self.map:
            self.past.append((self.map, self.selected))
            self.future.clear()
        self._become(new, selected)

    def undo(self) -> None:
        if self.past:
            self.future.append((self.map, self.selected))
            self._become(*self.past.pop())
            self.said.emit("", False)

    def redo(self) -> None:
        if self.future:
            self.past.append((self.map, self.selected))
            self._become(*self.future.pop())
            self.said.emit("", False)

    def _become(self, new: CityMap, selected: str) -> None:
        if new != self.map:
            self._keeping.start()
        self.map, self.selected = new, selected
        self.changed.emit()

    def flush(self) -> None:
        if self._keeping.isActive():
            self._keeping.stop()
            self._keep()

    def _keep(self) -> None:
        if not self.city.places:
            return
        with suppress(OSError):
            draft_file().parent.mkdir(parents=True, exist_ok=True)
        try:
            write_export(draft_file(), map_bytes(self.map))
        except FileError as error:
            self.said.emit(f"{error} Save the map somewhere else before you close it.", True)
