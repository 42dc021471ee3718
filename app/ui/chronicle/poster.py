"""The map as a picture for a group's chat, over a key to its warbands. It needs no window."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from app.engine.service.campaign.overlay import Pin, PinStyle
from app.engine.service.chronicle.publishing import PosterPage
from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.map.art.inks import sharpen
from app.ui.map.pins import paint_pin

_WIDTH, _MARGIN, _TITLE, _ROW, _ACROSS = 1040, 20, 56, 40, 4
"""The key is laid out this wide, and scaled to the map."""


def with_key(city: QImage, page: PosterPage) -> QImage:
    scale = city.width() / _WIDTH
    height = _TITLE + _ROW * -(-len(page.key) // _ACROSS) + _MARGIN / 2
    poster = QImage(city.width(), city.height() + round(height * scale), city.format())
    poster.fill(QColor(theme.NIGHT))
    with QPainter(poster) as painter:
        painter.drawImage(0, 0, city)
        sharpen(painter)
        painter.translate(0, city.height())
        painter.scale(scale, scale)
        half = QRectF(_MARGIN, 0, _WIDTH / 2 - _MARGIN, _TITLE)
        brush.draw_text(painter, half, page.title, theme.names(30), theme.CARD, smallest=18)
        half.moveLeft(_WIDTH / 2)
        brush.draw_text(painter, half, page.note, theme.body(18), theme.GILT, brush.RIGHT)
        pitch = (_WIDTH - _MARGIN) / _ACROSS
        for index, (warband, points) in enumerate(page.key):
            down, across = divmod(index, _ACROSS)
            box = QRectF(_MARGIN + across * pitch, _TITLE + down * _ROW, pitch - _MARGIN, _ROW)
            _entry(painter, box, warband, "" if points is None else str(points))
    return poster


def _entry(painter: QPainter, box: QRectF, warband: Badge, points: str) -> None:
    brush.draw_box(painter, box.adjusted(-6, 2, 8, -2), theme.tint(theme.CARD, 0.07))
    painter.save()
    painter.translate(box.left() + 15, box.center().y())
    painter.scale(0.9, 0.9)
    paint_pin(painter, Pin(warband, PinStyle.DEFENDABLE))
    painter.restore()
    figures = theme.figures(22)
    brush.draw_text(painter, box, points, figures, theme.GILT, brush.RIGHT)
    name = box.adjusted(38, 0, -brush.text_width(points, figures) - 8, 0)
    brush.draw_text(painter, name, warband.name, theme.names(21), theme.CARD, smallest=15)
