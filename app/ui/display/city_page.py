"""The table display between battles: the public map, the standings and the waiting fights."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.display.room import RoomPage
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.layouts import row
from app.ui.map.view import MapView
from app.ui.map.zoom_buttons import ZoomButtons

_MOST_LINES = 16
_MOST_FIGHTS = 7


class StandingsBoard(QWidget):
    """Painted to a height of 700, whatever the window's."""

    def __init__(self) -> None:
        super().__init__()
        self.page = RoomPage(points="", placings=(), fights=(), notes={}, city=None)

    def show_page(self, page: RoomPage) -> None:
        self.page = page
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom = self.height() / 700
        width = min(640, self.width() / zoom - 40)
        with brush.painting(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.CHARCOAL))
            painter.scale(zoom, zoom)
            painter.translate((self.width() / zoom - width) / 2, 0)
            brush.draw_text(
                painter, QRectF(0, 20, width, 48), self.page.title, theme.names(38), smallest=20
            )
            brush.draw_text(
                painter, QRectF(0, 66, width, 26), self.page.note, theme.body(20), theme.MUTED
            )
            fights = self.page.fights[:_MOST_FIGHTS]
            foot = 680 - (34 + 26 * len(fights) if fights else 0)
            self._paint_placings(painter, QRectF(0, 108, width, foot - 116))
            if fights:
                head = QRectF(0, foot, width, 26)
                brush.draw_text(painter, head, "Fights to play", theme.capitals(14), theme.GOLD)
            for index, fight in enumerate(fights):
                line = QRectF(0, foot + 30 + 26 * index, width, 26)
                brush.draw_text(painter, line, fight, theme.body(19), smallest=12)

    def _paint_placings(self, painter: QPainter, box: QRectF) -> None:
        head = QRectF(0, box.y(), box.width(), 24)
        brush.draw_text(painter, head, self.page.points, theme.capitals(14), theme.GOLD)
        placings = self.page.placings[:_MOST_LINES]
        pitch = min(62, (box.height() - 30) / max(1, len(placings)))
        for index, (warband, points) in enumerate(placings):
            line = QRectF(0, box.y() + 30 + index * pitch, box.width(), pitch - 5)
            height = line.height()
            brush.draw_box(painter, line, theme.PANEL, theme.RULE)
            arms = QRectF(8, line.y() + height * 0.12, height * 0.7, height * 0.76)
            brush.draw_shield(painter, arms, warband.colour, warband.emblem)
            name, size = line.adjusted(arms.right() + 10, 0, -56, 0), round(min(28, height * 0.7))
            if height >= 36 and (note := self.page.notes.get(warband.id)):
                below = name.adjusted(0, height * 0.55, 0, -2)
                brush.draw_text(painter, below, note, theme.body(15), theme.MUTED, smallest=11)
                name.setHeight(height * 0.62)
                size = round(min(24, height * 0.5))
            brush.draw_text(painter, name, warband.name, theme.names(size), smallest=14)
            if points is not None:
                figure, font = line.adjusted(0, 0, -12, 0), theme.figures(size + 4)
                brush.draw_text(painter, figure, str(points), font, theme.GOLD, brush.RIGHT)


class CityPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.map, self.standings = MapView(), StandingsBoard()
        for button in self.map.findChildren(ZoomButtons):
            button.hide()
        self.setLayout(row((self.map, 72), (self.standings, 28), gap=0))

    def show_page(self, page: RoomPage) -> None:
        self.map.setVisible(page.city is not None)
        if page.city:
            self.map.show_city(page.city.city, page.city.picture)
            self.map.draw_overlay(page.city.overlay)
        self.standings.show_page(page)
