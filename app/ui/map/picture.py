"""A city and its overlay as a picture. It needs a `QGuiApplication`, but no window."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from PySide6.QtGui import QImage, QPainter, QRegion

from app.engine.service.campaign.overlay import City, Overlay
from app.ui.map.art.artwork import Artwork
from app.ui.map.art.inks import sharpen
from app.ui.map.art.parchment import ornament_scale
from app.ui.map.legend import legend_size, paint_legend
from app.ui.map.markings import Markings
from app.ui.map.sheets import Framing, illustration


@lru_cache(maxsize=3)
def artwork_of(city: City, picture: bytes = b"") -> Artwork:
    """Shared, so that each city's houses are laid out once."""
    return Artwork(city, picture)


def map_image(city: City, overlay: Overlay, picture: bytes = b"", width: int = 2080) -> QImage:
    return next(map_images(city, [overlay], picture, width))


def map_images(
    city: City, overlays: Iterable[Overlay], picture: bytes, width: int
) -> Iterator[QImage]:
    """The map under each overlay in turn. The slow artwork is painted once for them all."""
    artwork = artwork_of(city, picture)
    framing = Framing(artwork.page, width / city.width, 1)
    art = illustration(artwork, framing)
    return (_marked(art.copy(), city, artwork, framing, overlay) for overlay in overlays)


def _marked(
    image: QImage, city: City, artwork: Artwork, framing: Framing, overlay: Overlay
) -> QImage:
    with QPainter(image) as painter:
        sharpen(painter)
        painter.setTransform(framing.to_pixels())
        everything = QRegion(artwork.page.toAlignedRect())
        for _ in Markings(artwork, overlay, zoom=1).strokes(painter, everything):
            pass
        if overlay.legend:
            size, key = ornament_scale(city), legend_size(overlay.legend)
            painter.translate(18 * size, city.height - (16 + key.height()) * size)
            painter.scale(size, size)
            paint_legend(painter, overlay.legend)
    return image


def legible_width(city: City, pixels_to_a_unit: float, longest: int) -> int:
    """A large city needs more pixels for its labels, up to a limit on the longer side."""
    return round(city.width * min(pixels_to_a_unit, longest / max(city.width, city.height)))
