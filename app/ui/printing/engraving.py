"""The ornaments of a printed page: outlines and pale washes, to spare the ink."""

import math
import random
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from app.engine.service.printing.rosters import BLANK_CELLS
from app.engine.service.roster.cards import Cell
from app.ui.icons import icon_renderer
from app.ui.kit.brushwork import draw_box, shield_outline
from app.ui.printing import typefaces
from app.ui.printing.lettering import CENTRE, HAIR, INK, SOFT, write

WHITE = "#FFFFFF"


def wash(colour: str, strength: float) -> QColor:
    """A colour thinned with white. It is opaque, since some printers flatten transparency."""
    base = QColor(colour)
    parts = (base.redF(), base.greenF(), base.blueF())
    red, green, blue = (1 - (1 - part) * strength for part in parts)
    return QColor.fromRgbF(red, green, blue)


def legible(colour: str) -> str:
    """A warband's colour, darkened if need be to show on white."""
    shade = QColor(colour)
    while 0.3 * shade.red() + 0.59 * shade.green() + 0.11 * shade.blue() > 125:
        shade = shade.darker(115)
    return shade.name()


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def stroke(
    painter: QPainter, start: QPointF, end: QPointF, colour: str | QColor, width: float = 1
) -> None:
    painter.setPen(QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(start, end)


def ring(
    painter: QPainter, box: QRectF, edge: str | QColor, fill: str | QColor, width: float = 1
) -> None:
    painter.setPen(QPen(QColor(edge), width))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(box)


def icon(painter: QPainter, name: str, box: QRectF, colour: str) -> None:
    icon_renderer(name, colour).render(painter, box)


def diamond(painter: QPainter, centre: QPointF, reach: float, colour: str | QColor) -> None:
    steps = ((0, -reach), (reach, 0), (0, reach), (-reach, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([centre + QPointF(*step) for step in steps]))


def divider(painter: QPainter, centre: QPointF, reach: float, colour: str | QColor) -> None:
    for side in (-1, 1):
        stroke(
            painter, centre + QPointF(side * 8, 0), centre + QPointF(side * reach, 0), colour, 0.8
        )
    diamond(painter, centre, 3.5, colour)


def shield(painter: QPainter, box: QRectF, colour: str, emblem: str) -> None:
    """A warband's arms. The box is five wide to six high."""
    painter.setPen(QPen(QColor(colour), box.width() / 34, j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(QColor(WHITE))
    painter.drawPath(shield_outline(box))
    gap = box.width() / 15
    painter.setPen(QPen(wash(colour, 0.6), 0.7))
    painter.setBrush(wash(colour, 0.09))
    painter.drawPath(shield_outline(box.adjusted(gap, gap, -gap, -gap * 1.2)))
    icon(painter, emblem, square(box.center() - QPointF(0, gap / 2), box.width() * 0.62), colour)


def medallion(
    painter: QPainter, box: QRectF, colour: str, emblem: str, portrait: bytes = b""
) -> None:
    """A portrait in a double ring, or an icon where there is none."""
    gap = max(2.5, box.width() / 28)
    inner = box.adjusted(gap, gap, -gap, -gap)
    ring(painter, box, colour, WHITE, 1.4)
    ring(painter, inner, wash(colour, 0.5), WHITE, 0.7)
    image = QImage.fromData(portrait) if portrait else QImage()
    if image.isNull():
        icon(painter, emblem, square(box.center(), box.width() * 0.62), colour)
        return
    outline = QPainterPath()
    outline.addEllipse(inner)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.drawImage(
        inner, image, square(QRectF(image.rect()).center(), min(image.width(), image.height()))
    )
    painter.restore()


def rays(
    painter: QPainter, centre: QPointF, near: float, far: float, colour: QColor, count: int
) -> None:
    """Every second ray is shorter."""
    for index in range(count):
        way = QPointF(math.sin(math.tau * index / count), math.cos(math.tau * index / count))
        length = far if index % 2 == 0 else (near + far) / 2
        stroke(painter, centre + way * near, centre + way * length, colour, 0.8)


def rooftops(
    painter: QPainter, box: QRectF, colour: str, seed: str, *, lowest: float = 0.5
) -> None:
    """Two rows of gables, spires and broken walls, which dip at `lowest` of the way across."""
    chance = random.Random(seed)
    for tallest, strength in ((1.0, 0.1), (0.58, 0.22)):
        points, windows, x = [box.bottomLeft()], [], box.left() - chance.uniform(0, 10)
        while x < box.right():
            width = chance.uniform(14, 28)
            away = abs((x + width / 2 - box.left()) / box.width() - lowest)
            dip = 0.9 * lowest + away * (1 + lowest / 5)
            eaves = box.bottom() - box.height() * tallest * dip * chance.uniform(0.45, 0.78)
            roof = chance.choice(_ROOFS)
            points += (QPointF(x + across * width, eaves - up * width) for across, up in roof)
            windows += [QRectF(x + width / 2 - 1.5, eaves + 4, 3, 5.5)] * (chance.random() < 0.6)
            x += width
        painter.setPen(QPen(wash(colour, strength * 3.6), 0.8))
        painter.setBrush(wash(colour, strength))
        painter.drawPolygon(QPolygonF([*points, QPointF(x, box.bottom())]))
        for window in windows:
            painter.fillRect(window, wash(colour, strength * 3.6))


_GABLE = ((0, 0), (0.5, 0.62), (1, 0))
_ROOFS = (
    _GABLE,
    _GABLE,
    ((0, 0), (0.2, 0), (0.2, 0.3), (0.5, 1.25), (0.8, 0.3), (0.8, 0), (1, 0)),
    ((0, 0), (0.3, 0.42), (0.42, 0.1), (0.6, 0.24), (0.72, -0.12), (1, 0)),
    ((0, 0.4), (0.3, 0.4), (0.3, 0.2), (0.7, 0.2), (0.7, 0.4), (1, 0.4)),
)


def profile_table(painter: QPainter, box: QRectF, cells: Sequence[Cell], colour: str) -> None:
    """Without a profile its cells are left for a pencil. The last is the save."""
    cells = cells or BLANK_CELLS
    width, head = box.width() / len(cells), box.height() * 0.38
    painter.fillRect(
        QRectF(box.x(), box.y(), box.width(), head).adjusted(1, 1, -1, 0), wash(colour, 0.11)
    )
    places = [QRectF(box.x() + i * width, box.y(), width, head) for i in range(len(cells))]
    for cell, top in zip(cells, places, strict=True):
        write(painter, top, cell.name, typefaces.bold, round(head * 0.72), SOFT, CENTRE)
    for cell, top in zip(cells, places, strict=True):
        body, is_save = QRectF(top.x(), top.bottom(), width, box.height() - head), top is places[-1]
        size = round(body.height() * (0.5 if len(cell.value) > 2 else 0.68 if is_save else 0.8))
        write(painter, body, cell.value, typefaces.bold, size, INK, CENTRE)
        if top.x() > box.x():
            stroke(painter, top.topLeft(), body.bottomLeft(), HAIR, 1.2 if is_save else 0.5)
        if cell.trend:
            _arrow(painter, QPointF(body.right() - 6, body.center().y()), cell.trend, colour)
    draw_box(painter, box, None, colour, radius=3, width=1)


def _arrow(painter: QPainter, centre: QPointF, shift: int, colour: str) -> None:
    tip = -3 if shift > 0 else 3
    steps = ((0, tip), (3, -tip), (-3, -tip))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([centre + QPointF(*step) for step in steps]))
