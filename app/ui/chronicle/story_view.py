"""Sections of the story, painted as rows. Only what can be pressed is a widget, and is reused."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.chronicle.story import BattleCard, Notability, StoryLine, StorySection
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Pressable

_MOST_SHIELDS = 4
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
_INDENT = 36
_AHEAD = 1500
"""How far a story is laid out below what has been in view."""

Stroke = Callable[[QPainter], object]


@lru_cache(maxsize=4096)
def _height(text: str, font: QFont, width: int) -> int:
    return QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, text).height()


def _write(box: QRectF, text: str, font: QFont, ink: str, painter: QPainter) -> None:
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(box, _WRAPPED | Qt.TextFlag.TextDontClip, text)


@dataclass
class _Layout:
    """Strokes in the order of painting, each with the box outside which it paints nothing."""

    width: int
    y: float = 0
    strokes: list[tuple[QRectF, Stroke]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    rows: list[tuple[QRectF, str, Offer | None]] = field(default_factory=list)
    """What can be pressed. One with no offer unfolds its section."""
    buttons: list[tuple[float, Sequence[Offer]]] = field(default_factory=list)
    waiting: deque[Callable[[], None]] = field(default_factory=deque)
    """The entries that lie further down than anybody has looked."""
    entries: int = 0

    def reach(self, depth: float) -> None:
        while self.waiting and self.y < depth:
            self.waiting.popleft()()
            self.entries += 1

    @property
    def height(self) -> int:
        """The entries that wait are taken to be as tall as the others."""
        return round(self.y * (1 + len(self.waiting) / max(1, self.entries)))

    def draw(self, box: QRectF, stroke: Callable[..., object], *args: object) -> None:
        self.strokes.append((box, lambda painter: stroke(painter, box, *args)))

    def paragraph(self, text: str, font: QFont, ink: str, left: float = 0, right: int = 0) -> None:
        width = round(self.width - left - right)
        box = QRectF(left, self.y, width, _height(text, font, width))
        self.strokes.append((box, partial(_write, box, text, font, ink)))
        self.words.append(text)
        self.y = box.bottom()

    def section(self, section: StorySection, *, unfolded: bool) -> None:
        lines = section.lines if unfolded or not section.summary else ()
        self.waiting.append(partial(self._head, section, unfolded))
        self.waiting += (partial(self._line, line) for line in lines)
        self.waiting += (partial(self._battle, battle) for battle in section.battles)

    def _head(self, section: StorySection, unfolded: bool) -> None:
        self.y += 6 * bool(self.y)
        box = QRectF(0, self.y, self.width, 22)
        start = brush.text_width(section.heading, theme.capitals()) + 10
        self.draw(box, brush.draw_text, section.heading, theme.capitals(), theme.GOLD)
        if start < self.width:
            rule = QRectF(start, self.y + 11, self.width - start, 1)
            self.draw(rule, QPainter.fillRect, theme.tint(theme.MUTED, 0.25))
        self.words.append(section.heading)
        self.y += 28
        if section.summary:
            top = self.y
            self.paragraph(section.summary, theme.body(16), theme.MUTED, right=56)
            box, verb = QRectF(0, top, self.width, self.y - top), "Hide" if unfolded else "Show"
            self.draw(box, brush.draw_text, verb, theme.bold(15), theme.WYRDSTONE, brush.RIGHT)
            self.rows.append((box.adjusted(0, -3, 0, 3), section.heading, None))
            self.y += 8

    def _line(self, line: StoryLine) -> None:
        top, left, secret = self.y, 0.0, line.remark is Notability.SECRET
        if line.badge:
            left, arms = _INDENT, QRectF(0, top, 28, 28)
            self.draw(arms, brush.draw_shield, line.badge.colour, line.badge.emblem)
        elif line.icon:
            left = _INDENT
            self.draw(QRectF(3, top + 2, 22, 22), _draw_icon, line.icon)
        if line.remark and not secret:
            chip = QRectF(left, top, brush.chip_width(line.remark) + 1, 22)
            self.draw(
                chip, partial(brush.draw_chip, edge=theme.WARNING, ink=theme.WARNING), line.remark
            )
            self.words.append(line.remark)
            left = chip.right() + 8
        ink = theme.GOLD if secret else theme.MUTED if line.title else theme.TEXT
        if line.title:
            self.paragraph(line.title, theme.names(19), theme.TEXT, left)
        elif left:
            self.y += 3
        self.paragraph(line.text, theme.body(15 if line.title else 16), ink, left)
        self.y = max(self.y, top + 28 * bool(left)) + 6
        if line.offer:
            self.rows.append(
                (QRectF(0, top - 2, self.width, self.y - top - 2), line.offer.label, line.offer)
            )

    def _battle(self, battle: BattleCard) -> None:
        top, under, sides = self.y, len(self.strokes), battle.sides[:_MOST_SHIELDS]
        self.y += 10
        for number, side in enumerate(reversed(sides), 1):
            arms = QRectF(self.width - 10 - 30 * number, self.y, 28, 28)
            self.draw(arms, brush.draw_shield, side.colour, side.emblem)
        self.paragraph(battle.title, theme.names(22), theme.CARD_TEXT, 14, 14 + 30 * len(sides))
        for heading, text in battle.passages:
            self.y += 5
            self.paragraph(heading, theme.capitals(11), theme.CARD_MUTED, 14, 12)
            self.paragraph(text, theme.body(16), theme.CARD_TEXT, 14, 12)
        if battle.story:
            self.y += 5
            self.paragraph(
                battle.story, theme.body(16, italic=True), theme.WYRDSTONE_ON_CARD, 14, 12
            )
        if battle.offers:
            self.buttons.append((self.y + 6, battle.offers))
            self.y += 32
        card = QRectF(0, top, self.width, self.y + 10 - top)
        self.strokes.insert(under, (card, partial(brush.draw_parchment, box=card)))
        self.y = card.bottom() + 8


def _draw_icon(painter: QPainter, box: QRectF, icon: str) -> None:
    draw_icon(painter, icon, box, theme.GOLD)


class _Row(Pressable):
    """Lies over a painted row, and shows only its hover and its focus."""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        pass


class StoryView(QWidget):
    """It is as tall as its story. Put it in something that scrolls."""

    def __init__(self, take: Callable[[Offer], object]) -> None:
        super().__init__()
        self._take = take
        self._sections: Sequence[StorySection] = ()
        self._nothing, self._unfolded = "", False
        self._layouts: dict[int, _Layout] = {}
        """By width, since a scroll area asks with its bar and without."""
        self._depth = _AHEAD
        self._rows: list[_Row] = []
        self._buttons: list[Button] = []
        self._offers: dict[QWidget, Offer | None] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("The story")

    def show_sections(self, sections: Sequence[StorySection], nothing: str = "") -> None:
        if (sections, nothing) != (self._sections, self._nothing):
            self._sections, self._nothing = sections, nothing
            self._depth = _AHEAD + self.visibleRegion().boundingRect().bottom()
            self._start_again()

    def _start_again(self) -> None:
        self._layouts.clear()
        self._grow()

    def _grow(self) -> None:
        self._place()
        self.updateGeometry()

    def _laid_out(self, width: int) -> _Layout:
        if width not in self._layouts:
            self._layouts = dict(list(self._layouts.items())[-2:])
            self._layouts[width] = layout = _Layout(width)
            for section in self._sections:
                layout.section(section, unfolded=self._unfolded)
            if self._nothing and not self._sections:
                layout.paragraph(self._nothing, theme.body(16), theme.MUTED)
        self._layouts[width].reach(self._depth)
        return self._layouts[width]

    def sizeHint(self) -> QSize:
        return QSize(300, 0)

    def heightForWidth(self, width: int) -> int:
        return self._laid_out(width).height

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._place()

    def _place(self) -> None:
        layout = self._laid_out(self.width())
        self.setAccessibleDescription("\n".join(layout.words))
        self._offers = {}
        for index, (box, name, offer) in enumerate(layout.rows):
            if index == len(self._rows):
                self._rows.append(_Row())
                self._adopt(self._rows[-1])
            self._rows[index].set_caption(name)
            self._rows[index].setGeometry(box.toRect())
            self._offers[self._rows[index]] = offer
        used = 0
        for y, offers in layout.buttons:
            right = layout.width - 12
            for offer in reversed(offers):
                if used == len(self._buttons):
                    self._buttons.append(Button("", emphasis=Emphasis.ON_CARD, height=26))
                    self._adopt(self._buttons[-1])
                button, used = self._buttons[used], used + 1
                button.set_caption(offer.label)
                button.icon_name = offer.icon
                right -= (width := button.sizeHint().width()) + 8
                button.setGeometry(right + 8, round(y), width, 26)
                self._offers[button] = offer
        for widget in (*self._rows, *self._buttons):
            widget.setVisible(widget in self._offers)
        self.update()

    def _adopt(self, widget: Pressable) -> None:
        widget.setParent(self)
        widget.clicked.connect(partial(self._pressed, widget))

    def _pressed(self, widget: QWidget, *_: object) -> None:
        if offer := self._offers[widget]:
            self._take(offer)
        else:
            self._unfolded = not self._unfolded
            self._start_again()

    def paintEvent(self, event: QPaintEvent) -> None:
        seen = QRectF(event.rect()).adjusted(0, -6, 0, 6)
        if seen.bottom() > self._depth - _AHEAD / 3 and self._laid_out(self.width()).waiting:
            self._depth = round(seen.bottom()) + _AHEAD
            # Neither its buttons nor its height may change while it is painted.
            QTimer.singleShot(0, self, self._grow)
        with brush.painting(self) as painter:
            for box, stroke in self._laid_out(self.width()).strokes:
                if box.intersects(seen):
                    stroke(painter)
