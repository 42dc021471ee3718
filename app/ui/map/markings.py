"""An overlay painted on a city's artwork."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QRegion, QTransform

from app.engine.service.campaign.overlay import (
    DrawnRoute,
    Overlay,
    Place,
    Point,
    RouteStyle,
    Spot,
    along,
    berthed,
)
from app.ui import theme
from app.ui.kit.brushwork import halves
from app.ui.map import washes
from app.ui.map.art.artwork import Artwork
from app.ui.map.art.inks import INK, around, grown, pen, use
from app.ui.map.art.parchment import ornament_scale, title_box
from app.ui.map.labels import label_box, label_size, paint_label
from app.ui.map.pins import FADED, TONES
from app.ui.map.routes import paint_route, paint_tag, route_box
from app.ui.theme import tint

_CAPTION_WIDTH = 240
_FAR = 0.5
"""Below this zoom there is no room for ribbons."""


def _looks_different(one: Spot, other: Spot) -> bool:
    """Notes are for the hover card alone."""
    return one != other and one.but(notes=other.notes) != other


class Markings:
    """One overlay at one zoom, which is in screen pixels to the map unit."""

    def __init__(self, artwork: Artwork, overlay: Overlay, zoom: float) -> None:
        self._artwork = artwork
        self._city = berthed(artwork.source, overlay.ships)
        self._overlay = overlay
        self._zoom = zoom
        self._size = label_size(zoom) / zoom

    def _reach(self, place: Place, overlay: Overlay) -> QRectF:
        box = label_box(place, overlay.spot(place.id))
        label = QTransform(self._size, 0, 0, self._size, *place.at).mapRect(grown(box, 3))
        ground = grown(self._artwork.boxes[place.id], 8) if place.outline else around(place.at, 96)
        return label | ground

    def _shown(self, route: DrawnRoute) -> bool:
        return all(end in self._city.by_id for end in route.ends)

    def _ends(self, route: DrawnRoute) -> tuple[Point, Point]:
        return self._city.place(route.ends[0]).at, self._city.place(route.ends[1]).at

    def changes_from(self, old: Overlay) -> list[QRectF]:
        """The parts of the map that look different under another overlay."""
        new = self._overlay
        if new.ships != old.ships:
            return [self._artwork.page]
        relit = new.glowing ^ old.glowing
        boxes = [
            self._reach(place, new) | self._reach(place, old)
            for place in self._city.places
            if place.id in relit or _looks_different(new.spot(place.id), old.spot(place.id))
        ]
        rerouted = filter(self._shown, set(new.routes) ^ set(old.routes))
        boxes += [route_box(*self._ends(route), self._size, route.bow) for route in rerouted]
        if new.caption != old.caption:
            boxes.append(grown(title_box(self._city), 60 * ornament_scale(self._city)))
        return boxes

    def strokes(self, painter: QPainter, seen: QRegion) -> Iterator[None]:
        """Paint all that touches a region of the map, pausing often."""
        overlay, outlines = self._overlay, self._artwork.outlines
        places = [
            place
            for place in self._city.places
            if seen.intersects(self._reach(place, overlay).toAlignedRect())
        ]
        for place in sorted(places, key=lambda place: not overlay.spot(place.id).fogged):
            spot = overlay.spot(place.id)
            if not place.outline:
                washes.wash_marker(painter, place, spot)
            elif seen.intersects(grown(self._artwork.boxes[place.id], 3).toAlignedRect()):
                if self._city.picture:
                    for line in (pen(tint(theme.CARD, 0.75), 4.4), pen(INK, 1.6)):
                        use(painter, None, line)
                        painter.drawPolygon(outlines[place.id])
                washes.wash_district(painter, place, outlines[place.id], spot)
            yield
        for place in places:
            if place.outline and place.id in overlay.glowing:
                spot = overlay.spot(place.id)
                washes.light_district(painter, outlines[place.id], held=bool(spot.holder))
                yield
        self._artwork.paint_stonework(painter, seen)
        yield
        routes = [
            route
            for route in filter(self._shown, overlay.routes)
            if seen.intersects(route_box(*self._ends(route), self._size, route.bow).toAlignedRect())
        ]
        yield from self._routes(painter, (r for r in routes if r.style != RouteStyle.MOVE))
        for place in sorted(places, key=lambda place: place.at[1]):
            self._label(painter, place)
            yield
        # A short arrow would be lost under its own places' names.
        yield from self._routes(painter, (r for r in routes if r.style == RouteStyle.MOVE))
        for route in routes:
            if route.label:
                paint_tag(
                    painter, along(*self._ends(route), route.bow, 0.5), self._size, route.label
                )
        if overlay.caption:
            self._caption(painter)

    def _routes(self, painter: QPainter, routes: Iterable[DrawnRoute]) -> Iterator[None]:
        for route in routes:
            colour = route.colour or TONES.get(route.tone, "")
            opacity = painter.opacity()
            painter.setOpacity(opacity * FADED if route.faded else opacity)
            paint_route(painter, *self._ends(route), route.style, self._size, colour, route.bow)
            painter.setOpacity(opacity)
            yield

    def _label(self, painter: QPainter, place: Place) -> None:
        lit = place.id in self._overlay.glowing
        painter.save()
        painter.translate(*place.at)
        painter.scale(self._size, self._size)
        if lit and not place.outline:
            washes.light_marker(painter)
        paint_label(painter, place, self._overlay.spot(place.id), lit=lit, brief=self._zoom < _FAR)
        painter.restore()

    def _caption(self, painter: QPainter) -> None:
        scale, font = ornament_scale(self._city), theme.body(16, italic=True)
        metrics, lines = QFontMetricsF(font), [self._overlay.caption]
        if metrics.horizontalAdvance(lines[0]) > _CAPTION_WIDTH:
            lines = halves(lines[0])
        lines = [metrics.elidedText(s, Qt.TextElideMode.ElideRight, _CAPTION_WIDTH) for s in lines]
        painter.save()
        painter.translate(title_box(self._city).topLeft())
        painter.scale(scale, scale)
        if self._city.picture:
            painter.translate(0, -42)
            use(painter, theme.CARD, pen(INK, 1))
            width = max(map(metrics.horizontalAdvance, lines))
            painter.drawRoundedRect(QRectF(-6, 42, width + 16, 7 + 17 * len(lines)), 4, 4)
        painter.setFont(font)
        painter.setPen(QColor(theme.CARD_TEXT))
        for place, line in enumerate(lines):
            painter.drawText(QPointF(2, 59 + 17 * place), line)
        painter.restore()
