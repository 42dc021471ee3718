"""The chronicle screen. It opens on what is public, and changes nothing on the map."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.city.records import City, CityPicture
from app.engine.exchange.chronicle import Chapter, chapters, measures, reader_of
from app.engine.service.campaign.maps import overlay_of, singled_out
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.chronicle.chapter import chapter_lines
from app.ui.chronicle.key import WarbandKey
from app.ui.chronicle.timeline import Timeline
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Segments
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.panels import EmptyState
from app.ui.map.canvas import MapCanvas
from app.ui.screen import NextStep, Screen

if TYPE_CHECKING:
    from app.ui.chronicle.charts import Charts
    from app.ui.fog_of_war.viewing import Viewing


class ChronicleScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._story: list[Chapter] = []
        self.charts: Charts | None = None
        self._charted = False
        self._viewing: Viewing | None = None
        self._told_to: str | None = None
        self.canvas = MapCanvas()
        turn = mode_of(desk.state).turn.lower()
        advice = f"The standings are charted here as each {turn} ends."
        self._no_charts = EmptyState("podium", "Nothing to chart yet", advice)
        self._views = QStackedWidget()
        self._views.addWidget(self.canvas)
        self._views.addWidget(self._no_charts)
        self.switch = Segments(["Map", "Charts"])
        self.switch.chosen.connect(self._show_view)
        self.timeline = Timeline()
        self.timeline.valueChanged.connect(self._show_chapter)
        self.key = WarbandKey()
        self.key.changed.connect(self._follow)
        self._title = Label("", theme.figures(28))
        self._note = Line("", theme.names(20, italic=True), theme.MUTED)
        self._page = column(margin=(0, 0, 6, 0))
        self._scroll = scrolling(self._page)
        head = row(self._title, (self._note, 1), gap=12)
        if desk.state.one(Campaign).mode is ModeId.FOG_OF_WAR:
            from app.ui.fog_of_war import viewing

            self._viewing = viewing.Viewing(desk, self.refresh)
            add(head, Button("View as…", self._viewing.choose, icon="all-seeing-eye", height=28))
        side = holding(column(head, (self._scroll, 1), gap=4))
        side.setFixedWidth(410)
        stage = column(
            (self._views, 1), self.key, row(self.switch, (self.timeline, 1), gap=12), gap=6
        )
        self.setLayout(row((stage, 1), side, gap=16, margin=theme.GUTTER))
        self.timeline.valueChanged.connect(lambda: self._scroll.verticalScrollBar().setValue(0))
        self.bind("PgUp", f"The {turn} before", lambda: self._turn_by(-1))
        self.bind("PgDown", f"The {turn} after", lambda: self._turn_by(1))

    @property
    def _viewer(self) -> str | None:
        return self._viewing.sight.viewer if self._viewing else None

    def hideEvent(self, event: QHideEvent) -> None:
        """Whoever comes back to the chronicle may be someone else."""
        if self._viewing:
            # Not redrawn now, since the campaign may be closing.
            self._viewing.viewer = None

    def showEvent(self, event: QShowEvent) -> None:
        if self._told_to != self._viewer:
            self.refresh()

    def next_step(self) -> NextStep:
        return NextStep("Publish…", self._publish)

    def _publish(self) -> None:
        from app.ui.chronicle.publishing import publish

        publish(self.desk)

    def _latest(self) -> int:
        """The last chapter that has anything to tell."""
        return max((n for n, chapter in enumerate(self._story) if not chapter.blank), default=0)

    def refresh(self) -> None:
        at_the_end = self.timeline.value() >= self._latest()
        self._told_to, self._charted = self._viewer, False
        self._story = chapters(self.desk.session, self._viewer)
        with QSignalBlocker(self.timeline):
            self.timeline.show_turns([chapter.turn for chapter in self._story])
            if at_the_end:
                self.timeline.setValue(self._latest())
        self.timeline.setVisible(len(self._story) > 1)
        self.switch.setVisible(bool(self.desk.state.one(City).places))
        self._show_chapter()

    def _follow(self) -> None:
        self._charted = False
        self._show_story()

    def _turn_by(self, steps: int) -> None:
        self.timeline.setValue(self.timeline.value() + steps)

    @property
    def _chapter(self) -> Chapter:
        return self._story[self.timeline.value()]

    def _show_chapter(self) -> None:
        state, chapter = self.desk.state, self._chapter
        self._title.setText(chapter.title)
        when = "" if not chapter.turn else "as it ended" if chapter.end else "so far"
        self._note.setText(f"for {reader_of(state, self._viewer)}" if self._viewer else when)
        standings = (
            chapter.end.standings if chapter.end else mode_of(state).present(state, self._viewer)
        )
        known = [(state.find(Warband, standing.warband), standing.vp) for standing in standings]
        self.key.show_warbands([(warband, points) for warband, points in known if warband])
        self._show_story()

    def _show_story(self) -> None:
        clear(self._page)
        add(self._page, chapter_lines(self.desk, self._chapter, self.key.followed), None)
        self._show_view()

    def _show_view(self) -> None:
        state = self.desk.state
        if self.switch.current == 0 and state.one(City).places:
            self._views.setCurrentWidget(self.canvas)
            self.canvas.show_city(state.one(City), state.one(CityPicture).data)
            overlay = overlay_of(state, self._viewer, self._chapter.end)
            self.canvas.show_overlay(singled_out(state.one(City), overlay, self.key.followed))
        else:
            self._views.setCurrentWidget(self._charts())

    def _charts(self) -> QWidget:
        figures = measures(self.desk.state, self._story)
        if not figures:
            return self._no_charts
        if self.charts is None:
            from app.ui.chronicle.charts import Charts

            self.charts = Charts()
            self._views.addWidget(self.charts)
        if not self._charted:
            self._charted = True
            self.charts.show_measures(figures, self.desk.state.all(Warband), self.key.followed)
        self.charts.mark_turn(self._chapter.turn)
        return self.charts


def create(desk: Desk) -> Screen:
    return ChronicleScreen(desk)
