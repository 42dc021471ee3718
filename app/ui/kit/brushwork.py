"""The strokes that custom-painted widgets share."""

import random
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QGradient,
    QImage,
    QLinearGradient,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QRadialGradient,
)
from PySide6.QtWidgets import QWidget

from app.ui import theme
from app.ui.icons import draw_icon

Colour = str | QColor
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_NARROWEST = 0.8
_CORNERS = ((-1, 1), (1, -1), (-1, -1), (1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def painting(device: QPaintDevice) -> QPainter:
    """A smooth painter, for a `with` block."""
    painter = QPainter(device)
    painter.setRenderHints(_SMOOTH)
    return painter


def make_opaque(widget: QWidget) -> None:
    """For one that fills its own ground, so that Qt repaints none of those that it lies on."""
    widget.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)


def fill_ground(painter: QPainter, box: QRectF, colour: str) -> None:
    """An opaque widget's. At 125% or 150% its edge falls inside a pixel, which must be covered."""
    painter.fillRect(box.adjusted(-1, -1, 1, 1), colour)


@lru_cache(maxsize=4096)
def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


@cache
def _one_line(align: Qt.AlignmentFlag) -> int:
    """Joining Qt's flags in Python costs as much as drawing a short word."""
    return align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    colour: Colour = theme.TEXT,
    align: Qt.AlignmentFlag = LEFT,
    *,
    smallest: int = 0,
) -> None:
    """One line. A long one shrinks as far as `smallest` pixels, narrows, and then ends in "…"."""
    width, narrowing = text_width(text, font), 1.0
    if text and width > box.width():
        if smallest:
            font = QFont(font)
            font.setPixelSize(max(smallest, int(font.pixelSize() * box.width() / width * 0.98)))
            narrowing = min(1, max(_NARROWEST, 0.99 * box.width() / text_width(text, font)))
        box = QRectF(box.x() / narrowing, box.y(), box.width() / narrowing, box.height())
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    if narrowing < 1:
        painter.save()
        painter.scale(narrowing, 1)
        painter.drawText(box, _one_line(align), text)
        painter.restore()
    else:
        painter.drawText(box, _one_line(align), text)


def halves(name: str) -> list[str]:
    """As two even lines, or one if it is a single word."""
    words = name.split()
    cuts = [[" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words))]
    return min(cuts, key=lambda pair: max(map(len, pair)), default=[name])


def needs_two_lines(text: str, font: QFont, width: float, smallest: int) -> bool:
    return " " in text and text_width(text, font) * smallest > width * 0.98 * font.pixelSize()


def draw_line_or_two(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    colour: Colour = theme.TEXT,
    align: Qt.AlignmentFlag = LEFT,
    *,
    smallest: int,
    pitch: int = 0,
) -> None:
    """One line that shrinks as far as `smallest` pixels, and then two of at most that size."""
    if not needs_two_lines(text, font, box.width(), smallest):
        draw_text(painter, box, text, font, colour, align, smallest=smallest)
        return
    lines, small = halves(text), QFont(font)
    scale = box.width() * 0.98 / max(text_width(line, font) for line in lines)
    small.setPixelSize(min(smallest, max(12, int(font.pixelSize() * scale))))
    pitch = pitch or smallest
    row = QRectF(box.x(), box.center().y() - pitch, box.width(), pitch)
    for line in lines:
        draw_text(painter, row, line, small, colour, align, smallest=small.pixelSize())
        row.translate(0, pitch)


def draw_box(
    painter: QPainter,
    box: QRectF,
    fill: Colour | QGradient | None,
    edge: Colour | None = None,
    *,
    radius: float = theme.CORNER,
    width: float = 1,
) -> None:
    """A rounded box whose edge lies inside it."""
    if fill is None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setBrush(QBrush(fill) if isinstance(fill, QGradient) else QColor(fill))
    inset = 0 if edge is None else width / 2
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(QColor(edge), width))
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)


def fading(box: QRectF, top: Colour, bottom: Colour) -> QLinearGradient:
    gradient = QLinearGradient(box.topLeft(), box.bottomLeft())
    gradient.setColorAt(0, QColor(top))
    gradient.setColorAt(1, QColor(bottom))
    return gradient


@cache
def _stains() -> QImage:
    """Blotches that tile: the noise is repeated before it is smoothed, then cut to one period."""
    cells, scale, chance = 16, 24, random.Random(1999)
    alphas = [[chance.randrange(15) for _ in range(cells)] for _ in range(cells)]
    noise = QImage(cells + 2, cells + 2, QImage.Format.Format_ARGB32_Premultiplied)
    for y in range(cells + 2):
        for x in range(cells + 2):
            noise.setPixelColor(x, y, QColor(140, 96, 36, alphas[y % cells][x % cells]))
    smooth = noise.scaledToWidth(noise.width() * scale, Qt.TransformationMode.SmoothTransformation)
    return smooth.copy(scale, scale, cells * scale, cells * scale)


def draw_parchment(painter: QPainter, box: QRectF, *, radius: float = theme.CORNER) -> None:
    glow = QRadialGradient(QPointF(0.5, 0.45), 0.78)
    glow.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    glow.setColorAt(0.45, QColor(theme.CARD))
    glow.setColorAt(1, QColor(theme.CARD_EDGE))
    draw_box(painter, box, glow, radius=radius)
    painter.setBrush(QBrush(_stains()))
    painter.setPen(QPen(theme.tint(theme.CARD_MUTED, 0.7), 1))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def shield_outline(box: QRectF) -> QPainterPath:
    def at(x: float, y: float) -> QPointF:
        return QPointF(box.x() + x * box.width(), box.y() + y * box.height())

    path = QPainterPath(at(0.5, 0))
    path.quadTo(at(0.74, 0.09), at(1, 0.08))
    path.lineTo(at(1, 0.5))
    path.cubicTo(at(1, 0.76), at(0.74, 0.92), at(0.5, 1))
    path.cubicTo(at(0.26, 0.92), at(0, 0.76), at(0, 0.5))
    path.lineTo(at(0, 0.08))
    path.quadTo(at(0.26, 0.09), at(0.5, 0))
    return path


def draw_shield(painter: QPainter, box: QRectF, colour: Colour, emblem: str) -> None:
    """A warband's arms, centred in the box."""
    height = min(box.height(), box.width() * 1.2) - 1.5
    shield = QRectF(0, 0, height / 1.2, height)
    shield.moveCenter(box.center())
    base = QColor(colour)
    painter.setBrush(fading(shield, base.lighter(122), base.darker(122)))
    painter.setPen(QPen(base.lighter(160), max(1.0, height / 36)))
    painter.drawPath(shield_outline(shield))
    side = shield.width() * 0.68
    corner = QPointF(shield.center().x() - side / 2, shield.y() + height * 0.18)
    draw_icon(painter, emblem, QRectF(corner.x(), corner.y(), side, side), theme.CARD)


def draw_medallion(painter: QPainter, box: QRectF, colour: Colour, icon: str) -> None:
    """An icon on a ringed disc."""
    base, side = QColor(colour), box.width()
    painter.setBrush(fading(box, base.lighter(115), base.darker(135)))
    painter.setPen(QPen(base.darker(190), 1.5))
    painter.drawEllipse(box.adjusted(1, 1, -1, -1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(theme.tint(theme.CARD, 0.45), 1))
    painter.drawEllipse(box.center(), side * 0.42, side * 0.42)
    inset = side * 0.21
    draw_icon(painter, icon, box.adjusted(inset, inset, -inset, -inset), theme.CARD)


def chip_width(text: str, *, icon: bool = False, size: int = 14) -> float:
    return text_width(text, theme.bold(size)) + 20 + (size + 4 if icon else 0)


def draw_chip(
    painter: QPainter,
    box: QRectF,
    text: str,
    *,
    fill: Colour | None = None,
    edge: Colour | None = None,
    ink: Colour = theme.TEXT,
    icon: str = "",
    size: int = 14,
) -> None:
    """A pill; `chip_width` says how wide it wants to be."""
    draw_box(painter, box, fill, edge, radius=box.height() / 2)
    words = box.adjusted(9, 0, -9, 0)
    if icon:
        draw_icon(painter, icon, QRectF(words.x(), box.center().y() - size / 2, size, size), ink)
        words.setLeft(words.x() + size + 4)
    draw_text(painter, words, text, theme.bold(size), ink, CENTRE)


def keycap_width(key: str) -> float:
    return max(22.0, text_width(key, theme.bold(13)) + 14)


def draw_keycap(painter: QPainter, box: QRectF, key: str, ink: Colour = theme.TEXT) -> None:
    draw_box(painter, box, theme.tint(ink, 0.12), theme.tint(ink, 0.4), radius=4)
    draw_text(painter, box, key, theme.bold(13), ink, CENTRE)


def draw_die(
    painter: QPainter, box: QRectF, face: int, *, sides: int = 6, colour: Colour = theme.CARD
) -> None:
    """A D6 shows pips; any other die shows its number."""
    base, side = QColor(colour), box.width()
    body = fading(box, base.lighter(108), base.darker(118))
    draw_box(painter, box, body, base.darker(190), radius=side / 5)
    ink = QColor(theme.CARD_TEXT if base.lightness() > 140 else theme.CARD)
    if sides != 6 or face not in _PIPS:
        draw_text(painter, box, str(face), theme.figures(round(side * 0.62)), ink, CENTRE)
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    for x, y in _PIPS[face]:
        painter.drawEllipse(box.center() + QPointF(x, y) * side / 4, side / 11, side / 11)


def draw_tick(painter: QPainter, box: QRectF, colour: Colour = theme.WYRDSTONE) -> None:
    path = QPainterPath(QPointF(box.left(), box.top() + box.height() * 0.55))
    path.lineTo(box.left() + box.width() * 0.36, box.top() + box.height() * 0.88)
    path.lineTo(box.right(), box.top() + box.height() * 0.14)
    painter.strokePath(path, round_pen(colour, max(1.6, box.width() / 5.5)))


def round_pen(colour: Colour, width: float) -> QPen:
    pen = QPen(QColor(colour), width)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen
