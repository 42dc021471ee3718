"""The painted rows of the side panel: who is looking, and how each player's turn stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.ui import theme
from app.ui.campaign.rows import Row
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.map.overlay import Banner


@dataclass(frozen=True)
class ViewerFace:
    name: str
    line: str
    icon: str
    colour: str = ""
    """With a colour, the icon is a warband's emblem."""
    edge: str = theme.RULE
    figures: tuple[tuple[str, str], ...] = ()
    id: str = "viewer"


class ViewerCard(Row[ViewerFace]):
    """The "view as" switch."""

    def words(self) -> Sequence[str]:
        figures = (f"{value} {title}" for value, title in self.face.figures)
        return f"View as: {self.face.name}", self.face.line, *figures

    def wanted_height(self) -> int:
        return 116 if self.face.figures else 62

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face, width = self.face, box.width()
        brush.draw_box(painter, box, theme.PANEL, face.edge)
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
        for index, (value, title) in enumerate(face.figures):
            pitch = (width - 10) / len(face.figures)
            tile = QRectF(8 + index * pitch, 62, pitch - 6, 47)
            brush.draw_box(painter, tile, theme.INK)
            ink = theme.TEXT if index else theme.GOLD
            top, foot = tile.adjusted(0, 1, 0, -17), tile.adjusted(0, 28, 0, -2)
            brush.draw_text(painter, top, value, theme.figures(26), ink, brush.CENTRE, smallest=14)
            brush.draw_text(painter, foot, title, theme.body(13), theme.MUTED, brush.CENTRE)


@dataclass(frozen=True)
class PlayerFace:
    banner: Banner
    status: str
    done: bool

    @property
    def id(self) -> str:
        return self.banner.id


class PlayerRow(Row[PlayerFace]):
    def words(self) -> Sequence[str]:
        return self.face.banner.name, self.face.status

    def wanted_height(self) -> int:
        return 46

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face = self.face
        brush.draw_box(painter, box, theme.PANEL, theme.RULE)
        brush.draw_shield(painter, QRectF(8, 5, 31, 36), face.banner.colour, face.banner.emblem)
        line = QRectF(46, 2, box.width() - 82, 23)
        brush.draw_text(painter, line, face.banner.name, theme.names(18), smallest=14)
        ink = theme.MUTED if face.done else theme.WARNING
        brush.draw_text(
            painter, line.translated(0, 19), face.status, theme.body(14), ink, smallest=12
        )
        disc = QRectF(box.width() - 31, 12, 21, 21)
        if face.done:
            brush.draw_box(painter, disc, theme.tint(theme.WYRDSTONE, 0.2), radius=10.5)
            brush.draw_tick(painter, disc.adjusted(6, 6, -6, -6))
        else:
            draw_icon(painter, "hourglass", disc.adjusted(2, 2, -2, -2), theme.WARNING)
