"""The cards' pictures. Each is painted once for the size that it has on screen, then copied."""

import random
from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QRadialGradient

from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush

LARGE_CARD = QRectF(0, 0, 320, 404)
"""The large card's own coordinates."""
GLOW_WIDTH = 12
SMALL_CARD = QRectF(0, 0, 146, 204)
PICTURE = QRectF(11, 11, 298, 146)

PALE_GREEN = "#EDF5C0"
BRIGHT_GREEN = "#C4F25A"
DEEP_GREEN = "#1D2E0B"


@lru_cache(maxsize=224)
def _painted(
    draw: Callable[..., None],
    details: tuple[Hashable, ...],
    size: tuple[float, float],
    zoom: float,
    density: float,
    ground: str,
) -> QPixmap:
    pixmap = QPixmap(*(max(1, round(side * zoom * density)) for side in size))
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(ground or Qt.GlobalColor.transparent)
    with brush.painting(pixmap) as painter:
        painter.scale(zoom, zoom)
        draw(painter, QRectF(0, 0, *size), *details)
    return pixmap


def draw_kept(
    painter: QPainter, box: QRectF, draw: Callable[..., None], *details: Hashable, ground: str = ""
) -> None:
    """Do what `draw(painter, box, *details)` would, from a kept picture, on whole pixels.

    On a `ground` of one colour, the picture is copied and need not be blended.
    """
    transform, density = painter.transform(), painter.device().devicePixelRatio()
    size = box.width(), box.height()
    pixmap = _painted(draw, details, size, round(transform.m11(), 3), density, ground)
    painter.setWorldMatrixEnabled(False)
    painter.drawPixmap(transform.map(box.topLeft()).toPoint(), pixmap)
    painter.setWorldMatrixEnabled(True)


def draw_blank_card(painter: QPainter, box: QRectF, glow: str) -> None:
    """Parchment with a double border, and a glow in the margin around it."""
    card = box.adjusted(GLOW_WIDTH, GLOW_WIDTH, -GLOW_WIDTH, -GLOW_WIDTH)
    for reach in range(GLOW_WIDTH, 0, -1):
        halo = card.adjusted(-reach, -reach, reach, reach)
        brush.draw_box(
            painter, halo, theme.tint(glow, 0.07 * (1.1 - reach / GLOW_WIDTH)), radius=12 + reach
        )
    brush.draw_parchment(painter, card, radius=12)
    brush.draw_box(painter, card.adjusted(5, 5, -5, -5), None, theme.CARD_MUTED, radius=8)


def draw_card_face(
    painter: QPainter, box: QRectF, colour: str, emblem: str, portrait: bytes, height: float
) -> None:
    draw_blank_card(painter, box, theme.GLOW)
    picture = QRectF(GLOW_WIDTH + PICTURE.x(), GLOW_WIDTH + PICTURE.y(), PICTURE.width(), height)
    _draw_night(painter, picture, QColor(colour), emblem, portrait)


def _draw_night(
    painter: QPainter, box: QRectF, colour: QColor, emblem: str, portrait: bytes
) -> None:
    """The emblem against the moon, over the roofs of the city."""
    frame = QPainterPath()
    frame.addRoundedRect(box, 5, 5)
    painter.save()
    painter.setClipPath(frame)
    moon, radius = QPointF(box.center().x(), box.y() + box.height() * 0.47), box.height() * 0.39
    sky = QRadialGradient(moon, box.width() * 0.62)
    sky.setColorAt(0, colour.lighter(140))
    sky.setColorAt(1, colour.darker(150))
    painter.fillRect(box, sky)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.tint("#FFFFFF", 0.055))
    for ray in range(24):
        reach = QRectF(moon.x() - 240, moon.y() - 240, 480, 480)
        painter.drawPie(reach, ray * 15 * 16, 7 * 16)
    painter.setBrush(QColor("#F3E9C8"))
    painter.drawEllipse(moon, radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(theme.tint(theme.CARD, 0.55), 1))
    painter.drawEllipse(moon, radius + 4, radius + 4)
    chance = random.Random(emblem)
    _draw_roofs(painter, box, chance, colour.darker(210), 0.56)
    face = QPixmap()
    if portrait and face.loadFromData(portrait):
        _draw_portrait(painter, moon, radius, face)
    else:
        side = radius * 1.62
        place = QRectF(moon.x() - side / 2, moon.y() - side / 2, side, side)
        draw_icon(painter, emblem, place, colour.darker(430))
    _draw_roofs(painter, box, chance, colour.darker(460), 0.33)
    for _ in range(6):
        x, y = chance.uniform(0.04, 0.96), chance.uniform(0.87, 0.94)
        window = QRectF(box.x() + x * box.width(), box.y() + y * box.height(), 2.5, 4)
        painter.fillRect(window, QColor(theme.GLOW))
    painter.restore()
    brush.draw_box(painter, box, None, colour.darker(300), radius=5)


def _draw_portrait(painter: QPainter, centre: QPointF, radius: float, face: QPixmap) -> None:
    disc, side = QPainterPath(), min(face.width(), face.height())
    disc.addEllipse(centre, radius, radius)
    painter.save()
    painter.setClipPath(disc, Qt.ClipOperation.IntersectClip)
    painter.drawPixmap(disc.boundingRect(), face, QRectF((face.width() - side) / 2, 0, side, side))
    painter.restore()


def _draw_roofs(
    painter: QPainter, box: QRectF, chance: random.Random, colour: QColor, tallest: float
) -> None:
    points, x = [box.bottomLeft()], box.x() - 4
    while x < box.right():
        width = chance.uniform(10, 24)
        from_centre = abs(x + width / 2 - box.center().x()) / (box.width() / 2)
        height = box.height() * tallest * chance.uniform(0.55, 1) * (0.4 + 0.5 * from_centre)
        eaves, spire = box.bottom() - height, chance.uniform(0.3, 0.7) * width
        spire *= 2.6 if chance.random() < 0.22 else 1
        ridge = QPointF(x + width * chance.uniform(0.35, 0.65), eaves - spire)
        points += [QPointF(x, eaves), ridge, QPointF(x + width, eaves)]
        x += width
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([*points, QPointF(x, box.bottom())]))


def _draw_diamond(painter: QPainter, centre: QPointF, reach: float, colour: str) -> None:
    corners = ((0, -reach), (reach, 0), (0, reach), (-reach, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([centre + QPointF(x, y) for x, y in corners]))


def draw_green_disc(painter: QPainter, box: QRectF, icon: str, ring: str = DEEP_GREEN) -> None:
    light = QRadialGradient(box.center(), box.width() / 2)
    light.setColorAt(0, QColor("#44691A"))
    light.setColorAt(1, QColor("#141F08"))
    painter.setBrush(light)
    painter.setPen(QPen(QColor(ring), max(1.0, box.width() / 50)))
    painter.drawEllipse(box)
    inset = box.width() * 0.19
    draw_icon(painter, icon, box.adjusted(inset, inset, -inset, -inset), BRIGHT_GREEN)


def draw_deck_back(painter: QPainter, box: QRectF, thickness: int) -> None:
    """The undrawn cards, face down."""
    painter.scale(box.width() / 154, box.width() / 154)
    gold = QColor(theme.GILT)
    if not thickness:
        painter.setPen(QPen(QColor(theme.EDGE), 1.5, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(SMALL_CARD.adjusted(1, 1, -1, -1), 9, 9)
        return
    for depth in range(thickness - 1, -1, -1):
        card = SMALL_CARD.translated(depth * 2.4, depth * 2.8)
        brush.draw_box(painter, card, "#15170D", gold.darker(150), radius=9)
    inner, centre = SMALL_CARD.adjusted(8, 8, -8, -8), SMALL_CARD.center()
    felt = QRadialGradient(centre, 120)
    felt.setColorAt(0, QColor("#2A3811"))
    felt.setColorAt(1, QColor("#12150A"))
    brush.draw_box(painter, inner, felt, gold, radius=4)
    painter.save()
    painter.setClipRect(inner)
    painter.setPen(QPen(theme.tint(gold, 0.12), 0.8))
    for x in range(-204, 150, 11):
        painter.drawLine(QPointF(x, 0), QPointF(x + 204, 204))
        painter.drawLine(QPointF(x, 204), QPointF(x + 204, 0))
    painter.restore()
    for corner in (QPointF(x, y) for x in (18, 128) for y in (18, 186)):
        _draw_diamond(painter, corner, 4, theme.GILT)
    painter.save()
    painter.translate(centre)
    for ray in range(24):
        tip = QPointF(0, -52 if ray % 2 else -59)
        painter.drawPolygon(QPolygonF([QPointF(-2.6, -43), tip, QPointF(2.6, -43)]))
        painter.rotate(15)
    painter.restore()
    disc = QRectF(centre.x() - 42, centre.y() - 42, 84, 84)
    draw_green_disc(painter, disc, "crystal-growth", theme.GILT)


def draw_free_cards(painter: QPainter, box: QRectF, cards: tuple[tuple[str, str], ...]) -> None:
    """Free action cards lying face up, from their names and icons."""
    painter.scale(box.width() / 154, box.width() / 154)
    for place, (name, icon) in enumerate(cards[-2:], 1):
        painter.save()
        painter.translate(77, 107)
        painter.rotate(2.2 if place == min(2, len(cards)) else -2.6)
        painter.scale(0.97, 0.97)
        painter.translate(-SMALL_CARD.center())
        fill = brush.fading(SMALL_CARD, PALE_GREEN, "#D5E595")
        brush.draw_box(painter, SMALL_CARD, fill, theme.WYRDSTONE_ON_CARD, radius=9)
        border = SMALL_CARD.adjusted(6, 6, -6, -6)
        brush.draw_box(painter, border, None, theme.WYRDSTONE_ON_CARD, radius=6)
        painter.setPen(QPen(QColor(theme.WYRDSTONE_ON_CARD), 1, Qt.PenStyle.DotLine))
        painter.drawEllipse(QPointF(73, 64), 46, 46)
        draw_green_disc(painter, QRectF(33, 24, 80, 80), icon)
        painter.setFont(theme.names(25 if len(name) < 18 else 20))
        painter.setPen(QColor(DEEP_GREEN))
        painter.drawText(QRectF(16, 110, 114, 74), brush.CENTRE | Qt.TextFlag.TextWordWrap, name)
        _draw_diamond(painter, QPointF(73, 187), 3, theme.WYRDSTONE_ON_CARD)
        painter.restore()
