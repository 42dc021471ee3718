"""Which warband is which, under the map and the charts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import clear

_MOST = 12


class _Entry(Pressable):
    def __init__(self, warband: Warband, points: int | None) -> None:
        super().__init__(warband.name)
        self._warband, self._points = warband, "" if points is None else str(points)
        self.setCheckable(True)
        self.setAccessibleDescription(self._points)
        self.setToolTip(tip(f"{warband.name}\nClick to follow this warband alone."))

    def sizeHint(self) -> QSize:
        return QSize(80, 28)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        on = self.isChecked()
        fill, edge = (theme.CHOSEN, theme.WYRDSTONE) if on else (theme.PANEL, theme.RULE)
        brush.draw_box(painter, box, fill, edge)
        brush.draw_shield(painter, QRectF(4, 2, 22, 24), self._warband.colour, self._warband.emblem)
        inner, figures = box.adjusted(30, 0, -8, 0), theme.figures(18)
        brush.draw_text(painter, inner, self._points, figures, theme.GOLD, brush.RIGHT)
        inner.adjust(0, 0, -brush.text_width(self._points, figures) - 4, 0)
        brush.draw_text(painter, inner, self.caption, theme.names(17), smallest=14)


class WarbandKey(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.followed = ""
        """The warband that has been singled out, if any."""
        self._entries: dict[str, _Entry] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_warbands(self, ranked: Sequence[tuple[Warband, int | None]]) -> None:
        """Each with its points, best first. Only the first dozen fit."""
        clear(self._grid)
        self._entries = {warband.id: _Entry(warband, points) for warband, points in ranked[:_MOST]}
        self.followed = self.followed if self.followed in self._entries else ""
        # Two rows at most, since the map needs the height.
        across = max(4, -(-len(self._entries) // 2))
        for index, (warband, entry) in enumerate(self._entries.items()):
            entry.setChecked(warband == self.followed)
            entry.clicked.connect(partial(self._follow, warband))
            self._grid.addWidget(entry, *divmod(index, across))

    def _follow(self, warband: str, *_: object) -> None:
        self.followed = "" if warband == self.followed else warband
        for other, entry in self._entries.items():
            entry.setChecked(other == self.followed)
        self.changed.emit()
