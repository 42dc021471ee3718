"""Small things that recur all over a map, painted once for each scale and then only copied."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from app.engine.city.records import Point
from app.ui.map.art.inks import sharpen

_WIDEST = 48
"""In pixels from the middle. Things are larger only from close by, where few are in view."""


def stamp(
    painter: QPainter, at: Point, reach: float, paint: Callable[..., object], *args: Hashable
) -> None:
    """Put what `paint(painter, *args)` draws within `reach` of the origin on the pixel at `at`."""
    to_pixels = painter.transform()
    scale = to_pixels.m11()
    if reach * scale > _WIDEST:
        painter.translate(*at)
        paint(painter, *args)
    else:
        image, spot = _impression(scale, reach, paint, *args), to_pixels.map(QPointF(*at))
        corner = 0.5 - image.width() / 2
        painter.resetTransform()
        painter.drawImage(math.floor(spot.x() + corner), math.floor(spot.y() + corner), image)
    painter.setTransform(to_pixels)


@lru_cache(maxsize=1024)
def _impression(
    scale: float, reach: float, paint: Callable[..., object], *args: Hashable
) -> QImage:
    half = math.ceil(reach * scale) + 1
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        sharpen(painter)
        painter.translate(half, half)
        painter.scale(scale, scale)
        paint(painter, *args)
    return image
