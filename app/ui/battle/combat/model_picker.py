"""A model on parchment, with a drop-down to choose it and another for what it holds."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.battle.rolls import Chosen
from app.ui import theme
from app.ui.battle.controls import PickBox, Use
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.layouts import column
from app.ui.kit.warriors import draw_profile

_BANNER, _STRIP, _MARGIN = 52, 54, 10


class ModelPicker(QWidget):
    def __init__(self, model: Chosen, use: Use) -> None:
        super().__init__()
        self._model = model
        self.who, self.grip = PickBox(use), PickBox(use)
        self.who.setFont(theme.bold(19))
        self.grip.setFont(theme.bold(16))
        margins = (_MARGIN, _BANNER + 8, _MARGIN, _MARGIN)
        self.setLayout(column(self.who, _STRIP + 14, self.grip, gap=0, margin=margins))
        self.grip.setVisible(model.grip is not None)
        self.setFixedWidth(286)

    def show_model(self, model: Chosen) -> None:
        self._model = model
        self.who.show_pick(model.who)
        if model.grip:
            self.grip.show_pick(model.grip)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, box, radius=8)
            self._paint_banner(painter, QRectF(4, 4, box.width() - 8, _BANNER - 2))
            top = self.who.geometry().bottom() + 8
            strip = QRectF(_MARGIN, top, box.width() - 2 * _MARGIN, _STRIP)
            draw_profile(painter, strip, self._model.cells, bold=True)

    def _paint_banner(self, painter: QPainter, box: QRectF) -> None:
        badge = self._model.badge
        name, colour, emblem = badge.name, badge.colour, badge.emblem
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
        brush.draw_text(painter, line, self._model.role, theme.capitals(11), theme.GILT)
        line = QRectF(line.x(), line.bottom() - 1, line.width(), 28)
        brush.draw_text(painter, line, name, theme.names(21), theme.CARD, smallest=15)
