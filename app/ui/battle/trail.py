"""The cards drawn this round."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.battle.centre import Tone, TrailCard
from app.ui import theme
from app.ui.battle.card_art import PALE_GREEN, draw_green_disc, draw_kept
from app.ui.battle.lettering import halves
from app.ui.kit import brushwork as brush

_WIDTH, _HEIGHT, _GAP = 84, 66, 10


def _lines(name: str, width: float) -> list[str]:
    """On two lines if need be. A long one keeps its first and last words."""
    words = name.split()
    if len(words) < 2 or brush.text_width(name, theme.bold(14)) <= width:
        return [name]
    whole = halves(name)
    fits = all(brush.text_width(half, theme.bold(12)) <= width for half in whole)
    return whole if fits else [words[0], words[-1]]


def _draw_tile(
    painter: QPainter, box: QRectF, name: str, icon: str, colour: str, tone: Tone
) -> None:
    lines = _lines(name, box.width() - 6)
    size, pitch = (17, 22) if len(lines) == 1 else (14, 14)
    top = box.height() - 4 - pitch * len(lines)
    picture = QRectF(0, 0, top - 10, top - 10)
    picture.moveCenter(QPointF(box.center().x(), top / 2 + 2))
    if tone is Tone.PLAIN:
        brush.draw_box(painter, box, brush.fading(box, "#E2D2A8", "#CDB784"), theme.CARD_MUTED)
        brush.draw_shield(painter, picture.adjusted(0, -1, 0, 1), colour, icon)
    elif tone is Tone.GOOD:
        brush.draw_box(painter, box, PALE_GREEN, theme.CARD_MUTED)
        draw_green_disc(painter, picture, icon)
    else:
        brush.draw_box(painter, box, "#EBC3B2", theme.CARD_MUTED)
        brush.draw_medallion(painter, picture, theme.BLOOD, icon)
    for place, words in enumerate(lines):
        line, font = QRectF(3, top + place * pitch, box.width() - 6, pitch), theme.bold(size)
        brush.draw_text(painter, line, words, font, theme.CARD_TEXT, brush.CENTRE, smallest=11)


class Trail(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: tuple[TrailCard, ...] = ()
        self.setFixedHeight(_HEIGHT + 4)

    def show_cards(self, cards: tuple[TrailCard, ...]) -> None:
        if cards != self.cards:
            was, self.cards = self.cards, cards
            self.setAccessibleName(f"Drawn: {', '.join(card.name for card in self.cards)}")
            boxes = self._boxes()
            if cards[:-1] == was and len(cards) <= len(boxes):
                for box in boxes[max(0, len(was) - 1) : len(cards)]:
                    self.update(box.adjusted(-2, -2, 2, 2).toRect())
            else:
                self.update()

    def _boxes(self) -> list[QRectF]:
        places = max(1, (self.width() - 4 + _GAP) // (_WIDTH + _GAP))
        pitch = (self.width() - 4 - _WIDTH) / max(1, places - 1)
        return [QRectF(2 + round(place * pitch), 2, _WIDTH, _HEIGHT) for place in range(places)]

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes, wanted = self._boxes(), QRectF(event.rect())
        cards = self.cards[-len(boxes) :]
        with brush.painting(self) as painter:
            for place, box in enumerate(boxes):
                if not box.intersects(wanted):
                    continue
                if place >= len(cards):
                    brush.draw_box(painter, box, None, theme.RULE)
                    continue
                card = cards[place]
                draw_kept(painter, box, _draw_tile, card.name, card.icon, card.colour, card.tone)
                corner = QRectF(box.x() + 6, 6, 24, 14)
                brush.draw_text(painter, corner, str(card.number), theme.bold(12), theme.CARD_MUTED)
                if place == len(cards) - 1:
                    ring = box.adjusted(-2, -2, 2, 2)
                    brush.draw_box(painter, ring, None, theme.WYRDSTONE, radius=8, width=2)
