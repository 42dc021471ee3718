"""A parchment card for a fight, or for anything else that waits at a place."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.engine.service.campaign.overlay import Tone
from app.engine.service.campaign.parts import Card
from app.ui import theme
from app.ui.campaign.rows import Room, Row
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush

_MOST_SHIELDS = 4

_DISCS = {Tone.DANGER: theme.BLOOD, Tone.GOOD: theme.WYRDSTONE_ON_CARD}


class FightCard(Row[Card]):
    def words(self) -> Sequence[str]:
        return self.face.title, self.face.headline, self.face.detail

    def wanted_height(self) -> int:
        return 41 if self.face.settled else 76 if self.room is Room.FULL else 51

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face = self.face
        painter.setOpacity(0.85 if face.done else 1)
        brush.draw_parchment(painter, box)
        disc = QRectF(9, 8, 25, 25)
        brush.draw_box(
            painter, disc, _DISCS.get(face.tone, theme.CARD_MUTED), theme.CARD_TEXT, radius=12.5
        )
        number = disc.adjusted(2, 0, -2, 0)
        brush.draw_text(
            painter, number, face.place, theme.figures(15), theme.CARD, brush.CENTRE, smallest=9
        )
        title = QRectF(41, 6, self._paint_sides(painter, box.width() - 8) - 45, 28)
        brush.draw_text(painter, title, face.title, theme.names(21), theme.CARD_TEXT, smallest=14)
        if face.settled:
            return
        if self.room < Room.FULL:
            line, words = QRectF(11, 32, box.width() - 20, 17), f"{face.headline} · {face.detail}"
            if brush.text_width(words, theme.bold(13)) > line.width():
                words = face.headline
            brush.draw_text(painter, line, words, theme.bold(14), theme.CARD_TEXT, smallest=12)
            return
        line = QRectF(11, 36, box.width() - 20, 18)
        brush.draw_text(painter, line, face.headline, theme.bold(14), theme.CARD_TEXT, smallest=12)
        line.translate(0, 17)
        brush.draw_text(painter, line, face.detail, theme.body(14), theme.CARD_MUTED, smallest=12)

    def _paint_sides(self, painter: QPainter, right: float) -> float:
        """From the right. Gives the left edge of what it drew."""
        sides = self.face.sides[:_MOST_SHIELDS]
        for index, side in enumerate(reversed(sides)):
            if index and len(sides) == 2:
                right -= 25
                draw_icon(painter, "crossed-swords", QRectF(right + 3, 11, 19, 19), theme.BLOOD)
            right -= 24 if len(sides) < 3 else 22
            brush.draw_shield(painter, QRectF(right, 6, 24, 28), side.colour, side.emblem)
        return right
