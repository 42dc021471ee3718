"""The warbands in order, each with a bar and two figures."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from app.engine.service.campaign.standings import StandingRow, Standings
from app.ui import theme
from app.ui.campaign.rows import PaintedRow, Room, Rows, on_chrome
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import column, row

_HELD_WIDTH, _POINTS_WIDTH = 46, 36
_HEADING, _FEWEST = 25, 4
_HEIGHTS = {Room.TIGHT: 23, Room.FULL: 33}
_ROOMY = 5
"""The most rows that are drawn at full height however little room there is."""


def _figure(value: int | None) -> str:
    return "?" if value is None else str(value)


class _Row(PaintedRow[StandingRow]):
    def words(self) -> Sequence[str]:
        return f"{self.face.place}. {self.face.badge.name}", *self.face.notes

    def wanted_height(self) -> int:
        return _HEIGHTS[self.room]

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face, first, tight = self.face, self.face.leads, self.room is Room.TIGHT
        painter.setOpacity(0.5 if face.out else 1)
        if first:
            brush.draw_box(painter, box, theme.tint(theme.GOLD, 0.1))
        rank, ink = QRectF(0, 0, 22, box.height()), theme.GOLD if first else theme.MUTED
        brush.draw_text(painter, rank, str(face.place), theme.bold(15), ink, brush.CENTRE)
        arms = QRectF(26, 1, 19, 21) if tight else QRectF(24, 3, 24, 27)
        brush.draw_shield(painter, arms, face.badge.colour, face.badge.emblem)
        width = box.width() - 55 - _HELD_WIDTH - _POINTS_WIDTH + 6
        share = min(1, max(0, face.share))
        if tight:
            # A long name needs the row's whole height, so the bar lies behind it.
            bar = QRectF(50, 0, (width + 5) * share, box.height())
            brush.draw_box(painter, bar, theme.tint(face.badge.colour, 0.3), radius=3)
        else:
            bar = QRectF(55, 26, width - 6, 3)
            brush.draw_box(painter, bar, theme.RULE, radius=1.5)
            bar.setWidth(bar.width() * share)
            brush.draw_box(painter, bar, on_chrome(face.badge.colour), radius=1.5)
        name = QRectF(55, 0, width, 22 if tight else 25)
        font, ink = theme.names(16 if tight else 17), theme.MUTED if face.badge.npc else theme.TEXT
        brush.draw_line_or_two(painter, name, face.badge.name, font, ink, smallest=13, pitch=11)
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
            theme.figures(19 if tight else 21),
            ink,
            brush.CENTRE,
            smallest=13,
        )


class StandingsTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._held, self._points = (
            Label("", theme.body(13), theme.MUTED, align=brush.CENTRE) for _ in range(2)
        )
        self._held.setFixedWidth(_HELD_WIDTH)
        self._points.setFixedWidth(_POINTS_WIDTH)
        self.rows, self._room = Rows(_Row, gap=1), 0
        self._faces: Sequence[StandingRow] = ()
        heading = row((Heading("Standings"), 1), 6, self._held, self._points, gap=0)
        self.setLayout(column(heading, self.rows, gap=3))

    def show_standings(self, standings: Standings) -> None:
        self._held.setText(standings.held)
        self._points.setText(standings.points)
        self._faces = standings.rows
        self.rows.show_faces(self._faces, self._size_within(self._room))

    def _size_within(self, room: int) -> Room:
        count = len(self._faces)
        roomy = count <= _ROOMY or _HEADING + count * (_HEIGHTS[Room.FULL] + 1) <= room
        return Room.FULL if roomy else Room.TIGHT

    def height_within(self, room: int) -> int:
        """The heading and as many whole rows as fit, but never too few."""
        if not self._faces:
            return 0
        pitch = _HEIGHTS[self._size_within(room)] + 1
        return _HEADING + pitch * min(len(self._faces), max(_FEWEST, (room - _HEADING) // pitch))

    def fit(self, room: int) -> int:
        """Gives the height that it takes."""
        self._room = room
        self.rows.show_faces(self._faces, self._size_within(room))
        return self.height_within(room)
