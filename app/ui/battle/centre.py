"""The middle of the table: the round, the large card with its flanks, and the trail."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from app.engine.service.battle.centre import ActingCard, NoticeTone, TrailCard
from app.engine.service.battle.screen import BattlePage
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.battle.card_art import PALE_GREEN, draw_green_disc, draw_kept
from app.ui.battle.clicks import Clicks
from app.ui.battle.deck_flanks import DeckFlank, FreeActionFlank
from app.ui.battle.drawn_card import WITH_GLOW, DrawnCard, card_transform, draw_card
from app.ui.battle.notice_card import NoticeCard
from app.ui.battle.turn_flanks import PhasesFlank, PoolsFlank, TurnOrderFlank
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import Heading, Label, Line, set_ground
from app.ui.kit.layouts import column, holding, row

_WIDTH, _HEIGHT, _GAP = 84, 66, 10


def _lines(name: str, width: float) -> list[str]:
    """On two lines if need be. A long one keeps its first and last words."""
    words = name.split()
    if len(words) < 2 or brush.text_width(name, theme.bold(14)) <= width:
        return [name]
    whole = brush.halves(name)
    fits = all(brush.text_width(half, theme.bold(12)) <= width for half in whole)
    return whole if fits else [words[0], words[-1]]


def _draw_tile(
    painter: QPainter, box: QRectF, name: str, icon: str, colour: str, tone: NoticeTone
) -> None:
    lines = _lines(name, box.width() - 6)
    size, pitch = (17, 22) if len(lines) == 1 else (14, 14)
    top = box.height() - 4 - pitch * len(lines)
    picture = QRectF(0, 0, top - 10, top - 10)
    picture.moveCenter(QPointF(box.center().x(), top / 2 + 2))
    if tone is NoticeTone.PLAIN:
        brush.draw_box(painter, box, brush.fading(box, "#E2D2A8", "#CDB784"), theme.CARD_MUTED)
        brush.draw_shield(painter, picture.adjusted(0, -1, 0, 1), colour, icon)
    elif tone is NoticeTone.GOOD:
        brush.draw_box(painter, box, PALE_GREEN, theme.CARD_MUTED)
        draw_green_disc(painter, picture, icon)
    else:
        brush.draw_box(painter, box, "#EBC3B2", theme.CARD_MUTED)
        brush.draw_medallion(painter, picture, theme.BLOOD, icon)
    for place, words in enumerate(lines):
        line, font = QRectF(3, top + place * pitch, box.width() - 6, pitch), theme.bold(size)
        brush.draw_text(painter, line, words, font, theme.CARD_TEXT, brush.CENTRE, smallest=11)


class CardTrail(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: tuple[TrailCard, ...] = ()
        self.setFixedHeight(_HEIGHT + 4)
        self._boxes: list[QRectF] = []
        self._pitch = 0
        brush.make_opaque(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        places = max(1, (self.width() - 4 + _GAP) // (_WIDTH + _GAP))
        self._pitch = (self.width() - 4 - _WIDTH) // max(1, places - 1)
        self._boxes = [QRectF(2 + n * self._pitch, 2, _WIDTH, _HEIGHT) for n in range(places)]

    def show_cards(self, cards: tuple[TrailCard, ...]) -> None:
        if cards == self.cards:
            return
        places = len(self._boxes)
        was, now, self.cards = self.cards[-places:], cards[-places:], cards
        self.setAccessibleName(f"Drawn: {', '.join(card.name for card in cards)}")
        full = len(was) == len(now) == places > 1
        slide = -1 if full and was[1:] == now[:-1] else 1 if full and was[:-1] == now[1:] else 0
        if slide:
            self.scroll(slide * self._pitch, 0)
        if slide or was == now[:-1] or was[:-1] == now:
            last = max(len(was), len(now))
            for box in self._boxes[max(0, last - 2) : last]:
                self.update(box.adjusted(-2, -2, 2 + self._pitch * (slide > 0), 2).toRect())
        else:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        wanted, cards = event.region(), self.cards[-len(self._boxes) :]
        with brush.painting(self) as painter:
            brush.fill_ground(painter, QRectF(event.rect()), theme.CHARCOAL)
            for place, box in enumerate(self._boxes):
                if not wanted.intersects(box.toRect()):
                    continue
                if place >= len(cards):
                    brush.draw_box(painter, box, None, theme.RULE)
                    continue
                card = cards[place]
                face = card.name, card.icon, card.colour, card.tone
                draw_kept(painter, box, _draw_tile, *face, ground=theme.CHARCOAL)
                corner = QRectF(box.x() + 6, 6, 24, 14)
                brush.draw_text(painter, corner, str(card.number), theme.bold(12), theme.CARD_MUTED)
                if place == len(cards) - 1:
                    draw_kept(painter, box.adjusted(-2, -2, 2, 2), _draw_ring)


def _draw_ring(painter: QPainter, box: QRectF) -> None:
    brush.draw_box(painter, box, None, theme.WYRDSTONE, radius=8, width=2)


def _stack(*widgets: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    for widget in widgets:
        stack.addWidget(widget)
    return stack


class Centre(QWidget):
    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._checklist: Offer | None = None
        self._round = Label("", theme.bold(28))
        self._title = Line("", theme.names(22, italic=True), theme.MUTED)
        self._where = Line("", theme.body(15), theme.MUTED, align=brush.RIGHT)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._due = Button(
            "", lambda: clicks.offer.emit(self._checklist), Emphasis.DANGER, key="L", height=28
        )
        self._due.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._due.hide()
        self.card, self.notice, self.trail = DrawnCard(clicks), NoticeCard(clicks), CardTrail()
        self.deck, self._free_actions = DeckFlank(clicks), FreeActionFlank(clicks)
        self._turns, self._pools = TurnOrderFlank(clicks), [PoolsFlank(clicks, n) for n in (0, 1)]
        self._left = _stack(self.deck, self._turns, self._pools[0])
        self._right = _stack(self._free_actions, PhasesFlank(), self._pools[1])
        self._middle = _stack(self.card, self.notice)
        self._heading = Heading("")
        set_ground(self._heading, theme.CHARCOAL)
        self._foot = holding(column(self._heading, self.trail, gap=0))
        head = holding(row(self._round, 6, (self._title, 1), self._where, self._due))
        head.setFixedHeight(34)
        for flank in (self._left, self._right):
            flank.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        table = row(self._left, (self._middle, 1), self._right, gap=3)
        self.setLayout(column(head, (table, 1), self._foot, gap=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The large card keeps its size for as long as the flanks can give way."""
        card = (self.height() - 126) * WITH_GLOW.width() / WITH_GLOW.height()
        width = round(min(210, max(96, self.width() * 0.21, (self.width() - card) / 2 - 3)))
        self._left.setFixedWidth(width)
        self._right.setFixedWidth(width)

    def rehearse(self, card: ActingCard) -> None:
        """Paint a model's card and tile nowhere, for the pictures that this leaves kept."""
        nowhere = QPixmap(1, 1)
        nowhere.setDevicePixelRatio(self.devicePixelRatioF())
        with brush.painting(nowhere) as painter:
            tile = card.name, card.badge.emblem, card.badge.colour, NoticeTone.PLAIN
            box = QRectF(0, 0, _WIDTH, _HEIGHT)
            draw_kept(painter, box, _draw_tile, *tile, ground=theme.CHARCOAL)
            draw_card(painter, card_transform(QRectF(self._middle.rect())), card)

    def show_page(self, page: BattlePage) -> None:
        self._round.setText(page.title)
        self._title.setText(page.note)
        self._where.setText(" · ".join(filter(None, (page.place, f"Table {page.table}"))))
        self._show_flanks(page)
        if page.card:
            self.card.show_card(page.card)
            self._middle.setCurrentIndex(self._middle.indexOf(self.card))
        elif page.notice:
            self.notice.show_notice(page.notice, page)
            self._middle.setCurrentWidget(self.notice)
        if page.passed_over != self._checklist:
            self._checklist = page.passed_over
            self._due.set_caption(page.passed_over.label if page.passed_over else "")
            self._due.setVisible(page.passed_over is not None)
        self._foot.setVisible(page.trail is not None)
        if page.trail:
            self._heading.set_text(page.trail.heading, page.trail.count)
            self.trail.show_cards(page.trail.cards)

    def _show_flanks(self, page: BattlePage) -> None:
        if page.deck:
            self.deck.show_deck(page.deck)
            self._free_actions.show_deck(page.deck)
        elif page.turn_order:
            self._turns.show_page(page)
        else:
            for flank in self._pools:
                flank.show_page(page)
        for flank_stack in (self._left, self._right):
            flank_stack.setCurrentIndex(0 if page.deck else 1 if page.turn_order else 2)
