"""Either side of the drawn card: the deck with its odds, and the free actions."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.battle.deck import SpecialCard
from app.engine.battle.records import Fighter, Stage
from app.engine.battle.view import BattleView
from app.ui import theme
from app.ui.battle.card_art import draw_deck_back, draw_free_cards, draw_kept
from app.ui.battle.lettering import draw_wrapped, keeping_number
from app.ui.battle.wishes import Wishes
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
    def __init__(self, wishes: Wishes) -> None:
        super().__init__("The deck", wishes.advance.emit)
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

    def show_figures(self, figures: tuple[int, int] | None) -> None:
        if figures != self.figures:
            self.figures = figures
            left, enders = figures or (0, 0)
            self.setAccessibleName(f"{left} cards left, of which {enders} would end the round")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.figures is None:
            return
        (left, enders), width = self.figures, self.width()
        roomy = width > 130
        with brush.painting(self) as painter:
            font = theme.figures(46 if roomy else 36)
            brush.draw_text(painter, QRectF(2, 0, width, 50), str(left), font)
            start = brush.text_width(str(left), font) + 9
            words = "left" if width - start < 72 else "card left" if left == 1 else "cards left"
            place = QRectF(start, 16, width - start, 26)
            brush.draw_text(painter, place, words, theme.body(21), smallest=15)
            if enders:
                _draw_chance(painter, QRectF(0, 54, width, self.height() - 54), left, enders)


def _draw_chance(painter: QPainter, box: QRectF, left: int, enders: int) -> None:
    brush.draw_box(painter, box, theme.CHARCOAL, theme.RULE)
    roomy = box.width() > 130
    inner = box.adjusted(11, 6, -11, -6) if roomy else box.adjusted(7, 6, -5, -6)
    line = QRectF(inner.x(), inner.y(), inner.width(), 42)
    percent = f"{enders / left:.0%}" if enders * 100 >= left else "<1%"
    brush.draw_text(painter, line, percent, theme.figures(38), theme.BLOOD_ON_DARK)
    if box.height() < 100:
        place = inner.adjusted(0, 38, 0, 4)
        brush.draw_text(painter, place, "to end the round", theme.body(15), smallest=11)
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
    words = "that the next card ends the round" if roomy else "next card ends the round"
    draw_wrapped(painter, inner.adjusted(0, 68, 0, 4), words, 16 if roomy else 14, theme.TEXT)


class DeckFlank(QWidget):
    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._wishes = wishes
        self._back, self.odds = _DeckBack(wishes), _Odds()
        self._named = column(gap=4)
        self._specials: tuple[tuple[str, SpecialCard], ...] = ()
        self.setLayout(
            column((self._back, 100), self._named, None, self.odds, gap=4, margin=(0, 16, 0, 14))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_odds()

    def _fit_odds(self) -> None:
        roomy = self.height() - 32 * len(self._specials) >= 320
        self.odds.setFixedHeight(_FULL_ODDS if roomy else _BRIEF_ODDS)

    def show_view(self, view: BattleView) -> None:
        under_way = view.progress.stage in (Stage.OPENING, Stage.PLAYING)
        self.odds.show_figures((view.cards_left, view.round_enders) if under_way else None)
        thickness = min(4, view.cards_left) if under_way else 4
        if thickness != self._back.thickness:
            self._back.thickness = thickness
            self._back.update()
        self._back.setVisible(not view.playable_specials)
        self._back.setEnabled(not view.battle.rules.real_cards)
        if view.playable_specials != self._specials:
            self._specials = view.playable_specials
            clear(self._named)
            for card, special in self._specials:
                name_it = partial(self._wishes.name_card.emit, card)
                button = Button(special.short_name, name_it, height=28)
                button.setAccessibleDescription("Say that this card was drawn")
                self._named.addWidget(button)
            self._fit_odds()


class _Waiting(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: tuple[SpecialCard, ...] = ()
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
    def __init__(self, fighter: Fighter, wishes: Wishes, tall: bool) -> None:
        spend = partial(wishes.spend_free_action.emit, fighter.id)
        super().__init__(f"Spend the free action of {fighter.name}", spend)
        self._name = fighter.name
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
    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._wishes = wishes
        self._waiting = _Waiting()
        self._holders: tuple[Fighter, ...] = ()
        self._list = column(gap=6)
        self.setLayout(column((self._waiting, 1), self._list, gap=4, margin=(0, 16, 0, 14)))

    def show_view(self, view: BattleView) -> None:
        shown = view.waiting, view.battle.rules.free_actions
        if shown != (self._waiting.cards, self._waiting.in_use):
            self._waiting.cards, self._waiting.in_use = shown
            names = ", ".join(card.name for card in view.waiting)
            self._waiting.setAccessibleName(f"Waiting: {names or 'nothing'}")
            self._waiting.update()
        if view.holders != self._holders:
            self._holders = view.holders
            clear(self._list)
            for fighter in view.holders[:4]:
                self._list.addWidget(_Holder(fighter, self._wishes, len(view.holders) == 1))
