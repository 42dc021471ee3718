"""The mapmaker's colours and pens."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtGui import QRadialGradient as Radial

from app.engine.city.records import Point
from app.ui.theme import tint

INK = "#3A2B1C"
GROUND = "#EADDBA"
STONE = "#E9DAB4"
STONE_SHADE = "#A48D66"
TILE = "#94503A"
LEAF = "#97A26C"

Colour = str | QColor


def pen(colour: Colour, width: float, dashes: Sequence[float] = ()) -> QPen:
    """A round pen. Dashes are in the same units as the width, not in multiples of it."""
    made = QPen(QColor(colour), width)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    if dashes:
        made.setDashPattern([length / width for length in dashes])
    return made


def use(painter: QPainter, fill: Colour | QGradient | None, line: QPen | None = None) -> None:
    """Take up a fill and a pen. None is no fill, or no line."""
    if fill is None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setBrush(QBrush(QColor(fill) if isinstance(fill, str) else fill))
    painter.setPen(Qt.PenStyle.NoPen if line is None else line)


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def trace(path: QPainterPath, points: Sequence[Point], *, closed: bool = False) -> QPainterPath:
    """Add a line of points to a path."""
    path.moveTo(*points[0])
    for x, y in points[1:]:
        path.lineTo(x, y)
    if closed:
        path.closeSubpath()
    return path


def shape(points: Sequence[Point]) -> QPainterPath:
    return trace(QPainterPath(), points, closed=True)


def around(point: Point, reach: float) -> QRectF:
    return QRectF(point[0] - reach, point[1] - reach, 2 * reach, 2 * reach)


def grown(box: QRectF, by: float) -> QRectF:
    return box.adjusted(-by, -by, by, by)


def glow(
    painter: QPainter, at: Point, radius: float, colour: Colour, alpha: float, core: float = 0
) -> None:
    """A soft round light or stain, at full strength out to `core` of its radius."""
    light = Radial(QPointF(*at), radius)
    light.setColorAt(core, tint(colour, alpha))
    light.setColorAt((1 + core) / 2, tint(colour, alpha * 0.42))
    light.setColorAt(1, tint(colour, 0))
    painter.fillRect(around(at, radius), light)


def sharpen(painter: QPainter) -> None:
    hint = QPainter.RenderHint
    painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
