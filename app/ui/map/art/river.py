"""The river, its name, and its bridges."""

import math
import random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath

from app.engine.city.geometry import alongside, between, heading, stations
from app.engine.city.records import Bridge, City, Line, River
from app.ui import theme
from app.ui.map.art.inks import INK, STONE, pen, polygon, trace, use
from app.ui.theme import tint

_DEEP = "#2C4548"


def water_of(river: River, margin: float = 0) -> Line:
    """The outline of the water, with some of each bank."""
    half = river.width / 2 + margin
    return (*alongside(river.course, -half), *reversed(alongside(river.course, half)))


def paint_river(painter: QPainter, city: City, river: River) -> None:
    chance = random.Random(f"{city.seed}/river")
    half = river.width / 2
    for margin, colour in (
        (0, "#6F918F"),
        (-0.14, "#7F9F9B"),
        (-0.34, "#8BA9A3"),
        (-0.6, "#93AFA7"),
    ):
        use(painter, colour)
        painter.drawPolygon(polygon(water_of(river, margin * half)))
    for part in (-0.8, -0.58, -0.3, 0.02, 0.32, 0.6, 0.8):
        dashes = [chance.uniform(*span) for _ in range(5) for span in ((10, 46), (6, 34))]
        ripple = tint(_DEEP, 0.4) if abs(part) > 0.5 else tint("#E6F0E4", 0.42)
        use(painter, None, pen(ripple, 0.65, dashes))
        painter.drawPolyline(polygon(alongside(river.course, part * half)))
    use(painter, None, pen(INK, 1.4))
    for side in (-half, half):
        painter.drawPolyline(polygon(alongside(river.course, side)))
    _name(painter, city, river)


def paint_islands(painter: QPainter, city: City, river: River) -> None:
    """A marker that stands in the water, and not on a bridge, stands on a rock."""
    water = polygon(water_of(river))
    for place in city.places:
        wet = water.containsPoint(QPointF(*place.at), Qt.FillRule.WindingFill)
        bridged = any(math.dist(between(*b.ends), place.at) < river.width for b in city.bridges)
        if wet and not (bridged or place.outline):
            chance, (x, y) = random.Random(place.id), place.at
            angles = [math.tau * corner / 16 for corner in range(16)]
            reaches = [river.width * chance.uniform(0.85, 1.05) for _ in angles]
            shore = [
                (x + 0.44 * reach * math.cos(angle), y + 0.95 * reach * math.sin(angle))
                for angle, reach in zip(angles, reaches, strict=True)
            ]
            use(painter, None, pen(tint("#E6F0E4", 0.6), 5))
            painter.drawPolygon(polygon(shore))
            for part, colour in ((1, "#A8997A"), (0.78, "#CDBE98")):
                use(painter, colour, pen(INK, part))
                painter.drawPolygon(polygon(between(place.at, spot, part) for spot in shore))


def _name(painter: QPainter, city: City, river: River) -> None:
    """Letter the name along the stream, on the open reach nearest the middle of the map."""
    course = river.course if river.course[0][0] < river.course[-1][0] else river.course[::-1]
    steps = list(stations(course, 1))
    font = theme.names(min(17, river.width * 0.42), italic=True)
    widths = [QFontMetricsF(font).horizontalAdvance(letter) + 1.7 for letter in river.name]
    length = math.ceil(sum(widths))
    busy = [between(*bridge.ends) for bridge in city.bridges] + [p.at for p in city.places]

    def merit(start: int) -> float:
        spot = steps[start + length // 2][0]
        room = min((math.dist(spot, thing) for thing in busy), default=length)
        return min(room, length / 2 + 24) * 20 - abs(spot[0] - city.width / 2)

    if not river.name or len(steps) <= length:
        return
    along: float = max(range(0, len(steps) - length, max(12, len(steps) // 100)), key=merit)
    painter.setFont(font)
    painter.setPen(tint("#1F3336", 0.9))
    for letter, width in zip(river.name, widths, strict=True):
        spot, way = steps[int(along)]
        painter.save()
        painter.translate(*spot)
        painter.rotate(math.degrees(math.atan2(way[1], way[0])))
        painter.drawText(QPointF(along % 1, 5), letter)
        painter.restore()
        along += width


def paint_bridge(painter: QPainter, bridge: Bridge) -> None:
    way, half = heading(*bridge.ends), math.dist(*bridge.ends) / 2
    painter.save()
    painter.translate(*between(*bridge.ends))
    painter.rotate(math.degrees(math.atan2(way[1], way[0])))
    parapets = QPainterPath()
    for side in (-1, 1):
        parapets.moveTo(-half, side * 9.5)
        parapets.cubicTo(-half + 9, side * 5, half - 9, side * 5, half, side * 9.5)
    deck = QPainterPath(QPointF(-half, -9.5))
    deck.cubicTo(-half + 9, -5, half - 9, -5, half, -9.5)
    deck.lineTo(half, 9.5)
    deck.cubicTo(half - 9, 5, -half + 9, 5, -half, 9.5)
    use(painter, tint(_DEEP, 0.4))
    painter.drawRect(QRectF(-half + 8, -11, 2 * half - 16, 18))
    use(painter, "#C9B588", pen(INK, 0.7))
    for pier in (-half / 3.4, half / 3.4):
        corners = ((-2.6, -8), (0, -12), (2.6, -8), (2.6, 8), (0, 12), (-2.6, 8))
        painter.drawPolygon(polygon((pier + x, y) for x, y in corners))
    use(painter, STONE)
    painter.drawPath(deck)
    cobbles = QPainterPath()
    for step in range(-int(half) + 4, int(half) - 2, 4):
        trace(cobbles, [(step, -5), (step, 5)])
    painter.strokePath(cobbles, pen(tint(INK, 0.28), 0.5))
    painter.strokePath(parapets, pen(INK, 2.8))
    painter.strokePath(parapets, pen("#DCCAA0", 1.3))
    painter.restore()
