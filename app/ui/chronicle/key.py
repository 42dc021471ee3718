"""Which warband is which, under the map and the charts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import clear

_MOST = 12


class _Entry(Pressable):
    def __init__(self, warband: Badge) -> None:
        super().__init__()
        self.warband, self._points = warband, ""
        self.setCheckable(True)

    def show_warband(self, warband: Badge, points: int | None) -> None:
        self.warband, self._points = warband, "" if points is None else str(points)
        self.set_caption(warband.name)
        self.setAccessibleDescription(self._points)
        self.setToolTip(tip(f"{warband.name}\nClick to follow this warband alone."))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(80, 28)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        on = self.isChecked()
        fill, edge = (theme.CHOSEN, theme.WYRDSTONE) if on else (theme.PANEL, theme.RULE)
        brush.draw_box(painter, box, fill, edge)
        brush.draw_shield(painter, QRectF(4, 2, 22, 24), self.warband.colour, self.warband.emblem)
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
        self._entries: list[_Entry] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_warbands(self, ranked: Sequence[tuple[Badge, int | None]], followed: str) -> None:
        """Each with its points, best first. Only a dozen fit, the one followed among them."""
        self.followed = followed
        shown = list(ranked[:_MOST])
        if beyond := [each for each in ranked[_MOST:] if each[0].id == followed]:
            shown[-1:] = beyond
        if len(shown) != len(self._entries):
            clear(self._grid)
            self._entries = [_Entry(warband) for warband, _ in shown]
            # Two rows at most, since the map needs the height.
            across = max(4, -(-len(shown) // 2))
            for index, entry in enumerate(self._entries):
                entry.clicked.connect(partial(self._follow, entry))
                self._grid.addWidget(entry, *divmod(index, across))
        for entry, (warband, points) in zip(self._entries, shown, strict=True):
            entry.show_warband(warband, points)
            entry.setChecked(warband.id == followed)

    def _follow(self, entry: _Entry, *_: object) -> None:
        self.followed = "" if entry.warband.id == self.followed else entry.warband.id
        self.changed.emit()
