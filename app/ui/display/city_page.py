"""The table display between battles: the public map, the standings and the waiting fights."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.city.records import City, CityPicture
from app.engine.play import Calendar
from app.engine.service.campaign.maps import overlay_of
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import listed
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.layouts import row
from app.ui.map.view import MapView
from app.ui.map.zoom_buttons import ZoomButtons

_MOST_LINES = 16


class Placing(NamedTuple):
    warband: Warband
    points: int | None


class StandingsBoard(QWidget):
    """Painted to a height of 700, whatever the window's."""

    def __init__(self) -> None:
        super().__init__()
        self.name = self.turn = self.points = ""
        self.placings: list[Placing] = []
        self.fights: list[str] = []

    def show_campaign(self, state: State) -> None:
        mode, city = mode_of(state), state.one(City)
        public = mode.view(state, None)
        self.name, self.points = state.one(Campaign).name, mode.points
        self.turn = f"{mode.title} · turn {state.one(Calendar).turn}"
        self.placings = [Placing(state.get(Warband, s.warband), s.vp) for s in public.standings]
        self.fights = [
            listed([state.get(Warband, warband).name for warband in fight.warbands])
            + (f", {city.place(fight.place).title}" if fight.place else "")
            for fight in public.fights
        ]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom = self.height() / 700
        width = min(640, self.width() / zoom - 40)
        with brush.painting(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.CHARCOAL))
            painter.scale(zoom, zoom)
            painter.translate((self.width() / zoom - width) / 2, 0)
            brush.draw_text(
                painter, QRectF(0, 20, width, 48), self.name, theme.names(38), smallest=20
            )
            brush.draw_text(
                painter, QRectF(0, 66, width, 26), self.turn, theme.body(20), theme.MUTED
            )
            fights = self.fights[:5]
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
        scored = any(placing.points is not None for placing in self.placings)
        title = self.points if scored else "Warbands"
        brush.draw_text(painter, head, title, theme.capitals(14), theme.GOLD)
        placings = self.placings[:_MOST_LINES]
        pitch = min(62, (box.height() - 30) / max(1, len(placings)))
        for index, (warband, points) in enumerate(placings):
            line = QRectF(0, box.y() + 30 + index * pitch, box.width(), pitch - 5)
            height = line.height()
            brush.draw_box(painter, line, theme.PANEL, theme.RULE)
            arms = QRectF(8, line.y() + height * 0.12, height * 0.7, height * 0.76)
            brush.draw_shield(painter, arms, warband.colour, warband.emblem)
            name, size = line.adjusted(arms.right() + 10, 0, -56, 0), round(min(28, height * 0.7))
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

    def show_campaign(self, state: State) -> None:
        city = state.one(City)
        self.map.setVisible(bool(city.places))
        if city.places:
            self.map.show_city(city, state.one(CityPicture).data)
            self.map.draw_overlay(overlay_of(state, None))
        self.standings.show_campaign(state)
