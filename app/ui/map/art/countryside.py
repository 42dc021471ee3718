"""Outside the wall: roads from the gates, fallow fields and woods."""

import math
import random
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from app.engine.city.geometry import heading, middle, stepped
from app.engine.city.records import City, Point
from app.ui.map.art.houses import Vacancy
from app.ui.map.art.inks import INK, LEAF, around, grown, pen, polygon, trace, use
from app.ui.map.art.parchment import compass_box, ornament_scale, page_of, title_box
from app.ui.map.art.river import water_of
from app.ui.theme import tint


class Countryside:
    def __init__(self, city: City) -> None:
        self._city = city
        self._chance = random.Random(f"{city.seed}/countryside")
        self._centre = middle(city.wall)
        self._roads = [self._road(gate) for gate in city.gates]
        scale = ornament_scale(city)
        self._ground = Vacancy(page_of(city), fineness=0.5 / max(1, scale / 2))
        with self._ground.painting() as painter:
            painter.fillRect(grown(page_of(city), -20 * scale), Qt.GlobalColor.white)
            use(painter, "black")
            painter.drawPolygon(
                polygon(stepped(p, heading(self._centre, p), 21) for p in city.wall)
            )
            painter.drawPolygon(polygon(water_of(city.river, 10) if city.river else ()))
            for box in (grown(title_box(city), 16 * scale), compass_box(city)):
                painter.drawRect(box)
            for place in city.places:
                if not place.outline:
                    painter.drawEllipse(around(place.at, 62))
            use(painter, None, pen("black", 24))
            for road in self._roads:
                painter.drawPolyline(polygon(road))
            use(painter, "black")
            growth = scale**1.6
            self._fields = list(self._scatter_fields(painter, round(110 * growth)))
        self._trees = sorted(self._scatter_trees(round(230 * growth)), key=lambda tree: tree[1])

    def _road(self, gate: Point) -> list[Point]:
        way, phase = heading(self._centre, gate), self._chance.uniform(0, math.tau)
        return [
            stepped(gate, way, far, min(far / 9, 12) * math.sin(far / 38 + phase))
            for far in range(0, round(200 * ornament_scale(self._city)), 8)
        ]

    def _anywhere(self) -> Point:
        return self._chance.uniform(0, self._city.width), self._chance.uniform(0, self._city.height)

    def _is_open(self, spot: Point) -> bool:
        return self._ground.is_free(*spot)

    def _scatter_fields(
        self, mask: QPainter, tries: int
    ) -> Iterator[tuple[Point, Point, float, float]]:
        for _ in range(tries):
            corner, angle = self._anywhere(), self._chance.uniform(0, math.pi)
            way = math.cos(angle), math.sin(angle)
            for _ in range(3):
                long, wide = self._chance.uniform(30, 46), self._chance.uniform(17, 27)
                parts = ((0, 0), (1, 0), (1, 1), (0, 1), (0.5, 0.5))
                spots = [stepped(corner, way, long * a, wide * b) for a, b in parts]
                if all(map(self._is_open, spots)):
                    mask.drawPolygon(polygon(spots[:4]))
                    yield corner, way, long, wide
                corner = stepped(corner, way, self._chance.uniform(-8, 8), wide + 2.5)

    def _scatter_trees(self, woods: int) -> Iterator[tuple[float, float, float, bool]]:
        for _ in range(woods):
            heart, blighted = self._anywhere(), self._chance.random() < 0.3
            if not self._is_open(heart):
                continue
            wood: list[Point] = []
            for _ in range(self._chance.randint(3, 16)):
                spot = self._chance.gauss(heart[0], 16), self._chance.gauss(heart[1], 11)
                if self._is_open(spot) and all(math.dist(spot, tree) > 7 for tree in wood):
                    wood.append(spot)
                    dead = self._chance.random() < (0.8 if blighted else 0.1)
                    yield *spot, self._chance.uniform(0.8, 1.25), dead

    def strokes(self, painter: QPainter, seen: QRectF) -> Iterator[None]:
        for road in self._roads:
            for line in (pen(tint(INK, 0.45), 10.4, (7, 2, 2, 2)), pen("#EBDCB4", 9)):
                use(painter, None, line)
                painter.drawPolyline(polygon(road))
            use(painter, None, pen(tint(INK, 0.18), 0.6, (5, 4)))
            painter.drawPolyline(polygon(road))
        for number, (corner, way, long, wide) in enumerate(self._fields):
            if seen.intersects(around(corner, 60)):
                _field(painter, corner, way, long, wide, ("#8E9450", "#B98B3A")[number % 2])
                yield
        for x, y, size, dead in self._trees:
            if seen.intersects(around((x, y), 16)):
                paint_tree(painter, (x, y), size, dead=dead)
                yield


def _field(
    painter: QPainter, corner: Point, way: Point, long: float, wide: float, crop: str
) -> None:
    use(painter, tint(crop, 0.2), pen(tint(INK, 0.35), 0.6))
    corners = ((0, 0), (long, 0), (long, wide), (0, wide))
    painter.drawPolygon(polygon(stepped(corner, way, *spot) for spot in corners))
    painter.setPen(pen(tint(INK, 0.24), 0.5))
    for furrow in (wide * n / 8 for n in range(1, 8)):
        ends = stepped(corner, way, 2, furrow), stepped(corner, way, long - 2, furrow)
        painter.drawPolyline(polygon(ends))


def _crown() -> QPainterPath:
    crown = QPainterPath(QPointF(4.2, -6.5))
    for lobe in range(7):
        peak, dip = math.tau * (lobe + 0.5) / 7, math.tau * (lobe + 1) / 7
        crown.quadTo(
            6.1 * math.cos(peak),
            5.9 * math.sin(peak) - 6.5,
            4.2 * math.cos(dip),
            4 * math.sin(dip) - 6.5,
        )
    return crown


def _boughs() -> QPainterPath:
    boughs = QPainterPath()
    trace(boughs, [(0, 0), (0.4, -5), (-0.6, -9), (0.4, -12)])
    trace(boughs, [(0.3, -4), (3, -6.5), (3.6, -10)])
    trace(boughs, [(3, -6.5), (5.4, -7.2)])
    trace(boughs, [(0.2, -5.5), (-3, -7.4), (-4.8, -7)])
    trace(boughs, [(-3, -7.4), (-3.4, -10.4)])
    return boughs


_CROWN, _BOUGHS = _crown(), _boughs()


def paint_tree(painter: QPainter, foot: Point, size: float, *, dead: bool) -> None:
    painter.save()
    painter.translate(*foot)
    painter.scale(size, size)
    use(painter, tint(INK, 0.16))
    painter.drawEllipse(QPointF(1.8, 0.2), 4.6, 1.5)
    use(painter, None, pen(tint(INK, 0.85), 0.85))
    if dead:
        painter.drawPath(_BOUGHS)
    else:
        painter.drawLine(QPointF(), QPointF(0, -4))
        use(painter, LEAF, pen(tint(INK, 0.8), 0.6))
        painter.drawPath(_CROWN)
        use(painter, tint("#3F4A22", 0.3))
        painter.drawChord(QRectF(-4.4, -10.8, 9, 8.8), 16 * 205, 16 * 175)
    painter.restore()
