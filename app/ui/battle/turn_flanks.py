"""Either side of the large card without a deck: the order of turns, or the initiative dice."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.battle.screen import PHASES, BattlePage
from app.engine.service.battle.sides import DicePool
from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.battle.card_art import BRIGHT_GREEN
from app.ui.battle.clicks import Clicks
from app.ui.battle.lettering import draw_wrapped
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import clear, column

_MARGIN = (0, 12, 0, 14)


class _SideTile(Pressable):
    def __init__(self, name: str, badge: Badge, routed: bool, current: bool, tallest: int) -> None:
        super().__init__(f"{name}: {badge.name}")
        self._badge, self._routed, self._current = badge, routed, current
        self.setMaximumHeight(tallest)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        side, on = self._badge, self._current
        fill, edge = (theme.CHOSEN, theme.WYRDSTONE) if on else (theme.CHARCOAL, theme.RULE)
        brush.draw_box(painter, box, fill, edge)
        height = min(box.height(), 40)
        brush.draw_shield(painter, QRectF(5, 6, 24, height - 12), side.colour, side.emblem)
        ink = theme.FAINT if self._routed else theme.TEXT
        name = QRectF(33, 0, box.width() - 37, height)
        brush.draw_line_or_two(painter, name, side.name, theme.bold(16), ink, smallest=13)


class _PoolTile(_SideTile):
    def __init__(self, badge: Badge, routed: bool, current: bool, pool: DicePool) -> None:
        super().__init__("Initiative dice", badge, routed, current, 250)
        self._pool = pool

    def paint(self, painter: QPainter, box: QRectF) -> None:
        super().paint(painter, box)
        pool, inner = self._pool, box.adjusted(8, 40, -8, -4)
        tall = inner.height() > 130
        line = QRectF(inner.x(), inner.y(), inner.width(), 24 if tall else 18)
        brush.draw_text(painter, line, pool.counts, theme.bold(15), theme.WYRDSTONE, smallest=11)
        side = min(30.0 if tall else 17.0, inner.width() / 4 - 2)
        x, y = inner.x(), line.bottom() + (6 if tall else 1)
        for group in pool.groups:
            is_set = len(group) > 1
            if x > inner.x() and (x + len(group) * (side + 1) > inner.right() or (tall and is_set)):
                x, y = inner.x(), y + side + (6 if tall else 2)
            for face in group:
                colour = BRIGHT_GREEN if is_set else theme.CARD
                brush.draw_die(painter, QRectF(x, y, side, side), face, colour=colour)
                x += side + 1
            x += 3
        if tall and pool.offer and any(group[1:] for group in pool.groups):
            foot = QRectF(inner.x(), inner.bottom() - 22, inner.width(), 20)
            words = "Click to spend a set"
            brush.draw_text(painter, foot, words, theme.body(14), theme.MUTED, smallest=11)


class TurnOrderFlank(QWidget):
    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._clicks = clicks
        self._shown: object = None
        self._tiles = column(gap=6)
        self.setLayout(column(Heading("Turns"), (self._tiles, 1), gap=4, margin=_MARGIN))

    def show_page(self, page: BattlePage) -> None:
        sides = sorted(page.sides, key=lambda each: page.turn_order.index(each.badge.id))
        shown = [(each.badge, each.routed, each.to_move, each.sheet) for each in sides]
        if shown != self._shown:
            self._shown = shown
            clear(self._tiles)
            for badge, routed, to_move, sheet in shown:
                tile = _SideTile("Turn", badge, routed, to_move, 40)
                tile.clicked.connect(partial(self._clicks.offer.emit, sheet))
                self._tiles.addWidget(tile, 100)
            self._tiles.addStretch(1)


class PhasesFlank(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(f"A turn: {', '.join(name for name, _ in PHASES)}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            width = self.width()
            brush.draw_text(
                painter, QRectF(0, 12, width, 22), "A turn", theme.capitals(), theme.GOLD
            )
            for index, (name, note) in enumerate(PHASES):
                line = QRectF(0, 40 + index * 54, width, 24)
                brush.draw_text(painter, line, name, theme.bold(19), smallest=14)
                draw_wrapped(painter, line.translated(0, 23), note, 14, theme.MUTED)


class PoolsFlank(QWidget):
    """The initiative dice of every second side, from the first or the second."""

    def __init__(self, clicks: Clicks, start: int) -> None:
        super().__init__()
        self._clicks, self._start = clicks, start
        self._shown: object = None
        self._tiles = column(gap=6, margin=(0, 14, 0, 14))
        self.setLayout(self._tiles)

    def show_page(self, page: BattlePage) -> None:
        shown = [
            (side.badge, side.routed, any(m.id in page.nameable for m in side.models), side.pool)
            for side in page.sides[self._start :: 2]
            if side.pool
        ]
        if shown != self._shown:
            self._shown = shown
            clear(self._tiles)
            for badge, routed, next_up, pool in shown:
                tile = _PoolTile(badge, routed, next_up, pool)
                tile.clicked.connect(partial(self._clicks.offer.emit, pool.offer))
                self._tiles.addWidget(tile, 100)
            self._tiles.addStretch(1)
