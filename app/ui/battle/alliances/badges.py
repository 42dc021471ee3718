"""How the three levels of alliance look, and what each allows at a glance."""

from collections.abc import Collection

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.battle.alliances import TERMS, Level
from app.ui import theme
from app.ui.kit import brushwork as brush

FILLS = {Level.FRIENDLY: theme.WYRDSTONE_ON_CARD, Level.WARY: "#96640F", Level.NEVER: theme.BLOOD}
"""Under `theme.CARD` lettering, in either theme."""

_HEAD, _ROW = 38, 25


def level_ink(level: Level) -> str:
    return (theme.WYRDSTONE, theme.WARNING, theme.BLOOD_ON_DARK)[list(Level).index(level)]


class LevelTerms(QWidget):
    """The levels side by side. Those in force are lit."""

    def __init__(self) -> None:
        super().__init__()
        self.lit: Collection[Level] = ()
        self.setAccessibleName("What each level allows")
        self.setFixedHeight(_HEAD + _ROW * len(TERMS) + 12)

    def light(self, levels: Collection[Level]) -> None:
        self.lit = levels
        lines = (
            f"{level.label}: {term.subject}, {term.at_level[level]}."
            for level in levels
            for term in TERMS
        )
        self.setAccessibleDescription(" ".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        width = (box.width() - 12) / 4
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, box)
            for number, term in enumerate(TERMS):
                top = _HEAD + 4 + number * _ROW
                if number:
                    rule = QRectF(14, top, box.width() - 28, 1)
                    painter.fillRect(rule, theme.tint(theme.CARD_MUTED, 0.2))
                line = QRectF(16, top, width - 12, _ROW)
                brush.draw_text(painter, line, term.subject, theme.bold(16), theme.CARD_MUTED)
            for place, level in enumerate(Level, 1):
                strip = QRectF(6 + place * width, 6, width - 4, box.height() - 12)
                lit, fill = level in self.lit, QColor(FILLS[level])
                if lit:
                    brush.draw_box(painter, strip, theme.tint(fill, 0.14), fill, width=2)
                head = QRectF(strip.x(), strip.y(), strip.width(), _HEAD - 6)
                brush.draw_box(
                    painter, head, brush.fading(head, fill.lighter(112), fill.darker(125))
                )
                font = theme.names(19)
                brush.draw_text(
                    painter, head, level.label, font, theme.CARD, brush.CENTRE, smallest=15
                )
                for number, term in enumerate(TERMS):
                    line = QRectF(strip.x(), _HEAD + 4 + number * _ROW, strip.width(), _ROW)
                    font = theme.bold(16) if lit else theme.body(16)
                    words = term.at_level[level]
                    brush.draw_text(painter, line, words, font, theme.CARD_TEXT, brush.CENTRE)
