"""Finished overviews kept on disk, so that a campaign opens without drawing its map.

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

_KEPT = 8


def _file(depicted: object, size: QSize) -> Path:
    """Bare pixels: a PNG takes longer to write than to paint, and a BMP thrice as long to read."""
    digest = hashlib.sha256(msgspec.msgpack.encode(depicted, order="sorted")).hexdigest()[:20]
    return user_folder("cache") / f"city-{STYLE}-{digest}-{size.width()}x{size.height()}.pixels"


def take(depicted: object, size: QSize) -> QImage:
    """The picture of this size that was kept of just these records, or a null image."""
    file, image = _file(depicted, size), QImage(size, QImage.Format.Format_RGB32)
    with suppress(OSError), file.open("rb", buffering=0) as pixels:
        if pixels.readinto(memoryview(image.bits())) == image.sizeInBytes():
            file.touch()
            return image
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


def keep(depicted: object, image: QImage) -> None:
    file = _file(depicted, image.size())
    unfinished = file.with_stem(f"{file.stem}-{os.getpid()}")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        unfinished.write_bytes(image.constBits())
        unfinished.replace(file)
        for old in sorted(file.parent.glob("city-*"), key=lambda f: f.stat().st_mtime)[:-_KEPT]:
            old.unlink()
