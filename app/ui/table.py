"""An open campaign on screen: the top bar, the rail, and one screen at a time."""

from collections.abc import Callable
from importlib import import_module

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from app.engine.lanes import EVERY_LANE
from app.engine.session import Notice
from app.ui.desk import Desk
from app.ui.kit.layouts import column, row
from app.ui.rail import Rail, stops
from app.ui.screen import Screen
from app.ui.top_bar import TopBar


class Table(QWidget):
    labels_changed = Signal()

    def __init__(self, desk: Desk, open_settings: Callable[[], object]) -> None:
        super().__init__()
        self.desk = desk
        self.stops = {stop.name: stop for stop in stops(desk.state)}
        self.showing = ""
        self.undo_label: str | None = None
        self.redo_label: str | None = None
        self._screens: dict[str, Screen] = {}
        self._stack = QStackedWidget()
        self.top_bar = TopBar(desk)
        self.rail = Rail(list(self.stops.values()), desk.go, open_settings)
        self.setLayout(column(self.top_bar, (row(self.rail, (self._stack, 1), gap=0), 1), gap=0))
        desk.changed.connect(self._noticed)
        desk.going.connect(self._go)
        self._refresh_bar()

    @property
    def screen_shown(self) -> Screen:
        return self._screens[self.showing]

    def _go(self, name: str, subject: str) -> None:
        if name not in self._screens:
            built: Screen = import_module(f"app.ui.{self.stops[name].package}.screen").create(
                self.desk
            )
            built.next_step_changed.connect(self._offer_next_step)
            self._screens[name] = built
            self._stack.addWidget(built)
        self.showing = name
        screen = self.screen_shown
        self._stack.setCurrentWidget(screen)
        self.rail.point_at(name)
        self.setFocusProxy(screen)
        if self.desk.sheets.top is None:
            screen.setFocus()
        screen.open(subject)
        screen.refresh()
        self._offer_next_step()

    def _noticed(self, notice: Notice) -> None:
        self._refresh_bar()
        self.screen_shown.noticed(notice)
        if notice.undone and not self.desk.toast.words:
            self.desk.say(f"Undone: {notice.label}")
        self.screen_shown.refresh()
        self._offer_next_step()

    def _refresh_bar(self) -> None:
        steps = self.desk.session.last_step(EVERY_LANE), self.desk.session.next_step(EVERY_LANE)
        self.undo_label, self.redo_label = (step.label if step else None for step in steps)
        self.top_bar.refresh(self.undo_label, self.redo_label)
        self.labels_changed.emit()

    def _offer_next_step(self) -> None:
        self.top_bar.offer(self.screen_shown.next_step())
