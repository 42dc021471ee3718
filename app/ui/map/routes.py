"""Lines between places: known routes, barricades, sewers and the arrows of moves."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from app.engine.service.campaign.overlay import (
    STRAIGHT,
    Bow,
    Point,
    RouteStyle,
    along,
    heading,
    pulls,
    stepped,
)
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
_TUNNEL_BOW = (0.11, 0.11)
_STEEP, _UNDER_NAME = -0.6, 52
"""An arrow that climbs to a place stops under its name."""
_SHAFT = 8
"""The straight pieces of an arrow's curve."""


def route_box(start: Point, end: Point, size: float, bow: Bow) -> QRectF:
    """All that a route between two points may paint on."""
    spare = 70 * size + math.dist(start, end) * max(map(abs, bow + _TUNNEL_BOW)) * 0.75
    return polygon((start, end)).boundingRect().adjusted(-spare, -spare, spare, spare)


def paint_route(
    painter: QPainter,
    start: Point,
    end: Point,
    style: RouteStyle,
    size: float = 1,
    colour: str = "",
    bow: Bow = STRAIGHT,
) -> None:
    """`size` is the length of a label's unit, in the painter's own units."""
    colour = colour or _COLOURS[style]
    way = heading(start, end)
    bow = _TUNNEL_BOW if style == RouteStyle.TUNNEL else bow
    centre, line = along(start, end, bow, 0.5), QPainterPath(QPointF(*start))
    first, last = pulls(start, end, bow)
    line.cubicTo(*first, *last, *end)
    if style == RouteStyle.TUNNEL:
        painter.strokePath(line, pen(tint("#17120A", 0.72), 8.5 * size))
        painter.strokePath(line, pen(tint(_CASING, 0.95), 5.5 * size, (9 * size, 4 * size)))
        painter.strokePath(line, pen(colour, 3.4 * size, (9 * size, 4 * size)))
    elif style == RouteStyle.MOVE:
        _arrow(painter, start, end, bow, size, colour)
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


def _arrow(painter: QPainter, start: Point, end: Point, bow: Bow, size: float, colour: str) -> None:
    length = math.dist(start, end) or 1
    from_below = heading(along(start, end, bow, 0.9), end)[1] < _STEEP
    tip = max(length - (_UNDER_NAME if from_below else 19) * size, length * 0.6)
    neck = max(tip - 15 * size, 0)
    tail = min(17 * size, neck)
    side = [
        (tail + (neck - tail) * n / _SHAFT, (1.8 + 1.6 * n / _SHAFT) * size)
        for n in range(_SHAFT + 1)
    ]
    side.append((neck - 2 * size, 9.5 * size))

    def corner(far: float, across: float) -> Point:
        here, ahead = (along(start, end, bow, (far + more) / length) for more in (0, 1))
        return stepped(here, heading(here, ahead), 0, across)

    corners = [*side, (tip, 0), *((far, -across) for far, across in reversed(side))]
    arrow = polygon(corner(*each) for each in corners)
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
