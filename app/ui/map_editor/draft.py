"""The map being edited, with its own undo. Each map is kept in a file of its own as it changes,
so that neither closing the editor nor starting another map loses anything.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVarTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from app.engine.city.atlas import CityMap
from app.engine.city.drafting import MapEdit
from app.engine.city.invariants import excesses
from app.engine.city.map_file import SUFFIX, map_bytes
from app.engine.city.records import City
from app.engine.errors import FileError, Refusal
from app.engine.store.files import write_export
from app.folders import unused_path, user_folder

Ts = TypeVarTuple("Ts")

_KEEP_MS = 300


def drafts_folder() -> Path:
    return user_folder("maps")


def drafts() -> list[Path]:
    """The maps that have been worked on, the latest first."""
    with suppress(OSError):
        return sorted(drafts_folder().glob(f"*{SUFFIX}"), key=lambda file: -file.stat().st_mtime)
    return []


@dataclass
class _Home:
    """Where one map is kept through all its edits. It gets a file at the first of them."""

    file: Path | None
    name: str

    def keep(self, drawn: CityMap) -> None:
        with suppress(OSError):
            drafts_folder().mkdir(parents=True, exist_ok=True)
        old, name = self.file, drawn.city.name
        if old is None or name != self.name:
            file = unused_path(drafts_folder(), name or "An unnamed map", SUFFIX)
        else:
            file = old
        write_export(file, map_bytes(drawn))
        self.file, self.name = file, name
        if old and old != file:
            with suppress(OSError):
                old.unlink()


_Step = tuple[CityMap, str, _Home]


class MapDraft(QObject):
    changed = Signal()
    said = Signal(str, bool)
    """A sentence for the mapmaker, and whether it is a complaint."""

    def __init__(self, parent: QObject, start: CityMap, file: Path | None = None) -> None:
        """`file` is the draft that `start` was read from, if it is one."""
        super().__init__(parent)
        self.map = start
        self.selected = ""
        self._home = _Home(file, start.city.name)
        self.past: list[_Step] = []
        self.future: list[_Step] = []
        self._keeping = QTimer(self, singleShot=True, interval=_KEEP_MS)
        self._keeping.timeout.connect(self._keep)

    @property
    def city(self) -> City:
        return self.map.city

    def select(self, place: str) -> None:
        if place != self.selected:
            self.selected = place
            self.changed.emit()

    def edit(self, change: Callable[[City, *Ts], MapEdit], *args: *Ts) -> bool:
        """Apply one of the drafting functions, and say whether it was allowed."""
        try:
            edit = change(self.city, *args)
            if passed := set(excesses(edit.city)) - set(excesses(self.city)):
                raise Refusal(min(passed))
        except Refusal as refusal:
            self.said.emit(refusal.reason, True)
            self.changed.emit()
            return False
        changed = edit.city != self.city
        self._step(replace(self.map, city=edit.city), edit.place, self._home)
        if changed or edit.remark:
            self.said.emit(edit.remark, False)
        return True

    def start_from(self, other: CityMap, file: Path | None = None) -> None:
        """Go on with another map, as one step that can be undone."""
        if file is None or file != self._home.file:
            self._step(other, "", _Home(file, other.city.name))
        self.said.emit("", False)

    def _step(self, new: CityMap, selected: str, home: _Home) -> None:
        if new != self.map:
            self.past.append((self.map, self.selected, self._home))
            self.future.clear()
        self._become(new, selected, home)

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: list[_Step], behind: list[_Step]) -> None:
        if source:
            behind.append((self.map, self.selected, self._home))
            self._become(*source.pop())
            self.said.emit("", False)

    def _become(self, new: CityMap, selected: str, home: _Home) -> None:
        if home is not self._home:
            self.flush()
        elif new != self.map and not self._keeping.isActive():
            self._keeping.start()
        self.map, self.selected, self._home = new, selected, home
        self.changed.emit()

    def flush(self) -> None:
        if self._keeping.isActive():
            self._keeping.stop()
            self._keep()

    def _keep(self) -> None:
        try:
            self._home.keep(self.map)
        except FileError as error:
            self.said.emit(f"{error} Save the map somewhere else before you close it.", True)
