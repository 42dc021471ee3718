"""The map's key."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from app.engine.service.campaign.overlay import Key, Pin, PinStyle, RouteStyle, dated
from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.map import washes
from app.ui.map.art.inks import GROUND, INK, around, pen, use
from app.ui.map.pins import paint_mark, paint_pin
from app.ui.map.routes import paint_route
from app.ui.theme import tint

_ANYONE = Badge(id="", name="", colour="#2F66A8", emblem="flying-flag")
_SWATCHES = {
    Key.LEGAL: washes.LEGAL,
    Key.REACHABLE: washes.LEGAL,
    Key.HELD: _ANYONE.colour,
    Key.CUT_OFF: _ANYONE.colour,
    Key.CONTESTED: washes.CONTESTED,
    Key.RAZED: washes.CHARRED,
    Key.FREE: GROUND,
}
_PINS = {
    Key.PRIMARY: PinStyle.PRIMARY,
    Key.DEFENDABLE: PinStyle.DEFENDABLE,
    Key.CONTROLLED: PinStyle.CONTROLLED,
    Key.OCCUPIED: PinStyle.OCCUPIED,
}
_ROUTES = {
    Key.TUNNEL: RouteStyle.TUNNEL,
    Key.KNOWN: RouteStyle.KNOWN,
    Key.CLOSED: RouteStyle.CLOSED,
}


def _width(key: Key) -> float:
    return 34 + QFontMetricsF(theme.body(14)).horizontalAdvance(key.value)


def legend_size(keys: Sequence[Key]) -> QSizeF:
    return QSizeF(sum(map(_width, keys)) + 8, 27)


def paint_legend(painter: QPainter, keys: Sequence[Key]) -> None:
    """Paint with its top left corner at the origin."""
    painter.save()
    use(painter, theme.CARD, pen(INK, 1))
    painter.drawRoundedRect(
        QRectF(QPointF(), legend_size(keys)).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3
    )
    painter.translate(17, 13.5)
    for key in keys:
        painter.save()
        _sample(painter, key)
        painter.restore()
        painter.setFont(theme.body(14))
        painter.setPen(QColor(theme.CARD_TEXT))
        painter.drawText(QPointF(13, 4.5), key.value)
        painter.translate(_width(key), 0)
    painter.restore()


def _sample(painter: QPainter, key: Key) -> None:
    if key in _PINS:
        painter.scale(0.54, 0.54)
        paint_pin(painter, Pin(_ANYONE, _PINS[key]))
    elif key is Key.REMEMBERED:
        painter.scale(0.9, 0.9)
        paint_mark(painter, dated(1))
    elif key in _ROUTES:
        paint_route(painter, (-8, 0), (8, 0), _ROUTES[key], 0.65)
    else:
        colour = QColor(_SWATCHES[key])
        edge = pen(colour.darker(150), 1.4, (3, 2) if key == Key.CUT_OFF else ())
        use(painter, tint(colour, {Key.CUT_OFF: 0.12, Key.RAZED: 0.85}.get(key, 0.5)), edge)
        painter.drawRoundedRect(around((0, 0), 6), 2, 2)
