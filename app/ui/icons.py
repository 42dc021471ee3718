"""The bundled icons, in any colour and sharp at any size."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from app.folders import icon_source
from app.ui import theme


def icon_renderer(name: str, colour: str) -> QSvgRenderer:
    """For drawing as vectors, as on paper or off the window's thread."""
    return QSvgRenderer(QByteArray(icon_source(name).replace("currentColor", colour).encode()))


@lru_cache(maxsize=512)
def icon_pixmap(name: str, colour: str, pixels: int) -> QPixmap:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        icon_renderer(name, colour).render(painter)
    return pixmap


def draw_icon(painter: QPainter, name: str, box: QRectF, colour: str | QColor) -> None:
    """Draw an icon in a square box, from a pixmap made for the size that it has on screen."""
    shade = QColor(colour)
    scale = abs(painter.deviceTransform().determinant()) ** 0.5
    pixmap = icon_pixmap(name, shade.name(), max(1, min(1024, round(box.width() * scale))))
    painter.save()
    painter.setOpacity(painter.opacity() * shade.alphaF())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(box, pixmap, QRectF(pixmap.rect()))
    painter.restore()


def icon(name: str, colour: str = theme.TEXT) -> QIcon:
    """For buttons and menus."""
    return QIcon(icon_pixmap(name, colour, 64))
