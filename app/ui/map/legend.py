"""The map's key."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from app.engine.service.campaign.overlay import DrawnPin, LegendKey, PinStyle, RouteStyle, date_mark
from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.map import washes
from app.ui.map.art.inks import GROUND, INK, around, pen, use
from app.ui.map.pins import paint_mark, paint_pin
from app.ui.map.routes import paint_route
from app.ui.theme import tint

_ANYONE = Badge(id="", name="", colour="#2F66A8", emblem="flying-flag")
_SWATCHES = {
    LegendKey.LEGAL: washes.LEGAL,
    LegendKey.REACHABLE: washes.LEGAL,
    LegendKey.HELD: _ANYONE.colour,
    LegendKey.CUT_OFF: _ANYONE.colour,
    LegendKey.CONTESTED: washes.CONTESTED,
    LegendKey.RAZED: washes.CHARRED,
    LegendKey.FREE: GROUND,
}
_PINS = {
    LegendKey.PRIMARY: PinStyle.PRIMARY,
    LegendKey.DEFENDABLE: PinStyle.DEFENDABLE,
    LegendKey.CONTROLLED: PinStyle.CONTROLLED,
    LegendKey.OCCUPIED: PinStyle.OCCUPIED,
}
_ROUTES = {
    LegendKey.TUNNEL: RouteStyle.TUNNEL,
    LegendKey.KNOWN: RouteStyle.KNOWN,
    LegendKey.CLOSED: RouteStyle.CLOSED,
}


def _width(key: LegendKey) -> float:
    return 34 + QFontMetricsF(theme.body(14)).horizontalAdvance(key.value)


def legend_size(keys: Sequence[LegendKey]) -> QSizeF:
    return QSizeF(sum(map(_width, keys)) + 8, 27)


def paint_legend(painter: QPainter, keys: Sequence[LegendKey]) -> None:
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


def _sample(painter: QPainter, key: LegendKey) -> None:
    if key in _PINS:
        painter.scale(0.54, 0.54)
        paint_pin(painter, DrawnPin(_ANYONE, _PINS[key]))
    elif key is LegendKey.REMEMBERED:
        painter.scale(0.9, 0.9)
        paint_mark(painter, date_mark(1))
    elif key in _ROUTES:
        paint_route(painter, (-8, 0), (8, 0), _ROUTES[key], 0.65)
    else:
        colour = QColor(_SWATCHES[key])
        edge = pen(colour.darker(150), 1.4, (3, 2) if key == LegendKey.CUT_OFF else ())
        use(
            painter,
            tint(colour, {LegendKey.CUT_OFF: 0.12, LegendKey.RAZED: 0.85}.get(key, 0.5)),
            edge,
        )
        painter.drawRoundedRect(around((0, 0), 6), 2, 2)
