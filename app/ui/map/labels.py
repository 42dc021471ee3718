"""What stands at a place: its number, ribbon, landmark and pins, laid out about its point."""

from functools import lru_cache

import msgspec
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTransform

from app.engine.service.campaign.overlay import DrawnPin, PinStyle, Place, PlaceMark, Point, Spot
from app.ui import theme
from app.ui.map.art.inks import INK, around, glow, pen, polygon, use
from app.ui.map.art.stamps import stamp
from app.ui.map.pins import has_point, paint_icon, paint_mark, paint_pin, paint_swords
from app.ui.theme import tint

_LARGEST = QRectF(-105, -76, 210, 136)
"""No label reaches further than this from its place's point."""
_PIN, _LANDMARK, _MEDALLION, _NUMBER = 24, 30, 19, 15
"""How far each part reaches from its own middle."""

_PAPER = "#FAF2DC"
_MISTY_PAPER, _MISTY_INK = "#E8E1CE", "#50483C"
_CENTRED = Qt.AlignmentFlag.AlignCenter
_WIDEST_ROW = 120
_MOST_MEASURED = 100
"""Letters of a name: more than two lines of a ribbon can show."""


def label_size(zoom: float) -> float:
    """Screen pixels to a label's unit. Labels grow and shrink more slowly than the map."""
    return float(zoom**0.42 if zoom > 1 else zoom**0.62)


class PlaceLabel(msgspec.Struct, frozen=True):
    """Where the parts of one place's label go."""

    icon: str
    icon_at: Point
    name: str
    number_at: Point
    pins: tuple[tuple[DrawnPin, Point], ...]
    swords_at: Point | None
    number_scale: float

    def discs(self) -> list[QRectF]:
        """The heads of the pins, and the crossed swords."""
        heads = [around(at, 14.5) for _, at in self.pins]
        return [*heads, around(self.swords_at, 17)] if self.swords_at else heads

    def ribbon(self) -> QRectF:
        box = _ribbon_box(self.name).adjusted(-10, 0, 0, 0) if self.name else QRectF()
        return QTransform(self.number_scale, 0, 0, self.number_scale, *self.number_at).mapRect(box)


@lru_cache(maxsize=2048)
def label_box(place: Place, spot: Spot) -> QRectF:
    """All that its label may touch, about the place's point."""
    label = lay_out(place, spot)
    if label.swords_at or _marks(place, spot):
        return _LARGEST
    box = around(label.number_at, _NUMBER) | label.ribbon().adjusted(-5, -5, 5, 5)
    for _, at in label.pins:
        box |= around(at, _PIN)
    return box | around(label.icon_at, _LANDMARK) if label.icon else box


def _marks(place: Place, spot: Spot) -> list[PlaceMark]:
    marks = [*spot.marks]
    if spot.camp and place.name:
        marks.insert(0, PlaceMark("camping-tent", spot.holder.colour if spot.holder else INK))
    if spot.cut_off:
        marks.insert(0, PlaceMark("breaking-chain", theme.AMBER))
    return marks[:3]


@lru_cache(maxsize=2048)
def lay_out(place: Place, spot: Spot) -> PlaceLabel:
    icon, name = spot.icon_and_name(place)
    crowded = spot.contested or len(spot.pins) > 1
    if place.outline:
        number_at, icon_at = (0, 17 if icon or name or crowded else 4), (0.0, -14.0)
        if crowded:
            row = -33 if icon else -16
            if icon:
                number_at, icon_at = (0, 29), (0, -1)
        else:
            row = -18 if icon or name else -12
            icon_at = (-14 if spot.pins else 0, -14)
        shift = 0 if crowded or (name and not icon) else 22
    else:
        number_at, icon_at = (0, 26 if name or icon else 0), (0, 0)
        lone = spot.pins[0].style if spot.pins and not crowded else None
        row, shift = (-33, 0) if crowded else (0, 0)
        if lone == PinStyle.CONTROLLED:
            row, shift = -11, 13
        elif lone and (has_point(lone) or not (name or icon)):
            row, shift = -16, 22
    pieces: list[DrawnPin | None] = list(spot.pins)
    if spot.contested:
        pieces.insert((len(pieces) + 1) // 2, None)
    gap = min(31, _WIDEST_ROW / max(1, len(pieces) - 1))
    spots = [(shift + gap * (n - (len(pieces) - 1) / 2), row) for n in range(len(pieces))]
    return PlaceLabel(
        icon=icon,
        icon_at=icon_at,
        name=name,
        number_at=number_at,
        pins=tuple((pin, at) for pin, at in zip(pieces, spots, strict=True) if pin),
        swords_at=spots[pieces.index(None)] if spot.contested else None,
        number_scale=0.86 if name and not place.outline else 1,
    )


def paint_label(painter: QPainter, place: Place, spot: Spot, *, lit: bool, brief: bool) -> None:
    """Paint about the origin. A brief label, for a far view, leaves out the ribbon."""
    label = lay_out(place, spot)
    paper, ink = (_MISTY_PAPER, _MISTY_INK) if spot.fogged else (_PAPER, theme.CARD_TEXT)
    disc = theme.BLOOD if spot.contested else "#D5F08A" if lit else paper
    if not place.outline and (label.icon or label.name):
        stamp(painter, (0, 0), _MEDALLION, _medallion, label.icon, disc, ink)
    elif label.icon:
        colour = "#C2410F" if spot.razed else ink
        stamp(painter, label.icon_at, _LANDMARK, _landmark, label.icon, colour)
    x, y = label.number_at
    painter.save()
    painter.translate(x, y)
    painter.scale(label.number_scale, label.number_scale)
    left, right = (
        _ribbon(painter, label.name, paper, ink) if label.name and not brief else (0.0, 0.0)
    )
    stamp(painter, (left, 0), _NUMBER, _number, place.id, disc, ink)
    for index, mark in enumerate(_marks(place, spot)):
        beside = (left - 4, -22 - 21 * index) if right else (-22 - 21 * index, 2)
        stamp(painter, beside, _NUMBER, paint_mark, mark)
    painter.restore()
    for pin, at in label.pins:
        stamp(painter, at, _PIN, paint_pin, pin)
    if label.swords_at:
        stamp(painter, label.swords_at, _PIN, paint_swords)


def _landmark(painter: QPainter, icon: str, colour: str) -> None:
    glow(painter, (0, 0), _LANDMARK, _PAPER, 0.7, core=0.3)
    paint_icon(painter, icon, (0, 0), 20, _PAPER, spread=True)
    paint_icon(painter, icon, (0, 0), 20, colour)


def _medallion(painter: QPainter, icon: str, colour: str, ink: str) -> None:
    use(painter, tint(INK, 0.3))
    painter.drawEllipse(QPointF(1.2, 1.8), 16.5, 16.5)
    use(painter, colour, pen(ink, 1.3))
    painter.drawEllipse(QPointF(), 16, 16)
    ink = _PAPER if colour == theme.BLOOD else ink
    paint_icon(painter, icon or "house", (0, 0), 11.5, ink)


@lru_cache(maxsize=1024)
def _lines(name: str) -> tuple[tuple[str, ...], float]:
    """A name on one line, or on two that are as even as can be, with their width."""
    metrics = QFontMetricsF(theme.names(15))
    words = name[:_MOST_MEASURED].split()
    lines = [" ".join(words)]
    if metrics.horizontalAdvance(lines[0]) > 104 and len(words) > 1:
        splits = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
        lines = min(splits, key=lambda pair: max(map(metrics.horizontalAdvance, pair)))
    lines = [metrics.elidedText(line, Qt.TextElideMode.ElideRight, 130) for line in lines]
    return tuple(lines), max(map(metrics.horizontalAdvance, lines))


def _ribbon_box(name: str) -> QRectF:
    lines, width = _lines(name)
    height = 5 + 14.4 * len(lines)
    return QRectF(-width / 2 - 8.5, -height / 4 - 4.85, width + 27, height)


def _ribbon(painter: QPainter, name: str, paper: str, ink: str) -> tuple[float, float]:
    """Paint a swallow-tailed ribbon, and say where it begins and ends."""
    box = _ribbon_box(name)
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    notch = right - 4.5, box.center().y()
    ribbon = polygon([(left, top), (right, top), notch, (right, bottom), (left, bottom)])
    use(painter, tint(INK, 0.3))
    painter.drawPolygon(ribbon.translated(1.3, 1.9))
    use(painter, paper, pen(ink, 0.9))
    painter.drawPolygon(ribbon)
    painter.setFont(theme.names(15))
    painter.setPen(QColor(ink))
    for row, line in enumerate(_lines(name)[0]):
        line_box = QRectF(left + 12, top - 0.5 + 14.4 * row, box.width() - 18, 20)
        painter.drawText(line_box, _CENTRED, line)
    return left, right


def _number(painter: QPainter, number: str, colour: str, ink: str) -> None:
    use(painter, tint(INK, 0.3))
    painter.drawEllipse(QPointF(1, 1.6), 12, 12)
    use(painter, colour, pen(ink, 1.3))
    painter.drawEllipse(QPointF(), 11.5, 11.5)
    painter.setFont(theme.figures({1: 16, 2: 15, 3: 12}.get(len(number), 9)))
    painter.setPen(QColor(_PAPER if colour == theme.BLOOD else ink))
    painter.drawText(around((0, 0), 14), _CENTRED, number)
