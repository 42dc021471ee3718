"""Text on paper. It wraps and shrinks to fit, because a printed name has no tooltip."""

import re
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from app.ui.printing import typefaces

INK = "#221A12"
SOFT = "#5E4F3B"
HAIR = "#B5A88F"

Typeface = Callable[[int], QFont]
LEFT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
_SHARE_BEFORE = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}
_LEADING, _ASCENT = 1.14, 0.87
_SMALLEST = 5


class Text:
    """A paragraph, broken to a width. A `lead` goes before it in bold."""

    def __init__(
        self,
        text: str,
        face: Typeface,
        size: int,
        width: float,
        align: Qt.AlignmentFlag = LEFT,
        *,
        lead: str = "",
    ) -> None:
        whole = (f"{lead} {text}" if lead else text).replace("\n", "\u2028")
        self._layout = layout = QTextLayout(whole, face(size))
        option = QTextOption(align | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout.setTextOption(option)
        if lead:
            style, look = QTextLayout.FormatRange(), QTextCharFormat()
            look.setFont(typefaces.bold(size))
            # Qt counts in UTF-16.
            style.start, style.length, style.format = 0, len(lead.encode("utf-16-le")) // 2, look
            layout.setFormats([style])
        self.height, self.splits_a_word = 0.0, False
        layout.beginLayout()
        while whole and (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height + size * _ASCENT - line.ascent()))
            self.height += size * _LEADING
            end = line.textStart() + line.textLength()
            self.splits_a_word |= bool(re.fullmatch(r"[A-Za-zÀ-ӿ]{2}", whole[end - 1 : end + 1]))
        layout.endLayout()

    def draw(self, painter: QPainter, x: float, y: float, colour: str | QColor = INK) -> None:
        painter.setPen(QColor(colour))
        self._layout.draw(painter, QPointF(x, y))


def fitted(
    text: str, face: Typeface, size: int, box: QRectF, align: Qt.AlignmentFlag = LEFT
) -> Text:
    """At the largest size, up to `size`, at which it all fits with its words whole."""
    for smaller in range(size, _SMALLEST, -1):
        words = Text(text, face, smaller, box.width(), align)
        if words.height <= box.height() and (not words.splits_a_word or smaller < size / 2):
            return words
    return Text(text, face, _SMALLEST, box.width(), align)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    face: Typeface,
    size: int,
    colour: str | QColor = INK,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """Fit text into a box, halfway down it."""
    font, spare = face(size), box.height() - size * _LEADING
    if spare >= 0 and text.isascii() and text.isprintable():
        slack = box.width() - QFontMetricsF(font).horizontalAdvance(text)
        if slack >= 0:
            # Most of a sheet is figures and headings, which need no breaking into lines.
            painter.setFont(font)
            painter.setPen(QColor(colour))
            left = box.x() + slack * _SHARE_BEFORE[align]
            painter.drawText(QPointF(left, box.y() + spare / 2 + size * _ASCENT), text)
            return
    words = fitted(text, face, size, box, align)
    words.draw(painter, box.x(), box.y() + max(0, box.height() - words.height) / 2, colour)
