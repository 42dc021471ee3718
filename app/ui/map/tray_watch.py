"""Lets a pin be dragged onto the map from a widget outside it."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from app.ui.map.placing import Placing


class Carrier(Protocol):
    """The map, as far as a pin from outside needs it."""

    def mapFromGlobal(self, position: QPointF, /) -> QPointF: ...
    def setFocus(self) -> None: ...
    def set_placing(self, placing: Placing, /) -> None: ...
    def begin_carrying(self, placing: Placing, start: QPointF, /) -> None: ...
    def carry_to(self, position: QPointF, /) -> None: ...
    def drop_at(self, position: QPointF | None, /) -> None: ...


def is_a_drag(start: QPointF, end: QPointF) -> bool:
    return (end - start).manhattanLength() >= QApplication.startDragDistance()


class TrayWatch(QObject):
    """Watches a tray's mouse events, and leaves the tray its own clicks."""

    def __init__(self, tray: QWidget, canvas: Carrier, offer: Callable[[], Placing | None]):
        super().__init__(tray)
        self._canvas = canvas
        self._offer = offer
        self._pressed: QPointF | None = None
        self._carrying = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Hide and self._carrying:
            self._pressed, self._carrying = None, False
            self._canvas.drop_at(None)
        if not isinstance(event, QMouseEvent):
            return False
        canvas = self._canvas
        position = canvas.mapFromGlobal(event.globalPosition())
        if kind == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = position
            # A plain widget ignores a press, and would then be sent no moves.
            watched.event(event)
            event.accept()
            return True
        if kind == QEvent.Type.MouseMove and self._pressed is not None:
            begun = not self._carrying and is_a_drag(self._pressed, position)
            if begun and (placing := self._offer()):
                self._carrying = True
                canvas.begin_carrying(placing, self._pressed)
            canvas.carry_to(position)
        elif kind == QEvent.Type.MouseButtonRelease and self._pressed is not None:
            carried, self._pressed, self._carrying = self._carrying, None, False
            if carried:
                canvas.drop_at(position)
            elif placing := self._offer():
                canvas.set_placing(placing)
                canvas.setFocus()
        return False
