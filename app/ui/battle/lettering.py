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
    """Centred. The old typeface's 1 reads as an I, so a number gets plain digits."""
    stem, _, number = title.rpartition(" ")
    ink = theme.CARD_TEXT
    if not (stem and number.isdigit() and len(number) < 5):
        brush.draw_text(painter, box, title, theme.names(size), ink, brush.CENTRE, smallest=20)
        return

    def widths() -> tuple[float, float]:
        digits = brush.text_width(f" {number}", theme.bold(size))
        return brush.text_width(stem, theme.names(size)) + 1, digits + size / 12

    size = max(20, min(size, int(size * box.width() / sum(widths()))))
    words, digits = widths()
    words = min(words, box.width() - digits)
    left = box.center().x() - (words + digits) / 2
    brush.draw_text(
        painter, QRectF(left, box.y(), words, box.height()), stem, theme.names(size), ink
    )
    after = QRectF(left + words, box.y() + size / 20, digits, box.height())
    brush.draw_text(painter, after, number, theme.bold(size), ink, brush.RIGHT)
