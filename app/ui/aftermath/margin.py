"""The steps of a sequence, ticked off in the left margin."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.aftermath.records import Step
from app.ui import theme
from app.ui.aftermath.looks import STEP_ICONS, STEP_NAMES
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush


class StepList(QWidget):
    _PITCH = 32

    def __init__(self) -> None:
        super().__init__()
        self._steps: tuple[Step, ...] = ()
        self._left: tuple[Step, ...] = ()

    def show_steps(self, steps: tuple[Step, ...], left: tuple[Step, ...]) -> None:
        self._steps, self._left = steps, left
        self.setFixedHeight(len(steps) * self._PITCH)
        self.setAccessibleName(f"Step: {STEP_NAMES[left[0]]}" if left else "Every step is done")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            for place, step in enumerate(self._steps):
                box = QRectF(0, place * self._PITCH, self.width(), self._PITCH - 2)
                now, done = self._left[:1] == (step,), step not in self._left
                if now:
                    brush.draw_box(painter, box, theme.CHOSEN, theme.WYRDSTONE, radius=15)
                ink = theme.WYRDSTONE if now else theme.MUTED if done else theme.FAINT
                draw_icon(painter, STEP_ICONS[step], QRectF(12, box.y() + 5, 20, 20), ink)
                font = theme.bold(17) if now else theme.body(17)
                ink = theme.TEXT if now else theme.MUTED
                brush.draw_text(painter, box.adjusted(42, 0, -26, 0), STEP_NAMES[step], font, ink)
                if done:
                    brush.draw_tick(painter, QRectF(box.right() - 24, box.y() + 10, 12, 11))
