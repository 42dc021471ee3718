"""Either side of the drawn card: the deck with its odds, and the free actions."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.battle.centre import DeckPart, SpecialFace
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.battle.card_art import draw_deck_back, draw_free_cards, draw_kept
from app.ui.battle.clicks import Clicks
from app.ui.battle.lettering import draw_wrapped, keeping_number
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Pressable
from app.ui.kit.layouts import clear, column

_MOST_PIPS = 14
_FULL_ODDS, _BRIEF_ODDS = 172, 122


def _small_card(width: float, height: float) -> QRectF:
    wide = round(min(width, height * 154 / 214))
    return QRectF((width - wide) // 2, 0, wide, round(wide * 214 / 154))


class _DeckBack(Pressable):
    def __init__(self, clicks: Clicks) -> None:
        super().__init__("The deck", clicks.next_step.emit)
        self.thickness = 4
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        draw_kept(painter, _small_card(box.width(), box.height()), draw_deck_back, self.thickness)


class _Odds(QWidget):
    """The cards left, and the chance that the next one ends the round."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: tuple[int, int] | None = None
        self._chance = ""
        brush.make_opaque(self)

    def show_figures(self, figures: tuple[int, int] | None, chance: str) -> None:
        if figures != self.figures:
            self.figures, self._chance = figures, chance
            left, enders = figures or (0, 0)
            self.setAccessibleName(f"{left} cards left, of which {enders} would end the round")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            shown = self.figures, self._chance
            brush.fill_ground(painter, QRectF(self.rect()), theme.CHARCOAL)
            draw_kept(painter, QRectF(self.rect()), _draw_odds, *shown, ground=theme.CHARCOAL)


def _draw_odds(
    painter: QPainter, box: QRectF, figures: tuple[int, int] | None, chance: str
) -> None:
    if figures is None:
        return
    (left, enders), width = figures, box.width()
    font = theme.figures(46 if width > 130 else 36)
    brush.draw_text(painter, QRectF(2, 0, width, 50), str(left), font)
    start = brush.text_width(str(left), font) + 9
    words = "left" if width - start < 72 else "card left" if left == 1 else "cards left"
    place = QRectF(start, 16, width - start, 26)
    brush.draw_text(painter, place, words, theme.body(21), smallest=15)
    if enders:
        _draw_chance(painter, box.adjusted(0, 54, 0, 0), left, enders, chance)


def _draw_chance(painter: QPainter, box: QRectF, left: int, enders: int, percent: str) -> None:
    draw_kept(painter, box, _draw_caption, ground=theme.CHARCOAL)
    roomy, inner = box.width() > 130, _inside(box)
    line = QRectF(inner.x(), inner.y(), inner.width(), 42)
    brush.draw_text(painter, line, percent, theme.figures(38), theme.BLOOD_ON_DARK)
    if box.height() < 100:
        return
    if roomy and left > 1:
        odds = f"{enders} in {left}"
        brush.draw_text(
            painter, line.translated(0, 5), odds, theme.bold(15), theme.MUTED, brush.RIGHT
        )
    pips = min(left, _MOST_PIPS)
    pitch = (inner.width() + 2) / pips
    for pip in range(pips):
        red = pip >= pips - max(1, enders * pips // left)
        place = QRectF(round(inner.x() + pip * pitch), inner.y() + 46, round(pitch - 2), 16)
        painter.fillRect(place, theme.BLOOD_ON_DARK if red else theme.RULE)


def _inside(box: QRectF) -> QRectF:
    return box.adjusted(11, 6, -11, -6) if box.width() > 130 else box.adjusted(7, 6, -5, -6)


def _draw_caption(painter: QPainter, box: QRectF) -> None:
    brush.draw_box(painter, box, theme.CHARCOAL, theme.RULE)
    roomy, inner = box.width() > 130, _inside(box)
    if box.height() < 100:
        place = inner.adjusted(0, 38, 0, 4)
        brush.draw_text(painter, place, "to end the round", theme.body(15), smallest=11)
    else:
        words = "that the next card ends the round" if roomy else "next card ends the round"
        draw_wrapped(painter, inner.adjusted(0, 68, 0, 4), words, 16 if roomy else 14, theme.TEXT)


class DeckFlank(QWidget):
    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._clicks = clicks
        self._back, self.odds = _DeckBack(clicks), _Odds()
        self._named = column(gap=4)
        self._specials: tuple[Offer, ...] = ()
        self.setLayout(
            column((self._back, 100), self._named, None, self.odds, gap=4, margin=(0, 16, 0, 14))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_odds()

    def _fit_odds(self) -> None:
        roomy = self.height() - 32 * len(self._specials) >= 320
        self.odds.setFixedHeight(_FULL_ODDS if roomy else _BRIEF_ODDS)

    def show_deck(self, deck: DeckPart) -> None:
        self.odds.show_figures((deck.left, deck.enders) if deck.under_way else None, deck.chance)
        thickness = min(4, deck.left) if deck.under_way else 4
        if thickness != self._back.thickness:
            self._back.thickness = thickness
            self._back.update()
        self._back.setVisible(not deck.specials)
        self._back.setEnabled(not deck.real)
        if deck.specials != self._specials:
            self._specials = deck.specials
            clear(self._named)
            for offer in self._specials:
                button = Button(offer.label, partial(self._clicks.offer.emit, offer), height=28)
                button.setAccessibleDescription(offer.detail)
                self._named.addWidget(button)
            self._fit_odds()


class _Waiting(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: tuple[SpecialFace, ...] = ()
        self.in_use = True
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        card = _small_card(self.width(), max(40, self.height() - (76 if self.cards else 4)))
        with brush.painting(self) as painter:
            if not self.cards:
                if self.in_use:
                    draw_kept(painter, card, draw_deck_back, 0)
                    words, inside = "Free actions\nwait here", card.adjusted(10, 0, -16, -10)
                    if inside.width() > 66:
                        draw_wrapped(painter, inside, words, 15, theme.FAINT, brush.CENTRE)
                return
            draw_kept(painter, card, draw_free_cards, tuple((c.name, c.icon) for c in self.cards))
            line = QRectF(2, card.bottom() + 4, self.width() - 2, 26)
            several = len(self.cards) > 1
            title = f"{len(self.cards)} waiting" if several else "Waiting"
            brush.draw_text(painter, line, title, theme.bold(21), theme.WYRDSTONE)
            first, stop, _ = self.cards[0].text.partition(".")
            words = "Each goes to the next of its kind." if several else first + stop
            size = 16 if self.width() > 140 else 13
            draw_wrapped(painter, line.adjusted(0, 26, 0, 50), words, size, theme.TEXT)


class _Holder(Pressable):
    def __init__(self, offer: Offer, clicks: Clicks, tall: bool) -> None:
        super().__init__(offer.label, partial(clicks.offer.emit, offer))
        self._name = offer.detail
        self.setFixedHeight(96 if tall else 68)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        brush.draw_box(painter, box, theme.CHARCOAL, theme.RULE)
        draw_icon(painter, "electric", QRectF(8, 9, 17, 17), theme.WYRDSTONE)
        name = QRectF(29, 6, box.width() - 34, 24)
        short = keeping_number(self._name, name.width(), theme.bold(13))
        brush.draw_text(painter, name, short, theme.bold(17), smallest=13)
        if box.height() > 80:
            line = QRectF(9, 29, box.width() - 14, 22)
            brush.draw_text(painter, line, "holds a free action", theme.body(16), smallest=12)
        button = QRectF(7, box.bottom() - 37, box.width() - 14, 30)
        brush.draw_box(painter, button, theme.RAISED, theme.EDGE)
        words = button.adjusted(8, 0, -30, 0)
        brush.draw_text(painter, words, "Spend it", theme.bold(16), smallest=12)
        brush.draw_keycap(painter, QRectF(button.right() - 27, button.y() + 5, 22, 20), "F")


class FreeActionFlank(QWidget):
    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._clicks = clicks
        self._waiting = _Waiting()
        self._holders: tuple[Offer, ...] = ()
        self._list = column(gap=6)
        self.setLayout(column((self._waiting, 1), self._list, gap=4, margin=(0, 16, 0, 14)))

    def show_deck(self, deck: DeckPart) -> None:
        shown = deck.waiting, deck.free_actions
        if shown != (self._waiting.cards, self._waiting.in_use):
            self._waiting.cards, self._waiting.in_use = shown
            names = ", ".join(card.name for card in deck.waiting)
            self._waiting.setAccessibleName(f"Waiting: {names or 'nothing'}")
            self._waiting.update()
        if deck.holders != self._holders:
            self._holders = deck.holders
            clear(self._list)
            for offer in deck.holders[:4]:
                self._list.addWidget(_Holder(offer, self._clicks, len(deck.holders) == 1))
