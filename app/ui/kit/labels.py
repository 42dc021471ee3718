"""Text on screen. Qt guesses at markup in labels, tooltips and menus; these never do."""

import html
import re

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from app.ui import theme
from app.ui.kit.brushwork import LEFT, RIGHT, draw_text, painting, text_width

_LONG_WORD = re.compile(r"\w{40,}")
_MAY_BREAK = "\u200b"


def tip(text: str) -> str:
    """For `setToolTip`."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For menu items, check boxes and tabs, where "&" would underline the next letter."""
    return text.replace("&", "&&")


def set_ground(widget: QWidget, colour: str) -> None:
    """Name the colour that it lies on, so that new words repaint nothing under them."""
    palette = widget.palette()
    palette.setColor(QPalette.ColorRole.Window, QColor(colour))
    widget.setPalette(palette)
    widget.setAutoFillBackground(True)


def set_ink(widget: QWidget, colour: str) -> None:
    palette = widget.palette()
    palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
    widget.setPalette(palette)


class Label(QLabel):
    """Plain text. With `wrap` it takes several lines."""

    def __init__(
        self,
        text: str = "",
        font: QFont | None = None,
        colour: str = theme.TEXT,
        *,
        wrap: bool = False,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        super().__init__()
        self._given = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font or theme.body())
        self.setWordWrap(wrap)
        self.setText(text)
        self.setAlignment(align)
        set_ink(self, colour)

    def text(self) -> str:
        return self._given

    def setText(self, text: str) -> None:
        """Let a very long word wrap, and make room for an accent on a capital."""
        if text == self._given:
            return
        self._given = text
        broken = _LONG_WORD.sub(lambda word: _MAY_BREAK.join(word[0]), text)
        super().setText(broken if self.wordWrap() else text)
        if not text.isascii() and any(c.isupper() and not c.isascii() for c in text):
            metrics = self.fontMetrics()
            self.setContentsMargins(
                0, max(0, -metrics.tightBoundingRect(text).top() - metrics.ascent()), 0, 0
            )


class Advice(Label):
    """A quiet explanation beside a form's fields."""

    def __init__(self, text: str) -> None:
        super().__init__(text, theme.body(14), theme.MUTED, wrap=True)


class Line(Label):
    """One line that gives way when space is short: it shrinks a little, then ends in "…"."""

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(2, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, ink = self.font(), self.palette().color(QPalette.ColorRole.WindowText)
        smallest = min(font.pixelSize(), max(13, round(font.pixelSize() * 0.8)))
        with painting(self) as painter:
            box = QRectF(self.contentsRect())
            draw_text(painter, box, self.text(), font, ink, self.alignment(), smallest=smallest)


class Heading(QWidget):
    """Gold capitals, a rule, and an optional note at the right."""

    def __init__(self, title: str, note: str = "", colour: str = theme.GOLD) -> None:
        super().__init__()
        self.title, self.note, self._colour = title, note, colour
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_text(self, title: str, note: str = "") -> None:
        if (title, note) != (self.title, self.note):
            notes = max(text_width(each, theme.body(14)) for each in (note, self.note)) + 12
            left = round(self.width() - notes) if title == self.title and self._roomy(notes) else 0
            self.title, self.note = title, note
            self.setAccessibleName(title)
            self.update(left, 0, self.width(), self.height())

    def _roomy(self, note: float) -> bool:
        return text_width(self.title, theme.capitals()) + note < self.width()

    def sizeHint(self) -> QSize:
        return QSize(QFontMetrics(theme.capitals()).horizontalAdvance(self.title) + 24, 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        note = text_width(self.note, theme.body(14)) + 10 if self.note else 0
        start = text_width(self.title, theme.capitals()) + 10
        with painting(self) as painter:
            if event.rect().left() < start:
                title_box = box.adjusted(0, 0, -note, 0)
                draw_text(painter, title_box, self.title, theme.capitals(), self._colour)
            draw_text(painter, box, self.note, theme.body(14), theme.MUTED, RIGHT)
            if (length := box.width() - start - note) > 0:
                rule = QRectF(start, round(box.center().y()), length, 1)
                painter.fillRect(rule, theme.tint(theme.MUTED, 0.25))
