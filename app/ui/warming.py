"""Loads what later clicks need, a little at a time, once the first screen has been painted."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from PySide6.QtCore import QAbstractEventDispatcher, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from app.engine.service.offers import ScreenId
from app.engine.service.outcomes import WyrdtableError
from app.ui.window import Window

_WAIT_MS = 700
_PAUSE_MS = 2
_DUE, _OVERDUE = 10, 500
"""In the collector's smaller rounds."""
_MODULES = (
    *(f"app.ui.{screen}.screen" for screen in ScreenId),
    *(f"app.ui.{area}.sheets" for area in (*ScreenId, "printing", "reference")),
    "app.ui.sheets",
    "app.ui.asking",
)


class Warming(QObject):
    """It ends with its last step, so that an idle window costs nothing."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._steps = _steps(window)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)
        self._timer.start(_WAIT_MS)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def _step(self) -> None:
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._timer.start(_WAIT_MS)
        elif next(self._steps, None):
            # What is loaded stays, so the collector need not pause a click to look through it.
            gc.freeze()
            self._timer.start(_PAUSE_MS)


class Tidying(QTimer):
    """The collector's look through everything takes longer than a click, so it waits for a lull."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=_WAIT_MS)
        young, older, _ = gc.get_threshold()
        gc.set_threshold(young, older, _OVERDUE)
        self.timeout.connect(lambda: gc.collect())
        QAbstractEventDispatcher.instance().aboutToBlock.connect(self._put_off)

    def _put_off(self) -> None:
        if gc.get_count()[2] >= _DUE:
            self.start()


def _steps(window: Window) -> Iterator[object]:
    from app.engine.service.preparing import preparing

    # A faulty rule file is for whoever opens it to hear of.
    with suppress(WyrdtableError):
        yield from preparing(lambda: window.frame.desk.look() if window.frame else None)
    yield from map(import_module, _MODULES)
    for screen in ScreenId:
        if window.frame:
            window.frame.get_ready(screen)
        yield screen
