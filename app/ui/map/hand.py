"""A pin in hand. Dragged from a tray, it follows the pointer over the whole window."""

from collections.abc import Callable
from typing import Protocol

import msgspec
from PySide6.QtCore import QEasingCurve, QEvent, QObject, QPoint, QPointF, QPropertyAnimation, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from app.engine.service.campaign.overlay import DrawnPin, PinStyle
from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.map.art.inks import pen, sharpen, use
from app.ui.map.pins import PIN_DROP, has_point, paint_pin

_SIDE = 96
_GRIP = QPoint(40, 58)
_ENLARGED = 1.5
_SLIDE_MS = 260


class Placing(msgspec.Struct, frozen=True):
    """A pin in hand, and where it may go."""

    badge: Badge
    legal: frozenset[str]
    why_not: Callable[[str], str]
    """The reason that a place is not legal, as a sentence for the player."""
    style: PinStyle = PinStyle.PIN
    origin: str = ""
    """The place it comes from, if any. Dragging from that place carries it too."""
    tethered: bool = False
    """Draw a line back to the origin, as for a move or for route work."""
    removable: bool = False
    """Whether dropping it outside the city means something: the canvas emits `taken_off`."""
    refusal: str = "You can’t pin"
    """Heads the reason, before the place's name."""
    purpose: str = ""
    """For the screen's own use, to tell one kind of placing from another."""


class Hand(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._face = QPixmap()
        self._barred = False
        self._home = QPoint()
        self._slide = QPropertyAnimation(self, b"pos", self)
        self._slide.setDuration(_SLIDE_MS)
        self._slide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._slide.finished.connect(self.deleteLater)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFixedSize(_SIDE, _SIDE)

    def take(self, placing: Placing, home: QPoint) -> None:
        """Hold a pin that came from `home`, in the window's pixels."""
        self._home = home
        self._face = QPixmap(self.size() * self.devicePixelRatioF())
        self._face.setDevicePixelRatio(self.devicePixelRatioF())
        self._face.fill(Qt.GlobalColor.transparent)
        with QPainter(self._face) as painter:
            sharpen(painter)
            painter.translate(_GRIP)
            painter.scale(_ENLARGED, _ENLARGED)
            painter.translate(0, -PIN_DROP if has_point(placing.style) else 0)
            paint_pin(painter, DrawnPin(placing.badge, placing.style))
        self.move(home - _GRIP)
        self.show()

    def follow(self, position: QPoint, *, barred: bool) -> None:
        self.move(position - _GRIP)
        if barred != self._barred:
            self._barred = barred
            self.update()

    def let_go(self) -> None:
        self.hide()
        self.deleteLater()

    def slide_home(self) -> None:
        self._slide.setEndValue(self._home - _GRIP)
        self._slide.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._face)
            if self._barred:
                sharpen(painter)
                painter.translate(_GRIP + QPoint(28, -6))
                use(painter, theme.CARD, pen(theme.BLOOD, 2.4))
                painter.drawEllipse(QPointF(), 8, 8)
                painter.drawLine(-5, -5, 5, 5)


class PinTarget(Protocol):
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

    def __init__(self, tray: QWidget, canvas: PinTarget, offer: Callable[[], Placing | None]):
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
