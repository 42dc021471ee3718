"""The standings through the turns, in the warbands' colours."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from app.engine.service.chronicle.screen import Series, StandingsChart
from app.ui import theme
from app.ui.kit import brushwork as brush

_GAP = 10
_SPREAD = 0.3
"""How much of a turn the warbands' marks are fanned over, so that a tie hides none of them."""
_MARKS = ((16, 0.0), (4, 0.5), (3, 0.0), (4, 0.0), (5, 0.0), (3, 0.5), (6, 0.0), (5, 0.5))
"""Regular polygons, as their corners and their turn, for those who cannot tell the colours."""
_MOST_MARKED = 200


def _whole_numbers(low: int, high: int, most: int) -> range:
    """Ticks at a round step, never between two whole numbers."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    return range(-(-low // step) * step, high + 1, step)


def _mark(index: int) -> QPolygonF:
    corners, turn = _MARKS[index % len(_MARKS)]
    reach, angles = 4 + 7 / corners, (math.tau * (n + turn) / corners for n in range(corners))
    return QPolygonF([QPointF(math.sin(a) * reach, -math.cos(a) * reach) for a in angles])


class Plot:
    """One chart in a box."""

    def __init__(self, chart: StandingsChart, box: QRectF) -> None:
        self.chart, self._box = chart, box
        self._room = box.adjusted(52, 44, -14, -34)
        turns, figures = zip(
            *(point for each in chart.series for point in each.points), strict=True
        )
        self._first, self._last = min(turns), max(turns)
        self._low, self._high = min(0, *figures), max(1, *figures)
        self._marked = len(turns) <= _MOST_MARKED

    def _at(self, turn: float, figure: float) -> QPointF:
        across = (turn - self._first + _SPREAD) / (self._last - self._first + 2 * _SPREAD)
        up = (figure - self._low) / (self._high - self._low)
        room = self._room
        return QPointF(room.left() + across * room.width(), room.bottom() - up * room.height())

    def points_of(self, index: int) -> list[QPointF]:
        aside = _SPREAD * ((index + 0.5) / len(self.chart.series) - 0.5)
        return [self._at(turn + aside, figure) for turn, figure in self.chart.series[index].points]

    def paint(self, painter: QPainter, turn: int, followed: str) -> None:
        room, font = self._room, theme.body(14)
        brush.draw_box(painter, self._box, theme.PANEL, theme.RULE)
        head = QRectF(self._box.x() + 12, self._box.y() + 10, room.width(), 22)
        brush.draw_text(painter, head, self.chart.title, theme.capitals(), theme.GOLD)
        for figure in _whole_numbers(self._low, self._high, 5):
            y = round(self._at(0, figure).y())
            painter.fillRect(QRectF(room.x(), y, room.width(), 1), QColor(theme.RULE))
            label = QRectF(room.x() - 50, y - 10, 42, 20)
            brush.draw_text(painter, label, str(figure), font, theme.MUTED, brush.RIGHT)
        for each in _whole_numbers(self._first, self._last, max(2, round(room.width() / 34))):
            label = QRectF(self._at(each, 0).x() - 20, room.bottom() + 8, 40, 20)
            brush.draw_text(painter, label, str(each), font, theme.MUTED, brush.CENTRE)
        if self._first <= turn <= self._last:
            x = round(self._at(turn, 0).x())
            marker = QRectF(x, room.top() - 6, 1, room.height() + 12)
            painter.fillRect(marker, theme.tint(theme.WYRDSTONE, 0.6))
        for index, series in sorted(
            enumerate(self.chart.series), key=lambda s: s[1].badge.id == followed
        ):
            self._paint_series(painter, index, series, followed)

    def _paint_series(self, painter: QPainter, index: int, series: Series, followed: str) -> None:
        ink = QColor(series.badge.colour).lighter(100 if theme.LIGHT else 140)
        ink.setAlphaF(1 if followed in ("", series.badge.id) else 0.22)
        points, stands_out = self.points_of(index), self._marked or followed == series.badge.id
        # Separate lines are drawn far faster than one wide path, and hairlines faster still.
        painter.setPen(brush.round_pen(ink, 2.2 if stands_out else 1))
        painter.drawLines([QLineF(one, other) for one, other in pairwise(points)])
        painter.setPen(QColor(theme.PANEL))
        painter.setBrush(ink)
        mark = _mark(index)
        for point in points if stands_out else points[-1:]:
            painter.drawPolygon(mark.translated(point))


class Charts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Sequence[StandingsChart], int, str] = (), 0, ""

    def show_charts(self, charts: Sequence[StandingsChart], turn: int, followed: str) -> None:
        if (charts, turn, followed) != self._shown:
            self._shown = charts, turn, followed
            self.setAccessibleName(f"Charts of {', '.join(each.title.lower() for each in charts)}")
            self.update()

    def plots(self) -> list[Plot]:
        """With an odd number of charts, the first and foremost takes a whole row."""
        charts, plots = self._shown[0], []
        odd, rows = len(charts) % 2, (len(charts) + 1) // 2
        for index, chart in enumerate(charts):
            down, across = divmod(index + odd * bool(index), 2)
            width = (self.width() + _GAP) / (1 if odd and not index else 2)
            height = (self.height() + _GAP) / rows
            plots.append(
                Plot(chart, QRectF(across * width, down * height, width - _GAP, height - _GAP))
            )
        return plots

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            for plot in self.plots():
                plot.paint(painter, *self._shown[1:])
