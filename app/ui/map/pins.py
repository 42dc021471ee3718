"""The pieces that stand on the map. Each is drawn about the origin, a pixel to the unit."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer

from app.engine.service.campaign.overlay import DrawnPin, MapTone, PinStyle, PlaceMark, Point
from app.folders import icon_source
from app.ui import theme
from app.ui.map.art.inks import INK, around, pen, use
from app.ui.theme import tint

PIN_REACH = 15
"""Half the width of a pin's head. A pin's point is `PIN_DROP` below the middle of its head."""
PIN_DROP = 20
FADED = 0.42
"""The opacity of what is only remembered."""

_WHITE = "#FFF8E6"
_ENEMY = "#C5231C"
_PLAIN = "#2E2217"
TONES = {
    MapTone.DANGER: theme.BLOOD,
    MapTone.PRIZE: theme.GILT,
    MapTone.PLAN: theme.AMBER,
    MapTone.GOOD: theme.WYRDSTONE_ON_CARD,
}


def _teardrop() -> QPainterPath:
    drop = QPainterPath(QPointF(0, PIN_DROP))
    drop.cubicTo(-4, 13, -12.5, 8, -12.5, 0)
    drop.arcTo(around((0, 0), 12.5), 180, -180)
    drop.cubicTo(12.5, 8, 4, 13, 0, PIN_DROP)
    return drop


def _disc(radius: float) -> QPainterPath:
    disc = QPainterPath()
    disc.addEllipse(QPointF(), radius, radius)
    return disc


def _square() -> QPainterPath:
    square = QPainterPath()
    square.addRoundedRect(around((0, 0), 15), 2.5, 2.5)
    return square


_TEARDROP = _teardrop()
_BODIES = {
    PinStyle.PRIMARY: _square(),
    PinStyle.DEFENDABLE: _disc(15),
    PinStyle.CONTROLLED: _disc(7.5),
    PinStyle.OCCUPIED: _disc(15),
}


@lru_cache(maxsize=256)
def _icon(name: str, colour: str, spread: bool) -> QSvgRenderer:
    source = icon_source(name).replace("currentColor", colour)
    if spread:
        edge = f'stroke="{colour}" stroke-width="54" stroke-linejoin="round"'
        source = source.replace("<svg ", f"<svg {edge} ", 1)
    return QSvgRenderer(QByteArray(source.encode()))


def paint_icon(
    painter: QPainter, name: str, at: Point, reach: float, colour: str, *, spread: bool = False
) -> None:
    """Drawn as vectors, because the map's icons never fall on whole pixels.

    A spread icon is a fatter one, to go under the real one and part it from the roofs.
    """
    _icon(name, colour, spread).render(painter, around(at, reach))


def has_point(style: PinStyle) -> bool:
    return style not in _BODIES


def _enamel(painter: QPainter, body: QPainterPath, colour: str) -> None:
    """A body in a colour, with a pale rim, an ink edge and a little shadow."""
    painter.fillPath(body.translated(1.6, 2.4), tint("#1A1208", 0.35))
    painter.strokePath(body, pen(tint("#21170C", 0.9), 3.6))
    shine = QLinearGradient(-6, -14, 6, 16)
    shine.setColorAt(0, QColor(colour).lighter(128))
    shine.setColorAt(1, QColor(colour).darker(122))
    use(painter, shine, pen(_WHITE, 1.6))
    painter.drawPath(body)


def paint_pin(painter: QPainter, pin: DrawnPin) -> None:
    colour = pin.badge.colour if pin.badge and pin.style != PinStyle.OCCUPIED else _ENEMY
    body = _BODIES.get(pin.style, _TEARDROP)
    emblem = _WHITE if QColor(colour).lightnessF() < 0.68 else INK
    painter.save()
    if has_point(pin.style):
        use(painter, tint("#1A1208", 0.3))
        painter.drawEllipse(QPointF(1, PIN_DROP), 6, 2.2)
    if pin.style == PinStyle.LIFTED or pin.faded:
        painter.setOpacity(FADED if pin.faded else 0.55)
    if pin.style == PinStyle.ORDERED:
        painter.strokePath(body, pen(_WHITE, 5))
        use(painter, _WHITE, pen(colour, 2.4, (4.5, 2.2)))
        painter.drawPath(body)
        emblem = colour
    else:
        _enamel(painter, body, colour)
    if pin.badge and pin.style not in (PinStyle.CONTROLLED, PinStyle.OCCUPIED):
        paint_icon(painter, pin.badge.emblem, (0, 0), 9 if body is _TEARDROP else 11, emblem)
    painter.restore()
    if pin.style == PinStyle.LIFTED:
        for line in (pen(_WHITE, 5), pen(theme.BLOOD, 2.6)):
            use(painter, None, line)
            painter.drawLine(QPointF(-11, 11), QPointF(11, -11))


def paint_swords(painter: QPainter) -> None:
    _enamel(painter, _BODIES[PinStyle.DEFENDABLE], theme.BLOOD)
    paint_icon(painter, "crossed-swords", (0, 0), 10.5, _WHITE)


def paint_mark(painter: QPainter, mark: PlaceMark) -> None:
    colour = mark.colour or TONES.get(mark.tone, _PLAIN)
    use(painter, colour, pen(_WHITE, 1.3))
    painter.drawEllipse(QPointF(), 10.5, 10.5)
    pale = QColor(colour).lightnessF() > 0.52
    if mark.text:
        painter.setFont(theme.bold(14 if len(mark.text) < 3 else 11))
        painter.setPen(QColor(INK if pale else _WHITE))
        painter.drawText(around((0, 0), 12), Qt.AlignmentFlag.AlignCenter, mark.text)
    else:
        paint_icon(painter, mark.icon, (0, 0), 7.5, INK if pale else _WHITE)
