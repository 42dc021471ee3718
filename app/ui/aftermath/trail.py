"""The account of a sequence so far: one parchment card for each roll."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from app.engine.service.aftermath.account import RollCard, Tone
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import column, holding, row, scrolling
from app.ui.kit.panels import DiceFaces, Medallion, Parchment

INK_ON_CARD = {
    Tone.PLAIN: theme.CARD_TEXT,
    Tone.GOOD: theme.WYRDSTONE_ON_CARD,
    Tone.BAD: theme.BLOOD,
    Tone.FATAL: theme.BLOOD,
}
_DICE_COLUMN = 104
_TOP = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter


def _title_font(title: str) -> QFont:
    """Digits are always set in the figures' face."""
    return theme.bold(23) if any(letter.isdigit() for letter in title) else theme.names(25)


class OutcomeCard(Parchment):
    def __init__(self, card: RollCard, colour: str) -> None:
        self.card = card
        lines: list[QWidget | QLayout] = []
        if card.text:
            lines.append(Label(card.text, theme.body(16), theme.CARD_MUTED, wrap=True))
        for line in card.lines:
            font = theme.body(17) if line.tone is Tone.PLAIN else theme.bold(17)
            words = Label(line.text, font, INK_ON_CARD[line.tone], wrap=True)
            dice = [DiceFaces(line.faces, size=21, colour=theme.CARD_TEXT)] if line.faces else []
            lines.append(row(*dice, (words, 1), gap=7))
        picture = (
            _dice(card.faces, theme.BLOOD if card.fatal else theme.CARD_TEXT)
            if card.faces
            else Medallion(colour, card.icon, 64 if card.opening else 46)
        )
        left = column(margin=(0, 2, 0, 0))
        left.addWidget(picture, 1, _TOP)
        holder = holding(left)
        holder.setFixedWidth(_DICE_COLUMN)
        who = Line(card.subject, theme.bold(19), QColor(colour).darker(112).name())
        head = row(Line(card.title, _title_font(card.title), theme.CARD_TEXT), (who, 1), gap=14)
        body = column(None, head, *lines, None, gap=2)
        super().__init__(row(holder, (body, 1), gap=10, margin=(8, 8, 16, 12)))
        self.setAccessibleName(": ".join(filter(None, (card.subject, card.title))))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with brush.painting(self) as painter:
            if self.card.fresh:
                brush.draw_box(painter, QRectF(self.rect()), None, theme.GLOW, width=3)
            elif not self.card.opening:
                brush.draw_box(painter, QRectF(self.rect()), theme.tint(theme.CARD_MUTED, 0.16))


def _dice(faces: tuple[int, ...], colour: str) -> QWidget:
    if len(faces) <= 2:
        return DiceFaces(faces, size=44, colour=colour)
    threes = (faces[start : start + 3] for start in range(0, len(faces), 3))
    return holding(column(*(DiceFaces(three, size=29, colour=colour) for three in threes), gap=4))


class StepTrail(QWidget):
    """Oldest first. It keeps the cards that have not changed, and follows the newest."""

    def __init__(self) -> None:
        super().__init__()
        self._cards: list[OutcomeCard] = []
        self._colour = ""
        self._list = column(gap=8)
        self._cards_layout = column(self._list, None)
        self._area = scrolling(self._cards_layout)
        self.setLayout(column(self._area))
        self._area.verticalScrollBar().rangeChanged.connect(self._follow)
        self._area.viewport().installEventFilter(self)

    def _follow(self, _least: int, most: int) -> None:
        """Experience follows an injury at once, and must not push its roll out of sight."""
        rolled = (each.y() for each in self._cards if each.card.fresh and each.card.faces)
        self._area.verticalScrollBar().setValue(min(most, next(rolled, most)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It is no taller than its cards, so that the next question comes right beneath them."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            cards, width = self._cards_layout, self._area.viewport().width()
            self.setMaximumHeight(max(cards.totalHeightForWidth(width), 0))
        return False

    def show_cards(self, cards: Sequence[RollCard], colour: str) -> None:
        kept = 0
        for widget, card in zip(self._cards if colour == self._colour else (), cards, strict=False):
            if widget.card.but(fresh=card.fresh, role=card.role, cells=card.cells) != card:
                break
            if widget.card != card:
                widget.card = card
                widget.update()
            kept += 1
        for widget in self._cards[kept:]:
            self._list.removeWidget(widget)
            widget.hide()
            widget.deleteLater()
        self._colour = colour
        self._cards[kept:] = (OutcomeCard(card, colour) for card in cards[kept:])
        for widget in self._cards[kept:]:
            self._list.addWidget(widget)
            widget.show()
