"""A city that can be zoomed and panned. The canvas and the map editor add their own pointing."""

import math
import sys

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractButton, QGesture, QGestureEvent, QPinchGesture, QWidget

from app.engine.service.campaign.overlay import City, Overlay, Point, berthed, heading
from app.ui import theme
from app.ui.kit.brushwork import fill_ground, make_opaque
from app.ui.map.art.inks import around, grown, pen, polygon, shape, sharpen
from app.ui.map.labels import label_size
from app.ui.map.legend import legend_size, paint_legend
from app.ui.map.picture import artwork_of
from app.ui.map.sheets import Framing, Sheets

_SIDE = 30
_MINUS = [QLineF(10, 15, 20, 15)]
_PLUS = [*_MINUS, QLineF(15, 10, 15, 20)]
_CORNERS = [
    QLineF(15 + 6 * x, 15 + 6 * y, 15 + reach_x * x, 15 + reach_y * y)
    for x in (-1, 1)
    for y in (-1, 1)
    for reach_x, reach_y in ((3, 6), (6, 3))
]
_INSET = 3
"""Inside the rounded plate, a button can be opaque, and need not be painted for each frame."""
_CLOSEST = 6.0
_KEY_STEP = 1.35
_SETTLE_MS = 120
_PAN_STEP = 80
_MARKER_REACH = 34

Key = Qt.Key
ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}


class _Button(QAbstractButton):
    def __init__(self, parent: QWidget, index: int, name: str, lines: list[QLineF]) -> None:
        super().__init__(parent)
        self._lines = lines
        self.setGeometry(index * _SIDE + _INSET, _INSET, _SIDE - 2 * _INSET, _SIDE - 2 * _INSET)
        make_opaque(self)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ground = theme.RAISED if self.underMouse() else theme.CHARCOAL
            fill_ground(painter, QRectF(self.rect()), ground)
            painter.translate(-_INSET, -_INSET)
            painter.setPen(pen(theme.TEXT, 2))
            painter.drawLines(self._lines)


class ZoomButtons(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFixedSize(3 * _SIDE, _SIDE)
        self.closer = _Button(self, 1, "Zoom in (+)", _PLUS)
        self.further = _Button(self, 0, "Zoom out (−)", _MINUS)
        self.whole = _Button(self, 2, "Fit the city (F)", _CORNERS)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.EDGE))
            painter.setBrush(QColor(theme.CHARCOAL))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class MapView(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.artwork = artwork_of(City())
        self.city = self.artwork.city
        """The city as it is shown, with its ships at their moorings."""
        self.zoom = 1.0
        """Screen pixels to the map unit."""
        self._corner = QPointF()
        self._fitted = True
        self._pointer: QPointF | None = None
        self._pinched = QPointF(), 1.0
        self._drawn = Overlay()
        self._legend: QPixmap | None = None
        self._sheets = Sheets(self)
        self._sheets.changed.connect(self.update)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._sharpen)
        self._buttons = ZoomButtons(self)
        self._buttons.closer.clicked.connect(self._closer)
        self._buttons.further.clicked.connect(self._further)
        self._buttons.whole.clicked.connect(self.fit)
        make_opaque(self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        # A Mac has no touchscreen, and its trackpad's pinch is followed as a native gesture.
        if sys.platform != "darwin":
            self.grabGesture(Qt.GestureType.PinchGesture)
        self.setMinimumSize(320, 220)
        self.setAccessibleName("City map")

    def shows(self, city: City) -> bool:
        return city is self.artwork.source or city == self.artwork.source

    def show_city(self, city: City, picture: bytes = b"") -> None:
        """Show a city, fitted to the view. Showing the same one again costs nothing."""
        if not self.shows(city):
            self.artwork = artwork_of(city, picture)
            self.city = berthed(city, {})
            self._sheets.clear()
            self.draw_overlay(Overlay())
            self.fit()

    def revise_city(self, city: City, picture: bytes, overlay: Overlay) -> None:
        """Show a changed city in the same view. The old images stay until the new are painted."""
        if not self.shows(city):
            self.artwork = self.artwork.revised(city, picture)
            self.city = berthed(city, {})
        self.draw_overlay(overlay)
        self._sharpen()

    def draw_overlay(self, overlay: Overlay) -> None:
        if overlay != self._drawn:
            if overlay.legend != self._drawn.legend:
                self._legend = None
            if overlay.ships != self._drawn.ships:
                self.city = berthed(self.artwork.source, overlay.ships)
            self._drawn = overlay
            self._sheets.set_overlay(overlay)
            self.update()

    # Where things are

    def to_screen(self, point: Point) -> QPointF:
        return self._corner + QPointF(*point) * self.zoom

    def to_map(self, position: QPointF | QPoint) -> Point:
        point = (QPointF(position) - self._corner) / self.zoom
        return point.x(), point.y()

    def point_of(self, place: str) -> QPoint:
        """Where a place is in this widget."""
        return self.to_screen(self.city.place(place).at).toPoint()

    def box_of(self, place: str) -> QRect:
        """All that `paint_outline` may touch."""
        if place not in self.city.by_id:
            return QRect()
        ground = polygon(self.city.place(place).outline or [self.city.place(place).at])
        box = self.view_transform().mapRect(ground.boundingRect())
        return grown(box, 23 * label_size(self.zoom) + 4).toAlignedRect()

    def place_at(self, position: QPointF | QPoint) -> str:
        """The place under a position in this widget, or "" for none."""
        if not QRectF(self.rect()).contains(position):
            return ""
        point = self.to_map(position)
        reach = _MARKER_REACH * label_size(self.zoom) / self.zoom
        markers = [(math.dist(p.at, point), p.id) for p in self.city.places if not p.outline]
        if markers and min(markers)[0] < reach:
            return min(markers)[1]
        spot = QPointF(*point)
        for place, outline in reversed(self.artwork.outlines.items()):
            near = self.artwork.boxes[place].contains(spot)
            if near and outline.containsPoint(spot, Qt.FillRule.OddEvenFill):
                return place
        return ""

    def place_towards(self, start: str, way: tuple[int, int]) -> str:
        """The nearest place in a direction, or with no start the one in the middle of the view."""
        if start not in self.city.by_id:
            centre = self.to_map(self.rect().center())
            costs = [(math.dist(place.at, centre), place.id) for place in self.city.places]
        else:
            here = self.city.place(start).at
            costs = [
                (math.dist(here, place.at) / aim**2, place.id)
                for place in self.city.places
                for x, y in [heading(here, place.at)]
                if place.id != start and (aim := x * way[0] + y * way[1]) > 0.45
            ]
        return min(costs)[1] if costs else ""

    def view_transform(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self._corner.x(), self._corner.y())

    # Zooming and panning

    def _fitting_zoom(self) -> float:
        return min(self.width() / self.city.width, self.height() / self.city.height)

    def fit(self) -> None:
        self._look(0, QPointF())

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom, keeping the point under `about` still. It defaults to the middle of the view."""
        about = QRectF(self.rect()).center() if about is None else about
        zoom = min(max(self.zoom * factor, self._fitting_zoom()), _CLOSEST)
        self._look(zoom, about - (about - self._corner) * (zoom / self.zoom))

    def pan_by(self, shift: QPointF) -> None:
        self._look(self.zoom, self._corner + shift)

    def bring_into_view(self, place: str) -> None:
        spot = self.point_of(place)
        if not self.rect().adjusted(60, 60, -60, -60).contains(spot):
            self.pan_by(QPointF(self.rect().center() - spot))

    def _closer(self) -> None:
        self.zoom_by(_KEY_STEP)

    def _further(self) -> None:
        self.zoom_by(1 / _KEY_STEP)

    def _look(self, zoom: float, corner: QPointF) -> None:
        self._fitted = zoom <= self._fitting_zoom() * 1.001
        self.zoom = self._fitting_zoom() if self._fitted else zoom
        density = self.devicePixelRatioF()

        def held(offset: float, view: float, page: float) -> float:
            spare = view - page * self.zoom
            offset = spare / 2 if spare >= 0 else min(0, max(spare, offset))
            # On whole pixels, a finished image is copied and not resampled.
            return round(offset * density) / density

        self._corner = QPointF(
            held(corner.x(), self.width(), self.city.width),
            held(corner.y(), self.height(), self.city.height),
        )
        self._sheets.pause()
        if self.isVisible():
            self._settling.start()
        self.view_moved()
        self.update()

    def view_moved(self) -> None:
        """For subclasses, after any zoom or pan."""

    def _whole(self) -> Framing:
        return Framing(self.artwork.page, self._fitting_zoom(), self.devicePixelRatioF())

    def _sharpen(self) -> None:
        if self._sheets.empty:
            return
        seen = self.view_transform().inverted()[0].mapRect(QRectF(self.rect())) & self.artwork.page
        part = None if self._fitted else Framing(seen, self.zoom, self.devicePixelRatioF())
        self._sheets.sharpen(self.artwork, self._whole(), part)

    @property
    def settled(self) -> bool:
        """Whether the picture is as sharp as it will get, with no timer left running."""
        return not (self._settling.isActive() or self._sheets.busy)

    def settle(self) -> None:
        """Finish sharpening now, as before a screenshot."""
        self._settling.stop()
        if self._sheets.empty:
            self._sheets.begin(self.artwork, self._whole())
        self._sharpen()
        self._sheets.finish()

    def keep_picture(self) -> None:
        """Save the next start from painting this overlay again."""
        self._sheets.keep()

    # Events

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._pointer = event.position()
        elif kind == QEvent.Type.Leave:
            self._pointer = None
        elif kind == QEvent.Type.DevicePixelRatioChange:
            self._legend = None
            self.pan_by(QPointF())
        elif (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        elif isinstance(event, QGestureEvent):
            self._pinch(event.gesture(Qt.GestureType.PinchGesture))
            return True
        return super().event(event)

    def _pinch(self, gesture: QGesture) -> None:
        """Two fingers on a touchscreen: the spot that they closed on stays between them."""
        if not isinstance(gesture, QPinchGesture):
            return
        between = self.mapFromGlobal(gesture.centerPoint())
        if gesture.state() == Qt.GestureState.GestureStarted:
            self.let_go()
            self._pinched = QPointF(*self.to_map(between)), self.zoom
        spot, zoom = self._pinched
        zoom = min(zoom * gesture.totalScaleFactor(), _CLOSEST)
        self._look(zoom, between - spot * zoom)

    def let_go(self) -> None:
        """For subclasses: call off whatever a press has begun."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.0018 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Key.Key_Plus, Key.Key_Equal):
            self.zoom_by(_KEY_STEP, self._pointer)
        elif key == Key.Key_Minus:
            self.zoom_by(1 / _KEY_STEP, self._pointer)
        elif key in (Key.Key_F, Key.Key_Home):
            self.fit()
        elif key in ARROWS:
            self.pan_by(QPointF(*ARROWS[Key(key)]) * -_PAN_STEP)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._buttons.move(
            self.width() - self._buttons.width() - 14, self.height() - self._buttons.height() - 12
        )
        self._look(0 if self._fitted else self.zoom, self._corner)

    def showEvent(self, event: QShowEvent) -> None:
        self._settling.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._settling.stop()
        self._sheets.pause()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._sheets.empty:
            self._sheets.begin(self.artwork, self._whole())
            if self.isVisible():
                self._settling.start()
        view = self.view_transform()
        page = QRegion(view.mapRect(self.artwork.page).toRect())
        with QPainter(self) as painter:
            desk = event.region() - page
            if not desk.isEmpty():
                painter.setClipRegion(desk)
                painter.fillRect(self.rect(), QColor(theme.INK))
                painter.setClipping(False)
            self._sheets.paint(painter, self.artwork, view, event.region() & page)
            sharpen(painter)
            self.paint_live(painter)
            if self._drawn.legend:
                legend = self._legend_picture()
                painter.drawPixmap(max(0, round(self._corner.x())) + 16, self.height() - 40, legend)

    def paint_live(self, painter: QPainter) -> None:
        """For subclasses: the few strokes that follow the pointer, in this widget's pixels."""

    def paint_outline(self, painter: QPainter, place: str) -> None:
        """Trace a district, or ring a marker, with the painter's pen and brush."""
        if place in self.artwork.outlines:
            painter.drawPath(self.view_transform().map(shape(self.city.place(place).outline)))
        elif place in self.city.by_id:
            spot = self.to_screen(self.city.place(place).at)
            painter.drawEllipse(around((spot.x(), spot.y()), 23 * label_size(self.zoom)))

    def _legend_picture(self) -> QPixmap:
        if self._legend is None:
            density = self.devicePixelRatioF()
            self._legend = QPixmap((legend_size(self._drawn.legend) * density).toSize())
            self._legend.setDevicePixelRatio(density)
            self._legend.fill(Qt.GlobalColor.transparent)
            with QPainter(self._legend) as painter:
                sharpen(painter)
                paint_legend(painter, self._drawn.legend)
        return self._legend
