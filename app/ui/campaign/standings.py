"""The warbands in order, each with a bar and two figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from app.engine.service.offers import Badge
from app.ui import theme
from app.ui.campaign.banners import on_chrome
from app.ui.campaign.rows import Row, Rows
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import column, row

_HELD_WIDTH, _POINTS_WIDTH = 46, 36
_ROOMY = 5
"""The most rows that are drawn at full height."""


@dataclass(frozen=True)
class StandingFace:
    badge: Badge
    place: int
    held: int | None
    points: int | None
    """None, like `held`, is a figure that the viewer does not know."""
    share: float = 0
    """How full its bar is."""
    notes: tuple[str, ...] = ()
    out: bool = False
    npc: bool = False
    tight: bool = False

    @property
    def id(self) -> str:
        return self.badge.id


def _figure(value: int | None) -> str:
    return "?" if value is None else str(value)


class _StandingRow(Row[StandingFace]):
    def words(self) -> Sequence[str]:
        return f"{self.face.place}. {self.face.badge.name}", *self.face.notes

    def wanted_height(self) -> int:
        return 23 if self.face.tight else 33

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face, first = self.face, self.face.place == 1
        painter.setOpacity(0.5 if face.out else 1)
        if first:
            brush.draw_box(painter, box, theme.tint(theme.GOLD, 0.1))
        rank, ink = QRectF(0, 0, 22, box.height()), theme.GOLD if first else theme.MUTED
        brush.draw_text(painter, rank, str(face.place), theme.bold(15), ink, brush.CENTRE)
        arms = QRectF(26, 1, 19, 21) if face.tight else QRectF(24, 3, 24, 27)
        brush.draw_shield(painter, arms, face.badge.colour, face.badge.emblem)
        width = box.width() - 55 - _HELD_WIDTH - _POINTS_WIDTH + 12
        name = QRectF(55, 0 if face.tight else 1, width, 21 if face.tight else 23)
        font, ink = theme.names(16 if face.tight else 17), theme.MUTED if face.npc else theme.TEXT
        brush.draw_text(painter, name, face.badge.name, font, ink, smallest=14)
        bar = QRectF(55, 20, width - 6, 2) if face.tight else QRectF(55, 25, width - 6, 3)
        brush.draw_box(painter, bar, theme.RULE, radius=1.5)
        bar.setWidth(bar.width() * min(1, max(0, face.share)))
        brush.draw_box(painter, bar, on_chrome(face.badge.colour), radius=1.5)
        points = QRectF(box.width() - _POINTS_WIDTH, 0, _POINTS_WIDTH, box.height())
        held = QRectF(points.x() - _HELD_WIDTH, 0, _HELD_WIDTH, box.height())
        brush.draw_text(
            painter, held, _figure(face.held), theme.body(17), theme.MUTED, brush.CENTRE
        )
        ink = theme.GOLD if first else theme.TEXT
        brush.draw_text(
            painter,
            points,
            _figure(face.points),
            theme.figures(19 if face.tight else 21),
            ink,
            brush.CENTRE,
            smallest=13,
        )


class StandingsTable(QWidget):
    chosen = Signal(str)

    def __init__(self, held: str, points: str) -> None:
        """The titles of the two columns, such as "Streets" and "VP"."""
        super().__init__()
        titles = [Label(t, theme.body(13), theme.MUTED, align=brush.CENTRE) for t in (held, points)]
        titles[0].setFixedWidth(_HELD_WIDTH)
        titles[1].setFixedWidth(_POINTS_WIDTH)
        self.rows = Rows(_StandingRow, gap=1)
        self.rows.chosen.connect(self.chosen)
        heading = row((Heading("Standings"), 1), 6, *titles, gap=0)
        self.setLayout(column(heading, self.rows, gap=3))

    def show_standings(self, faces: Sequence[StandingFace]) -> None:
        self.rows.show_faces([replace(face, tight=len(faces) > _ROOMY) for face in faces])
        self.setVisible(bool(faces))

    def height_for(self, most: int) -> int:
        """What the heading and the first rows take up."""
        rows = self.rows.rows[:most]
        return sum(each.wanted_height() + 1 for each in rows) + 25 if rows else 0
