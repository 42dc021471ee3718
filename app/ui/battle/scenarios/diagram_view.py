"""A deployment diagram, painted."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from app.engine.service.battle.brief import Drawing
from app.ui import theme

_MARGIN = 2


def paint_drawing(painter: QPainter, drawing: Drawing, scale: float) -> None:
    """With the table's corner at the painter's origin, and `scale` of its units to an inch."""

    def point(inches: tuple[float, float]) -> QPointF:
        return QPointF(*inches) * scale

    for polygon in drawing.polygons:
        painter.setPen(QPen(QColor(polygon.ink), drawing.line * scale))
        painter.setBrush(QColor(polygon.fill))
        painter.drawPolygon(QPolygonF([point(corner) for corner in polygon.points]))
    painter.setFont(theme.bold(drawing.lettering * scale))
    for caption in drawing.captions:
        painter.save()
        painter.translate(point(caption.centre))
        painter.rotate(caption.angle)
        painter.setPen(QColor(caption.ink))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        painter.drawText(QRectF(-1, -1, 2, 2), flags, caption.text)
        painter.restore()


class DiagramView(QWidget):
    def __init__(self, drawing: Drawing, longest: int) -> None:
        super().__init__()
        self._drawing, self._scale = drawing, longest / max(drawing.width, drawing.depth)
        width, depth = (round(side * self._scale) for side in (drawing.width, drawing.depth))
        self.setFixedSize(width + 2 * _MARGIN, depth + 2 * _MARGIN)
        self.setAccessibleName("Deployment diagram")
        self.setAccessibleDescription(drawing.words)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(_MARGIN, _MARGIN)
            paint_drawing(painter, self._drawing, self._scale)
