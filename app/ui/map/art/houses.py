"""The houses of one patch of the city: blocks cut by lanes, lined with roofs and ruins."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import msgspec
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QTransform

from app.engine.city.geometry import area, between, cut, heading, middle, sides, stepped
from app.engine.city.records import Line, Point
from app.ui.map.art.inks import INK, grown, pen, polygon, sharpen, trace, use
from app.ui.theme import tint

_ROOFS = ("#DCC7A0", "#D8AE8A", "#C9BBA0", "#E4D3AE", "#CB9B78", "#B9B09C")
_ROOF_ODDS = (6, 4, 3, 4, 1.5, 1.2)
BORDER_STREET, _LANE = 8.4, 3.8
_TILE = 420
_PROBES = ((1, 1), (1, 0), (0, 1), (0.5, 0.5), (0.5, 1), (0.5, 0), (1, 0.5))


class Vacancy:
    """Which ground is still free, kept as a small image. Paint white to free it, black to take it.

    All is taken at first. It lets houses and trees avoid rivers, labels and one another without a
    geometry library, which would take too long to import before the first paint.
    """

    def __init__(self, box: QRectF, fineness: float) -> None:
        self._left, self._top, self._fineness = box.left(), box.top(), fineness
        self._image = QImage((box.size() * fineness).toSize(), QImage.Format.Format_RGB32)
        self._image.fill(Qt.GlobalColor.black)
        self._width, self._height = self._image.width(), self._image.height()
        self._pixels = memoryview(self._image.constBits())

    @contextmanager
    def painting(self) -> Iterator[QPainter]:
        with QPainter(self._image) as painter:
            painter.scale(self._fineness, self._fineness)
            painter.translate(-self._left, -self._top)
            yield painter

    def is_free(self, x: float, y: float) -> bool:
        column, row = int((x - self._left) * self._fineness), int((y - self._top) * self._fineness)
        inside = 0 <= column < self._width and 0 <= row < self._height
        return inside and self._pixels[(row * self._width + column) * 4 + 1] > 0


class Blight(msgspec.Struct, frozen=True):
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


def _frontages(block: Sequence[Point]) -> list[tuple[Point, Point]]:
    """A block's sides, the longest first. The short steps of a winding border count as one."""
    corners = [block[0]]
    for corner, following in sides([*block[1:], block[0]]):
        ahead, behind = heading(corner, following), heading(corners[-1], corner)
        if ahead[0] * behind[0] + ahead[1] * behind[1] < 0.97:
            corners.append(corner)
    return sorted(sides(corners), key=lambda side: -math.dist(*side))


def _edging(width: float) -> QPen:
    line = pen("black", width)
    line.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    return line


class Houses:
    def __init__(
        self,
        outline: Sequence[Point],
        kept_clear: Sequence[Line],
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

    def _plots(self, outline: Sequence[Point], kept_clear: Sequence[Line]) -> list[list[Point]]:
        ground = Vacancy(grown(polygon(outline).boundingRect(), 1), fineness=2)
        found = []
        with ground.painting() as painter:
            use(painter, "white", _edging(BORDER_STREET))
            painter.drawPolygon(polygon(outline))
            pieces = list(blocks(outline, self._chance.uniform(0, math.pi), 66, self._chance))
            use(painter, None, _edging(_LANE))
            for block in pieces:
                painter.drawPolygon(polygon(block))
            use(painter, "black")
            for clearing in kept_clear:
                painter.drawPolygon(polygon(clearing))
            for start, end in (side for block in pieces for side in _frontages(block)):
                way, length, along = heading(start, end), math.dist(start, end), 2.0
                while along < length - 5:
                    plot = self._plot(ground, stepped(start, way, along), way)
                    if plot:
                        found.append(plot)
                        painter.drawConvexPolygon(polygon(plot))
                    along += math.dist(plot[0], plot[1]) + 0.9 if plot else 1.8
        return found

    def _plot(self, ground: Vacancy, start: Point, way: Point) -> list[Point] | None:
        """A plot that fits at this point of a lane, if any does. It runs very often."""
        free, (across, down) = ground.is_free, way
        for back in (2.5, 5.2):
            x, y = start[0] - down * back, start[1] + across * back
            if not (free(x, y) and free(x - down * 6, y + across * 6)):
                continue
            luck = self._chance.random
            for width, depth in ((7.5 + 6 * luck(), 7 + 4 * luck()), (6.5, 6.2)):
                wide_x, wide_y = across * width, down * width
                deep_x, deep_y = -down * depth, across * depth
                if all(
                    free(x + wide_x * wide + deep_x * deep, y + wide_y * wide + deep_y * deep)
                    for wide, deep in _PROBES
                ):
                    far = x + wide_x + deep_x, y + wide_y + deep_y
                    return [(x, y), (x + wide_x, y + wide_y), far, (x + deep_x, y + deep_y)]
        return None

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


@cache
def _tile() -> Houses:
    edge, far = -_LANE / 2, _TILE + _LANE / 2
    square = (edge, edge), (far, edge), (far, far), (edge, far)
    return Houses(square, (), Blight(0.13), random.Random("distant"))


def distant_roofs(scale: float) -> QBrush:
    """One square of houses, repeated, for a view of so many pixels to the map unit."""
    side = max(1, round(_TILE * scale))
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        sharpen(painter)
        painter.scale(side / _TILE, side / _TILE)
        _tile().paint(painter)
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(1 / scale, 1 / scale))
    return brush
