"""A city and its overlay as a picture. It needs a `QGuiApplication`, but no window."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from app.engine.city.records import City
from app.ui.map.art.artwork import Artwork
from app.ui.map.art.inks import sharpen
from app.ui.map.art.parchment import ornament_scale
from app.ui.map.legend import legend_size, paint_legend
from app.ui.map.markings import Markings
from app.ui.map.overlay import Overlay


@lru_cache(maxsize=3)
def artwork_of(city: City, picture: bytes = b"") -> Artwork:
    """Shared, so that each city's houses are laid out once."""
    return Artwork(city, picture)


def paint_map(
    painter: QPainter, box: QRectF, city: City, overlay: Overlay, picture: bytes = b""
) -> None:
    """Paint the whole map, as large as fits in the middle of a box, on a screen or on paper."""
    artwork = artwork_of(city, picture)
    page = artwork.page
    scale = min(box.width() / city.width, box.height() / city.height)
    painter.save()
    sharpen(painter)
    painter.translate(box.center())
    painter.scale(scale, scale)
    painter.translate(-page.center())
    painter.setClipRect(page, Qt.ClipOperation.IntersectClip)
    markings = Markings(artwork, overlay, zoom=1)
    for _ in artwork.strokes(painter, page):
        pass
    for _ in markings.strokes(painter, QRegion(page.toAlignedRect())):
        pass
    if overlay.legend:
        size, key = ornament_scale(city), legend_size(overlay.legend)
        painter.translate(18 * size, city.height - (16 + key.height()) * size)
        painter.scale(size, size)
        paint_legend(painter, overlay.legend)
    painter.restore()


def map_image(city: City, overlay: Overlay, picture: bytes = b"", width: int = 2080) -> QImage:
    image = QImage(width, round(width * city.height / city.width), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        paint_map(painter, QRectF(image.rect()), city, overlay, picture)
    return image
