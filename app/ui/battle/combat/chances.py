"""The rolls that an attack needs, and its five chances."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.battle.combat import HEADINGS, BlowOutcome, Needed, OutcomeChance
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush

_COLOURS = {
    BlowOutcome.UNHARMED: "#7F8C7A",
    BlowOutcome.WOUNDED: "#C9B37E",
    BlowOutcome.KNOCKED_DOWN: theme.AMBER,
    BlowOutcome.STUNNED: "#8FB0D4",
    BlowOutcome.OUT_OF_ACTION: "#D43A30",
}


class Chances(QWidget):
    """Five percentages over one bar. After a roll, the one that came true stands out."""

    def __init__(self, *, low: bool) -> None:
        super().__init__()
        self.odds: Sequence[OutcomeChance] = ()
        self.rolled: BlowOutcome | None = None
        self.setAccessibleName("Chances")
        self.setFixedHeight(80 if low else 104)

    def show_odds(self, odds: Sequence[OutcomeChance], rolled: BlowOutcome | None = None) -> None:
        self.odds, self.rolled = odds, rolled
        chances = (f"{chance.words} {chance.figure}" for chance in odds)
        self.setAccessibleDescription(", ".join(chances))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() - 4 * 8) / len(BlowOutcome)
        with brush.painting(self) as painter:
            for chance in self.odds:
                tile = QRectF(chance.outcome * (width + 8), 0, width, self.height() - 16)
                self._paint_tile(painter, tile, chance)
            self._paint_bar(painter, QRectF(0, self.height() - 10, self.width(), 10))

    def _paint_tile(self, painter: QPainter, box: QRectF, chance: OutcomeChance) -> None:
        colour, icon = _COLOURS[chance.outcome], chance.icon
        came_true = chance.outcome is self.rolled
        painter.setOpacity(1 if came_true or (chance.share and self.rolled is None) else 0.4)
        brush.draw_box(painter, box, theme.INK)
        glow = brush.fading(
            box, theme.tint(colour, 0.04), theme.tint(colour, 0.5 if came_true else 0.2)
        )
        edge = theme.tint(colour, 1 if came_true else 0.5)
        brush.draw_box(painter, box, glow, edge, width=2.5 if came_true else 1)
        figure = box.adjusted(6, 3, -6, -30)
        font = theme.figures(round(box.height() * 0.48))
        brush.draw_text(painter, figure, chance.figure, font, theme.TEXT, brush.CENTRE, smallest=26)
        words = chance.words
        left = box.center().x() - (brush.text_width(words, theme.bold(17)) + 24) / 2
        draw_icon(painter, icon, QRectF(left, box.bottom() - 28, 18, 18), colour)
        label = QRectF(left + 24, box.bottom() - 31, box.right() - left - 24, 24)
        brush.draw_text(painter, label, words, theme.bold(17), theme.TEXT, smallest=13)
        painter.setOpacity(1)

    def _paint_bar(self, painter: QPainter, box: QRectF) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(box, 6, 6)
        painter.setClipPath(outline)
        left = box.x()
        for chance in self.odds:
            part = QRectF(left, box.y(), box.width() * chance.share, box.height())
            base = QColor(_COLOURS[chance.outcome])
            painter.fillRect(part, brush.fading(box, base.lighter(110), base.darker(125)))
            left = part.right()


_HEAD, _ROW, _TIGHTEST_ROW = 24, 30, 21


class Needs(QWidget):
    """A line for each weapon, for players who would rather throw and read their own dice."""

    def __init__(self, *, low: bool) -> None:
        super().__init__()
        self._least = 2 * (_TIGHTEST_ROW if low else _ROW)
        self.lines: Sequence[Needed] = ()
        self.setAccessibleName("Rolls needed")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_lines(self, lines: Sequence[Needed]) -> None:
        self.lines = lines
        spoken = (
            f"{line.name}: {', '.join(map(' '.join, zip(HEADINGS, line.cells, strict=True)))}"
            for line in lines
        )
        self.setAccessibleDescription(". ".join(spoken))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(600, _HEAD + max(self._least, _TIGHTEST_ROW * len(self.lines)) + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        first = box.width() * 0.21
        width = (box.width() - first) / len(HEADINGS)
        height = (box.height() - _HEAD - 6) / max(1, len(self.lines))
        size = 30 if height > _ROW else min(22, int(height) - 2)
        with brush.painting(self) as painter:
            brush.draw_box(painter, box, theme.INK, theme.RULE)
            for place, heading in enumerate(HEADINGS):
                cell = QRectF(first + place * width, 3, width, _HEAD)
                brush.draw_text(
                    painter, cell, heading, theme.capitals(11), theme.GOLD, brush.CENTRE
                )
            for number, needed in enumerate(self.lines):
                top = _HEAD + 2 + number * height
                painter.fillRect(QRectF(10, top, box.width() - 20, 1), QColor(theme.RULE))
                line = QRectF(12, top, first - 12, height)
                brush.draw_text(painter, line, needed.name, theme.bold(min(18, size)), smallest=13)
                for place, text in enumerate(needed.cells):
                    font = theme.figures(size) if text[0].isdigit() else theme.bold(17)
                    ink = theme.FAINT if text == "–" else theme.TEXT
                    cell = QRectF(first + place * width, top, width, height)
                    brush.draw_text(painter, cell, text, font, ink, brush.CENTRE, smallest=14)
