"""The city as the phones' pages show it."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter, QPainter

from app.engine.service.campaign.overlay import City
from app.ui.map.art.artwork import Artwork
from app.ui.map.art.inks import sharpen
from app.ui.map.sheets import Framing, illustration

_LONGER_SIDE = 1800
_MOST_BYTES = 380_000
_BYTES_A_PLACE = 150
"""Of those, what goes on its outline and its label."""


def city_jpeg(city: City, picture: bytes) -> bytes:
    """The bare artwork. It needs a `QGuiApplication`, and may be painted on any thread."""
    artwork = Artwork(city, picture)
    zoom = _LONGER_SIDE / max(city.width, city.height)
    framing = Framing(artwork.page, zoom, 1)
    image = illustration(artwork, framing)
    with QPainter(image) as painter:
        sharpen(painter)
        painter.setTransform(framing.to_pixels())
        artwork.paint_stonework(painter, artwork.page)
    for quality in (70, 58, 46, 34, 22):
        file = QBuffer()
        writer = QImageWriter(file, b"jpeg")
        writer.setQuality(quality)
        writer.setOptimizedWrite(True)
        writer.setProgressiveScanWrite(True)
        writer.write(image)
        if file.size() <= _MOST_BYTES - _BYTES_A_PLACE * len(city.places):
            break
    return bytes(file.data().data())
