"""Finished overviews kept on disk, so that a campaign opens without drawing its houses.

The shelf is only a cache: any failure to read or write it means painting afresh.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from app.engine.city.atlas import ruined_city, shrouded_city
from app.engine.city.records import City
from app.folders import bundled, user_folder
from app.ui.map.art.artwork import STYLE, Artwork

_KEPT = 6


def _file(artwork: Artwork, size: QSize) -> Path:
    digest = hashlib.sha256(msgspec.json.encode(artwork.city)).hexdigest()[:20]
    # Uncompressed, because a PNG of this size takes longer to write than to paint.
    return user_folder("cache") / f"city-{STYLE}-{digest}-{size.width()}x{size.height()}.bmp"


def take(artwork: Artwork, size: QSize) -> QImage:
    """The overview of this size, or a null image."""
    file = _file(artwork, size)
    with suppress(OSError):
        # Qt fills the missing part of a short bitmap with black and reports no error.
        if file.stat().st_size > 3 * size.width() * size.height():
            image = QImage(str(file))
            if image.size() == size:
                file.touch()
                return image.convertToFormat(QImage.Format.Format_RGB32)
    return QImage()


def shipped_drafts() -> list[tuple[City, Path]]:
    return [
        (ruined_city(), bundled("maps/ruined-city.jpg")),
        (shrouded_city(), bundled("maps/shrouded-city.jpg")),
    ]


def take_draft(artwork: Artwork, size: QSize) -> QImage:
    """A built-in city's shipped overview stretched to this size, or a null image."""
    for city, file in shipped_drafts():
        if Artwork(city).city == artwork.city and not (image := QImage(str(file))).isNull():
            return image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    return QImage()


def keep(artwork: Artwork, image: QImage) -> None:
    file = _file(artwork, image.size())
    unfinished = file.with_stem(f"{file.stem}-{os.getpid()}")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        if image.save(str(unfinished)):
            unfinished.replace(file)
        for old in sorted(file.parent.glob("city-*.bmp"), key=lambda f: f.stat().st_mtime)[:-_KEPT]:
            old.unlink()
