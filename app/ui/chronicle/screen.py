"""The Chronicle screen. Looking back changes nothing."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget

from app.engine.service.chronicle.screen import (
    ChartsPage,
    ChroniclePage,
    charts_page,
    chronicle_page,
)
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.chronicle.charts import Charts
from app.ui.chronicle.key import WarbandKey
from app.ui.chronicle.story_view import StoryView
from app.ui.chronicle.timeline import Timeline
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Segments
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import EmptyState
from app.ui.map.canvas import MapCanvas
from app.ui.screen import Screen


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
        self.timeline = Timeline()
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
