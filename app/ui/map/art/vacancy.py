"""Which ground is still free, kept as a small black and white image.

It lets houses and trees avoid rivers, labels and one another without a geometry library, which
would take too long to import before the first paint.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter


class Vacancy:
    """All is taken at first. Paint white to free ground, and black to take it."""

    def __init__(self, box: QRectF, fineness: float) -> None:
        self._left, self._top, self._fineness = box.left(), box.top(), fineness
        self._image = QImage((box.size() * fineness).toSize(), QImage.Format.Format_RGB32)
        self._image.fill(Qt.GlobalColor.black)
        self._width, self._height = self._image.width(), self._image.height()
        self._pixels = memoryview(self._image.constBits())

    @contextmanager
    def painting(self) -> Iterator[QPainter]:
        with QPainter(self._image) as painter:
            painter.scale(self._fineness, self._fineness)
            painter.translate(-self._left, -self._top)
            yield painter

    def is_free(self, x: float, y: float) -> bool:
        column, row = int((x - self._left) * self._fineness), int((y - self._top) * self._fineness)
        inside = 0 <= column < self._width and 0 <= row < self._height
        return inside and self._pixels[(row * self._width + column) * 4 + 1] > 0
