"""An open campaign on screen: the top bar, the rail, and one screen at a time."""

from collections.abc import Callable
from importlib import import_module

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStackedWidget, QToolTip, QWidget

from app.engine.service.frame import club_rules_on, frame_page
from app.engine.service.offers import CAMPAIGN_LANE, Offer, ScreenId
from app.engine.service.service import Notice
from app.ui import theme
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.layouts import column, row
from app.ui.rail import Rail
from app.ui.screen import Screen
from app.ui.top_bar import TopBar


class _Strip(Pressable):
    """The club's own rules for the screen below it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Club rules", lambda: desk.take(self.offer))
        self.offer: Offer | None = None
        self.setFixedHeight(26)
        self.hide()

    def show_offer(self, offer: Offer | None) -> None:
        if offer != self.offer:
            self.offer = offer
            self.setAccessibleDescription(offer.detail if offer else "")
            self.setVisible(offer is not None)
            self.update()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, QColor(theme.PANEL))
        if self.offer:
            draw_icon(painter, self.offer.icon, QRectF(12, 4, 18, 18), theme.GOLD)
            brush.draw_text(painter, box.adjusted(38, 0, -12, 0), self.offer.detail, theme.body(15))


class Frame(QWidget):
    labels_changed = Signal()

    def __init__(self, desk: Desk, open_settings: Callable[[], object]) -> None:
        super().__init__()
        self.desk = desk
        self.showing = ""
        self.undo_label: str | None = None
        self.redo_label: str | None = None
        self._screens: dict[str, Screen] = {}
        self._ready: dict[str, Screen] = {}
        self._framed: object = None
        self._stack = QStackedWidget()
        self.top_bar = TopBar(desk)
        self.rail = Rail(desk, desk.page(frame_page()).screens, open_settings)
        self.stops = self.rail.tabs
        self.club_rules = _Strip(desk)
        stage = column(self.club_rules, (self._stack, 1), gap=0)
        self.setLayout(column(self.top_bar, (row(self.rail, (stage, 1), gap=0), 1), gap=0))
        desk.screen_shows_dice = lambda: self.screen_shown.shows_dice
        desk.changed.connect(self._noticed)
        desk.seat_changed.connect(self._changed_hands)
        desk.going.connect(self._go)
        self._refresh_bar()

    @property
    def screen_shown(self) -> Screen:
        return self._screens[self.showing]

    def get_ready(self, name: str) -> None:
        """Make a screen's widgets ahead of its first showing."""
        if name not in self._screens and name not in self._ready:
            self._ready[name] = import_module(f"app.ui.{name}.screen").create(self.desk)
            self._stack.addWidget(self._ready[name])
            self._ready[name].ensurePolished()

    def _go(self, name: str, subject: str) -> None:
        if name == ScreenId.BATTLE:
            self.desk.rest()
        else:
            self.desk.at_table = ""
        if name not in self._screens:
            self.get_ready(name)
            self._screens[name] = built = self._ready.pop(name)
            built.next_step_changed.connect(self._offer_next_step)
            built.next_step_changed.connect(self._refresh_bar)
        self.showing = name
        screen = self.screen_shown
        self._stack.setCurrentWidget(screen)
        self.rail.point_at(name)
        self.setFocusProxy(screen)
        if self.desk.sheets.top is None:
            screen.setFocus()
        screen.open(subject)
        self._refresh()

    def _noticed(self, notice: Notice) -> None:
        self.screen_shown.noticed(notice)
        self._refresh()

    def _changed_hands(self) -> None:
        QToolTip.hideText()
        for screen in self._screens.values():
            screen.changed_hands()
        if self.showing:
            self._refresh()

    def _refresh(self) -> None:
        self.screen_shown.refresh()
        self._refresh_bar()
        self._offer_next_step()

    def _refresh_bar(self) -> None:
        desk, shown = self.desk, self.screen_shown.shown if self.showing else None
        desk.lane = shown.lane if shown else CAMPAIGN_LANE
        self.undo_label, self.redo_label, _ = desk.service.undoable(desk.seat, desk.lane)
        self.top_bar.undo.offer(self.undo_label)
        self.top_bar.redo.offer(self.redo_label)
        look = desk.look()
        frame = look.page(frame_page())
        if (frame, desk.in_private) != self._framed:
            self._framed = frame, desk.in_private
            self.top_bar.refresh(frame)
            self.rail.refresh(frame)
        self.club_rules.show_offer(club_rules_on(look, self.showing))
        self.labels_changed.emit()

    def _offer_next_step(self) -> None:
        self.top_bar.offer(self.screen_shown.next_step(), self.screen_shown.next_key)
