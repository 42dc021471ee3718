"""A photograph of a model, as a warrior's portrait."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImageReader, QPixmap

from app.engine.service.outcomes import WyrdtableError

MOST_PIXELS = 100_000_000
_PORTRAIT_SIDE = 320


def read_portrait(path: Path) -> bytes:
    """A picture file, cut square and small enough to travel in the campaign file."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise WyrdtableError(f"{path.name} is over the limit of 100 megapixels.")
    side = _PORTRAIT_SIDE
    if min(size.width(), size.height()) > side:
        reader.setScaledSize(size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    image = reader.read()
    if image.isNull():
        raise WyrdtableError(f"{path.name} cannot be read as a picture. Try a PNG or a JPEG.")
    side = min(image.width(), image.height())
    # Faces are mostly in the upper part of a tall photograph.
    image = image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    buffer = QBuffer()
    QPixmap.fromImage(image).save(buffer, "PNG" if image.hasAlphaChannel() else "JPG", 85)
    return bytes(buffer.data().data())
