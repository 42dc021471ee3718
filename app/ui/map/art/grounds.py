"""Open ground among the houses: graveyards, greens, and the stockades outside the wall."""

import math
import random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from app.engine.city.geometry import between, stations
from app.engine.city.records import City, Line, Place, PlaceKind, Point, Special
from app.ui.map.art.countryside import paint_tree
from app.ui.map.art.inks import GROUND, INK, STONE, pen, polygon, shape, trace, use
from app.ui.theme import tint

_GREEN_ICONS = ("dead-wood", "willow-tree", "flowers")


def ring_around(place: Place, radius: float) -> Line:
    chance = random.Random(place.id)
    angles = [math.tau * corner / 14 for corner in range(14)]
    reaches = [radius * chance.uniform(0.93, 1.07) for _ in angles]
    return tuple(
        (place.at[0] + reach * math.cos(angle), place.at[1] + reach * math.sin(angle) * 0.85)
        for angle, reach in zip(angles, reaches, strict=True)
    )


def _is_graveyard(place: Place) -> bool:
    return place.special == Special.GRAVEYARD or place.icon == "graveyard"


def open_ground(place: Place) -> Line:
    """The outline of a place's graveyard or green, or nothing if it is built over."""
    if not (_is_graveyard(place) or place.special == Special.COMMONS or place.icon in _GREEN_ICONS):
        return ()
    if not place.outline:
        return ring_around(place, 44)
    part = 0.88 if _is_graveyard(place) else 0.72
    return tuple(between(place.at, corner, part) for corner in place.outline)


def paint_open_ground(painter: QPainter, place: Place, outline: Line) -> None:
    chance = random.Random(f"{place.id}/ground")
    graves = _is_graveyard(place)
    fence = pen(tint(INK, 0.7), 0.9, (4, 1.5)) if graves else pen(tint("#56622C", 0.6), 0.8)
    use(painter, tint("#8B8C6A" if graves else "#93A560", 0.42), fence)
    painter.drawPath(shape(outline))
    inner = polygon(between(place.at, corner, 0.9) for corner in outline)
    box = inner.boundingRect()
    for row in range(round(box.top()) + 5, round(box.bottom()), 11):
        for column in range(round(box.left()), round(box.right()), 10):
            spot = column + chance.uniform(-3, 3), row + chance.uniform(-2.5, 2.5)
            luck = chance.random()
            if not inner.containsPoint(QPointF(*spot), Qt.FillRule.WindingFill):
                continue
            if luck < (0.06 if graves else 0.2):
                paint_tree(painter, spot, chance.uniform(0.8, 1.1), dead=graves or luck < 0.06)
            elif graves and luck < 0.8:
                _grave(painter, spot, chance)
            elif luck > 0.55:
                _tuft(painter, spot)


def _grave(painter: QPainter, spot: Point, chance: random.Random) -> None:
    painter.save()
    painter.translate(*spot)
    painter.rotate(chance.uniform(-14, 14))
    if chance.random() < 0.5:
        use(painter, None, pen(tint(INK, 0.85), 0.9))
        painter.drawLine(QPointF(0, 2), QPointF(0, -4.4))
        painter.drawLine(QPointF(-2, -2.4), QPointF(2, -2.4))
    else:
        use(painter, STONE, pen(tint(INK, 0.85), 0.6))
        painter.drawRoundedRect(QRectF(-1.9, -3.6, 3.8, 5.6), 1.7, 1.7)
    painter.setPen(pen(tint(INK, 0.55), 0.8))
    painter.drawLine(QPointF(-2.6, 2), QPointF(2.8, 2))
    painter.restore()


def _tuft(painter: QPainter, spot: Point) -> None:
    blades = QPainterPath()
    for lean in (-1, 0, 1):
        trace(blades, [(lean * 0.9, 0), (lean * 2, -3 + abs(lean))])
    painter.strokePath(blades.translated(*spot), pen(tint("#46511F", 0.7), 0.55))


def stockade(place: Place, city: City) -> Line:
    """The fence around a settlement that is shown as a marker, or nothing."""
    fenced = place.kind == PlaceKind.SETTLEMENT and not place.outline
    return ring_around(place, min(52, city.height / 18)) if fenced else ()


def paint_stockade(painter: QPainter, outline: Line) -> None:
    use(painter, tint(GROUND, 0.9))
    painter.drawPath(shape(outline))
    use(painter, "#A9824E", pen(INK, 0.6))
    stakes = sorted((spot for spot, _ in stations([*outline, outline[0]], 3)), key=lambda s: s[1])
    stake = polygon([(-1.3, 1.5), (-1.3, -3.4), (0, -5.4), (1.3, -3.4), (1.3, 1.5)])
    for spot in stakes:
        painter.drawPolygon(stake.translated(*spot))
