"""The card at the top of the side panel, which says who is looking."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.engine.service.campaign.overlay import Tone
from app.engine.service.campaign.parts import Viewer
from app.ui import theme
from app.ui.campaign.rows import Row
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush

_EDGES = {Tone.DANGER: theme.BLOOD_ON_DARK, Tone.GOOD: theme.WYRDSTONE}


class ViewerCard(Row[Viewer]):
    """The "view as" switch."""

    def words(self) -> Sequence[str]:
        figures = (f"{each.value} {each.title}. {each.meaning}" for each in self.face.figures)
        return f"View as: {self.face.name}", self.face.line, *figures

    def wanted_height(self) -> int:
        return 116 if self.face.figures else 62

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face, width = self.face, box.width()
        brush.draw_box(painter, box, theme.PANEL, _EDGES.get(face.tone, theme.RULE))
        if face.colour:
            brush.draw_shield(painter, QRectF(8, 8, 41, 47), face.colour, face.icon)
        else:
            draw_icon(painter, face.icon, QRectF(10, 12, 38, 38), theme.GOLD)
        brush.draw_text(
            painter, QRectF(56, 7, width - 64, 26), face.name, theme.names(22), smallest=14
        )
        line = QRectF(56, 34, width - 134, 20)
        brush.draw_text(painter, line, face.line, theme.body(14), theme.MUTED, smallest=12)
        switch = QRectF(width - 74, 33, 66, 22)
        brush.draw_chip(painter, switch, "View as", fill=theme.RAISED, edge=theme.EDGE)
        for index, figure in enumerate(face.figures):
            pitch = (width - 10) / len(face.figures)
            tile = QRectF(8 + index * pitch, 62, pitch - 6, 47)
            brush.draw_box(painter, tile, theme.INK)
            ink = theme.TEXT if index else theme.GOLD
            top, foot = tile.adjusted(0, 1, 0, -17), tile.adjusted(0, 28, 0, -2)
            brush.draw_text(
                painter, top, figure.value, theme.figures(26), ink, brush.CENTRE, smallest=14
            )
            brush.draw_text(painter, foot, figure.title, theme.body(13), theme.MUTED, brush.CENTRE)
