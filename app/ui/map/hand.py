"""The pin that follows the pointer. It floats over the whole window, tray and map alike."""

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QPropertyAnimation, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from app.engine.service.campaign.overlay import Pin
from app.ui import theme
from app.ui.map.art.inks import pen, sharpen, use
from app.ui.map.pins import PIN_DROP, has_point, paint_pin
from app.ui.map.placing import Placing

_SIDE = 96
_GRIP = QPoint(40, 58)
_ENLARGED = 1.5
_SLIDE_MS = 260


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
            paint_pin(painter, Pin(placing.badge, placing.style))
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
