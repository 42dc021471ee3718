"""Where the comet fell: scorched ground, cracks, terraces, and the wyrdstone at the bottom."""

import math
import random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from app.engine.city.geometry import between, heading, middle, stations, stepped
from app.engine.city.records import Crater, Point
from app.ui import theme
from app.ui.map.art.inks import INK, glow, pen, polygon, shape, trace, use
from app.ui.theme import tint

_TERRACES = ((1, "#A39062"), (0.83, "#6F6C3A"), (0.66, "#44531F"), (0.48, "#2B3D12"))
_SHARDS = ((-58, 19, 5), (55, 21, 5), (-27, 30, 6.5), (26, 33, 6.5), (-2, 44, 8.5))


def reach_of(crater: Crater) -> tuple[Point, float]:
    """Its centre and its radius."""
    centre = middle(crater.outline)
    return centre, max(1, sum(math.dist(centre, p) for p in crater.outline) / len(crater.outline))


def paint_scorch(painter: QPainter, crater: Crater, seed: int) -> None:
    chance = random.Random(f"{seed}/cracks")
    centre, radius = reach_of(crater)
    glow(painter, centre, radius * 2.5, "#4E4A22", 0.46, core=0.3)
    for start in crater.outline[::2]:
        way, crack = heading(centre, start), [start]
        for _ in range(chance.randint(2, 5)):
            crack.append(stepped(crack[-1], way, radius * 0.13, chance.uniform(-6, 6)))
        for length, width in ((len(crack), 0.5), (len(crack) * 2 // 3, 0.9), (2, 1.5)):
            use(painter, None, pen(tint("#4F5A1E", 0.7), width))
            painter.drawPolyline(polygon(crack[:length]))


def paint_crater(painter: QPainter, crater: Crater, seed: int, *, crystal: bool) -> None:
    chance = random.Random(f"{seed}/crater")
    centre, radius = reach_of(crater)
    for part, colour in _TERRACES:
        slip = 0.035 if part < 1 else 0
        ring = [between(centre, p, part + chance.uniform(-slip, slip)) for p in crater.outline]
        use(painter, colour, pen(tint(INK, 0.9), 1.5 if part == 1 else 0.8))
        painter.drawPath(shape(ring))
        hachures = QPainterPath()
        for spot, _ in stations([*ring, ring[0]], 2.8):
            inward = stepped(spot, heading(spot, centre), radius * chance.uniform(0.05, 0.15))
            trace(hachures, [spot, inward])
        painter.strokePath(hachures, pen(tint("#20180C", 0.5), 0.55))
    glow(painter, centre, radius * 0.95, theme.GLOW, 0.55)
    for _ in range(20):
        spark = between(centre, chance.choice(crater.outline), chance.uniform(0.35, 0.85))
        size = chance.uniform(0.5, 1.3)
        glow(painter, spark, size * 4.5, "#CFFF5A", 0.6)
        use(painter, "#EFFFB8")
        painter.drawEllipse(QPointF(*spark), size, size)
    painter.save()
    painter.translate(*centre)
    painter.scale(radius / 60, radius / 60)
    if crystal:
        _crystal(painter)
        _name(painter, crater.name)
    painter.restore()


def _crystal(painter: QPainter) -> None:
    for lean, tall, half in _SHARDS:
        painter.save()
        painter.translate(lean / 9, 16)
        painter.rotate(lean)
        for side, colour in ((-1, "#D3F77A"), (1, "#86C226")):
            use(painter, colour, pen("#1B2A08", 1.1))
            facet = [(0, 0), (side * half * 0.5, 0), (side * half, -tall * 0.72), (0, -tall)]
            painter.drawPolygon(polygon(facet))
        painter.restore()


def _name(painter: QPainter, name: str) -> None:
    font = theme.names(17, italic=True)
    letters = QPainterPath()
    letters.addText(-QFontMetricsF(font).horizontalAdvance(name) / 2, 39, font, name)
    painter.strokePath(letters, pen(tint("#161C08", 0.9), 3.2))
    painter.fillPath(letters, QColor("#F6F2D4"))
