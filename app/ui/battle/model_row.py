"""One model in a side's list. It tightens from two lines to a small cell as room runs out."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QMouseEvent,
    QPainter,
    QShowEvent,
)

from app.engine.service.battle.models import MARKED, Mark, ModelLine, ModelStatus
from app.ui import theme
from app.ui.battle.clicks import Clicks
from app.ui.battle.lettering import keeping_number
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable

_PAINTS: dict[Mark | None, tuple[str, str]] = {
    Mark.DOWN: (theme.AMBER, theme.NIGHT),
    Mark.STUNNED: ("#CFDDEC", theme.NIGHT),
    Mark.OUT: (theme.BLOOD, "#FFF1E8"),
    None: (theme.RAISED, theme.MUTED),
}
"""Each as its fill and its ink."""
_LARGEST_AS_DRAWN = 44
"""A taller row is this one enlarged."""


class RowState(NamedTuple):
    model: ModelLine
    marks: tuple[Mark, ...]
    acted: bool
    acting: bool
    holds: bool
    ready: bool
    """Whether a click would name it as the next to act."""
    target: bool
    """Whether the marking keys would fall on it."""
    spent: str

    @property
    def caption(self) -> str:
        """The second line of a tall row."""
        doing = "acting" if self.acting else "acted" if self.acted else ""
        about = self.model.trouble or self.spent or self.model.caption
        return " · ".join(filter(None, (about, doing)))


class ModelRow(Pressable):
    """Under the mouse it shows buttons, so that one click marks the model."""

    def __init__(self, state: RowState, clicks: Clicks) -> None:
        super().__init__()
        self.state, self._clicks = state, clicks
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._describe()

    def showEvent(self, event: QShowEvent) -> None:
        """Any sooner, and the style would take it back."""
        brush.make_opaque(self)

    def show_state(self, state: RowState) -> None:
        if state != self.state:
            was, self.state = self.state, state
            if (was.model, was.spent) != (state.model, state.spent):
                self._describe()
            self.update()

    def _describe(self) -> None:
        model = self.state.model
        self.set_caption(model.name)
        words = model.status.words if model.status else "Standing", model.reminder, self.state.spent
        self.setAccessibleDescription(". ".join(filter(None, words)))

    def buttons(self) -> dict[Mark, QRectF]:
        """A second click on a condition stands the model up, so that needs no button."""
        if not (self.state.model.on_table and self.state.model.marks):
            return {}
        height = min(30, self.height() - 2)
        width = min(34, max(17, self.width() // 8))
        left, top = self.width() - 3 * (width + 2) - 1, (self.height() - height) // 2
        return {
            mark: QRectF(left + index * (width + 2), top, width, height)
            for index, mark in enumerate(each for each in self.state.marks if each is not Mark.UP)
        }

    def _mark_at(self, at: QPointF) -> Mark | None:
        mark = next((mark for mark, box in self.buttons().items() if box.contains(at)), None)
        return Mark.UP if mark is self.state.model.marked else mark

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        model, mark = self.state.model, self._mark_at(event.position())
        twice = event.type() == QEvent.Type.MouseButtonDblClick
        if mark is None and twice:
            self._clicks.offer.emit(model.sheet)
        elif mark is None:
            self._clicks.picked.emit(model.id)
        elif not twice or mark in (Mark.HURT, Mark.HEAL):
            self._clicks.marked.emit(model.id, mark)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._clicks.offer.emit(self.state.model.sheet)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._clicks.pointed.emit(self.state.model.id)

    def leaveEvent(self, event: QEvent) -> None:
        self._clicks.pointed.emit("")

    def help_at(self, at: QPoint) -> str:
        model = self.state.model
        if mark := self._mark_at(QPointF(at)):
            return model.marks[mark].detail
        absence = "" if model.reminder else model.trouble
        words = (model.name, model.caption, self.accessibleDescription(), absence)
        return "\n".join(filter(None, (*words, "Right-click for more")))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        state, badge = self.state, self.state.model.status
        cell = box.width() < 200
        buttons = self.buttons() if self.underMouse() else {}
        brush.fill_ground(painter, box, theme.PANEL)
        if state.acting:
            brush.draw_box(painter, box, theme.CHOSEN, theme.WYRDSTONE, width=1.5)
        elif not cell:
            rule = QRectF(8, box.bottom() - 1, box.width() - 16, 1)
            painter.fillRect(rule, theme.tint(theme.RULE, 0.7))
        if (cell or buttons) and badge and state.model.on_table:
            brush.draw_box(
                painter,
                box.adjusted(1, 1, -1, -1),
                theme.tint(_PAINTS[badge.mark][0], 0.24),
                radius=4,
            )
        if state.ready:
            painter.fillRect(QRectF(1, 4, 2, box.height() - 8), QColor(theme.WYRDSTONE))
        if state.target:
            brush.draw_box(painter, box, None, theme.TEXT, width=1.5)
        right = self._paint_buttons(painter, buttons) if buttons else box.width() - 4
        zoom, left = max(1, box.height() / _LARGEST_AS_DRAWN), 5 if cell else 9
        painter.save()
        painter.scale(zoom, zoom)
        words = QRectF(left, 0, right / zoom - left, box.height() / zoom)
        if not buttons:
            words.setRight(self._paint_badge(painter, words, badge, cell))
        words.setRight(self._paint_vigour(painter, words, cell))
        words.setRight(self._paint_marks(painter, words, cell) - 3)
        self._paint_name(painter, words, cell)
        painter.restore()

    def _paint_buttons(self, painter: QPainter, buttons: dict[Mark, QRectF]) -> float:
        """They cover the badge, so the one that is in force stands out from the rest."""
        model = self.state.model
        for mark, box in buttons.items():
            if mark in MARKED:
                (fill, ink), on = _PAINTS[mark], mark is model.marked
                painter.setOpacity(1 if on or model.marked is Mark.UP else 0.35)
                brush.draw_box(painter, box, fill, theme.TEXT if on else None, radius=4)
                icon = QRectF(0, 0, *[min(box.width(), box.height()) * 0.76] * 2)
                icon.moveCenter(box.center())
                draw_icon(painter, MARKED[mark].icon, icon, ink)
                painter.setOpacity(1)
            else:
                brush.draw_box(painter, box, theme.RAISED, theme.EDGE, radius=4)
                sign = model.marks[mark].label
                brush.draw_text(painter, box, sign, theme.bold(14), theme.TEXT, brush.CENTRE)
        return min(box.x() for box in buttons.values())

    def _paint_badge(
        self, painter: QPainter, box: QRectF, badge: ModelStatus | None, cell: bool
    ) -> float:
        """Paints from the right, and returns where it stopped."""
        right, middle, tall = box.right(), box.center().y(), box.height() >= 38
        height = min(24, box.height() - 4)
        fill, ink = _PAINTS[badge.mark if badge else None]
        if badge and cell:
            right -= 16
            disc = QRectF(right, middle - 8.5, 17, 17)
            brush.draw_box(painter, disc, fill, radius=8.5)
            draw_icon(painter, badge.icon, disc.adjusted(2, 2, -2, -2), ink)
        elif badge:
            size = 15 if tall else 13
            width = brush.chip_width(badge.words, icon=True, size=size)
            right -= width
            chip = QRectF(right, middle - height / 2, width, height)
            brush.draw_chip(
                painter, chip, badge.words, fill=fill, ink=ink, icon=badge.icon, size=size
            )
        elif tall and not cell and not self.state.model.vigour:
            right -= 78
            chip = QRectF(right, middle - 12, 78, 24)
            brush.draw_chip(painter, chip, "Standing", edge=theme.EDGE, ink=theme.MUTED)
        return right

    def _paint_vigour(self, painter: QPainter, box: QRectF, cell: bool) -> float:
        """Paints from the right, and returns where it stopped."""
        vigour, left_now = self.state.model.vigour, self.state.model.vigour_left
        hurt = left_now is not None
        if not vigour or (cell and not hurt):
            return box.right()
        vigour = str(left_now) if cell else vigour
        font = theme.figures(20 if box.height() >= 38 else 14)
        left = box.right() - brush.text_width(vigour, font) - 5
        ink = theme.BLOOD_ON_DARK if hurt else theme.MUTED
        brush.draw_text(painter, QRectF(left, 0, 80, box.height()), vigour, font, ink)
        return left

    def _paint_marks(self, painter: QPainter, box: QRectF, cell: bool) -> float:
        """Paints from the right, and returns where it stopped."""
        state, right = self.state, box.right()
        marks = (
            (state.holds and (cell or box.height() < 38), "electric", theme.WYRDSTONE),
            (state.spent and cell, "hourglass", theme.MUTED),
            (state.model.shards, "crystal-growth", theme.WYRDSTONE),
            (state.model.reminder and state.model.in_play, "hazard-sign", theme.WARNING),
        )
        for _, icon, ink in (mark for mark in marks if mark[0]):
            right -= 19
            draw_icon(painter, icon, QRectF(right, box.center().y() - 8, 16, 16), ink)
        return right

    def _paint_name(self, painter: QPainter, box: QRectF, cell: bool) -> None:
        state, model = self.state, self.state.model
        tall = box.height() >= 38
        font = theme.bold(20 if tall and not cell else 15 if cell else min(19, box.height() * 0.74))
        spent = state.acted and not state.acting and not tall
        ink = theme.FAINT if not model.in_play else theme.MUTED if spent else theme.TEXT
        line = QRectF(box.x(), box.center().y() - 20, box.width(), 24) if tall else box
        crowned = model.leader and not cell
        room = line.adjusted(0, 0, -21 * crowned, 0)
        name = keeping_number(model.name, room.width(), theme.bold(13))
        brush.draw_text(painter, room, name, font, ink, smallest=13)
        length = min(room.width(), brush.text_width(name, font))
        if model.lost:
            painter.fillRect(QRectF(line.x(), line.center().y(), length, 1.5), theme.BLOOD_ON_DARK)
        after = line.adjusted(length + 7, 0, 0, 0)
        if crowned:
            draw_icon(
                painter, "crown", QRectF(after.x(), after.center().y() - 7, 14, 14), theme.GOLD
            )
            after.setLeft(after.x() + 18)
        if tall:
            self._paint_caption(painter, QRectF(box.x(), line.bottom() - 2, box.width(), 17), cell)
        elif not cell and model.in_play:
            room, small = after.adjusted(2, 1, 0, 0), theme.body(14)
            words = model.trouble or state.spent or ("acted" if spent else model.kind)
            if brush.text_width(words, small) <= room.width() and words not in name:
                brush.draw_text(painter, room, words, small, theme.MUTED)

    def _paint_caption(self, painter: QPainter, box: QRectF, cell: bool) -> None:
        state = self.state
        if state.holds and not cell:
            chip = QRectF(box.x(), box.y() + 1, min(box.width(), 124), 16)
            brush.draw_box(painter, chip, theme.GLOW, radius=3)
            draw_icon(painter, "electric", QRectF(box.x() + 3, chip.y() + 2, 12, 12), theme.NIGHT)
            words = chip.adjusted(18, 0, 0, 0)
            brush.draw_text(painter, words, "Holds free action", theme.bold(14), theme.NIGHT)
            return
        ink = theme.WYRDSTONE if state.acting else theme.MUTED
        brush.draw_text(painter, box, state.caption, theme.body(14), ink, smallest=12)
