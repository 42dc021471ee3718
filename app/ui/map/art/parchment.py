"""The sheet itself: stained paper, a ruled border, the title and the compass."""

import random
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from app.engine.city.records import City
from app.ui import theme
from app.ui.map.art.inks import INK, around, glow, grown, pen, polygon, sharpen, use
from app.ui.theme import tint

_BROWN = "#9A6A24"


def page_of(city: City) -> QRectF:
    return QRectF(0, 0, city.width, city.height)


def ornament_scale(city: City) -> float:
    """Ornaments grow with the sheet, so that they look alike whenever it is fitted to a window."""
    return min(city.width / 1040, city.height / 720)


def title_box(city: City) -> QRectF:
    scale = ornament_scale(city)
    return QRectF(24 * scale, 16 * scale, 215 * scale, 64 * scale)


def compass_box(city: City) -> QRectF:
    scale = ornament_scale(city)
    return around((city.width - 64 * scale, 74 * scale), 48 * scale)


def _speckle(width: int, height: int, chance: random.Random) -> QImage:
    """Brown of random strength in each pixel."""
    dots = chance.randbytes(width * height)
    image = QImage(dots, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([tint(_BROWN, (level / 255) ** 2).rgba() for level in range(256)])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@lru_cache(maxsize=2)
def _paper(seed: int) -> QImage:
    chance = random.Random(seed)
    paper = QImage(520, 360, QImage.Format.Format_RGB32)
    paper.fill(QColor("#EFDFB2"))
    sheet = QRectF(paper.rect())
    with QPainter(paper) as painter:
        sharpen(painter)
        for cells, strength in ((7, 0.17), (17, 0.13), (43, 0.09), (120, 0.06), (400, 0.06)):
            painter.setOpacity(strength)
            painter.drawImage(grown(sheet, 20), _speckle(cells, cells * 7 // 10, chance))
        painter.setOpacity(1)
        for edge, inward in (
            ((0, 0), (46, 0)),
            ((520, 0), (474, 0)),
            ((0, 0), (0, 40)),
            ((0, 360), (0, 320)),
        ):
            browning = QLinearGradient(QPointF(*edge), QPointF(*inward))
            for stop, strength in ((0, 0.5), (0.3, 0.2), (1, 0)):
                browning.setColorAt(stop, tint(_BROWN, strength))
            painter.fillRect(sheet, browning)
        for _ in range(46):
            along = chance.random()
            stain = chance.choice(
                ((520 * along, 0), (520 * along, 360), (0, 360 * along), (520, 360 * along))
            )
            glow(painter, stain, chance.uniform(10, 42), "#80501A", chance.uniform(0.08, 0.22))
    return paper


def paint_paper(painter: QPainter, city: City) -> None:
    painter.drawImage(page_of(city), _paper(city.seed))


def paint_ornaments(painter: QPainter, city: City) -> None:
    scale = ornament_scale(city)
    use(painter, None, pen(tint(INK, 0.85), 1.5 * scale))
    painter.drawRect(grown(page_of(city), -7 * scale))
    use(painter, None, pen(tint(INK, 0.55), 0.7 * scale))
    painter.drawRect(grown(page_of(city), -11 * scale))
    for box, paint in ((title_box(city), _title), (compass_box(city), _compass)):
        painter.save()
        painter.translate(box.topLeft())
        painter.scale(scale, scale)
        paint(painter, city)
        painter.restore()


def _title(painter: QPainter, city: City) -> None:
    if not city.name:
        return
    painter.setFont(theme.names(28, italic=True))
    title = painter.fontMetrics().elidedText(city.name, Qt.TextElideMode.ElideRight, 330)
    width = painter.fontMetrics().horizontalAdvance(title)
    if width > 205:
        painter.scale(205 / width, 205 / width)
    painter.setPen(QColor(theme.CARD_TEXT))
    painter.drawText(QPointF(2, 28), title)
    centre = min(width, 130) / 2
    use(painter, INK, pen(tint(INK, 0.7), 0.7))
    painter.drawLine(QPointF(0, 38), QPointF(2 * centre, 38))
    painter.drawPolygon(polygon([(centre - 4, 38), (centre, 35), (centre + 4, 38), (centre, 41)]))


def _compass(painter: QPainter, _city: City) -> None:
    painter.translate(48, 48)
    use(painter, tint(theme.CARD, 0.3), pen(INK, 0.9))
    painter.drawEllipse(QPointF(), 26, 26)
    use(painter, None, pen(tint(INK, 0.7), 0.5))
    painter.drawEllipse(QPointF(), 22.5, 22.5)
    for _ in range(32):
        painter.drawLine(QPointF(0, 22.5), QPointF(0, 26))
        painter.rotate(360 / 32)
    for angle in (45, 135, 225, 315, 90, 180, 270, 0):
        reach, half = (25, 3.6) if angle % 90 else (39, 5.4)
        painter.save()
        painter.rotate(angle)
        for side, fill in ((-1, theme.CARD), (1, theme.BLOOD if angle == 0 else theme.CARD_TEXT)):
            use(painter, fill, pen(INK, 0.7))
            painter.drawPolygon(polygon([(0, 0), (side * half, -half), (0, -reach)]))
        painter.restore()
    use(painter, theme.GILT, pen(INK, 0.7))
    painter.drawEllipse(QPointF(), 2.4, 2.4)
    painter.setFont(theme.names(15))
    painter.setPen(QColor(theme.CARD_TEXT))
    painter.drawText(QRectF(-12, -58, 24, 18), Qt.AlignmentFlag.AlignCenter, "N")
