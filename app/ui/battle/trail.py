"""The cards drawn this round."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.battle.deck import SpecialCard
from app.engine.battle.records import Side
from app.engine.battle.view import BattleView, TrailCard
from app.ui import theme
from app.ui.battle.card_art import PALE_GREEN, draw_green_disc, draw_kept
from app.ui.battle.lettering import keeping_number
from app.ui.kit import brushwork as brush

_WIDTH, _HEIGHT, _GAP = 84, 66, 10


def _short(name: str, width: float) -> str:
    """A name that fits: a numbered henchman keeps his number, and others their first name."""
    words = name.split()
    if len(words) < 2 or brush.text_width(name, theme.bold(14)) <= width:
        return name
    if words[-1].isdigit():
        return keeping_number(name, width, theme.bold(13))
    return words[0] if len(words[0]) > 3 else words[-1]


def _draw_tile(
    painter: QPainter, box: QRectF, name: str, side: Side | None, special: SpecialCard | None
) -> None:
    middle = box.center().x()
    if side:
        brush.draw_box(painter, box, brush.fading(box, "#E2D2A8", "#CDB784"), theme.CARD_MUTED)
        brush.draw_shield(painter, QRectF(middle - 15, 7, 30, 32), side.colour, side.emblem)
    elif special:
        fill = PALE_GREEN if special.is_free_action else "#EBC3B2"
        brush.draw_box(painter, box, fill, theme.CARD_MUTED)
        disc = QRectF(middle - 15, 8, 30, 30)
        if special.is_free_action:
            draw_green_disc(painter, disc, special.icon)
        else:
            brush.draw_medallion(painter, disc, theme.BLOOD, special.icon)
    line = QRectF(3, 41, box.width() - 6, 22)
    words = special.short_name if special else _short(name, line.width())
    font = theme.bold(17)
    brush.draw_text(painter, line, words, font, theme.CARD_TEXT, brush.CENTRE, smallest=11)


class Trail(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: tuple[TrailCard, ...] = ()
        self.setFixedHeight(_HEIGHT + 4)

    def show_view(self, view: BattleView) -> None:
        if view.trail != self.cards:
            self.cards = view.trail
            self.setAccessibleName(f"Drawn: {', '.join(card.name for card in self.cards)}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        places = max(1, (self.width() - 4 + _GAP) // (_WIDTH + _GAP))
        pitch = (self.width() - 4 - _WIDTH) / max(1, places - 1)
        cards = self.cards[-places:]
        with brush.painting(self) as painter:
            for place in range(places):
                box = QRectF(2 + round(place * pitch), 2, _WIDTH, _HEIGHT)
                if place >= len(cards):
                    brush.draw_box(painter, box, None, theme.RULE)
                    continue
                card = cards[place]
                draw_kept(painter, box, _draw_tile, card.name, card.side, card.special)
                corner = QRectF(box.x() + 6, 6, 24, 14)
                brush.draw_text(painter, corner, str(card.number), theme.bold(12), theme.CARD_MUTED)
                if place == len(cards) - 1:
                    ring = box.adjusted(-2, -2, 2, 2)
                    brush.draw_box(painter, ring, None, theme.WYRDSTONE, radius=8, width=2)
