"""The Chronicle screen. Looking back changes nothing."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QGridLayout, QStackedWidget, QWidget

from app.engine.service.chronicle.screen import (
    ChartsPage,
    ChroniclePage,
    charts_page,
    chronicle_page,
)
from app.engine.service.offers import Badge, Offer
from app.ui import theme
from app.ui.chronicle.charts import Charts
from app.ui.chronicle.story_view import StoryView
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Pressable, Segments
from app.ui.kit.labels import Label, Line, tip
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import EmptyState
from app.ui.map.canvas import MapCanvas
from app.ui.screen import Screen

_MOST = 12
_MARGIN = 30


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
        return QSize(80, 30)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        on = self.isChecked()
        fill, edge = (theme.CHOSEN, theme.WYRDSTONE) if on else (theme.PANEL, theme.RULE)
        brush.draw_box(painter, box, fill, edge)
        brush.draw_shield(painter, QRectF(4, 3, 22, 24), self.warband.colour, self.warband.emblem)
        inner, figures = box.adjusted(30, 0, -8, 0), theme.figures(18)
        brush.draw_text(painter, inner, self._points, figures, theme.GOLD, brush.RIGHT)
        inner.adjust(0, 0, -brush.text_width(self._points, figures) - 4, 0)
        brush.draw_line_or_two(painter, inner, self.caption, theme.names(17), smallest=13)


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


class TurnStrip(QAbstractSlider):
    """Its value is an index into the turns. Drag, click, scroll or use the arrow keys."""

    def __init__(self) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal, pageStep=5)
        self._turns: Sequence[int] = (1,)
        self.setFixedHeight(50)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Timeline")

    def show_turns(self, turns: Sequence[int]) -> None:
        self._turns = turns
        self.setRange(0, len(turns) - 1)
        self.update()

    def _pitch(self) -> float:
        return min(110, (self.width() - 2 * _MARGIN) / max(1, self.maximum()))

    def point_of(self, index: int) -> QPointF:
        return QPointF(self.width() / 2 + (index - self.maximum() / 2) * self._pitch(), 25)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(round((event.position().x() - self.point_of(0).x()) / self._pitch()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            edge = theme.EDGE if self.hasFocus() else theme.RULE
            brush.draw_box(painter, QRectF(self.rect()), theme.INK, edge)
            for colour, last in ((theme.RULE, self.maximum()), (theme.GOLD, self.value())):
                painter.setPen(brush.round_pen(colour, 3))
                painter.drawLine(self.point_of(0), self.point_of(last))
            every = int(34 // self._pitch()) + 1
            for index in (*range(0, len(self._turns), every), self.value()):
                chosen = index == self.value()
                disc = QRectF(0, 0, *[36 if chosen else 26] * 2)
                disc.moveCenter(self.point_of(index))
                ring = theme.GOLD if index < self.value() else theme.EDGE
                fill = QColor(theme.WYRDSTONE if chosen else theme.PANEL)
                brush.draw_box(painter, disc, fill, fill if chosen else ring, radius=18)
                font, ink = (
                    (theme.figures(19), theme.INK) if chosen else (theme.bold(14), theme.TEXT)
                )
                brush.draw_text(painter, disc, str(self._turns[index]), font, ink, brush.CENTRE)


class ChronicleScreen(Screen):
    """With no subject, it keeps up with the latest turn."""

    shown: ChroniclePage | None

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._charted: ChartsPage | None = None
        self._no_charts: EmptyState | None = None
        self.canvas, self.charts, self._views = MapCanvas(), Charts(), QStackedWidget()
        self._views.addWidget(self.canvas)
        self._views.addWidget(self.charts)
        self.switch = Segments(["Map", "Charts"])
        self.switch.chosen.connect(self._draw)
        self.timeline = TurnStrip()
        self.timeline.valueChanged.connect(self._turn_to)
        self.key = WarbandKey()
        self.key.changed.connect(self._draw)
        self._title = Label("", theme.figures(28))
        self._note = Line("", theme.names(20, italic=True), theme.MUTED)
        self.story, self._tools = StoryView(desk.take), row()
        self._scroll = scrolling(column(self.story, None, margin=(0, 0, 6, 0)))
        head = row(self._title, (self._note, 1), gap=12)
        side = holding(column(head, (self._scroll, 1), 4, self._tools, gap=4))
        side.setFixedWidth(410)
        stage = column(
            (self._views, 1), self.key, row(self.switch, (self.timeline, 1), gap=12), gap=6
        )
        self.setLayout(row((stage, 1), side, gap=16, margin=theme.GUTTER))
        self.bind("PgUp", "The turn or round before", partial(self._turn_by, -1))
        self.bind("PgDown", "The turn or round after", partial(self._turn_by, 1))

    def open(self, subject: str) -> None:
        super().open(subject)
        if subject:
            self._scroll.verticalScrollBar().setValue(0)

    def refresh(self) -> None:
        self._charted = None
        self._draw()

    def _turn_by(self, steps: int) -> None:
        self.timeline.setValue(self.timeline.value() + steps)

    def _turn_to(self, index: int) -> None:
        assert self.shown
        turn = self.shown.turns[index]
        self.subject = "" if turn == self.shown.latest else str(turn)
        self._scroll.verticalScrollBar().setValue(0)
        self._draw()
        self.next_step_changed.emit()

    def _draw(self, *_: object) -> None:
        before = self.shown
        self.shown = page = self.desk.page(chronicle_page(self.subject, self.key.followed))
        with QSignalBlocker(self.timeline):
            self.timeline.show_turns(page.turns)
            self.timeline.setValue(page.turns.index(page.chapter.turn))
        self.timeline.setVisible(len(page.turns) > 1)
        self.switch.setVisible(page.city is not None)
        self._title.setText(page.title)
        self._note.setText(page.note)
        self.key.show_warbands(page.key, page.followed)
        self.story.show_sections(page.chapter.sections, page.nothing)
        if before is None or before.tools != page.tools:
            clear(self._tools)
            add(self._tools, *map(self._tool, page.tools))
        if page.city and self.switch.current == 0:
            self._views.setCurrentWidget(self.canvas)
            self.canvas.show_city(page.city.city, page.city.picture)
            self.canvas.show_overlay(page.city.overlay)
        else:
            self._draw_charts(page.chapter.turn)

    def _tool(self, offer: Offer) -> Button:
        return Button(offer.label, partial(self.desk.take, offer), icon=offer.icon, height=30)

    def _draw_charts(self, turn: int) -> None:
        self._charted = page = self._charted or self.desk.page(charts_page())
        if page.charts:
            self.charts.show_charts(page.charts, turn, self.key.followed)
            self._views.setCurrentWidget(self.charts)
            return
        if self._no_charts is None:
            self._no_charts = EmptyState("podium", "Nothing to chart yet", page.note)
            self._views.addWidget(self._no_charts)
        self._views.setCurrentWidget(self._no_charts)


def create(desk: Desk) -> Screen:
    return ChronicleScreen(desk)
