"""The account of a sequence so far: one parchment card for each roll."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from app.engine.aftermath.records import Outcome, Tone
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.aftermath.looks import INK_ON_CARD, STEP_ICONS
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import column, holding, row, scrolling
from app.ui.kit.panels import DiceFaces, Medallion, Parchment

_DICE_COLUMN = 104
_TOP = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter


def card_face(
    picture: QWidget, title: str, subject: str, colour: str, *lines: QWidget | QLayout
) -> QLayout:
    """A picture, and beside it a title and whom it concerns, over some lines."""
    left = column(margin=(0, 2, 0, 0))
    left.addWidget(picture, 1, _TOP)
    holder = holding(left)
    holder.setFixedWidth(_DICE_COLUMN)
    who = Line(subject, theme.bold(19), QColor(colour).darker(112).name())
    head = row(Line(title, _title_font(title), theme.CARD_TEXT), (who, 1), gap=14)
    return row(holder, (column(None, head, *lines, None, gap=2), 1), gap=10, margin=(8, 8, 16, 12))


def _title_font(title: str) -> QFont:
    """Digits are always set in the figures' face."""
    return theme.bold(23) if any(letter.isdigit() for letter in title) else theme.names(25)


class OutcomeCard(Parchment):
    def __init__(self, outcome: Outcome, band: Warband) -> None:
        self.outcome, self.fresh = outcome, False
        fatal = any(line.tone is Tone.FATAL for line in outcome.lines)
        lines: list[QWidget | QLayout] = []
        if outcome.text:
            lines.append(Label(outcome.text, theme.body(16), theme.CARD_MUTED, wrap=True))
        for line in outcome.lines:
            font = theme.body(17) if line.tone is Tone.PLAIN else theme.bold(17)
            words = Label(line.text, font, INK_ON_CARD[line.tone], wrap=True)
            dice = [DiceFaces(line.faces, size=21, colour=theme.CARD_TEXT)] if line.faces else []
            lines.append(row(*dice, (words, 1), gap=7))
        picture = (
            _dice(outcome.faces, theme.BLOOD if fatal else theme.CARD_TEXT)
            if outcome.faces
            else Medallion(band.colour, STEP_ICONS[outcome.step], 46)
        )
        who = "" if outcome.subject == band.name else outcome.subject
        super().__init__(card_face(picture, outcome.title, who, band.colour, *lines))
        self.setAccessibleName(f"{outcome.subject}: {outcome.title}")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with brush.painting(self) as painter:
            if self.fresh:
                brush.draw_box(painter, QRectF(self.rect()), None, theme.GLOW, width=3)
            else:
                brush.draw_box(painter, QRectF(self.rect()), theme.tint(theme.CARD_MUTED, 0.16))


def _dice(faces: tuple[int, ...], colour: str) -> QWidget:
    if len(faces) <= 2:
        return DiceFaces(faces, size=44, colour=colour)
    threes = (faces[start : start + 3] for start in range(0, len(faces), 3))
    return holding(column(*(DiceFaces(three, size=29, colour=colour) for three in threes), gap=4))


class Trail(QWidget):
    """Oldest first. It keeps the cards that have not changed, and follows the newest."""

    def __init__(self) -> None:
        super().__init__()
        self._cards: dict[str, OutcomeCard] = {}
        self._opening: QWidget | None = None
        self._list = column(gap=8)
        self._cards_layout = column(self._list, None)
        self._area = scrolling(self._cards_layout)
        self.setLayout(column(self._area))
        bar = self._area.verticalScrollBar()
        bar.rangeChanged.connect(lambda _least, most: bar.setValue(most))
        self._area.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It is no taller than its cards, so that the next question comes right beneath them."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            cards, width = self._cards_layout, self._area.viewport().width()
            self.setMaximumHeight(max(cards.totalHeightForWidth(width), 0))
        return False

    @property
    def fresh(self) -> list[Outcome]:
        """What the last action added."""
        return [card.outcome for card in self._cards.values() if card.fresh]

    def begin_with(self, opening: QWidget) -> None:
        for widget in (self._opening, *self._cards.values()):
            if widget:
                self._drop(widget)
        self._cards, self._opening = {}, opening
        self._list.addWidget(opening)

    def show_outcomes(self, outcomes: Sequence[Outcome], band: Warband) -> None:
        wanted = {outcome.id: outcome for outcome in outcomes}
        stale = [id_ for id_, card in self._cards.items() if wanted.get(id_) != card.outcome]
        for id_ in stale:
            self._drop(self._cards.pop(id_))
        new = [outcome for outcome in outcomes if outcome.id not in self._cards]
        if not new and not stale:
            return
        lit = new if new and (self._cards or len(new) <= 3) else outcomes[-1:]
        for outcome in new:
            self._cards[outcome.id] = OutcomeCard(outcome, band)
            self._list.addWidget(self._cards[outcome.id])
            self._cards[outcome.id].show()
        for card in self._cards.values():
            if card.fresh != (card.outcome in lit):
                card.fresh = not card.fresh
                card.update()

    def _drop(self, widget: QWidget) -> None:
        self._list.removeWidget(widget)
        widget.hide()
        widget.deleteLater()
