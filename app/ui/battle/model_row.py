"""One model in a side's list. It tightens from two lines to a small cell as room runs out."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QToolTip

from app.engine.battle.records import Condition, Fighter, Presence
from app.ui import theme
from app.ui.battle.lettering import keeping_number
from app.ui.battle.wishes import Wishes
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip


class _Badge(NamedTuple):
    words: str
    fill: str
    ink: str
    icon: str


_BADGES = {
    Condition.KNOCKED_DOWN: _Badge("Knocked down", theme.AMBER, theme.NIGHT, "falling"),
    Condition.STUNNED: _Badge("Stunned", "#CFDDEC", theme.NIGHT, "star-swirl"),
    Condition.OUT: _Badge("Out of action", theme.BLOOD, "#FFF1E8", "skull-crossed-bones"),
}
_AWAY = {
    Presence.RESERVE: _Badge("In reserve", theme.RAISED, theme.MUTED, "hourglass"),
    Presence.ABSENT: _Badge("Absent", theme.RAISED, theme.MUTED, "bandage-roll"),
    Presence.LEFT: _Badge("Gone", theme.RAISED, theme.MUTED, "run"),
    Presence.FLED: _Badge("Fled", theme.BLOOD, "#FFF1E8", "run"),
}
_LARGEST_AS_DRAWN = 44
"""A taller row is this one enlarged."""


class RowState(NamedTuple):
    fighter: Fighter
    wyrdcry: bool
    acted: bool
    acting: bool
    holds: bool
    ready: bool
    """Whether a click would name it as the next to act."""
    target: bool
    """Whether the marking keys would fall on it."""
    shards: int

    @property
    def caption(self) -> str:
        """The second line of a tall row."""
        fighter = self.fighter
        doing = "acting" if self.acting else "acted" if self.acted else ""
        about = fighter.note or _affliction(fighter) or fighter.caption
        return " · ".join(filter(None, (about, doing)))


def _affliction(fighter: Fighter) -> str:
    """The name of its reminder. The card and the tooltip say what that means."""
    return fighter.reminder.partition(":")[0]


def _badge(fighter: Fighter) -> _Badge | None:
    if fighter.condition is Condition.OUT:
        return _BADGES[Condition.OUT]
    return _AWAY.get(fighter.presence) or _BADGES.get(fighter.condition)


def _vigour(state: RowState) -> str:
    fighter = state.fighter
    if not fighter.in_play:
        return ""
    if state.wyrdcry:
        return f"{fighter.health - fighter.damage}/{fighter.health}"
    return f"{fighter.wounds_left}/{fighter.wounds} W" if fighter.wounds > 1 else ""


class ModelRow(Pressable):
    """Under the mouse it shows buttons, so that one click marks the model."""

    def __init__(self, state: RowState, wishes: Wishes) -> None:
        super().__init__()
        self.state, self._wishes = state, wishes
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._describe()

    def show_state(self, state: RowState) -> None:
        if state != self.state:
            changed, self.state = state.fighter != self.state.fighter, state
            if changed:
                self._describe()
            self.update()

    def _describe(self) -> None:
        fighter = self.state.fighter
        badge = _badge(fighter)
        self.set_caption(fighter.name)
        words = (badge.words if badge else "Standing", fighter.reminder)
        self.setAccessibleDescription(". ".join(filter(None, words)))

    def buttons(self) -> dict[Condition | int, QRectF]:
        """Where a click sets each condition, or in Wyrdcry adds or takes off damage."""
        if self.state.fighter.presence is not Presence.ON_TABLE:
            return {}
        kinds: list[Condition | int] = [-1, 1, Condition.OUT] if self.state.wyrdcry else [*_BADGES]
        height = min(30, self.height() - 2)
        width = min(34, max(17, self.width() // 8))
        left, top = self.width() - 3 * (width + 2) - 1, (self.height() - height) // 2
        return {
            kind: QRectF(left + index * (width + 2), top, width, height)
            for index, kind in enumerate(kinds)
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        fighter, at = self.state.fighter, event.position()
        kind = next((kind for kind, box in self.buttons().items() if box.contains(at)), None)
        twice = event.type() == QEvent.Type.MouseButtonDblClick
        if twice and isinstance(kind, Condition):
            return
        if twice and kind is None:
            self._wishes.see_model.emit(fighter.id)
        elif kind is None:
            self._wishes.pick.emit(fighter.id)
        elif isinstance(kind, Condition):
            condition = Condition.STANDING if kind is fighter.condition else kind
            self._wishes.mark.emit(fighter.id, condition)
        else:
            self._wishes.damage.emit(fighter.id, kind)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._wishes.see_model.emit(self.state.fighter.id)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._wishes.point_at.emit(self.state.fighter.id)

    def leaveEvent(self, event: QEvent) -> None:
        self._wishes.point_at.emit("")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self._help(event.pos())), self)
            return True
        return super().event(event)

    def _help(self, at: QPoint) -> str:
        fighter = self.state.fighter
        for kind, box in self.buttons().items():
            if box.contains(at):
                if isinstance(kind, Condition):
                    return "Stand up" if kind is fighter.condition else _BADGES[kind].words
                return "Deal a damage point" if kind > 0 else "Heal a damage point"
        words = (fighter.name, fighter.caption, self.accessibleDescription(), fighter.note)
        return "\n".join(filter(None, (*words, "Right-click for more")))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        state, badge = self.state, _badge(self.state.fighter)
        cell = box.width() < 200
        buttons = self.buttons() if self.underMouse() else {}
        if state.acting:
            brush.draw_box(painter, box, theme.CHOSEN, theme.WYRDSTONE, width=1.5)
        elif not cell:
            rule = QRectF(8, box.bottom() - 1, box.width() - 16, 1)
            painter.fillRect(rule, theme.tint(theme.RULE, 0.7))
        if (cell or buttons) and badge and state.fighter.presence is Presence.ON_TABLE:
            brush.draw_box(
                painter, box.adjusted(1, 1, -1, -1), theme.tint(badge.fill, 0.24), radius=4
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

    def _paint_buttons(self, painter: QPainter, buttons: dict[Condition | int, QRectF]) -> float:
        """They cover the badge, so the one that is in force stands out from the rest."""
        now = self.state.fighter.condition
        for kind, box in buttons.items():
            if isinstance(kind, Condition):
                badge, on = _BADGES[kind], kind is now
                painter.setOpacity(1 if on or now is Condition.STANDING else 0.35)
                brush.draw_box(painter, box, badge.fill, theme.TEXT if on else None, radius=4)
                icon = QRectF(0, 0, *[min(box.width(), box.height()) * 0.76] * 2)
                icon.moveCenter(box.center())
                draw_icon(painter, badge.icon, icon, badge.ink)
                painter.setOpacity(1)
            else:
                brush.draw_box(painter, box, theme.RAISED, theme.EDGE, radius=4)
                sign = "−1" if kind > 0 else "+1"
                brush.draw_text(painter, box, sign, theme.bold(14), theme.TEXT, brush.CENTRE)
        return min(box.x() for box in buttons.values())

    def _paint_badge(
        self, painter: QPainter, box: QRectF, badge: _Badge | None, cell: bool
    ) -> float:
        """Paints from the right, and returns where it stopped."""
        right, middle, tall = box.right(), box.center().y(), box.height() >= 38
        height = min(24, box.height() - 4)
        if badge and cell:
            right -= 16
            disc = QRectF(right, middle - 8.5, 17, 17)
            brush.draw_box(painter, disc, badge.fill, radius=8.5)
            draw_icon(painter, badge.icon, disc.adjusted(2, 2, -2, -2), badge.ink)
        elif badge:
            size = 15 if tall else 13
            width = brush.chip_width(badge.words, icon=True, size=size)
            right -= width
            chip = QRectF(right, middle - height / 2, width, height)
            brush.draw_chip(
                painter,
                chip,
                badge.words,
                fill=badge.fill,
                ink=badge.ink,
                icon=badge.icon,
                size=size,
            )
        elif tall and not cell and not _vigour(self.state):
            right -= 78
            chip = QRectF(right, middle - 12, 78, 24)
            brush.draw_chip(painter, chip, "Standing", edge=theme.EDGE, ink=theme.MUTED)
        return right

    def _paint_vigour(self, painter: QPainter, box: QRectF, cell: bool) -> float:
        """Paints from the right, and returns where it stopped."""
        vigour, hurt = _vigour(self.state), self.state.fighter.damage
        if not vigour or (cell and not hurt):
            return box.right()
        vigour = vigour.partition("/")[0] if cell else vigour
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
            (state.shards, "crystal-growth", theme.WYRDSTONE),
            (state.fighter.reminder and state.fighter.in_play, "hazard-sign", theme.WARNING),
        )
        for _, icon, ink in (mark for mark in marks if mark[0]):
            right -= 19
            draw_icon(painter, icon, QRectF(right, box.center().y() - 8, 16, 16), ink)
        return right

    def _paint_name(self, painter: QPainter, box: QRectF, cell: bool) -> None:
        state, fighter = self.state, self.state.fighter
        tall = box.height() >= 38
        font = theme.bold(20 if tall and not cell else 15 if cell else min(19, box.height() * 0.74))
        spent = state.acted and not state.acting and not tall
        ink = theme.FAINT if not fighter.in_play else theme.MUTED if spent else theme.TEXT
        line = QRectF(box.x(), box.center().y() - 20, box.width(), 24) if tall else box
        crowned = fighter.leader and not cell
        room = line.adjusted(0, 0, -21 * crowned, 0)
        name = keeping_number(fighter.name, room.width(), theme.bold(13))
        brush.draw_text(painter, room, name, font, ink, smallest=13)
        length = min(room.width(), brush.text_width(name, font))
        if fighter.lost:
            painter.fillRect(QRectF(line.x(), line.center().y(), length, 1.5), theme.BLOOD_ON_DARK)
        after = line.adjusted(length + 7, 0, 0, 0)
        if crowned:
            draw_icon(
                painter, "crown", QRectF(after.x(), after.center().y() - 7, 14, 14), theme.GOLD
            )
            after.setLeft(after.x() + 18)
        if tall:
            self._paint_caption(painter, QRectF(box.x(), line.bottom() - 2, box.width(), 17), cell)
        elif not cell and fighter.in_play:
            room, small = after.adjusted(2, 1, 0, 0), theme.body(14)
            words = _affliction(fighter) or ("acted" if spent else fighter.type_name)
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
