"""The city wall with its towers, gatehouses and breaches, drawn as if seen from the south."""

import math
import random
from collections.abc import Callable
from functools import cache
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF

from app.engine.city.geometry import heading, middle, stations, stepped
from app.engine.city.records import City, Point
from app.ui.map.art.inks import INK, STONE, STONE_SHADE, TILE, around, grown, pen, polygon, use
from app.ui.map.art.river import water_of
from app.ui.map.art.stamps import stamp
from app.ui.theme import tint

_BREACH = 15
_STRETCH = 40
_HEAPS = 3
"""Different ones of rubble."""


class Walls:
    def __init__(self, city: City) -> None:
        self._seed = city.seed
        centre = middle(city.wall)

        def outset(point: Point) -> Point:
            return stepped(point, heading(centre, point), 4.5)

        water = polygon(water_of(city.river, 3) if city.river else ())
        self._breaches = [outset(breach) for breach in city.breaches]
        self._gates = [outset(gate) for gate in city.gates]
        corners = [outset(corner) for corner in city.wall]

        @cache
        def wet(spot: Point) -> bool:
            return water.containsPoint(QPointF(*spot), Qt.FillRule.WindingFill)

        def stands(spot: Point) -> bool:
            return not wet(spot) and all(math.dist(spot, b) > _BREACH for b in self._breaches)

        steps = [spot for spot, _ in stations([*corners, corners[0]], 4)]
        steps += steps[:1]
        runs = [list(run) for standing, run in groupby(steps, stands) if standing]
        self._stretches: list[QPolygonF] = [
            polygon(run[start : start + _STRETCH + 1])
            for run in runs
            for start in range(0, len(run) - 1, _STRETCH)
        ]
        towers = [
            end
            for dry, group in groupby(steps, lambda spot: not wet(spot))
            if dry and (run := list(group))
            for end in (run[0], run[-1])
            if end != steps[0]
        ]
        for corner in corners:
            others = [*towers, *self._gates, *self._breaches]
            if stands(corner) and all(math.dist(corner, other) > 34 for other in others):
                towers.append(corner)
        chance = random.Random(f"{city.seed}/towers")
        tops = (_roofed_top, _battlements, _battlements, _broken_top)
        self._towers = [(spot, chance.choice(tops)) for spot in towers]

    def paint(self, painter: QPainter, shows: Callable[[QRectF], bool]) -> None:
        stretches = [s for s in self._stretches if shows(grown(s.boundingRect(), 14))]
        for drop, line in (
            (5.5, _butted(pen(tint(INK, 0.16), 10))),
            (2, _butted(pen(INK, 9))),
            (2, _butted(pen("#85704F", 7))),
            (-1.5, _butted(pen(INK, 7))),
            (-1.5, _butted(pen(STONE, 5.2))),
            (-4.4, pen(INK, 3.2, (3.8, 2.6))),
            (-4.2, pen(STONE, 2, (0.01, 0.6, 2.6, 3.19))),
        ):
            use(painter, None, line)
            for stretch in stretches:
                painter.drawPolyline(stretch.translated(0, drop))
        for number, breach in enumerate(self._breaches):
            if shows(around(breach, 40)):
                stamp(painter, breach, 30, _rubble, f"{self._seed}/{number % _HEAPS}")
        for spot, top in self._towers:
            if shows(around(spot, 40)):
                stamp(painter, spot, 26, _tower, top)
        for gate in self._gates:
            if shows(around(gate, 40)):
                stamp(painter, gate, 27, _gatehouse)


def _butted(line: QPen) -> QPen:
    line.setCapStyle(Qt.PenCapStyle.FlatCap)
    return line


def _roofed_top() -> list[Point]:
    return [(-6, -13), (6, -13)]


def _battlements() -> list[Point]:
    teeth = [(-7.5, -18), (-4.3, -18), (-4.3, -15), (-1.6, -15), (-1.6, -18)]
    left = [(-6, -11), (-7.5, -13), *teeth]
    return [*left, *((-x, y) for x, y in reversed(left))]


def _broken_top() -> list[Point]:
    return [(-6, -14), (-3.5, -15.5), (-2.4, -10), (0.4, -11), (1.6, -5.5), (4, -7.5), (6.3, -4)]


def _tower(painter: QPainter, top: Callable[[], list[Point]], foot: Point = (0, 0)) -> None:
    painter.save()
    painter.translate(*foot)
    use(painter, tint(INK, 0.22))
    painter.drawEllipse(QPointF(3, 7.5), 9, 3.2)
    body = QPainterPath(QPointF(-6.8, 6.5))
    for x, y in [*top(), (6.8, 6.5)]:
        body.lineTo(x, y)
    body.quadTo(0, 10.5, -6.8, 6.5)
    light = QLinearGradient(-7, 0, 7, 0)
    for stop, colour in ((0, STONE), (0.3, "#F6EBCC"), (0.62, STONE), (1, STONE_SHADE)):
        light.setColorAt(stop, colour)
    use(painter, light, pen(INK, 1))
    painter.drawPath(body)
    painter.setPen(pen(tint(INK, 0.35), 0.5))
    for x, y in ((-5, 3.4), (1.5, 5), (2.5, 0.4)):
        painter.drawLine(QPointF(x, y), QPointF(x + 3, y))
    use(painter, INK)
    painter.drawRoundedRect(QRectF(-1.4, -6.5, 1.9, 5), 1, 1)
    if top is _roofed_top:
        use(painter, TILE, pen(INK, 1))
        painter.drawPolygon(polygon([(-8.4, -12), (0, -25), (8.4, -12), (0, -10.6)]))
        use(painter, tint(INK, 0.3))
        painter.drawPolygon(polygon([(1.4, -10.8), (0, -25), (8.4, -12)]))
    painter.restore()


def _gatehouse(painter: QPainter) -> None:
    use(painter, STONE, pen(INK, 1))
    teeth = [(-9, -13), (-4.6, -13), (-4.6, -10.4), (-1.8, -10.4), (-1.8, -13)]
    front = [(-9, 7.5), *teeth, *((-a, b) for a, b in reversed(teeth)), (9, 7.5)]
    painter.drawPolygon(polygon(front))
    arch = QPainterPath(QPointF(-5.4, 7.5))
    arch.cubicTo(-6.6, -10, 6.6, -10, 5.4, 7.5)
    use(painter, "#241A10")
    painter.drawPath(arch)
    for side in (-14, 14):
        _tower(painter, _roofed_top, (side, 1))


def _rubble(painter: QPainter, seed: str) -> None:
    chance = random.Random(seed)
    for _ in range(34):
        spot = chance.gauss(0, 7.5), chance.gauss(0, 6)
        box = around(spot, chance.uniform(0.9, 2.4))
        use(painter, chance.choice((STONE, STONE, STONE_SHADE)), pen(INK, 0.6))
        corners = (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())
        painter.drawPolygon(
            polygon((c.x() + chance.uniform(-1, 1), c.y() + chance.uniform(-1, 1)) for c in corners)
        )
