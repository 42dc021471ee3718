"""The map on one page, with a key to who holds what and to the special streets."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from app.engine.service.campaign.overlay import CityView
from app.engine.service.printing.printouts import KeyLine, MapPrintout
from app.ui.map.picture import map_image
from app.ui.printing import engraving, typefaces
from app.ui.printing.lettering import HAIR, INK, RIGHT, SOFT, Text, write
from app.ui.printing.pages import Paper, PaperDocument, dated

_MARGIN = 56
_KEY = 300
_PIXELS = 2400
_PARCHMENT = (222, 204, 162)
"""What is as light as this is left to the paper."""


def map_for_paper(view: CityView) -> QImage:
    """It is slow, and needs no window."""
    width = round(_PIXELS * min(1, view.city.width / view.city.height))
    image = map_image(view.city, view.overlay, view.picture, width)
    if not view.picture:
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_ColorDodge)
            painter.fillRect(image.rect(), QColor(*(255 - part for part in _PARCHMENT)))
    return image


def map_sheet(printout: MapPrintout, picture: QImage, paper: Paper) -> PaperDocument:
    key = printout.key
    room = paper.box(landscape=True).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

    def paint(painter: QPainter) -> None:
        name = printout.title
        write(
            painter, QRectF(room.x(), room.y(), room.width() - _KEY, 56), name, typefaces.names, 46
        )
        turn = QRectF(room.right() - _KEY, room.y() + 12, _KEY, 40)
        write(painter, turn, printout.note, typefaces.bold, 28, SOFT, RIGHT)
        rule = room.y() + 62
        engraving.stroke(painter, QPointF(room.left(), rule), QPointF(room.right(), rule), HAIR)
        space = room.adjusted(0, 76, -_KEY - 24 if key else 0, -24)
        size = picture.size().toSizeF().scaled(space.size(), Qt.AspectRatioMode.KeepAspectRatio)
        left = space.center().x() - size.width() / 2
        painter.drawImage(QRectF(QPointF(left, space.y()), size), picture)
        _paint_key(painter, QRectF(turn.x(), space.y(), _KEY, space.height()), key)
        foot = QRectF(room.x(), room.bottom() - 20, room.width(), 20)
        write(painter, foot, dated(printout.stamp), typefaces.italic, 15, SOFT)

    return PaperDocument(f"{printout.title} map", paper, [paint], landscape=True)


def _paint_key(painter: QPainter, box: QRectF, key: Sequence[KeyLine]) -> None:
    for size in range(17, 3, -1):
        indent = size * 2
        texts = [Text(k.text, typefaces.body, size, box.width() - indent, lead=k.name) for k in key]
        heights = [max(text.height, size * 1.5) + size / 2 for text in texts]
        if sum(heights) <= box.height():
            break
    y = box.y()
    for line, text, height in zip(key, texts, heights, strict=True):
        colour = engraving.legible(line.colour) if line.colour else SOFT
        engraving.icon(painter, line.icon, QRectF(box.x(), y, size * 1.5, size * 1.5), colour)
        text.draw(painter, box.x() + indent, y, INK)
        y += height
