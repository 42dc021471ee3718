"""Names and sentences that must fit a painted box."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from app.ui import theme
from app.ui.kit import brushwork as brush


def draw_wrapped(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> None:
    """Several lines, in smaller type if the box is too low for them."""
    flags = align | Qt.TextFlag.TextWordWrap
    for fitting in range(size, 10, -1):
        painter.setFont(theme.body(fitting))
        if painter.boundingRect(box, flags, text).height() <= box.height():
            break
    painter.setPen(QColor(colour))
    painter.drawText(box, flags, text)


def keeping_number(name: str, width: float, font: QFont) -> str:
    """A numbered name that is too long loses letters before its number, never the number."""
    stem, _, number = name.rpartition(" ")
    if not (stem and number.isdigit()) or brush.text_width(name, font) <= width:
        return name
    room = width - brush.text_width(f" {number}", font) - 1
    return f"{QFontMetricsF(font).elidedText(stem, Qt.TextElideMode.ElideRight, room)} {number}"


def draw_title(painter: QPainter, box: QRectF, title: str, size: int) -> None:
    """On one line while it can be large, and then on two."""
    lines = [title]
    if brush.text_width(title, theme.names(24)) > box.width():
        lines, size = brush.halves(title), 24
    height = box.height() / len(lines)
    for place, line in enumerate(lines):
        row = QRectF(box.x(), box.y() + place * height, box.width(), height)
        line, font = keeping_number(line, box.width(), theme.names(18)), theme.names(size)
        brush.draw_text(painter, row, line, font, theme.CARD_TEXT, brush.CENTRE, smallest=18)
