"""The colour laid over a place's ground: held, cut off, contested, razed, fogged or legal."""

import random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from app.engine.service.campaign.overlay import Place, Spot
from app.ui import theme
from app.ui.map.art.inks import INK, glow, pen, use
from app.ui.theme import tint

LEGAL = "#8FD11C"
CONTESTED = "#C22A22"
CHARRED = "#1E140E"
_RIM = ((19, 0.1), (11, 0.16), (5, 0.55))
_FAR, _FAR_RIM = 0.45, ((9, 0.55),)
"""From far off the rim is a pixel or two wide, and one stroke does for three."""
_FAR_HATCH = 3
"""Finer lines would run together there."""


def wash_district(painter: QPainter, place: Place, outline: QPolygonF, spot: Spot) -> None:
    if spot.razed:
        _tinted(painter, outline, CHARRED, 0.62)
        _burn(painter, place, outline)
    elif spot.contested:
        _tinted(painter, outline, CONTESTED, 0.13, hatch=tint(CONTESTED, 0.34))
    elif spot.holder and spot.cut_off:
        colour = spot.holder.colour
        _tinted(painter, outline, colour, 0.05, hatch=tint(colour, 0.3), stripe=3.5, rim=False)
        use(painter, None, pen(colour, 3, (7, 5)))
        painter.drawPolygon(outline)
    elif spot.holder:
        _tinted(painter, outline, spot.holder.colour, 0.2)
    if spot.fogged:
        use(painter, tint("#CFC6B0", 0.66))
        painter.drawPolygon(outline)


def _tinted(
    painter: QPainter,
    outline: QPolygonF,
    colour: str,
    alpha: float,
    hatch: QColor | None = None,
    stripe: float = 0.9,
    *,
    rim: bool = True,
) -> None:
    """A wash that darkens towards the border, as watercolour does."""
    use(painter, tint(colour, alpha))
    painter.drawPolygon(outline)
    painter.save()
    _keep_inside(painter, outline)
    far = painter.deviceTransform().m11() < _FAR
    if hatch is not None:
        box, coarse = outline.boundingRect(), _FAR_HATCH if far else 1
        painter.setPen(pen(hatch, stripe * coarse))
        for x in range(0, round(box.width() + box.height()), round(4 + 2 * stripe) * coarse):
            top = box.left() + x
            painter.drawLine(QLineF(top, box.top(), top - box.height(), box.bottom()))
    for width, strength in (_FAR_RIM if far else _RIM) if rim else ():
        line = pen(tint(colour, strength), width)
        line.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        use(painter, None, line)
        painter.drawPolygon(outline)
    painter.restore()
    use(painter, None, pen(tint(INK, 0.95), 1.4))
    painter.drawPolygon(outline)


def _keep_inside(painter: QPainter, outline: QPolygonF) -> None:
    path = QPainterPath()
    path.addPolygon(outline)
    painter.setClipPath(path, Qt.ClipOperation.IntersectClip)


def _burn(painter: QPainter, place: Place, outline: QPolygonF) -> None:
    chance, box = random.Random(f"{place.id}/fire"), outline.boundingRect()
    painter.save()
    _keep_inside(painter, outline)
    for _ in range(26):
        x, y = chance.uniform(box.left(), box.right()), chance.uniform(box.top(), box.bottom())
        size = chance.uniform(0.6, 1.3)
        if not outline.containsPoint(QPointF(x, y - 6), Qt.FillRule.WindingFill):
            continue
        glow(painter, (x, y - 3), 19 * size, "#FF6A14", 0.55)
        for part, colour in ((size, "#EE6A1A"), (size * 0.55, "#FFD45A")):
            tongue = QPainterPath(QPointF(x, y))
            tongue.cubicTo(x - 8 * part, y - 2 * part, x, y - 8 * part, x + part, y - 13 * part)
            tongue.cubicTo(x + 2 * part, y - 7 * part, x + 8 * part, y - 2 * part, x, y)
            painter.fillPath(tongue, QColor(colour))
    painter.restore()


def light_district(painter: QPainter, outline: QPolygonF, *, held: bool) -> None:
    """The green of a legal street. Over a held one it leaves the holder's colour showing."""
    use(painter, None if held else tint(theme.GLOW, 0.3), pen(tint(theme.GLOW, 0.3), 12))
    painter.drawPolygon(outline)
    for line in (pen(tint(LEGAL, 0.7), 6.5), pen("#4C7A10", 3.6), pen("#DDFB8C", 1.8)):
        use(painter, None, line)
        painter.drawPolygon(outline)


def wash_marker(painter: QPainter, place: Place, spot: Spot) -> None:
    """A place with no outline has a pool of colour around it instead."""
    if spot.fogged:
        glow(painter, place.at, 112, "#E4DFD2", 0.48, core=0.3)
    if spot.razed:
        glow(painter, place.at, 56, CHARRED, 0.8, core=0.4)
        glow(painter, place.at, 38, "#FF6A14", 0.7)
    elif spot.contested:
        glow(painter, place.at, 58, CONTESTED, 0.55, core=0.3)
    elif spot.holder:
        glow(painter, place.at, 58, spot.holder.colour, 0.25 if spot.cut_off else 0.5, core=0.3)


def light_marker(painter: QPainter) -> None:
    """Paint about the origin, in a label's units."""
    glow(painter, (0, 0), 44, theme.GLOW, 0.85, core=0.45)
    for line in (pen("#4C7A10", 4), pen("#DDFB8C", 2)):
        use(painter, None, line)
        painter.drawEllipse(QRectF(-23, -23, 46, 46))
