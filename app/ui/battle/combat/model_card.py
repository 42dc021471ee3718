"""A model on parchment, with a drop-down to choose it and another for what it holds."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.battle.combat.combatants import Combatant, Grip
from app.engine.battle.records import Condition, Fighter, side_of
from app.engine.state import State
from app.ui import theme
from app.ui.battle.combat.controls import offer
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.forms import drop_down
from app.ui.kit.layouts import column

_SHOWN = ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
_BANNER, _STRIP, _MARGIN = 52, 54, 10
_CREATURES = ("Belongs to nobody", "#4F5A6B", "bleeding-eye")


class ModelCard(QWidget):
    changed = Signal()

    def __init__(self, role: str, *, armed: bool = True) -> None:
        super().__init__()
        self._role = role
        self._model: Combatant | None = None
        self._side = _CREATURES
        self.who, self.grip = drop_down(()), drop_down(())
        self.who.setFont(theme.bold(19))
        self.grip.setFont(theme.bold(16))
        self.who.setAccessibleName(role)
        self.grip.setAccessibleName(f"{role}'s weapons")
        margins = (_MARGIN, _BANNER + 8, _MARGIN, _MARGIN)
        self.setLayout(column(self.who, _STRIP + 14, self.grip, gap=0, margin=margins))
        self.grip.setVisible(armed)
        for box in (self.who, self.grip):
            box.currentIndexChanged.connect(self.changed)

    @property
    def chosen(self) -> str:
        return str(self.who.currentData() or "")

    @property
    def held(self) -> str:
        return str(self.grip.currentData() or "")

    def show_model(self, state: State, model: Combatant, among: Sequence[Fighter]) -> None:
        fighter = model.fighter
        self._model, self._side = model, _CREATURES
        if fighter.warband:
            side = side_of(state, fighter.battle, fighter.warband)
            self._side = side.name, side.colour, side.emblem
        offer(self.who, [(other.id, _label(state, other, among)) for other in among], fighter.id)
        self.update()

    def show_grips(self, grips: Sequence[Grip], held: Grip, *, enabled: bool = True) -> None:
        offer(self.grip, [(grip.name, grip.name) for grip in grips], held.name)
        self.grip.setEnabled(enabled)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, box, radius=8)
            if self._model:
                self._paint_banner(painter, QRectF(4, 4, box.width() - 8, _BANNER - 2), self._model)
                top = self.who.geometry().bottom() + 8
                strip = QRectF(_MARGIN, top, box.width() - 2 * _MARGIN, _STRIP)
                _paint_profile(painter, strip, self._model)

    def _paint_banner(self, painter: QPainter, box: QRectF, model: Combatant) -> None:
        name, colour, emblem = self._side
        base = QColor(colour)
        brush.draw_box(
            painter, box, brush.fading(box, base.darker(112), base.darker(165)), radius=5
        )
        painter.save()
        painter.setClipRect(box)
        ghost = QRectF(box.right() - 66, box.top() - 8, 72, 72)
        draw_icon(painter, emblem, ghost, theme.tint(theme.CARD, 0.13))
        painter.restore()
        brush.draw_shield(painter, QRectF(box.x() + 7, box.y() + 5, 34, 40), colour, emblem)
        line = QRectF(box.x() + 48, box.y() + 5, box.width() - 56, 16)
        condition = model.fighter.condition
        role = self._role if condition is Condition.STANDING else f"{self._role} · {condition}"
        brush.draw_text(painter, line, role, theme.capitals(11), theme.GILT)
        line = QRectF(line.x(), line.bottom() - 1, line.width(), 28)
        brush.draw_text(painter, line, name, theme.names(21), theme.CARD, smallest=15)


def _label(state: State, fighter: Fighter, among: Sequence[Fighter]) -> str:
    twin = any(o.name == fighter.name and o.warband != fighter.warband for o in among)
    if twin and fighter.warband:
        return f"{fighter.name} ({side_of(state, fighter.battle, fighter.warband).name})"
    return fighter.name


def _paint_profile(painter: QPainter, box: QRectF, model: Combatant) -> None:
    brush.draw_box(painter, box, theme.tint("#FFFFFF", 0.45), theme.CARD_TEXT, radius=5)
    head = QRectF(box.x(), box.y(), box.width(), 20)
    brush.draw_box(painter, head, theme.CARD_TEXT, radius=5)
    painter.fillRect(head.adjusted(0, 10, 0, 0), QColor(theme.CARD_TEXT))
    width = box.width() / len(_SHOWN)
    for place, name in enumerate(_SHOWN):
        cell = QRectF(box.x() + place * width, head.bottom(), width, box.height() - head.height())
        if place:
            rule = QRectF(cell.x(), cell.y(), 1, cell.height() - 1)
            painter.fillRect(rule, theme.tint(theme.CARD_MUTED, 0.3))
        title = QRectF(cell.x(), head.y(), width, head.height())
        brush.draw_text(painter, title, name, theme.bold(14), theme.CARD, brush.CENTRE)
        hurt = name == "W" and model.fighter.damage
        figure = str(model.fighter.wounds_left if hurt else model.profile.of(name))
        ink = theme.BLOOD if hurt else theme.CARD_TEXT
        brush.draw_text(painter, cell, figure, theme.figures(25), ink, brush.CENTRE, smallest=13)
