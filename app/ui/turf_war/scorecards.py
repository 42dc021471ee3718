"""Where a warband's points come from, and the final standings."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QLayout, QWidget

from app.engine.aftermath.progress import unfinished
from app.engine.campaigns.names import names_of
from app.engine.campaigns.records import Campaign
from app.engine.campaigns.turf_war.records import Mission, Phase, TurfWarband
from app.engine.campaigns.turf_war.scoring import breakdown, champions, victory_points
from app.engine.campaigns.turf_war.streets import phase_of, pins_owned
from app.engine.play import Calendar
from app.engine.state import State
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Warband
from app.engine.wording import counted
from app.ui import theme
from app.ui.campaign.standings import StandingFace
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import add, column, row
from app.ui.kit.panels import Panel, Parchment, Shield
from app.ui.kit.sheets import Sheet
from app.ui.turf_war.faces import standing_faces
from app.ui.turf_war.mission_card import show_mission

_MOST_STEPS = 8


def _tally(state: State, warband: str) -> QLayout:
    lines = column(gap=3, margin=14)
    for reason, vp in breakdown(state, warband):
        words = Line(reason, theme.body(17), theme.CARD_TEXT)
        lines.addLayout(row((words, 1), Label(str(vp), theme.bold(17), theme.CARD_TEXT)))
    total = Label(str(victory_points(state, warband)), theme.figures(28), theme.BLOOD)
    return add(lines, row(Label("Victory points", theme.names(22), theme.CARD_TEXT), None, total))


class Scorecard(Sheet):
    def __init__(self, desk: Desk, warband: str) -> None:
        state = desk.state
        each, band = state.get(Warband, warband), state.get(TurfWarband, warband)
        super().__init__(
            each.name,
            " · ".join(filter(None, (each.list_name, each.player))),
            width=560,
            cancel="Close",
        )
        figures = {
            "Pins owned": pins_owned(state, warband),
            "Pins lost": band.lost,
            "Pins taken": band.taken,
            "Gold": gold(state, warband),
            "Shards": shards(state, warband),
        }
        counters = [
            column(
                Label(str(figure), theme.figures(28), align=brush.CENTRE),
                Label(caption, theme.body(14), theme.MUTED, align=brush.CENTRE),
                gap=0,
            )
            for caption, figure in figures.items()
        ]
        arms = Shield(each.colour, each.emblem, 64)
        add(self.body, row(arms, *((c, 1) for c in counters)), Parchment(_tally(state, warband)))
        offers = {"Roster": lambda: desk.go("roster", warband)}
        if unfinished(state, warband):
            offers["Advances and trade"] = lambda: desk.go("aftermath", warband)
        if state.find(Mission, warband) and phase_of(state) is not Phase.OVER:
            offers["Secret mission"] = lambda: show_mission(desk, warband)
        for caption, run in offers.items():
            self.add_button(caption, self.dismiss).clicked.connect(lambda *_, r=run: r())


class _Podium(QWidget):
    """The first three, with the winner in the middle, or all those who share the victory."""

    def __init__(self, faces: Sequence[StandingFace]) -> None:
        super().__init__()
        winners = [face for face in faces if face.place == 1][:_MOST_STEPS]
        first_three = [faces[index] for index in (1, 0, 2) if index < len(faces)]
        self._faces = winners if len(winners) > 2 else first_three
        self.setFixedHeight(250)
        self.setAccessibleName("The podium")

    def sizeHint(self) -> QSize:
        return QSize(600, 250)

    def paintEvent(self, event: QPaintEvent) -> None:
        width = min(230.0, self.width() / len(self._faces))
        left = (self.width() - width * len(self._faces)) / 2
        with brush.painting(self) as painter:
            for index, face in enumerate(self._faces):
                self._paint_step(painter, QRectF(left + index * width, 0, width, 250), face)

    @staticmethod
    def _paint_step(painter: QPainter, box: QRectF, face: StandingFace) -> None:
        first, middle = face.place == 1, box.center().x()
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
        brush.draw_text(
            painter, line, face.badge.name, font, theme.CARD_TEXT, brush.CENTRE, smallest=14
        )
        line.translate(0, 26)
        ink = QColor(theme.BLOOD if first else theme.CARD_MUTED)
        brush.draw_text(painter, line, f"{face.points} VP", theme.figures(22), ink, brush.CENTRE)


class FinalStandings(Sheet):
    def __init__(self, desk: Desk) -> None:
        state = desk.state
        title = f"The city belongs to {names_of(state, champions(state))}"
        note = f"{state.one(Campaign).name}, after {counted(state.one(Calendar).turn, 'turn')}"
        super().__init__(title, note, width=820, cancel="See the map")
        self.title.setAlignment(brush.CENTRE)
        self.note.setAlignment(brush.CENTRE)
        faces = standing_faces(state)
        lines = column(*(self._line(state, face) for face in faces), gap=4)
        add(self.body, _Podium(faces), lines)
        read = self.add_button("Read the chronicle", self.dismiss, Look.GREEN)
        read.clicked.connect(lambda: desk.go("chronicle"))

    @staticmethod
    def _line(state: State, face: StandingFace) -> QWidget:
        place = Label(str(face.place), theme.figures(20), theme.GOLD, align=brush.CENTRE)
        place.setFixedWidth(26)
        name = Line(face.badge.name, theme.names(20))
        name.setFixedWidth(170)
        tally = [f"{reason}: {vp} VP" for reason, vp in breakdown(state, face.id)]
        tally.append("off the map" if face.out else counted(pins_owned(state, face.id), "pin"))
        detail = Label("  ·  ".join(tally), theme.body(14), theme.MUTED, wrap=True)
        arms = Shield(face.badge.colour, face.badge.emblem, 32)
        points = Label(str(face.points), theme.figures(24))
        return Panel(row(place, arms, name, (detail, 1), points, margin=(8, 5, 14, 5)))
