"""The chronicle screen. It shows only what is public, and changes nothing on the map."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from app.engine.city.records import City, CityPicture
from app.engine.exchange.chronicle import Chapter, chapters, measures
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.chronicle.chapter import chapter_lines
from app.ui.chronicle.maps import overlay_of
from app.ui.chronicle.timeline import Timeline
from app.ui.desk import Desk
from app.ui.kit.buttons import Segments
from app.ui.kit.labels import Label
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import EmptyState
from app.ui.map.canvas import MapCanvas
from app.ui.screen import NextStep, Screen

if TYPE_CHECKING:
    from app.ui.chronicle.charts import Charts


class ChronicleScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._story: list[Chapter] = []
        self.charts: Charts | None = None
        self._charted: list[Chapter] | None = None
        self.canvas = MapCanvas()
        advice = "Points, places, rating and gold are charted here once the first turn has ended."
        self._no_charts = EmptyState("podium", "No turn has ended yet", advice)
        self._views = QStackedWidget()
        self._views.addWidget(self.canvas)
        self._views.addWidget(self._no_charts)
        self.switch = Segments(["Map", "Charts"])
        self.switch.chosen.connect(self._show_view)
        self.timeline = Timeline()
        self.timeline.valueChanged.connect(self._show_chapter)
        self._title = Label("", theme.figures(28))
        self._note = Label("", theme.names(20, italic=True), theme.MUTED)
        self._page = column(margin=(0, 0, 6, 0))
        self._scroll = scrolling(self._page)
        side = holding(column(row(self._title, self._note, None, gap=12), (self._scroll, 1), gap=4))
        side.setFixedWidth(410)
        stage = column((self._views, 1), row(self.switch, (self.timeline, 1), gap=12), gap=10)
        self.setLayout(row((stage, 1), side, gap=16, margin=theme.GUTTER))
        self.bind("PgUp", "The turn before", lambda: self._turn_by(-1))
        self.bind("PgDown", "The turn after", lambda: self._turn_by(1))

    def next_step(self) -> NextStep:
        return NextStep("Publish…", self._publish)

    def _publish(self) -> None:
        from app.ui.chronicle.publishing import publish

        publish(self.desk)

    def refresh(self) -> None:
        at_the_end = not self._story or self.timeline.value() == self.timeline.maximum()
        self._story = chapters(self.desk.session, None)
        self.timeline.blockSignals(True)
        self.timeline.show_turns([chapter.turn for chapter in self._story])
        if at_the_end:
            self.timeline.setValue(self.timeline.maximum())
        self.timeline.blockSignals(False)
        self.switch.setVisible(bool(self.desk.state.one(City).places))
        self._show_chapter()

    def _turn_by(self, steps: int) -> None:
        self.timeline.setValue(self.timeline.value() + steps)

    def _show_chapter(self) -> None:
        chapter = self._story[self.timeline.value()]
        self._title.setText(chapter.title)
        self._note.setText("" if not chapter.turn else "as it ended" if chapter.end else "so far")
        clear(self._page)
        add(self._page, chapter_lines(self.desk, chapter), None)
        self._show_view()

    def _show_view(self) -> None:
        state, chapter = self.desk.state, self._story[self.timeline.value()]
        if self.switch.current == 0 and state.one(City).places:
            self._views.setCurrentWidget(self.canvas)
            self.canvas.show_city(state.one(City), state.one(CityPicture).data)
            self.canvas.show_overlay(overlay_of(state, None, chapter.end))
        else:
            self._views.setCurrentWidget(self._charts_at(chapter.turn))

    def _charts_at(self, turn: int) -> QWidget:
        figures = measures(self.desk.state, self._story)
        if not figures:
            return self._no_charts
        if self.charts is None:
            from app.ui.chronicle.charts import Charts

            self.charts = Charts()
            self._views.addWidget(self.charts)
        if self._charted is not self._story:
            self._charted = self._story
            self.charts.show_measures(figures, self.desk.state.all(Warband))
        self.charts.mark_turn(turn)
        return self.charts


def create(desk: Desk) -> Screen:
    return ChronicleScreen(desk)
