"""The welcome screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout

from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Pressable
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import Picture
from app.ui.welcome.opening import choose_campaign, open_sample
from app.ui.welcome.skyline import Skyline
from app.ui.window import WaysIn, Window

_MOST_RECENT = 4
_SAMPLES = (
    ("turf-war", "Turf War", "Four warbands in turn 2, with two fights waiting", "treasure-map"),
    ("battle", "The Graveyard fight", "Press Space to draw the next card", "card-draw"),
    ("fog", "Fog of War", "Four players and four NPC warbands, after three turns", "fog"),
)


class _Tile(Pressable):
    def __init__(
        self, title: str, detail: str, icon: str, run: Callable[[], object], *, parchment: bool
    ) -> None:
        super().__init__(title, run)
        self._detail, self._icon, self._parchment = detail, icon, parchment
        self.setFixedHeight(60)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        if self._parchment:
            brush.draw_parchment(painter, box)
            ink, muted, disc = theme.CARD_TEXT, theme.CARD_MUTED, theme.WYRDSTONE_ON_CARD
        else:
            brush.draw_box(painter, box, theme.tint(theme.CHARCOAL, 0.92), theme.RULE)
            ink, muted, disc = theme.TEXT, theme.MUTED, theme.CARD_MUTED
        brush.draw_medallion(painter, QRectF(9, 8, 44, 44), disc, self._icon)
        width = box.width() - 76
        brush.draw_text(painter, QRectF(64, 7, width, 27), self.caption, theme.names(21), ink)
        brush.draw_text(painter, QRectF(64, 33, width, 19), self._detail, theme.body(14), muted)


class WelcomePage(Skyline):
    def __init__(self, window: Window, commands: WaysIn) -> None:
        super().__init__(comet=True)
        self._window, self._ways = window, commands
        ways, shelf = holding(self._ways_in()), holding(self._shelf())
        ways.setFixedWidth(440)
        shelf.setFixedWidth(400)
        middle = row(None, ways, 120, shelf, None)
        self.setLayout(column(None, middle, None, 40, margin=theme.GUTTER))

    def _ways_in(self) -> QVBoxLayout:
        ways = self._ways
        buttons = [
            Button(
                "New campaign", ways.new_campaign, Emphasis.GREEN, icon="treasure-map", height=48
            ),
            Button("Quick battle", ways.quick_battle, icon="crossed-swords", height=42),
            Button("Build a warband", ways.lone_warband, icon="flying-flag", height=42),
            Button("Open…", lambda: choose_campaign(self._window), icon="open-folder", height=42),
        ]
        for button in buttons:
            button.setFixedWidth(300)
        extras = [
            Button("Import a roster", ways.import_roster),
            Button("Draw a map", ways.map_editor),
        ]
        for button in extras:
            button.setFixedWidth(146)
        crystal = Picture(theme.WYRDSTONE, "crystal-growth", 68)
        promise = "The city, the warbands and the initiative deck, beside your Mordheim table."
        return column(
            None,
            row(crystal, Label("Wyrdtable", theme.names(72)), None, gap=14),
            Label(promise, theme.names(22, italic=True), theme.MUTED, wrap=True),
            22,
            *buttons,
            row(*extras, None),
            None,
        )

    def _shelf(self) -> QVBoxLayout:
        shelf = column(None, gap=6)
        recents = self._window.preferences.still_there()[:_MOST_RECENT]
        if recents:
            shelf.addWidget(Heading("Carry on"))
        for recent in recents:
            path = Path(recent.path)
            reopen = partial(self._window.open_campaign, path)
            detail = f"{recent.summary} · {path.name}"
            tile = _Tile(recent.name, detail, "scroll-unfurled", reopen, parchment=True)
            tile.setToolTip(tip(recent.path))
            shelf.addWidget(tile)
        shelf.addSpacing(10)
        shelf.addWidget(Heading("Try a sample"))
        for name, title, detail, icon in _SAMPLES:
            start = partial(open_sample, self._window, name)
            shelf.addWidget(_Tile(title, detail, icon, start, parchment=not recents))
        shelf.addStretch(1)
        return shelf
