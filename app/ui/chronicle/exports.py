"""Writing a campaign out as a page, a picture or JSON. It needs Qt, but no window."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter

from app.engine.service.campaign.maps import city_view
from app.engine.service.campaign.overlay import CityView
from app.engine.service.chronicle.publishing import (
    Format,
    format_of,
    poster_of,
    write_data,
    write_export,
)
from app.engine.service.chronicle.reading import Reading
from app.engine.service.chronicle.web_page import Progress, web_page
from app.engine.service.outcomes import FileError
from app.ui.chronicle.poster import with_key
from app.ui.map.art.inks import sharpen
from app.ui.map.picture import artwork_of, legible_width, map_image
from app.ui.map.sheets import Framing, illustration
from app.ui.map.shelf import take_draft

_NARROWEST_POSTER = 800
_WEBP_QUALITY = 60
_PNG_QUALITY = 85
"""A PNG loses nothing. This only asks for its quickest packing."""


def export(read: Reading, out: Path, progress: Progress = lambda _: None) -> None:
    """On any thread. Nothing is written if `progress` raises."""
    kind = format_of(out)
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
