"""A warrior for whom there is something to roll."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from app.engine.state import State
from app.engine.warbands.records import Warband, Warrior
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.roster.pictures import face_of


class WarriorTile(Pressable):
    def __init__(
        self, state: State, warrior: Warrior, note: str, icon: str, run: Callable[[], object]
    ) -> None:
        super().__init__(warrior.name, run)
        self._colour = state.get(Warband, warrior.warband).colour
        self._face = face_of(warrior, leader=warrior.leader)
        self._note, self._icon = note, icon
        self.setAccessibleDescription(note)
        self.setFixedHeight(54)

    def sizeHint(self) -> QSize:
        return QSize(120, 54)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        brush.draw_box(painter, box, theme.RAISED, theme.EDGE)
        brush.draw_medallion(painter, QRectF(6, 7, 40, 40), self._colour, self._face)
        words = QRectF(53, 5, box.width() - 58, 24)
        brush.draw_text(painter, words, self.caption, theme.names(19), smallest=14)
        draw_icon(painter, self._icon, QRectF(53, 31, 15, 15), theme.WYRDSTONE)
        note = words.adjusted(20, 21, 0, 21)
        brush.draw_text(painter, note, self._note, theme.body(15), theme.MUTED, smallest=13)
