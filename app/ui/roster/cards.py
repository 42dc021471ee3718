"""The parchment cards of a roster: one for each warrior or group, and one for the stash."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from app.engine.service.roster.warriors import RosterCard, Tag, Track
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.labels import tip
from app.ui.kit.warriors import draw_face, draw_profile
from app.ui.roster.tags import TagButton, TagRow, pills_of

RING = 3
"""The room round each card for the ring that marks the chosen one."""
_PAD = RING + 12
_HEAD = RING + 60
_TABLE = 42
_TRACK = 28
_PITCH = 12


@lru_cache(maxsize=4)
def _paper(width: int, height: int, scale: float) -> QPixmap:
    paper = QPixmap(QSize(width, height) * scale)
    paper.setDevicePixelRatio(scale)
    paper.fill(Qt.GlobalColor.transparent)
    with brush.painting(paper) as painter:
        brush.draw_parchment(painter, QRectF(RING, RING, width - 2 * RING, height - 2 * RING))
    return paper


class Leaf(QWidget):
    """Parchment that can be chosen. Its `owner` is a warrior's id, or "" for the stash."""

    chosen = Signal()
    opened = Signal()
    menu_wanted = Signal()
    tag_pressed = Signal(TagButton)

    def __init__(self, owner: str) -> None:
        super().__init__()
        self.owner = owner
        self.selected = False
        self.tags = TagRow(self.tag_pressed.emit)
        self.tags.setParent(self)
        self._picture = QPixmap()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def select(self, selected: bool) -> None:
        if selected != self.selected:
            self.selected = selected
            self.update()

    def height_at(self, width: int) -> int:
        raise NotImplementedError

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        box, scale = QRectF(self.rect()), self.devicePixelRatioF()
        if self._picture.size() != self.size() * scale:
            self._picture = self._paper.copy()
            with brush.painting(self._picture) as painter:
                self.paint(painter)
        with brush.painting(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self.selected:
                brush.draw_box(painter, box, None, theme.WYRDSTONE, radius=8, width=2)

    @property
    def _paper(self) -> QPixmap:
        return _paper(self.width(), self.height(), self.devicePixelRatioF())

    def hideEvent(self, event: QHideEvent) -> None:
        """A warband's cards take megabytes, which the next screen can use."""
        self._picture = QPixmap()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.chosen.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)


class StashCard(Leaf):
    def __init__(self) -> None:
        super().__init__("")
        self.setAccessibleName("Stash")

    def show_tags(self, tags: Sequence[Tag], *, adds: bool) -> None:
        self.tags.show_pills(pills_of(tags, adds=adds))

    def height_at(self, width: int) -> int:
        return max(self.tags.heightForWidth(width - 2 * _PAD - 52), 36) + 2 * _PAD - 4

    def resizeEvent(self, event: QResizeEvent) -> None:
        left, top = _PAD + 52, _PAD + 5
        self.tags.setGeometry(left, top, self.width() - left - _PAD, self.height() - top - RING)

    def paint(self, painter: QPainter) -> None:
        brush.draw_medallion(painter, QRectF(_PAD, _PAD - 4, 40, 40), theme.CARD_MUTED, "chest")


class WarriorCard(Leaf):
    more = Signal()
    fewer = Signal()
    advance = Signal()

    def __init__(self, facts: RosterCard) -> None:
        super().__init__(facts.likeness.id)
        self.facts = facts
        self.edit_button = Button(
            "", self.menu_wanted.emit, Emphasis.ON_CARD, icon="quill-ink", height=28
        )
        self.edit_button.setToolTip(tip("Edit, rename, dismiss…"))
        self._fewer = Button("−", self.fewer.emit, Emphasis.ON_CARD, height=28)
        self._more = Button("+", self.more.emit, Emphasis.ON_CARD, height=28)
        self._advance = Button("Roll advance", self.advance.emit, icon="rolling-dices", height=24)
        for button in (self.edit_button, self._fewer, self._more, self._advance):
            button.setParent(self)
        self._take(facts)

    def show_facts(self, facts: RosterCard) -> bool:
        """Whether its height may have changed."""

        def but_experience(card: RosterCard) -> RosterCard:
            return card.but(likeness=card.likeness.but(xp=0), track=None, advance=None)

        was, self.facts = self.facts, facts
        if facts is was or facts == was:
            return False
        if was.track and facts.track and but_experience(facts) == but_experience(was):
            self._redraw_track(was.track, facts.track)
            self._describe()
            return False
        self._picture = QPixmap()
        self.update()
        self._take(facts)
        return True

    def _track_box(self) -> QRectF:
        return QRectF(_PAD, self.height() - RING - _TRACK - 3, self.width() - 2 * _PAD, _TRACK)

    def _redraw_track(self, was: Track, track: Track) -> None:
        """Experience changes most often, and the rest of the card can stay as it is."""
        box = self._track_box()
        if not self._picture.isNull():
            old, new = set(_squares(box, was)), set(_squares(box, track))
            stale, rows = QRegion(box.toAlignedRect()), self.height()
            for square in old & new:
                stale -= QRect(square.left - 1, 0, _PITCH, rows)
            with brush.painting(self._picture) as painter:
                painter.setClipRegion(stale)
                painter.drawPixmap(0, 0, self._paper)
                _draw_track(painter, box, track, self.facts.likeness.face.colour, new - old)
        self.update(box.toAlignedRect())

    def _describe(self) -> None:
        facts, who = self.facts, self.facts.likeness
        figures = ", ".join(f"{cell.name} {cell.value}" for cell in who.cells)
        self.setAccessibleName(who.name)
        self.setAccessibleDescription(f"{who.role}. {figures}. {who.xp} XP.")
        buttons = self.edit_button, self._fewer, self._more, self._advance
        offers = facts.menu, facts.fewer, facts.more, facts.advance
        for button, offer in zip(buttons, offers, strict=True):
            button.setVisible(offer is not None)
            button.setAccessibleName(offer.label if offer else "")

    def _take(self, facts: RosterCard) -> None:
        self._describe()
        for button in (self._fewer, self._more):
            button.setToolTip(tip(button.accessibleName()))
        self.tags.show_pills(pills_of(facts.tags, facts.read, adds=facts.add_gear is not None))
        self._arrange()

    def _tags_top(self) -> int:
        return _HEAD + (_TABLE + 8 if self.facts.likeness.cells else 0)

    def height_at(self, width: int) -> int:
        tags = self.tags.heightForWidth(width - 2 * _PAD)
        track = _TRACK if self.facts.track else 0
        return self._tags_top() + tags + (5 if tags else 0) + track + RING + 4

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        right, inner = self.width() - _PAD, self.width() - 2 * _PAD
        self.edit_button.setGeometry(right - 30, RING + 10, 30, 28)
        self._more.setGeometry(right - 62, RING + 10, 26, 28)
        self._fewer.setGeometry(right - 120, RING + 10, 26, 28)
        self._advance.setGeometry(right - 118, self.height() - RING - 30, 118, 24)
        self.tags.setGeometry(_PAD, self._tags_top(), inner, self.tags.heightForWidth(inner))

    def paint(self, painter: QPainter) -> None:
        facts, who, right = self.facts, self.facts.likeness, self.width() - _PAD
        face = QRectF(_PAD - 1, RING + 7, 47, 47)
        draw_face(painter, face, who.face)
        left = face.right() + 9
        name = QRectF(left, RING + 7, right - left - (126 if facts.in_group else 34), 30)
        brush.draw_text(painter, name, who.name, theme.names(26), theme.CARD_TEXT, smallest=17)
        line, ink = QRectF(left, RING + 37, right - left, 18), QColor(who.face.colour).darker(118)
        brush.draw_text(painter, line, who.role, theme.bold(14), ink)
        if facts.in_group:
            box = QRectF(right - 97, RING + 10, 38, 28)
            brush.draw_box(painter, box, theme.CARD_TEXT, radius=0)
            text = f"×{who.count}"
            brush.draw_text(painter, box, text, theme.figures(17), theme.CARD, brush.CENTRE)
        if who.cells:
            draw_profile(painter, QRectF(_PAD, _HEAD, right - _PAD, _TABLE), who.cells)
        if facts.track:
            box = self._track_box()
            _draw_track(painter, box, facts.track, who.face.colour, _squares(box, facts.track))


class _Square(NamedTuple):
    left: int
    earned: bool
    fresh: bool
    heavy: bool
    """It brings an advance."""


def _squares(box: QRectF, track: Track) -> list[_Square]:
    """As much of the track as fits, round his experience."""
    room = box.width() - 48 - (124 if track.due else 70 if track.xp < track.steps[-1] else 96)
    boxes = min(int(room // _PITCH), track.steps[-1])
    # It moves on by several boxes at a time, so that one point changes one box.
    stride = max(1, boxes // 4)
    last = min(max((track.xp + boxes // 2) // stride * stride, boxes), track.steps[-1])
    left, due = round(box.x()) + 48, bool(track.due)
    return [
        _Square(left + n * _PITCH, xp <= track.xp, due and xp > track.settled, xp in track.steps)
        for n, xp in enumerate(range(last - boxes + 1, last + 1))
    ]


def _draw_track(
    painter: QPainter, box: QRectF, track: Track, colour: str, squares: Iterable[_Square]
) -> None:
    brush.draw_text(painter, box, "XP", theme.bold(14), theme.CARD_MUTED)
    figure = QRectF(box.x() + 20, box.y(), 27, box.height())
    brush.draw_text(painter, figure, str(track.xp), theme.figures(18), theme.CARD_TEXT, smallest=12)
    if not track.due:
        brush.draw_text(painter, box, track.words, theme.body(14), theme.CARD_MUTED, brush.RIGHT)
    for left, earned, fresh, heavy in squares:
        square = QRectF(left, box.center().y() - 4, 10, 10)
        fill = QColor(theme.GLOW).darker(120) if fresh else QColor(colour).lighter(115)
        if not earned:
            fill = theme.tint("#FFFFFF", 0.45)
        if heavy:
            outline = square.adjusted(-0.5, -0.5, 0.5, 0.5)
            brush.draw_box(painter, outline, fill, theme.CARD_TEXT, radius=2.5, width=1.8)
            painter.setPen(QPen(QColor(theme.CARD_TEXT), 3.4, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(QPointF(square.center().x(), square.top() - 4))
        else:
            brush.draw_box(painter, square, fill, theme.tint(theme.CARD_MUTED, 0.5), radius=2)
