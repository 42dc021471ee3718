"""A table effect's card, along the foot of the table."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QSizePolicy

from app.engine.service.battle.effects import EffectCard, EffectEntry
from app.ui import theme
from app.ui.battle.card_art import draw_green_disc, draw_kept
from app.ui.battle.clicks import Clicks
from app.ui.battle.lettering import draw_wrapped
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip


class EffectTile(Pressable):
    def __init__(self, index: int, tile: EffectEntry, clicks: Clicks) -> None:
        super().__init__("", lambda: clicks.offer.emit(self._offer))
        self._key = str(index + 1) if index < 9 else ""
        self.card, self._offer = tile.card, tile.offer
        self._describe()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_tile(self, tile: EffectEntry) -> None:
        self._offer = tile.offer
        if tile.card != self.card:
            self.card = tile.card
            self._describe()
            self.update()

    def _describe(self) -> None:
        self.set_caption(self.card.title)
        self.setAccessibleDescription(f"{self.card.line}. {self.card.status}")
        self.setToolTip(tip(self.card.detail or self.card.line))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        draw_kept(painter, box, _draw_tile, self.card, self._key)


def _draw_tile(painter: QPainter, box: QRectF, card: EffectCard, key: str) -> None:
    brush.draw_parchment(painter, box)
    words = box.adjusted(11, 0, -9, 0)
    has_state = bool(card.status or card.dice or card.tokens or card.figure)
    if box.width() >= (345 if has_state else 280):
        disc = QRectF(11, box.center().y() - 31, 62, 62)
        brush.draw_medallion(painter, disc, card.colour, card.icon)
        words.setLeft(85)
    beside = has_state and box.width() >= 250
    if beside:
        width = min(170.0, max(92.0, box.width() * 0.3))
        state = QRectF(box.right() - width, 0, width, box.height())
        words.setRight(state.x() - 8)
        rule = QRectF(state.x(), 13, 1, box.height() - 26)
        painter.fillRect(rule, theme.tint(theme.CARD_MUTED, 0.35))
        _draw_state(painter, state.adjusted(6, 6, -6, -5), card)
    _draw_words(painter, words, card, key, "" if beside else card.status)


def _draw_words(painter: QPainter, box: QRectF, card: EffectCard, key: str, status: str) -> None:
    kind = QRectF(box.x(), 7, box.width() - 22, 18)
    brush.draw_text(painter, kind, card.kind, theme.capitals(11), theme.CARD_MUTED)
    if key:
        cap = QRectF(box.right() - 19, 7, 19, 18)
        brush.draw_keycap(painter, cap, key, theme.CARD_MUTED)
    title = QRectF(box.x(), 24, box.width(), 30)
    brush.draw_text(painter, title, card.title, theme.names(27), theme.CARD_TEXT, smallest=15)
    line = QRectF(box.x(), 53, box.width(), box.height() - 56)
    if status:
        line.setHeight(line.height() / 2)
        brush.draw_text(painter, line, card.line, theme.body(14), theme.CARD_TEXT, smallest=12)
        ink = theme.BLOOD if card.alarm else theme.CARD_TEXT
        words, line = f"{card.figure} {status}".strip(), line.translated(0, line.height() - 1)
        brush.draw_text(painter, line, words, theme.bold(15), ink, smallest=12)
    elif brush.text_width(card.line, theme.body(15)) <= line.width() * 0.95:
        brush.draw_text(painter, line, card.line, theme.body(17), theme.CARD_TEXT, smallest=14)
    else:
        metrics = QFontMetricsF(theme.body(14))
        words = metrics.elidedText(card.line, Qt.TextElideMode.ElideRight, line.width() * 1.7)
        draw_wrapped(painter, line, words, 14, theme.CARD_TEXT, brush.LEFT)


def _draw_state(painter: QPainter, box: QRectF, card: EffectCard) -> None:
    lines = QRectF(box.x(), box.bottom() - (36 if card.hint else 26), box.width(), 20)
    picture = QRectF(box.x(), box.y(), box.width(), lines.y() - box.y())
    ink = theme.BLOOD if card.alarm else theme.CARD_TEXT
    if card.dice:
        for face, place in zip(card.dice, _places(picture, len(card.dice)), strict=False):
            colour = QColor(theme.BLOOD).lighter(115) if face in card.marked else "#3A342C"
            brush.draw_die(painter, place, face, colour=colour)
    elif card.tokens:
        for place in _places(picture, card.tokens):
            draw_green_disc(painter, place, card.token_icon or card.icon)
    elif card.figure:
        font = theme.figures(34)
        brush.draw_text(painter, picture, card.figure, font, ink, brush.CENTRE, smallest=14)
    else:
        lines.moveTop(box.center().y() - (18 if card.hint else 10))
    font = theme.bold(16 if card.hint else 18)
    brush.draw_text(painter, lines, card.status, font, ink, brush.CENTRE, smallest=12)
    hint, font = lines.translated(0, 17), theme.body(14)
    brush.draw_text(painter, hint, card.hint, font, theme.CARD_MUTED, brush.CENTRE, smallest=11)


def _places(box: QRectF, count: int) -> list[QRectF]:
    """Squares side by side, in two rows if one would make them tiny. At most sixteen."""
    count = min(count, 16)
    down = 1 if box.width() / count >= 24 else 2
    across = -(-count // down)
    pitch = min(38.0, box.width() / across, box.height() / down)
    left, top = box.center().x() - pitch * across / 2, box.center().y() - pitch * down / 2
    return [
        QRectF(left + i % across * pitch + 1, top + i // across * pitch + 1, pitch - 2, pitch - 2)
        for i in range(count)
    ]
