"""A warband's mission, where its points come from, and the final standings."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QLayout, QWidget

from app.engine.service.campaign.standings import FinalStandingsPage, StandingRow
from app.engine.service.campaign.turf_war.missions import MissionPage
from app.engine.service.campaign.turf_war.scores import ScorecardPage
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.campaign.mission_card import MissionPanel
from app.ui.desk import Desk, opens
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import add, clear, column, row
from app.ui.kit.panels import Panel, Parchment, Shield
from app.ui.kit.unrolling import Unrolling
from app.ui.sheets import PageSheet

_MOST_STEPS = 8


@opens(MissionPage)
class MissionSheet(PageSheet[MissionPage]):
    def __init__(self, desk: Desk, address: Address[MissionPage], page: MissionPage) -> None:
        super().__init__(desk, address, page, cancel="")
        self._card = MissionPanel(desk.take, large=True)
        self.body.addWidget(self._card)
        self.add_offers(page.offers, green=True)
        self.show_page()

    def show_page(self) -> None:
        self._card.show_mission(self.page.mission)


def _tally(page: ScorecardPage) -> QLayout:
    lines = column(gap=3, margin=14)
    for reason, vp in page.scores:
        words = Line(reason, theme.body(17), theme.CARD_TEXT)
        lines.addLayout(row((words, 1), Label(str(vp), theme.bold(17), theme.CARD_TEXT)))
    total = Label(str(page.total), theme.figures(28), theme.BLOOD)
    return add(lines, row(Label("Victory points", theme.names(22), theme.CARD_TEXT), None, total))


@opens(ScorecardPage)
class Scorecard(PageSheet[ScorecardPage]):
    def __init__(self, desk: Desk, address: Address[ScorecardPage], page: ScorecardPage) -> None:
        super().__init__(desk, address, page, width=560)
        self.add_offers(page.offers, green=False)
        self.show_page()

    def show_page(self) -> None:
        page = self.page
        counters = [
            column(
                Label(figure.value, theme.figures(28), align=brush.CENTRE),
                Label(figure.title, theme.body(14), theme.MUTED, align=brush.CENTRE),
                gap=0,
            )
            for figure in page.figures
        ]
        arms = Shield(page.badge.colour, page.badge.emblem, 64)
        clear(self.body)
        add(self.body, row(arms, *((each, 1) for each in counters)), Parchment(_tally(page)))


class _Podium(QWidget):
    """The first three, with the winner in the middle, or all those who share the victory."""

    def __init__(self, faces: Sequence[StandingRow], unit: str) -> None:
        super().__init__()
        self._unit = unit
        winners = [face for face in faces if face.leads][:_MOST_STEPS]
        first_three = [faces[index] for index in (1, 0, 2) if index < len(faces)]
        self._faces = winners if len(winners) > 2 else first_three
        self.setFixedHeight(250)
        self.setAccessibleName("The podium")

    def sizeHint(self) -> QSize:
        return QSize(600, 250)

    def paintEvent(self, event: QPaintEvent) -> None:
        width = min(260.0, self.width() / len(self._faces))
        left = (self.width() - width * len(self._faces)) / 2
        with brush.painting(self) as painter:
            for index, face in enumerate(self._faces):
                self._paint_step(painter, QRectF(left + index * width, 0, width, 250), face)

    def _paint_step(self, painter: QPainter, box: QRectF, face: StandingRow) -> None:
        first, middle = face.leads, box.center().x()
        step = box.adjusted(4, 250 - (88, 70, 58)[min(face.place, 3) - 1], -4, 0)
        side = min(112 if first else 84, box.width() - 12)
        arms = QRectF(middle - side / 2, step.top() - side - 8, side, side)
        if first:
            glow = QRadialGradient(arms.center(), 98)
            glow.setColorAt(0, theme.tint(theme.GOLD, 0.42))
            glow.setColorAt(1, theme.tint(theme.GOLD, 0))
            painter.fillRect(box.adjusted(-40, 0, 40, 0), glow)
            draw_icon(painter, "crown", QRectF(middle - 21, arms.top() - 41, 42, 42), theme.GOLD)
        brush.draw_shield(painter, arms, face.badge.colour, face.badge.emblem)
        brush.draw_parchment(painter, step)
        line = QRectF(step.x() + 8, step.center().y() - 27, step.width() - 16, 28)
        font = theme.names(25 if first else 21)
        brush.draw_line_or_two(
            painter, line, face.badge.name, font, theme.CARD_TEXT, brush.CENTRE, smallest=14
        )
        line.translate(0, 26)
        ink = QColor(theme.BLOOD if first else theme.CARD_MUTED)
        score = f"{face.points} {self._unit}"
        brush.draw_text(painter, line, score, theme.figures(22), ink, brush.CENTRE)


@opens(FinalStandingsPage)
class FinalStandings(PageSheet[FinalStandingsPage]):
    def __init__(
        self, desk: Desk, address: Address[FinalStandingsPage], page: FinalStandingsPage
    ) -> None:
        super().__init__(desk, address, page, width=920, cancel="See the map")
        self.title.setAlignment(brush.CENTRE)
        self.note.setAlignment(brush.CENTRE)
        lines = column(gap=2)
        add(self.body, _Podium(page.rows, page.unit), lines)
        Unrolling(self, (add(lines, self._line(each)) for each in page.rows), at_once=16)
        self.add_offers(page.offers, green=True)

    @staticmethod
    def _line(face: StandingRow) -> QWidget:
        place = Label(str(face.place), theme.figures(20), theme.GOLD, align=brush.CENTRE)
        place.setFixedWidth(26)
        name = Line(face.badge.name, theme.names(20))
        name.setFixedWidth(270)
        detail = Label("  ·  ".join(face.notes), theme.body(14), theme.MUTED, wrap=True)
        arms = Shield(face.badge.colour, face.badge.emblem, 32)
        points = Label(str(face.points), theme.figures(24))
        return Panel(row(place, arms, name, (detail, 1), points, margin=(8, 1, 14, 1)))
