"""The league's battles, one card each."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.engine.battle.handover import BattleResult
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Look, Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import column, row

_HEAD, _PITCH = 30, 27


class ResultCard(Pressable):
    def __init__(
        self,
        state: State,
        result: BattleResult,
        run: Callable[[], object],
        amend: Callable[[], object],
    ) -> None:
        super().__init__(result.setup.title, run)
        self._result = result
        found = (state.find(Warband, side.warband) for side in result.sides)
        self._bands = sorted(filter(None, found), key=lambda band: band.id not in result.winners)
        self.setFixedHeight(_HEAD + _PITCH * len(self._bands) + 32)
        button = Button("Amend", amend, Look.QUIET, height=24)
        self.setLayout(column(None, row(None, button), margin=4))
        self.setToolTip(tip(result.story))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        result = self._result
        brush.draw_box(painter, box, theme.PANEL, theme.RULE)
        head = QRectF(10, 4, box.width() - 20, _HEAD - 6)
        when = f"{'' if result.winners else 'Drawn · '}Round {result.turn}"
        brush.draw_text(painter, head, when, theme.body(14), theme.MUTED, brush.RIGHT)
        head.setRight(head.right() - brush.text_width(when, theme.body(14)) - 10)
        brush.draw_text(painter, head, self.caption, theme.bold(15), theme.GOLD, smallest=13)
        for place, band in enumerate(self._bands):
            top, won = _HEAD + place * _PITCH, band.id in result.winners
            brush.draw_shield(painter, QRectF(9, top + 1, 24, 24), band.colour, band.emblem)
            down = sum(blow.victim.warband == band.id for blow in result.takedowns)
            line = QRectF(39, top, box.width() - 49, _PITCH)
            note = f"{'routed, ' if result.side(band.id).routed else ''}{down} out"
            brush.draw_text(painter, line, note, theme.body(14), theme.MUTED, brush.RIGHT)
            line.setRight(line.right() - brush.text_width(note, theme.body(14)) - 30)
            ink = theme.TEXT if won or not result.winners else theme.MUTED
            brush.draw_text(painter, line, band.name, theme.names(18), ink, smallest=14)
            if won:
                left = min(line.right(), line.x() + brush.text_width(band.name, theme.names(18)))
                draw_icon(painter, "laurels", QRectF(left + 6, top + 4, 19, 19), theme.WYRDSTONE)
