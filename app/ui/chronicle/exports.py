"""Writing a campaign out as a page, a picture or JSON. It needs Qt, but no window."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from app.engine.service.campaign.maps import city_view
from app.engine.service.campaign.overlay import CityView, DrawnPin, PinStyle
from app.engine.service.chronicle.publishing import (
    Format,
    OnProgress,
    PosterPage,
    export_format,
    poster_of,
    write_data,
    write_export,
)
from app.engine.service.chronicle.reading import Reading
from app.engine.service.offers import Badge
from app.engine.service.outcomes import FileError
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.map.art.inks import sharpen
from app.ui.map.picture import artwork_of, legible_width, map_image
from app.ui.map.pins import paint_pin
from app.ui.map.sheets import Framing, illustration
from app.ui.map.shelf import take_draft

_WIDTH, _MARGIN, _TITLE, _ROW, _ACROSS = 1040, 20, 56, 40, 4
"""The key is laid out this wide, and scaled to the map."""
_NARROWEST_POSTER = 800
_WEBP_QUALITY = 60
_PNG_QUALITY = 85
"""A PNG loses nothing. This only asks for its quickest packing."""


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
    paint_pin(painter, DrawnPin(warband, PinStyle.DEFENDABLE))
    painter.restore()
    figures = theme.figures(22)
    brush.draw_text(painter, box, points, figures, theme.GILT, brush.RIGHT)
    name = box.adjusted(38, 0, -brush.text_width(points, figures) - 8, 0)
    brush.draw_text(painter, name, warband.name, theme.names(21), theme.CARD, smallest=15)


def export(read: Reading, out: Path, progress: OnProgress = lambda _: None) -> None:
    """On any thread. Nothing is written if `progress` raises."""
    kind = export_format(out)
    if kind is Format.DATA:
        progress(0)
        write_data(read, out)
        return
    if kind is Format.PICTURE:
        poster = poster_of(read.look)
        view = poster.city
        width = max(legible_width(view.city, 2, 3200), _NARROWEST_POSTER)
        image = map_image(view.city, view.overlay, view.picture, width)
        progress(0.6)
        data = _encoded(with_key(image, poster), b"png", _PNG_QUALITY)
    else:
        from app.engine.service.chronicle.web_page import web_page

        city = city_view(read.look)
        data = web_page(read.look, _bare(city) if city else b"", progress)
    progress(1)
    write_export(out, data)


def _bare(view: CityView) -> bytes:
    artwork, zoom = (
        artwork_of(view.city, view.picture),
        legible_width(view.city, 1.35, 2000) / view.city.width,
    )
    image = take_draft(
        artwork, QSize(round(view.city.width * zoom), round(view.city.height * zoom))
    )
    if image.isNull():
        image = illustration(artwork, Framing(artwork.page, zoom, 1))
    with QPainter(image) as painter:
        sharpen(painter)
        painter.scale(zoom, zoom)
        artwork.paint_stonework(painter, artwork.page)
    return _encoded(image, b"webp", _WEBP_QUALITY)


def _encoded(image: QImage, kind: bytes, quality: int) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    writer.setQuality(quality)
    if not writer.write(image):
        raise FileError(f"The map could not be made into a picture: {writer.errorString()}.")
    return bytes(buffer.data().data())
