"""The map that a campaign is played on. It draws what it is given and reports what was done.

A pin reaches a place in three ways, which all end in `dropped` or `refused`: dragged from a tray
or from the map; armed with `set_placing` and then clicked; or armed, then chosen with the arrow
keys or by its number and placed with Enter.
"""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QRegion,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from app.engine.service.campaign.overlay import City, DrawnPin, Overlay, RouteStyle, along, in_order
from app.ui import theme
from app.ui.map.art.inks import INK, pen, use
from app.ui.map.card import HoverCard, about_place, about_refusal
from app.ui.map.hand import Hand, Placing, TrayWatch, is_a_drag
from app.ui.map.labels import label_size, lay_out
from app.ui.map.pins import PIN_REACH, has_point
from app.ui.map.routes import paint_route
from app.ui.map.view import ARROWS, MapView

_TYPING_SECONDS = 1.5
_ORIGIN_WEIGHT = 6
_LEFT = Qt.MouseButton.LeftButton


class MapCanvas(MapView):
    clicked = Signal(str)
    """A place was clicked, or Enter pressed on it, with no pin armed."""
    hovered = Signal(str)
    """The place under the pointer or the keyboard's cursor, or ""."""
    dropped = Signal(Placing, str)
    """A pin was put on a legal place. It is no longer armed."""
    refused = Signal(Placing, str)
    """A pin was tried on an illegal place. The canvas has shown the reason."""
    taken_off = Signal(Placing)
    """A removable pin was dragged clear of every place."""
    disarmed = Signal()
    """The player put the armed pin down with Escape."""
    menu_wanted = Signal(str, QPoint)
    """A context menu for a place (or ""), at a position on the screen."""

    def __init__(self, parent: QWidget | None = None) -> None:
        self.current = ""
        """The place that the pointer or the keyboard is on."""
        super().__init__(parent)
        self.overlay = Overlay()
        self.placing: Placing | None = None
        """The armed pin."""
        self.pick_up: Callable[[str, DrawnPin], Placing | None] = lambda _place, _pin: None
        """Asked when a movable pin is dragged from a place."""
        self.card = HoverCard(self)
        self._carried: tuple[Placing, Hand] | None = None
        self._carried_to = QPointF()
        self._pressed: QPointF | None = None
        self._panning = False
        self._typed = ("", 0.0)
        self._just_placed = ""
        """Where a pin has just gone. No refusal shows there until the cursor moves on."""
        self._turned_away: Placing | None = None
        """The pin last refused here. Its reason stays up until the cursor moves on."""

    def show_city(self, city: City, picture: bytes = b"") -> None:
        if not self.shows(city):
            self.overlay, self.placing, self.current = Overlay(), None, ""
        super().show_city(city, picture)

    def show_overlay(self, overlay: Overlay) -> None:
        if overlay != self.overlay:
            self._turned_away = None
        self.overlay = overlay
        self._redraw()

    def set_placing(self, placing: Placing | None) -> None:
        """Arm a pin, so that its legal places glow and a click or Enter places it."""
        if placing and placing.badge != (self._turned_away or placing).badge:
            self._turned_away = None
        self.placing = placing
        self._redraw()

    def attach_tray(self, tray: QWidget, offer: Callable[[], Placing | None]) -> None:
        """Let pins be dragged out of any widget. A plain click on it arms one instead."""
        tray.installEventFilter(TrayWatch(tray, self, offer))

    def point_at(self, place: str) -> None:
        """Move the cursor to a place and show its card, as a list of fights might."""
        if place:
            self.bring_into_view(place)
        self._move_to(place)

    def pin_point(self, place: str, index: int = 0) -> QPoint:
        """Where one of a place's pins is in this widget."""
        _, (x, y) = lay_out(self.city.place(place), self.overlay.spot(place)).pins[index]
        return self.point_of(place) + (QPointF(x, y) * label_size(self.zoom)).toPoint()

    @property
    def _in_hand(self) -> Placing | None:
        return self._carried[0] if self._carried else self.placing

    def _barred(self, place: str) -> bool:
        placing = self._in_hand
        spared = place in (self._just_placed, placing.origin) if placing else True
        return bool(place and placing and place not in placing.legal and not spared)

    def _redraw(self) -> None:
        placing = self._in_hand
        self.draw_overlay(self.overlay.but(glowing=placing.legal) if placing else self.overlay)
        self._show_card()
        self.update()

    def _move_to(self, place: str) -> None:
        if place != self.current:
            self.update(self.box_of(self.current))
            self.current, self._turned_away, self._just_placed = place, None, ""
            self._show_card()
            self.update(self.box_of(place))
            self.hovered.emit(place)
        elif place and self.card.isHidden():
            self._show_card()

    def _show_card(self) -> None:
        if self.current not in self.city.by_id:
            self.current = ""
            self.card.hide()
            return
        place, spot = self.city.place(self.current), self.overlay.spot(self.current)
        rows = about_place(self.city, place, spot)
        accent = spot.holder.colour if spot.holder else theme.GOLD
        refusing = self._in_hand if self._barred(place.id) else self._turned_away
        if refusing:
            # While the pin is only armed, the player may just be reading the map.
            known = [] if self._carried else rows[1:]
            rows, accent = [*about_refusal(place, refusing), *known], theme.BLOOD_ON_DARK
        reach = round(46 * label_size(self.zoom))
        label = QRect(self.point_of(place.id), self.point_of(place.id))
        self.card.tell(
            rows, accent, label.adjusted(0, -reach - 14, 0, reach), self.rect(), self._plans()
        )
        self.setAccessibleDescription(self.card.text)

    def _plans(self) -> list[QPoint]:
        """Where the viewer's own marker, its choices and its arrows are."""
        placing, known = self._in_hand, self.city.by_id
        places = [*placing.legal, *[placing.origin] * _ORIGIN_WEIGHT] if placing else []
        places += self.overlay.glowing
        spots = self.overlay.spots.items()
        places += (id_ for id_, spot in spots if any(not has_point(pin.style) for pin in spot.pins))
        points = [self.point_of(place) for place in places if place in known]
        for route in self.overlay.routes:
            if route.style is not RouteStyle.KNOWN and all(end in known for end in route.ends):
                start, end = ((at.x(), at.y()) for at in map(self.point_of, route.ends))
                curve = (along(start, end, route.bow, step / 6) for step in range(7))
                points += [QPointF(*at).toPoint() for at in curve]
        return points

    def view_moved(self) -> None:
        if self.current:
            self.current = ""
            self.card.hide()
            self.hovered.emit("")

    def _activate(self, place: str) -> None:
        placing = self.placing
        if not place:
            return
        if placing is None or (place == placing.origin and place not in placing.legal):
            self.clicked.emit(place)
        elif place in placing.legal:
            self.set_placing(None)
            self._place(placing, place)
        else:
            self._just_placed = ""
            self._move_to(place)
            self.refused.emit(placing, place)

    def _place(self, placing: Placing, place: str) -> None:
        self._just_placed = place
        self.dropped.emit(placing, place)

    # Carrying a pin. Positions are in this widget's pixels, and may lie outside it.

    @property
    def carrying(self) -> bool:
        return self._carried is not None

    def begin_carrying(self, placing: Placing, start: QPointF) -> None:
        hand = Hand(self.window())
        hand.take(placing, self.mapTo(self.window(), start.toPoint()))
        self._carried, self._turned_away, self._just_placed = (placing, hand), None, ""
        self.setFocus()
        self._redraw()

    def carry_to(self, position: QPointF) -> None:
        if self._carried:
            placing, hand = self._carried
            self._carried_to = position
            self._move_to(self.place_at(position))
            barred = self._barred(self.current)
            hand.follow(self.mapTo(self.window(), position.toPoint()), barred=barred)
            if placing.tethered:
                self.update()

    def drop_at(self, position: QPointF | None) -> None:
        """End the drag. With no position it is called off."""
        if not self._carried:
            return
        placing, hand = self._carried
        place = "" if position is None else self.place_at(position)
        barred = self._barred(place)
        removed = position is not None and not place and placing.removable
        self._carried, self._pressed = None, None
        if place in placing.legal or removed:
            hand.let_go()
            self.set_placing(None)
        else:
            hand.slide_home()
            self._redraw()
        if place in placing.legal:
            self._place(placing, place)
        elif removed:
            self.taken_off.emit(placing)
        elif barred:
            self.current, self._turned_away = place, placing
            self._show_card()
            self.refused.emit(placing, place)

    def let_go(self) -> None:
        self.drop_at(None)
        self._pressed = None

    def _placing_from(self, position: QPointF) -> Placing | None:
        reach = (PIN_REACH + 3) * label_size(self.zoom)
        for place, spot in self.overlay.spots.items():
            for index, pin in enumerate(spot.pins):
                movable = pin.movable and place in self.city.by_id
                if movable and QLineF(self.pin_point(place, index), position).length() < reach:
                    armed = self.placing if self.placing and self.placing.origin == place else None
                    return armed or self.pick_up(place, pin)
        if self.placing and self.placing.origin and self.placing.origin == self.place_at(position):
            return self.placing
        return None

    # Events

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (_LEFT, Qt.MouseButton.MiddleButton):
            self._pressed, self._panning = event.position(), event.button() != _LEFT

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if self._pressed is None:
            self._move_to(self.place_at(position))
            return
        if not (self._carried or self._panning) and is_a_drag(self._pressed, position):
            if placing := self._placing_from(self._pressed):
                self.begin_carrying(placing, self._pressed)
            else:
                self._panning = True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        if self._carried:
            self.carry_to(position)
        elif self._panning:
            self.pan_by(position - self._pressed)
            self._pressed = position

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        self.unsetCursor()
        if self._carried:
            self.drop_at(event.position() if event.button() == _LEFT else None)
        elif pressed is not None and not self._panning and event.button() == _LEFT:
            self._activate(self.place_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click of a pair would place the next warband's pin on the same street."""

    def leaveEvent(self, event: QEvent) -> None:
        # The note that offers the override may open under the pointer, which counts as leaving.
        if not (self._carried or self._turned_away):
            self._move_to("")

    def hideEvent(self, event: QHideEvent) -> None:
        self.let_go()
        self._move_to("")
        super().hideEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.current:
            self.menu_wanted.emit(self.current, self.mapToGlobal(self.point_of(self.current)))
        elif not self._carried:
            self.menu_wanted.emit(self.place_at(event.pos()), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._step(ARROWS[Qt.Key(key)])
        elif event.text().isdecimal():
            self._type(event.text())
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.current:
            self._typed = ("", 0.0)
            if not event.isAutoRepeat():
                self._activate(self.current)
        elif key == Qt.Key.Key_Escape and self._carried:
            self.drop_at(None)
        elif key == Qt.Key.Key_Escape and self.placing:
            self.set_placing(None)
            self.disarmed.emit()
        else:
            super().keyPressEvent(event)

    def _type(self, digit: str) -> None:
        typed, when = self._typed
        number = typed + digit
        if time.monotonic() - when > _TYPING_SECONDS or number not in self.city.by_id:
            number = digit
        self._typed = number, time.monotonic()
        if number in self.city.by_id:
            self.point_at(number)

    def _step(self, way: tuple[int, int]) -> None:
        legal = self.placing.legal if self.placing and not self.current else None
        if place := min(legal, key=in_order) if legal else self.place_towards(self.current, way):
            self.point_at(place)

    def _under_label(self, place: str) -> QRegion:
        """What a place's ribbon and pins cover, so that its outline passes behind them."""
        size, at = label_size(self.zoom), self.point_of(place)
        to_screen = QTransform(size, 0, 0, size, at.x(), at.y())
        label = lay_out(self.city.place(place), self.overlay.spot(place))
        covered = QRegion()
        for box in label.discs():
            covered += QRegion(to_screen.mapRect(box).toRect(), QRegion.RegionType.Ellipse)
        return covered + to_screen.mapRect(label.ribbon()).toRect()

    def paint_live(self, painter: QPainter) -> None:
        barred = self._barred(self.current)
        if self.current:
            uncovered = QPainterPath()
            uncovered.addRegion(QRegion(self.rect()) - self._under_label(self.current))
            painter.setClipPath(uncovered)
            shade = theme.tint(INK, 0.22) if barred else theme.tint("#FFFBE8", 0.14)
            use(painter, shade, pen(INK, 4))
            self.paint_outline(painter, self.current)
            use(painter, None, pen("#FFFBE8", 2, (6, 5) if barred else ()))
            self.paint_outline(painter, self.current)
            painter.setClipping(False)
        if self._carried and self._carried[0].tethered and (origin := self._carried[0].origin):
            start, end = self.point_of(origin), self._carried_to
            colour = theme.BLOOD if barred else self._carried[0].badge.colour
            ends = (start.x(), start.y()), (end.x(), end.y())
            paint_route(painter, *ends, RouteStyle.MOVE, label_size(self.zoom), colour)
