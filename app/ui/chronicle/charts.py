"""The standings through the turns, in the warbands' colours."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.exchange.chronicle import Measure
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import column
from app.ui.kit.panels import Panel

_SYMBOLS = ("o", "s", "t1", "d", "star", "t", "p", "h")
_SPREAD = 0.3
"""How much of a turn the warbands' marks are fanned over, so that a tie hides none of them."""


def _whole_numbers(low: int, high: int, most: int) -> list[list[tuple[int, str]]]:
    """Ticks at a round step, never between two whole numbers."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    return [[(n, str(n)) for n in range(-(-low // step) * step, high + 1, step)]]


class _Chart(Panel):
    def __init__(self) -> None:
        self.heading = Heading("")
        self.plot = pg.PlotWidget(background=theme.PANEL, enableMenu=False)
        super().__init__(column(self.heading, (self.plot, 1), gap=0, margin=10))
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.hideButtons()
        self.plot.showGrid(y=True, alpha=0.35)
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setTickFont(theme.body(14))
            axis.setTextPen(theme.MUTED)
            axis.setPen(theme.EDGE)
        self.marker = pg.InfiniteLine(pen=pg.mkPen(theme.tint(theme.WYRDSTONE, 0.6)))

    def show_measure(self, measure: Measure, warbands: Sequence[Warband], followed: str) -> None:
        self.heading.set_text(measure.title)
        self.plot.setAccessibleName(f"Chart of {measure.title.lower()}")
        self.plot.clear()
        self.plot.addItem(self.marker, ignoreBounds=True)
        for index, warband in enumerate(warbands):
            if points := measure.series.get(warband.id):
                ink = QColor(warband.colour).lighter(100 if theme.LIGHT else 140)
                ink.setAlphaF(1 if followed in ("", warband.id) else 0.22)
                aside = _SPREAD * ((index + 0.5) / len(warbands) - 0.5)
                curve = self.plot.plot(
                    [turn + aside for turn, _ in points],
                    [figure for _, figure in points],
                    pen=pg.mkPen(ink, width=2.2),
                    antialias=True,
                    symbol=_SYMBOLS[index % len(_SYMBOLS)],
                    symbolSize=9,
                    symbolBrush=ink,
                    symbolPen=theme.PANEL,
                )
                curve.setZValue(warband.id == followed)
        turns, figures = zip(
            *(p for points in measure.series.values() for p in points), strict=True
        )
        low, high = min(0, *figures), max(1, *figures)
        self.plot.setXRange(min(turns) - 0.3, max(turns) + 0.3, padding=0)
        self.plot.setYRange(low, high, padding=0.08)
        self.plot.getAxis("bottom").setTicks(_whole_numbers(min(turns), max(turns), 12))
        self.plot.getAxis("left").setTicks(_whole_numbers(low, high, 5))


class Charts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.charts = [_Chart() for _ in range(4)]
        self._grid = QGridLayout(self)
        self._grid.setSpacing(10)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def show_measures(
        self, measures: Sequence[Measure], warbands: Sequence[Warband], followed: str = ""
    ) -> None:
        for index, chart in enumerate(self.charts):
            # With an odd number of charts, the first and foremost takes a whole row.
            odd = len(measures) % 2
            down, across = divmod(index + odd * bool(index), 2)
            self._grid.removeWidget(chart)
            self._grid.addWidget(chart, down, across, 1, 2 if odd and not index else 1)
            chart.setVisible(index < len(measures))
            if index < len(measures):
                chart.show_measure(measures[index], warbands, followed)

    def mark_turn(self, turn: int) -> None:
        for chart in self.charts:
            chart.marker.setValue(turn)
