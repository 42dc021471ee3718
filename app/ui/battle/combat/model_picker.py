"""A model on parchment, with a drop-down to choose it and another for what it holds."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.battle.combat.combatants import Combatant
from app.engine.battle.combat.grips import Grip
from app.engine.battle.records import Condition, Fighter, side_of
from app.engine.state import State
from app.ui import theme
from app.ui.battle.controls import offer
from app.ui.battle.profile_table import draw_profile
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.forms import drop_down
from app.ui.kit.layouts import column

_SHOWN = ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
_BANNER, _STRIP, _MARGIN = 52, 54, 10
_CREATURES = ("Belongs to nobody", "#4F5A6B", "bleeding-eye")


class ModelPicker(QWidget):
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
                fighter = self._model.fighter
                profile = self._model.profile.but(W=fighter.wounds_left)
                figures = {name: profile.of(name) for name in _SHOWN}
                draw_profile(painter, strip, figures, ("W",) if fighter.damage else ())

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
