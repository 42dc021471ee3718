"""The parchment cards of a roster: one for each warrior or group, and one for the stash."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import tip
from app.ui.roster.card_facts import CardFacts, Cell
from app.ui.roster.pictures import draw_face
from app.ui.roster.tags import Tag, TagButton, TagRow

RING = 3
"""The room round each card for the ring that marks the chosen one."""
_PAD = RING + 12
_HEAD = RING + 60
_TABLE = 42
_TRACK = 28
_PITCH = 12


class Card(QWidget):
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
        self._paper, self._picture = QPixmap(), QPixmap()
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
        if self._paper.size() != self.size() * scale:
            self._picture = QPixmap()
            self._paper = QPixmap(self.size() * scale)
            self._paper.setDevicePixelRatio(scale)
            self._paper.fill(Qt.GlobalColor.transparent)
            with brush.painting(self._paper) as painter:
                brush.draw_parchment(painter, box.adjusted(RING, RING, -RING, -RING))
        if self._picture.isNull():
            self._picture = self._paper.copy()
            with brush.painting(self._picture) as painter:
                self.paint(painter)
        with brush.painting(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self.selected:
                brush.draw_box(painter, box, None, theme.WYRDSTONE, radius=8, width=2)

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


class StashCard(Card):
    def __init__(self) -> None:
        super().__init__("")
        self.setAccessibleName("Stash")

    def show_tags(self, tags: Sequence[Tag]) -> None:
        self.tags.show_tags(tags)

    def height_at(self, width: int) -> int:
        return max(self.tags.heightForWidth(width - 2 * _PAD - 52), 36) + 2 * _PAD - 4

    def resizeEvent(self, event: QResizeEvent) -> None:
        left, top = _PAD + 52, _PAD + 5
        self.tags.setGeometry(left, top, self.width() - left - _PAD, self.height() - top - RING)

    def paint(self, painter: QPainter) -> None:
        brush.draw_medallion(painter, QRectF(_PAD, _PAD - 4, 40, 40), theme.CARD_MUTED, "chest")


class WarriorCard(Card):
    more = Signal()
    fewer = Signal()
    advance = Signal()

    def __init__(self, owner: str, facts: CardFacts) -> None:
        super().__init__(owner)
        self.facts = facts
        self.edit_button = Button(
            "", self.menu_wanted.emit, Look.ON_CARD, icon="quill-ink", height=28
        )
        self.edit_button.setToolTip(tip("Edit, rename, dismiss…"))
        self._fewer = Button("−", self.fewer.emit, Look.ON_CARD, height=28)
        self._more = Button("+", self.more.emit, Look.ON_CARD, height=28)
        self._advance = Button("Roll advance", self.advance.emit, icon="rolling-dices", height=24)
        for button in (self.edit_button, self._fewer, self._more, self._advance):
            button.setParent(self)
        self._take(facts)

    def show_facts(self, facts: CardFacts) -> None:
        old = replace(self.facts, tags=facts.tags)
        track = {name: getattr(facts, name) for name in ("xp", "settled_xp", "advances_due")}
        if replace(old, **track) != facts:
            self._picture = QPixmap()
            self.update()
        elif old != facts:
            self._redraw_track(facts)
        if facts != self.facts:
            self._take(facts)

    def _track_box(self) -> QRectF:
        return QRectF(_PAD, self.height() - RING - _TRACK - 3, self.width() - 2 * _PAD, _TRACK)

    def _redraw_track(self, facts: CardFacts) -> None:
        """Experience changes most often, and the rest of the card can stay as it is."""
        box = self._track_box()
        if facts.track and not self._picture.isNull():
            with brush.painting(self._picture) as painter:
                painter.setClipRect(box)
                painter.drawPixmap(0, 0, self._paper)
                _draw_track(painter, box, facts)
        self.update(box.toAlignedRect())

    def _take(self, facts: CardFacts) -> None:
        self.facts = facts
        self.setAccessibleName(facts.name)
        figures = ", ".join(f"{cell.name} {cell.value}" for cell in facts.cells)
        self.setAccessibleDescription(f"{facts.subtitle}. {figures}. {facts.xp} XP.")
        self.edit_button.setAccessibleName(f"Edit {facts.name}")
        for button, verb in ((self._fewer, "Dismiss one of"), (self._more, "Recruit one for")):
            button.setVisible(facts.count is not None)
            button.setAccessibleName(f"{verb} {facts.name}")
            button.setToolTip(tip(button.accessibleName()))
        self._advance.setVisible(facts.advances_due > 0)
        self.tags.show_tags(facts.tags)
        self._arrange()

    def _tags_top(self) -> int:
        return _HEAD + (_TABLE + 8 if self.facts.cells else 0)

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
        facts, right = self.facts, self.width() - _PAD
        face = QRectF(_PAD - 1, RING + 7, 47, 47)
        draw_face(painter, face, facts.colour, facts.face, facts.portrait)
        left = face.right() + 9
        room = right - left - (34 if facts.count is None else 126)
        name = QRectF(left, RING + 7, room, 30)
        brush.draw_text(painter, name, facts.name, theme.names(26), theme.CARD_TEXT, smallest=17)
        line, ink = QRectF(left, RING + 37, right - left, 18), QColor(facts.colour).darker(118)
        brush.draw_text(painter, line, facts.subtitle, theme.bold(14), ink)
        if facts.count is not None:
            box = QRectF(right - 97, RING + 10, 38, 28)
            brush.draw_box(painter, box, theme.CARD_TEXT, radius=0)
            text = f"×{facts.count}"
            brush.draw_text(painter, box, text, theme.figures(17), theme.CARD, brush.CENTRE)
        if facts.cells:
            _draw_profile(painter, QRectF(_PAD, _HEAD, right - _PAD, _TABLE), facts.cells)
        if facts.track:
            _draw_track(painter, self._track_box(), facts)


def _draw_profile(painter: QPainter, box: QRectF, cells: Sequence[Cell]) -> None:
    rule, width = theme.tint(theme.CARD_MUTED, 0.22), box.width() / len(cells)
    brush.draw_box(painter, box, theme.tint("#FFFFFF", 0.32), radius=4)
    painter.fillRect(QRectF(box.x(), box.y(), box.width(), 17), theme.tint(theme.CARD_MUTED, 0.16))
    for index, cell in enumerate(cells):
        head = QRectF(box.x() + index * width, box.y(), width, 17)
        body = QRectF(head.x(), head.bottom(), width, box.height() - 17)
        ink = theme.CARD_TEXT
        if index:
            painter.fillRect(QRectF(round(head.x()), box.y(), 1, box.height()), rule)
        if cell.trend:
            ink = theme.WYRDSTONE_ON_CARD if cell.trend > 0 else theme.BLOOD
            wash = theme.tint(theme.GLOW, 0.4) if cell.trend > 0 else theme.tint(ink, 0.16)
            painter.fillRect(body, wash)
            tip_, rise = (
                QPointF(body.right() - 6, body.center().y()),
                2.5 if cell.trend > 0 else -2.5,
            )
            corners = [tip_ + QPointF(-3, rise), tip_ + QPointF(3, rise), tip_ - QPointF(0, rise)]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink))
            painter.drawPolygon(QPolygonF(corners))
            body.setRight(body.right() - 4)
        brush.draw_text(painter, head, cell.name, theme.bold(13), theme.CARD_MUTED, brush.CENTRE)
        brush.draw_text(
            painter, body, cell.value, theme.figures(19), ink, brush.CENTRE, smallest=11
        )
    brush.draw_box(painter, box, None, theme.tint(theme.CARD_MUTED, 0.55), radius=4)


def _draw_track(painter: QPainter, box: QRectF, facts: CardFacts) -> None:
    """As much of the track as fits, round his experience. Heavy boxes bring an advance."""
    brush.draw_text(painter, box, "XP", theme.bold(14), theme.CARD_MUTED)
    figure = QRectF(box.x() + 20, box.y(), 27, box.height())
    brush.draw_text(painter, figure, str(facts.xp), theme.figures(18), theme.CARD_TEXT, smallest=12)
    following = next((xp for xp in facts.track if xp > facts.xp), None)
    if not facts.advances_due:
        words = f"Next at {following}" if following else "Track complete"
        brush.draw_text(painter, box, words, theme.body(14), theme.CARD_MUTED, brush.RIGHT)
    room = box.width() - 48 - (124 if facts.advances_due else 70 if following else 96)
    boxes = min(int(room // _PITCH), facts.track[-1])
    last = min(max(facts.xp + boxes // 2, boxes), facts.track[-1])
    for place, xp in enumerate(range(last - boxes + 1, last + 1)):
        square = QRectF(box.x() + 48 + place * _PITCH, box.center().y() - 4, 10, 10)
        fresh = facts.advances_due and xp > facts.settled_xp
        fill = QColor(theme.GLOW).darker(120) if fresh else QColor(facts.colour).lighter(115)
        if xp > facts.xp:
            fill = theme.tint("#FFFFFF", 0.45)
        if xp in facts.track:
            heavy = square.adjusted(-0.5, -0.5, 0.5, 0.5)
            brush.draw_box(painter, heavy, fill, theme.CARD_TEXT, radius=2.5, width=1.8)
            painter.setPen(QPen(QColor(theme.CARD_TEXT), 3.4, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(QPointF(square.center().x(), square.top() - 4))
        else:
            brush.draw_box(painter, square, fill, theme.tint(theme.CARD_MUTED, 0.5), radius=2)
