"""The strip at the left that switches between screens."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.state import State
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Look, Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import column, row
from app.ui.top_bar import RAIL_WIDTH


class Stop(NamedTuple):
    name: str
    caption: str
    icon: str
    package: str
    """The package of `app.ui` whose `screen.create` builds it."""


def stops(state: State) -> tuple[Stop, ...]:
    caption, icon = ("Map", "treasure-map") if mode_of(state).has_map else ("League", "podium")
    return (
        Stop("campaign", caption, icon, state.one(Campaign).mode.value),
        Stop("roster", "Warbands", "flying-flag", "roster"),
        Stop("battle", "Battle", "crossed-swords", "battle"),
        Stop("aftermath", "Aftermath", "arm-sling", "aftermath"),
        Stop("chronicle", "Chronicle", "quill-ink", "chronicle"),
    )


class _Tab(Pressable):
    def __init__(self, stop: Stop, run: Callable[[], object]) -> None:
        super().__init__(stop.caption, run)
        self._icon = stop.icon
        self.current = False
        self.setFixedSize(RAIL_WIDTH - 1, 70)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        if self.current:
            glow = QLinearGradient(box.topLeft(), box.topRight())
            glow.setColorAt(0, theme.tint(theme.WYRDSTONE, 0.24))
            glow.setColorAt(1, theme.tint(theme.WYRDSTONE, 0.04))
            painter.fillRect(box, glow)
            painter.fillRect(QRectF(0, 0, 3, box.height()), QColor(theme.WYRDSTONE))
        ink = theme.WYRDSTONE if self.current else theme.MUTED
        draw_icon(painter, self._icon, QRectF(box.center().x() - 14, 11, 28, 28), ink)
        font, ink = (theme.bold(13), theme.TEXT) if self.current else (theme.body(13), theme.MUTED)
        brush.draw_text(
            painter, QRectF(2, 44, box.width() - 2, 18), self.caption, font, ink, brush.CENTRE
        )


class Rail(QWidget):
    def __init__(
        self, places: Sequence[Stop], go: Callable[[str], object], settings: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setFixedWidth(RAIL_WIDTH)
        self.tabs = {stop.name: _Tab(stop, partial(go, stop.name)) for stop in places}
        for number, tab in enumerate(self.tabs.values(), 1):
            tab.setToolTip(tip(f"{tab.caption} (Ctrl+{number})"))
        cog = Button("", settings, Look.QUIET, icon="cog", height=40)
        cog.setAccessibleName("Settings")
        cog.setToolTip(tip("Settings"))
        tabs = self.tabs.values()
        self.setLayout(column(*tabs, None, row(None, cog, None), gap=4, margin=(0, 9, 1, 10)))

    def point_at(self, name: str) -> None:
        for each, tab in self.tabs.items():
            tab.current = each == name
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.INK))
            painter.fillRect(self.width() - 1, 0, 1, self.height(), QColor(theme.RULE))
