"""Lines between places: known routes, barricades, sewers and the arrows of moves."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from app.engine.city.geometry import between, heading, stepped
from app.engine.city.records import Point
from app.engine.service.campaign.overlay import RouteStyle
from app.ui import theme
from app.ui.map.art.inks import INK, around, pen, polygon, trace, use
from app.ui.theme import tint

_COLOURS = {
    RouteStyle.KNOWN: "#2459A6",
    RouteStyle.TUNNEL: "#3C4A1E",
    RouteStyle.CLOSED: "#7A2A20",
    RouteStyle.PLANNED: "#2459A6",
    RouteStyle.MOVE: theme.WYRDSTONE_ON_CARD,
}
_CASING = "#FBF3DC"
_TUNNEL_BOW = 0.16


def route_box(start: Point, end: Point, size: float) -> QRectF:
    """All that a route between two points may paint on."""
    spare = 70 * size + math.dist(start, end) * _TUNNEL_BOW / 2
    return polygon((start, end)).boundingRect().adjusted(-spare, -spare, spare, spare)


def paint_route(
    painter: QPainter,
    start: Point,
    end: Point,
    style: RouteStyle,
    size: float = 1,
    colour: str = "",
) -> None:
    """`size` is the length of a label's unit, in the painter's own units."""
    colour = colour or _COLOURS[style]
    way, length = heading(start, end), math.dist(start, end)
    centre = between(start, end)
    line = trace(QPainterPath(), [start, end])
    if style == RouteStyle.TUNNEL:
        line = QPainterPath(QPointF(*start))
        line.quadTo(*stepped(centre, way, 0, length * _TUNNEL_BOW), *end)
        painter.strokePath(line, pen(tint("#17120A", 0.72), 8.5 * size))
        painter.strokePath(line, pen(tint(_CASING, 0.95), 5.5 * size, (9 * size, 4 * size)))
        painter.strokePath(line, pen(colour, 3.4 * size, (9 * size, 4 * size)))
    elif style == RouteStyle.MOVE:
        _arrow(painter, start, way, length, size, colour)
    else:
        dashes = () if style == RouteStyle.KNOWN else (5 * size, 4 * size)
        painter.strokePath(line, pen(tint(_CASING, 0.85), 6 * size))
        painter.strokePath(line, pen(colour, 2.7 * size, dashes))
        if style == RouteStyle.CLOSED:
            cross = QPainterPath()
            for lean in (-6 * size, 6 * size):
                trace(
                    cross,
                    [stepped(centre, way, -6 * size, lean), stepped(centre, way, 6 * size, -lean)],
                )
            painter.strokePath(cross, pen(_CASING, 6.5 * size))
            painter.strokePath(cross, pen(theme.BLOOD, 3.4 * size))


def _arrow(
    painter: QPainter, start: Point, way: Point, length: float, size: float, colour: str
) -> None:
    tip = max(length - 19 * size, length * 0.6)
    neck = max(tip - 15 * size, 0)
    side = [(0.0, 1.8 * size), (neck, 3.4 * size), (neck - 2 * size, 9.5 * size)]
    corners = [*side, (tip, 0), *((along, -across) for along, across in reversed(side))]
    arrow = polygon(stepped(start, way, *corner) for corner in corners)
    use(painter, None, pen(tint(INK, 0.85), 3.6 * size))
    painter.drawPolygon(arrow)
    use(painter, colour, pen(_CASING, 1.5 * size))
    painter.drawPolygon(arrow)


def paint_tag(painter: QPainter, at: Point, size: float, text: str) -> None:
    painter.save()
    painter.translate(*at)
    painter.scale(size, size)
    painter.setFont(theme.bold(14))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 116)
    half = painter.fontMetrics().horizontalAdvance(text) / 2
    box = around((0, 0), 10).adjusted(3 - half, 0, half - 3, 0)
    use(painter, theme.NIGHT, pen(_CASING, 1))
    painter.drawRoundedRect(box, 10, 10)
    painter.setPen(QColor(theme.CARD))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
