"""The houses of one patch of the city: blocks cut by lanes, lined with roofs and ruins.

Free ground is kept as a small mask image. That is what lets houses avoid rivers, labels and one
another without a geometry library, which would be too slow to import before the first paint.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from app.engine.city.geometry import area, between, cut, heading, middle, stations, stepped
from app.engine.city.records import Point
from app.ui.map.art.inks import INK, grown, pen, polygon, trace, use
from app.ui.theme import tint

_ROOFS = ("#DCC7A0", "#D8AE8A", "#C9BBA0", "#E4D3AE", "#CB9B78", "#B9B09C")
_ROOF_ODDS = (6, 4, 3, 4, 1.5, 1.2)
_MASK_SCALE = 2


@dataclass(frozen=True)
class Blight:
    """How likely a house is to be a ruin: so much everywhere, and more towards the crater."""

    everywhere: float
    centre: Point = (0, 0)
    reach: float = 1

    def at(self, spot: Point) -> float:
        return self.everywhere + max(0, 1.55 * (1 - math.dist(spot, self.centre) / self.reach))


def blocks(
    outline: Sequence[Point], angle: float, longest: float, chance: random.Random
) -> Iterator[list[Point]]:
    """Cut ground across its longer side, again and again, until each piece is small."""
    if len(outline) < 3:
        return
    spans = []
    for turn in (angle, angle + math.pi / 2):
        along = [x * math.cos(turn) + y * math.sin(turn) for x, y in outline]
        spans.append((max(along) - min(along), min(along), turn))
    (narrow, _, _), (long, low, turn) = sorted(spans)
    if long < longest and narrow < longest * 0.6:
        yield list(outline)
        return
    centre, way = middle(outline), (math.cos(turn), math.sin(turn))
    ahead = low + long * chance.uniform(0.42, 0.58) - centre[0] * way[0] - centre[1] * way[1]
    through = stepped(centre, way, ahead)
    turn += chance.uniform(-0.2, 0.2)
    for side in (1, -1):
        half = cut(outline, through, (side * math.cos(turn), side * math.sin(turn)))
        yield from blocks(half, turn, longest, chance)


class Houses:
    def __init__(
        self,
        outline: Sequence[Point],
        kept_clear: Sequence[QPolygonF],
        blight: Blight,
        chance: random.Random,
    ) -> None:
        self._chance = chance
        self._roofs = {colour: QPainterPath() for colour in _ROOFS}
        self._shadows, self._shaded, self._edges = QPainterPath(), QPainterPath(), QPainterPath()
        self._ridges, self._floors, self._stumps = QPainterPath(), QPainterPath(), QPainterPath()
        self._rubble = QPainterPath()
        clockwise = outline if area(outline) > 0 else outline[::-1]
        for plot in self._plots(clockwise, kept_clear):
            ruined = chance.random() < blight.at(plot[0])
            (self._ruin if ruined else self._house)(plot)

    def _plots(
        self, outline: Sequence[Point], kept_clear: Sequence[QPolygonF]
    ) -> list[list[Point]]:
        box = grown(polygon(outline).boundingRect(), 20)
        left, top = box.left(), box.top()
        mask = QImage((box.size() * _MASK_SCALE).toSize(), QImage.Format.Format_RGB32)
        mask.fill(Qt.GlobalColor.black)
        pixels, stride = memoryview(mask.constBits()), mask.bytesPerLine()

        def free(plot: list[Point]) -> bool:
            a, b, c, d = plot
            for x, y in (*plot, between(a, c), between(a, b), between(c, d)):
                row, column = int((y - top) * _MASK_SCALE), int((x - left) * _MASK_SCALE)
                if not pixels[row * stride + column * 4 + 1]:
                    return False
            return True

        found = []
        with QPainter(mask) as painter:
            painter.scale(_MASK_SCALE, _MASK_SCALE)
            painter.translate(-left, -top)
            use(painter, "white", pen("black", 8.6))
            painter.drawPolygon(polygon(outline))
            pieces = list(blocks(outline, self._chance.uniform(0, math.pi), 66, self._chance))
            use(painter, None, pen("black", 3.8))
            for block in pieces:
                painter.drawPolygon(polygon(block))
            use(painter, "black")
            for ground in kept_clear:
                painter.drawPolygon(ground)
            for block in pieces:
                frontage = [spot for spot, _ in stations([*block, block[0]], 1)]
                step = 0
                while step < len(frontage) - 6:
                    plot = next(filter(free, self._proposals(frontage, step)), None)
                    if plot:
                        found.append(plot)
                        painter.drawConvexPolygon(polygon(plot))
                    step += round(math.dist(plot[0], plot[1])) + 1 if plot else 2
        return found

    def _proposals(self, frontage: list[Point], step: int) -> Iterator[list[Point]]:
        """Plots that might stand at a step along a lane, the larger first."""
        chance, start = self._chance, frontage[step]
        wide, deep = 7 + int(7 * chance.random()), 6.5 + 4 * chance.random()
        for width, depth in ((wide, deep), (6, 6.2)):
            end = frontage[min(step + width, len(frontage) - 1)]
            if math.dist(start, end) < width * 0.97:
                continue
            way = heading(start, stepped(end, heading(start, end), 0, chance.random() * 0.8 - 0.4))
            for back in (2.6, 5):
                corners = ((0, back), (width, back), (width, back + depth), (0, back + depth))
                yield [stepped(start, way, *corner) for corner in corners]

    def _house(self, plot: list[Point]) -> None:
        chance = self._chance
        plot = [(x + chance.random() * 0.6 - 0.3, y + chance.random() * 0.6 - 0.3) for x, y in plot]
        if math.dist(plot[0], plot[1]) < math.dist(plot[1], plot[2]):
            plot = [*plot[1:], plot[0]]
        # The slope that faces away from a light in the north-west is the shaded one.
        if sum(plot[0]) > sum(plot[3]):
            plot = [*plot[2:], *plot[:2]]
        a, b, c, d = plot
        west, east = between(a, d), between(b, c)
        trace(self._shadows, [(x + 1.2, y + 1.4) for x, y in plot], closed=True)
        trace(self._roofs[chance.choices(_ROOFS, _ROOF_ODDS)[0]], plot, closed=True)
        trace(self._edges, plot, closed=True)
        if chance.random() < 0.3:
            west, east = between(west, east, 0.24), between(west, east, 0.76)
            trace(self._ridges, [a, west, d])
            trace(self._ridges, [b, east, c])
        trace(self._ridges, [west, east])
        trace(self._shaded, [west, east, c, d], closed=True)

    def _ruin(self, plot: list[Point]) -> None:
        chance = self._chance
        turn = chance.randrange(4)
        a, b, c, d = *plot[turn:], *plot[:turn]
        trace(self._floors, plot, closed=True)
        standing = [between(a, d, chance.uniform(0.2, 0.9)), a, b, between(b, c, chance.random())]
        trace(self._stumps, standing)
        if chance.random() < 0.5:
            trace(self._stumps, [between(c, b, 0.25), c, between(c, d, 0.4)])
        x, y = between(between(a, c), d, 0.4)
        for _ in range(3):
            size = chance.uniform(0.35, 0.8)
            self._rubble.addEllipse(QPointF(chance.gauss(x, 2), chance.gauss(y, 2)), size, size)

    def paint(self, painter: QPainter) -> None:
        painter.fillPath(self._floors, tint(INK, 0.11))
        painter.fillPath(self._shadows, tint(INK, 0.24))
        for colour, roofs in self._roofs.items():
            painter.fillPath(roofs, QColor(colour))
        painter.fillPath(self._shaded, tint("#5A3A1E", 0.2))
        painter.fillPath(self._rubble, tint(INK, 0.6))
        for lines, alpha, width in (
            (self._ridges, 0.55, 0.4),
            (self._edges, 0.85, 0.6),
            (self._stumps, 0.8, 0.95),
        ):
            line = pen(tint(INK, alpha), width)
            line.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
            line.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.strokePath(lines, line)
